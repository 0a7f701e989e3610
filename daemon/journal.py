"""A game's events in the store."""

from collections.abc import Iterator
from datetime import datetime
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from daemon.store import Store
from engine import events as ev
from engine.state import State


@cache
def _codec(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(getattr(ev, kind))


def record(store: Store, game: str, time: datetime, event: ev.Event) -> None:
    kind = type(event).__name__
    body = _codec(kind).dump_json(event).decode()
    store.write("INSERT INTO journal VALUES (NULL, ?, ?, ?, ?)", game, time, kind, body)


def newest(store: Store) -> int:
    return store.value("SELECT max(seq) FROM journal") or 0


def kinds_after(store: Store, game: str, seq: int) -> set[str]:
    rows = store.rows("SELECT DISTINCT kind FROM journal WHERE game = ? AND seq > ?", game, seq)
    return {kind for (kind,) in rows}


def strike(store: Store, game: str, after: int, last: int) -> None:
    """Only for events that nobody has been told of. The host's words and their undoing stay."""
    store.write("DELETE FROM journal WHERE game = ? AND seq > ? AND seq <= ?", game, after, last)


def events(store: Store, game: str) -> Iterator[ev.Event]:
    rows = store.rows("SELECT kind, body FROM journal WHERE game = ? ORDER BY seq", game)
    return (_codec(kind).validator.validate_json(body) for kind, body in rows)


def replay(store: Store, game: str) -> State:
    state = State()
    for event in events(store, game):
        state.apply(event)
    return state
