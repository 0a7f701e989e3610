"""Whether the town is at ELo, "eliminate or lose": one more wrong elimination could be its last.

It is the count that a host makes. A townsperson is eliminated, and then each hostile side that can
kill takes another. The town has lost if none of it is left, or if one side is half of the living.
Protections, blocks and the town's own kills are left out, so it errs towards "yes", and tells the
players nothing of those roles.
"""

from collections import Counter

from engine.roles.factions import Aim
from engine.roles.primitives import Effect
from engine.roles.role import Role
from engine.rules import Rules
from engine.state.game_state import GameState
from engine.wins.goals import side


def is_elo(state: GameState, rules: Rules, eliminations: int) -> bool:
    """Return whether a mistake could lose the game, on a day with so many eliminations left."""
    roles, living = state.roles, state.public.living
    town = [slot for slot in living if roles[slot].goal.aim in (Aim.TOWN, Aim.WHITE_FLAG)]
    hostile = [slot for slot in living if roles[slot].goal.hostile]
    if not town or not hostile:
        return False
    losses = 1
    if eliminations == 1 and not rules.nightless:  # otherwise another vote comes before any kill
        losses += len({side(roles, slot) for slot in hostile if _can_kill(roles[slot])})
    largest_side = max(Counter(side(roles, slot) for slot in hostile).values())
    return losses >= len(town) or 2 * largest_side >= len(living) - losses


def _can_kill(role: Role) -> bool:
    return any(Effect.ATTACK in ability.effects for ability in role.abilities)
