"""Deadlines: where they fall, what moves them, and the reminders before them."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from engine import commands as cmd
from engine import events as ev
from engine.commands import Objection
from engine.events import Event, Stage
from engine.legality import unused_abilities
from engine.phase import Phase
from engine.prods import prod_the_idle, prod_times
from engine.rules import Rules
from engine.state import State
from engine.table import Table

DAY, HOUR, MINUTE = timedelta(days=1), timedelta(hours=1), timedelta(minutes=1)


def length(stage: Stage, rules: Rules) -> timedelta:
    lengths = {Stage.DAY: rules.day, Stage.TWILIGHT: rules.twilight, Stage.NIGHT: rules.night}
    return lengths[stage]


def whole_minute(time: datetime) -> datetime:
    return time + (time.replace(second=0, microsecond=0) - time) % MINUTE


def deadline(stage: Stage, rules: Rules, opened: datetime) -> datetime:
    """At a set time of day, it is the one nearest to the length that leaves half of that."""
    span = length(stage, rules)
    aim = opened + span
    if not (clock := rules.ends.get(stage)):
        return whole_minute(aim) if span >= HOUR else aim
    days = (aim.astimezone(rules.zone).date() + DAY * shift for shift in (2, 1, 0, -1))
    times = [datetime.combine(day, clock, rules.zone).astimezone(UTC) for day in days]
    return min((one for one in times if one >= opened + span / 2), key=lambda one: abs(one - aim))


def extend(phase: Phase, rules: Rules, command: cmd.Extend) -> Iterator[Event]:
    if not phase.deadline:
        raise Objection("not open")
    earlier = command.time and phase.opened and command.time < phase.opened  # it was read late
    if earlier or not phase.is_called(command.stage):
        raise Objection("other phase")
    now, later = command.time, _later(phase, rules, command.by)
    if now and phase.is_past(now):  # its result was held
        yield ev.Gap(phase.deadline, now)
        yield ev.Extension(
            whole_minute(now) + command.by if later <= now + HOUR else later, late=True
        )
    else:
        yield ev.Extension(later, command.outage)


def petition(table: Table, rules: Rules, command: cmd.Petition) -> Iterator[Event]:
    phase, slot = table.phase, command.slot
    heard = phase.stage is Stage.DAY and phase.covers(command.post.time) and not phase.hold
    if not rules.extension or not heard or slot not in table.living or phase.curtailed:
        return
    if phase.granted:
        yield ev.Rebuff(slot, command.post, "extended")
    elif slot not in phase.petitioners:
        yield ev.Petition(slot)
        if len(phase.petitioners) >= min(rules.extension_requests, len(table.living)):
            yield ev.Extension(_later(phase, rules, rules.extension), asked=True)


def _later(phase: Phase, rules: Rules, by: timedelta) -> datetime:
    """Whole days keep a set time of day, though the clocks change."""
    assert phase.deadline
    zone = rules.zone if phase.stage in rules.ends and not by % DAY else UTC
    return (phase.deadline.astimezone(zone) + by).astimezone(UTC)


def pause(phase: Phase, command: cmd.Pause) -> Iterator[Event]:
    if phase.paused:
        raise Objection("paused")
    if phase.stage is Stage.WAITING or phase.is_past(command.time):
        raise Objection("not open")
    yield ev.Pause(command.time, command.stalemate)


def resume(phase: Phase, command: cmd.Resume) -> Iterator[Event]:
    if not phase.paused:
        raise Objection("not paused")
    yield ev.Resumption(command.time)


def is_stalemate(table: Table, rules: Rules) -> bool:
    quiet = table.phase.number - 1 - table.last_upset
    return 0 < rules.stalemate <= quiet and not table.phase.paused


def next_tick(state: State, rules: Rules) -> datetime | None:
    times = [_reminder_time(state.table.phase, rules), *prod_times(state, rules).values()]
    return min(filter(None, times), default=None)


def tick(state: State, rules: Rules, now: datetime) -> Iterator[Event]:
    phase = state.table.phase
    if not phase.covers(now):
        return
    if (due := _reminder_time(phase, rules)) and due <= now:
        yield ev.Reminder(now)
        yield from (ev.Tally(key, now) for key in phase.tallies)
        yield from _nudges(state, rules) if phase.acting else ()
    yield from prod_the_idle(state, rules, now)


def _reminder_time(phase: Phase, rules: Rules) -> datetime | None:
    """None falls in the first half of a phase."""
    if phase.hold or not phase.opened or not (end := phase.closes):
        return None
    after = max(phase.opened + (end - phase.opened) / 2, phase.reminded or phase.opened)
    times = [end - lead for lead in rules.reminders.get(phase.stage, ())]
    return min((time for time in times if time > after), default=None)


def _nudges(state: State, rules: Rules) -> Iterator[Event]:
    for slot in state.table.living:
        words = tuple(ability.word for ability in unused_abilities(state, rules, slot))
        if slot not in state.final and (words or rules.early_dawn):
            yield ev.Nudge((slot,), words)
