"""Every step from one phase to the next: deal, day, twilight, night, day, and so to the ending."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from engine import events as ev
from engine.actions import drop_void_orders, role_card
from engine.ballot import MAIN
from engine.chance import digest
from engine.commands import Deal
from engine.events import Event, Stage
from engine.goals import winners
from engine.night import resolve
from engine.roles import Slot
from engine.rules import Rules
from engine.setups import deal
from engine.state import State


def length(stage: Stage, rules: Rules) -> timedelta:
    lengths = {Stage.DAY: rules.day, Stage.TWILIGHT: rules.twilight, Stage.NIGHT: rules.night}
    return lengths[stage]


def deal_roles(state: State, command: Deal) -> Iterator[Event]:
    yield ev.Roster(command.names, command.setup, digest(command.seed), any(command.pins))
    yield ev.Casting(command.seed, tuple(deal(command.setup, command.pins, command.seed)))
    for slot in state.table.living:
        yield role_card(state, slot)


def end_phase(state: State, rules: Rules, time: datetime) -> Iterator[Event]:
    match state.table.phase.stage:
        case Stage.DAY:
            yield from _end_day(state, rules, time)
        case Stage.TWILIGHT:
            yield from _nightfall(state, time)
        case Stage.NIGHT:
            yield from _end_night(state, rules, time)


def _end_day(state: State, rules: Rules, time: datetime) -> Iterator[Event]:
    day = state.table.phase
    yield ev.Dusk(time, day.ballots[MAIN].outcome(state.seed, f"tie {day.number}"))
    yield from drop_void_orders(state, time)
    if rules.twilight:
        yield ev.PhaseStart(Stage.TWILIGHT, day.number, time)
    else:
        yield from _nightfall(state, time)


def _nightfall(state: State, time: datetime) -> Iterator[Event]:
    number, dusk = state.table.phase.number, state.table.dusk
    assert dusk
    yield from _flips(state, dusk.outcome.eliminated, Stage.DAY)
    yield _ending(state) or ev.PhaseStart(Stage.NIGHT, number, time)


def _end_night(state: State, rules: Rules, time: datetime) -> Iterator[Event]:
    number = state.table.phase.number
    actions = sorted(state.orders, key=lambda action: state.orders[action].time)
    night = resolve(actions, state.roles, state.vests_used)
    yield ev.Resolution(night)
    yield ev.Dawn(night.deaths)
    yield from _flips(state, night.deaths, Stage.NIGHT)
    if ending := _ending(state):
        yield ending
        return
    yield ev.PhaseStart(Stage.DAY, number + 1, time, rules.method)
    for report in night.reports:
        yield ev.Result((report.action.actor,), number, report)


def _flips(state: State, deaths: tuple[Slot, ...], stage: Stage) -> Iterator[Event]:
    for slot in deaths:
        yield ev.Flip(slot, state.roles[slot], stage, state.table.phase.number)


def _ending(state: State) -> ev.Ending | None:
    sides = winners(state.roles[slot] for slot in state.table.living)
    if sides is None:
        return None
    slots = tuple(slot for slot, role in enumerate(state.roles) if role.alignment in sides)
    return ev.Ending(sides, slots, state.roles, tuple(state.nights), state.seed)
