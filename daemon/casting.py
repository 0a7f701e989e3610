"""The roles of a game file: its setup, its pins, and whether they can be played by its rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from daemon.catalogue import Catalogue
from daemon.definitions import SetupTable
from daemon.mistakes import Mistake, suggestion
from daemon.settings import Settings
from daemon.setups import build_setup, find_setup
from daemon.tables import validate
from engine.goals import winners
from engine.primitives import NEED_A_NIGHT, Effect, Trait
from engine.roles import Alignment, Faction, Role
from engine.rules import DEAD_CHAT, Start
from engine.setups import Setup, seatings
from parsing.spelling import fold


@dataclass(frozen=True)
class Casting:
    setup: Setup | None
    pins: tuple[Role | None, ...]
    factions: tuple[Faction, ...]

    @property
    def roles(self) -> set[Role]:
        """Every one that may be in play."""
        return self.setup.roles if self.setup else set(filter(None, self.pins))


def read_casting(settings: Settings, path: Path) -> Casting:
    key = "setup"
    try:
        table = None
        if isinstance(settings.setup, dict):
            table = validate(SetupTable, settings.setup, path, "setup")
        elif settings.setup:
            table = find_setup(settings.setup, path.parent)
        key = "factions"
        catalogue = Catalogue(*filter(None, (table, settings)))
        for name in settings.roles:
            key = f"roles.{name}"
            catalogue.read(f"town {name}" if name != "enabler" else "town cop enabler")
        key = "setup"
        setup = build_setup(table, catalogue) if table else None
        pins = []
        for place in range(len(settings.players)):
            key = f"players[{place + 1}].role"
            pins.append(_pin(settings, place, catalogue))
    except ValueError as error:
        raise Mistake(f"{path}: {key}: {error}") from error
    if settings.signups and setup:
        pins += [None] * (len(setup.draws[0]) - len(pins))
    return Casting(setup, tuple(pins), tuple(catalogue.factions.values()))


def _pin(settings: Settings, place: int, catalogue: Catalogue) -> Role | None:
    player, names = settings.players[place], [one.name for one in settings.players]
    role = catalogue.read(player.role) if player.role else None
    if player.fact and not role:
        raise ValueError("a `fact` goes with a pinned role; add one")
    if player.ward and not (role and role.has(Trait.WARDING)):
        raise ValueError('a `ward` goes with a role such as "town guardian"')
    if player.ward and fold(player.ward) not in map(fold, names):
        raise ValueError(f'the ward "{player.ward}" is no player; {suggestion(player.ward, names)}')
    ward = [*map(fold, names)].index(fold(player.ward)) if player.ward else None
    return role and replace(role, ward=ward, fact=player.fact)


def faults(settings: Settings, casting: Casting) -> Iterator[str]:
    setup, pins = casting.setup, casting.pins
    if not pins:
        return
    draws = setup.draws if setup else [tuple(filter(None, pins))]
    if len(draws[0]) != len(pins) and setup:
        yield (
            f"players: {setup.name} is for {len(draws[0])} players, and {len(pins)} are listed; "
            "change the list or the setup"
        )
    elif len(draws[0]) != len(pins):
        bare = ", ".join(player.name for player in settings.players if not player.role)
        yield f'setup: there is none, and no role for {bare}; add a setup, such as "matrix6"'
    elif setup and not any(True for _ in seatings(setup, pins)):
        yield f"players: no draw of {setup.name} has all the pinned roles; change a `role`"
    elif any(winners(draw, range(len(draw))) is not None for draw in draws):
        key = "setup" if setup else "players"
        yield f"{key}: the game would be over at once; it needs a hostile minority, such as mafia"
    yield from _rule_faults(settings, casting.roles)


def _rule_faults(settings: Settings, roles: set[Role]) -> Iterator[str]:
    held = [(role, one) for role in roles for one in (*role.own, *role.abilities)]
    verbs = {
        ability.verb
        for role, ability in held
        if not role.has(Trait.DAY, ability) and Effect.COPY not in ability.effects
    }
    if settings.night.order and (missing := verbs - set(settings.night.ordering.verbs)):
        yield f"night.order: it leaves out {', '.join(sorted(missing))}; give each a place"
    if settings.first is Start.DAY and any(role.has(Trait.PRE_GAME, one) for role, one in held):
        yield 'first: a role here acts before Day 1; set first = "quiet-night" or "night"'
    for name in {
        role.name
        for role, one in held
        if role.has(Trait.DAY, one) and NEED_A_NIGHT & {*one.effects}
    }:
        yield f'setup: what a {name} does needs a night; remove "day"'
    if any(role.name == "mason" and role.alignment is not Alignment.TOWN for role in roles):
        yield 'setup: masons are confirmed town; for any other side, use "neighbour"'
    everyone_plays = {fold(one.name) for one in settings.hosts} <= {
        fold(one.name) for one in settings.players
    }
    if everyone_plays and any(Effect.MANUAL in ability.effects for _, ability in held):
        yield "hosts: a manual ability needs a host who does not play; add one"
    chats = {DEAD_CHAT, *(name for role in roles for name in role.chats)}
    chats |= {role.team.name for role in roles if role.team}
    for name in settings.chats.keys() - chats:
        yield f"chats.{name}: no role is in such a chat; {suggestion(name, sorted(chats))}"
