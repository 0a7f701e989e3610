"""The roles of a game file: its setup, and the roles that it pins to players."""

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from daemon.config.catalogue import STANDARD, Catalogue, catalogue_of
from daemon.config.definitions import SetupSection
from daemon.config.people import Player
from daemon.config.sections import validate, where_key_belongs
from daemon.config.settings import Settings
from daemon.config.setups import (
    build_setup,
    find_setup,
    read_characters,
    roles_as_written,
    setup_path,
)
from daemon.errors import Problems, errors_at, suggestion
from engine.roles.factions import Aim, Faction
from engine.roles.primitives import Trait
from engine.roles.role import Role
from engine.setups import Setup
from engine.themes import Character
from parsing.names.spelling import fold


@dataclass(frozen=True)
class Lineup:
    """What a game's roles are dealt from."""

    setup: Setup | None  # None if every role is pinned, and for an assistant
    pins: tuple[Role | None, ...]  # for each seat, the role that the host chose, if any
    factions: tuple[Faction, ...]
    catalogue: Catalogue = field(default=STANDARD, compare=False)  # for a host's rulings
    characters: dict[str, Character] = field(default_factory=dict, compare=False)  # by seat key
    as_written: frozenset[str] = field(default=frozenset(), compare=False)  # the roles' texts

    @property
    def roles(self) -> set[Role]:
        """Return every role that may be in play."""
        if self.setup:
            return self.setup.roles
        return {role for role in self.pins if role}


def read_lineup(settings: Settings, path: Path) -> Lineup:
    """Build a game file's setup and pinned roles, and check the roles that it defines."""
    if settings.assists:
        with errors_at(f"{path}: factions"):
            factions = tuple(catalogue_of(settings).factions.values())
        return Lineup(None, (None,) * (settings.seats or len(settings.players)), factions)
    with errors_at(f"{path}: setup"):
        section = _setup_section(settings, path)
    with errors_at(f"{path}: factions"):
        catalogue = catalogue_of(section, settings) if section else catalogue_of(settings)
    for name in settings.roles:
        with errors_at(f"{path}: roles.{name}"):
            catalogue.sample(name)

    problems = Problems()
    written = roles_as_written(section) if section else []
    for text in written:
        with problems.at(f"{path}: setup"):
            catalogue.read(text)
    pins = []
    names = [player.name for player in settings.players]
    for number, player in enumerate(settings.players, 1):
        with problems.at(f"{path}: players[{number}].role"):
            pins.append(_pinned_role(player, names, catalogue))
    problems.raise_any()
    written += [player.role for player in settings.players if player.role]

    setup = None
    characters = {}
    if section:
        with errors_at(f"{path}: setup"):
            setup = build_setup(section, catalogue)
        characters = read_characters(section, _setup_folder(settings, path))
    if setup and all(pins[len(setup.draws[0]) :]):
        del pins[len(setup.draws[0]) :]  # those whom a host has added, which `Game` makes sure of
    if settings.signups and setup:
        open_seats = len(setup.draws[0]) - len(pins)
        pins += [None] * open_seats
    factions = tuple(catalogue.factions.values())
    return Lineup(setup, tuple(pins), factions, catalogue, characters, frozenset(written))


def _setup_section(settings: Settings, path: Path) -> SetupSection | None:
    if isinstance(settings.setup, dict):
        find_key = partial(where_key_belongs, Settings)
        return validate(SetupSection, settings.setup, path, "setup", find_key=find_key)
    if settings.setup:
        return find_setup(settings.setup, path.parent)
    return None


def _setup_folder(settings: Settings, path: Path) -> Path:
    """Return the folder of the file that the setup is written in."""
    if isinstance(settings.setup, str):
        return setup_path(settings.setup, path.parent).parent
    return path.parent


def _pinned_role(player: Player, names: list[str], catalogue: Catalogue) -> Role | None:
    role = None
    if player.role:
        role = catalogue.read(player.role)
    if player.fact and not role:
        raise ValueError("a `fact` needs a pinned role; add one")
    if player.ward and not (role and role.has(Trait.WARDING)):
        raise ValueError('a `ward` needs a role such as "town guardian"')
    if player.lover and not (role and role.has(Trait.LOVER)):
        raise ValueError('a `lover` needs a role such as "town lover"')
    if player.mark and not (role and role.goal.aim is Aim.CONDEMN):
        raise ValueError('a `mark` needs a role such as "solo executioner"')
    if not role:
        return None
    return replace(
        role,
        ward=_seat_of("ward", player.ward, names),
        lover=_seat_of("lover", player.lover, names),
        mark=_seat_of("mark", player.mark, names),
        fact=player.fact,
    )


def _seat_of(key: str, named: str | None, names: list[str]) -> int | None:
    if not named:
        return None
    for seat, name in enumerate(names):
        if fold(name) == fold(named):
            return seat
    raise ValueError(f'the {key} "{named}" is not a player; {suggestion(named, names)}')
