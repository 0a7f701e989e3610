"""Events that no player is told of."""

from dataclasses import dataclass

from engine.ballots.ballot import VoteModifiers
from engine.events.audience import SecretEvent
from engine.events.by_hand import KillPlanned
from engine.events.private import ActionOrdered, SuspensionChanged
from engine.events.themes import FlavourPlanned
from engine.night.model import Action
from engine.roles.factions import Faction
from engine.roles.role import Role, Slot


@dataclass(frozen=True)
class RolesDealt(SecretEvent):
    """Each slot was given its role."""

    seed: str
    roles: tuple[Role, ...]
    factions: tuple[Faction, ...]  # those that a player may choose to join


@dataclass(frozen=True)
class RoleChanged(SecretEvent):
    """A slot's role was replaced, as when it is recruited or inherits an ability."""

    slot: Slot
    role: Role


@dataclass(frozen=True)
class VoteModifiersApplied(SecretEvent):
    """Secret changes to the count were added to a ballot."""

    ballot: str
    modifiers: VoteModifiers


@dataclass(frozen=True)
class ManualActionRuled(SecretEvent):
    """A host said what a manual action comes to."""

    order: Action
    ruling: Action  # it is resolved in place of the order


@dataclass(frozen=True)
class FlavourSet(SecretEvent):
    """A host wrote flavour for the next post that has a death or a new phase."""

    text: str


# What a host can put in force without the thread knowing, and so can still take back.
SecretSetting = (
    ActionOrdered
    | ManualActionRuled
    | SuspensionChanged
    | FlavourSet
    | FlavourPlanned
    | KillPlanned
)


@dataclass(frozen=True)
class HostCommandBegan(SecretEvent):
    """A host gave a command. The events up to the next `HostCommandEnded` are what it did."""

    by: str
    words: str  # the command, as typed


@dataclass(frozen=True)
class HostCommandEnded(SecretEvent):
    """A host's command was carried out or refused."""

    outcome: str  # "done", or the `Reason` for which it was refused


@dataclass(frozen=True)
class RulingUndone(SecretEvent):
    """A host took back the latest ruling that changed only secrets."""
