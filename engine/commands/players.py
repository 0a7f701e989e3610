"""What a player asks of a game."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from engine.ballots.readings import Reading, Unclear
from engine.ballots.spec import MAIN
from engine.posts import PostRef
from engine.roles.primitives import Trait
from engine.roles.role import Slot


@dataclass(frozen=True)
class NotePost:
    """Somebody has posted in the thread."""

    post: PostRef
    slot: Slot | None  # None if the author is not a player
    latest: datetime | None = None  # when it may have been made, if `post` has only the earliest


@dataclass(frozen=True)
class CastVote:
    """Count the votes and unvotes of one post."""

    slot: Slot
    readings: tuple[Reading, ...]  # in the order in which they were written
    post: PostRef
    now: datetime  # when the bot read the post
    ballot: str = MAIN  # the key of the ballot that they are for


@dataclass(frozen=True)
class ConfirmVote:
    """A voter says whether their doubtful vote was read correctly."""

    slot: Slot
    post: PostRef
    now: datetime  # when the bot read the post
    agrees: bool = True


@dataclass(frozen=True)
class PleadNoContest:
    """The player with the most votes accepts their elimination, which ends the day."""

    slot: Slot
    post: PostRef


@dataclass(frozen=True)
class NoteMissedVote:
    """A player has voted in the thread while it takes no votes."""

    slot: Slot
    reading: Reading
    post: PostRef


@dataclass(frozen=True)
class NoteMisplacedVote:
    """A player has voted in the thread, though their ballot is held elsewhere."""

    slot: Slot
    post: PostRef


@dataclass(frozen=True)
class RequestTally:
    """Somebody asks for a tally."""

    slot: Slot | None  # None for a host
    time: datetime


@dataclass(frozen=True)
class RequestExtension:
    """A player asks for the day's one extension."""

    slot: Slot
    post: PostRef


@dataclass(frozen=True)
class DeclareAbsence:
    """A player says that they will be away (V/LA)."""

    slot: Slot
    time: datetime
    # The first and last day, which is `NO_END` if not given. No pair if the dates made no sense.
    readings: tuple[tuple[date, date], ...]


@dataclass(frozen=True)
class EndAbsence:
    """A player says that they are back."""

    slot: Slot
    time: datetime


class SignupChoice(StrEnum):
    """What somebody asks for in the sign-ups."""

    IN = "in"
    OUT = "out"
    REPLACE = "replace"  # to be a reserve
    SPECTATE = "spectate"


@dataclass(frozen=True)
class SignUp:
    """Somebody joins or leaves the sign-up list."""

    name: str
    choice: SignupChoice
    post: PostRef


@dataclass(frozen=True)
class ConfirmRole:
    """A player confirms their role in the thread."""

    slot: Slot


@dataclass(frozen=True)
class OrderAction:
    """A player orders an action."""

    slot: Slot
    time: datetime
    word: str  # what they called the ability
    targets: tuple[Slot | Unclear, ...]
    carrier: Slot | None = None  # the teammate who is to carry it out, if not the sender
    text: str = ""  # a message, a guess at a role, or a faction
    night: int | None = None  # the night that the player named, if any
    alone: bool = True  # it came in a plain form and with nothing else, or after a "yes"
    using: tuple[Trait, ...] = ()  # the modifiers that it asks for, as "with strongman"


@dataclass(frozen=True)
class UnclearOrder:
    """A player has written about an action without plainly ordering it."""

    slot: Slot
    time: datetime
    text: str


@dataclass(frozen=True)
class WithdrawAction:
    """A player takes back an order, or says that they will do nothing."""

    slot: Slot
    time: datetime
    word: str | None = None  # the ability; None for whatever the slot was going to do
    for_others: bool = False  # also what the slot has told a teammate to do


@dataclass(frozen=True)
class FinaliseNight:
    """A player will not change their night again, unless one of these orders is refused."""

    slot: Slot
    time: datetime
    orders: tuple[OrderAction | UnclearOrder | WithdrawAction, ...] = ()  # from the same message


@dataclass(frozen=True)
class SendChat:
    """A player sends a line to a private chat."""

    slot: Slot
    chat: str  # its name; empty for the sender's only chat
    text: str


class Topic(StrEnum):
    """What a player's private message asks about."""

    ROLE = "role"
    STATUS = "status"
    HELP = "help"
    RECEIPT = "receipt"  # they confirm that they have their role
    NOT_UNDERSTOOD = "puzzle"  # the message held no command
    PASSED_ON = "passed on"  # it held none, and has gone to the hosts


@dataclass(frozen=True)
class AskAbout:
    """A player asks in private about their own slot."""

    slot: Slot
    topic: Topic


@dataclass(frozen=True)
class PassOn:
    """Give a private message to the hosts, since an assistant takes no actions itself."""

    slot: Slot
    time: datetime
    text: str


PlayerCommand = (
    NotePost
    | CastVote
    | ConfirmVote
    | PleadNoContest
    | NoteMisplacedVote
    | NoteMissedVote
    | RequestTally
    | RequestExtension
    | DeclareAbsence
    | EndAbsence
    | SignUp
    | ConfirmRole
    | OrderAction
    | UnclearOrder
    | WithdrawAction
    | FinaliseNight
    | SendChat
    | AskAbout
    | PassOn
)
