"""The check for a win, which follows every death, and the event that ends the game."""

from collections.abc import Iterator, Sequence

from engine import events as ev
from engine.disclosure import reveals
from engine.events import Event, Stage
from engine.roles.factions import Aim
from engine.roles.role import Slot
from engine.rules import Rules
from engine.state.game_state import GameState
from engine.wins.goals import has_won_alone, side, survivors, winners


def check_wins(state: GameState, rules: Rules, eliminated: Sequence[Slot] = ()) -> Iterator[Event]:
    """End the game if it is won. A lone winner leaves first, which can in turn decide it.

    No side wins while an eliminated player may still act.
    """
    if rules.assists:
        return
    while lone_winners := _new_lone_winners(state, eliminated):
        for slot in lone_winners:
            yield ev.PlayerWonAlone(reveals.flip(state, rules.reveal, slot, Stage.OVER))
        if any(state.roles[slot].goal.ends for slot in lone_winners):
            yield game_ended(state, survivors(state.roles, state.public.living))
            return
    won = winners(state.roles, state.public.living)
    if won is not None and not state.public.parting:
        yield game_ended(state, won)


def _new_lone_winners(state: GameState, eliminated: Sequence[Slot]) -> list[Slot]:
    nights = [past.night for past in state.history]
    lone_winners = []
    for slot, role in enumerate(state.roles):
        if not role.own_goal or slot in state.public.winners:
            continue
        won_by_elimination = role.goal.aim is Aim.ELIMINATED and slot in eliminated
        # Their mark's elimination may be the death of them, but they have lived to see it.
        saw_it = slot in {*state.public.living, *eliminated, *state.taken_with_elimination}
        won_by_elimination |= role.mark in eliminated and saw_it
        if won_by_elimination or has_won_alone(slot, state.roles, state.public.living, nights):
            lone_winners.append(slot)
    return lone_winners


def game_ended(state: GameState, won: Sequence[Slot]) -> ev.GameEnded:
    """Return the ending in which these players win, along with any who have won alone before."""
    sides = dict.fromkeys(side(state.roles, slot) for slot in won)
    factions = tuple(name for name in sides if isinstance(name, str))
    everyone = tuple(sorted({*won, *state.public.winners}))
    return ev.GameEnded(factions, everyone, state.roles, tuple(state.history), state.seed)
