"""Events of the rulings by which a host overrules the game's own course."""

from dataclasses import dataclass
from datetime import datetime

from engine.events.audience import BallotEvent, PrivateEvent, PublicEvent, SecretEvent
from engine.posts import PostRef
from engine.roles.abilities import Ability
from engine.roles.role import Role, Slot


@dataclass(frozen=True)
class DayReopened(PublicEvent):
    """The latest dusk was taken back, and whatever phase had followed it was dropped."""

    time: datetime
    deadline: datetime
    returned: tuple[Slot, ...]  # those whom the dusk had taken out of the game
    # The dropped phase was this day's next vote, or a nightless game's next day.
    dropped_votes: bool


@dataclass(frozen=True)
class VoteStruck(BallotEvent):
    """A vote or a plea no longer counts, because it had ended a day that was reopened."""

    slot: Slot
    post: PostRef


@dataclass(frozen=True)
class MessagesVoided(PrivateEvent):
    """A player was told that what they had sent an assistant since the dusk is void."""


@dataclass(frozen=True)
class MajorityRuled(BallotEvent):
    """A host ruled how many votes settle today's ballot."""

    time: datetime
    votes: int | None  # None for the usual rule


@dataclass(frozen=True)
class DeadlineSet(PublicEvent):
    """A host gave the phase a new deadline, which may be the earlier one."""

    deadline: datetime
    late: bool = False  # the old deadline had passed


@dataclass(frozen=True)
class LockChanged(PublicEvent):
    """A host locked or unlocked the thread, for the rest of the phase."""

    time: datetime
    locked: bool


@dataclass(frozen=True)
class PlayerAdded(PublicEvent):
    """A new slot joined a game that was under way."""

    slot: Slot
    name: str
    time: datetime


@dataclass(frozen=True)
class RoleAdded(SecretEvent):
    """The slot that is about to join was given its role."""

    role: Role


@dataclass(frozen=True)
class AbilityGiven(PrivateEvent):
    """A player was told of a host's gift. `RoleChanged` has brought it, unless it is more shots."""

    ability: Ability
    extra_shots: int = 0  # of an ability that they already had
