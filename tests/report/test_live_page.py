"""The page that the daemon keeps up to date."""

import os
import stat
import threading
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path

import pytest

from adapters.channel import ChannelError
from daemon.game.telling import tell
from daemon.storage.letters import Envelope, LetterKind
from daemon.storage.store import own_store
from daemon.tools.report import charts, fragments
from daemon.tools.report.page_file import without_age
from daemon.tools.report.report import Report, render_report
from daemon.tools.report.story import Story
from daemon.tools.report.words import Words
from tests.report.games import staged
from tests.running.rig import Rig, raising
from tests.scenes import ROLES, START, night, votes
from tests.service.folder import GAME, Folder

ASSISTANT = {"mode": "assistant", "players": list(ROLES)}


class Live(Rig):
    @property
    def page(self):
        return self.folder / "public/x.html"

    @property
    def version(self):
        """It changes with any write, even of the same text."""
        return self.page.stat().st_ino, self.page.stat().st_mtime_ns

    def tell(self, author, text, private=False):
        self.run(minutes=1)
        self.say(author, text, private)
        return self.run(minutes=1)


@pytest.fixture
def live(tmp_path):
    with ExitStack() as stack:

        def start(name="state", run=True, **keys):
            store = stack.enter_context(own_store(tmp_path / name / "store.db"))
            rig = Live(tmp_path, store=store, page="public/x.html", **keys)
            if run:
                rig.run()
            return rig

        yield start


def test_a_web_server_gets_a_whole_page_under_any_umask(live):
    umask = os.umask(0o077)
    try:
        rig = live()
        with rig.page.open() as being_served:
            rig.tell("Ann", "Vote: Bob")
            assert "No votes yet." in being_served.read()
    finally:
        os.umask(umask)
    assert "1 vote" in rig.page.read_text()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (rig.page, rig.page.parent)] == [
        0o644,
        0o755,
    ]
    assert list(rig.page.parent.iterdir()) == [rig.page]


@pytest.mark.parametrize("keys", [{"night": {"early": True}}, ASSISTANT], ids=["bot", "assistant"])
def test_nothing_secret_touches_the_file_and_nor_does_a_restart(live, keys):
    rig = live(**keys)
    rig.run(hours=48)
    before = rig.version
    rig.tell("Gus", "kill Bob\nchat: hello", private=True)
    rig.tell("Hana", "kill Dee: Town Vanilla" if rig.game.rules.assists else "prod Dee", True)
    rig.restart()
    rig.run(minutes=1)
    assert (rig.version, "Night 1: 7 of 7" in rig.page.read_text()) == (before, True)


def test_a_night_that_waits_for_a_ruling_does_not_show_that_everyone_is_ready(live):
    medium = {"medium": {"abilities": [{"word": "ask", "effects": ["manual"]}]}}
    rig = live(night={"early": True}, roles={"Eve": "town medium"}, defined=medium)
    rig.run(hours=48)
    rig.run(minutes=1)
    before = rig.version
    rig.say("Eve", "ask who did it", private=True)
    for name in ROLES:
        rig.say(name, "final", private=True)
    rig.run(seconds=1)
    assert (rig.game.public.phase.ended_early, rig.version) == (True, before)


def test_a_private_vote_waits_for_the_threads_count(live):
    rig = live(day={"private": True})
    before = rig.version
    rig.tell("Ann", "Vote: Gus", private=True)
    assert rig.version == before
    rig.tell("Hana", "tally")
    assert "At the last count, 1 of 7 had voted." in rig.page.read_text()


def test_a_flip_waits_for_its_post_since_a_host_may_undo_it(live):
    rig = live()
    rig.board.before["send"] = raising(ChannelError("down"), lambda letter, *_: not letter.to)
    rig.say("Hana", "modkill Gus", private=True)
    rig.run(minutes=1)
    assert rig.game.public.flips
    for page in (rig.page.read_text(), render_report(rig.game, spoilers=False)):
        assert ("7 of 7 alive" in page, "Goon" in page) == (True, False)
    rig.board.before.clear()
    rig.run(hours=1)
    assert "Mafia Goon" in rig.page.read_text()


def test_the_roles_wait_for_the_last_post(live):
    rig = live()
    rig.board.before["send"] = raising(ChannelError("down"), lambda letter, *_: not letter.to)
    rig.tell("Hana", "call the game for town", private=True)
    assert rig.game.state.over and "Goon" not in rig.page.read_text()
    rig.board.before.clear()
    rig.run(hours=1)
    assert "Mafia Goon" in rig.page.read_text()
    with rig.game.transaction():
        tell(rig.game, LetterKind.NOTICE, "thread.ending.called", Envelope())
    assert "Mafia Goon" in render_report(rig.game, spoilers=False)  # whatever waits after it


