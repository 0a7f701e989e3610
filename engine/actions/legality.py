"""Whether an action may be ordered. It goes by what its player may know, so it betrays nothing."""

from dataclasses import replace
from typing import NamedTuple

from engine import events as ev
from engine.actions.limited_modifiers import with_modifiers
from engine.ballots.readings import Unclear
from engine.commands import OrderAction
from engine.disclosure.briefings import known_orders
from engine.events import ActionProblem, Stage
from engine.night.model import Action
from engine.roles.abilities import Ability
from engine.roles.primitives import DEADLY, Effect, Takes, Trait
from engine.roles.role import Role, Slot
from engine.rules import Cycle, FirstPhase, Rules
from engine.state.game_state import GameState


class TargetProblem(NamedTuple):
    """What is wrong with one of an action's targets."""

    problem: ActionProblem
    target: Slot


def legal_action(state: GameState, rules: Rules, order: OrderAction) -> Action | ev.ActionRefused:
    """Return the action that an order asks for, or else the refusal to send its player."""
    slot = order.slot
    role = state.for_orders(slot)

    def refuse(problem: ActionProblem, name: Slot | Unclear | None = None) -> ev.ActionRefused:
        return refusal(state, slot, problem, order.word, name)

    ability = role.as_told.ability_called(order.word)
    if not ability:
        return refuse(ActionProblem.NO_ABILITY)
    actor = slot if order.carrier is None else order.carrier
    if actor != slot and not (ability.team and actor in team_in_play(state, slot)):
        return refuse(ActionProblem.BAD_CARRIER, actor)
    if state.is_suspended(actor, ability):
        return refuse(ActionProblem.SUSPENDED)
    if problem := ability_problem(state, rules, slot, ability):
        return refuse(problem)

    targets = []
    for target in order.targets:
        if isinstance(target, Unclear):
            return refuse(ActionProblem.UNCLEAR_TARGET, target)
        targets.append(target)
    if ability.gifts:
        gift = ability.gift_called(order.text)
        order = replace(order, text=gift.word if gift else "")
    if not _is_complete(state, order, role.takes(ability)):
        return refuse(ActionProblem.INCOMPLETE)
    if rules.cycle is Cycle.NONARY:
        for target in targets:
            if target != actor and target in state.team(slot):
                return refuse(ActionProblem.TEAMMATE, target)
    action = Action(actor, ability, tuple(targets), order.text)
    if wrong := target_problem(state, action):
        return refuse(wrong.problem, wrong.target)
    modified = with_modifiers(state, slot, action, order.using)
    if isinstance(modified, ActionProblem):
        return refusal(state, slot, modified, " ".join(order.using), actor)
    return modified


def _is_complete(state: GameState, order: OrderAction, takes: tuple[Takes, ...]) -> bool:
    """Return whether an order names just what its ability takes."""
    if Takes.SIDE in takes and order.text not in state.factions:
        return False
    named = len(order.targets)
    if order.text:
        named += 1
    return named == len(takes)


def refusal(
    state: GameState,
    slot: Slot,
    problem: ActionProblem,
    word: str = "",
    name: Slot | Unclear | None = None,
) -> ev.ActionRefused:
    """Return a refusal, which also reminds the player of their role and their orders."""
    role = state.for_orders(slot).as_told
    return ev.ActionRefused((slot,), problem, role, known_orders(state, slot), word, name)


def team_in_play(state: GameState, slot: Slot) -> tuple[Slot, ...]:
    """Return the members of a player's team who can still act."""
    return tuple(mate for mate in state.team(slot) if state.public.in_play(mate))


def ability_problem(
    state: GameState, rules: Rules, slot: Slot, ability: Ability
) -> ActionProblem | None:
    """Return why a player cannot use an ability in this phase, whatever its target."""
    if state.is_suspended(slot, ability):
        return ActionProblem.SUSPENDED
    if state.roles[slot].has(Trait.PARTING, ability) and slot not in state.public.parting:
        return ActionProblem.NOT_PARTING
    if state.shots_left(slot, ability) == 0:
        return ActionProblem.NO_SHOTS
    if not _is_on_schedule(state, slot, ability):
        return ActionProblem.OFF_SCHEDULE
    is_quiet_night = state.public.phase.number == 0 and rules.first is FirstPhase.QUIET_NIGHT
    if is_quiet_night and DEADLY.intersection(ability.effects):
        return ActionProblem.QUIET_NIGHT
    return None


def _is_on_schedule(state: GameState, slot: Slot, ability: Ability) -> bool:
    role = state.roles[slot]
    number = state.public.phase.number
    if role.has(Trait.NON_CONSECUTIVE, ability) and _past_uses(state, slot, ability, number - 1):
        return False
    if role.has(Trait.DAY, ability) and _past_uses(state, slot, ability, number):
        return False
    return role.is_scheduled(number, ability)


def target_problem(state: GameState, action: Action) -> TargetProblem | None:
    """Return the first of an action's targets that is not allowed, and why."""
    public = state.public
    role = state.roles[action.actor]
    ability = action.ability
    needs_dead_target = Takes.DEAD in role.takes(ability)
    last_uses = []
    if role.has(Trait.NO_REPEAT, ability):
        last_uses = _past_uses(state, action.actor, ability, public.phase.number - 1)
    all_uses = []
    if role.has(Trait.ROAMING, ability):
        for number in range(public.phase.number):
            all_uses += _past_uses(state, action.actor, ability, number)
    for place, target in enumerate(action.targets):
        if needs_dead_target and target not in public.flips:
            return TargetProblem(ActionProblem.LIVING_TARGET, target)
        can_be_pardoned = is_day_pardon(role, ability) and target in public.living
        if not (needs_dead_target or public.in_play(target) or can_be_pardoned):
            return TargetProblem(ActionProblem.DEAD_TARGET, target)
        if place > 0 and not action.does(Effect.SWAP):
            continue  # this target is only named, and not aimed at
        if target == action.actor and not role.has(Trait.SELF_TARGETING, ability):
            return TargetProblem(ActionProblem.SELF_TARGET, target)
        if action.does(Effect.SWAP) and action.targets.count(target) > 1:
            return TargetProblem(ActionProblem.SAME_TARGET, target)
        if any(target in use.targets for use in last_uses):
            return TargetProblem(ActionProblem.REPEATED_TARGET, target)
        if any(target in use.targets for use in all_uses):
            return TargetProblem(ActionProblem.FORMER_TARGET, target)
    return None


def is_day_pardon(role: Role, ability: Ability) -> bool:
    """Return whether an ability only pardons, and at once, so that a twilight is not too late."""
    return ability.effects == (Effect.PARDON,) and role.has(Trait.DAY, ability)


def _past_uses(state: GameState, slot: Slot, ability: Ability, number: int) -> list[Action]:
    """List the orders that were resolved for this ability in the phase with this number."""
    stage = Stage.DAY if state.roles[slot].has(Trait.DAY, ability) else Stage.NIGHT
    orders = []
    for past in state.history:
        if past.stage == stage and past.number == number:
            orders += [resolved.ordered for resolved in past.night.actions]
    return [order for order in orders if state.same_use(order, Action(slot, ability))]
