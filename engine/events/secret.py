"""What no player is told."""

from dataclasses import dataclass

from engine.ballot import Sway
from engine.events.audience import Secret
from engine.events.private import Order, Suspension
from engine.night.model import Action
from engine.roles import Faction, Role, Slot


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
