"""List the sets of roles that a game may be dealt, and answer the ratings' questions on a role."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from daemon.config.lineup import Lineup
from daemon.config.settings import Settings
from engine.roles.abilities import Ability
from engine.roles.factions import Alignment
from engine.roles.primitives import Effect
from engine.roles.role import Role
from engine.rules import ChatHours, FirstPhase
from engine.setups import seatings

Roles = Sequence[Role]


class Draw(NamedTuple):
    """A set of roles that a game may be dealt, with the chance that it is."""

    roles: tuple[Role, ...]
    chance: float


def draws_of(lineup: Lineup) -> list[Draw]:
    """Return every draw that the pinned roles allow."""
    if not lineup.setup:
        return [Draw(tuple(role for role in lineup.pins if role), chance=1)]
    options = list(seatings(lineup.setup, lineup.pins))
    total = sum(option.weight for option in options)
    draws = []
    for seats, unseated, weight, _ in options:
        seated = [role for role in seats if role]
        draws.append(Draw((*seated, *unseated), weight / total))
    return draws


def label(role: Role) -> str:
    """Return a role's name as a game file writes it, such as "town 1-shot vigilante"."""
    return " ".join(role.words)


def is_town(role: Role) -> bool:
    """Return whether a role wins with the town."""
    return role.alignment is Alignment.TOWN and not role.own_goal


def abilities_with(role: Role, *effects: Effect) -> list[Ability]:
    """Return the role's abilities that have any of these effects."""
    wanted = set(effects)
    return [ability for ability in role.abilities if not wanted.isdisjoint(ability.effects)]


def mason_chat(role: Role) -> str:
    """Return a mason's chat, whose members know each other to be town. Other roles have none."""
    if (
        any(name.endswith("mason") for name in (role.name, *role.kinds))
        and is_town(role)
        and role.chats
    ):
        return role.chats[0]
    return ""


def open_chats(role: Role, settings: Settings) -> Iterator[str]:
    """Yield the names of the chats in which a role can ever talk."""
    names = list(role.chats)
    if role.team:
        names.insert(0, role.team.name)
    for name in names:
        if name not in settings.chats or settings.chats[name].open is not ChatHours.NEVER:
            yield name


def deadly_nights(settings: Settings, lineup: Lineup) -> range:
    """Return the numbers of the nights that allow a kill, up to more than a game needs."""
    if lineup.setup and lineup.setup.nightless:
        return range(0)
    first = 0 if settings.first is FirstPhase.NIGHT else 1
    return range(first, len(lineup.pins) + 1)
