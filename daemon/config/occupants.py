"""Find a slot by the name of anyone who plays it, or has played it."""

from collections.abc import Mapping, Sequence

from engine.roles.role import Slot
from parsing.names.spelling import fold


def slots_by_name(names: Sequence[str], former: Mapping[str, Slot]) -> dict[str, Slot]:
    """Return the slot of each present and former player, by folded name."""
    slots = {fold(name): slot for name, slot in former.items()}
    return slots | {fold(name): slot for slot, name in enumerate(names)}
