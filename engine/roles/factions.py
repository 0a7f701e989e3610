"""The sides of a game, and what each must do to win."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from engine.roles.abilities import Ability


class Alignment(StrEnum):
    """The kinds of faction."""

    TOWN = "town"
    MAFIA = "mafia"
    CULT = "cult"
    SOLO = "solo"


class Aim(StrEnum):
    """The ways to win."""

    TOWN = "town"  # no hostile player lives
    WHITE_FLAG = "white-flag"  # or only one of the mafia
    PARITY = "parity"  # be at least half of the living, with no rival left
    LAST = "last"  # outlive the town and every rival
    SURVIVE = "survive"  # be alive at the end
    # These are won alone, and need not end the game.
    ELIMINATED = "eliminated"
    ACT = "act"
    OUTLIVE = "outlive"
    CONDEMN = "condemn"  # see one player, the mark, eliminated


@dataclass(frozen=True)
class Goal:
    """What a faction or a lone player must do to win."""

    aim: Aim
    marks: tuple[str, ...] = ()  # the roles to act upon, or the roles and factions to outlive
    # Meeting it ends the game; otherwise the winner leaves, and the game goes on.
    ends: bool = False

    @cached_property
    def hostile(self) -> bool:
        """Return whether the town must be rid of its holder."""
        return self.aim in (Aim.PARITY, Aim.LAST)


@dataclass(frozen=True)
class Faction:
    """A side, with the goal and the abilities that its members share."""

    name: str
    alignment: Alignment
    goal: Goal
    abilities: tuple[Ability, ...] = ()
    secret: bool = False  # its members are left out of the public setup

    @cached_property
    def united(self) -> bool:
        """Return whether its members know each other."""
        return self.alignment in (Alignment.MAFIA, Alignment.CULT)
