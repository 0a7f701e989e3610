"""Take back a ruling whose effect is not yet public."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass

from daemon.game.game import Game
from daemon.storage import journal, people
from daemon.storage.letters import LetterKind, Progress
from engine import events as ev
from engine.commands import CommandRefused, Reason, UndoRuling

NOTE = "rulings"
MOST_KEPT = 10
# These events rest on no ruling.
HARMLESS = {
    ev.PostMade,
    ev.PostTimeUnknown,
    ev.VoteMissed,
    ev.GapNoted,
    ev.HostCommandBegan,
    ev.HostCommandEnded,
}


@dataclass(frozen=True)
class PastRuling:
    """What is needed to take a ruling back. Stores hold these fields' names as JSON keys."""

    by: str  # the host who gave it
    words: str
    events: list[int]  # the journal's newest event before it, and after it
    letters: list[int]  # the outbox's newest letter before it, and after it
    waiting: list[int]  # the letters that were waiting to be sent before it
    secret: bool
    people: list[list[str]]  # the contacts before it, with their mail secrets, if it changed them
    setting: bool  # whether it is a secret setting, which the engine itself can take back


@contextmanager
def undoable(game: Game, host: str, words: str, *, secret: bool) -> Iterator[None]:
    """Note what the ruling within does, if it does anything."""
    event_before = game.store.newest("journal")
    letter_before = game.outbox.newest
    settings_before = game.state.settings
    # No ruling drops a letter to a host. One that is dropped later has gone out in a bundle.
    waiting = [
        letter.seq
        for letter in game.outbox.unsent()
        if letter.progress is Progress.WAITING and letter.draft.kind is not LetterKind.HOSTS
    ]
    contacts_before = people.snapshot(game.store, game.id)
    yield
    event_after = game.store.newest("journal")
    if event_after <= event_before:
        return
    contacts_changed = contacts_before != people.snapshot(game.store, game.id)
    ruling = PastRuling(
        by=host,
        words=words,
        events=[event_before, event_after],
        letters=[letter_before, game.outbox.newest],
        waiting=waiting,
        secret=secret,
        people=contacts_before if contacts_changed else [],
        setting=secret and settings_before != game.state.settings,
    )
    rulings = [*game.notes.get(NOTE, []), asdict(ruling)]
    game.notes.set(NOTE, rulings[-MOST_KEPT:])


def latest_ruling(game: Game, host: str, *, plays: bool) -> PastRuling:
    """Return the ruling that this host's "undo" is about, or raise `CommandRefused`.

    A host who plays could learn from trying a ruling, so they undo only their own flavour.
    """
    rulings = game.notes.get(NOTE)
    if not rulings:
        raise CommandRefused(Reason.NOTHING_TO_UNDO)
    ruling = PastRuling(**rulings[-1])
    if plays and not (ruling.by == host and ruling.setting):
        raise CommandRefused(Reason.NOTHING_TO_UNDO)
    return ruling


def undo(game: Game, host: str, *, plays: bool) -> tuple[str, bool]:
    """Take back the latest ruling, and return its words and whether it was secret."""
    ruling = latest_ruling(game, host, plays=plays)
    if _is_unseen(game, ruling):
        _erase(game, ruling)
    elif ruling.setting:
        game.run([UndoRuling()])
    else:
        raise CommandRefused(Reason.TOO_LATE_TO_UNDO)
    game.notes.set(NOTE, game.notes.get(NOTE)[:-1])
    return ruling.words, ruling.secret


def _is_unseen(game: Game, ruling: PastRuling) -> bool:
    """Tell whether nothing of a ruling has been sent, and nothing has been built on it."""
    _, last_event = ruling.events
    later_kinds = journal.kinds_after(game.store, game.id, last_event)
    return later_kinds <= HARMLESS and game.outbox.untried(*ruling.letters)


def _erase(game: Game, ruling: PastRuling) -> None:
    """Strike a ruling's events and letters, as if it had never been given."""
    journal.delete_range(game.store, game.id, *ruling.events)
    letter_before, last_letter = ruling.letters
    for topic in game.outbox.recall(letter_before, last_letter, revive=ruling.waiting):
        game.told.forget(topic)
    game.replay_after_undo()
    people.restore(game.store, ruling.people)
