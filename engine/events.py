"""What happens in a game. An event's base class is its audience.

The journal stores events by their class and field names, so renaming one takes a migration.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from engine.ballot import Choice, Outcome, Post
from engine.commands import Topic, Unclear
from engine.night import Action, Night, Report
from engine.roles import Alignment, Role, Slot
from engine.setups import Setup


class Stage(StrEnum):
    WAITING = "waiting"
    DEALING = "dealing"
    DAY = "day"
    TWILIGHT = "twilight"
    NIGHT = "night"
    OVER = "over"


class Fault(StrEnum):
    """Why an action was refused."""

    DEAD = "dead"
    NOT_NIGHT = "not night"
    HEDGED = "hedged"
    NO_ABILITY = "no ability"
    NO_SHOTS = "no shots"
    UNCLEAR_TARGET = "unclear target"
    DEAD_TARGET = "dead target"
    SELF_TARGET = "self target"
    BAD_CARRIER = "bad carrier"


@dataclass(frozen=True)
class Public:
    """Everyone may know it."""


@dataclass(frozen=True)
class Private:
    """Only these slots may know it."""

    to: tuple[Slot, ...]


@dataclass(frozen=True)
class Secret:
    """No player may know it before the end."""


Event = Public | Private | Secret


@dataclass(frozen=True)
class Roster(Public):
    names: tuple[str, ...]
    setup: Setup | None
    seed_hash: str
    pinned: bool  # a host chose some of the roles


@dataclass(frozen=True)
class PhaseStart(Public):
    stage: Stage
    number: int
    time: datetime


@dataclass(frozen=True)
class Opening(Public):
    time: datetime
    deadline: datetime


@dataclass(frozen=True)
class Extension(Public):
    deadline: datetime
    outage: bool


@dataclass(frozen=True)
class Curtailment(Public):
    deadline: datetime


@dataclass(frozen=True)
class Speech(Public):
    post: Post
    slot: Slot | None


@dataclass(frozen=True)
class Vote(Public):
    ballot: str
    slot: Slot
    choice: Choice | None
    post: Post


@dataclass(frozen=True)
class VoteQuery(Public):
    """A vote that was not counted: it named a dead player, or nobody in particular."""

    slot: Slot
    choice: Slot | Unclear
    post: Post


@dataclass(frozen=True)
class TallyRequest(Public):
    slot: Slot | None


@dataclass(frozen=True)
class Tally(Public):
    time: datetime


@dataclass(frozen=True)
class Dusk(Public):
    time: datetime
    outcome: Outcome


@dataclass(frozen=True)
class Dawn(Public):
    deaths: tuple[Slot, ...]


@dataclass(frozen=True)
class Flip(Public):
    slot: Slot
    role: Role
    stage: Stage
    number: int


@dataclass(frozen=True)
class Ending(Public):
    sides: tuple[Alignment, ...]
    winners: tuple[Slot, ...]
    roles: tuple[Role, ...]
    nights: tuple[Night, ...]
    seed: str


@dataclass(frozen=True)
class RoleCard(Private):
    role: Role
    team: tuple[tuple[Slot, Role], ...]


@dataclass(frozen=True)
class Order(Private):
    by: Slot
    action: Action


@dataclass(frozen=True)
class Withdrawal(Private):
    by: Slot
    action: Action
    displaced: bool  # by another order for the same player, who can do only one thing


@dataclass(frozen=True)
class Idleness(Private):
    """The answer to "no action" when there was nothing to withdraw."""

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
    number: int
    report: Report


@dataclass(frozen=True)
class Briefing(Private):
    topic: Topic
    role: Role
    standing: tuple[Action, ...]
    shots: tuple[tuple[str, int], ...]
    results: tuple[tuple[int, Report], ...]


@dataclass(frozen=True)
class Casting(Secret):
    seed: str
    roles: tuple[Role, ...]


@dataclass(frozen=True)
class Resolution(Secret):
    night: Night
