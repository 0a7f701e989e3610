"""Roles and setups, from the package's data or a host's file."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path

from daemon.mistakes import Mistake, suggestion
from daemon.tables import Table, read_toml, validate
from engine.roles import Ability, Alignment, Effect, Role
from engine.setups import Setup

DATA = Path(__file__).parent / "data"
CATALOGUE = tomllib.loads((DATA / "roles.toml").read_text(encoding="utf-8"))
ABILITIES = {
    key: Ability(
        verb=entry.get("verb", key),
        words=tuple(entry["words"]),
        effects=tuple(map(Effect, entry["effects"])),
        rank=rank,
        team=entry.get("team", False),
    )
    for rank, (key, entry) in enumerate(CATALOGUE["abilities"].items())
}
VERBS = sorted({word for ability in ABILITIES.values() for word in ability.words})
ROLE_NAMES = {
    word: name
    for name, entry in CATALOGUE["roles"].items()
    for word in [name, *entry.get("also", [])]
}
SETUPS = {path.stem: path for path in sorted((DATA / "setups").glob("*.toml"))}
MODIFIERS = ("bulletproof", "multitasking")
PLAIN_ROLES = {Alignment.TOWN: "vanilla", Alignment.MAFIA: "goon"}
COUNTS = {"one": "1", "two": "2", "three": "3"}
SHOTS = re.compile(r"([1-9]\d?)-shot")


def read_role(text: str) -> Role:
    """From its alignment, modifiers and role word, such as "town 1-shot vigilante"."""
    spelt = re.sub(
        r"(\w+)[ -]shot\b", lambda found: f"{COUNTS.get(found[1], found[1])}-shot", text.lower()
    )
    words = spelt.split()
    sides = [word for word in words if word in CATALOGUE["alignments"]]
    if len(sides) != 1:
        raise ValueError(f'"{text}" needs one alignment, town or mafia, as in "town cop"')
    words.remove(sides[0])
    for word in words:
        if word not in ROLE_NAMES and word not in MODIFIERS and not SHOTS.fullmatch(word):
            hint = suggestion(word, [*CATALOGUE["roles"], *MODIFIERS, "1-shot"])
            raise ValueError(f'"{word}" in "{text}" is not a known role or modifier; {hint}')
    names = {ROLE_NAMES[word] for word in words if word in ROLE_NAMES} - {*PLAIN_ROLES.values()}
    if len(names) > 1:
        raise ValueError(f'"{text}" names two roles; keep one')
    alignment = Alignment(sides[0])
    name = names.pop() if names else PLAIN_ROLES[alignment]
    return _build(alignment, name, tuple(word for word in words if word not in ROLE_NAMES))


def _build(alignment: Alignment, name: str, modifiers: tuple[str, ...]) -> Role:
    own = [ABILITIES[key] for key in CATALOGUE["roles"][name].get("abilities", [])]
    vests = None if "bulletproof" in modifiers else 0
    for modifier, following in zip(modifiers, [*modifiers[1:], name], strict=False):
        if not (shots := SHOTS.fullmatch(modifier)):
            continue
        if following == "bulletproof":
            vests = int(shots[1])
        elif own and own[0].shots:
            raise ValueError("this role has two numbers of shots; keep one")
        elif own:
            own = [replace(ability, shots=int(shots[1])) for ability in own]
        else:
            raise ValueError(f'a {name} has no ability to limit; remove "{modifier}"')
    shared = [ABILITIES[key] for key in CATALOGUE["alignments"][alignment]]
    return Role(alignment, name, modifiers, (*own, *shared), vests, "multitasking" in modifiers)


class SetupFile(Table):
    name: str
    roles: list[str]
    one_of: list[list[str]] = []  # noqa: RUF012 (pydantic copies defaults)


def read_setup(name: str, folder: Path) -> Setup:
    """`name` is a bundled setup's, or a file's within `folder`."""
    path = SETUPS.get(re.sub(r"[\W_]", "", name.lower()), folder / name)
    if not path.is_file():
        raise ValueError(f'"{name}" is no bundled setup and no file; {suggestion(name, SETUPS)}')
    file = validate(SetupFile, read_toml(path), path)
    always = _seats(file.roles, path, "roles")
    setup = Setup(file.name, always, tuple(_seats(one, path, "one_of") for one in file.one_of))
    if len({len(draw) for draw in setup.draws}) > 1:
        raise Mistake(f"{path}: one_of: the lists differ in size; give each as many seats")
    return setup


def _seats(entries: list[str], path: Path, key: str) -> tuple[Role, ...]:
    seats: list[Role] = []
    for entry in entries:
        count = re.match(r"(\d{1,3}) ?[x×]? (?!shot)", entry)
        try:
            role = read_role(entry[count.end() :] if count else entry)
        except ValueError as error:
            raise Mistake(f"{path}: {key}: {error}") from error
        seats += [role] * (int(count[1]) if count else 1)
    return tuple(seats)
