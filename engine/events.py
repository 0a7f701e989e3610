"""What happens in a game. An event's base class is its audience.

The journal stores events by their class and field names, so renaming one takes a migration.
"""

from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum
from typing import Literal

from engine.ballot import Entry, Outcome, Post, Sway, Terms
from engine.commands import Topic, Wish
from engine.night.model import Action, Night, Report
from engine.primitives import Effect
from engine.readings import Choice, Reading, Unclear
from engine.roles import Faction, Role, Slot
from engine.rules import Chat
from engine.setups import Poster


class Stage(StrEnum):
    WAITING = "waiting"
    DEALING = "dealing"
    DAY = "day"
    MIDDAY = "midday"  # no phase, but when a day action kills
    MODKILL = "modkill"  # no phase either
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
    SUSPENDED = "suspended"
    TEAMMATE = "teammate"


class ChatFault(StrEnum):
    NONE = "none"
    WHICH = "which"
    CLOSED = "closed"
    THREAD = "thread"
    DECIDED = "decided"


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


@dataclass(frozen=True)
class Balloted(Public):
    """Whoever may see this ballot may know it. `Phase.witnesses` says who that is."""

    ballot: str


Event = Public | Private | Secret


@dataclass(frozen=True)
class Roster(Public):
    names: tuple[str, ...]
    setup: Poster | None
    seed_hash: str
    pinned: bool  # a host chose some of the roles
    numbers: tuple[int, ...] = ()


@dataclass(frozen=True)
class PhaseStart(Public):
    stage: Stage
    number: int
    time: datetime
    ballots: tuple[Terms, ...] = ()
    silenced: tuple[Slot, ...] = ()
    unit: str = ""  # what it is called, if not by its stage
    acting: bool = False  # night actions are resolved at its end
    again: bool = False  # it begins anew, on other terms


@dataclass(frozen=True)
class Admission(Balloted):
    """A room opens."""


@dataclass(frozen=True)
class Opening(Public):
    time: datetime
    deadline: datetime


@dataclass(frozen=True)
class Extension(Public):
    deadline: datetime
    outage: bool = False
    asked: bool = False  # by the players
    late: bool = False  # the old deadline had passed


@dataclass(frozen=True)
class Curtailment(Public):
    deadline: datetime


@dataclass(frozen=True)
class Speech(Public):
    post: Post
    slot: Slot | None


@dataclass(frozen=True)
class Vote(Balloted):
    entry: Entry


@dataclass(frozen=True)
class VoteQuery(Balloted):
    """A vote was not counted, and its voter is told why."""

    slot: Slot
    reading: Unclear
    post: Post


@dataclass(frozen=True)
class Amendment(Balloted):
    """Earlier entries are read anew, by their voter's answer or a host's ruling."""

    readings: tuple[tuple[int, Reading], ...]
    floor: int = 0  # no entry before this place becomes the hammer


@dataclass(frozen=True)
class Hold(Balloted):
    time: datetime
    places: tuple[int, ...]  # the entries on which the outcome hangs
    by_hammer: bool
    approval: bool = False  # it waits only for a host, and never lapses


@dataclass(frozen=True)
class Protest(Balloted):
    """In a hold, a doubtful voter voted for something that their first vote cannot have meant."""

    slot: Slot
    post: Post


@dataclass(frozen=True)
class Release(Balloted):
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
class Erasure(Balloted):
    number: int


@dataclass(frozen=True)
class TallyRequest(Balloted):
    slot: Slot | None


@dataclass(frozen=True)
class Tally(Balloted):
    time: datetime


@dataclass(frozen=True)
class Dusk(Public):
    time: datetime
    outcomes: dict[str, Outcome]  # of the binding ballots

    @property
    def outcome(self) -> Outcome:
        """The first ballot's, with all who are eliminated in any."""
        fallen = tuple(slot for one in self.outcomes.values() for slot in one.eliminated)
        return replace(next(iter(self.outcomes.values())), eliminated=fallen)


@dataclass(frozen=True)
class Transcript(Public):
    """A room is opened to all. With a thread of its own, it has no lines."""

    ballot: str
    lines: tuple[tuple[Slot, str], ...]


@dataclass(frozen=True)
class Unmasking(Public):
    slot: Slot
    side: str


@dataclass(frozen=True)
class Timeout(Public):
    """999's hours have run out."""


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
class Rebuff(Public):
    slot: Slot
    post: Post
    why: Literal["paused", "not leading", "extended", "elsewhere", "closed"]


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
class Return(Public):
    """A revived player joins a ballot."""

    slot: Slot
    post: Post


@dataclass(frozen=True)
class Recount(Balloted):
    slot: Slot
    post: Post
    choice: Choice | None


@dataclass(frozen=True)
class Reset(Public):
    pass


@dataclass(frozen=True)
class Call(Public):
    """The hosts end the game."""


@dataclass(frozen=True)
class Announcement(Public):
    text: str


@dataclass(frozen=True)
class Narration(Public):
    text: str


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


@dataclass(frozen=True)
class Flavour(Secret):
    text: str


Setting = Order | Adjudication | Suspension | Flavour  # in force, and not yet public


@dataclass(frozen=True)
class Hearing(Secret):
    """A host's words. The events up to the next `Verdict` are what they did."""

    by: str
    words: str


@dataclass(frozen=True)
class Verdict(Secret):
    outcome: str  # "done", or why not


@dataclass(frozen=True)
class Reversal(Secret):
    pass
