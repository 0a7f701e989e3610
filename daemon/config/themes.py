"""Read a game's theme from its keys and files: the characters, their cards, and the flavour."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from daemon.config.catalogue import BUNDLED
from daemon.config.lineup import Lineup
from daemon.config.occupants import slots_by_name
from daemon.config.people import Player
from daemon.config.settings import Settings
from daemon.config.theme_keys import FlavourSection, text_of
from daemon.errors import InputError
from engine.roles.role import Role, Slot
from engine.themes import NOBODY, Character, Occasion, Theme
from parsing.names.spelling import fold


@dataclass(frozen=True)
class WrittenTheme:
    """A theme as the files give it. What is about a player goes by their folded name."""

    shared: Theme = field(default_factory=Theme)  # all that is about no particular player
    players: Mapping[str, Character] = field(default_factory=dict)
    deaths: Mapping[str, str] = field(default_factory=dict)

    @property
    def characters(self) -> list[Character]:
        """List the setup's characters, and then the players' own, each once."""
        return list(dict.fromkeys([*self.shared.seats.values(), *self.players.values()]))

    @property
    def flavour_texts(self) -> list[str]:
        """List every piece of flavour."""
        return [*self.shared.flavour.values(), *self.shared.deaths.values(), *self.deaths.values()]

    def seated(self, names: Sequence[str], former: Mapping[str, Slot]) -> Theme:
        """Return the theme for the engine. The file may name a slot by any of its players."""
        slots = slots_by_name(names, former)
        players = {slots[name]: one for name, one in self.players.items() if name in slots}
        deaths = {
            Occasion("death", slots[name]): text
            for name, text in self.deaths.items()
            if name in slots
        }
        return replace(self.shared, players=players, flavour={**self.shared.flavour, **deaths})


def read_theme(settings: Settings, lineup: Lineup, path: Path) -> WrittenTheme:
    """Return a game file's theme, or raise an InputError that says what is wrong with it."""
    folder = path.parent
    players = {
        fold(player.name): _pinned_character(player, lineup, folder)
        for player in settings.players
        if player.character or player.card
    }
    names = {fold(one.name): one.name for one in [*lineup.characters.values(), *players.values()]}
    problems = [*_seat_problems(settings, lineup), *_death_problems(settings, names)]
    if problems:
        raise InputError("\n".join(f"{path}: {problem}" for problem in dict.fromkeys(problems)))

    deaths = {fold(name): text_of(text, folder) for name, text in settings.flavour.death.items()}
    shared = Theme(
        seats=lineup.characters,
        flavour=dict(_flavour(settings.flavour, folder)),
        deaths={names[name]: text for name, text in deaths.items() if name in names},
        roles=_own_roles(lineup),
    )
    by_player = {name: text for name, text in deaths.items() if name not in names}
    return WrittenTheme(shared, players, by_player)


def _pinned_character(player: Player, lineup: Lineup, folder: Path) -> Character:
    """Return a player's own character. One of the setup's brings its card along."""
    listed = next(iter(_seats_called(player.character, lineup).values()), NOBODY)
    name = listed.name or player.character or ""
    return Character(name, text_of(player.card, folder) or listed.card)


def _seats_called(name: str | None, lineup: Lineup) -> dict[str, Character]:
    return {
        key: one for key, one in lineup.characters.items() if name and fold(one.name) == fold(name)
    }


def _flavour(section: FlavourSection, folder: Path) -> Iterator[tuple[Occasion, str]]:
    values = {Occasion("opening"): section.opening}
    for day in sorted({*section.dawn, *section.dusk}):
        values[Occasion("dawn", day)] = section.dawn.get(day)
        values[Occasion("dusk", day)] = section.dusk.get(day)
    values[Occasion("ending")] = section.ending
    for occasion, value in values.items():
        if value:
            yield occasion, text_of(value, folder)


def _own_roles(lineup: Lineup) -> dict[str, Role]:
    defined = lineup.catalogue.roles
    return {
        role.name: role
        for role in lineup.roles
        if defined.get(role.name) is not BUNDLED.roles.get(role.name)
    }


def _seat_problems(settings: Settings, lineup: Lineup) -> Iterator[str]:
    """They reach the log, so none says who has which character."""
    pinned = Counter(fold(player.character) for player in settings.players if player.character)
    if max(pinned.values(), default=0) > 1:
        yield "players: two players have the same `character`; change one"
    if not lineup.setup or not lineup.characters:
        return
    if settings.takeover:
        yield (
            "setup: a takeover's characters have been dealt already; "
            "give each `character` and `card` with its player, and not in the setup"
        )
    roles: dict[str, Role] = {}
    for seats in lineup.setup.seats_by_draw:
        roles.update((seat.key, seat.role) for seat in seats)
        names = Counter(fold(lineup.characters.get(seat.key, NOBODY).name) for seat in seats)
        if any(name and count > 1 for name, count in names.items()):
            yield "setup: two seats would have the same `character`; give each a table of its own"
    for player, pin in zip(settings.players, lineup.pins, strict=False):
        its_roles = [roles.get(key) for key in _seats_called(player.character, lineup)]
        if its_roles and not any(_fits(pin, role) for role in its_roles):
            yield "players: a `character` from the setup needs its seat's `role` too; add it"


def _fits(pin: Role | None, role: Role | None) -> bool:
    return bool(pin and role and set(pin.words) <= set(role.words))


def _death_problems(settings: Settings, characters: Mapping[str, str]) -> Iterator[str]:
    players = {fold(player.name) for player in settings.players}
    for name in settings.flavour.death:
        if fold(name) in players and fold(name) in characters:
            yield f'flavour.death: "{name}" is both a player and a character; rename the character'
        elif fold(name) not in players and fold(name) not in characters:
            yield f'flavour.death: "{name}" is not in `players`, or a `character`; check the name'
