"""What happens in a game. An event's base class is its audience.

The journal stores events by their class and field names, so renaming one takes a migration.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Literal

from engine.ballot import Entry, Outcome, Post, Sway
from engine.commands import Topic
from engine.night.model import Action, Night, Report
from engine.primitives import Effect
from engine.readings import Choice, Reading, Unclear
from engine.roles import Faction, Role, Slot
from engine.rules import Chat, Method
from engine.setups import Poster


class Stage(StrEnum):
    WAITING = "waiting"
    DEALING = "dealing"
    DAY = "day"
    MIDDAY = "midday"  # no phase, but when a day action kills
    TWILIGHT = "twilight"
    NIGHT = "night"
    OVER = "over"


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
    OFF_SCHEDULE = "off schedule"
    QUIET_NIGHT = "quiet night"
    INCOMPLETE = "incomplete"
    LIVING_TARGET = "living target"
    SAME_TARGET = "same target"
    REPEATED_TARGET = "repeated target"


class ChatFault(StrEnum):
    NONE = "none"
    WHICH = "which"
    CLOSED = "closed"
    THREAD = "thread"


@dataclass(frozen=True)
class Note:
    """One line of news, about one action."""

    kind: str
    slot: Slot | None = None
    role: str = ""
    text: str = ""


@dataclass(frozen=True)
class Circle:
    name: str
    members: tuple[Slot, ...]
    chat: Chat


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
    setup: Poster | None
    seed_hash: str
    pinned: bool  # a host chose some of the roles


@dataclass(frozen=True)
class PhaseStart(Public):
    stage: Stage
    number: int
    time: datetime
    method: Method | None = None  # for a phase with a ballot
    silenced: tuple[Slot, ...] = ()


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
    entry: Entry


@dataclass(frozen=True)
class VoteQuery(Public):
    """A vote was not counted, and its voter is told why."""

    slot: Slot
    reading: Unclear
    post: Post


@dataclass(frozen=True)
class Amendment(Public):
    """Earlier entries are read anew, by their voter's answer or a host's ruling."""

    ballot: str
    readings: tuple[tuple[int, Reading], ...]


@dataclass(frozen=True)
class Hold(Public):
    time: datetime
    places: tuple[int, ...]  # the entries on which the outcome hangs
    by_hammer: bool


@dataclass(frozen=True)
class Protest(Public):
    """In a hold, a doubtful voter voted for something that their first vote cannot have meant."""

    slot: Slot
    post: Post


@dataclass(frozen=True)
class Release(Public):
    """The held hammer was none, and the day goes on."""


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
class Erasure(Public):
    number: int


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
    words: tuple[str, ...]  # as much of the role as is shown
    stage: Stage
    number: int


@dataclass(frozen=True)
class Reprieve(Public):
    slot: Slot


@dataclass(frozen=True)
class Revival(Public):
    slot: Slot


@dataclass(frozen=True)
class Departure(Public):
    """Votes by and on those who have just left the game are dropped."""

    ballot: str
    slots: tuple[Slot, ...]
    post: Post


@dataclass(frozen=True)
class News(Public):
    notes: tuple[Note, ...]


@dataclass(frozen=True)
class Victory(Public):
    """A player has won alone, and leaves."""

    flip: Flip


@dataclass(frozen=True)
class Resolution(Secret):
    stage: Stage
    number: int
    night: Night


@dataclass(frozen=True)
class Ending(Public):
    sides: tuple[str, ...]
    winners: tuple[Slot, ...]
    roles: tuple[Role, ...]
    history: tuple[Resolution, ...]
    seed: str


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
    cause: Literal["asked", "displaced", "eliminated"]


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
class Casting(Secret):
    seed: str
    roles: tuple[Role, ...]
    factions: tuple[Faction, ...]


@dataclass(frozen=True)
class RoleChange(Secret):
    slot: Slot
    role: Role


@dataclass(frozen=True)
class Swaying(Secret):
    ballot: str
    sway: Sway


@dataclass(frozen=True)
class Adjudication(Secret):
    order: Action
    ruling: Action
