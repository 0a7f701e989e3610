"""Back the store up after every phase and every hour, and tell the hosts if that fails."""

import sqlite3
import threading
from datetime import timedelta

from adapters.clock import Clock
from daemon.game.game import Game
from daemon.game.stoppages import BACKUP_ERROR
from daemon.game.telling import tell_hosts
from daemon.logs import log
from daemon.service.read_marks import NEVER
from daemon.storage import backups, journal
from daemon.storage.games import GameRegistry
from daemon.storage.notes import Notes
from daemon.storage.store import Store, moment
from engine import events as ev

EVERY = timedelta(hours=1)
RETRY = timedelta(minutes=10)
REST = 20  # times as long as a backup took. With many games, several phases then share the next.
MILESTONES = (ev.RolesDealt, ev.PhaseOpened, ev.GameEnded)
LAST = "last backup"  # a note: its time, and the journal's newest row then


class BackupTimer:
    """Decides when a store's next backup is due, and makes it."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._notes = Notes(store, "")
        self._rests_from = NEVER
        self._rests_until = NEVER
        self._thread: threading.Thread | None = None

    def back_up_if_due(self, games: list[Game]) -> None:
        """Make a backup in this thread, if one is due."""
        if self._is_due(games):
            self._back_up(games)

    def start_if_due(self, games: list[Game]) -> None:
        """Begin a backup in a thread of its own, if one is due and none is under way."""
        if not (self._thread and self._thread.is_alive()) and self._is_due(games):
            self._thread = threading.Thread(target=self._back_up, args=(games,), daemon=True)
            self._thread.start()

    def wait(self) -> None:
        """Let a backup that is under way finish."""
        if self._thread:
            self._thread.join()

    def _is_due(self, games: list[Game]) -> bool:
        now = self._clock.now()
        if self._rests_from <= now < self._rests_until:
            return False
        time, row = self._notes.get(LAST, (0, 0))
        if journal.has_any_after(self._store, row, MILESTONES):
            return True
        if moment(time) <= now < moment(time) + EVERY:
            return False
        with self._store.lock:
            is_running = not all(game.finished for game in games)
        return is_running and GameRegistry(self._store).has_served

    def _back_up(self, games: list[Game]) -> None:
        assert self._store.path
        started, row = self._clock.now(), self._store.newest("journal")
        self._rests_from, self._rests_until = started, started + RETRY
        try:
            backups.back_up(self._store.path, started)
            self._notes.set(LAST, (started.timestamp(), row))
            self._notes.set(BACKUP_ERROR, None)
        except (OSError, sqlite3.Error) as error:
            self._report(games, getattr(error, "strerror", None) or str(error))
        else:
            self._rests_until = started + REST * (self._clock.now() - started)

    def _report(self, games: list[Game], why: str) -> None:
        log.error("the store could not be backed up: %s", why)
        try:
            self._notes.set(BACKUP_ERROR, why)
            for game in games:
                with game.transaction():
                    if not game.state.over:
                        topic = f"backup {game.now().date()}"
                        tell_hosts(game, topic, "host.restore.backup_failed", why=why)
        except sqlite3.Error as error:
            log.error("the hosts could not be told of that: %s", error)
