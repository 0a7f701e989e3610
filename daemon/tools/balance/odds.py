"""Work out town's exact chance in a vanilla setup, when every elimination is drawn by lot."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from daemon.tools.balance.draws import Roles, is_town
from engine.roles.factions import Aim, Alignment
from engine.roles.primitives import Trait

# With any other modifier, a vanilla team's kill might fail or do more than kill.
PLAIN_KILL = {
    Trait.ODD_NIGHT,
    Trait.EVEN_NIGHT,
    Trait.PRIME_NIGHT,
    Trait.COMPULSIVE,
    Trait.CARRIERLESS,
    Trait.STRONGMAN,
    Trait.UNBLOCKABLE,
    Trait.UNSAVABLE,
    Trait.NINJA,
}


@dataclass(frozen=True)
class Vanilla:
    """A setup with no power roles, reduced to the numbers that decide it."""

    town: int
    mafia: int
    kills: Collection[int]  # the nights on which a townsperson dies; night 0 comes before Day 1
    white_flag: bool = False
    parity: bool = True  # otherwise the mafia must be the last alive
    may_skip: bool = False  # town passes a day whenever that helps it

    @property
    def chance(self) -> Fraction:
        """Town's chance of winning."""
        # From this night on the kills are all alike, so the number need not be remembered.
        steady = max(set(range(self.town + self.mafia)) - set(self.kills), default=0) + 1

        @cache
        def before_night(town: int, mafia: int, number: int) -> Fraction:
            result = self._result(town, mafia)
            if result is None and number in self.kills:
                town -= 1
                result = self._result(town, mafia)
            if result is not None:
                return result
            number = min(number + 1, steady)
            hit = mafia * before_night(town, mafia - 1, number)
            miss = town * before_night(town - 1, mafia, number)
            voted = (hit + miss) / (town + mafia)
            if self.may_skip and number in self.kills:
                return max(voted, before_night(town, mafia, number))
            return voted

        return before_night(self.town, self.mafia, 0)

    @property
    def chance_with_skips(self) -> Fraction | None:
        """Town's chance if it may pass a day to fix the count's parity.

        It is None unless every night has its kill.
        """
        if not all(number in self.kills for number in range(1, self.town + self.mafia)):
            return None
        return replace(self, may_skip=True).chance

    def _result(self, town: int, mafia: int) -> Fraction | None:
        """Return 1 if town has won, 0 if it has lost, and None if the game goes on."""
        if not town:
            return Fraction(0)
        if mafia == 0 or (self.white_flag and mafia == 1):
            return Fraction(1)
        if self.parity and mafia >= town:
            return Fraction(0)
        return None


def as_vanilla(roles: Roles, nights: range) -> Vanilla | None:
    """Return the draw as a `Vanilla`, or None unless it is a plain town and one plain mafia."""
    town = [role for role in roles if is_town(role)]
    mafia = [role for role in roles if role.alignment is Alignment.MAFIA]
    two_sides = town and mafia and len({role.faction.name for role in roles}) == 2
    if not two_sides or not all(role.is_plain for role in roles):
        return None
    goon = mafia[0]
    if not all(PLAIN_KILL.issuperset(kill.traits) for kill in goon.abilities):
        return None
    kills: set[int] = set()
    for kill in goon.abilities:
        kills.update(night for night in nights if goon.is_scheduled(night, kill))
    white_flag = town[0].goal.aim is Aim.WHITE_FLAG
    parity = goon.goal.aim is Aim.PARITY
    return Vanilla(len(town), len(mafia), kills, white_flag, parity)
