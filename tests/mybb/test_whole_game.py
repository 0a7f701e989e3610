"""Nine players play to a win on a real board that merges posts, through `mafiad run`."""

import json
import subprocess
import sys

import pytest

from tests.commands.cli import mafiad
from tests.contract.bot import words
from tests.mybb.real import CLOCK, member, real_board
from tests.mybb.site import letters_in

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
night = {{ length = "100s" }}

[channels.forum]
kind = "mybb"
thread = {thread}
username = {bot}
password_env = "MAFIAD_TEST_MYBB_PASSWORD"
poll = "5s"
"""


def wait_for(text, letters):
    for _ in range(40):
        CLOCK.sleep(5)
        if found := [words(one.runs) for one in letters() if text in words(one.runs)]:
            return found[-1]
    pytest.fail(f"{text!r} never came; there is only {[words(one.runs) for one in letters()]}")


def test_nine_players_play_to_a_win_on_a_real_board(tmp_path):
    board = real_board()
    for name in (board.bot, board.host, *board.players):
        member(name).empty_folders()
    thread, path = member(board.host).new_thread("Whole Game"), tmp_path / "whole.toml"
    keys = {"host": board.host, "bot": board.bot, "thread": board.address(thread)}
    quoted = {key: json.dumps(value) for key, value in keys.items()}
    path.write_text(GAME.format(*map(json.dumps, board.players), **quoted))
    assert mafiad("check", path).code == 0

    with subprocess.Popen([sys.executable, "-m", "daemon", "run", path]) as process:
        try:
            play(board, thread)
            assert process.wait(90) == 0
        finally:
            process.kill()

    assert len(json.loads(mafiad("status", path, "--json").out)["winners"]) == 7


def play(board, thread):
    cop, doctor, cid, dee, blocker, fay, goon, hal, ivy = map(member, board.players)

    def posts(name=board.bot):
        return cop.posts_by(name, thread)

    def letters():
        return [letter for post in posts() for letter in letters_in(*post)]

    wait_for("Day 1 begins", letters)
    wait_for("Town Cop", cop.inbox)
    wait_for(f"{goon.name} (Mafia Goon)", blocker.inbox)

    cop.post(thread, "Good morning.")
    CLOCK.sleep(12)  # so that the bot has read the post before the vote is merged into it
    cop.post(thread, f"[b]Vote: {hal.name}[/b]")
    doctor.post(thread, f"[b]Vote: {ivy.name}[/b]")
    doctor.post(thread, f"No, I agree. [b]Vote: {hal.name.lower()}[/b]")
    cid.post(thread, f"Fine.\n[hr]\nVote: {hal.name}")
    ivy.post(thread, f'[quote="{cop.name}"]Hm\n[hr]\n[b]Vote: {hal.name}[/b][/quote]Why?')
    dee.post(thread, f"[b]Vote: {hal.name}[/b]\nVotecount")
    tally = wait_for("Vote count", letters)
    assert f"{hal.name} (4): {cop.name}, {doctor.name}, {cid.name}, {dee.name} - E-1" in tally
    goon.post(thread, "Shall I?")
    goon.post(thread, f"[b]Vote: {hal.name}[/b]")
    assert f"{hal.name} was eliminated. Role: Town Vanilla." in wait_for("Night 1 begins", letters)
    assert cop.is_locked(thread)
    assert [len(posts(one.name)) for one in (cop, doctor, goon)] == [1, 1, 1], "merging is off"

    goon.pm(board.bot, f"kill {ivy.name}")
    cop.pm(board.bot, f"I'll investigate {goon.name} tonight.")
    doctor.pm(board.bot, f"protect {ivy.name}")
    blocker.pm(board.bot, f"block {doctor.name}")
    wait_for(f"You will protect {ivy.name}", doctor.inbox)
    assert f"{ivy.name} was killed in the night" in wait_for("Day 2 begins", letters)
    wait_for(f"{goon.name} is not town", cop.inbox)

    for voter in (cop, doctor, cid, dee):
        voter.post(thread, f"[b]Vote: {goon.name}[/b]")
    assert "Mafia Goon" in wait_for("Night 2 begins", letters)
    blocker.pm(board.bot, f"kill {cop.name}")
    doctor.pm(board.bot, f"I'll save {cop.name}")
    assert "Nobody died" in wait_for("Day 3 begins", letters)

    for voter in (cop, doctor, cid, fay):
        voter.post(thread, f"[b]Vote: {blocker.name}[/b]")
    ending = wait_for("the town win", letters)
    assert f"{cop.name} survived {blocker.name}'s kill: {doctor.name} protected" in ending
    assert not cop.is_locked(thread)
    assert [words(one.runs) for one in member(board.host).inbox()] == []  # nothing went amiss
    assert (len(letters()), len(posts()), len(dee.inbox())) == (7, 5, 1)
