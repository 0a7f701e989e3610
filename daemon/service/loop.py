"""The daemon: its games, a worker for each account, and the two ways to drive them."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta

from adapters.channel import Channel
from adapters.clock import Clock
from daemon.files.channels import Route
from daemon.files.gamefile import GameFile
from daemon.play.game import Game, fresh_seed
from daemon.service.file_trouble import vet_templates
from daemon.service.frozen import hold_to_the_deal
from daemon.service.moderator import Moderator
from daemon.service.runner import TICK, Runner
from daemon.service.worker import Worker
from daemon.storage import inbox
from daemon.storage.store import Store

LONGEST_PAUSE = timedelta(minutes=5)  # a single round waits out a rate limit up to this
MOST_ROUNDS = 100


class Daemon:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        connect: Callable[[Route], Channel],
        new_seed: Callable[[], str] = fresh_seed,
        shadow: bool = False,
    ) -> None:
        self.store, self._clock, self.connect = store, clock, connect
        self._new_seed, self._shadow = new_seed, shadow
        self.moderators: list[Moderator] = []
        self.runners: dict[str, Runner] = {}

    @property
    def workers(self) -> dict[str, Worker]:
        return {account: runner.worker for account, runner in self.runners.items()}

    def add(
        self, file: GameFile, old: Moderator | None = None, fresh: dict[str, Channel] | None = None
    ) -> Moderator:
        """Build the game from the store, in place of `old`. After a mistake, nothing has changed.

        `fresh` has new connections, by account. While threads run, be `at_rest` first.
        """
        channels = dict(fresh or {})
        for route in file.routes:
            if route.account not in self.runners and route.account not in channels:
                channels[route.account] = self.connect(route)
        game = Game(file, self.store, self._clock, self._new_seed)
        vet_templates(game)
        hold_to_the_deal(game, file)
        moderator = Moderator(game, self._shadow)
        for route in file.routes:
            if channel := channels.get(route.account):
                worker = Worker(route, channel, self.store, self._clock)
                if runner := self.runners.get(route.account):
                    runner.take_over(worker)
                else:
                    self.runners[route.account] = Runner(worker, self._clock)
            self.runners[route.account].serve(moderator, route)
        self.moderators.append(moderator)
        if old:
            self.remove(old)
        return moderator

    def remove(self, moderator: Moderator) -> None:
        self.moderators.remove(moderator)
        for account, runner in list(self.runners.items()):
            if moderator in runner.routes:
                runner.dismiss(moderator)
            if not runner.routes:
                del self.runners[account]

    @contextmanager
    def at_rest(self, accounts: Iterable[str]) -> Iterator[bool]:
        """Keep these accounts between two steps. False if one is still busy with a slow site."""
        with ExitStack() as held:
            for runner in filter(None, map(self.runners.get, set(accounts))):
                if not runner.busy.acquire(timeout=TICK):
                    yield False
                    return
                held.callback(runner.busy.release)
            yield True

    def settle(self) -> None:
        """Work until nothing is left to do for now."""
        for _ in range(MOST_ROUNDS):
            before = self._progress()
            for runner in self.runners.values():
                runner.poll()
            while any([runner.deliver() for runner in self.runners.values()]):  # noqa: C419
                pass
            if not self._wait_out_rate_limit() and before == self._progress():
                return

    def serve(self, stop: threading.Event, attend: Callable[[], bool]) -> None:
        """Run each account in a thread of its own, until `stop` or until `attend` says no."""
        called = self.store.newest("messages")
        try:
            while not stop.is_set() and attend():
                called, games = inbox.console_calls(self.store, called)
                for runner in self.runners.values():
                    runner.start(stop)
                    if games and any(one.game.id in games for one in runner.routes):
                        runner.hurry()  # a host is waiting for an answer
                stop.wait(TICK)
        finally:
            stop.set()
            for runner in self.runners.values():
                runner.wake.set()
            for runner in self.runners.values():
                if runner.thread:
                    runner.thread.join()

    def can_go_on(self, moderator: Moderator) -> bool:
        runners = (self.runners[route.account] for route in moderator.game.file.routes)
        return moderator.active and not any(runner.worker.stopped for runner in runners)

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

    def _progress(self) -> object:
        newest = [self.store.newest(table) for table in ("journal", "messages", "outbox")]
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
