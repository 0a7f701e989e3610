"""When a game may move: what has been read, what is due, and in which order."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from adapters.channel import Receipt
from daemon import inbox
from daemon.desk import Desk
from daemon.game import Game
from daemon.inbox import Arrival, Source
from daemon.outbox import Entry, Kind, Progress
from daemon.wording import DEADLINE, REFERENCE
from engine import commands as cmd
from engine import phases
from engine.events import Stage
from engine.voting import tally_time
from parsing.message import plain_text

NEVER = datetime.min.replace(tzinfo=UTC)
HOUR, MINUTE = timedelta(hours=1), timedelta(minutes=1)
TOO_MUCH_DOWNTIME = timedelta(minutes=30)  # of a phase's last hour
OVERDUE = timedelta(minutes=30)
OUTAGE_GRACE = timedelta(hours=12)  # long enough for players in every time zone to wake


class Moderator:
    def __init__(self, game: Game, new_seed: Callable[[], str], shadow: bool = False) -> None:
        self.game, self._new_seed, self._shadow = game, new_seed, shadow
        self.thread = Source.thread(game.store, game.id)
        self.stopped = False  # by a mistake that only a host can mend
        self._desk = Desk(game, self._deal)
        # How far each source has been read in this run; NEVER if it has only failed.
        self._inboxes: dict[str, datetime] = {}
        self._thread_read = self._swept = NEVER
        self._fetched_before_thread = 0

    @property
    def active(self) -> bool:
        return not self.stopped and not self.game.finished

    @property
    def wants_sweep(self) -> bool:
        """Before a phase closes, all of it is read again for posts that surfaced late."""
        deadline = self.game.table.phase.closes
        return bool(deadline and self._swept < deadline <= self.game.now())

    def note_inbox(self, account: str, as_of: datetime | None) -> None:
        self._inboxes[account] = as_of or self._inboxes.get(account, NEVER)

    def note_thread(self, as_of: datetime, swept: bool, fetched_before: int) -> None:
        self._thread_read, self._fetched_before_thread = as_of, fetched_before
        if swept:
            self._swept = as_of

    def advance(self) -> None:
        with self.game.transaction():
            if self._may_move():
                self._catch_up()
                self._do_what_is_due()

    def next_alarm(self) -> datetime | None:
        phase = self.game.table.phase
        alarms = [phase.closes, tally_time(phase, self.game.rules)]
        return min((one for one in alarms if one and one > self.game.now()), default=None)

    def deadline_for(self, entry: Entry) -> datetime | None:
        """The deadline that this letter gives, if it opens a phase and goes out now."""
        if DEADLINE not in entry.draft.text:
            return None
        length = phases.length(self.game.stage, self.game.rules)
        deadline = self.game.now() + length
        return _whole_minute(deadline) if length >= HOUR else deadline

    def delivered(self, entry: Entry, receipt: Receipt, deadline: datetime | None) -> None:
        game = self.game
        with game.transaction():
            game.outbox.mark(entry, Progress.SENT)
            if deadline:
                game.run([cmd.Open(receipt.time, deadline)])
            if deadline and entry.progress is Progress.HELD:
                # Nobody could see the post while it waited for approval.
                game.run([cmd.Extend(_whole_minute(game.now()) - _whole_minute(receipt.time))])

    def _may_move(self) -> bool:
        if self._thread_read is NEVER or len(self._inboxes) < len(self.game.private_sources):
            return False
        if self.game.stage is Stage.WAITING and NEVER in self._inboxes.values():
            return False
        # If an opening post may be out, it is not yet known which messages came after it.
        return not any(
            entry.deadline and entry.progress is not Progress.WAITING
            for entry in self.game.outbox.unsent()
        )

    def _catch_up(self) -> None:
        for arrival in inbox.unhandled(self.game.store, self.game.id):
            if not self._pass_deadline(arrival.message.time):
                return
            if self._thread_is_known_for(arrival):
                self._refuse_a_second_deal(arrival)
                self._desk.handle(arrival)
                inbox.mark_handled(self.game.store, arrival)

    def _thread_is_known_for(self, arrival: Arrival) -> bool:
        """An action sent just after the hammer must wait until the hammer has been seen."""
        return (
            not arrival.account
            or arrival.seq <= self._fetched_before_thread
            or arrival.message.time < self._thread_read
        )

    def _pass_deadline(self, time: datetime) -> bool:
        """Close the phase if `time` is past it. False while some channel lags behind."""
        game, phase = self.game, self.game.table.phase
        if not (closes := phase.closes) or time < closes:
            return True
        if min(self._swept, *self._inboxes.values()) < closes:
            self._report_lag(closes)
            return False
        failing = self.thread.downtime(closes - HOUR, closes) >= TOO_MUCH_DOWNTIME
        if (
            not failing
            or game.state.unruled
            or phase.hold
            or phase.curtailed
            or phase.stage is Stage.TWILIGHT
        ):
            game.run([cmd.Expire()])
            return True
        grace = min(OUTAGE_GRACE, max(HOUR, phases.length(phase.stage, game.rules)))
        deadline = _whole_minute(game.now() + grace)
        game.run([cmd.Extend(deadline - closes, outage=True)])
        game.tell_hosts(f"outage {deadline.isoformat()}", "outage")
        return time < deadline

    def _report_lag(self, closes: datetime) -> None:
        game = self.game
        errors = [source.error for source in game.private_sources]
        if (why := self.thread.error or "".join(errors)) and closes + OVERDUE < game.now():
            game.tell_hosts(f"lag {closes.isoformat()}", "lag", why=why)

    def _do_what_is_due(self) -> None:
        game = self.game
        start = game.file.settings.start or ("manual" if game.notes.get("draft") else None)
        now = game.now()
        if game.stage is Stage.WAITING and (
            not start or (isinstance(start, datetime) and game.file.settings.zoned(start) <= now)
        ):
            self._deal()
        if not self._pass_deadline(now):
            return
        unsent = [entry.draft for entry in game.outbox.unsent()]
        if game.stage is Stage.DEALING and not any(one.kind is Kind.ROLE for one in unsent):
            game.run([cmd.Begin(now)])
        if all(one.to.recipient for one in unsent):
            game.run([cmd.NoteShown(now)])
            if (due := tally_time(game.table.phase, game.rules)) and due <= now:
                game.run([cmd.PostTally(now)])

    def _deal(self) -> None:
        file = self.game.file
        names = tuple(player.name for player in file.settings.players)
        cast = file.casting
        self.game.run([cmd.Deal(self._new_seed(), names, cast.pins, cast.setup, cast.factions)])

    def _refuse_a_second_deal(self, arrival: Arrival) -> None:
        message, game = arrival.message, self.game
        ours = message.own and not arrival.account and REFERENCE.search(plain_text(message.runs))
        if ours and game.stage is Stage.WAITING and not self._shadow:
            raise game.file.forum.place.mistake(
                "",
                f"post {message.number} of the thread is mafiad's, but the store knows no such "
                "game, so nothing was dealt; give the right --state, or use a new thread",
            )


def _whole_minute(time: datetime) -> datetime:
    return time + (NEVER - time) % MINUTE
