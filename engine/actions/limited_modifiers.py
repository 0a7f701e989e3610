"""Modifiers that an order asks for by name, as in "kill Ann with strongman"."""

from dataclasses import replace

from engine.events import ActionProblem
from engine.night.model import Action
from engine.roles.abilities import Ability
from engine.roles.primitives import OF_A_KILL, Effect, Trait
from engine.roles.role import Slot
from engine.state.game_state import GameState


def with_modifiers(
    state: GameState, sender: Slot, action: Action, asked: tuple[Trait, ...]
) -> Action | ActionProblem:
    """Return the action with the modifiers that it spends, or why it cannot have one."""
    role = state.roles[action.actor].as_told
    is_disguised = role.cover is not None and sender != action.actor  # a mole is a goon to its team
    using = []
    for trait in asked:
        if is_disguised or (trait in OF_A_KILL and not action.does(Effect.ATTACK)):
            return ActionProblem.NO_MODIFIER
        if role.has(trait, action.ability):
            continue
        switch = role.switch_for(trait)
        if not switch or not _is_ready(state, action, switch):
            return ActionProblem.NO_MODIFIER
        using.append(trait)
    return replace(action, using=tuple(using))


def _is_ready(state: GameState, action: Action, switch: Ability) -> bool:
    number = state.public.phase.number
    rests = Trait.NON_CONSECUTIVE in switch.traits
    if rests and number - 1 in state.nights_used(action.actor, switch):
        return False
    promised = [
        other
        for other in state.orders
        if other.actor == action.actor and other.spends(switch)
        if not state.same_use(other, action) and not state.clash(other, action)
    ]
    left = state.uses_left(action.actor, switch)
    return switch.is_scheduled(number) and (left is None or left > len(promised))
