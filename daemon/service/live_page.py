"""Keep a game's report up to date in the file that `page` names.

The file is written only if its text would change, apart from the time at which it was made. So its
own time shows nothing that the page does not: a night action leaves it alone, as a restart does.
"""

import logging
import sqlite3
from datetime import timedelta
from pathlib import Path
from time import thread_time

from daemon.game.stoppages import PAGE_ERROR
from daemon.game.telling import tell_hosts
from daemon.logs import log, note
from daemon.service.read_marks import NEVER
from daemon.service.scheduler import GameScheduler
from daemon.tools.report import page_file
from daemon.tools.report.report import Report

REST = 10  # times a rewrite's CPU time, so that a flood of posts shares a few rewrites
LONGEST_REST = timedelta(seconds=30)
RETRY = timedelta(minutes=1)
CANNOT_WRITE = "cannot write page"  # a topic
OWN_FAULT = "an error in mafiad, which the log shows"


class LivePage:
    """One game's page. Nothing that goes wrong with it stops the game."""

    def __init__(self, scheduler: GameScheduler, path: Path) -> None:
        self._scheduler = scheduler
        self._game = scheduler.game
        self._path = path
        self._report: Report | None = None
        self._is_stale = True  # the report has taken in more than the file may show
        self._written: str | None = None  # what the file holds, without its age, once that is known
        self._rests_from = NEVER
        self._rests_until = NEVER

    def update_unless_resting(self) -> None:
        """Bring the file up to date, but not straight after a rewrite or a failure."""
        if not self._rests_from <= self._game.clock.now() < self._rests_until:
            self.update()

    def update(self) -> None:
        """Bring the file up to date, or else tell the hosts why not."""
        try:
            self._update()
        except OSError as error:
            self._fail(error.strerror or str(error))
        except Exception:
            log.exception("the page could not be made", extra={"game": self._game.id})
            self._report = None  # it may have taken in half of an event
            self._fail(OWN_FAULT)

    def _update(self) -> None:
        game = self._game
        started, is_first = thread_time(), self._written is None
        if not self._is_store_current():
            return
        self._report = self._report or Report(game, is_live=True)
        self._is_stale |= self._report.catch_up()
        if not self._is_stale:
            return
        page = self._report.render(game.now())
        text = page_file.without_age(page)
        if self._written is None:
            self._written = page_file.without_age(page_file.read_page(self._path))
        if text != self._written:
            if not page_file.may_overwrite(self._path):
                raise OSError(page_file.NOT_A_PAGE)
            page_file.publish(page, self._path)
            self._written = text
            if not is_first:  # which goes through the whole game, as no later one does
                self._rest(min(REST * timedelta(seconds=thread_time() - started), LONGEST_REST))
        self._is_stale = False
        self._note_success()

    def _is_store_current(self) -> bool:
        """Return whether the thread has shown that the store is no old backup, nor a wrong one."""
        scheduler, game = self._scheduler, self._game
        with game.store.lock:
            if scheduler.between_batches or game.unknown_posts.exist:
                return False
            return scheduler.knows_the_time or game.finished

    def _rest(self, length: timedelta) -> None:
        self._rests_from = self._game.clock.now()
        self._rests_until = self._rests_from + length

    def _note_success(self) -> None:
        game = self._game
        if game.notes.get(PAGE_ERROR):
            with game.transaction():
                game.notes.set(PAGE_ERROR, None)
                game.told.forget(CANNOT_WRITE)
            note(game.id, "the page can be written again")

    def _fail(self, why: str) -> None:
        game = self._game
        self._rest(RETRY)
        try:
            with game.transaction():
                game.notes.set(PAGE_ERROR, why)
                tell_hosts(game, CANNOT_WRITE, "host.files.page_failed", path=self._path, why=why)
        except sqlite3.Error as error:
            text = f"the page cannot be written ({why}), nor the hosts told: {error}"
            note(game.id, text, level=logging.ERROR)
