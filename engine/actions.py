"""What a slot asks in private: orders for the night, and questions about itself."""

from collections.abc import Iterator
from datetime import datetime

from engine import events as ev
from engine.commands import Act, Ask, Hedge, Topic, Withdraw
from engine.events import Event, Fault
from engine.night import Action
from engine.readings import Unclear
from engine.roles import Slot
from engine.state import State


def role_card(state: State, slot: Slot) -> ev.RoleCard:
    team = tuple((mate, state.roles[mate]) for mate in state.team(slot) if mate != slot)
    return ev.RoleCard((slot,), state.roles[slot], team)


def answer(state: State, ask: Ask) -> Event:
    slot, role = ask.slot, state.roles[ask.slot]
    if ask.topic is Topic.ROLE:
        return role_card(state, slot)
    left = [(ability.verb, state.shots_left(slot, ability)) for ability in role.abilities]
    shots = tuple((verb, count) for verb, count in left if count is not None)
    results = tuple((one.number, one.report) for one in state.results if slot in one.to)
    return ev.Briefing((slot,), ask.topic, role, _standing(state, slot), shots, results)


def take_order(state: State, command: Act | Hedge | Withdraw) -> Iterator[Event]:
    slot, dusk = command.slot, state.table.dusk or state.table.phase.hold
    if not state.table.in_play(slot):
        yield _refusal(state, slot, Fault.DEAD)
    elif not dusk or command.time < dusk.time:
        yield _refusal(state, slot, Fault.NOT_NIGHT)
    elif isinstance(command, Hedge):
        yield _refusal(state, slot, Fault.HEDGED, name=Unclear(command.text))
    elif isinstance(command, Withdraw):
        yield from _withdraw(state, command)
    elif isinstance(action := _legal_action(state, command), ev.Refusal):
        yield action
    elif _is_outdated(state, command, action):
        yield _refusal(state, slot, Fault.OUTDATED)
    else:
        yield from _order(state, command, action)


def drop_void_orders(state: State, time: datetime) -> Iterator[Event]:
    """Orders given while a hammer was held may be by or on whoever was then eliminated."""
    for action, order in list(state.orders.items()):
        if not (state.table.in_play(action.actor) and state.table.in_play(action.target)):
            yield ev.Withdrawal(_audience(state, action), order.by, action, time, "eliminated")


def _legal_action(state: State, act: Act) -> Action | ev.Refusal:
    slot, target = act.slot, act.target
    actor = slot if act.carrier is None else act.carrier
    ability = state.roles[slot].ability_called(act.word)
    if not ability:
        return _refusal(state, slot, Fault.NO_ABILITY, act.word)
    if actor != slot and not (ability.team and actor in _living_team(state, slot)):
        return _refusal(state, slot, Fault.BAD_CARRIER, act.word, actor)
    if state.shots_left(slot, ability) == 0:
        return _refusal(state, slot, Fault.NO_SHOTS, act.word)
    if isinstance(target, Unclear):
        return _refusal(state, slot, Fault.UNCLEAR_TARGET, act.word, target)
    if not state.table.in_play(target):
        return _refusal(state, slot, Fault.DEAD_TARGET, act.word, target)
    if target == actor:
        return _refusal(state, slot, Fault.SELF_TARGET, act.word, target)
    return Action(actor, ability, target)


def _is_outdated(state: State, act: Act, action: Action) -> bool:
    """One channel can lag behind another, and the last word is the last one sent."""
    for later in (one for one in state.tonight if one.time > act.time):
        if not isinstance(later, ev.Idleness):
            if state.same_use(later.action, action) or _clash(state, later.action, action):
                return True
        elif later.team_kill:
            if action.ability.team and later.to[0] in state.team(act.slot):
                return True
        elif later.to[0] == act.slot == action.actor:
            return True
    return False


def _clash(state: State, one: Action, other: Action) -> bool:
    return one.actor == other.actor and one != other and not state.roles[one.actor].multitasking


def _order(state: State, act: Act, action: Action) -> Iterator[Event]:
    yield ev.Order(_audience(state, action), act.slot, action, act.time)
    for other in [one for one in state.orders if _clash(state, one, action)]:
        yield ev.Withdrawal(_audience(state, other), act.slot, other, act.time, "displaced")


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


def _standing(state: State, slot: Slot) -> tuple[Action, ...]:
    """The dead no longer see their team's plans."""
    return state.standing(slot) if state.table.in_play(slot) else ()


def _refusal(
    state: State, slot: Slot, fault: Fault, word: str = "", name: Slot | Unclear | None = None
) -> ev.Refusal:
    return ev.Refusal((slot,), fault, state.roles[slot], _standing(state, slot), word, name)
