"""True time, and what goes wrong in it: with the sites, the disk, the clock and the process."""

import sqlite3
import sys
from collections import Counter
from datetime import timedelta

from adapters.channel import LoginRefused, Unavailable, Wait
from tests.running.rig import Crash
from tests.scenes import START

SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)
SPELLS = ("thread", "inbox", "send", "forum", "mail", "disk")
FULL = "database or disk is full"


class Weather:
    """Also the daemon's clock. With `everywhere`, it crashes once at each place in the code."""

    def __init__(self, chance, everywhere):
        self.chance, self.time, self.skew = chance, START, timedelta()
        self.force = chance.choice([0.5, 1, 2])
        self.seen = Counter()
        self.crashed_at = set() if everywhere else None
        self.dead = False
        self._spells = dict.fromkeys(SPELLS, START)
        self.set_clock()

    def now(self):
        return self.time + self.skew

    def strikes(self, fault, odds):
        struck = self.chance.random() < odds * self.force
        self.seen[fault] += struck
        return struck

    def turn(self):
        for spell in SPELLS:
            if self.strikes(f"{spell} down", 0.004):
                self._spells[spell] = self.time + self.chance.randint(5, 100) * MINUTE

    def set_clock(self):
        if self.strikes("wrong clock", 0.3):
            self.skew = self.chance.randint(-7200, 7200) * SECOND

    def may_crash(self, odds):
        if self.dead or self.strikes("crash", odds) or self._is_new_place():
            self.dead = True  # so that no handler gets to write on the way out
            raise Crash

    def before_request(self, *parts):
        self.may_crash(0.002)
        if any(self.time < self._spells[part] for part in parts) or self.strikes("5xx", 0.03):
            raise Unavailable("503")
        if self.strikes("429", 0.02):
            raise Wait(self.chance.randint(1, 300))
        if self.strikes("lost log-in", 0.001):
            raise LoginRefused("the password is wrong")

    def before_write(self):
        self.may_crash(0.0005)
        if self.time < self._spells["disk"] or self.strikes("full disk", 0.002):
            raise sqlite3.OperationalError(FULL)

    def _is_new_place(self):
        if self.crashed_at is None:
            return False
        frame, place = sys._getframe(2), []
        while frame and len(place) < 9:
            place.append((frame.f_code.co_filename, frame.f_lineno))
            frame = frame.f_back
        return tuple(place) not in self.crashed_at and not self.crashed_at.add(tuple(place))


class Disk:
    """A real SQLite connection, on which any write or commit may fail or be the last."""

    def __init__(self, db, weather):
        self._db, self._weather = db, weather

    def execute(self, sql, *values):
        if sql.startswith(("SELECT", "BEGIN")):
            return self._db.execute(sql, *values)
        self._weather.before_write()
        cursor = self._db.execute(sql, *values)
        if not self._db.in_transaction:
            self._weather.may_crash(0.01)
        return cursor

    def __enter__(self):
        self._changes = self._db.total_changes

    def __exit__(self, kind, *_):
        wrote = not kind and self._db.total_changes > self._changes
        try:
            if wrote:
                self._weather.before_write()
                self._db.commit()
                self._weather.may_crash(0.002)
        finally:
            self._db.rollback()

    def __getattr__(self, name):
        return getattr(self._db, name)
