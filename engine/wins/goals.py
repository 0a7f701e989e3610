"""Whether a side or a lone player has met their goal."""

from collections.abc import Collection, Iterable, Sequence

from engine.night.model import Fate, NightResult
from engine.roles.factions import Aim, Alignment
from engine.roles.role import Role, Slot

Side = str | Slot  # a faction's name, or a lone player


def side(roles: Sequence[Role], slot: Slot) -> Side:
    """Return the side that a player wins with. Every loner is a side of their own."""
    role = roles[slot]
    if role.alignment is Alignment.SOLO or role.own_goal:
        return slot
    return role.faction.name


def winners(roles: Sequence[Role], living: Collection[Slot]) -> tuple[Slot, ...] | None:
    """Return who has won: nobody in a draw, and None while the game goes on.

    The dead share their faction's win, and a living survivor shares anyone's.
    """
    sides = _winning_sides(roles, living)
    if sides is None:
        return None
    sides.update(survivors(roles, living))
    return tuple(slot for slot in range(len(roles)) if side(roles, slot) in sides)


def survivors(roles: Sequence[Role], living: Collection[Slot]) -> list[Slot]:
    """List the living whose goal is only to be alive at the end."""
    return [slot for slot in living if roles[slot].goal.aim is Aim.SURVIVE]


def _winning_sides(roles: Sequence[Role], living: Collection[Slot]) -> set[Side] | None:
    town = [slot for slot in living if roles[slot].goal.aim in (Aim.TOWN, Aim.WHITE_FLAG)]
    hostile = [slot for slot in living if roles[slot].goal.hostile]
    if town and _town_has_won([roles[slot] for slot in hostile], roles[town[0]].goal.aim):
        return {side(roles, slot) for slot in town}
    hostile_sides = {side(roles, slot) for slot in hostile}
    if len(hostile_sides) > 1:
        return None
    if not town:
        return hostile_sides
    has_parity = roles[hostile[0]].goal.aim is Aim.PARITY and 2 * len(hostile) >= len(living)
    return hostile_sides if has_parity else None


def _town_has_won(hostile: list[Role], aim: Aim) -> bool:
    if not hostile:
        return True
    return aim is Aim.WHITE_FLAG and len(hostile) == 1 and hostile[0].alignment is Alignment.MAFIA


def has_won_alone(
    slot: Slot, roles: Sequence[Role], living: Collection[Slot], nights: Sequence[NightResult]
) -> bool:
    """Return whether a player has outlived, or acted on, all the marks of their goal."""
    goal = roles[slot].goal
    if goal.aim is Aim.OUTLIVE:
        others = [other for other in living if other != slot]
        return slot in living and _role_and_faction_names(roles, others).isdisjoint(goal.marks)
    if goal.aim is Aim.ACT:
        return _role_and_faction_names(roles, _acted_on(slot, nights)).issuperset(goal.marks)
    return False


def _acted_on(actor: Slot, nights: Sequence[NightResult]) -> list[Slot]:
    targets: list[Slot] = []
    for night in nights:
        for resolved in night.actions:
            if resolved.fate is Fate.DONE and resolved.final.actor == actor:
                targets += resolved.final.targets[:1]
    return targets


def _role_and_faction_names(roles: Sequence[Role], slots: Iterable[Slot]) -> set[str]:
    names: set[str] = set()
    for slot in slots:
        names.update(roles[slot].kinds, [roles[slot].name])
        names.add(roles[slot].faction.name)
    return names
