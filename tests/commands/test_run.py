import json
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import UTC, datetime

from adapters.local import append
from tests.commands.cli import GAME, mafiad


def say(game, author, text):
    record = {"author": author, "text": text, "time": datetime.now(UTC).isoformat()}
    append(game.parent / "board/thread.jsonl", record)


def lines(game, name="thread"):
    path = game.parent / f"board/{name}.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def status(game, *flags):
    return json.loads(mafiad("status", game, "--json", *flags).out)


def test_rounds_from_cron_play_a_day(game):
    assert status(game)["phase"] == "waiting"
    assert mafiad("run", "--once", game).code == 0
    assert (len(lines(game)), len(lines(game, "private"))) == (1, 9)
    say(game, "Ann", "Vote: zoe")
    say(game, "Bob", "Vote: no lynch")
    result = mafiad("run", "--once", game.parent)
    assert (result.out, "post 2: Ann votes Zoë" in result.err) == ("", True)
    assert status(game)["votes"] == {"Ann": "Zoë", "Bob": "no-elimination"}
    assert "Zoë (1): Ann" in mafiad("status", game).out
    assert (len(lines(game)), len(lines(game, "private"))) == (3, 9)


def test_status_and_the_log_hold_no_roles_unless_asked(game):
    shown = mafiad("run", "--once", game).err + mafiad("status", game).out + str(status(game))
    assert not re.search("goon|vanilla|town", shown.replace(str(game), ""), re.I)
    assert list(status(game, "--spoilers")["roles"].values()).count("Mafia Goon") == 2


def test_the_store_is_private_and_goes_where_asked(game, tmp_path):
    mafiad("run", "--once", game, "--state", tmp_path / "elsewhere")
    assert status(game, "--state", tmp_path / "elsewhere")["phase"] == "day 1"
    assert not (tmp_path / ".mafiad").exists()
    assert {path.stat().st_mode & 0o077 for path in (tmp_path / "elsewhere").iterdir()} == {0}


def test_a_games_folder_can_be_moved(tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old/game.toml").write_text(GAME, encoding="utf-8")
    mafiad("run", "--once", tmp_path / "old")
    game = (tmp_path / "old").rename(tmp_path / "new") / "game.toml"
    say(game, "Ann", "Vote: Bob")
    mafiad("run", "--once", game)
    assert (status(game)["votes"], len(lines(game, "private"))) == ({"Ann": "Bob"}, 9)


def test_a_shadow_follows_and_prints_and_never_sends(game):
    assert "Day 1 begins" in mafiad("run", "--once", "--shadow", game).out
    assert not (game.parent / "board").exists()
    mafiad("run", "--once", game)
    say(game, "Ann", "Vote: Bob\n\nVotecount")
    assert "Bob (1): Ann" in mafiad("run", "--once", "--shadow", game).out
    assert (status(game)["votes"], len(lines(game))) == ({}, 2)


def test_a_changed_roster_is_not_taken_for_the_running_game(game):
    mafiad("run", "--once", game)
    game.write_text(GAME.replace("Ann", "Abe"), encoding="utf-8")
    result = mafiad("run", "--once", game)
    assert (result.code, "another `id`" in result.err) == (2, True)


def test_two_games_cannot_share_a_thread(game):
    game.with_name("twin.toml").write_text(GAME.replace('"board"', '"./board/"'), encoding="utf-8")
    result = mafiad("run", "--once", game.parent)
    assert (result.code, "share a thread" in result.err, lines(game)) == (2, True, [])


def test_one_broken_file_does_not_stop_the_others(game):
    game.with_name("broken.toml").write_text("name =")
    assert mafiad("run", "--once", game.parent).code == 2
    assert status(game)["phase"] == "day 1"


@contextmanager
def running(game):
    with subprocess.Popen([sys.executable, "-m", "daemon", "run", game]) as process:
        try:
            for _ in range(600):
                if lines(game):
                    break
                time.sleep(0.1)
            yield process
        finally:
            process.kill()


def test_the_daemon_keeps_a_second_one_out_and_stops_on_a_signal(game):
    with running(game) as process:
        second = mafiad("run", "--once", game)
        assert (second.code, "another mafiad" in second.err) == (2, True)
        process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 0
    assert status(game)["phase"] == "day 1"


def test_the_daemon_plays_to_the_end_and_exits(game):
    three = '[{ name = "Ann", role = "town cop" }, "Bob", "Cid"]'
    game.write_text(re.sub(r'\["Ann".*', three, GAME).replace("cop9er", "three.setup"))
    game.with_name("three.setup").write_text('name = "3"\nseats = ["town cop", "town", "mafia"]')
    with running(game) as process:
        say(game, "Bob", "Vote: Ann")
        say(game, "Cid", "Vote: Ann")
        assert process.wait(60) == 0
    assert "the mafia win" in lines(game)[-1]["text"]
