"""No text makes a reader raise. benchmarks/ has the longer search, and the timings."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daemon.gamefile import from_keys
from daemon.mistakes import Mistake
from daemon.settings import Settings
from daemon.tables import _tables
from tests.hostile.targets import PIECES, TARGETS
from tests.scenes import game_keys

TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=25).map("".join)
JUNK = [True, -1, 10**30, float("nan"), "", "\0", "é", [], [[]], [""], [1], {}, {"": {}}]


@pytest.mark.parametrize("name", TARGETS)
def test_no_text_raises(name):
    @settings(max_examples=5 if name == "desk" else 40)
    @given(TEXTS)
    def feed(text):
        TARGETS[name](text)

    feed()


def test_any_value_of_any_key_gives_a_game_or_a_named_mistake():
    tables = {heading: keys for heading, keys in _tables(Settings, ()) if len(heading) <= 1}
    for heading, keys in tables.items():
        for key, junk in ((key, junk) for key in keys for junk in JUNK):
            file = game_keys()
            if heading in (("players",), ("hosts",), ("reserves",)):
                entry = {"name": "Zed", "role": "town cop"} if "role" in keys else {"name": "Zed"}
                file[heading[0]] = [*file.get(heading[0], []), entry | {key: junk}]
            elif heading in (("roles",), ("factions",), ("chats",)):
                file[heading[0]] = {"mafia": {key: junk}}
            else:
                file |= {heading[0]: {key: junk}} if heading else {key: junk}
            with suppress(Mistake):
                assert from_keys(file, Path("game.toml")).rules
