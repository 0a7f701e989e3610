"""All the work of one account: read its inbox and its games' threads, and send its letters."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import cast

from adapters.channel import Batch, Channel, ChannelError, LoginRefused, Refused, Wait, Wakeful
from adapters.clock import Clock
from daemon.files.channels import Route
from daemon.logs import log
from daemon.messages import mailing, revisions
from daemon.mistakes import Mistake
from daemon.service.courier import Courier
from daemon.service.enrolment import enrol
from daemon.service.moderator import NEVER, Moderator
from daemon.storage.inbox import Source
from daemon.storage.outbox import Kind
from daemon.storage.people import People
from daemon.storage.store import Store, disk_trouble

OUTAGE_GAP = timedelta(minutes=20)  # at least; wide enough for polls from cron


class Worker:
    def __init__(self, route: Route, channel: Channel, store: Store, clock: Clock) -> None:
        self.channel, self.courier = channel, Courier(route.account, channel, clock)
        self.interval = route.table.poll
        self.stopped = False  # the credentials were refused
        self.failing = False  # something went wrong in the last poll
        self._route, self._store, self._clock = route, store, clock
        self._inbox = Source.inbox(store, route.account)
        self._routes: dict[Moderator, Route] = {}
        self._enrolled: set[Moderator] = set()
        self._read_after = NEVER
        self._inbox_read: datetime | None = None  # in this poll

    def serve(self, moderator: Moderator, route: Route) -> None:
        self._routes[moderator] = route
        self.interval = min(self.interval, route.table.poll)

    def dismiss(self, moderator: Moderator) -> None:
        self._routes.pop(moderator, None)
        self._enrolled.discard(moderator)

    @property
    def moderators(self) -> list[Moderator]:
        if self.stopped:
            return []
        return [one for one in list(self._routes) if one in self._enrolled and one.active]

    @property
    def is_idle(self) -> bool:
        """Nothing can need it before the next poll, unless a letter is written."""
        return not self._route.is_mail and not any(
            it.game.outbox.unsent() for it in self.moderators
        )

    def poll(self) -> None:
        """The inbox comes first, so that the threads are known up to every message in it."""
        if self._clock.now() < self._read_after:
            return
        self.failing = False
        for moderator, route in list(self._routes.items()):
            if moderator not in self._enrolled and moderator.active and not self.stopped:
                with self._guard(self._inbox, moderator):
                    enrol(moderator.game, route, self.channel)
                    self._enrolled.add(moderator)
        self._inbox_read = None
        if self.moderators:
            with self._guard(self._inbox):
                self._read_inbox()
        for moderator in list(self._routes):
            moderator.note_inbox(self._inbox.account, None)
        for moderator in (moderators := self.moderators):
            if self._carries(moderator) and not self.stopped:
                for name, thread in moderator.game.file.side_threads.items():
                    chat = Source.chat(self._store, moderator.game.id, name)
                    moderator.note_inbox(chat.account, None)
                    with self._guard(chat, moderator):
                        self._read_chat(moderator, chat, thread)
                with self._guard(moderator.game.thread, moderator):
                    self._read_thread(moderator)
            self._advance(moderator)
            # A lock must not wait for the other games' threads.
            ended = any(one.draft.kind is Kind.PHASE for one in moderator.game.outbox.ready())
            if ended and moderator is not moderators[-1] and not self.stopped:
                self._send_next([moderator])

    def deliver(self) -> bool:
        """Try one letter. False if there was none to try."""
        if self._has_news():
            self.poll()
        return self._send_next(self.moderators)

    def _send_next(self, moderators: list[Moderator]) -> bool:
        moderator = None
        with self._guard(self._inbox):
            moderator = self.courier.send_next(moderators)
        if moderator:
            self._advance(moderator)
        return bool(moderator)

    def _carries(self, moderator: Moderator) -> bool:
        """Whether the game's thread is on this account."""
        return moderator.game.file.forum.account == self._inbox.account

    def _has_news(self) -> bool:
        return (
            self._route.is_mail and bool(self.moderators) and cast(Wakeful, self.channel).has_news()
        )

    def _advance(self, moderator: Moderator) -> None:
        doorman = moderator.doorman
        with self._guard(None, moderator):
            moderator.advance()
            while doorman.wanted and self._carries(moderator):
                try:
                    doorman.note_account(self.channel.look_up(doorman.handle))
                except Refused:
                    doorman.note_account(None)
                moderator.advance()

    def _read_inbox(self) -> None:
        started = self._clock.now()
        batch = self.channel.read_inbox(self._inbox.cursor)
        people = People(self._store, self._inbox.account)
        running = {moderator.game.id: moderator.game for moderator in self.moderators}
        with self._store.transaction():
            for message in batch.messages:
                if self._route.is_mail and mailing.keep_if_public(people, message):
                    continue
                meant = [] if message.own else people.games_meant(message)
                # Where several fit, one that is running now asks which.
                games = sorted((one.game for one in meant), key=lambda game: game not in running)
                is_new = self._inbox.keep(message, games[0] if games else None)
                if not is_new and len(games) == 1 and games[0] in running:
                    revisions.note_repeat(running[games[0]], self._inbox, message)
            self._note_read(self._inbox, batch)
        for moderator in self.moderators:
            # A mail server tells no time, so its `as_of` is ours, and ours may run fast.
            latest = started + moderator.game.skew if self._route.is_mail else batch.as_of
            if not self._route.is_mail or self._carries(moderator) or moderator.knows_the_time:
                moderator.note_inbox(self._inbox.account, min(batch.as_of, latest))
        self._inbox_read = batch.as_of

    def _read_chat(self, moderator: Moderator, chat: Source, thread: str) -> None:
        table = moderator.game.table
        since = table.night_since or table.phase.opened or moderator.game.now()
        batch = self.channel.read_thread(thread, chat.cursor, since, moderator.wants_sweep)
        with moderator.game.transaction():
            moderator.keep_side_posts(chat, batch, since)
            self._note_read(chat, batch)
        moderator.note_inbox(chat.account, batch.as_of)

    def _read_thread(self, moderator: Moderator) -> None:
        game, thread, sweep = moderator.game, moderator.game.thread, moderator.wants_sweep
        started, fetched = self._clock.now(), self._store.newest("messages")
        since = (game.table.phase.opened or game.now()) if thread.cursor else None
        if not self._route.is_mail:
            batch = self.channel.read_thread(game.thread_id, thread.cursor, since, sweep)
        elif self._inbox_read:  # its posts came with the inbox
            batch, started = Batch((), "", self._inbox_read), self._inbox_read
        else:
            raise ChannelError(self._inbox.error or "the mailbox has not been read")
        with game.transaction():
            moderator.keep_posts(batch, since, sweep)
            self._note_read(thread, batch)
            game.note_read(batch.as_of, started)
        moderator.note_thread(batch.as_of, sweep, fetched)

    def _note_read(self, source: Source, batch: Batch) -> None:
        if source.error:
            log.info("%s can be read again", source.key)
        source.note_read(batch.cursor, batch.as_of)

    @contextmanager
    def _guard(self, source: Source | None, moderator: Moderator | None = None) -> Iterator[None]:
        """Keep a failure to the game or the account that it belongs to."""
        try:
            yield
        except Wait as wait:
            self._read_after = self._clock.now() + timedelta(seconds=wait.seconds)
        except (Mistake, LoginRefused) as error:
            if moderator and isinstance(error, Mistake):
                moderator.stopped = True
            else:
                self.stopped = True
            text = (
                error if isinstance(error, Mistake) else self._route.place.mistake("", str(error))
            )
            log.error("%s", text)
            self._note_failure(source, str(error), moderator)
        except ChannelError as error:
            if source and str(error) != source.error:
                line = f"{source.key} cannot be read, and will be tried again: {error}"
                log.warning("%s", line, extra={"game": moderator and moderator.game.id})
            self._note_failure(source, str(error), moderator)
        except Exception as error:
            self.log_fault(error)

    def log_fault(self, error: Exception) -> None:
        self.failing, trouble = True, disk_trouble(error)
        text = trouble or "a fault in mafiad; the step will be tried again"
        log.error("%s: %s", self._inbox.key, text, exc_info=None if trouble else error)

    def _note_failure(self, source: Source | None, error: str, moderator: Moderator | None) -> None:
        self.failing = True
        time: datetime = moderator.game.now() if moderator else self._clock.now()
        if source:
            with self._store.transaction():
                source.note_failure(error, time, max(OUTAGE_GAP, 3 * self.interval))
