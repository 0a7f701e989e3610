"""Find and build a setup, which may be bundled, in a file of its own, or in the game file."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations_with_replacement, product
from math import factorial, prod
from pathlib import Path
from typing import NamedTuple

from daemon.config.catalogue import DATA, Catalogue
from daemon.config.definitions import Seats, SetupSection
from daemon.config.sections import validate
from daemon.config.theme_keys import text_of
from daemon.config.toml_file import read_toml
from daemon.errors import suggestion
from engine.roles.role import Role
from engine.setups import Seat, Setup
from engine.themes import Character

SETUPS = {path.stem: path for path in sorted((DATA / "setups").glob("*.toml"))}


# A seat's role as it is written, with its key in `Setup.seat_keys`. Journals hold these keys.
_Entry = tuple[str, str]
FILLER = ("town vanilla", "")


class _Option(NamedTuple):
    """Seats that chance may add to those that a setup always has, and their relative odds."""

    entries: list[_Entry]
    weight: int


def setup_path(name: str, folder: Path) -> Path:
    """Return the file of the bundled setup of this name, or else the name within `folder`."""
    bundled_name = re.sub(r"[\W_]", "", name.lower().replace("++", "pp"))
    return SETUPS.get(bundled_name, folder / name)


def find_setup(name: str, folder: Path) -> SetupSection:
    """Read the bundled setup of this name, or else the file of this name within `folder`."""
    path = setup_path(name, folder)
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        raise ValueError(f'"{name}" is not a bundled setup or a file; {suggestion(name, SETUPS)}')
    return validate(SetupSection, read_toml(path), path)


def read_characters(section: SetupSection, folder: Path) -> dict[str, Character]:
    """Return the character of each seat that has one, by the seat's key."""
    return {
        key: Character(seat.character or "", text_of(seat.card, folder))
        for heading, seats in _lists_of_seats(section).items()
        for seat, (_, key) in zip(seats, _entries(heading, seats), strict=True)
        if seat.character or seat.card
    }


def _lists_of_seats(section: SetupSection) -> dict[str, Seats]:
    """Return each of a setup's lists of seats, under a heading that says where it is written."""
    lists = {"seats": section.seats}
    lists |= {f"one_of {place}": seats for place, seats in enumerate(section.one_of)}
    for name, letter in section.letters.items():
        lists |= {f"letters {name} {count}": seats for count, seats in enumerate(letter.seats)}
    return lists


def roles_as_written(section: SetupSection) -> list[str]:
    """List the description of each of a setup's roles once, without any number of seats."""
    seats = [seat for seats in _lists_of_seats(section).values() for seat in seats]
    return list(dict.fromkeys(role for seat in seats for role in _expand_count(seat.role)))


def _entries(heading: str, seats: Seats) -> list[_Entry]:
    return [(seat.role, f"{heading} {place}") for place, seat in enumerate(seats)]


def build_setup(section: SetupSection, catalogue: Catalogue) -> Setup:
    """Build a setup with every draw that it allows, or raise ValueError."""
    if bool(section.letters) != bool(section.rolls):
        raise ValueError("`letters` and `rolls` go together; give both or neither")
    lists = {head: _entries(head, seats) for head, seats in _lists_of_seats(section).items()}
    options = _options(section, lists)
    if not options:
        raise ValueError("no roll matches the tables in `letters`; give them more rows")

    read_role = catalogue.read
    is_fixed = options == [_Option([], weight=1)]
    always = _seats(lists["seats"], read_role, section.size if is_fixed else 0)
    extras = [_seats(option.entries, read_role, section.size - len(always)) for option in options]
    setup = Setup(
        section.name,
        always=_roles(always),
        one_of=() if is_fixed else tuple(map(_roles, extras)),
        weights=tuple(option.weight for option in options),
        seat_keys=tuple(tuple(seat.key for seat in always + extra) for extra in extras),
    )
    _check_draws(section, setup)
    return replace(
        setup,
        about=section.about,
        closed=section.closed,
        nightless=section.nightless,
        first=section.first,
        cycle=section.cycle,
    )


def count_seats(section: SetupSection) -> int:
    """Return the number of players that a setup is for."""
    return len(build_setup(section, Catalogue(section)).draws[0])


def _check_draws(section: SetupSection, setup: Setup) -> None:
    if len({len(draw) for draw in setup.draws}) > 1:
        raise ValueError(
            "its role lists differ in size; give each the same number of seats, or set a `size`"
        )
    seats = len(setup.draws[0])
    if section.size and seats > section.size:
        raise ValueError(f"it has {seats} seats, more than its `size`; change one")
    if section.letters and not section.about and not section.closed:
        raise ValueError("a setup with letters has too many draws to list; describe it in `about`")


def _seats(entries: list[_Entry], read_role: Callable[[str], Role], size: int) -> list[Seat]:
    """Return the seats in the entries, filled up to `size` with vanilla town."""
    single = [(role, key) for roles, key in entries for role in _expand_count(roles)]
    single += [FILLER] * (size - len(single))
    return [Seat(read_role(role), key) for role, key in single]


def _roles(seats: list[Seat]) -> tuple[Role, ...]:
    return tuple(seat.role for seat in seats)


def _expand_count(entry: str) -> list[str]:
    """Turn "2 mafia goon" into two seats. "2 shot cop" is one seat."""
    count = re.match(r"(\d{1,3}) ?[x×]? (?!shot)", entry, re.I)
    if not count:
        return [entry]
    return [entry[count.end() :]] * int(count[1])


def _options(section: SetupSection, lists: dict[str, list[_Entry]]) -> list[_Option]:
    """Combine each choice from `one_of` with each roll of the letters."""
    choices = [lists[f"one_of {place}"] for place in range(len(section.one_of))] or [[]]
    return [
        _Option(choice + roll.entries, roll.weight)
        for choice, roll in product(choices, _rolls(section, lists))
    ]


def _rolls(section: SetupSection, lists: dict[str, list[_Entry]]) -> Iterator[_Option]:
    """Yield each way that the letters can fall. A setup without letters has one, which is empty."""
    letters = section.letters
    for roll in combinations_with_replacement(letters, section.rolls):
        counts = Counter(roll)
        if any(count >= len(letters[name].seats) for name, count in counts.items()):
            continue  # a roll that goes beyond a letter's rows is rolled again
        orders = factorial(section.rolls) // prod(map(factorial, counts.values()))
        weight = orders * prod(letters[name].weight for name in roll)
        entries = []
        for name in letters:
            entries += lists[f"letters {name} {counts[name]}"]
        yield _Option(entries, weight)
