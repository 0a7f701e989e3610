"""Send each game's `[alerts]`, and fetch its heartbeat while all is well.

This has a thread of its own, so it works while a forum is down or hangs, and a slow service holds
up no game.
"""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from adapters.clock import Clock
from daemon.config.game_file import GameFile
from daemon.errors import InputError
from daemon.game.alerts import FAULT
from daemon.game.game import Game
from daemon.game.telling import tell_hosts
from daemon.logs import log
from daemon.service.loop import Daemon
from daemon.service.phones import Phone, fetch_heartbeat, phones_of
from daemon.service.read_marks import NEVER
from daemon.service.scheduler import GameScheduler
from daemon.storage.alert_queue import Alert, AlertQueue
from engine.voting.holds import votes_of_unknown_time

SECONDS_BETWEEN_ROUNDS = 2
RETRY_AFTER = timedelta(minutes=1)
HEARTBEAT_EVERY = timedelta(minutes=1)
# A game is unwell if one of its channels has not been read, or a letter has failed, for this long.
PATIENCE = timedelta(minutes=10)
POLLS_OF_PATIENCE = 3  # where that is longer


@dataclass(frozen=True)
class Addresses:
    """What a game's `[alerts]` table leads to."""

    phones: list[Phone]
    heartbeat: str


@contextmanager
def notifying(daemon: Daemon, clock: Clock) -> Iterator[None]:
    """Run a notifier in the background, and let it finish its last round."""
    stop = threading.Event()
    thread = threading.Thread(target=Notifier(daemon, clock).serve, args=(stop,), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


class Notifier:
    """Serves the `[alerts]` tables of all a daemon's games."""

    def __init__(self, daemon: Daemon, clock: Clock) -> None:
        self._daemon = daemon
        self._clock = clock
        self._addresses: dict[GameScheduler, Addresses] = {}
        self._rests_since: dict[str, datetime] = {}  # by a phone's key or a heartbeat's address

    def serve(self, stop: threading.Event) -> None:
        """Do a round every few seconds, and one more after `stop`: the last alert may say why."""
        stopping = False
        while not stopping:
            stopping = stop.wait(SECONDS_BETWEEN_ROUNDS)
            try:
                self.do_round()
            except Exception:
                log.exception("alerts could not be sent, and will be tried again")

    def do_round(self) -> None:
        """Send what waits, and fetch each heartbeat that is due."""
        # An edited file gets a new scheduler, and so its addresses are read again.
        self._addresses = {
            scheduler: self._addresses.get(scheduler) or _read_addresses(scheduler.game)
            for scheduler in list(self._daemon.schedulers)
        }
        by_heartbeat = defaultdict(list)
        for scheduler, addresses in self._addresses.items():
            if addresses.phones:
                self._queue_any_stall(scheduler)
                self._send_waiting(scheduler.game, addresses.phones)
            if addresses.heartbeat:
                by_heartbeat[addresses.heartbeat].append(scheduler)
        for address, schedulers in by_heartbeat.items():
            if not self._rests(address, HEARTBEAT_EVERY) and all(map(self._is_well, schedulers)):
                self._beat(address, schedulers[0].game)

    def _queue_any_stall(self, scheduler: GameScheduler) -> None:
        """Say that a game waits for a host, where no message without spoilers says so."""
        game = scheduler.game
        with game.store.lock:
            text = self._stall(scheduler)
            if text or game.told.has("stall"):
                with game.transaction():
                    if not text:
                        game.told.forget("stall")
                    elif game.told.first_time("stall", text):
                        AlertQueue(game.notes).add(text)

    def _stall(self, scheduler: GameScheduler) -> str:
        game = scheduler.game
        phase = game.public.phase
        if game.finished:
            return ""
        if not self._daemon.can_go_on(scheduler):
            errors = [source.error for source in (game.thread, *game.private_sources)]
            why = next(filter(None, errors), "")
            return game.wording.say("host.phones.stopped", game.public, why=why)
        if phase.awaits_approval and not votes_of_unknown_time(game.public):
            return game.wording.say("host.phones.awaits_approval", game.public)
        # Until its deadline has passed in plain view, even this is a spoiler.
        if game.state.unruled_orders and phase.closes and phase.closes < game.now():
            return game.wording.say("host.phones.awaits_ruling", game.public)
        return ""

    def _send_waiting(self, game: Game, phones: list[Phone]) -> None:
        queue = AlertQueue(game.notes)
        with game.store.lock:
            waiting = queue.waiting()
        for alert in waiting:
            for phone in phones:
                if phone.key in alert.sent_to or self._rests(phone.key, RETRY_AFTER):
                    continue
                if self._send(game, phone, alert):
                    with game.transaction():
                        queue.note_sent(alert.number, phone.key, {one.key for one in phones})

    def _send(self, game: Game, phone: Phone, alert: Alert) -> bool:
        send = phone.send_paste if alert.is_paste else phone.send
        if send(game.settings.name, alert.text):
            return True
        self._rests_since[phone.key] = self._clock.now()
        with game.transaction():
            topic = f"phone down {phone.key} {game.now().date()}"
            tell_hosts(game, topic, "host.phones.not_taken", service=phone.name)
        return False

    def _is_well(self, scheduler: GameScheduler) -> bool:
        game, marks = scheduler.game, scheduler.marks
        with game.store.lock:
            if game.finished:
                return True
            if not self._daemon.can_go_on(scheduler) or game.told.has(FAULT):
                return False
            if game.unknown_posts.exist:
                return False
            long_ago = game.now() - _patience(game.file)
            if any(letter.error and letter.queued < long_ago for letter in game.outbox.unsent()):
                return False
            return min(marks.thread, min(marks.inboxes.values(), default=NEVER)) > long_ago

    def _beat(self, address: str, game: Game) -> None:
        self._rests_since[address] = self._clock.now()
        why = fetch_heartbeat(address)
        with game.transaction():
            if why and game.told.first_time("heartbeat", why):
                log.warning("%s: the heartbeat's address was not fetched: %s", game.id, why)
            elif not why:
                game.told.forget("heartbeat")

    def _rests(self, key: str, length: timedelta) -> bool:
        since = self._rests_since.get(key)
        # A clock that has been set back ends the rest.
        return since is not None and since <= self._clock.now() < since + length


def _read_addresses(game: Game) -> Addresses:
    """A bad address stops no game: the hosts are told, and it goes on without that kind."""
    file, table = game.file, game.settings.alerts
    phones, heartbeat = [], ""
    try:
        phones = phones_of(file)
    except InputError as error:
        _report(game, "url", error)
    try:
        heartbeat = table.heartbeat(file.path) if table.has_heartbeat else ""
    except InputError as error:
        _report(game, "heartbeat", error)
    return Addresses(phones, heartbeat)


def _report(game: Game, key: str, error: InputError) -> None:
    with game.transaction():
        topic = f"alerts {key} {game.now().date()}"
        tell_hosts(game, topic, "host.phones.unusable", why=str(error))


def _patience(file: GameFile) -> timedelta:
    return max(PATIENCE, *(POLLS_OF_PATIENCE * route.section.poll for route in file.routes))
