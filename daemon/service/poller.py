"""Fetch one account's inbox and its games' threads into the store.

Each reading has three parts: see what to ask for under the lock, fetch without the lock, and store
the messages with their cursor in one transaction.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from adapters.channel import Batch, ChannelError, Refused
from daemon.game import handover, lost_store, moving, undated
from daemon.game.game import Game
from daemon.game.telling import tell_hosts
from daemon.inbound import edits, mail_thread
from daemon.logs import log
from daemon.service.connection import Connection
from daemon.service.recovery import ORDERS_LOST
from daemon.service.scheduler import GameScheduler
from daemon.storage.people import People
from daemon.storage.sources import Source
from daemon.storage.store import moment
from engine.commands import NoteThreadRead
from parsing.message import Message

BEFORE_LOCK = "read before lock"  # a note
SKEW_ERROR = timedelta(minutes=1)
LOOK_AGAIN = timedelta(minutes=10)  # at a new thread that did not show the game


class Poller:
    """One round of reading, on one connection."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._route = connection.route
        self._channel = connection.channel
        self._store = connection.store
        self._inbox = connection.inbox
        self._inbox_as_of: datetime | None = None  # None until it has been read in this round

    def read_inbox(self, schedulers: list[GameScheduler]) -> None:
        """Store the account's new private messages, each with the game that it is meant for."""
        started = self._connection.clock.now()
        batch = self._channel.read_inbox(self._inbox.cursor)
        running = {scheduler.game.id: scheduler.game for scheduler in schedulers}
        with self._store.transaction():
            for message in batch.messages:
                self._keep_private(message, running)
            for scheduler in schedulers:
                if not scheduler.shadow:
                    self._look_for_lost_time(scheduler, batch)
            _note_read(self._inbox, batch)
        with self._store.lock:
            for scheduler in schedulers:
                as_of = self._inbox_mark(scheduler, batch.as_of, started)
                scheduler.marks.note_inbox(self._inbox.account, as_of)
        self._inbox_as_of = batch.as_of

    def read_threads(self, scheduler: GameScheduler) -> None:
        """Store a game's new posts. The side threads come first, like the inbox."""
        game, guard = scheduler.game, self._connection.guard
        for side in game.file_as_written.private_threads:
            source = Source.chat(self._store, game.id, side.key)
            with self._store.lock:
                scheduler.marks.note_inbox(source.account, None)
            with guard(source, scheduler):
                self._read_side_thread(scheduler, source, side.thread_id)
        with self._store.lock:
            day = game.public.phase
        with guard(None, scheduler):
            self._read_thread_left(scheduler)
        missed_edits = False
        with guard(game.thread, scheduler):
            if game.wanted_thread:
                self._read_wanted_thread(scheduler)
            batch = self._read_main_thread(scheduler)
            missed_edits = bool(batch.messages) and not batch.whole
        if missed_edits and day.ballots and day.opened:
            # If these posts end the day, its votes are read once more before the count goes out.
            with guard(None, scheduler):
                scheduler.advance()
            if game.public.phase.opened != day.opened:
                with guard(game.thread, scheduler):
                    self._read_main_thread(scheduler, again_from=day.opened)

    def _look_for_lost_time(self, scheduler: GameScheduler, batch: Batch) -> None:
        """Look in a batch of private messages for signs that the store is an old one."""
        game, read_before = scheduler.game, self._inbox.as_of
        if not read_before:
            return
        if batch.may_lack:
            game.notes.set(ORDERS_LOST, read_before.timestamp())
        if game.forum.has_threads:
            return
        for mail in batch.messages:
            contact = game.forum_people.sender(game.id, mail)
            if contact and (contact.proven_by(mail) or contact.is_posting_by(mail)):
                lost_store.note_reply_to_unknown_mail(game, contact.member, mail)
        scheduler.recovery.notice(read_before)

    def _read_wanted_thread(self, scheduler: GameScheduler) -> None:
        """Follow the game to the new thread that its file names, if it is to be found there."""
        game, marks = scheduler.game, scheduler.marks
        if game.now() < marks.wanted_thread + LOOK_AGAIN:
            return
        try:
            batch = self._channel.read_thread(game.wanted_thread, "", None, False)
        except Refused as error:
            with game.transaction():
                topic = f"cannot move {game.wanted_thread}"
                tell_hosts(game, topic, "host.staff.new_thread_refused", why=str(error))
        else:
            with game.transaction():
                previous = game.thread.as_of or batch.as_of
                if moving.move_if_it_is_ours(game, batch):
                    marks.note_new_thread(previous)
                    self._note_time_unread(scheduler, previous, batch)
        marks.wanted_thread = game.now()

    def _read_thread_left(self, scheduler: GameScheduler) -> None:
        """Look for a second daemon's pointer, since in two new threads they would never meet."""
        game = scheduler.game
        if not (thread := game.notes.get(lost_store.THREAD_LEFT)):
            return
        source = Source.thread(self._store, game.id, thread)
        posts: tuple[Message, ...] = ()
        with suppress(Refused):  # staff may have put it away
            posts = self._channel.read_thread(thread, source.cursor, source.as_of, False).messages
        with game.transaction():
            game.notes.set(lost_store.THREAD_LEFT, None)
            lost_store.note_unknown_posts(game, posts)
            scheduler.recovery.notice(game.thread.as_of or game.now())

    def _note_time_unread(self, scheduler: GameScheduler, previous: datetime, batch: Batch) -> None:
        if scheduler.game.unknown_posts.exist:
            scheduler.recovery.notice(previous)
        else:
            scheduler.game.run([NoteThreadRead(previous, batch.as_of, batch.undated)])

    def _keep_private(self, message: Message, running: dict[str, Game]) -> None:
        people = People(self._store, self._inbox.account)
        if not self._route.has_threads and mail_thread.keep_if_public(people, message):
            return
        games = [] if message.own else [contact.game for contact in people.games_meant(message)]
        # Where several fit, it goes to one that is running now, which will ask the sender.
        games.sort(key=lambda game: game not in running)
        is_new = self._inbox.keep(message, games[0] if games else None)
        if not is_new and len(games) == 1 and games[0] in running:
            edits.note_repeat(running[games[0]], self._inbox, message)

    def _inbox_mark(
        self, scheduler: GameScheduler, as_of: datetime, started: datetime
    ) -> datetime | None:
        """Return how far the inbox has been read, by the game's clock, if that can be said."""
        if self._route.has_site_clock:
            return as_of
        # Here `as_of` is by our own clock, which may be wrong. Only the game's thread can tell.
        if scheduler.game.forum.account != self._inbox.account and not scheduler.knows_the_time:
            return None
        skew = scheduler.game.skew
        # A slow clock must not hold every deadline up. But the skew is known only roughly.
        return min(as_of + max(skew - SKEW_ERROR, timedelta()), started + skew)

    def _read_side_thread(self, scheduler: GameScheduler, source: Source, thread_id: str) -> None:
        game = scheduler.game
        with self._store.lock:
            since = game.public.night_since or game.public.phase.opened or game.now()
            sweep = scheduler.wants_sweep
        batch = self._channel.read_thread(thread_id, source.cursor, since, sweep)
        with game.transaction():
            edits.keep_posts(game, scheduler.router.readers, source, batch, since)
            _note_read(source, batch)
        with self._store.lock:
            scheduler.marks.note_inbox(source.account, batch.as_of)

    def _read_main_thread(
        self, scheduler: GameScheduler, again_from: datetime | None = None
    ) -> Batch:
        game = scheduler.game
        with self._store.lock:
            thread, sweep = game.thread, scheduler.wants_sweep or bool(again_from)
            stored_before = self._store.newest("messages")
            has_unsent_post = any(one.draft.is_in_main_thread for one in game.outbox.unsent())
            last_letter = None if has_unsent_post else game.outbox.newest
            since = again_from or game.public.phase.opened or game.now()
        since_or_all = since if thread.cursor else None
        batch, our_time = self._fetch_posts(game, since_or_all, sweep)
        with game.transaction():
            previous = thread.as_of
            batch = undated.dated_for(game.public.phase, batch, previous)
            edits.keep_posts(game, scheduler.router.readers, thread, batch, since_or_all)
            if sweep:
                game.notes.set("swept", batch.as_of.timestamp())
            _note_read(thread, batch)
            if not scheduler.shadow:
                lost_store.note_unknown_posts(game, batch.messages)
            game.note_read(batch.as_of, our_time)
            self._note_time_unread(scheduler, previous or batch.as_of, batch)
            if self._route.only_reads:
                handover.introduce(game)
            before_lock = _reading_before_lock(game, batch, previous)
        with self._store.lock:
            scheduler.marks.note_thread(batch.as_of, sweep, stored_before)
            scheduler.marks.note_extent(batch, last_letter)
            scheduler.marks.note_lock(batch.locked, batch.as_of, before_lock)
        return batch

    def _fetch_posts(
        self, game: Game, since: datetime | None, sweep: bool
    ) -> tuple[Batch, datetime]:
        """Return the new posts, and our own time when they were asked for."""
        if self._route.has_threads:
            started = self._connection.clock.now()
            batch = self._channel.read_thread(game.thread_id, game.thread.cursor, since, sweep)
            return batch, started
        # By e-mail alone, the posts have come with the inbox.
        if not self._inbox_as_of:
            raise ChannelError(self._inbox.error or "the mailbox has not been read")
        return Batch((), "", self._inbox_as_of), self._inbox_as_of


def _reading_before_lock(game: Game, batch: Batch, previous: datetime | None) -> datetime | None:
    """Return when a locked thread was last read unlocked. A restart must not move that on."""
    stored = game.notes.get(BEFORE_LOCK)
    if batch.locked and stored:
        return moment(stored)
    if batch.locked and previous:
        game.notes.set(BEFORE_LOCK, previous.timestamp())
    elif batch.locked is False and stored:
        game.notes.set(BEFORE_LOCK, None)
    return previous


def _note_read(source: Source, batch: Batch) -> None:
    if source.error:
        log.info("%s can be read again", source.key)
    source.note_read(batch.cursor, batch.as_of)
