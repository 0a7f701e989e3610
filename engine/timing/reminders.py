"""Reminders before a deadline: one for the thread, and one for each player who has yet to act."""

from collections.abc import Iterator
from datetime import datetime

from engine import events as ev
from engine.actions.legality import ability_problem
from engine.events import Event
from engine.night.model import Action
from engine.roles.abilities import Ability
from engine.roles.primitives import Trait
from engine.roles.role import Slot
from engine.rules import Rules
from engine.state.game_state import GameState
from engine.state.phase_state import Phase
from engine.timing.deadlines import rules_of


def next_reminder(phase: Phase, rules: Rules) -> datetime | None:
    """Return when the next reminder is due. None falls in the first half of a phase."""
    end = phase.closes
    if phase.hold or not phase.opened or not end:
        return None
    halfway = phase.opened + (end - phase.opened) / 2
    after = max(halfway, phase.reminded or phase.opened)
    times = [end - lead for lead in rules_of(phase, rules).reminders]
    return min((time for time in times if time > after), default=None)


def remind_if_due(state: GameState, rules: Rules, now: datetime) -> Iterator[Event]:
    """Post a reminder with the tallies, and remind players of their actions, if it is time."""
    phase = state.public.phase
    due = next_reminder(phase, rules)
    if due is None or now < due:
        return
    yield ev.ReminderPosted(now)
    for key in phase.tallies:
        yield ev.TallyPosted(key, now)
    if phase.resolves_actions:
        yield from _remind_of_actions(state, rules)


def _remind_of_actions(state: GameState, rules: Rules) -> Iterator[Event]:
    for slot in state.public.living:
        words = tuple(ability.word for ability in _unused_abilities(state, rules, slot))
        # Where a night can end early, even a player with no ability has a "final" to send.
        if slot not in state.final and (words or rules.night.early):
            yield ev.ActionReminderSent((slot,), words)


def _unused_abilities(state: GameState, rules: Rules, slot: Slot) -> Iterator[Ability]:
    """Yield the abilities that a player could still use tonight, unless they have declined to."""
    if _has_declined_to_act(state, slot):
        return
    role = state.roles[slot].as_told
    for ability in role.abilities:
        if role.has(Trait.DAY, ability) or role.has(Trait.PASSIVE, ability):
            continue
        if role.waits_for_death(ability) or _is_ruled_out_by_orders(state, slot, ability):
            continue
        if not ability_problem(state, rules, slot, ability):
            yield ability


def _is_ruled_out_by_orders(state: GameState, slot: Slot, ability: Ability) -> bool:
    """Return whether it is already ordered, or its player is busy and nobody else can use it."""
    use = Action(slot, ability)
    return any(
        state.same_use(order, use) or (state.clash(order, use) and not ability.team)
        for order in state.orders_known_to(slot)
    )


def _has_declined_to_act(state: GameState, slot: Slot) -> bool:
    """Return whether a player's last word tonight was to do nothing, or to withdraw an order."""
    for event in reversed(state.tonight):
        if isinstance(event, ev.NoActionConfirmed):
            if slot in event.to:
                return True
        elif event.by == slot:
            return isinstance(event, ev.ActionWithdrawn) and event.cause == "asked"
    return False
