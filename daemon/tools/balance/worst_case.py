"""Count the wrong eliminations that town can afford, if every night goes against it too."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from daemon.tools.balance.draws import Roles, abilities_with, is_town
from engine.roles.abilities import Ability
from engine.roles.primitives import Effect, Trait
from engine.roles.role import Role

# A poisoning or a dousing is counted as if it killed at once.
THREATS = (Effect.ATTACK, Effect.RECRUIT, Effect.POISON, Effect.DOUSE)


def affordable(roles: Roles, nights: range, misfires: bool = False) -> int:
    """Return how many wrong eliminations leave town outnumbering its enemies at the next vote.

    No protection works, and every hostile kill or recruitment takes a townsperson. With
    `misfires`, so does every other kill.
    """
    town = sum(is_town(role) for role in roles)
    hostile = sum(role.goal.hostile for role in roles)
    neutral = len(roles) - town - hostile
    threats = _Threats([role for role in roles if misfires or role.goal.hostile], roles)
    for number in count():
        for ability in threats.of_cycle(number, has_night=number in nights):
            town -= 1
            if Effect.RECRUIT in ability.effects:
                hostile += 1
        if town <= 0 or hostile >= town + neutral:
            break
        town -= 1
    return max(number - 1, 0)


class _Threats:
    """The kills and recruitments that some roles can make, and when each has been used."""

    def __init__(self, holders: Roles, roles: Roles) -> None:
        armed = [(role, abilities_with(role, *THREATS)) for role in holders]
        self._armed = [(role, abilities) for role, abilities in armed if abilities]
        self._pool = sum(Trait.RECRUITABLE in role.traits for role in roles)
        self._uses: dict[object, list[int]] = {}

    def of_cycle(self, number: int, has_night: bool) -> Iterator[Ability]:
        """Yield and use up what can strike on day `number` and in the night after it."""
        acts = Counter[int]()
        for seat, (role, abilities) in enumerate(self._armed):
            for ability in abilities:
                if role.waits_for_death(ability):
                    continue
                user = role.team.name if ability.team and role.team else seat
                uses = self._uses.setdefault((user, ability.word), [])
                due = number > 0 if role.has(Trait.DAY, ability) else has_night
                busy = acts[seat] and not role.has(Trait.MULTITASKING)
                if due and not busy and self._is_ready(role, ability, uses, number):
                    uses.append(number)
                    acts[seat] += 1
                    yield ability

    def _is_ready(self, role: Role, ability: Ability, uses: list[int], number: int) -> bool:
        rest = 2 if role.has(Trait.NON_CONSECUTIVE, ability) else 1
        shots = self._pool if role.has(Trait.POOLED, ability) else ability.shots
        rested = not uses or number - uses[-1] >= rest
        return rested and len(uses) != shots and role.is_scheduled(number, ability)
