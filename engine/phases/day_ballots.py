"""Which ballots a day has: an ordinary one, a secret one or a king's, and Ghost Town's as well.

A day with several eliminations, or with a runoff, has further votes. Each is a phase of its own
with the day's number, so that holds, flips and `reopen day` treat it as they treat any day.
"""

from collections.abc import Iterator
from dataclasses import replace

from engine.aftermath.lasting_effects import on_coming_day
from engine.ballots.readings import Choice, Pass
from engine.ballots.spec import ADVICE, MAIN, REVEAL, SECRET, BallotSpec, Venue
from engine.chance import shuffled
from engine.roles.primitives import Effect
from engine.roles.role import Slot
from engine.rules import Cycle, DayRules, Elimination, Lock, Passing, Rules, Tie, VotingMethod
from engine.state.game_state import GameState
from engine.wins.elo import is_elo

POLL = VotingMethod(Elimination.PLURALITY, Tie.RANDOM, Passing.MAJORITY)  # for a side ballot
FEWEST_FOR_A_VOTE = 2  # players; only an assistant's game goes on with fewer


def ballots_for_coming_day(
    state: GameState, rules: Rules, silenced: tuple[Slot, ...]
) -> tuple[BallotSpec, ...]:
    """Return the ballots of the day that is about to start. The first is the binding one."""
    public = state.public
    day = rules.on_day(public.phase.number + 1)
    players = tuple(slot for slot in public.living if slot not in silenced)
    king = _king(state, players)
    if king is None:
        binding = _ordinary_ballot(state, rules, day, players)
    else:
        kings_method = replace(day.method, elimination=Elimination.HYBRID)
        binding = BallotSpec(MAIN, (king,), players, kings_method, by_king=True)
    ballots = [_with_elo_terms(state, rules, day, binding), *_advice(binding, players)]
    unrevealed = tuple(slot for slot, flip in public.flips.items() if not flip.words)
    if rules.ghost_town and unrevealed:
        method = replace(POLL, may_pass=False)
        ballots.append(BallotSpec(REVEAL, players, unrevealed, method, binding=False))
    return tuple(ballots)


def ballots_for_further_vote(state: GameState, rules: Rules) -> tuple[BallotSpec, ...]:
    """Return the ballots that decide what the day's last vote has left undecided, if any can."""
    ended = state.public.ended_day
    assert ended
    outcome = ended.dusk.outcome
    if not outcome.undecided:
        return ()
    day = rules.on_day(ended.phase.number)
    [earlier] = [ballot.spec for ballot in ended.phase.binding.values()]
    players = tuple(slot for slot in state.public.living if slot not in ended.phase.silenced)
    spec = replace(
        earlier,
        electorate=players,
        candidates=players,
        method=replace(earlier.method, eliminations=outcome.undecided, compulsory=False),
        preset=False,
        round=earlier.round + 1,
    )
    if earlier.by_king:
        spec = replace(spec, electorate=_among(players, earlier.electorate))
    if outcome.calls_runoff:
        may_pass = Pass.NO_ELIMINATION in outcome.leaders
        method = replace(spec.method, tie=day.runoff_tie, may_pass=may_pass)
        spec = replace(
            spec, candidates=_among(players, outcome.leaders), method=method, runoff=True
        )
    elif earlier.runoff:
        spec = replace(spec, candidates=_among(players, earlier.candidates))
    if not spec.electorate or not spec.candidates or len(players) < FEWEST_FOR_A_VOTE:
        return ()
    return (_with_elo_terms(state, rules, day, spec), *_advice(spec, players))


def _among(players: tuple[Slot, ...], choices: tuple[Choice, ...]) -> tuple[Slot, ...]:
    return tuple(slot for slot in players if slot in choices)


def _ordinary_ballot(
    state: GameState, rules: Rules, day: DayRules, players: tuple[Slot, ...]
) -> BallotSpec:
    # Unicycle's first cycle starts with everyone voting for no elimination.
    is_first_cycle = rules.cycle is Cycle.UNICYCLE and state.public.phase.number == 0
    preset = is_first_cycle and day.method.may_pass
    if day.private:
        return BallotSpec(SECRET, players, players, day.method, Venue.SECRET, preset=preset)
    return BallotSpec(MAIN, players, players, day.method, Venue.THREAD, preset=preset)


def _advice(binding: BallotSpec, players: tuple[Slot, ...]) -> Iterator[BallotSpec]:
    """Yield the ballot of the other players, if this one is a king's."""
    if binding.by_king:
        subjects = tuple(slot for slot in players if slot not in binding.electorate)
        method = replace(POLL, may_pass=binding.method.may_pass)
        yield BallotSpec(ADVICE, subjects, players, method, binding=False)


def _with_elo_terms(state: GameState, rules: Rules, day: DayRules, spec: BallotSpec) -> BallotSpec:
    """Add the lock and the warning that ELo brings. They hold for as long as the ballot does."""
    if day.locked is not Lock.ELO and not day.elo_warning:
        return spec
    at_elo = is_elo(state, rules, spec.method.eliminations)
    locked = day.locked is Lock.ALWAYS or (day.locked is Lock.ELO and at_elo)
    return replace(
        spec, method=replace(spec.method, locked=locked), warns_of_elo=day.elo_warning and at_elo
    )


def _king(state: GameState, players: tuple[Slot, ...]) -> Slot | None:
    """Return the day's king, if there is one. Between rival kings, the lot decides."""
    kings = set()
    for crowning in on_coming_day(state, Effect.CROWN) + on_coming_day(state, Effect.CROWN_TWO):
        # A crowning names a king, and perhaps a second in case the first cannot serve.
        able = [slot for slot in crowning.targets if slot in players]
        if able:
            kings.add(able[0])
    if not kings:
        return None
    return shuffled(sorted(kings), state.seed, f"king {state.public.phase.number}")[0]
