"""What players, hosts and the passing of time ask of a game."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from engine.ballot import MAIN, Post
from engine.night.model import Action
from engine.readings import Reading, Unclear
from engine.roles import Faction, Role, Slot
from engine.setups import Setup


@dataclass(frozen=True)
class Deal:
    seed: str
    names: tuple[str, ...]
    pins: tuple[Role | None, ...]
    setup: Setup | None
    factions: tuple[Faction, ...]  # those that a player may choose to join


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
    stage: str = ""  # "day" or "night", where the host named one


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
    """A voter says that their doubtful vote was read rightly."""

    slot: Slot
    post: Post
    now: datetime


@dataclass(frozen=True)
class Approve:
    """A host lets a held outcome stand."""


@dataclass(frozen=True)
class SetAlias:
    text: str
    slot: Slot


@dataclass(frozen=True)
class IgnorePost:
    number: int


@dataclass(frozen=True)
class NoteShown:
    """All that was written for the thread so far is now in it."""

    time: datetime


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
    targets: tuple[Slot | Unclear, ...]
    carrier: Slot | None = None
    text: str = ""


@dataclass(frozen=True)
class Say:
    slot: Slot
    chat: str  # empty for the sender's only one
    text: str


@dataclass(frozen=True)
class Adjudicate:
    """What a manual action comes to: another action, or words for its player."""

    action: Action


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


Command = (
    Deal
    | Begin
    | Open
    | EndPhase
    | Expire
    | Extend
    | Speak
    | CastVote
    | Confirm
    | Approve
    | SetAlias
    | IgnorePost
    | NoteShown
    | RequestTally
    | PostTally
    | Act
    | Say
    | Adjudicate
    | Hedge
    | Withdraw
    | Ask
)
