"""Orders for the night: taking, replacing and withdrawing them."""

from collections.abc import Iterator
from datetime import datetime

from engine import events as ev
from engine.briefings import known_orders
from engine.commands import Act, Finalise, Hedge, Withdraw
from engine.events import Event, Fault, Stage
from engine.legality import ability_fault, target_fault
from engine.night.model import Action
from engine.primitives import Takes
from engine.readings import Unclear
from engine.roles import Slot
from engine.rules import Cycle, Rules
from engine.state import State


def take_order(state: State, rules: Rules, command: Act | Hedge | Withdraw) -> Iterator[Event]:
    slot = command.slot
    if not state.table.in_play(slot):
        yield refusal(state, slot, Fault.DEAD)
    elif isinstance(command, Hedge):
        yield refusal(state, slot, Fault.HEDGED, name=Unclear(command.text))
    elif not _is_night(state, command.time) or rules.nightless:
        yield refusal(state, slot, Fault.NOT_NIGHT)
    elif isinstance(command, Withdraw):
        yield from _withdraw(state, command)
    elif (command.night or 0) > max(state.table.phase.number, 1):  # some call Night 0 "N1"
        yield refusal(state, slot, Fault.LATER_NIGHT)
    elif isinstance(action := legal_action(state, rules, command), ev.Refusal):
        yield action
    elif _is_outdated(state, command, action):
        yield refusal(state, slot, Fault.OUTDATED)
    else:
        yield ev.Order(_audience(state, action), slot, action, command.time)
        for other in [one for one in state.orders if state.clash(one, action)]:
            yield ev.Withdrawal(_audience(state, other), slot, other, command.time, "displaced")


def finalise(state: State, rules: Rules, command: Finalise) -> Iterator[Event]:
    slot, refused = command.slot, False
    for order in command.orders:
        for event in take_order(state, rules, order):
            refused |= isinstance(event, ev.Refusal)
            yield event
    if not rules.early_dawn or not state.table.in_play(slot) or not _is_night(state, command.time):
        yield ev.Finality((slot,), "no use", ())
    else:
        yield ev.Finality((slot,), "refused" if refused else "final", state.standing(slot))
        yield from dawn_early(state, rules, command.time)


def dawn_early(state: State, rules: Rules, time: datetime) -> Iterator[Event]:
    """Everyone alive has a say in it, with an action or not, so that it shows nothing."""
    phase = state.table.phase
    ready = rules.early_dawn and phase.stage is Stage.NIGHT and {*state.table.living} <= state.final
    if ready and phase.covers(time) and not phase.paused:
        yield ev.Curtailment(time)


def _is_night(state: State, time: datetime) -> bool:
    phase = state.table.phase
    # A room's hold is its own secret, and no night follows the choice of doors.
    held = phase.hold.time if phase.hold and not (phase.has_rooms or phase.has_doors) else None
    since = state.table.night_since or held
    return bool(since and since <= time and not (phase.acting and phase.is_past(time)))


def drop_void_orders(state: State, time: datetime) -> Iterator[Event]:
    """Those by or on whoever has since left the game, and those of a suspended ability."""
    for action, order in list(state.orders.items()):
        to = _audience(state, action)
        if not state.table.in_play(action.actor) or target_fault(state, action):
            yield ev.Withdrawal(to, order.by, action, time, "eliminated")
        elif state.is_suspended(action.actor, action.ability):
            yield ev.Withdrawal(to, order.by, action, time, "suspended")


def legal_action(state: State, rules: Rules, act: Act) -> Action | ev.Refusal:
    slot, role = act.slot, state.roles[act.slot]
    actor = slot if act.carrier is None else act.carrier
    if not (ability := role.as_told.ability_called(act.word)):
        return refusal(state, slot, Fault.NO_ABILITY, act.word)
    if actor != slot and not (ability.team and actor in _living_team(state, slot)):
        return refusal(state, slot, Fault.BAD_CARRIER, act.word, actor)
    if state.is_suspended(actor, ability):
        return refusal(state, slot, Fault.SUSPENDED, act.word)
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
    mates = [one for one in slots if one != actor and one in state.team(slot)]
    if mates and rules.cycle is Cycle.NONARY:
        return refusal(state, slot, Fault.TEAMMATE, act.word, mates[0])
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
