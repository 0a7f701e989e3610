"""A host's rulings on actions, abilities and the game as a whole."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from engine import aftermath
from engine import commands as cmd
from engine import events as ev
from engine.actions import drop_void_orders, take_order
from engine.briefings import answer
from engine.commands import Objection
from engine.events import Event
from engine.goals import side
from engine.primitives import Effect
from engine.rules import Rules
from engine.state import State


def adjudicate(state: State, ruling: cmd.Adjudicate) -> Iterator[Event]:
    """A host says what a manual action does."""
    for order in list(state.orders):
        if order.actor == ruling.action.actor and order.does(Effect.MANUAL):
            yield ev.Adjudication(order, ruling.action)


def impose(state: State, rules: Rules, ruling: cmd.Impose) -> Iterator[Event]:
    """It passes as the player's own last word, and is taken until the night is resolved."""
    order, phase = ruling.order, state.table.phase
    if phase.deadline and phase.acting and phase.is_past(order.time):
        order = replace(order, time=phase.deadline - timedelta(microseconds=1))
    events = take_order(state, rules, order)
    if isinstance(first := next(events), ev.Refusal):
        raise Objection("refused", first)
    yield ev.Intervention((order.slot,))
    yield first
    yield from events


def suspend(state: State, ruling: cmd.Suspend) -> Iterator[Event]:
    slot = ruling.slot
    ability = state.roles[slot].as_told.ability_called(ruling.word)
    if not (ability if ruling.word else state.roles[slot].as_told.abilities):
        raise Objection("no ability")
    word = ability.word if ability else ""
    held = [one.word for one in state.suspended if slot in one.to]
    if not ruling.on and not (word in held if word else held):
        raise Objection("not suspended")
    yield ev.Suspension((slot,), word, ruling.on)
    yield from drop_void_orders(state, ruling.time)


def reverse(state: State, rules: Rules) -> Iterator[Event]:
    """Not if a player has since changed the order that the ruling set or displaced."""
    if not state.changes or not (change := state.changes[-1]).added <= state.settings:
        raise Objection("too late")
    later = [one.action for one in state.orders.values() if one not in change.added]
    for old in (one.action for one in change.removed if isinstance(one, ev.Order)):
        if any(state.same_use(old, one) or state.clash(old, one) for one in later):
            raise Objection("too late")
    told = [one for one in change.added | change.removed if isinstance(one, ev.Private)]
    yield ev.Reversal()
    for slot in sorted({slot for one in told for slot in one.to}):
        yield ev.Intervention((slot,), undone=True)
        yield from answer(state, rules, cmd.Ask(slot, cmd.Topic.STATUS))


def call_game(state: State, ruling: cmd.CallGame) -> Iterator[Event]:
    sides = [side(state.roles, slot) for slot in range(len(state.roles))]
    called = sides[ruling.side] if isinstance(ruling.side, int) else ruling.side
    if called is not None and called not in sides:
        raise Objection("no side")
    yield ev.Call()
    yield aftermath.ending(state, tuple(n for n, one in enumerate(sides) if one == called))
