"""The keys of a game file that cannot change once the roles are dealt.

They are stored as the host wrote them, and not as we read them, so that an upgrade never looks
like an edit. A host's own wording among them can still be mended.
"""

import re
from dataclasses import asdict
from typing import Any

from daemon.config.day_keys import BALLOT_KEYS, DaySection
from daemon.config.definitions import SetupSection
from daemon.config.game_file import GameFile
from daemon.config.occupants import slots_by_name
from daemon.config.sections import Section
from daemon.config.setups import find_setup
from daemon.errors import InputError
from daemon.game.game import Game
from daemon.game.hydras import check_heads
from daemon.storage.games import GameRegistry
from engine.events import Stage
from parsing.names.spelling import fold

CHARACTERS = "who has which character"
DAYS = "days"  # a day's own rules can change until that day begins


def check_locked_keys(game: Game, file: GameFile) -> None:
    """Before the deal, remember the file's rules. After it, refuse any change to them."""
    check_heads(game)
    registry = GameRegistry(game.store)
    values = _locked_values(file, game)
    dealt = {} if game.stage is Stage.WAITING else registry.locked_keys(game.id)
    _check_todays_table(game, file, dealt.pop(DAYS, {}), values[DAYS])
    # A key that an earlier release did not lock has nothing to be compared with.
    changed = [key for key in values if key in dealt and _differ(key, dealt[key], values[key])]
    if changed:
        # The old value is left out, since it may be a role.
        raise InputError(
            f"{file.path}: {', '.join(changed)}: this cannot change once the roles are dealt; "
            "change it back or, for a new game, give this file another `id`"
        )
    if game.stage is not Stage.WAITING and file.lineup.characters and not game.state.seat_keys:
        raise InputError(
            f"{file.path}: setup: an earlier release dealt this game, and gave out no seats; "
            "give each `character` and `card` with its player, and not in the setup"
        )
    registry.set_locked_keys(game.id, values)


def _check_todays_table(
    game: Game, file: GameFile, dealt: dict[str, Any], now: dict[str, Any]
) -> None:
    today = str(game.public.phase.number)
    if game.stage is Stage.DAY and dealt.get(today, {}) != now.get(today, {}):
        raise InputError(
            f"{file.path}: days.{today}: how its votes are counted cannot change once that day "
            "has begun; change it back"
        )


def _ballot_keys(day: DaySection) -> dict[str, Any]:
    return {key: getattr(day, key) for key in BALLOT_KEYS if key in day.model_fields_set}


def _differ(key: str, dealt: Any, now: Any) -> bool:
    if key == CHARACTERS:
        return _has_moved(dealt, now)
    if key == "roles":
        return _without_wording(dealt) != _without_wording(now)
    if key == "setup" and isinstance(dealt, dict) and isinstance(now, dict):
        return _rules_of_setup(dealt) != _rules_of_setup(now)
    return bool(dealt != now)


def _has_moved(dealt: dict[str, str], now: dict[str, str]) -> bool:
    """Tell whether a character has another's seat, whose player would then learn of both."""
    for place, name in now.items():
        is_new_here = dealt.get(place) != name
        left = [other for other, old in dealt.items() if old == name and now.get(other) != name]
        if is_new_here and left:
            return True
    return False


def _without_wording(roles: dict[str, Any]) -> dict[str, Any]:
    """Return roles' tables without their `flavour`, and their abilities' `about`."""
    return {
        name: _without(role, "flavour")
        | {"abilities": [_without(one, "about") for one in role.get("abilities", [])]}
        for name, role in roles.items()
    }


def _rules_of_setup(setup: dict[str, Any]) -> dict[str, Any]:
    return setup | {"roles": _without_wording(setup.get("roles", {}))}


def _without(table: dict[str, Any], key: str) -> dict[str, Any]:
    return {name: value for name, value in table.items() if name != key}


def _locked_values(file: GameFile, game: Game) -> dict[str, Any]:
    settings = file.settings
    return {
        "mode": settings.mode,
        "setup": _setup(file),
        "players' roles": _pinned_roles(file, game),
        "roles": {name: _given_keys(section) for name, section in settings.roles.items()},
        "factions": {name: _given_keys(section) for name, section in settings.factions.items()},
        "first": settings.first,
        "cycle": settings.cycle,
        "night.system": settings.night.system,
        "night.order": "".join((settings.night.order or "").lower().split()),
        **{f"night.{key}": value for key, value in asdict(settings.night.house_rules).items()},
        **{f"day.{key}": getattr(settings.day, key) for key in BALLOT_KEYS},
        DAYS: {str(number): _ballot_keys(day) for number, day in settings.days.items()},
        "ghost_town": settings.ghost_town,
        "reveal": _given_keys(settings.reveal),
        CHARACTERS: _characters(game),
    }


def _characters(game: Game) -> dict[str, str]:
    """Return each character's folded name, by its seat's key or its player's slot."""
    theme = game.rules.theme
    places = {**theme.seats, **{str(slot): one for slot, one in theme.players.items()}}
    return {place: fold(one.name) for place, one in places.items() if one.name}


def _given_keys(section: Section) -> dict[str, Any]:
    return section.model_dump(mode="json", exclude_defaults=True)


def _setup(file: GameFile) -> object:
    """A bundled setup goes by its name alone. Moving one's own into a file is no change."""
    setup = file.settings.setup
    if not setup:
        return None
    if isinstance(setup, dict):
        return _given_keys(SetupSection.model_validate(setup))
    if (file.path.parent / setup).is_file():
        return _given_keys(find_setup(setup, file.path.parent))
    return re.sub(r"[\s_-]", "", setup.lower())


def _pinned_roles(file: GameFile, game: Game) -> dict[str, Any]:
    """They go by slot, since the file may name any of a slot's occupants, in any order."""
    players = file.settings.players
    slot_by_name = slots_by_name(game.player_names, game.public.former)
    slots = [slot_by_name.get(fold(player.name), index) for index, player in enumerate(players)]
    pinned: dict[str, list[object]] = {}
    for slot, player, pin in zip(slots, players, file.lineup.pins, strict=False):
        if player.role and pin and slot not in game.public.added:  # whose role is in the journal
            role = " ".join(player.role.lower().split())
            ward = None if pin.ward is None else slots[pin.ward]
            pinned[str(slot)] = [role, ward, player.fact]
            for key, seat in (("lover", pin.lover), ("mark", pin.mark)):
                if seat is not None:
                    pinned[str(slot)] += [key, slots[seat]]
    return pinned
