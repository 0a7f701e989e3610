"""The terms of a ballot: which one it is, who votes in it, for what, where and how."""

from dataclasses import dataclass
from enum import StrEnum

from engine.ballots.readings import (
    Choice,
)
from engine.roles.role import Slot
from engine.rules import VotingMethod

# The keys of a phase's ballots. A room's key comes from rooms.py.
MAIN = "main"  # the ballot of an ordinary day
SECRET = "secret"  # in its place, where votes are private
ADVICE = "advice"  # the other players' advice to a king
REVEAL = "reveal"  # which of the dead shows their side


class Venue(StrEnum):
    """Where votes are cast, and so who sees them."""

    THREAD = "thread"
    ROOM = "room"
    SECRET = "secret"


@dataclass(frozen=True)
class BallotSpec:
    """The terms of one ballot, as its phase lays them down."""

    key: str
    electorate: tuple[Slot, ...]  # who may vote when it opens
    candidates: tuple[Choice, ...]  # what they may vote for
    method: VotingMethod
    venue: Venue = Venue.THREAD
    binding: bool = True  # the phase waits for it, and it eliminates
    by_king: bool = False  # its one voter is a king
    preset: bool = False  # every vote starts as no elimination
    thread: str = ""  # a room's own thread, unless the bot relays its talk
    round: int = 1  # a day has a further vote for each further elimination, and for a runoff
    runoff: bool = False  # its candidates were tied in an earlier vote
    warns_of_elo: bool = False  # its voters are told that a wrong elimination could lose the game
