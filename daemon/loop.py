"""The daemon: its games, a worker for each account, and the two ways to drive them."""

import secrets
import threading
from collections.abc import Callable
from datetime import timedelta

from adapters.channel import Channel
from adapters.clock import Clock
from daemon.channels import Route
from daemon.game import Game
from daemon.gamefile import GameFile
from daemon.logs import log
from daemon.moderator import NEVER, Moderator
from daemon.store import Store
from daemon.worker import Worker

TICK = 1.0  # seconds between looks at the outbox, which other workers fill too
LONGEST_PAUSE = timedelta(minutes=5)  # a single round waits out a rate limit up to this
MOST_ROUNDS = 100


def fresh_seed() -> str:
    return secrets.token_hex(16)


class Daemon:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        connect: Callable[[Route], Channel],
        new_seed: Callable[[], str] = fresh_seed,
        shadow: bool = False,
    ) -> None:
        self._store, self._clock, self._connect = store, clock, connect
        self._new_seed, self._shadow = new_seed, shadow
        self.moderators: list[Moderator] = []
        self.workers: dict[str, Worker] = {}

    def add(self, file: GameFile) -> Moderator:
        channels = {
            route.account: self._connect(route)
            for route in file.routes
            if route.account not in self.workers
        }
        moderator = Moderator(Game(file, self._store, self._clock), self._new_seed, self._shadow)
        for route in file.routes:
            if channel := channels.get(route.account):
                self.workers[route.account] = Worker(route, channel, self._store, self._clock)
            self.workers[route.account].serve(moderator, route)
        self.moderators.append(moderator)
        return moderator

    def settle(self) -> None:
        """Work until nothing is left to do for now."""
        for _ in range(MOST_ROUNDS):
            before = self._progress()
            for worker in self.workers.values():
                worker.poll()
            while any([worker.deliver() for worker in self.workers.values()]):  # noqa: C419
                pass
            if not self._wait_out_rate_limit() and before == self._progress():
                return

    def serve(self, stop: threading.Event) -> None:
        """Run each account in a thread of its own, until `stop` or until no game can go on."""
        threads = [
            threading.Thread(target=self._work, args=(worker, stop), daemon=True)
            for worker in self.workers.values()
        ]
        for thread in threads:
            thread.start()
        while any(map(self.can_go_on, self.moderators)) and not stop.wait(TICK):
            pass
        stop.set()
        for thread in threads:
            thread.join()

    def can_go_on(self, moderator: Moderator) -> bool:
        routes = moderator.game.file.routes
        return moderator.active and not any(self.workers[one.account].stopped for one in routes)

    @property
    def needs_mending(self) -> bool:
        return any(one.stopped for one in self.moderators) or any(
            worker.stopped for worker in self.workers.values()
        )

    @property
    def failing(self) -> bool:
        """A site could not be read, or has not taken a letter."""
        return any(worker.failing for worker in self.workers.values()) or any(
            entry.error for one in self.moderators for entry in one.game.outbox.unsent()
        )

    def close(self) -> None:
        for worker in self.workers.values():
            worker.channel.close()

    def _work(self, worker: Worker, stop: threading.Event) -> None:
        next_poll = NEVER
        while not stop.is_set():
            try:
                if self._clock.now() >= next_poll:
                    next_poll = self._clock.now() + worker.interval
                    worker.poll()
                if worker.deliver():
                    continue
            except Exception:
                # Such as a full disk. The worker must outlive it, or its games would hang unseen.
                log.exception("a step failed, and will be tried again")
            stop.wait(TICK)

    def _progress(self) -> object:
        tables = ("journal", "messages", "outbox")
        newest = [self._store.value(f"SELECT max(seq) FROM {table}") for table in tables]
        return newest, [moderator.wants_sweep for moderator in self.moderators]

    def _wait_out_rate_limit(self) -> bool:
        pauses = [
            worker.courier.paused_until - self._clock.now()
            for worker in self.workers.values()
            if any(worker.courier.waiting(worker.moderators))
        ]
        if not pauses or min(pauses) > LONGEST_PAUSE:
            return False
        self._clock.sleep(max(0, min(pauses).total_seconds()))
        return True
