"""A game's events in the store."""

from datetime import datetime
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from daemon.store import Store
from engine import events
from engine.state import State


@cache
def _codec(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(getattr(events, kind))


def record(store: Store, game: str, time: datetime, event: events.Event) -> None:
    kind = type(event).__name__
    body = _codec(kind).dump_json(event).decode()
    store.write("INSERT INTO journal VALUES (NULL, ?, ?, ?, ?)", game, time, kind, body)


def replay(store: Store, game: str) -> State:
    state = State()
    for kind, body in store.rows(
        "SELECT kind, body FROM journal WHERE game = ? ORDER BY seq", game
    ):
        state.apply(_codec(kind).validate_json(body))
    return state
