"""`mafiad report`"""

import sys
from contextlib import closing
from pathlib import Path

from adapters.clock import SystemClock
from daemon.game import Game
from daemon.gamefile import load
from daemon.mistakes import Mistake
from daemon.report.pages import page_of
from daemon.store import Store, exists, store_path

DOCTYPE = b"<!doctype html"


def write_report(game: Path, state: Path | None, output: Path | None, spoilers: bool) -> None:
    file = load(game)
    if not exists(place := store_path(state, game)):
        print(f"There is no store at {place}, so this game has not run yet.", file=sys.stderr)
    with closing(Store.copy_of(place)) as store:
        page = page_of(Game(file, store, SystemClock()), spoilers)
    if output:
        _save(page, output)
    else:
        sys.stdout.write(page)


def _save(page: str, path: Path) -> None:
    try:
        if path.is_file() and not _is_page(path):
            raise Mistake(f"{path}: --output would overwrite what is no page; choose another name")
        path.write_text(page, encoding="ascii")
    except OSError as error:
        raise Mistake(f"{path}: cannot write it: {error.strerror}; check --output") from error


def _is_page(path: Path) -> bool:
    """A slip of the Tab key must not cost a game file or the store. An empty file passes."""
    with path.open("rb") as old:
        return old.read(len(DOCTYPE)).lower() in (DOCTYPE, b"")