def test_a_daemon_with_the_wrong_store_leaves_the_page_alone(live):
    rig = live()
    before = rig.version
    assert live("another", clock=rig.clock).game.unknown_posts.exist
    assert rig.version == before


def test_a_takeover_shows_no_more_than_the_thread_was_told(live):
    roles = ["town cop", *["town vanilla"] * 6, "mafia goon", "mafia goon"]
    names = [*ROLES, "Hal", "Ivy"]
    players = [{"name": name, "role": role} for name, role in zip(names, roles, strict=True)]
    takeover = {"day": 3, "from": 1, "dead": ["Ann"]}
    rig = live(run=False, takeover=takeover, setup="cop9er", players=players)
    rig.board.channel.thread.parent.mkdir(exist_ok=True)
    rig.say("Hana", "Day 3 begins.", time=(START - timedelta(hours=1)).isoformat())
    rig.run()
    page = rig.page.read_text()
    assert "Out before Day 3" in page
    assert [word for word in ("Cop", "Goon", "opening post") if word in page] == []


def test_a_failure_reaches_the_hosts_once_and_stops_nothing(live, tmp_path):
    (tmp_path / "public").mkdir()
    (notes := tmp_path / "public/x.html").write_text("my notes")
    rig = live()
    status = rig.tell("Ann", "Vote: Bob")
    [alert] = rig.sent("Hana")
    assert "could not write the game's page" in alert and "will not overwrite" in alert
    assert "the page cannot be written" in str(status)
    assert (rig.game.public.phase.ballots["main"].votes, notes.read_text()) == ({0: 1}, "my notes")
    notes.unlink()
    assert "the page cannot be written" not in str(rig.run(minutes=1))
    assert "1 vote" in rig.page.read_text()


def test_a_full_disk_or_a_fault_leaves_the_old_page(live, monkeypatch, caplog):
    rig = live()
    before = rig.version
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", raising(OSError(28, "No space left on device")))
        rig.tell("Ann", "Vote: Bob")
        patch.setattr(Story, "add", raising(KeyError()))
        rig.tell("Cid", "Vote: Bob")
    assert "the page could not be made" in caplog.text
    caplog.clear()
    assert "No space left on device" in rig.sent("Hana")[0]
    assert (rig.version, list(rig.page.parent.iterdir())) == (before, [rig.page])
    rig.run(minutes=1)
    assert "2 votes" in rig.page.read_text()


def test_the_serving_loop_writes_the_last_page_before_it_stops(live):
    rig = live()
    rig.run(minutes=1)
    rig.say("Hana", "call the game for town", private=True)
    for worker in rig.daemon.workers.values():
        worker.poll()
        while worker.deliver():
            pass
    rig.daemon.serve(threading.Event(), lambda: False)
    assert "The town won." in rig.page.read_text()


def test_two_games_cannot_share_a_page(tmp_path):
    folder = Folder(tmp_path, GAME.replace("# top", 'page = "public/x.html"'))
    other = GAME.replace("# top", 'page = "public/../public/x.html"')
    folder.write("other.toml", other.replace('kind = "local"', 'kind = "local"\npath = "b"'))
    folder.run()
    assert [Path(path).name for path in folder.reloader.refused] == ["other.toml"]


def test_a_page_that_is_kept_up_is_the_same_as_a_new_one(monkeypatch):
    monkeypatch.setattr(fragments, "BATCH", 2)
    monkeypatch.setattr(charts, "MOST_WHILE_OPEN", 3)
    scene = (
        "Ann: Vote: Goose\nAnn: hm\nAnn: hm\nHana: alias Goose = Gus\nHana: replace Eve with Zed\n"
        + votes("Gus", "Bob", "Cid", "Dee")
        + "Zed: Vote: Ann\nHana (private): reopen day\nHana (private): yes\nHana: reset votes\n"
        + night("Fay: kill Ann")
        + "Hana (private): call the game for town"
    )
    with staged() as hand:
        kept = Report(hand.game)
        for line in scene.splitlines():
            hand.play(line)
            kept.catch_up()
            assert without_age(kept.render(START)) == without_age(render_report(hand.game, False))


def test_a_new_post_costs_no_more_sentences_in_a_longer_game(monkeypatch):
    monkeypatch.setattr(fragments, "BATCH", 5)
    monkeypatch.setattr(charts, "MOST_WHILE_OPEN", 4)
    said, say = [], Words.say
    monkeypatch.setattr(Words, "say", lambda *key, **values: said.append(1) or say(*key, **values))
    costs = []
    with staged() as hand:
        report = Report(hand.game)
        for more in (10, 29):
            for number in range(more):
                hand.post("Ann", f"Vote: {'Bob' if (more - number) % 2 else 'Cid'}")
            hand.settle()
            report.catch_up()
            report.render(START)
            hand.play("Ann: Vote: Dee")
            said.clear()
            report.catch_up()
            report.render(START)
            costs.append(len(said))
    assert costs[1] <= costs[0]
