import pytest

from tests.phpbb.boards import board as board
from tests.phpbb.boards import stand_in_board


@pytest.fixture
def fake():
    """The stand-in alone, for what a test cannot make a real board do."""
    board = stand_in_board()
    yield board
    board.close()


@pytest.fixture
def site(fake):
    return fake.standin


@pytest.fixture
def topic(site):
    return site.add_topic("Hana", "A game")


@pytest.fixture
def bot(fake):
    return fake.channel()
