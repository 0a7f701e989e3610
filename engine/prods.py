"""Prods, absences and post counts."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta

from engine import commands as cmd
from engine import events as ev
from engine.events import Event, Stage
from engine.roles import Slot
from engine.rules import Rules, Sanction
from engine.seats import remove
from engine.state import State

LONGEST_ABSENCE = timedelta(days=30)  # from the day it is announced; more is likely a slip


def speak(state: State, rules: Rules, command: cmd.Speak) -> Iterator[Event]:
    phase, slot, most = state.table.phase, command.slot, rules.most_posts
    if not phase.covers(command.post.time):
        return
    yield ev.Speech(command.post, slot)
    capped = phase.stage is Stage.DAY and slot not in state.table.flips
    if most and capped and slot is not None and phase.post_counts[slot] in (most, most + 1):
        yield ev.Quota((slot,), phase.post_counts[slot])


def prod_times(state: State, rules: Rules) -> dict[Slot, datetime]:
    """When each player's time runs out, for those whose does today."""
    phase, activity = state.table.phase, state.activity
    if phase.stage is not Stage.DAY or phase.hold or not (end := phase.closes):
        return {}
    return {
        slot: due
        for slot in state.table.living
        if slot not in activity.truants
        and (length := rules.prods.answer if slot in activity.prodded else rules.prods.after)
        and (due := activity.runs_out(slot, length, end, rules))
        and due < end
    }


def prod_the_idle(state: State, rules: Rules, now: datetime) -> Iterator[Event]:
    activity = state.activity
    idle = [slot for slot, due in prod_times(state, rules).items() if due <= now]
    for slot in idle:
        if slot in activity.prodded or activity.prods[slot] >= rules.prods.limit:
            yield ev.Truancy(slot, slot in activity.prodded)
        else:
            yield ev.Prod((slot,), now, activity.prods[slot] + 1, by_host=False)
    truants = [slot for slot in idle if slot in activity.truants]
    if rules.prods.then is Sanction.MODKILL and truants and few_are_silent(state):
        yield from remove(state, rules, [ev.Modkill(slot, "", idle=True) for slot in truants], now)


def few_are_silent(state: State) -> bool:
    """When half of the table falls silent, the fault is hardly theirs, and a host must look."""
    living, activity = state.table.living, state.activity
    return 2 * len((activity.prodded | activity.truants).intersection(living)) < len(living)


def send_prod(state: State, command: cmd.SendProd) -> Iterator[Event]:
    if command.slot not in state.table.living:
        raise cmd.Objection("dead")
    yield ev.Prod((command.slot,), command.time, state.activity.prods[command.slot] + 1, True)


def go_away(state: State, rules: Rules, command: cmd.GoAway) -> Iterator[Event]:
    slot, now, readings = command.slot, command.time, command.readings
    if slot not in state.table.living:
        return
    if len(readings) != 1 or readings[0][1] - now.astimezone(rules.zone).date() > LONGEST_ABSENCE:
        yield ev.DateQuery(slot, tuple(last for _, last in readings))
        return
    [(first, last)] = readings
    days = (first, last + timedelta(days=1))
    start, end = (datetime.combine(day, time(), rules.zone).astimezone(UTC) for day in days)
    yield ev.Absence(slot, now, max(start, now), end)


def come_back(state: State, command: cmd.ComeBack) -> Iterator[Event]:
    now, away = command.time, state.table.away.get(command.slot)
    if away and now < away.end:
        yield ev.Absence(command.slot, now, now, now)
