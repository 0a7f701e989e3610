"""Take back a ruling whose effect is not yet public."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from daemon import journal
from daemon.game import Game
from daemon.outbox import Progress
from engine.commands import Objection, Reverse

MOST_KEPT = 10
HARMLESS = {"Speech", "Gap", "Hearing", "Verdict"}  # events that rest on no ruling


@contextmanager
def undoable(game: Game, by: str, words: str, secret: bool) -> Iterator[None]:
    """Note what the ruling within does, if it does anything."""
    event, letter, settings = journal.newest(game.store), game.outbox.newest, game.state.settings
    waiting = [one.seq for one in game.outbox.unsent() if one.progress is Progress.WAITING]
    yield
    made = {
        "by": by,
        "words": words,
        "events": [event, journal.newest(game.store)],
        "letters": [letter, game.outbox.newest],
        "waiting": waiting,
        "setting": secret and settings != game.state.settings,
    }
    if event < journal.newest(game.store):
        game.notes.set("rulings", [*game.notes.get("rulings", []), made][-MOST_KEPT:])


def undo(game: Game, only_by: str) -> str:
    """Returns the words of the latest ruling, which is now void."""
    *earlier, made = game.notes.get("rulings") or [None]
    if not made or only_by not in ("", made["by"]):
        raise Objection("nothing to undo")
    if _is_unseen(game, made):
        journal.strike(game.store, game.id, *made["events"])
        after, last = made["letters"]
        game.outbox.recall(after, last, revive=made["waiting"])
        game.reload()
    elif made["setting"]:
        game.run([Reverse()])
    else:
        raise Objection("too late")
    game.notes.set("rulings", earlier)
    return str(made["words"])


def _is_unseen(game: Game, made: dict[str, Any]) -> bool:
    """Nothing of it has been sent, and nothing has been built on it."""
    since = journal.kinds_after(game.store, game.id, made["events"][1])
    return since <= HARMLESS and game.outbox.untried(*made["letters"])
