"""What hosts rule."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from engine.ballot import Post
from engine.commands.players import Act, Withdraw
from engine.night.model import Action
from engine.readings import Choice
from engine.roles import Slot


class Objection(Exception):
    """A ruling does not apply. It is raised before any event, with a word or two for why."""

    def __init__(self, why: str, detail: object = None) -> None:
        super().__init__(why)
        self.why, self.detail = why, detail


@dataclass(frozen=True)
class Hear:
    """A host's words, for the journal."""

    by: str
    words: str


@dataclass(frozen=True)
class Conclude:
    outcome: str  # "done", or why not


@dataclass(frozen=True)
class EndPhase:
    """A host makes this moment the deadline, so that what was sent before it still counts."""

    time: datetime
    stage: str = ""  # where the host named one


@dataclass(frozen=True)
class Extend:
    by: timedelta
    outage: bool = False
    stage: str = ""  # where the host named one
    time: datetime | None = None  # of a host's ruling


@dataclass(frozen=True)
class Pause:
    time: datetime
    stalemate: bool = False


@dataclass(frozen=True)
class Resume:
    time: datetime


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
class CountPost:
    slot: Slot
    post: Post
    choice: Choice | None


@dataclass(frozen=True)
class ResetVotes:
    pass


@dataclass(frozen=True)
class Replace:
    slot: Slot
    name: str
    time: datetime


@dataclass(frozen=True)
class Modkill:
    victims: tuple[tuple[Slot, str], ...]  # each with the reason, if any
    time: datetime


@dataclass(frozen=True)
class Revive:
    slot: Slot
    time: datetime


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
class Adjudicate:
    """What a manual action comes to: another action, or words for its player."""

    action: Action


@dataclass(frozen=True)
class Impose:
    """A host sets a player's action."""

    order: Act | Withdraw


@dataclass(frozen=True)
class Suspend:
    slot: Slot
    time: datetime
    word: str = ""  # empty for every ability
    on: bool = True


@dataclass(frozen=True)
class Reverse:
    """Take back the latest ruling, if it changed only secrets."""


@dataclass(frozen=True)
class CallGame:
    side: str | Slot | None  # None for a draw


FromHost = (
    Hear
    | Conclude
    | EndPhase
    | Extend
    | Pause
    | Resume
    | Approve
    | SetAlias
    | IgnorePost
    | CountPost
    | ResetVotes
    | Replace
    | Modkill
    | Revive
    | SendProd
    | Announce
    | SetFlavour
    | Tell
    | Adjudicate
    | Impose
    | Suspend
    | Reverse
    | CallGame
)
