"""The public course of a game: its phases, deaths and ending."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from engine.ballot import Post, Terms
from engine.events.audience import Public, Secret
from engine.night.model import Night
from engine.outcomes import Outcome
from engine.roles import Role, Slot
from engine.setups import Poster


class Stage(StrEnum):
    WAITING = "waiting"
    DEALING = "dealing"
    DAY = "day"
    MIDDAY = "midday"  # no phase, but when a day action kills
    MODKILL = "modkill"  # no phase either
    TWILIGHT = "twilight"
    NIGHT = "night"
    OVER = "over"


@dataclass(frozen=True)
class Note:
    """One line of news, about one action."""

    kind: str
    slot: Slot | None = None
    role: str = ""
    text: str = ""


@dataclass(frozen=True)
class Roster(Public):
    names: tuple[str, ...]
    setup: Poster | None
    seed_hash: str
    pinned: bool  # a host chose some of the roles
    numbers: tuple[int, ...] = ()


@dataclass(frozen=True)
class PhaseStart(Public):
    stage: Stage
    number: int
    time: datetime
    ballots: tuple[Terms, ...] = ()
    silenced: tuple[Slot, ...] = ()
    unit: str = ""  # what it is called, if not by its stage
    acting: bool = False  # night actions are resolved at its end
    again: bool = False  # it begins anew, on other terms


@dataclass(frozen=True)
class Opening(Public):
    time: datetime
    deadline: datetime


@dataclass(frozen=True)
class Extension(Public):
    deadline: datetime
    outage: bool = False
    asked: bool = False  # by the players
    late: bool = False  # the old deadline had passed


@dataclass(frozen=True)
class Curtailment(Public):
    deadline: datetime


@dataclass(frozen=True)
class Speech(Public):
    post: Post
    slot: Slot | None


@dataclass(frozen=True)
class Dusk(Public):
    time: datetime
    outcomes: dict[str, Outcome]  # of the binding ballots

    @property
    def outcome(self) -> Outcome:
        """The first ballot's, with all who are eliminated in any."""
        fallen = tuple(slot for one in self.outcomes.values() for slot in one.eliminated)
        return replace(next(iter(self.outcomes.values())), eliminated=fallen)


@dataclass(frozen=True)
class Transcript(Public):
    """A room is opened to all. With a thread of its own, it has no lines."""

    ballot: str
    lines: tuple[tuple[Slot, str], ...]


@dataclass(frozen=True)
class Unmasking(Public):
    slot: Slot
    side: str


@dataclass(frozen=True)
class Dawn(Public):
    deaths: tuple[Slot, ...]


@dataclass(frozen=True)
class Flip(Public):
    slot: Slot
    words: tuple[str, ...]  # as much of the role as is shown
    stage: Stage
    number: int


@dataclass(frozen=True)
class Reprieve(Public):
    slot: Slot


@dataclass(frozen=True)
class Revival(Public):
    slot: Slot


@dataclass(frozen=True)
class News(Public):
    notes: tuple[Note, ...]


@dataclass(frozen=True)
class Victory(Public):
    """A player has won alone, and leaves."""

    flip: Flip


@dataclass(frozen=True)
class Timeout(Public):
    """999's hours have run out."""


@dataclass(frozen=True)
class Resolution(Secret):
    stage: Stage
    number: int
    night: Night


@dataclass(frozen=True)
class Ending(Public):
    sides: tuple[str, ...]
    winners: tuple[Slot, ...]
    roles: tuple[Role, ...]
    history: tuple[Resolution, ...]
    seed: str
