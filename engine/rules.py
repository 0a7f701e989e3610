"""The choices that a host makes about how a game is played."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum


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
