"""Work out BrandonB's weight for one role, from its effects and modifiers."""

from itertools import chain

from daemon.tools.balance.working import Term, figure
from engine.roles.abilities import Ability
from engine.roles.primitives import ABOUT_ROLES, ABOUT_VISITS, COSMETIC, Effect, Trait
from engine.roles.role import DEAD_CHAT, Role
from engine.rules import RevealRules

Part = tuple[str, float | None]  # None: the method has no weight for it

EFFECTS: dict[Effect, Part] = {
    **dict.fromkeys((*ABOUT_ROLES, *ABOUT_VISITS), ("spy", 1)),
    **dict.fromkeys((Effect.NO_VOTE, Effect.TWO_VOTES, Effect.STEER), ("vote manipulation", 1)),
    **dict.fromkeys((Effect.PROTECT, Effect.SHELTER), ("save", 1.5)),
    Effect.BROADCAST: ("broadcast", 1),
    Effect.VISIT: ("visit", 0),
    Effect.EXPOSE: ("spy and broadcast", 2),
    Effect.MESSAGE: ("messenger", 1),
    Effect.CANCEL: ("block", 2.5),
    Effect.REDIRECT: ("redirect", 2.5),
    Effect.ATTACK: ("kill", 3),
    Effect.GUARD: ("bodyguard", 1),
    Effect.AVENGE: ("takes the attacker too", 1),
    Effect.FALSE_FLIP: ("false flip", 2),
    Effect.PARDON: ("secret pardon", 3),
    Effect.ASSUME: ("role assumption", 2),
    Effect.COPY: ("role copy", 3),
    Effect.ENSLAVE: ("enslavement", 3),
}
DRAWBACKS = (
    Trait.NON_CONSECUTIVE,
    Trait.HATED,
    Trait.RID,
    Trait.WEAK,
    Trait.LOYAL,
    Trait.DISLOYAL,
    Trait.MACHO,
    Trait.BACKUP,
    Trait.INSANE,
    Trait.NAIVE,
    Trait.PARANOID,
    Trait.GUILTY_LOOKING,
    Trait.VOTELESS,
    Trait.PRE_GAME,
    Trait.POROUS,
    Trait.COMPULSIVE,
    Trait.PASSIVE,
)
TRAITS: dict[Trait, float] = {
    **dict.fromkeys(DRAWBACKS, -1),
    **dict.fromkeys(
        (Trait.UNSPYABLE, Trait.INNOCENT_LOOKING, Trait.UNBLOCKABLE, Trait.DOUBLE_VOTING), 1
    ),
    **dict.fromkeys((Trait.UNLYNCHABLE, Trait.WARDING, Trait.SECRET), 2),
    **dict.fromkeys((Trait.PEEKING, Trait.INFORMED), 0.5),
    Trait.NO_REPEAT: -0.5,
}
HALVING = (Trait.ODD_NIGHT, Trait.EVEN_NIGHT, Trait.PRIME_NIGHT)
# These choose between the listed weights, or count with the faction.
WEIGHED_ELSEWHERE = {
    Trait.MULTITASKING,
    Trait.DICEY,
    Trait.CUMULATIVE,
    Trait.ANNOUNCED,
    Trait.ESTRANGED,
    *HALVING,
}
SURE_KILL = {Trait.UNSAVABLE, Trait.STRONGMAN}


def weigh(role: Role, reveal: RevealRules, players: int, copyable: float) -> Term:
    """Return a role's weight, with its working. `copyable` is the sum of all the others'."""
    traits = _all_traits(role)
    abilities = [
        _ability(role, ability, reveal, players, copyable) for ability in role.own_abilities
    ]
    parts = _combined(role, abilities) + _adjustments(role, traits)
    rated = all(weight is not None for _, weight in parts)
    value = _total(parts)
    schedules = [trait for trait in traits if trait in HALVING]
    if schedules:
        value /= 2
        working = f"{_written(parts)}, halved for {schedules[0]}"
    elif len(parts) == 1 and rated:
        working, _ = parts[0]  # its figure would only repeat the value
    else:
        working = _written(parts)
    return Term(max(value, 0), working, rated)


