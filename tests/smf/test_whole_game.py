"""Nine players play to a win through `mafiad run`, if a real SMF forum is given."""

import json
import subprocess
import sys

import pytest

from tests.commands.cli import mafiad
from tests.contract.bot import words
from tests.smf.site import OnARealForum

GAME = """
name = "Whole Game"
hosts = [{host}]
setup = "matrix6"
first_post = true
players = [
  {{ name = {0}, role = "town cop" }},
  {{ name = {1}, role = "town doctor" }},
  {2},
  {3},
  {{ name = {4}, role = "mafia roleblocker" }},
  {5},
  {{ name = {6}, role = "mafia goon" }},
  {7},
  {8},
]
day = {{ length = "1h" }}
night = {{ length = "150s" }}

[channels.forum]
poll = "5s"
"""


@pytest.fixture
def site(tmp_path):
    return OnARealForum(tmp_path)


@pytest.fixture
def path(site):
    text = GAME.format(*map(json.dumps, site.nine), host=json.dumps(site.host))
    text += "".join(f"{key} = {json.dumps(value)}\n" for key, value in site.table().items())
    path = site.folder / "whole.toml"
    path.write_text(text)
    return path


@pytest.fixture
def process(path):
    with subprocess.Popen([sys.executable, "-m", "daemon", "run", path]) as process:
        yield process
        process.kill()


def test_nine_players_play_to_a_win_on_a_real_forum(site, path, process):
    cop, doctor, cid, dee, blocker, fay, goon, hal, ivy = site.nine

    def told(name=None):
        return [words(one.runs) for one in (site.inbox(name) if name else site.posts(site.thread))]

    def wait_for(text, name=None):
        for _ in range(40):
            if found := [one for one in told(name) if text in one]:
                return found[-1]
            site.clock.sleep(8)
        pytest.fail(f"{text!r} never came; there is only {told(name)}")

    def vote(target, *voters):
        for voter in voters:
            site.post(voter, f"I have thought it over. [b]Vote: {target}[/b]")

    wait_for("Day 1 begins")
    wait_for("Town Cop", cop)
    wait_for(f"{goon} (Mafia Goon)", blocker)

    vote(hal, cop, doctor)
    site.post(cid, f"Fine.\nVote: {hal.lower()}")
    site.post(ivy, site.quote.format(f"[b]Vote: {hal}[/b]") + "Why?")
    site.post(fay, f"[s][b]Vote: {hal}[/b][/s] [code]Vote: {hal}[/code]")
    site.post(dee, f"[b]Vote: {hal}[/b]\nVotecount")
    wait_for(f"{hal} (4): {cop}, {doctor}, {cid}, {dee} - E-1")
    vote(hal, goon)
    assert f"{hal} was eliminated. Role: Town Vanilla." in wait_for("Night 1 begins")
    assert site.locked()

    site.message(goon, f"kill {ivy}", True)
    site.message(cop, f"I'll investigate {goon} tonight.", True)
    site.message(doctor, f"protect {ivy}", False)
    site.message(blocker, f"block {doctor}", False)
    wait_for(f"You will protect {ivy}", doctor)
    wait_for(f"{goon} will kill {ivy}", blocker)
    assert f"{ivy} was killed in the night" in wait_for("Day 2 begins")
    wait_for(f"{goon} is not town", cop)

    vote(goon, cop, doctor, cid, dee)
    assert "Mafia Goon" in wait_for("Night 2 begins")
    site.message(blocker, f"kill {cop}", True)
    site.message(doctor, f"I'll save {cop}", True)
    assert "Nobody died" in wait_for("Day 3 begins")

    vote(blocker, cop, doctor, cid, fay)
    assert f"{cop} survived {blocker}'s kill: {doctor} protected" in wait_for("survived")
    assert process.wait(60) == 0
    assert "the town win" in told()[-1]
    assert (site.locked(), len(told(dee))) == (False, 1)
    assert len(json.loads(mafiad("status", path, "--json").out)["winners"]) == 7
