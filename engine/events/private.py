"""What only some slots are told."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Literal

from engine.commands import Topic
from engine.events.audience import Private
from engine.events.course import Stage
from engine.night.model import Action, Report
from engine.primitives import Effect
from engine.readings import Unclear
from engine.roles import Role, Slot
from engine.rules import Chat


class Fault(StrEnum):
    """Why an action was refused."""

    DEAD = "dead"
    NOT_NIGHT = "not night"
    OUTDATED = "outdated"
    HEDGED = "hedged"
    NO_ABILITY = "no ability"
    NO_SHOTS = "no shots"
    UNCLEAR_TARGET = "unclear target"
    DEAD_TARGET = "dead target"
    SELF_TARGET = "self target"
    BAD_CARRIER = "bad carrier"
    NOT_DAY = "not day"
    NOT_ALONE = "not alone"
    LATER_NIGHT = "later night"
    OFF_SCHEDULE = "off schedule"
    QUIET_NIGHT = "quiet night"
    INCOMPLETE = "incomplete"
    LIVING_TARGET = "living target"
    SAME_TARGET = "same target"
    REPEATED_TARGET = "repeated target"
    SUSPENDED = "suspended"
    TEAMMATE = "teammate"


class ChatFault(StrEnum):
    NONE = "none"
    WHICH = "which"
    CLOSED = "closed"
    THREAD = "thread"
    DECIDED = "decided"


@dataclass(frozen=True)
class Circle:
    name: str
    members: tuple[Slot, ...]
    chat: Chat


@dataclass(frozen=True)
class RoleCard(Private):
    role: Role
    team: tuple[tuple[Slot, tuple[str, ...]], ...]
    chats: tuple[Circle, ...]
    changed: bool


@dataclass(frozen=True)
class Delivery(Private):
    """What someone else's action, or a host's ruling, tells its target."""

    effect: Effect
    slot: Slot | None = None
    text: str = ""


@dataclass(frozen=True)
class ChatLine(Private):
    chat: str
    by: Slot
    text: str


@dataclass(frozen=True)
class ChatRefusal(Private):
    fault: ChatFault
    chats: tuple[str, ...]


@dataclass(frozen=True)
class DayAction(Private):
    action: Action


@dataclass(frozen=True)
class Order(Private):
    by: Slot
    action: Action
    time: datetime


@dataclass(frozen=True)
class Withdrawal(Private):
    by: Slot
    action: Action
    time: datetime
    cause: Literal["asked", "displaced", "eliminated", "suspended"]


@dataclass(frozen=True)
class Idleness(Private):
    """The answer to "no action" when there was nothing to withdraw."""

    time: datetime
    team_kill: bool  # it was the team's kill that they called off
    standing: tuple[Action, ...]


@dataclass(frozen=True)
class Refusal(Private):
    fault: Fault
    role: Role
    standing: tuple[Action, ...]
    word: str = ""
    name: Slot | Unclear | None = None


@dataclass(frozen=True)
class Result(Private):
    stage: Stage
    number: int
    report: Report


@dataclass(frozen=True)
class Briefing(Private):
    topic: Topic
    role: Role
    standing: tuple[Action, ...]
    shots: tuple[tuple[str, int], ...]
    results: tuple[Result, ...]


@dataclass(frozen=True)
class Handover(Private):
    """What a slot's former occupants were told."""

    deliveries: tuple[Delivery, ...]
    lines: tuple[ChatLine, ...]
    suspended: tuple[str, ...]


@dataclass(frozen=True)
class Prod(Private):
    time: datetime
    number: int
    by_host: bool


@dataclass(frozen=True)
class Nudge(Private):
    """The night will soon end without their action, or without their last word."""

    words: tuple[str, ...]


@dataclass(frozen=True)
class Quota(Private):
    posts: int


@dataclass(frozen=True)
class Finality(Private):
    outcome: Literal["final", "refused", "no use"]
    standing: tuple[Action, ...]


@dataclass(frozen=True)
class HostWord(Private):
    text: str
    warning: bool


@dataclass(frozen=True)
class Suspension(Private):
    word: str  # empty for every ability
    on: bool


@dataclass(frozen=True)
class Intervention(Private):
    """What follows is a host's doing."""

    undone: bool = False
