"""What players, hosts and the passing of time ask of a game."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from engine.ballot import MAIN, Choice, Post
from engine.roles import Role, Slot
from engine.setups import Setup


@dataclass(frozen=True)
class Unclear:
    """Words that should name one slot, and do not."""

    text: str
    fits: tuple[str, ...] = ()  # the names that they might mean
    host: bool = False  # they name a host


@dataclass(frozen=True)
class Deal:
    seed: str
    names: tuple[str, ...]
    pins: tuple[Role | None, ...]
    setup: Setup | None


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
class EndPhase:
    """A host makes this moment the deadline, so that what was sent before it still counts."""

    time: datetime


@dataclass(frozen=True)
class Expire:
    """Every channel has been read past the deadline."""


@dataclass(frozen=True)
class Extend:
    by: timedelta
    outage: bool = False


@dataclass(frozen=True)
class Speak:
    """A post in the thread, by anyone."""

    post: Post
    slot: Slot | None


@dataclass(frozen=True)
class CastVote:
    slot: Slot
    choice: Choice | Unclear | None  # None unvotes
    post: Post
    ballot: str = MAIN


@dataclass(frozen=True)
class RequestTally:
    slot: Slot | None  # None: a host
    time: datetime


@dataclass(frozen=True)
class PostTally:
    time: datetime


@dataclass(frozen=True)
class Act:
    slot: Slot
    time: datetime
    word: str
    target: Slot | Unclear
    carrier: Slot | None = None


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


class Topic(StrEnum):
    ROLE = "role"
    STATUS = "status"
    HELP = "help"
    PUZZLE = "puzzle"  # the message held no command


@dataclass(frozen=True)
class Ask:
    slot: Slot
    topic: Topic


Command = (
    Deal
    | Begin
    | Open
    | EndPhase
    | Expire
    | Extend
    | Speak
    | CastVote
    | RequestTally
    | PostTally
    | Act
    | Hedge
    | Withdraw
    | Ask
)
