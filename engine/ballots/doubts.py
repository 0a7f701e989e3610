"""No flip on a guess: find the doubtful entries on which a ballot's outcome depends."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

from engine.ballots.ballot import Ballot, BallotEntry
from engine.ballots.outcomes import Grounds, outcome_of
from engine.ballots.readings import Choice, Doubt, Likely, Reading, Unclear, choice_of
from engine.ballots.spec import Venue
from engine.roles.role import Slot
from engine.rules import Tie

VOID = Unclear("", doubt=Doubt.MARKUP)  # the reading of an entry that neither counts nor asks


def is_doubtful(reading: Reading) -> bool:
    """Return whether a reading is a guess, or a question that its voter can answer."""
    return isinstance(reading, Likely) or (isinstance(reading, Unclear) and reading.is_question)


def likely_votes(ballot: Ballot) -> list[int]:
    """List the places of the likely votes that are on a wagon."""
    entries = ballot.entries
    return [place for place in ballot.standing_votes if isinstance(entries[place].reading, Likely)]


def open_questions(ballot: Ballot, time: datetime, lapse: timedelta) -> dict[Slot, int]:
    """Return the place of each voter's unclear vote, unless its question has lapsed."""
    questions = {}
    for voter, place in ballot.questions.items():
        entry = ballot.entries[place]
        asked_at = entry.seen or entry.post.time
        if time - asked_at < lapse:
            questions[voter] = place
    return questions


def decisive_doubts(
    ballot: Ballot, shown: int, time: datetime, lapse: timedelta, unasked_from: int | None = None
) -> list[int]:
    """List the places of the doubtful entries that could change the outcome at this time.

    The first `shown` entries have been in a tally, so the likely votes among them stand. No
    question from the place `unasked_from` on has lapsed, since its voter may not have seen it.
    """
    likely = [place for place in likely_votes(ballot) if place >= shown]
    asked = list(open_questions(ballot, time, lapse).values())
    if unasked_from is not None:
        asked = [place for place in ballot.questions.values() if place >= unasked_from]
    if not likely and not asked:
        return []
    # Count no further than the hammer: it is not saved by votes that came after it.
    ballot = replace(ballot, entries=ballot.counted_entries)
    decisive_alone = [place for place in likely if _could_change(ballot, likely=[place], asked=[])]
    decisive_alone += [place for place in asked if _could_change(ballot, likely=[], asked=[place])]
    if decisive_alone:
        return sorted(decisive_alone)
    if _could_change(ballot, likely, asked):
        return sorted(likely + asked)
    return []


def decisive_late_votes(ballot: Ballot, may_be_late: Callable[[BallotEntry], bool]) -> list[int]:
    """List the places of undated entries that may have missed the deadline, if that matters.

    Their order is known, so the deadline fell before all of them, between two, or after all.
    """
    ballot = replace(ballot, entries=ballot.counted_entries)
    places = [
        place
        for place, entry in enumerate(ballot.entries)
        if may_be_late(entry) and entry.reading != VOID
    ]
    _, result = _result(ballot)
    for first_late in range(len(places)):
        _, without_late = _result(ballot.amended(dict.fromkeys(places[first_late:], VOID)))
        if without_late != result:
            return places
    return []


def _could_change(ballot: Ballot, likely: list[int], asked: list[int]) -> bool:
    """Try the ballot without the likely votes, and with the questions leaning to each choice."""
    without_likely: dict[int, Reading] = dict.fromkeys(likely, VOID)
    meanings = {place: _meanings(ballot, place) for place in asked}
    trials = [without_likely]
    for leaning in set[Choice | None]().union(*meanings.values()):
        trial = dict(without_likely)
        for place, fits in meanings.items():
            trial[place] = leaning if leaning in fits else fits[0]
        trials.append(trial)
    result = _result(ballot)
    return any(_result(ballot.amended(trial)) != result for trial in trials)


def _meanings(ballot: Ballot, place: int) -> list[Choice | None]:
    """List what an unclear vote could mean. Words that fit no choice could mean any."""
    entry = ballot.entries[place]
    question = entry.reading
    assert isinstance(question, Unclear)
    if question.doubt is Doubt.LEAVING:
        return [None]  # without its markup it joins no wagon, whomever it names
    choices = ballot.choices_of(entry.voter)
    fitting: list[Choice | None] = [choice for choice in question.fits if choice in choices]
    return fitting or list(choices) or [None]


def _result(ballot: Ballot) -> tuple[bool, object]:
    """Return as much of the outcome as matters when two countings are compared."""
    outcome = outcome_of(ballot)
    hammered = ballot.hammer is not None
    is_drawn = ballot.method.tie is Tie.RANDOM and outcome.grounds in (
        Grounds.TIE,
        Grounds.NO_VOTES,
    )
    if is_drawn or outcome.calls_runoff:
        # Who is in the draw, not who wins it, so that a hold says nothing about the seed.
        return hammered, (outcome.leaders, set(outcome.ahead_of_the_tie))
    return hammered, outcome.option or set(outcome.eliminated)


def learned_nickname(ballot: Ballot, entry: BallotEntry) -> tuple[str, Choice] | None:
    """Return the nickname that a sure vote explains, by following its voter's doubtful one."""
    choice = choice_of(entry.reading)
    if choice is None or isinstance(entry.reading, Likely):
        return None
    if choice == entry.voter:
        return None  # their words may have been "me"
    # A nickname holds for everyone from then on. A room's is its secret, and door letters change.
    if ballot.venue is Venue.ROOM or ballot.options:
        return None
    place = ballot.questions.get(entry.voter)
    if place is None:
        place = ballot.wagons.get(choice, {}).get(entry.voter)
    if place is None:
        return None
    earlier = ballot.entries[place].reading
    if isinstance(earlier, Likely):
        return earlier.text, choice
    if isinstance(earlier, Unclear) and earlier.doubt is Doubt.NAME and choice in earlier.fits:
        return earlier.text, choice
    return None
