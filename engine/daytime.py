"""An action by day, which resolves alone as soon as it arrives."""

from collections.abc import Iterator

from engine import aftermath
from engine import events as ev
from engine.actions import drop_void_orders, legal_action, refusal
from engine.commands import Act
from engine.events import Event, Fault, Stage
from engine.primitives import Trait
from engine.rules import Rules
from engine.seats import drop_votes
from engine.state import State


def is_for_the_day(state: State, act: Act) -> bool:
    role = state.roles[act.slot]
    ability = role.as_told.ability_called(act.word)
    return bool(ability and role.has(Trait.DAY, ability) and state.table.in_play(act.slot))


def act_by_day(state: State, rules: Rules, act: Act) -> Iterator[Event]:
    phase = state.table.phase
    stopped = phase.hold or phase.paused_at(act.time)
    if phase.stage is not Stage.DAY or stopped or not phase.covers(act.time):
        yield refusal(state, act.slot, Fault.NOT_DAY)
        return
    if isinstance(action := legal_action(state, rules, act), ev.Refusal):
        yield action
        return
    if not act.alone:  # it cannot be taken back, so no other words may qualify it
        yield refusal(state, act.slot, Fault.NOT_ALONE)
        return
    cards, before = aftermath.cards(state), state.table.living
    night = aftermath.work_out(state, rules, [action])
    yield ev.Resolution(Stage.DAY, phase.number, night)
    yield ev.DayAction((act.slot,), action)
    yield from aftermath.carry_out(state, rules, night, Stage.MIDDAY)
    yield from aftermath.check_wins(state, rules)
    if state.over:
        return
    yield from aftermath.tell(state, state.history[-1])
    yield from aftermath.fresh_cards(state, rules, cards)
    yield from drop_void_orders(state, act.time)
    yield from drop_votes(state, rules, before, act.time)
