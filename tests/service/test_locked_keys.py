from pathlib import Path

import pytest

from adapters.clock import PretendClock
from daemon.config import catalogue
from daemon.config.game_file import from_keys
from daemon.errors import InputError
from daemon.service import locked_keys
from daemon.service.loop import Daemon
from daemon.storage.games import GameRegistry
from daemon.storage.store import Store
from tests.commands.cli import mafiad
from tests.scenes import START, game_keys
from tests.service.folder import GAME, Folder

PLAYERS = game_keys()["players"]
ORDER = "block > protect > kill > investigate"
BEFORE = {
    "night": {"system": "precedence", "order": ORDER},
    "defined": {"witch": {"like": "cop"}},
}
SEATS = [one["role"] for one in PLAYERS]


def renamed(names):
    return [one | {"name": names.get(one["name"], one["name"])} for one in PLAYERS]


def file_with(**keys):
    return from_keys(game_keys(**BEFORE | keys), Path("game.toml"))


@pytest.fixture(scope="module")
def dealt(tmp_path_factory):
    clock, folder = PretendClock(START), tmp_path_factory.mktemp("frozen")
    daemon = Daemon(Store(), clock, lambda route: route.connect(clock))
    game = daemon.add(from_keys(game_keys(**BEFORE), folder / "game.toml")).game
    daemon.settle()
    return game


@pytest.mark.parametrize(
    ("key", "change"),
    [
        ("setup", {"setup": {"name": "Seven", "seats": SEATS}}),
        ("players' roles", {"roles": {"Bob": "town doctor"}}),
        ("players' roles", {"players": renamed({"Ann": "Gus", "Gus": "Ann"})}),
        ("players' roles", {"players": [PLAYERS[0] | {"fact": "Gus lies"}, *PLAYERS[1:]]}),
        ("roles", {"defined": {"witch": {"like": "doctor"}}}),
        ("factions", {"factions": {"mafia": {"goal": "last"}}}),
        ("first", {"first": "night"}),
        ("night.system", {"night": {"system": "ordered", "order": ORDER}}),
        ("night.order", {"night": {"system": "precedence", "order": f"swap > {ORDER}"}}),
        ("day.elimination", {"day": {"elimination": "plurality"}}),
        ("day.tie", {"day": {"tie": "all"}}),
        ("day.no_elimination", {"day": {"no_elimination": "half"}}),
        ("reveal", {"reveal": {"flips": "none"}}),
    ],
)
def test_what_is_frozen(dealt, key, change):
    with pytest.raises(InputError, match=f"^game.toml: {key}: this cannot change"):
        locked_keys.check_locked_keys(dealt, file_with(**change))


@pytest.mark.parametrize(
    "change",
    [
        {"day": {"length": "1h", "tie": "nobody", "hold": "1h"}, "tally": {"posts": 3}},
        {"hosts": ["Ivy"], "name": "Other", "templates": "mine", "words": {"vote": "hang"}},
        {"players": [one | {"aliases": [f"{one['name']}o"]} for one in PLAYERS]},
        {"players": PLAYERS[::-1]},
        {"players": renamed({"Gus": "Zed"})},
        {"roles": {"Ann": "Town  Cop"}, "reveal": {"style": "forum"}},
        {"night": {"system": "precedence", "order": ORDER.replace(" ", ""), "length": "2h"}},
    ],
)
def test_what_is_not(dealt, change):
    before = GameRegistry(dealt.store).locked_keys(dealt.id)
    locked_keys.check_locked_keys(dealt, file_with(**change))
    assert GameRegistry(dealt.store).locked_keys(dealt.id) == before


def test_stores_of_earlier_releases_hold_this_so_it_must_stay(dealt):
    assert (
        GameRegistry(dealt.store).locked_keys(dealt.id).items()
        >= {
            "setup": None,
            "players' roles": {str(seat): [role, None, ""] for seat, role in enumerate(SEATS)},
            "roles": {"witch": {"like": "cop"}},
            "factions": {},
            "first": "day",
            "cycle": "day-night",
            "night.system": "precedence",
            "night.order": "block>protect>kill>investigate",
            "day.elimination": "hybrid",
            "day.tie": "nobody",
            "day.no_elimination": "majority",
            "reveal": {},
        }.items()
    )


def test_an_upgrade_is_no_edit(dealt, monkeypatch):
    before = file_with().lineup
    cop = catalogue.BUNDLED.roles["cop"].model_copy(update={"flavour": "Reworded."})
    monkeypatch.setitem(catalogue.BUNDLED.roles, "cop", cop)
    monkeypatch.setattr(catalogue, "STANDARD", catalogue.Catalogue())
    older = GameRegistry(dealt.store).locked_keys(dealt.id)
    del older["reveal"]
    GameRegistry(dealt.store).set_locked_keys(dealt.id, older)
    file = file_with()
    assert file.lineup != before
    locked_keys.check_locked_keys(dealt, file)
    assert "reveal" in GameRegistry(dealt.store).locked_keys(dealt.id)


def test_anything_may_change_before_the_deal_and_then_holds(tmp_path):
    folder = Folder(tmp_path, GAME.replace("# top", 'start = "manual"'))
    folder.edit("town cop", "town doctor")
    folder.say("Hana", "start")
    folder.edit("town doctor", "town cop")
    assert "Town Doctor" in folder.sent("Ann")[0]
    assert "cannot change once the roles are dealt" in folder.sent("Hana")[-1]


def test_after_a_replacement_the_file_may_name_either_occupant(tmp_path):
    folder = Folder(tmp_path)
    folder.say("Hana", "replace Ann with Zed")
    for old, new in (("Test", "Renamed"), ('"Ann"', '"Zed"')):
        folder.edit(old, new)
        assert (folder.reloader.refused, folder.status()["alive"][0]) == ({}, "Zed")


def test_a_restart_and_check_refuse_it_too_and_name_no_role(tmp_path):
    (game := tmp_path / "game.toml").write_text(GAME)
    mafiad("run", "--once", game)
    game.write_text(GAME.replace("town cop", "town doctor"))
    for command in (["run", "--once"], ["check"], ["check", "--offline"]):
        result = mafiad(*command, game)
        assert (result.code, "players' roles: this cannot change" in result.err) == (2, True)
        assert "cop" not in result.err.replace(str(tmp_path), "")
    game.write_text(GAME)
    assert mafiad("run", "--once", game).code == 0
