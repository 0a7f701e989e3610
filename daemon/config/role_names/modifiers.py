"""Put modifiers on one role. A limit, such as "1-shot" or "odd-night", needs something to limit.

That is the role's action, if it has one. Otherwise it is the modifier that follows the limit, or
else the role's own passives. The one exception is "N-shot bulletproof", which is always N vests.
"""

from dataclasses import replace
from itertools import zip_longest

from daemon.config.role_names.words import NIGHT, SHOTS
from engine.roles.abilities import SCHEDULES, Ability
from engine.roles.primitives import BY_DAY, KILL_MODIFIERS, PASSIVES, Effect, Trait
from engine.roles.role import Role

ACTIVATE = "activate"
# A limit of these kinds is the player's to spend, so what it limits works only on request.
SPENT = {Trait.ACTIVATED, Trait.NON_CONSECUTIVE}


def is_limit(word: str) -> bool:
    """Tell whether a modifier says how often or when something works."""
    is_numbered = SHOTS.fullmatch(word) or NIGHT.fullmatch(word)
    return bool(is_numbered) or word in SCHEDULES or word in SPENT


def can_be_limited(word: str) -> bool:
    """Tell whether a modifier is a passive or a kill modifier."""
    return word in PASSIVES or word in KILL_MODIFIERS


def with_modifiers(role: Role, words: list[str], *, alone: bool = True) -> Role:
    """Return the role with these modifiers. It is not `alone` if its seat has other parts."""
    role, words = _with_vests(role, words)
    words = _with_day_where_needed(role, words)
    if role.own_abilities:
        return _with_limited_actions(role, words)
    limits = [word for word in words if is_limit(word)]
    whole = _with_traits(role, [word for word in words if not is_limit(word)])
    has_passives = whole.vests != 0 or not PASSIVES.isdisjoint(whole.traits)
    is_for_a_kill = not has_passives and not KILL_MODIFIERS.isdisjoint(whole.traits)
    is_a_schedule = {*SCHEDULES, Trait.NON_CONSECUTIVE}.issuperset(limits)
    if not limits or (alone and is_a_schedule and not is_for_a_kill):
        return _with_traits(role, words)  # the schedule of a whole role covers all its passives
    return _with_limited_modifiers(role, words)


def loose_limits(role: Role, words: list[str]) -> list[str]:
    """Return the limits among a role's modifiers, if it has nothing that they could limit."""
    if role.own_abilities or _passives(role) or any(map(can_be_limited, words)):
        return []
    return [word for word in words if is_limit(word)]


def _with_day_where_needed(role: Role, words: list[str]) -> list[str]:
    """Let "day 2" or "odd day" move an action to the day, unless it counts days anyway."""
    is_numbered = any(word.startswith("day-") for word in words)
    if not is_numbered and not (Trait.DAY in words and SCHEDULES.keys() & words):
        return words
    others = [word for word in words if word != Trait.DAY]
    if _with_traits(role, [word for word in others if not is_limit(word)]).counts_days():
        return others
    return [*others, Trait.DAY]


def _with_vests(role: Role, words: list[str]) -> tuple[Role, list[str]]:
    """Take each "N-shot bulletproof" out of the words, and give the role its vests."""
    left = []
    for word, following in zip_longest(words, words[1:]):
        shots = SHOTS.fullmatch(word)
        if shots and following == Trait.BULLETPROOF:
            role = replace(role, vests=int(shots[1]))
        else:
            left.append(word)
    return role, left


def _with_traits(role: Role, words: list[str]) -> Role:
    for word in words:
        if word == Trait.BULLETPROOF:
            role = replace(role, vests=role.vests or None)  # None is no limit
        else:
            role = replace(role, traits=(*role.traits, Trait(word)))
    return role


def _with_limited_actions(role: Role, words: list[str]) -> Role:
    if Trait.ACTIVATED in words:
        raise ValueError(
            '"activated" is for a passive; set it apart, as in "cop, activated ascetic"'
        )
    shots, nights, others = _numbers(words)
    abilities = tuple(
        replace(ability, shots=shots or ability.shots, nights=nights or ability.nights)
        for ability in role.own_abilities
    )
    return _with_traits(replace(role, own_abilities=abilities), others)


def _with_limited_modifiers(role: Role, words: list[str]) -> Role:
    own_passives = _passives(role)
    limits: list[str] = []
    last: list[Trait] = []
    for word in words:
        if is_limit(word):
            limits.append(word)
            continue
        role = _with_traits(role, [word])
        if can_be_limited(word) and limits:
            role = _limited(role, [Trait(word)], limits)
            limits, last = [], []
        elif can_be_limited(word):
            last = [Trait(word)]
    if not limits:
        return role
    if not own_passives and not last:
        raise ValueError(f'"{limits[0]}" has nothing to limit, since the role has no ability')
    return _limited(role, own_passives or last, limits)


def _passives(role: Role) -> list[Trait]:
    passives = [
        trait for trait in role.traits if can_be_limited(trait) or trait is Trait.INHERITING
    ]
    if role.vests != 0:
        passives.append(Trait.BULLETPROOF)
    return passives


def _limited(role: Role, traits: list[Trait], limits: list[str]) -> Role:
    """Move some of a role's traits to a switch, which has the limits."""
    shots, nights, others = _numbers(limits)
    is_asked_for = bool(shots) or not SPENT.isdisjoint(others)
    names_a_day = any(word.startswith("day-") for word in limits)
    if names_a_day and (is_asked_for or not BY_DAY.issuperset(traits)):
        raise ValueError('what this limits works by night, so write such as "night 2"')
    if Trait.BULLETPROOF in traits:
        if shots and len(limits) == len(traits) == 1:
            return replace(role, vests=shots)  # "bulletproof 1-shot"
        shots = shots or role.vests
        role = replace(role, vests=0)
    on_the_switch = (*traits, *map(Trait, others))
    switch = Ability(
        ACTIVATE, (str(traits[0]),), (Effect.ACTIVATE,), on_the_switch, shots, nights=nights
    )
    if Trait.INHERITING in traits:  # the limits are for what it inherits
        return replace(role, limited=(*role.limited, switch))
    role = replace(role, traits=tuple(trait for trait in role.traits if trait not in traits))
    if not is_asked_for:
        return replace(role, limited=(*role.limited, switch))
    switch = replace(switch, traits=tuple(dict.fromkeys([*switch.traits, Trait.ACTIVATED])))
    if KILL_MODIFIERS.issuperset(traits):
        return replace(role, limited=(*role.limited, switch))
    words = (ACTIVATE, switch.word)
    ability = replace(switch, words=words, traits=(*switch.traits, Trait.CARRIERLESS))
    return replace(role, own_abilities=(*role.own_abilities, ability))


def _numbers(words: list[str]) -> tuple[int | None, tuple[int, ...], list[str]]:
    """Return the shots and the nights that some modifiers give, and the other modifiers."""
    shots = [int(found[1]) for found in map(SHOTS.fullmatch, words) if found]
    if len(shots) > 1:
        raise ValueError("this role has two shot limits; keep one")
    nights = {int(found[2]) for found in map(NIGHT.fullmatch, words) if found}
    others = [word for word in words if not SHOTS.fullmatch(word) and not NIGHT.fullmatch(word)]
    return (shots[0] if shots else None), tuple(sorted(nights)), others
