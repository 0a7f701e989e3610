"""How a ballot comes out when it closes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile

from engine.ballots.ballot import Ballot, BallotEntry
from engine.ballots.readings import Choice, Option, Pass, choice_of
from engine.chance import shuffled
from engine.roles.role import Slot
from engine.rules import Elimination, Tie


class Grounds(StrEnum):
    """What decided a ballot."""

    HAMMER = "hammer"
    PLEA = "plea"
    PLURALITY = "plurality"
    TIE = "tie"
    NO_MAJORITY = "no majority"
    NO_VOTES = "no votes"
    RULING = "ruling"  # a host's, whatever the votes were


@dataclass(frozen=True)
class Outcome:
    """What a ballot decided, and on what grounds."""

    grounds: Grounds
    eliminated: tuple[Slot, ...] = ()
    leaders: tuple[Choice, ...] = ()  # the choices with the most votes; in a tie, the tied
    modifiers_mattered: bool = False  # something secret made or broke a tie
    option: Option | None = None  # the split that was chosen, in a vote on doors
    undecided: int = 0  # the eliminations that are left to a further vote on the same day

    @property
    def calls_runoff(self) -> bool:
        """Return whether the tied choices go to a further vote."""
        return self.grounds is Grounds.TIE and self.undecided > 0

    @property
    def ahead_of_the_tie(self) -> tuple[Slot, ...]:
        """Return whom a tied vote eliminates outright, on a day with several eliminations."""
        return tuple(slot for slot in self.eliminated if slot not in self.leaders)


def outcome_of(ballot: Ballot, seed: str = "", purpose: str = "") -> Outcome:
    """Return how a ballot comes out if it closes as it stands. The seed settles any draw."""
    if ballot.hammer is not None:
        return _hammered_outcome(ballot, ballot.entries[ballot.hammer])
    counts = ballot.counts()
    most = max(counts.values(), default=0)
    if most == 0 and _is_still_tied(ballot):
        tied = list(ballot.choices)
        return _outcome(Grounds.TIE, _break_tie(ballot, tied, _places(ballot), seed, purpose), tied)
    if most == 0:
        # Nobody is eliminated, but in a vote on doors some doors must still be taken.
        drawn = shuffled(ballot.options, seed, purpose)[:1]
        return _outcome(Grounds.NO_VOTES, drawn, leaders=[])
    clear, tied = _ranked(ballot, counts)
    needs_majority = ballot.method.elimination is Elimination.MAJORITY
    if needs_majority and most < ballot.needed([*clear, *tied][0]):
        return Outcome(Grounds.NO_MAJORITY)
    _, seem_tied = _ranked(ballot, {choice: len(wagon) for choice, wagon in ballot.wagons.items()})
    modifiers_mattered = bool(tied) != bool(seem_tied)
    passing = Pass.NO_ELIMINATION
    if passing in tied and counts[passing] >= ballot.needed(passing):
        clear, tied = [*clear, passing], []
    if not tied:
        return _outcome(Grounds.PLURALITY, clear, clear, modifiers_mattered)
    places = _places(ballot) - len(clear)
    chosen = [*clear, *_break_tie(ballot, tied, places, seed, purpose)]
    outcome = _outcome(Grounds.TIE, chosen, tied, modifiers_mattered)
    if ballot.method.tie is Tie.RUNOFF:
        return replace(outcome, undecided=places)
    return outcome


def _is_still_tied(ballot: Ballot) -> bool:
    """Return whether it is a runoff whose tie rule needs no votes, so that silence saves nobody."""
    needs_no_votes = ballot.method.tie in (Tie.RANDOM, Tie.ALL)
    return ballot.spec.runoff and needs_no_votes and len(ballot.choices) > _places(ballot)


def _places(ballot: Ballot) -> int:
    """Return how many choices can win at the deadline. Only one can have a majority."""
    if ballot.method.elimination is Elimination.MAJORITY:
        return 1
    return ballot.method.eliminations


def _ranked(ballot: Ballot, counts: Mapping[Choice, int]) -> tuple[list[Choice], list[Choice]]:
    """Return the choices that win outright, and those that are tied for the places left.

    Nobody with fewer votes than "no elimination" is eliminated, and to equal it is to tie.
    """
    places = _places(ballot)
    clear: list[Choice] = []
    for size in sorted({count for count in counts.values() if count > 0}, reverse=True):
        level = [choice for choice in ballot.choices if counts.get(choice) == size]
        has_pass = Pass.NO_ELIMINATION in level
        if len(level) > 1 and (has_pass or len(clear) + len(level) > places):
            return clear, level
        clear += level
        if has_pass or len(clear) == places:
            break
    return clear, []


def _hammered_outcome(ballot: Ballot, hammer: BallotEntry) -> Outcome:
    chosen: Choice = hammer.voter if hammer.is_plea else _hammered_choice(ballot)
    outcome = _outcome(Grounds.PLEA if hammer.is_plea else Grounds.HAMMER, [chosen], [chosen])
    if outcome.eliminated:
        return replace(outcome, undecided=ballot.method.eliminations - 1)
    return outcome


def _hammered_choice(ballot: Ballot) -> Choice:
    counts = ballot.counts()
    enough = [choice for choice in ballot.choices if counts[choice] >= ballot.needed(choice)]
    if ballot.ruled_majority:  # which may be so low that several wagons have it
        enough.sort(key=lambda choice: (-counts[choice], _reached_its_size_at(ballot, choice)))
    return enough[0]


def _break_tie(
    ballot: Ballot, tied: list[Choice], places: int, seed: str, purpose: str
) -> list[Choice]:
    match ballot.method.tie:
        case Tie.NOBODY | Tie.RUNOFF:
            return []
        case Tie.ALL:
            return tied
        case Tie.ROLE:
            chosen = [choice for choice in tied if choice in ballot.tiebreakers_choices()]
            return chosen if len(chosen) <= places else []
        case Tie.RANDOM:
            in_order = shuffled(tied, seed, purpose)
        case Tie.FIRST:
            in_order = sorted(tied, key=lambda choice: _reached_its_size_at(ballot, choice))
    return list(takewhile(lambda choice: choice is not Pass.NO_ELIMINATION, in_order[:places]))


def _reached_its_size_at(ballot: Ballot, choice: Choice) -> int:
    """Return the place at which a wagon grew to its size. One of steered votes alone is last."""
    if places := ballot.grew_at.get(choice):
        return places[-1]
    return len(ballot.entries)


def _outcome(
    grounds: Grounds,
    chosen: Sequence[Choice],
    leaders: Sequence[Choice],
    modifiers_mattered: bool = False,
) -> Outcome:
    eliminated = tuple(choice for choice in chosen if isinstance(choice, Slot))
    option = next((choice for choice in chosen if isinstance(choice, Option)), None)
    return Outcome(grounds, eliminated, tuple(leaders), modifiers_mattered, option)


def would_hammer(ballot: Ballot, entry: BallotEntry) -> bool:
    """Return whether this entry, if it came next, would settle the ballot."""
    choice = choice_of(entry.reading)
    if choice is None or not ballot.can_be_hammered:
        return False
    # Most votes are far from it, and need no trial.
    if ballot.counts_all_alike and len(ballot.wagons.get(choice, ())) + 1 < ballot.needed(choice):
        return False
    # No earlier entry is the hammer, so the trial need not test them again.
    earliest = max(ballot.earliest_hammer, len(ballot.entries))
    trial = replace(ballot, entries=[*ballot.entries, entry], earliest_hammer=earliest)
    return trial.hammer is not None
