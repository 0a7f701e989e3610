"""The links that the deal makes between players: who loves whom, and who is whose mark."""

from collections.abc import Sequence
from dataclasses import replace

from engine.chance import shuffled
from engine.roles.factions import Aim, Alignment
from engine.roles.primitives import Trait
from engine.roles.role import Role, Slot

LOVERS_CHAT = "lovers"


def needs_link(role: Role) -> bool:
    """Return whether a role means nothing until the deal has linked it to another player."""
    return role.has(Trait.LOVER) or role.goal.aim is Aim.CONDEMN


def lovers_chat(pair: int) -> str:
    """Return the name of a pair's chat, counting from 1. Its members see only "lovers"."""
    return LOVERS_CHAT if pair == 1 else f"{LOVERS_CHAT}-{pair}"


def with_lovers(roles: Sequence[Role], order: Sequence[Slot]) -> list[Role]:
    """Pair the lovers as a host has said, and the rest in this order: the first with the second."""
    lovers = [slot for slot in order if roles[slot].has(Trait.LOVER)]
    partners: dict[Slot, Slot] = {}
    for slot in lovers:
        if (named := roles[slot].lover) is not None:
            partners |= {slot: named, named: slot}
    single = [slot for slot in lovers if slot not in partners]
    for first, second in zip(single[::2], single[1::2], strict=False):
        partners |= {first: second, second: first}

    linked = list(roles)
    firsts = [slot for slot in lovers if slot < partners.get(slot, slot)]
    for number, first in enumerate(firsts, 1):
        second = partners[first]
        chats = (lovers_chat(number),) if _need_a_chat(roles[first], roles[second]) else ()
        for slot, lover in ((first, second), (second, first)):
            linked[slot] = replace(roles[slot], lover=lover, chats=roles[slot].chats + chats)
    return linked


def _need_a_chat(role: Role, other: Role) -> bool:
    """Teammates have one already, and a chat would tell a lover who is unaware."""
    if role.has(Trait.UNAWARE) or other.has(Trait.UNAWARE):
        return False
    return role.team is None or role.team != other.team


def possible_marks(roles: Sequence[Role]) -> list[Slot]:
    """List the players who may be drawn as a mark: those who win with the town."""
    return [
        slot
        for slot, role in enumerate(roles)
        if role.alignment is Alignment.TOWN and not role.own_goal
    ]


def with_marks(roles: Sequence[Role], seed: str) -> list[Role]:
    """Draw a mark for each player who needs one, unless a host has named it."""
    linked = list(roles)
    for slot, role in enumerate(roles):
        if role.goal.aim is Aim.CONDEMN and role.mark is None:
            drawn = shuffled(possible_marks(roles), seed, f"mark {slot}")
            linked[slot] = replace(role, mark=drawn[0])
    return linked
