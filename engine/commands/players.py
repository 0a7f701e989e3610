"""What players ask."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from engine.ballot import MAIN, Post
from engine.readings import Reading, Unclear
from engine.roles import Slot


@dataclass(frozen=True)
class Speak:
    """A post in the thread, by anyone."""

    post: Post
    slot: Slot | None


@dataclass(frozen=True)
class CastVote:
    slot: Slot
    readings: tuple[Reading, ...]  # one post's, in order
    post: Post
    now: datetime
    ballot: str = MAIN


@dataclass(frozen=True)
class Confirm:
    """A voter says whether their doubtful vote was read rightly."""

    slot: Slot
    post: Post
    now: datetime
    agrees: bool = True


@dataclass(frozen=True)
class Plead:
    """No contest."""

    slot: Slot
    post: Post


@dataclass(frozen=True)
class Stray:
    """A vote in the thread, from a player whose ballot is held elsewhere."""

    slot: Slot
    post: Post


@dataclass(frozen=True)
class RequestTally:
    slot: Slot | None  # None: a host
    time: datetime


@dataclass(frozen=True)
class Petition:
    """For the day's one extension."""

    slot: Slot
    post: Post


@dataclass(frozen=True)
class GoAway:
    """V/LA. With no readings the dates made no sense, and with two they are ambiguous."""

    slot: Slot
    time: datetime
    readings: tuple[tuple[date, date], ...]  # each a first and a last day


@dataclass(frozen=True)
class ComeBack:
    slot: Slot
    time: datetime


class Wish(StrEnum):
    IN = "in"
    OUT = "out"
    REPLACE = "replace"
    SPECTATE = "spectate"


@dataclass(frozen=True)
class Sign:
    name: str
    wish: Wish
    post: Post


@dataclass(frozen=True)
class Acknowledge:
    """A player confirms their role in the thread."""

    slot: Slot


@dataclass(frozen=True)
class Act:
    slot: Slot
    time: datetime
    word: str
    targets: tuple[Slot | Unclear, ...]
    carrier: Slot | None = None
    text: str = ""
    night: int | None = None  # where the player named one
    alone: bool = True  # the message says nothing else


@dataclass(frozen=True)
class Hedge:
    """A sentence about an action that does not plainly order it."""

    slot: Slot
    time: datetime
    text: str


@dataclass(frozen=True)
class Withdraw:
    slot: Slot
    time: datetime
    word: str | None = None  # None: whatever the slot was going to do
    for_others: bool = False  # and what it has told a teammate to do


@dataclass(frozen=True)
class Finalise:
    """A player will not change their night again, unless one of these orders is refused."""

    slot: Slot
    time: datetime
    orders: tuple[Act | Hedge | Withdraw, ...] = ()


@dataclass(frozen=True)
class Say:
    slot: Slot
    chat: str  # empty for the sender's only one
    text: str


class Topic(StrEnum):
    ROLE = "role"
    STATUS = "status"
    HELP = "help"
    RECEIPT = "receipt"  # they confirm that they have their role
    PUZZLE = "puzzle"  # the message held no command


@dataclass(frozen=True)
class Ask:
    slot: Slot
    topic: Topic


FromPlayer = (
    Speak
    | CastVote
    | Confirm
    | Plead
    | Stray
    | RequestTally
    | Petition
    | GoAway
    | ComeBack
    | Sign
    | Acknowledge
    | Act
    | Hedge
    | Withdraw
    | Finalise
    | Say
    | Ask
)
