"""Check that the deal can pair every lover, and find every executioner a mark."""

from collections.abc import Iterator, Sequence

from daemon.config.lineup import Lineup
from daemon.config.settings import Settings
from engine.links import lovers_chat, possible_marks
from engine.roles.factions import Aim
from engine.roles.primitives import Trait
from engine.roles.role import Role


def problems(settings: Settings, lineup: Lineup) -> Iterator[str]:
    """Yield a line for each link between players that cannot be made."""
    key = "setup" if lineup.setup else "players"
    draws = _draws(lineup)
    if any(count_lovers(draw) % 2 for draw in draws):
        yield f"{key}: lovers come in pairs, and there is an odd number; add or remove one"
    if any(_lacks_a_mark(draw) for draw in draws):
        yield f"{key}: an executioner needs a town player for a mark; add one"
    yield from _pinned_problems([player.name for player in settings.players], lineup.pins)


def count_lovers(roles: Sequence[Role]) -> int:
    """Return how many of these roles are lovers."""
    return sum(role.has(Trait.LOVER) for role in roles)


def chats_of_lovers(lineup: Lineup) -> list[str]:
    """List the chats that the deal may give to lovers."""
    pairs = max(map(count_lovers, _draws(lineup))) // 2
    return [lovers_chat(pair) for pair in range(1, pairs + 1)]


def _draws(lineup: Lineup) -> list[tuple[Role, ...]]:
    if lineup.setup:
        return lineup.setup.draws
    return [tuple(role for role in lineup.pins if role)]


def _lacks_a_mark(draw: Sequence[Role]) -> bool:
    needs_one = any(role.goal.aim is Aim.CONDEMN and role.mark is None for role in draw)
    return needs_one and not possible_marks(draw)


def _pinned_problems(names: list[str], pins: Sequence[Role | None]) -> Iterator[str]:
    partners: dict[int, int] = {}
    for seat, role in enumerate(pins):
        if role and seat in (role.lover, role.mark):
            yield f"players: {names[seat]} is their own `lover` or `mark`; name another player"
        elif role and role.lover is not None:
            other = role.lover
            its_role = pins[other] if other < len(pins) else None
            if not its_role or not its_role.has(Trait.LOVER):
                yield (
                    f"players: {names[other]} is the `lover` of {names[seat]}; "
                    'give them a role such as "town lover" too'
                )
            for one, partner in ((seat, other), (other, seat)):
                if partners.setdefault(one, partner) != partner:
                    yield f"players: {names[one]} has two lovers; change a `lover`"
