"""What the daemon asks, as time passes and letters go out."""

from dataclasses import dataclass
from datetime import datetime

from engine.roles import Faction, Role
from engine.setups import Setup


@dataclass(frozen=True)
class PostSignups:
    time: datetime
    seats: int
    players: tuple[str, ...]
    reserves: tuple[str, ...]


@dataclass(frozen=True)
class Deal:
    seed: str
    names: tuple[str, ...]
    pins: tuple[Role | None, ...]
    setup: Setup | None
    factions: tuple[Faction, ...]  # those that a player may choose to join
    numbers: tuple[int | None, ...] = ()  # for 999, where the file gives them


@dataclass(frozen=True)
class Begin:
    """Every role message has been delivered."""

    time: datetime


@dataclass(frozen=True)
class Open:
    """The phase's opening post went out, and gave this deadline."""

    time: datetime
    deadline: datetime


@dataclass(frozen=True)
class Expire:
    """Every channel has been read past the deadline."""


@dataclass(frozen=True)
class Tick:
    """The thread is known up to this time, so prods and reminders may fall due."""

    time: datetime


@dataclass(frozen=True)
class NoteGap:
    """Nobody was reading the thread."""

    start: datetime
    end: datetime


@dataclass(frozen=True)
class NoteShown:
    """All that was written for the thread so far is now in it."""

    time: datetime


@dataclass(frozen=True)
class PostTally:
    time: datetime
    ballot: str = ""  # empty for every one


Routine = PostSignups | Deal | Begin | Open | Expire | Tick | NoteGap | NoteShown | PostTally
