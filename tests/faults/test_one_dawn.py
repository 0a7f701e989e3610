"""A night is resolved once, wherever the daemon dies and however often it is started."""

import shutil
from collections import Counter
from datetime import timedelta
from itertools import count

import pytest

from adapters.clock import PretendClock
from daemon.storage import journal
from engine.events import ActionsResolved
from tests.faults.machine import copy_of
from tests.faults.weather import Disk
from tests.running.rig import Crash, Rig
from tests.scenes import votes
from tests.service.lost_time import Table


class Fuse:
    """Ends the process at one step. Each write is a step, as is each side of a commit or a send."""

    def __init__(self, steps):
        self.left = steps

    def step(self, *_):
        self.left -= 1
        if self.left < 0:
            raise Crash

    before_write = may_crash = step


@pytest.fixture
def night(tmp_path):
    """Its deadline has just passed, and the daemon has yet to look."""
    table = Table(tmp_path / "night")
    table.play(votes("Bob", "Ann", "Cid", "Dee", "Eve"))
    table.play("Ann (private): check Gus\nGus (private): kill Dee")
    table.clock.time += timedelta(hours=24)
    return table


def assert_one_dawn(rig):
    status = rig.run(minutes=1)
    assert (status["phase"], status["dead"]) == ("day 2", ["Bob", "Dee"])
    assert Counter(map(type, journal.events(rig.store, rig.game.id)))[ActionsResolved] == 1
    assert "".join(rig.sent()).count("killed in the night") == 1
    assert "".join(rig.sent("Ann")).count("not town") == 1


def test_a_restart_does_not_resolve_it_again_nor_does_a_late_order(night):
    assert_one_dawn(night)
    before_dawn = night.clock.time - timedelta(hours=1)
    night.say("Gus", "kill Eve", private=True, time=before_dawn.isoformat())
    for _ in range(2):
        night.restart()
        assert_one_dawn(night)


def test_a_crash_at_any_step_of_the_dawn_does_not_resolve_it_again(night, tmp_path):
    resolved_at_crash = set()
    for steps in count():
        folder = shutil.copytree(night.folder, tmp_path / str(steps))
        rig = Rig(folder, PretendClock(night.clock.time), store=copy_of(night.store))
        fuse, db = Fuse(steps), rig.store._db
        rig.store._db = Disk(db, fuse, after_commit=lambda: None)
        rig.board.before["send"] = rig.board.after["send"] = fuse.step
        try:
            rig.run()
        except Crash:
            rig.store._db = db
            rig = Rig(folder, rig.clock, store=rig.store)
        else:
            break
        resolved_at_crash.add(ActionsResolved in journal.kinds_after(rig.store, rig.game.id, 0))
        assert_one_dawn(rig)
    assert resolved_at_crash == {False, True}