def _all_traits(role: Role) -> list[Trait]:
    """Return the modifiers of a role and of its own abilities, each once."""
    traits = list(role.traits)
    for ability in role.own_abilities:
        if Effect.ACTIVATE not in ability.effects:
            traits += ability.traits
    return list(dict.fromkeys(traits))


def _total(parts: list[Part]) -> float:
    return sum(weight or 0 for _, weight in parts)


def _written(parts: list[Part]) -> str:
    texts = []
    for name, weight in parts:
        if weight is None:
            texts.append(f"{name} ?")
        else:
            texts.append(f"{name} {figure(weight)}")
    return ", ".join(texts)


def _ability(
    role: Role, ability: Ability, reveal: RevealRules, players: int, copyable: float
) -> list[Part]:
    """Return a part for each of an ability's effects."""
    parts = dict(EFFECTS)
    if role.has(Trait.RID, ability):
        if any(role.has(trait, ability) for trait in SURE_KILL):
            parts[Effect.ATTACK] = ("unsavable RID kill", 2)
        else:
            parts[Effect.ATTACK] = ("RID kill", 1)
    is_trap = Effect.SILENCE in ability.effects
    is_shown = reveal.traps if is_trap else reveal.blocks
    if is_shown:
        parts[Effect.CANCEL] = ("shown block", 3.5)
    if role.has(Trait.ANNOUNCED, ability):
        parts[Effect.PARDON] = ("announced pardon", 1.5)
    if role.has(Trait.CUMULATIVE, ability):
        parts[Effect.ENSLAVE] = (f"enslavement ({players} ÷ 2)", players / 2)
        parts[Effect.COPY] = (
            f"role copy ({figure(copyable)} ÷ √{players})",
            copyable / players**0.5,
        )
    return [parts.get(effect, (effect, None)) for effect in ability.effects]


def _combined(role: Role, abilities: list[list[Part]]) -> list[Part]:
    """Return the parts that count. Of several abilities, as a rule only the best does."""
    every = list(chain.from_iterable(abilities))
    if len(abilities) < 2:
        return every
    if role.has(Trait.DICEY):
        return [("one of several, by a die", 2)]
    if role.has(Trait.MULTITASKING):
        return [*every, ("separate targets", 1)]
    best = max(abilities, key=_total)
    unknown = [part for part in every if part[1] is None and part not in best]
    return [(f"at best {name}", weight) for name, weight in best] + unknown


def _adjustments(role: Role, traits: list[Trait]) -> list[Part]:
    """Return the parts for a role's modifiers, vests and limits."""
    skipped = COSMETIC | WEIGHED_ELSEWHERE
    if any(
        Effect.ATTACK in ability.effects and role.has(Trait.RID, ability)
        for ability in role.own_abilities
    ):
        skipped |= {Trait.RID, *SURE_KILL}  # an RID kill has a weight of its own
    parts: list[Part] = [(trait, TRAITS.get(trait)) for trait in traits if trait not in skipped]
    if role.vests != 0:
        parts.append(("unkillable at night", 3))
    # A role is assumed once by its nature, so that is no drawback.
    if role.vests or any(
        ability.shots and Effect.ASSUME not in ability.effects for ability in role.own_abilities
    ):
        parts.append(("limited uses", -1))
    if any(ability.nights for ability in role.own_abilities):
        parts.append(("certain nights only", None))
    parts += [(f"limited {switch.word}", None) for switch in role.limited]
    if role.backup and not role.has(Trait.BACKUP):
        parts.append((f"backup {role.backup.of}", None))
    if role.enables:
        parts.append(("enabler", None))
    if DEAD_CHAT in role.chats:
        parts.append(("hears the dead", None))
    if role.heir:
        parts.append(("heir", None))
    return parts
