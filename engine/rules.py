"""The choices that a host makes about how a game is played."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import time, timedelta, tzinfo
from enum import StrEnum

from engine.night.model import Ordering


class Elimination(StrEnum):
    MAJORITY = "majority"
    PLURALITY = "plurality"
    HYBRID = "hybrid"


class Tie(StrEnum):
    NOBODY = "nobody"
    RANDOM = "random"
    ALL = "all"
    FIRST = "first"  # whoever got there first
    ROLE = "role"  # a tiebreaker's vote


class Passing(StrEnum):
    """How many votes for no elimination settle the day."""

    MAJORITY = "majority"
    HALF = "half"


@dataclass(frozen=True)
class Method:
    """How a ballot is decided."""

    elimination: Elimination
    tie: Tie
    passing: Passing
    hammers: bool = True  # otherwise even a majority waits for the deadline
    may_pass: bool = True


class Cycle(StrEnum):
    DAY_NIGHT = "day-night"
    UNICYCLE = "unicycle"
    NONARY = "999"


class Start(StrEnum):
    DAY = "day"
    NIGHT = "night"
    QUIET_NIGHT = "quiet-night"  # with no kills


class Detail(StrEnum):
    FULL = "full"
    ALIGNMENT = "alignment"
    NONE = "none"


class Spies(StrEnum):
    HIDDEN = "hidden"
    ROLE = "role"
    TARGET = "target"


@dataclass(frozen=True)
class Reveal:
    """What posts show."""

    day_flip: Detail = Detail.FULL
    night_flip: Detail = Detail.FULL
    traps: bool = False
    saves: bool = False
    blocks: bool = False
    spies: Spies = Spies.HIDDEN


class Hours(StrEnum):
    NIGHT = "night"
    ALWAYS = "always"
    NEVER = "never"


@dataclass(frozen=True)
class Chat:
    hours: Hours
    thread: str = ""  # where it is held, if the bot does not relay it


DEAD_CHAT = "dead"


class Sanction(StrEnum):
    TELL = "tell"  # the hosts
    REPLACE = "replace"
    MODKILL = "modkill"


@dataclass(frozen=True)
class Prodding:
    after: timedelta | None  # None: only a host prods
    answer: timedelta
    limit: int
    then: Sanction
    weekend_as_one: bool


@dataclass(frozen=True)
class Rules:
    day: timedelta
    twilight: timedelta  # zero for none
    night: timedelta
    method: Method
    lapse: timedelta  # how long a question stays open, and a doubtful elimination is held
    tally_posts: int
    tally_after: timedelta
    tally_cooldown: timedelta
    start: Start
    nightless: bool
    ordering: Ordering
    reveal: Reveal
    chats: Mapping[str, Chat]
    zone: tzinfo
    ends: Mapping[str, time]  # by stage, where deadlines fall at a time of day
    reminders: Mapping[str, tuple[timedelta, ...]]  # by stage: how long before its deadline
    prods: Prodding
    most_posts: int | None  # for each player in a day
    least_posts: int
    extension: timedelta | None  # which the players may ask for, once a day
    extension_requests: int
    no_contest: bool
    early_dawn: bool
    approve: bool
    confirm: timedelta | None  # how long players have to confirm their roles, if they must
    cycle: Cycle
    rooms: tuple[str, ...]  # the addresses of the private threads that 999's rooms take in turn
    private_ballots: bool
    ghost_town: bool
    stalemate: int  # cycles with no death before a pause; 0 for never

    def chat(self, name: str) -> Chat:
        chat = self.chats.get(name) or Chat(usual_hours(name, self.cycle))
        no_nights = self.nightless or self.cycle is Cycle.UNICYCLE
        return Chat(Hours.ALWAYS, chat.thread) if no_nights and chat.hours is Hours.NIGHT else chat


def usual_hours(chat: str, cycle: Cycle) -> Hours:
    return Hours.NIGHT if chat != DEAD_CHAT and cycle is Cycle.DAY_NIGHT else Hours.ALWAYS
