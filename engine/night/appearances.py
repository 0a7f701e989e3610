"""How a player appears to a check, after any tailor, framer or disguise of their own."""

from contextlib import suppress

from engine.night.in_progress import NightInProgress
from engine.roles.factions import Aim, Alignment, Faction, Goal
from engine.roles.primitives import Effect, Trait
from engine.roles.role import Role, Slot

PLAIN_TOWNIE = Role(Faction("town", Alignment.TOWN, Goal(Aim.TOWN)), "vanilla")


def costume(night: NightInProgress, slot: Slot) -> Role | None:
    """Return the role that checks see in place of a player's own, if there is one.

    Of two tailors, the one who sent their order later has the last word.
    """
    read_role = night.context.read_role
    for tailor in reversed(night.done(Effect.TAILOR, slot)):
        with suppress(ValueError):  # the words are no role in this game
            if read_role:
                return read_role(tailor.action.text)
    if night.roles[slot].has(Trait.UNSPYABLE):
        return PLAIN_TOWNIE
    return None


def seeming_role(night: NightInProgress, slot: Slot) -> Role:
    """Return the role that checks see."""
    return costume(night, slot) or night.roles[slot]


def seeming_name(role: Role, *, with_modifiers: bool = False) -> str:
    """Return what a role check calls a role."""
    names = ("vanilla",) if role.has(Trait.PLAIN_LOOKING) else role.kinds
    if with_modifiers:
        names = (*(word for word in role.modifiers if word not in role.kinds), *names)
    return " ".join(names)


def seeming_side(night: NightInProgress, slot: Slot) -> str:
    """Return the name of the faction that a player seems to be in. Any town is "town"."""
    role = seeming_role(night, slot)
    is_framed = bool(night.done(Effect.FRAME, slot))
    is_absolved = bool(night.done(Effect.ABSOLVE, slot))
    if (is_absolved or role.has(Trait.INNOCENT_LOOKING)) and not is_framed:
        return "town"
    if role.alignment is not Alignment.TOWN:
        return role.faction.name
    if is_framed or role.has(Trait.GUILTY_LOOKING):
        return "mafia"
    return "town"


def has_gun(role: Role) -> bool:
    """Return whether a gunsmith finds a gun on this role."""
    if role.has(Trait.ARMED):
        return True
    return role.alignment is Alignment.MAFIA and not role.has(Trait.UNARMED)
