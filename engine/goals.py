"""Who has won."""

from collections.abc import Iterable

from engine.roles import Alignment, Role


def winners(living: Iterable[Role]) -> tuple[Alignment, ...] | None:
    """None while the game goes on; empty for a draw."""
    sides = [role.alignment for role in living]
    mafia = sides.count(Alignment.MAFIA)
    if not sides:
        return ()
    if not mafia:
        return (Alignment.TOWN,)
    if 2 * mafia >= len(sides):
        return (Alignment.MAFIA,)
    return None
