"""Staff lock, merge and move the thread, and players edit what they posted long ago."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest

from adapters.channel import Batch, Refused, Unavailable
from daemon.config.channels.local import LocalSection
from daemon.service.poller import Poller
from daemon.storage.store import Store
from tests.running.rig import raising
from tests.scenes import votes
from tests.service.lost_time import Table
from tests.service.test_restore import HAMMER, NIGHT, TO_DAY_TWO, essentials


def is_locked(table):
    return table.board.channel.read_thread("thread", "", None, False).locked


def test_a_staff_lock_pauses_the_day_until_a_host_resumes_it(tmp_path):
    table = Table(tmp_path, day={"elimination": "plurality"})
    table.play("Ann: Vote: Bob\nwait 18")
    table.write(locked=True)
    status = table.play("wait 0\nwait 60")
    assert (status["phase"], status["paused"], status["dead"]) == ("day 1", True, [])
    assert is_locked(table) and "someone else has locked the thread" in table.told_host()
    table.restart()
    table.write(locked=False)
    assert table.play("wait 0")["paused"] and "unlocked again" in table.told_host()
    table.play("Hana (private): resume")
    left = table.game.public.phase.deadline - table.clock.time
    assert abs(left - timedelta(hours=30)) < timedelta(minutes=5)
    table.play("wait 31")
    assert is_locked(table), "the lock is the bot's to use again"


def test_a_lock_that_is_found_only_after_the_deadline_ends_no_day(tmp_path):
    table = Table(tmp_path, day={"elimination": "plurality"})
    table.play("Ann: Vote: Bob")
    table.write(locked=True)
    table.clock.time += timedelta(hours=60)
    table.say("Cid", "status", private=True)
    table.restart()
    assert [table.run()[key] for key in ("phase", "paused")] == ["day 1", True]


@pytest.mark.parametrize("author", ["mafiad", "Staff"])
def test_a_post_under_the_lock_is_no_sign_that_the_thread_was_open(tmp_path, author):
    table = Table(tmp_path)
    table.clock.time += timedelta(hours=40)
    table.write(author="Ann", text="Vote: Bob")
    last_open = table.clock.time
    table.write(locked=True)
    table.clock.time += timedelta(hours=7, minutes=50)
    table.write(author=author, text="Ten minutes are left.")
    assert [table.run(hours=1)[key] for key in ("phase", "paused")] == ["day 1", True]
    assert table.game.public.phase.paused == last_open + timedelta(seconds=1)


def test_a_pause_that_outlasts_its_day_is_told_again(tmp_path):
    table = Table(tmp_path)
    table.play(votes("Bob", "Ann", "Cid", "Dee") + "wait 1")
    before_the_lock = (table.clock.time - timedelta(minutes=30)).isoformat()
    table.write(locked=True)
    assert table.play("wait 0\nwait 1")["paused"]
    table.write(author="Eve", text="Vote: Bob", time=before_the_lock)
    assert [table.run()[key] for key in ("phase", "paused")] == ["night 1", True]
    assert "its clock is stopped" in table.told_host()
    dusk = table.board.channel.read_thread("thread", "", None, False).messages[-1]
    assert "The game is paused" in "".join(run.text for run in dusk.runs)


def test_a_restart_does_not_move_the_start_of_a_lock(tmp_path):
    table = Table(tmp_path)
    table.write(locked=True)
    table.clock.time += timedelta(hours=60)
    [scheduler], [worker] = table.daemon.schedulers, table.daemon.workers.values()
    Poller(worker.connection).read_threads(scheduler)
    table.restart()
    assert [table.run()[key] for key in ("phase", "paused")] == ["day 1", True]


def test_a_lock_on_a_days_new_thread_is_not_the_bots_from_the_night_before(tmp_path):
    table = Table(tmp_path, day={"new_thread": True})
    table.play(TO_DAY_TWO)
    table.write(locked=True)
    assert table.play("wait 1")["paused"]


def test_a_backup_from_under_a_staff_lock_knows_the_bots_later_lock(tmp_path):
    table = Table(tmp_path)
    table.write(locked=True)
    table.play("wait 1")
    backup = table.back_up()
    table.write(locked=False)
    table.play("wait 1\nHana (private): resume\n" + HAMMER)
    table.restore(backup)
    status = table.play("console: resume\nwait 24\nwait 0")
    assert (status["phase"], status["paused"], is_locked(table)) == ("day 2", False, False)


def test_a_replay_waits_for_the_deadline_that_a_late_resumption_gives(tmp_path):
    table = Table(tmp_path)
    backup = table.back_up()
    for record, hours in ({"locked": True}, 40), ({"author": "Hana", "text": "resume"}, 10):
        table.run(minutes=1)
        table.board.before["send"] = raising(Unavailable("503"))
        table.write(**record)
        table.play(f"wait 0\nwait {hours}")
        table.board.before.clear()
        table.write(locked=False)
        before = essentials(table.play("wait 0"))
    table.restore(backup)
    assert "every result agrees" in table.console("resume")
    assert essentials(table.run()) == before
    assert not any("is extended" in post for post in table.to_players())


def test_a_late_resumption_does_not_undo_a_hosts_end_of_the_day_in_a_replay(tmp_path):
    table = Table(tmp_path, day={"elimination": "plurality"})
    table.play("Ann: Vote: Bob")
    backup = table.back_up()
    for command in ("pause", "resume", "end phase"):
        table.clock.time += timedelta(minutes=5)
        table.write(author="Hana", text=command)
    table.clock.time += timedelta(minutes=1)
    table.write(author="Ann", text="Vote: Cid")
    before = essentials(table.run(minutes=5))
    table.restore(backup)
    assert "every result agrees" in table.console("resume")
    assert essentials(table.run()) == before


def test_a_second_lock_pauses_the_day_though_the_thread_was_never_seen_unlocked(tmp_path):
    table = Table(tmp_path)
    table.write(locked=True)
    table.play("wait 1")
    table.clock.time += timedelta(hours=1)
    table.write(locked=False)
    table.write(author="Hana", text="resume")
    table.write(author="Ann", text="Vote: Bob")
    table.write(locked=True)
    status = table.run(minutes=1)
    assert (status["votes"], status["paused"]) == ({"Ann": "Bob"}, True)


def test_a_host_may_play_on_under_a_lock_and_the_next_dawn_leaves_it(tmp_path):
    table = Table(tmp_path)
    table.write(locked=True)
    status = table.play("wait 1\nconsole: resume\nwait 49\nwait 24\nwait 0")
    assert (status["phase"], status["paused"], is_locked(table)) == ("day 2", True, True)


def test_a_lock_by_hand_at_the_deadline_and_the_bots_own_pause_nothing(tmp_path):
    table = Table(tmp_path)
    table.run(hours=47, minutes=59)
    table.write(locked=True)
    status = table.play("wait 0\nwait 24\nwait 0")
    assert (status["phase"], status["paused"], is_locked(table)) == ("day 2", False, False)


@pytest.fixture
def point_at(monkeypatch):
    """A local board's file names no thread, so this stands for an edit of a forum's address."""

    def point_at(table, thread):
        monkeypatch.setattr(LocalSection, "thread_id", lambda _: thread)
        table.restart()
        return table.run(minutes=1)

    return point_at


def merge(table, *others):
    """Put the thread's posts among another topic's, under new numbers, and delete the old one."""
    old = table.board.channel.thread
    records = [*map(json.loads, old.read_text().splitlines()), *others]
    for record in sorted(records, key=lambda one: one["time"]):
        table.write("merged", **record)
    gone = raising(Refused("no such topic"), lambda thread, *_: thread == "thread")
    table.board.before["read_thread"] = gone


def test_a_game_follows_a_merge_and_counts_each_post_once(tmp_path, point_at):
    table = Table(tmp_path)
    table.play("Ann: Vote: Bob\nHana: extend 1h")
    elsewhere = {"author": "Dee", "text": "Vote: Ann", "time": table.clock.time.isoformat()}
    before = table.play("Cid: Vote: Gus")
    merge(table, elsewhere)
    table.run(minutes=5)
    table.write("merged", author="Eve", text="Vote: Gus")
    status = point_at(table, "merged")
    assert status["votes"] == {"Ann": "Bob", "Cid": "Gus", "Eve": "Gus"}
    assert (status["deadline"], status["awaiting"]) == (before["deadline"], [])
    assert table.game.public.phase.post_counts[0] == 1
    table.restart()
    assert table.play(votes("Gus", "Ann", "Bob"))["dead"] == ["Gus"]
    assert "Night 1 begins" in (tmp_path / "board/merged.jsonl").read_text()


def test_a_thread_without_the_game_is_not_taken_until_a_host_quotes_the_bot(tmp_path, point_at):
    table = Table(tmp_path)
    quotation = f"> {table.sent()[0].splitlines()[-1]}"
    table.write("other", author="Ann", text=quotation)
    assert "names a new thread" in point_at(table, "other")["awaiting"][0]
    assert (table.game.thread_id, "still using the old one" in table.told_host()) == (
        "thread",
        True,
    )
    table.write("other", author="Hana", text=quotation)
    table.play("wait 1")
    assert table.game.thread_id == "other"


def test_a_restore_follows_the_thread_that_a_lost_day_opened(tmp_path, point_at):
    table = Table(tmp_path, day={"new_thread": True})
    table.board.after["send"] = raising(Unavailable("timed out"))
    table.play(HAMMER)
    backup = table.back_up()  # which does not know that the night's post has arrived
    table.board.after.clear()
    before, new_thread = essentials(table.play(NIGHT + "Cid: Vote: Gus")), table.game.thread_id
    table.restore(backup)
    assert "Put that address in the game file" in table.console("resume")
    point_at(table, new_thread)
    assert "every result agrees" in table.console("resume")
    assert (essentials(table.run()), table.game.thread_id) == (before, new_thread)


def test_a_host_can_show_a_restored_game_a_thread_that_nothing_points_to(tmp_path, point_at):
    table = Table(tmp_path, day={"new_thread": True})
    table.play(HAMMER)
    backup = table.back_up()
    table.board.before["send"] = raising(Unavailable("503"), lambda letter: not letter.opens)
    before, new_thread = essentials(table.play(NIGHT)), table.game.thread_id
    table.board.before.clear()
    assert "new thread" not in table.sent()[-1]
    table.write(author="Hana", text=f"> {table.sent()[0].splitlines()[-1]}")
    backup.backup(table.store._db)
    assert point_at(table, new_thread)["unknown_posts"]
    assert "every result agrees" in table.console("resume")
    assert (essentials(table.run()), table.game.thread_id) == (before, new_thread)


def test_a_day_whose_post_waited_in_the_backup_opens_no_second_thread(tmp_path):
    table = Table(tmp_path, day={"new_thread": True})
    table.play(HAMMER)
    table.clock.time = table.game.public.phase.deadline
    for worker in [*table.daemon.workers.values()] * 2:
        worker.poll()
    backup = table.back_up()
    table.run()
    table.restore(backup)
    assert "Put that address in the game file" in table.console("resume")


def test_a_second_daemons_pointer_to_a_thread_of_its_own_stops_the_game(tmp_path):
    table = Table(tmp_path, day={"new_thread": True})
    table.play(HAMMER)

    def point_elsewhere(letter):
        if letter.opens:
            table.write("thread", author="mafiad", text="Day 2 is elsewhere. (ref 01234a9999)")

    table.board.after["send"] = point_elsewhere
    assert len(table.play("wait 24\nwait 0")["unknown_posts"]) == 1
    assert "I have stopped the game" in table.told_host()


def test_a_vote_edited_far_back_is_reported_before_the_final_count_goes_out(tmp_path):
    table = Table(tmp_path)
    table.write(author="Ann", text="Vote: Bob", id="far back")
    table.play(votes("Bob", "Cid", "Dee"))
    board, read = table.board.channel, table.board.channel.read_thread
    table.write(author="Ann", text="Vote: Gus", id="far back")

    def like_a_forum(thread, cursor, since, thorough):
        batch = read(thread, "" if thorough else cursor, since, thorough)
        shown = [one for one in batch.messages if thorough or one.id != "far back"]
        return replace(batch, messages=tuple(shown))

    board.read_thread, alerts = like_a_forum, []
    table.board.before["send"] = lambda _: alerts.append(table.game.outbox.count_to("hana"))
    assert table.play("Eve: Vote: Bob")["dead"] == ["Bob"]
    assert alerts[0] == 1 and "Vote: Gus" in table.told_host()


def test_players_are_asked_for_actions_that_the_inbox_may_have_lost(tmp_path):
    table = Table(tmp_path)
    table.play(HAMMER)
    table.clock.time += timedelta(hours=30)
    read = table.board.channel.read_inbox
    pruned = [Batch((), "", table.clock.time, may_lack=True)]
    table.board.channel.read_inbox = lambda cursor: pruned.pop() if pruned else read(cursor)
    assert table.run()["phase"] == "night 1"
    assert "please send it again" in table.sent()[-2] and "lost messages" in table.told_host()
    assert table.play(NIGHT)["dead"] == ["Bob", "Dee"]


def test_the_ordinary_log_does_not_show_that_a_recruit_has_worked(tmp_path, caplog):
    logs = []
    for target in ("Dee", "Fay"):  # the mafia cannot be recruited
        roles = {"Eve": "cult recruiter"}
        table = Table(tmp_path / target, roles=roles, chats={"cult": {"thread": "lair"}})
        table.play(votes("Bob", "Ann", "Cid", "Dee", "Gus"))
        with caplog.at_level("INFO", "mafiad"):
            caplog.clear()
            table.play(f"Eve (private): recruit {target}\nwait 24")
            lines = [one.getMessage() for one in caplog.records if one.name == "mafiad"]
        logs.append((len(table.sent("Hana")), [line.split(": ")[1][:13] for line in lines]))
    assert logs[0][0] == logs[1][0] + 1 and logs[0][1] == logs[1][1]


def test_a_game_that_was_refused_a_used_thread_is_dealt_in_a_new_one(tmp_path, point_at):
    table = Table(tmp_path)
    table.store = Store()
    table.restart()
    assert table.run(minutes=1)["unknown_posts"]
    assert point_at(table, "fresh")["phase"] == "day 1"
