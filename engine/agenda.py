"""Which ballots a day has."""

from dataclasses import replace

from engine import aftermath
from engine.ballot import ADVICE, MAIN, REVEAL, SECRET, Terms, Venue
from engine.chance import shuffled
from engine.primitives import Effect
from engine.roles import Slot
from engine.rules import Cycle, Elimination, Method, Passing, Rules, Tie
from engine.state import State


def open_ballots(state: State, rules: Rules, silenced: tuple[Slot, ...]) -> tuple[Terms, ...]:
    """Before the day's start."""
    table = state.table
    free = tuple(slot for slot in table.living if slot not in silenced)
    poll = Method(Elimination.PLURALITY, Tie.RANDOM, Passing.MAJORITY)
    if (king := _king(state, free)) is not None:
        decree = replace(rules.method, elimination=Elimination.HYBRID)
        subjects = tuple(slot for slot in free if slot != king)
        terms = [
            Terms(MAIN, (king,), free, decree, royal=True),
            Terms(ADVICE, subjects, free, poll, binding=False),
        ]
    else:
        key, venue = (SECRET, Venue.SECRET) if rules.private_ballots else (MAIN, Venue.THREAD)
        preset = rules.cycle is Cycle.UNICYCLE and not table.phase.number
        terms = [Terms(key, free, free, rules.method, venue, preset=preset)]
    if rules.ghost_town and (masked := tuple(n for n, it in table.flips.items() if not it.words)):
        terms.append(Terms(REVEAL, free, masked, replace(poll, may_pass=False), binding=False))
    return tuple(terms)


def _king(state: State, free: tuple[Slot, ...]) -> Slot | None:
    """A crowning names a king, and perhaps a reserve. Between rivals, the lot decides."""
    crownings = [
        one for it in (Effect.CROWN, Effect.CROWN_TWO) for one in aftermath.lingering(state, it)
    ]
    lines = [[slot for slot in one.targets if slot in free] for one in crownings]
    kings = sorted({line[0] for line in lines if line})
    return next(iter(shuffled(kings, state.seed, f"king {state.table.phase.number}")), None)
