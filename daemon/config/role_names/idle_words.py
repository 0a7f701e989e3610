"""Find the modifiers that would change nothing in a role, as "insane" would not in a doctor."""

from collections.abc import Callable, Iterator

from daemon.config.definitions import NOT_OF_AN_ACTION
from daemon.config.role_names.modifiers import is_limit
from engine.roles.abilities import SCHEDULES, Ability
from engine.roles.factions import Alignment
from engine.roles.primitives import (
    CARRIED,
    HIDDEN,
    OF_A_KILL,
    PASSIVES,
    Effect,
    Takes,
    Trait,
)
from engine.roles.role import Role

# Each of these changes only an action that has one of these effects.
NEEDS: dict[Trait, set[Effect]] = {
    **{trait: {Effect.ATTACK} for trait in (*OF_A_KILL, Trait.BACKFIRING)},
    **{trait: {Effect.ALIGNMENT} for trait in (Trait.INSANE, Trait.NAIVE, Trait.PARANOID)},
    Trait.TIRELESS: {Effect.PROTECT},
    Trait.HESITANT: {Effect.GUARD},
    Trait.POROUS: {Effect.SHELTER, Effect.STOP},
    Trait.POOLED: {Effect.RECRUIT},
    Trait.CUMULATIVE: {Effect.ENSLAVE, Effect.COPY},
    Trait.ANNOUNCED: {Effect.PARDON},
}
NEED_A_TARGET = {Trait.LOUD, Trait.ANNOUNCING, Trait.SIMPLE, Trait.COMPLEX, Trait.ROAMING}
# The first release took any other modifier on any role. Files that have one must go on loading,
# so `check` warns of those, and only these are refused.
REFUSED = {*NEED_A_TARGET, Trait.PERSONAL, Trait.LAZY, Trait.NOVICE, Trait.BACKFIRING}


def _is_sane(role: Role) -> bool:
    checks = any(Effect.ALIGNMENT in ability.effects for ability in role.own_abilities)
    return checks and HIDDEN.isdisjoint(role.traits)


def _is_unlimited(role: Role) -> bool:
    return role.vests is None or any(not ability.shots for ability in role.own_abilities)


def _is_limited(role: Role) -> bool:
    return any(map(is_limit, role.modifiers))


def _is_unmodified(role: Role) -> bool:
    return not role.modifiers


def _lacks(trait: Trait) -> Callable[[Role], bool]:
    return lambda role: not any(role.has(trait, one) for one in (None, *role.own_abilities))


# These change nothing either, but say what a role is anyway. They are refused where it is not so.
ASSURANCES: dict[str, Callable[[Role], bool]] = {
    "sane": _is_sane,
    "full": _is_unlimited,
    "unlimited": _is_unlimited,
    "limited": _is_limited,
    "self-aware": _lacks(Trait.UNAWARE),
    "innocent": lambda role: role.alignment is Alignment.TOWN,
    "anti-town": lambda role: role.goal.hostile,
    "power-role": lambda role: not role.is_plain,
    **dict.fromkeys(
        ["plain", "regular", "ordinary", "normal", "standard", "basic"], _is_unmodified
    ),
    **{f"non-{trait}": _lacks(trait) for trait in (Trait.WEAK, Trait.COMPULSIVE, Trait.MACHO)},
}


def idle_words(role: Role) -> Iterator[Trait]:
    """Yield each modifier in a role's name that has nothing to work on."""
    whole = role.with_inheritance
    if role.awaits and whole.is_plain:
        yield Trait.BACKUP
    if whole.has(Trait.INHERITING):
        return  # it may come to have any ability
    for trait in Trait:
        if trait not in NOT_OF_AN_ACTION and trait in role.modifiers and not _works(whole, trait):
            yield trait


def _works(role: Role, trait: Trait) -> bool:
    if trait in SCHEDULES and (role.vests != 0 or not PASSIVES.isdisjoint(role.traits)):
        return True
    if trait is Trait.DAY and role.counts_days() and _is_limited(role):
        return True  # "odd-day vengeful"
    if trait not in CARRIED and role.switch_for(trait):
        return True
    return any(_works_on(role, trait, ability) for ability in role.abilities)


def _works_on(role: Role, trait: Trait, ability: Ability) -> bool:
    if not role.has(trait, ability) and not role.switch_for(trait):
        return False
    if Effect.AIM in ability.effects:  # it is no action, so only a schedule bears on it
        return trait in SCHEDULES
    if trait in NEED_A_TARGET:
        return Takes.PLAYER in role.takes(ability)
    return trait not in NEEDS or not NEEDS[trait].isdisjoint(ability.effects)
