import pytest

from tests.guest.board import Board, Following, game_keys


@pytest.fixture(scope="session")
def running_board():
    board = Board()
    yield board
    board.server.close()


@pytest.fixture
def board(running_board):
    running_board.reset()
    return running_board


@pytest.fixture
def follow(board, tmp_path):
    return lambda **keys: Following(board.clock, tmp_path, game_keys(board, tmp_path, **keys))
