"""Gather the actions that a night carries out, and hand them to `engine.night`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.actions.legality import ability_problem, target_problem
from engine.chance import shuffled
from engine.night import resolve
from engine.night.in_progress import is_own_kill
from engine.night.model import Action, NightContext, NightResult
from engine.roles.abilities import Ability
from engine.roles.primitives import Effect, Takes, Trait
from engine.roles.role import Slot
from engine.rules import ChatHours, Rules
from engine.state.game_state import GameState


def resolve_actions(
    state: GameState, rules: Rules, actions: Sequence[Action], *, by_day: bool = False
) -> NightResult:
    """Return what would come of these actions in the game as it stands. Nothing is changed."""
    number = state.public.phase.number
    disabled = state.disabled
    context = NightContext(
        roles=[role.in_force(number, slot in disabled) for slot, role in enumerate(state.roles)],
        living=state.public.living,
        ordering=rules.ordering,
        vests_used=state.vests_used,
        slaves=_slaves(state),
        disabled=disabled,
        house_rules=rules.house_rules,
        killers=_killers(state),
        closed_chats=[name for name, chat in rules.chats.items() if chat.hours is ChatHours.NEVER],
        read_role=rules.read_role,
        aims=state.aims,
        poisoned=() if by_day else state.threats.poisoned,
        doused=state.threats.doused,
    )
    return resolve(actions, context)


def _killers(state: GameState) -> set[Slot]:
    """Return who has tried to kill so far, with or without success."""
    actions = [resolved.final for past in state.history for resolved in past.night.actions]
    return {one.actor for one in actions if is_own_kill(state.roles[one.actor], one.ability)}


def _slaves(state: GameState) -> dict[Slot, list[Slot]]:
    """Return each master's slaves. Taking a new one frees the last, unless it is cumulative."""
    slaves: dict[Slot, list[Slot]] = {}
    for past in state.history:
        for action in past.night.done(Effect.ENSLAVE):
            if state.roles[action.actor].has(Trait.CUMULATIVE, action.ability):
                slaves.setdefault(action.actor, []).append(action.targets[0])
            else:
                slaves[action.actor] = [action.targets[0]]
    return slaves


def tonights_actions(state: GameState, rules: Rules) -> list[Action]:
    """List the orders as they were sent, and then the actions that happen without an order."""
    orders = [order for order in state.orders if order.actor in state.public.living]
    orders.sort(key=lambda order: state.orders[order].time)
    actions = [_roll_die(state, state.rulings.get(order, order)) for order in orders]
    for forced in _forced_actions(state, rules):
        if any(state.same_use(action, forced) for action in actions):
            continue
        clashing = [action for action in actions if state.clash(action, forced)]
        # A team's forced action displaces a member's own, but only if every member is busy.
        if not clashing or (forced.ability.team and _whole_team_is_busy(state, forced, actions)):
            actions = [action for action in actions if action not in clashing]
            actions.append(forced)
    return actions


def _whole_team_is_busy(state: GameState, forced: Action, actions: list[Action]) -> bool:
    busy = {
        action.actor
        for action in actions
        if state.clash(action, replace(forced, actor=action.actor))
    }
    living_team = set(state.team(forced.actor)) & set(state.public.living)
    return living_team <= busy


def _forced_actions(state: GameState, rules: Rules) -> Iterator[Action]:
    """Yield an action on random targets for each passive or compulsive ability."""
    for slot in shuffled(state.public.living, state.seed, f"duty {state.public.phase.number}"):
        role = state.roles[slot]
        for ability in role.abilities:
            if not (role.has(Trait.PASSIVE, ability) or role.has(Trait.COMPULSIVE, ability)):
                continue
            if role.has(Trait.DAY, ability) or role.waits_for_death(ability):
                continue
            if ability_problem(state, rules, slot, ability):
                continue
            if action := _random_action(state, slot, ability):
                yield action


def _random_action(state: GameState, slot: Slot, ability: Ability) -> Action | None:
    """Return a legal use of an ability on players who are drawn by lot, if there is one."""
    takes = state.roles[slot].takes(ability)
    if any(taken is not Takes.PLAYER for taken in takes):
        return None
    allies = state.team(slot) if ability.team else (slot,)
    others = [other for other in state.public.living if other not in allies]
    purpose = f"target {state.public.phase.number} {slot} {ability.word}"
    drawn = shuffled(others, state.seed, purpose)
    for start in range(len(drawn)):
        action = Action(slot, ability, tuple(drawn[start : start + len(takes)]))
        if len(action.targets) == len(takes) and not target_problem(state, action):
            return action
    return None


def _roll_die(state: GameState, action: Action) -> Action:
    """For a dicey role, let a die pick which of its abilities is used on the chosen target."""
    role = state.roles[action.actor]
    if action.ability not in role.own_abilities or not role.has(Trait.DICEY):
        return action
    faces = [
        ability
        for ability in role.own_abilities
        if role.takes(ability) == role.takes(action.ability)
        and not role.waits_for_death(ability)
        and state.shots_left(action.actor, ability) != 0
    ]
    purpose = f"die {state.public.phase.number} {action.actor}"
    return replace(action, ability=shuffled(faces, state.seed, purpose)[0])
