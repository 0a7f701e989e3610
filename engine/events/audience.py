"""Who may know of an event."""

from dataclasses import dataclass

from engine.roles import Slot


@dataclass(frozen=True)
class Public:
    """Everyone may know it."""


@dataclass(frozen=True)
class Balloted(Public):
    """Whoever may see this ballot may know it. `Phase.witnesses` says who that is."""

    ballot: str


@dataclass(frozen=True)
class Private:
    """Only these slots may know it."""

    to: tuple[Slot, ...]


@dataclass(frozen=True)
class Secret:
    """No player may know it before the end."""


Event = Public | Private | Secret
