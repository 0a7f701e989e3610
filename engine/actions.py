"""Orders for the night: taking, replacing and withdrawing them."""

from collections.abc import Iterator
from datetime import datetime

from engine import events as ev
from engine.briefings import known_orders
from engine.commands import Act, Adjudicate, Hedge, Withdraw
from engine.events import Event, Fault, Stage
from engine.legality import ability_fault, target_fault
from engine.night.model import Action
from engine.primitives import Effect, Takes
from engine.readings import Unclear
from engine.roles import Slot
from engine.rules import Rules
from engine.state import State


def take_order(state: State, rules: Rules, command: Act | Hedge | Withdraw) -> Iterator[Event]:
    slot, phase = command.slot, state.table.phase
    since = state.table.night_since or (phase.hold.time if phase.hold else None)
    late = phase.stage is Stage.NIGHT and phase.deadline and command.time >= phase.deadline
    if not state.table.in_play(slot):
        yield refusal(state, slot, Fault.DEAD)
    elif isinstance(command, Hedge):
        yield refusal(state, slot, Fault.HEDGED, name=Unclear(command.text))
    elif not since or command.time < since or late or rules.nightless:
        yield refusal(state, slot, Fault.NOT_NIGHT)
    elif isinstance(command, Withdraw):
        yield from _withdraw(state, command)
    elif isinstance(action := legal_action(state, rules, command), ev.Refusal):
        yield action
    elif _is_outdated(state, command, action):
        yield refusal(state, slot, Fault.OUTDATED)
    else:
        yield ev.Order(_audience(state, action), slot, action, command.time)
        for other in [one for one in state.orders if state.clash(one, action)]:
            yield ev.Withdrawal(_audience(state, other), slot, other, command.time, "displaced")


def adjudicate(state: State, ruling: Adjudicate) -> Iterator[Event]:
    """A host says what a manual action does."""
    for order in list(state.orders):
        if order.actor == ruling.action.actor and order.does(Effect.MANUAL):
            yield ev.Adjudication(order, ruling.action)


def drop_void_orders(state: State, time: datetime) -> Iterator[Event]:
    """Orders given while a hammer was held may be by or on whoever was then eliminated."""
    for action, order in list(state.orders.items()):
        if not state.table.in_play(action.actor) or target_fault(state, action):
            yield ev.Withdrawal(_audience(state, action), order.by, action, time, "eliminated")


def legal_action(state: State, rules: Rules, act: Act) -> Action | ev.Refusal:
    slot, role = act.slot, state.roles[act.slot]
    actor = slot if act.carrier is None else act.carrier
    if not (ability := role.as_told.ability_called(act.word)):
        return refusal(state, slot, Fault.NO_ABILITY, act.word)
    if actor != slot and not (ability.team and actor in _living_team(state, slot)):
        return refusal(state, slot, Fault.BAD_CARRIER, act.word, actor)
    if fault := ability_fault(state, rules, slot, ability):
        return refusal(state, slot, fault, act.word)
    for target in act.targets:
        if isinstance(target, Unclear):
            return refusal(state, slot, Fault.UNCLEAR_TARGET, act.word, target)
    takes, slots = role.takes(ability), tuple(one for one in act.targets if isinstance(one, int))
    unknown_side = Takes.SIDE in takes and act.text not in state.factions
    if len(slots) + bool(act.text) != len(takes) or unknown_side:
        return refusal(state, slot, Fault.INCOMPLETE, act.word)
    action = Action(actor, ability, slots, act.text)
    if wrong := target_fault(state, action):
        return refusal(state, slot, wrong[0], act.word, wrong[1])
    return action


def refusal(
    state: State, slot: Slot, fault: Fault, word: str = "", name: Slot | Unclear | None = None
) -> ev.Refusal:
    role = state.roles[slot].as_told
    return ev.Refusal((slot,), fault, role, known_orders(state, slot), word, name)


def _is_outdated(state: State, act: Act, action: Action) -> bool:
    """One channel can lag behind another, and the last word is the last one sent."""
    for later in (one for one in state.tonight if one.time > act.time):
        if not isinstance(later, ev.Idleness):
            if state.same_use(later.action, action) or state.clash(later.action, action):
                return True
        elif later.team_kill:
            if action.ability.team and later.to[0] in state.team(act.slot):
                return True
        elif later.to[0] == act.slot == action.actor:
            return True
    return False


def _withdraw(state: State, command: Withdraw) -> Iterator[Event]:
    slot, time = command.slot, command.time
    ability = state.roles[slot].ability_called(command.word or "")
    orders = [state.orders[one] for one in state.standing(slot) if state.orders[one].time <= time]
    if command.word:
        actions = [order.action for order in orders if order.action.ability == ability]
    else:
        # A goon who has nothing to do does not thereby call off a partner's kill.
        actions = [
            order.action
            for order in orders
            if order.action.actor == slot or (command.for_others and order.by == slot)
        ]
    for action in actions:
        yield ev.Withdrawal(_audience(state, action), slot, action, time, "asked")
    if not actions:
        yield ev.Idleness((slot,), time, bool(ability and ability.team), state.standing(slot))


def _living_team(state: State, slot: Slot) -> tuple[Slot, ...]:
    return tuple(mate for mate in state.team(slot) if state.table.in_play(mate))


def _audience(state: State, action: Action) -> tuple[Slot, ...]:
    return _living_team(state, action.actor) if action.ability.team else (action.actor,)
