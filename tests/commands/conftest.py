import pytest

from tests.commands.cli import GAME


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(GAME, encoding="utf-8")
    return path
