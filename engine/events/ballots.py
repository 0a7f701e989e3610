"""Votes, and what is shown of them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from engine.ballot import Entry, Post
from engine.events.audience import Balloted, Public
from engine.readings import Choice, Reading, Unclear
from engine.roles import Slot


@dataclass(frozen=True)
class Admission(Balloted):
    """A room opens."""


@dataclass(frozen=True)
class Vote(Balloted):
    entry: Entry


@dataclass(frozen=True)
class VoteQuery(Balloted):
    """A vote was not counted, and its voter is told why."""

    slot: Slot
    reading: Unclear
    post: Post


@dataclass(frozen=True)
class Amendment(Balloted):
    """Earlier entries are read anew, by their voter's answer or a host's ruling."""

    readings: tuple[tuple[int, Reading], ...]
    floor: int = 0  # no entry before this place becomes the hammer


@dataclass(frozen=True)
class Hold(Balloted):
    time: datetime
    places: tuple[int, ...]  # the entries on which the outcome hangs
    by_hammer: bool
    approval: bool = False  # it waits only for a host, and never lapses


@dataclass(frozen=True)
class Protest(Balloted):
    """In a hold, a doubtful voter voted for something that their first vote cannot have meant."""

    slot: Slot
    post: Post


@dataclass(frozen=True)
class Release(Balloted):
    """The held hammer was none, and the day goes on."""


@dataclass(frozen=True)
class Erasure(Balloted):
    number: int


@dataclass(frozen=True)
class Recount(Balloted):
    slot: Slot
    post: Post
    choice: Choice | None


@dataclass(frozen=True)
class TallyRequest(Balloted):
    slot: Slot | None


@dataclass(frozen=True)
class Tally(Balloted):
    time: datetime


@dataclass(frozen=True)
class Showing(Public):
    time: datetime
    lapses: datetime  # when a hold that the thread has just been told of ends


@dataclass(frozen=True)
class Nickname(Public):
    text: str
    choice: Choice


@dataclass(frozen=True)
class Alias(Public):
    text: str
    slot: Slot


@dataclass(frozen=True)
class Reset(Public):
    pass


@dataclass(frozen=True)
class Departure(Public):
    """Votes by and on those who have just left the game are dropped."""

    slots: tuple[Slot, ...]
    post: Post


@dataclass(frozen=True)
class Return(Public):
    """A revived player joins a ballot."""

    slot: Slot
    post: Post


@dataclass(frozen=True)
class Rebuff(Public):
    slot: Slot
    post: Post
    why: Literal["paused", "not leading", "extended", "elsewhere", "closed"]
