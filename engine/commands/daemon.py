"""What the daemon asks of a game, as time passes and messages go out."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from engine.roles.factions import Faction
from engine.roles.role import Role, Slot
from engine.setups import Setup


@dataclass(frozen=True)
class PostSignups:
    """Post the sign-up list as it stands."""

    time: datetime
    seats: int  # how many players the game needs
    players: tuple[str, ...]
    reserves: tuple[str, ...]


@dataclass(frozen=True)
class DealRoles:
    """Give each player a slot and a role."""

    seed: str  # all of the game's chance comes from it
    names: tuple[str, ...]  # the players, in the order of their slots
    pins: tuple[Role | None, ...]  # for each slot, the role that a host fixed, if any
    setup: Setup | None  # None if every role is pinned
    factions: tuple[Faction, ...]  # those that a player may choose to join
    numbers: tuple[int | None, ...] = ()  # for 999, each slot's number, where the file gives it


@dataclass(frozen=True)
class BeginGame:
    """Start the first phase, since every role message has been delivered."""

    time: datetime


@dataclass(frozen=True)
class TakeOver:
    """Join a game on a day that is already open. That day's posts follow, and then `AdoptCount`."""

    deal: DealRoles
    time: datetime
    day: int
    opened: datetime  # the time of the day's first post
    deadline: datetime
    dead: tuple[Slot, ...]
    spent: tuple[tuple[Slot, str, int], ...]  # each with an ability's word, and its shots used


@dataclass(frozen=True)
class AdoptCount:
    """The day's posts from before the takeover have all been read."""

    time: datetime


@dataclass(frozen=True)
class OpenPhase:
    """The phase's opening post has gone out, and gave this deadline."""

    time: datetime
    deadline: datetime


@dataclass(frozen=True)
class PassDeadline:
    """Every channel has been read past the time at which the phase closes."""

    now: datetime
    downtime: timedelta  # how long the site failed in the `outages.LAST_STRETCH` before the close


@dataclass(frozen=True)
class PauseIfStalemate:
    """A phase has started, so the game may have gone too long without a death."""

    time: datetime


@dataclass(frozen=True)
class NoteThreadRead:
    """The thread has been read, perhaps after a long gap."""

    previous: datetime  # when it was last read
    now: datetime
    undated: bool = False  # its posts have no exact times


@dataclass(frozen=True)
class GiveBackModerationWait:
    """The site's staff held the phase's opening post, and have let it through."""

    posted: datetime
    shown: datetime


@dataclass(frozen=True)
class GiveBackHeldTime:
    """A host has ruled, which may have undone a hammer that was waiting for approval."""

    held_since: datetime | None  # `Phase.hammer_held_since`, as it was before the ruling
    time: datetime  # of the ruling


@dataclass(frozen=True)
class Tick:
    """The thread is known up to this time, so prods and reminders may fall due."""

    time: datetime


@dataclass(frozen=True)
class NoteShown:
    """Everything that was written for the thread so far can be seen in it."""

    time: datetime


@dataclass(frozen=True)
class PostTally:
    """Post a ballot's tally."""

    time: datetime
    ballot: str = ""  # its key; empty for every ballot


DaemonCommand = (
    PostSignups
    | DealRoles
    | BeginGame
    | TakeOver
    | AdoptCount
    | OpenPhase
    | PassDeadline
    | PauseIfStalemate
    | NoteThreadRead
    | GiveBackModerationWait
    | GiveBackHeldTime
    | Tick
    | NoteShown
    | PostTally
)
