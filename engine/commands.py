"""What players, hosts and the passing of time ask of a game."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum

from engine.ballot import MAIN, Post
from engine.night.model import Action
from engine.readings import Choice, Reading, Unclear
from engine.roles import Faction, Role, Slot
from engine.setups import Setup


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
class EndPhase:
    """A host makes this moment the deadline, so that what was sent before it still counts."""

    time: datetime
    stage: str = ""  # where the host named one


@dataclass(frozen=True)
class Expire:
    """Every channel has been read past the deadline."""


@dataclass(frozen=True)
class Extend:
    by: timedelta
    outage: bool = False
    stage: str = ""  # "day" or "night", where the host named one
    time: datetime | None = None  # of a host's ruling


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
    ballot: str = ""  # empty for every one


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


@dataclass(frozen=True)
class Finalise:
    """A player will not change their night again, unless one of these orders is refused."""

    slot: Slot
    time: datetime
    orders: tuple[Act | Hedge | Withdraw, ...] = ()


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
class GoAway:
    """V/LA. With no readings the dates made no sense, and with two they are ambiguous."""

    slot: Slot
    time: datetime
    readings: tuple[tuple[date, date], ...]  # each a first and a last day


@dataclass(frozen=True)
class ComeBack:
    slot: Slot
    time: datetime


@dataclass(frozen=True)
class Petition:
    """For the day's one extension."""

    slot: Slot
    post: Post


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
class PostSignups:
    time: datetime
    seats: int
    players: tuple[str, ...]
    reserves: tuple[str, ...]


@dataclass(frozen=True)
class Acknowledge:
    """A player confirms their role in the thread."""

    slot: Slot


@dataclass(frozen=True)
class Pause:
    time: datetime
    stalemate: bool = False


@dataclass(frozen=True)
class Resume:
    time: datetime


@dataclass(frozen=True)
class Replace:
    slot: Slot
    name: str
    time: datetime


@dataclass(frozen=True)
class Modkill:
    slot: Slot
    time: datetime
    reason: str = ""


@dataclass(frozen=True)
class Revive:
    slot: Slot
    time: datetime


@dataclass(frozen=True)
class CountPost:
    slot: Slot
    post: Post
    choice: Choice | None


@dataclass(frozen=True)
class ResetVotes:
    pass


@dataclass(frozen=True)
class CallGame:
    side: str | Slot | None  # None for a draw


@dataclass(frozen=True)
class SendProd:
    slot: Slot
    time: datetime


@dataclass(frozen=True)
class Announce:
    text: str


@dataclass(frozen=True)
class SetFlavour:
    text: str


@dataclass(frozen=True)
class Tell:
    slot: Slot
    text: str
    warning: bool = False


@dataclass(frozen=True)
class Suspend:
    slot: Slot
    time: datetime
    word: str = ""  # empty for every ability
    on: bool = True


@dataclass(frozen=True)
class Impose:
    """A host sets a player's action."""

    order: Act | Withdraw


@dataclass(frozen=True)
class Hear:
    """A host's words, for the journal."""

    by: str
    words: str


@dataclass(frozen=True)
class Conclude:
    outcome: str  # "done", or why not


@dataclass(frozen=True)
class Reverse:
    """Take back the latest ruling, if it changed only secrets."""


class Objection(Exception):
    """A ruling does not apply. It is raised before any event, with a word or two for why."""

    def __init__(self, why: str, detail: object = None) -> None:
        super().__init__(why)
        self.why, self.detail = why, detail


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
    | Finalise
    | Tick
    | NoteGap
    | GoAway
    | ComeBack
    | Petition
    | Plead
    | Stray
    | Sign
    | PostSignups
    | Acknowledge
    | Pause
    | Resume
    | Replace
    | Modkill
    | Revive
    | CountPost
    | ResetVotes
    | CallGame
    | SendProd
    | Announce
    | SetFlavour
    | Tell
    | Suspend
    | Impose
    | Hear
    | Conclude
    | Reverse
)
