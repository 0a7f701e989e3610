"""When a game may move: what has been read, what is due, and in which order.

Theory of operation

A game's messages come from several sources: its thread, an inbox on each of its channels, and any
chat threads. Workers fetch them at different moments, and only store them. What a message means
depends on what came before it: a kill sent just after the hammer counts, and one sent just before
does not. So messages are handled here, later, in the order of the times that their sites gave them.

After every reading and every letter, a worker calls `advance`:

    1. May the game move?    Every source has been tried, no opening post is in doubt, and the
                             thread has no post of the bot's that the store lacks (recovery.py).
    2. Catch up.             For each stored message, oldest first:
                               - if it is past the deadline, close the phase first;
                               - if a source that could hold an earlier one lags, leave it;
                               - otherwise hand it to the router.
    3. Do what is due.       The deal, the deadline, prods, reminders, tallies, replacements.

Our own clock never closes a phase. A deadline passes only once every source has been read beyond
it (`ReadMarks`), and until then everything later waits.

A game on a forum and by mail has two workers. Whoever holds the store's lock owns the game, and
nobody holds it while talking to a site. So when a step needs a site's answer, `advance` returns
the question, and the worker brings back the answer together with it. A long backlog is committed
in batches, and the lock is let go between them. Nothing is sent until the last one, since a later
message may be the `undo` of an earlier one.
"""

import sqlite3
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from time import sleep

from daemon.errors import InputError
from daemon.game import alerts, page_top, signups, staff_lock, starting
from daemon.game.game import Game
from daemon.game.inactive import handle_inactive_players
from daemon.game.replacements import AccountLookup, Replacements
from daemon.inbound import fault_recovery
from daemon.inbound.router import MessageRouter
from daemon.service.read_marks import NEVER, ReadMarks
from daemon.service.recovery import Recovery, ask_for_lost_orders
from daemon.storage import inbox
from daemon.storage.inbox import ReceivedMessage
from daemon.storage.letters import LetterKind, Progress, QueuedLetter
from daemon.storage.store import moment
from engine import commands as cmd
from engine import events as ev
from engine.ballots.spec import Venue
from engine.events import Stage
from engine.timing.outages import LAST_STRETCH
from engine.timing.ticks import next_tick
from engine.voting.tallies import tally_times
from parsing.message import Person

SWEEP_EVERY = timedelta(hours=1)  # the whole day is read again, for edited and deleted votes
BATCH = 200  # messages in one transaction
# SQLite keeps no queue for its lock: `mafiad host` can only retry, and must find it free.
SECONDS_BETWEEN_BATCHES = 0.02


class Stop(Enum):
    """Why catching up stopped, unless it was for a look-up."""

    CAUGHT_UP = auto()  # but for private messages that wait for another source
    MUST_WAIT = auto()
    BATCH_FULL = auto()


@dataclass
class Position:
    """How far one batch has got, which is needed if it meets a fault."""

    reached: ReceivedMessage | None = None
    being_handled: ReceivedMessage | None = None  # that same message, once the router has it


