"""Whether one side can no longer be stopped. In doubt the answer is no, and the game goes on."""

from engine.actions.legality import ability_problem
from engine.aftermath.lasting_effects import on_coming_day
from engine.phases import nonary
from engine.roles.factions import Aim
from engine.roles.primitives import COSMETIC, Effect
from engine.roles.role import Slot
from engine.rules import Cycle, Elimination, Rules, Tie
from engine.state.game_state import GameState
from engine.wins.goals import side

EFFECTS_ON_THE_VOTE = (
    Effect.CROWN,
    Effect.CROWN_TWO,
    Effect.SILENCE,
    Effect.NO_VOTE,
    Effect.TWO_VOTES,
    Effect.STEER,
)


def unstoppable_slots(state: GameState, rules: Rules) -> tuple[Slot, ...]:
    """Return the living members of a side that is sure to win, as a phase begins."""
    living = state.public.living
    hostile = tuple(slot for slot in living if state.roles[slot].goal.hostile)
    others = [slot for slot in living if slot not in hostile]
    if not _is_simple_endgame(state, hostile, others):
        return ()
    if _outlast_the_clock(state, rules, hostile) or _outnumber(state, rules, hostile, len(others)):
        return hostile
    return ()


def _is_simple_endgame(state: GameState, hostile: tuple[Slot, ...], others: list[Slot]) -> bool:
    """Return whether one team faces plain townies, with nothing that could upset the vote."""
    roles = state.roles
    if len({side(roles, slot) for slot in hostile}) != 1:
        return False
    if not all(roles[slot].is_plain and roles[slot].goal.aim is Aim.TOWN for slot in others):
        return False
    # Two who do not know each other cannot be counted on to vote as one.
    if not set(hostile) <= set(state.team(hostile[0])):
        return False
    if not all(COSMETIC.issuperset(roles[slot].traits) for slot in hostile):
        return False
    if state.threats.poisoned:
        return False
    return not any(on_coming_day(state, effect) for effect in EFFECTS_ON_THE_VOTE)


def _outlast_the_clock(state: GameState, rules: Rules, hostile: tuple[Slot, ...]) -> bool:
    """Return whether 999's hours leave too few eliminations to catch them all."""
    if rules.cycle is not Cycle.NONARY or rules.day.method.tie is Tie.ALL:
        return False
    groups = nonary.eliminations_left(state.public)
    if groups is None:
        return False
    chances = [group for group in groups if not set(hostile).isdisjoint(group)]
    return len(chances) < len(hostile)


def _outnumber(state: GameState, rules: Rules, hostile: tuple[Slot, ...], others: int) -> bool:
    """Return whether they will control every vote that is left."""
    phase = state.public.phase
    if phase.silenced or not all(ballot.counts_all_alike for ballot in phase.ballots.values()):
        return False
    methods = [day.method for day in rules.every_day]
    if any(method.eliminations > 1 for method in methods):
        return False  # the second wagon is enough to eliminate one of them
    can_kill = not rules.nightless and _has_sure_kill(state, rules, hostile[0])
    if can_kill and phase.resolves_actions and not phase.ballots:
        others -= 1  # tonight's kill comes before the next vote
    if len(hostile) != others:
        return len(hostile) > others
    if state.roles[hostile[0]].goal.aim is Aim.PARITY:
        return True
    safe_in_a_tie = all(
        method.tie is Tie.NOBODY or method.elimination is Elimination.MAJORITY for method in methods
    )
    return can_kill and safe_in_a_tie


def _has_sure_kill(state: GameState, rules: Rules, slot: Slot) -> bool:
    """Return whether a player can use a kill that has no limit and needs no guess."""
    role = state.roles[slot]
    return any(
        Effect.ATTACK in ability.effects
        and not ability.shots
        and len(role.takes(ability)) == 1
        and not ability_problem(state, rules, slot, ability)
        for ability in role.abilities
    )
