"""Time in which the players could not play, and how it is made up to them."""

from collections.abc import Iterator
from datetime import timedelta

from engine import commands as cmd
from engine import events as ev
from engine.events import Event, Stage
from engine.rules import Rules
from engine.state.game_state import GameState
from engine.timing import deadlines
from engine.timing.deadlines import whole_minute
from engine.voting import holds

LAST_STRETCH = timedelta(hours=1)  # the end of a phase, in which the site's downtime is measured
TOO_MUCH_DOWNTIME = timedelta(minutes=30)  # of the last stretch
SHORTEST_GRACE = timedelta(hours=1)
LONGEST_GRACE = timedelta(hours=12)  # long enough for players in every time zone to wake


def pass_deadline(state: GameState, rules: Rules, command: cmd.PassDeadline) -> Iterator[Event]:
    """Close the phase, unless the site was down for so much of its end that it is extended."""
    phase = state.public.phase
    if command.downtime < TOO_MUCH_DOWNTIME or not _outage_can_extend(state):
        yield from holds.close_at_deadline(state, rules)
    elif phase.deadline:
        grace = min(LONGEST_GRACE, max(SHORTEST_GRACE, deadlines.length(phase, rules)))
        extra = whole_minute(command.now + grace) - phase.deadline
        yield ev.DeadlineExtended(deadlines.moved_by(phase, rules, extra), outage=True)


def _outage_can_extend(state: GameState) -> bool:
    """Return whether the players had anything to lose by an outage at the end of this phase."""
    phase = state.public.phase
    is_only_talk = phase.stage is Stage.TWILIGHT and not phase.for_parting
    return not (state.unruled_orders or phase.hold or phase.ended_early or is_only_talk)


def note_thread_read(
    state: GameState, rules: Rules, command: cmd.NoteThreadRead
) -> Iterator[Event]:
    """Stop the prod clocks for a stretch of the day in which the thread could not be read."""
    if command.undated and not state.public.undated:
        yield ev.ThreadFoundUndated()
    unread_for = command.now - command.previous
    if state.public.phase.stage is Stage.DAY and unread_for > rules.prods.gap:
        yield ev.GapNoted(command.previous, command.now)


def give_back_moderation_wait(
    state: GameState, rules: Rules, command: cmd.GiveBackModerationWait
) -> Iterator[Event]:
    """Extend a phase by the time for which nobody could see its opening post."""
    lost = whole_minute(command.shown) - whole_minute(command.posted)
    yield from deadlines.extend(state, rules, cmd.ExtendDeadline(lost))


def give_back_held_time(
    state: GameState, rules: Rules, command: cmd.GiveBackHeldTime
) -> Iterator[Event]:
    """Extend a day whose hammer a ruling has undone, after the thread was told it had ended."""
    phase = state.public.phase
    since = command.held_since
    if since is None or phase.hold:
        return
    is_same_day = phase.ballots and phase.opened and phase.opened <= since
    if is_same_day:
        lost = whole_minute(command.time) - whole_minute(since)
        yield ev.GapNoted(since, command.time)
        yield ev.DeadlineExtended(deadlines.moved_by(phase, rules, lost))