class GameScheduler:
    """Moves one game on. Call its methods, other than `advance`, with the store's lock held."""

    def __init__(self, game: Game, shadow: bool = False) -> None:
        self.game = game
        self.marks = ReadMarks()
        self.stopped = False  # by an error that only a host can fix
        self.passive = False  # it handles messages, and begins nothing by itself
        self.between_batches = False  # part of a backlog has been handled, and the rest is next
        self.shadow = shadow  # the bot's posts in its thread are the real daemon's
        self._replacements = Replacements(game)
        self.router = MessageRouter(game, self._replacements)
        self.recovery = Recovery(game, self.router, self.marks)
        self._last_old_letter = game.outbox.newest
        game.on_events = self._follow_up
        game.outbox.may_send = self._may_send

    @property
    def active(self) -> bool:
        """Whether there is anything left to read or send for this game."""
        return not self.stopped and not self.game.finished

    @property
    def knows_the_time(self) -> bool:
        """Whether the thread has been read, as our clock may have been set since the last run."""
        return self.marks.thread is not NEVER

    @property
    def has_read_own_posts(self) -> bool:
        """Whether every post that the bot has written was out when the thread was last read."""
        last_letter = self.marks.last_letter
        return last_letter is not None and not self.game.outbox.has_post_after(last_letter)

    @property
    def wants_sweep(self) -> bool:
        """Whether the whole phase should be read again, for posts that surfaced late or changed."""
        phase, now = self.game.public.phase, self.game.now()
        if phase.closes and self.marks.swept < phase.closes <= now:
            return True
        if not phase.opened or not any(ballot.entries for ballot in phase.ballots.values()):
            return False
        last_sweep = moment(self.game.notes.get("swept", 0))
        return max(phase.opened, last_sweep) + SWEEP_EVERY <= now

    def next_alarm(self) -> datetime | None:
        """Return when something next falls due, if no message comes first."""
        game, phase = self.game, self.game.public.phase
        alarms = [
            phase.closes,
            *tally_times(phase, game.rules).values(),
            next_tick(game.state, game.rules),
            signups.list_due(game),
            starting.confirm_by(game),
            *(game.gathering.held_until(letter, game.now()) for letter in game.outbox.unsent()),
        ]
        return min((alarm for alarm in alarms if alarm and alarm > game.now()), default=None)

    def advance(self) -> AccountLookup | None:
        """Move the game as far as it can go. Return the look-up that it waits for, if any."""
        while (stop := self._run_batch()) is Stop.BATCH_FULL:
            sleep(SECONDS_BETWEEN_BATCHES)
        return stop if isinstance(stop, AccountLookup) else None

    def note_account(self, lookup: AccountLookup, person: Person | None) -> None:
        """Take the site's answer to a look-up that `advance` returned."""
        self._replacements.note_account(lookup, person)

    def _may_send(self, letter: QueuedLetter) -> bool:
        """Send nothing until the thread has shown that the store is not behind it."""
        game = self.game
        if game.unknown_posts.exist:
            return self.recovery.may_send(letter)
        if game.gathering.held_until(letter, game.now()) and game.stage is not Stage.OVER:
            return False
        if self.knows_the_time:
            return not self._waits_for_a_paste(letter)
        if letter.draft.kind is not LetterKind.HOSTS:
            return False
        # The hosts must hear of it if the thread cannot be read.
        sources = [game.thread, *game.private_sources]
        return letter.seq > self._last_old_letter or any(source.error for source in sources)

    def _waits_for_a_paste(self, letter: QueuedLetter) -> bool:
        """A guest's post is handed over at once, and the notices about it go in the same mail."""
        game = self.game
        if not game.forum.only_reads or letter.draft.kind is not LetterKind.HOSTS:
            return False
        return any(other.draft.is_in_main_thread for other in game.outbox.unsent())

    def _run_batch(self) -> Stop | AccountLookup:
        position = Position()
        # The lock spans the rollback and the recovery, so no other worker comes between them.
        with self.game.store.lock:
            self.between_batches = False
            if self._has_tried_every_source() and (lookup := self.recovery.attend()):
                return lookup
            try:
                with self.game.transaction():
                    stop = self._move(position)
            except (InputError, sqlite3.Error):
                raise
            except Exception:
                self._recover(position)
                raise
            self.between_batches = stop is Stop.BATCH_FULL
            return stop

    def _move(self, position: Position) -> Stop | AccountLookup:
        alerts.of_outages(self.game)
        if not self._may_move():
            return Stop.MUST_WAIT
        ask_for_lost_orders(self.game)
        stop = self._catch_up(position)
        if stop is not Stop.CAUGHT_UP or self.passive:
            return stop
        lookup = self._do_what_is_due()
        self.game.told.forget(alerts.FAULT)
        return lookup or Stop.CAUGHT_UP

    def _recover(self, position: Position) -> None:
        """Tell the hosts of a fault in mafiad, and take their commands past it."""
        fault_recovery.raise_alarm(self.game, position.being_handled)
        if not self._may_move():
            return
        # The batch's earlier messages were rolled back too, and they count before any ruling.
        with self.game.transaction():
            self._catch_up(Position(), until=position.reached)
        fault_recovery.hear_console(self.game, self.router, position.being_handled)

    def _has_tried_every_source(self) -> bool:
        return self.knows_the_time and len(self.marks.inboxes) >= len(self.game.private_sources)

    def _may_move(self) -> bool:
        game = self.game
        if not self._has_tried_every_source() or game.unknown_posts.exist:
            return False
        # A game in play goes on while an inbox is down, but none is dealt without one.
        if game.stage is Stage.WAITING and self.marks.has_unread_inbox:
            return False
        # If an opening post may be out, it is not yet known which messages came after it.
        return not any(
            letter.deadline and letter.progress is not Progress.WAITING
            for letter in game.outbox.unsent()
        )

    def _catch_up(
        self, position: Position, until: ReceivedMessage | None = None
    ) -> Stop | AccountLookup:
        """Handle one batch of the stored messages in order, stopping short of `until`."""
        game, handled = self.game, 0
        for received in inbox.unhandled(game.store, game.id):
            if handled == BATCH:
                return Stop.BATCH_FULL
            position.reached = received
            if received == until:
                return Stop.MUST_WAIT
            if not self._pass_deadline(received.message.time):
                return Stop.MUST_WAIT
            if self._could_be_out_of_order(received):
                continue
            position.being_handled = received
            if lookup := self.router.handle(received):
                return lookup
            position.being_handled = None
            inbox.mark_handled(game.store, received)
            handled += 1
        position.reached = None
        return Stop.CAUGHT_UP

    def _could_be_out_of_order(self, received: ReceivedMessage) -> bool:
        """Return whether a message that matters to this one may be yet to be fetched."""
        if received.is_post:
            return False
        # An action sent just after the hammer must wait until the hammer has been seen.
        if not self.marks.thread_is_read_for(received):
            return True
        # Where votes are private, any inbox may hold the hammer, or an unvote before it.
        ballots = self.game.public.phase.ballots.values()
        votes_are_public = all(ballot.venue is Venue.THREAD for ballot in ballots)
        if votes_are_public or received.is_from_console:
            return False
        return not self.marks.inboxes_are_read_for(received)

    def _pass_deadline(self, time: datetime) -> bool:
        """Close the phase if `time` is past its deadline. Return False if that must wait."""
        game = self.game
        closes = game.public.phase.closes
        if closes and closes <= time:
            self._mind_the_lock()
            closes = game.public.phase.closes
        if not closes or time < closes:
            return True
        if not self.marks.all_read_past(closes):
            alerts.of_blocked_deadline(game, closes)
            return False
        downtime = game.thread.downtime(closes - LAST_STRETCH, closes)
        for event in game.run([cmd.PassDeadline(game.now(), downtime)]):
            if isinstance(event, ev.DeadlineExtended):  # for an outage, so it has not closed
                return time < event.deadline
        return True

    def _mind_the_lock(self) -> None:
        marks = self.marks
        if marks.locked and not self.shadow:
            staff_lock.note_lock(self.game, marks.last_unlocked, marks.lock_seen)
        elif marks.locked is not None:
            staff_lock.note_unlocked(self.game, marks.lock_seen)

    def _do_what_is_due(self) -> AccountLookup | None:
        game, now = self.game, self.game.now()
        self._mind_the_lock()
        starting.start_when_due(game, now)
        signups.post_list_if_due(game, now)
        if not self._pass_deadline(now):
            return None
        if not self._has_post_on_its_way():
            if not game.forum.only_reads:  # or it takes a host's paste
                game.run([cmd.NoteShown(now)])
            game.run([cmd.Tick(min(now, self.marks.thread))])  # prods and reminders
            for ballot, due in tally_times(game.public.phase, game.rules).items():
                if due <= now:
                    game.run([cmd.PostTally(now, ballot)])
            if game.settings.tally.page_top and self.has_read_own_posts:
                page_top.post_tally_if_page_is_full(game, self.marks.length, self.marks.page_size)
        return handle_inactive_players(game, self._replacements, now)

    def _has_post_on_its_way(self) -> bool:
        """A new tally or reminder could be made stale by one that has yet to go out."""
        # A room's tally goes to its own thread, or to each of its members.
        in_rooms = self.game.public.phase.has_rooms
        return any(
            letter.is_awaited or (in_rooms and not letter.error)
            for letter in self.game.outbox.ready()
        )

    def _follow_up(self, events: list[ev.Event]) -> None:
        alerts.of_events(self.game, events)
        if any(isinstance(event, ev.PhaseStarted) for event in events):
            self.game.run([cmd.PauseIfStalemate(self.game.now())])
