"""Setups, and the dealing of roles from them."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.chance import shuffled
from engine.roles import Role

Pins = Sequence[Role | None]  # for each slot, the role that the host fixed, if any


@dataclass(frozen=True)
class Setup:
    name: str
    always: tuple[Role, ...]
    one_of: tuple[tuple[Role, ...], ...] = ()

    @property
    def draws(self) -> list[tuple[Role, ...]]:
        return [self.always + extra for extra in self.one_of or ((),)]


def seatings(setup: Setup, pins: Pins) -> list[tuple[list[Role | None], list[Role]]]:
    """For each draw that the pins allow: the pinned seats, and the roles left to deal."""
    known = {role for draw in setup.draws for role in draw}
    found = []
    for draw in setup.draws:
        left = list(draw)
        seats = [pin and _take(pin, left, loosely=pin not in known) for pin in pins]
        if len(draw) == len(pins) and len(left) == sum(pin is None for pin in pins):
            found.append((seats, left))
    return found


def _take(pin: Role, left: list[Role], loosely: bool) -> Role | None:
    """A pinned "mafia roleblocker" means the setup's multitasking one, if it has no other."""
    for role in left:
        if role == pin or (loosely and set(pin.words) <= set(role.words)):
            left.remove(role)
            return role
    return None


def deal(setup: Setup | None, pins: Pins, seed: str) -> list[Role]:
    seats, left = shuffled(seatings(setup, pins), seed, "draw")[0] if setup else (list(pins), [])
    pack = iter(shuffled(left, seed, "deal"))
    return [seat or next(pack) for seat in seats]
