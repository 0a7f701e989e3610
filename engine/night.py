"""Natural resolution: fire each action once nothing can stop it any more, then land them all."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from engine.roles import Ability, Alignment, Effect, Role, Slot


@dataclass(frozen=True)
class Action:
    actor: Slot
    ability: Ability
    target: Slot

    def does(self, effect: Effect) -> bool:
        return effect in self.ability.effects


class Fate(StrEnum):
    DONE = "done"
    CANCELLED = "cancelled"
    SHELTERED = "sheltered"
    VEST = "vest"
    PROTECTED = "protected"


@dataclass(frozen=True)
class Report:
    """What an investigator learns. With neither answer, it is "no result"."""

    action: Action
    town: bool | None = None
    visited: tuple[Slot, ...] | None = None


@dataclass(frozen=True)
class Night:
    fates: tuple[tuple[Action, Fate], ...]
    deaths: tuple[Slot, ...]
    reports: tuple[Report, ...]


def resolve(
    actions: Sequence[Action], roles: Sequence[Role], vests_used: Mapping[Slot, int]
) -> Night:
    """`actions` are in the order of submission."""
    fired = _fire(actions)
    attacks = _land(fired, roles, Counter(vests_used))
    deaths = {attack.target for attack, fate in attacks.items() if fate is Fate.DONE}
    fates = {**dict.fromkeys(actions, Fate.CANCELLED), **dict.fromkeys(fired, Fate.DONE), **attacks}
    reports = [
        _report(action, fired, roles)
        for action in sorted(actions, key=lambda action: action.actor)
        if action.actor not in deaths
        and (action.does(Effect.ALIGNMENT) or action.does(Effect.VISITS))
    ]
    return Night(tuple(fates.items()), tuple(sorted(deaths)), tuple(reports))


def _threatens(one: Action, other: Action) -> bool:
    return one != other and one.does(Effect.CANCEL) and one.target == other.actor


def _fire(actions: Sequence[Action]) -> list[Action]:
    pending = sorted(actions, key=lambda action: action.ability.rank)
    fired = set()
    while pending:
        chosen = _next(pending)
        fired.add(chosen)
        pending = [one for one in pending if one != chosen and not _threatens(chosen, one)]
    return [action for action in actions if action in fired]


def _next(pending: list[Action]) -> Action:
    """The best action that waits for nothing or, in a paradox, only for its own cycle."""
    waits = {one: [other for other in pending if _threatens(other, one)] for one in pending}
    for action in pending:
        if not waits[action]:
            return action
    reach = {action: _reachable(action, waits) for action in pending}
    return next(one for one in pending if all(one in reach[other] for other in reach[one]))


def _reachable(start: Action, waits: Mapping[Action, list[Action]]) -> set[Action]:
    seen, edge = set(), list(waits[start])
    while edge:
        if (action := edge.pop()) not in seen:
            seen.add(action)
            edge += waits[action]
    return seen


def _land(
    fired: list[Action], roles: Sequence[Role], vests_used: Counter[Slot]
) -> dict[Action, Fate]:
    sheltered = {action.target for action in fired if action.does(Effect.SHELTER)}
    protections = Counter(action.target for action in fired if action.does(Effect.PROTECT))
    fates = {}
    for attack in (action for action in fired if action.does(Effect.ATTACK)):
        target, vests = attack.target, roles[attack.target].vests
        if target in sheltered:
            fates[attack] = Fate.SHELTERED
        elif vests is None or vests_used[target] < vests:
            vests_used[target] += 1
            fates[attack] = Fate.VEST
        elif protections[target]:
            protections[target] -= 1
            fates[attack] = Fate.PROTECTED
        else:
            fates[attack] = Fate.DONE
    return fates


def _report(action: Action, fired: list[Action], roles: Sequence[Role]) -> Report:
    if action not in fired:
        return Report(action)
    if action.does(Effect.ALIGNMENT):
        return Report(action, town=roles[action.target].alignment is Alignment.TOWN)
    visited = {visit.target for visit in fired if visit.actor == action.target}
    return Report(action, visited=tuple(sorted(visited)))
