"""The `[channels.*]` tables of a game file. Each kind has a module of its name, with a `TABLE`."""

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any

from adapters.channel import Channel
from adapters.clock import Clock
from daemon.files.channels.table import ChannelTable, Place
from daemon.files.tables import validate
from daemon.mistakes import suggestion

KINDS = ("phpbb", "xenforo", "discourse", "reddit", "email", "local")


@dataclass(frozen=True)
class Route:
    """One channel of one game."""

    place: Place
    table: ChannelTable

    @cached_property
    def account(self) -> str:
        return self.table.account(self.place)

    @cached_property
    def thread_address(self) -> str:
        return self.table.thread_address(self.place)

    @property
    def is_mail(self) -> bool:
        return self.table.kind == "email"

    def connect(self, clock: Clock, read_only: bool = False) -> Channel:
        return self.table.connect(self.place, clock, read_only)


def read_route(place: Place, table: dict[str, Any]) -> Route:
    kind = str(table.get("kind", "")).strip().lower()
    if kind not in KINDS:
        fault = f'"{kind}" is not known' if kind else "this key is missing"
        raise place.mistake("kind", f"{fault}; {suggestion(kind, KINDS)}")
    return Route(place, validate(table_for(kind), table, place.path, "channels", place.name))


def table_for(kind: str) -> type[ChannelTable]:
    """Imported on demand, since a site's library can be slow to load."""
    table: type[ChannelTable] = import_module(f"daemon.files.channels.{kind}").TABLE
    return table
