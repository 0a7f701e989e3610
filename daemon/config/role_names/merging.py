"""Make one role of the several in a seat, so that each keeps its own modifiers and its own verb."""

from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import chain
from typing import Any

from engine.roles.abilities import Ability
from engine.roles.primitives import CARRIED, HIDDEN, OF_THE_HOLDER, PASSIVES, Effect, Takes, Trait
from engine.roles.role import Backup, Role, plain_name

# A hidden trait stays with the role, which can then leave it out of its holder's role message.
OF_A_PLAYER = PASSIVES | OF_THE_HOLDER | HIDDEN


def merged(parts: Sequence[Role]) -> Role:
    """Return one role with all that these have. It has the last one's name."""
    acting = [part for part in parts if actions_of(part)]
    parts = [_with_traits_on_actions(part, acts_alone=len(acting) == 1) for part in parts]
    named = [part for part in parts if part.name != plain_name(part.faction)]
    seen = [part for part in named if not part.has(Trait.PLAIN_LOOKING)]
    kinds = tuple(chain.from_iterable(part.kinds for part in seen or named))
    # A guest is invited to the first chat, which must not be the masons'.
    inviting = [
        part for part in parts if any(Effect.INVITE in a.effects for a in part.own_abilities)
    ]
    chats = dict.fromkeys(chain.from_iterable(part.chats for part in inviting))

    parts = [_dormant(part) for part in _with_distinct_words(parts)]
    empty = Role(parts[-1].faction, parts[-1].name)
    values = {
        one.name: _merged_field(parts, one.name, getattr(empty, one.name))
        for one in fields(Role)
        if one.name not in ("faction", "name", "flavour")
    }
    role = replace(empty, **values, flavour="\n\n".join(filter(None, (p.flavour for p in parts))))
    role = replace(role, chats=tuple(sorted(role.chats, key=lambda chat: chat not in chats)))
    if seen:
        role = role.without(Trait.PLAIN_LOOKING)
    return replace(role, counts_as=() if kinds == (role.name,) else kinds)


def actions_of(role: Role) -> list[Ability]:
    """Return a role's own abilities, apart from any that only switch a passive on."""
    return [ability for ability in role.own_abilities if Effect.ACTIVATE not in ability.effects]


def combined(role: Role) -> Role:
    """Return the role with its actions as one, which does them all to one target."""
    actions = actions_of(role)
    if len(actions) < 2 or any(role.takes(action) != (Takes.PLAYER,) for action in actions):
        raise ValueError('"combined" needs two roles or more that each target one player')
    if (
        len({(action.shots, action.nights) for action in actions if action.shots or action.nights})
        > 1
    ):
        raise ValueError('"combined" roles act together, so give them one limit')
    words, effects, traits, nights = (
        tuple(dict.fromkeys(chain.from_iterable(getattr(action, name) for action in actions)))
        for name in ("words", "effects", "traits", "nights")
    )
    shots = max(action.shots or 0 for action in actions) or None
    finds = max(action.finds for action in actions)
    seekers = [one for one in actions if {Effect.ALIGNMENT, Effect.IS_ROLE} & set(one.effects)]
    if any(seeker.finds != finds for seeker in seekers):
        raise ValueError('"combined" checks cannot look for different things; keep one')
    action = Ability(actions[0].verb, words, effects, traits, shots, nights=nights, finds=finds)
    switches = [ability for ability in role.own_abilities if ability not in actions]
    return replace(role, own_abilities=(action, *switches))


def _with_traits_on_actions(part: Role, acts_alone: bool) -> Role:
    """Move a part's traits to its actions, where they cannot touch another part's."""
    staying = OF_A_PLAYER | CARRIED if acts_alone else OF_A_PLAYER
    moving = tuple(trait for trait in part.traits if trait not in staying)
    if not actions_of(part):
        return part
    abilities = tuple(replace(one, traits=one.traits + moving) for one in part.own_abilities)
    return replace(part.without(*moving), own_abilities=abilities)


def _with_distinct_words(parts: Sequence[Role]) -> list[Role]:
    """Where two actions have one word, call the later by its role: "gunsmith Ann"."""
    taken: set[str] = set()
    distinct = []
    for part in parts:
        abilities = []
        for ability in part.own_abilities:
            if Trait.PARTING in ability.traits:  # it is never on offer beside the others
                abilities.append(ability)
                continue
            if ability.word in taken:
                own = ability.words[1] if Effect.ACTIVATE in ability.effects else part.name
                if own in taken:
                    raise ValueError(f'it has "{own}" twice; keep one, with the shots of both')
                words = (own, *(word for word in ability.words if word not in {*taken, own}))
                abilities.append(replace(ability, words=words))
            else:
                abilities.append(ability)
            taken.add(abilities[-1].word)
        distinct.append(replace(part, own_abilities=tuple(abilities)))
    return distinct


def _dormant(part: Role) -> Role:
    """Put all that a backup will gain out of reach, so that the other parts work meanwhile."""
    if not part.has(Trait.BACKUP):
        return part
    waiting = tuple(trait for trait in part.traits if trait in PASSIVES)
    chats = part.backup.chats if part.backup else ()
    backup = Backup(part.awaits, part.own_abilities, waiting, chats)
    return replace(part.without(Trait.BACKUP, *waiting), own_abilities=(), backup=backup)


def _merged_field(parts: Sequence[Role], name: str, default: Any) -> Any:
    """Join the parts' lists. Of anything else, such as a goal, a seat can have only one."""
    given = [value for part in parts if (value := getattr(part, name)) != default]
    if isinstance(default, tuple):
        return tuple(dict.fromkeys(chain.from_iterable(given)))
    if len(set(given)) > 1:
        raise ValueError(f"two of its roles differ in their {name.removeprefix('own_')}; keep one")
    return given[0] if given else default
