"""The choices that a host makes about how a game is played."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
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

    def chat(self, name: str) -> Chat:
        return self.chats.get(name) or Chat(usual_hours(name))


def usual_hours(chat: str) -> Hours:
    return Hours.ALWAYS if chat == DEAD_CHAT else Hours.NIGHT
