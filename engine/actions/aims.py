"""A hunter's aim. It is a standing choice and no action: it visits nobody, and nothing stops it."""

from engine import events as ev
from engine.actions.legality import legal_action, refusal
from engine.commands import OrderAction, WithdrawAction
from engine.events import ActionProblem
from engine.night.model import Action
from engine.roles.abilities import Ability
from engine.roles.primitives import Effect
from engine.rules import Rules
from engine.state.game_state import GameState


def aiming_ability(state: GameState, order: OrderAction | WithdrawAction) -> Ability | None:
    """Return the ability that an order names, if it is an aim and its player has not flipped."""
    ability = state.roles[order.slot].as_told.ability_called(order.word or "")
    if ability and Effect.AIM in ability.effects and order.slot in state.public.living:
        return ability
    return None


def change_aim(
    state: GameState, rules: Rules, order: OrderAction | WithdrawAction, ability: Ability
) -> ev.AimChanged | ev.ActionRefused:
    """Return the answer to an order that sets an aim, or takes it back."""
    slot = order.slot
    last = state.threats.aims.get(slot)
    if last and last.time > order.time:
        return refusal(state, slot, ActionProblem.OUTDATED)
    if isinstance(order, WithdrawAction):
        return ev.AimChanged((slot,), Action(slot, ability), order.time)
    action = legal_action(state, rules, order)
    if isinstance(action, ev.ActionRefused):
        return action
    return ev.AimChanged((slot,), action, order.time)
