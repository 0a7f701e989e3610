"""The public side of keeping a game going: sign-ups, absences, pauses and the hosts' words."""

from dataclasses import dataclass
from datetime import date, datetime

from engine.ballot import Post
from engine.commands import Wish
from engine.events.audience import Public
from engine.roles import Slot


@dataclass(frozen=True)
class Signing(Public):
    name: str
    wish: Wish
    post: Post


@dataclass(frozen=True)
class Signups(Public):
    time: datetime
    seats: int
    players: tuple[str, ...]
    reserves: tuple[str, ...]
    first: bool


@dataclass(frozen=True)
class Confirmation(Public):
    slot: Slot


@dataclass(frozen=True)
class Replacement(Public):
    slot: Slot
    name: str
    former: str
    time: datetime


@dataclass(frozen=True)
class Pause(Public):
    time: datetime
    stalemate: bool


@dataclass(frozen=True)
class Resumption(Public):
    time: datetime


@dataclass(frozen=True)
class Gap(Public):
    start: datetime
    end: datetime


@dataclass(frozen=True)
class Absence(Public):
    """It takes the place of what is left of any earlier one. An empty one is a return."""

    slot: Slot
    time: datetime
    start: datetime
    end: datetime


@dataclass(frozen=True)
class DateQuery(Public):
    slot: Slot
    options: tuple[date, ...]  # with one, that day is too far off


@dataclass(frozen=True)
class Petition(Public):
    slot: Slot


@dataclass(frozen=True)
class Reminder(Public):
    time: datetime


@dataclass(frozen=True)
class Shortfall(Public):
    """Who posted too little in a day that is now over."""

    number: int
    counts: tuple[tuple[Slot, int], ...]


@dataclass(frozen=True)
class Truancy(Public):
    slot: Slot
    unanswered: bool  # or else they have had all their prods


@dataclass(frozen=True)
class Modkill(Public):
    slot: Slot
    reason: str
    idle: bool = False


@dataclass(frozen=True)
class Call(Public):
    """The hosts end the game."""


@dataclass(frozen=True)
class Announcement(Public):
    text: str


@dataclass(frozen=True)
class Narration(Public):
    text: str
