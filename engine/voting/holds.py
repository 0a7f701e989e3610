"""Holding a hammer or a deadline: a day ends only when its outcome rests on no guess.

Every hammer and every deadline comes to `close`. If a doubtful vote could have changed the outcome
(`engine.ballots.doubts`), the result is held and that vote's author is asked. The hold ends when:

- the voter answers, or a host rules. The ballot is counted again, and `review` either closes the
  day or, if the hammer has gone, releases the hold so that the day goes on;
- it lapses, `rules.day.hold` after the thread was told of it, or a host lets it stand. Likely votes
  then count, and unclear ones do not.

Silence never makes a hammer of a vote that may be only talk. That takes its author's yes, or a
host's word. Otherwise it is dropped, and the day goes on, which can still be put right. At a
deadline it counts, since the day must end on a guess either way, and most such votes are meant.

Where there are two rooms, their ballots are held one at a time.

With `rules.approve`, a result that has passed all this is held once more, for a host's approval.
That hold asks no voter, and never lapses. A hammer from before a takeover gets only that hold,
since the hosts may have had their reasons to play on. So does a result that depends on whether
some undated or merged votes came before the deadline, which only a host can judge.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from engine import events as ev
from engine.ballots.ballot import Ballot, BallotEntry
from engine.ballots.doubts import (
    VOID,
    decisive_doubts,
    decisive_late_votes,
    is_doubtful,
    learned_nickname,
    open_questions,
)
from engine.ballots.readings import (
    Likely,
    Unclear,
    choice_of,
    is_leaving,
    may_be_talk,
    possible_choices,
)
from engine.commands import CommandRefused, Reason
from engine.events import Event, Stage
from engine.phases.transitions import end_phase
from engine.posts import PostRef
from engine.roles.role import Slot
from engine.rules import Rules
from engine.state.game_state import GameState
from engine.state.phase_state import Phase
from engine.state.public_state import PublicState

NO_BALLOT = ""  # in an event about the whole phase, which everyone may know of
CLOCK_ERROR = timedelta(seconds=5)  # by which the time of a reading errs on the early side


def close(
    state: GameState, rules: Rules, time: datetime, let_stand_key: str | None = None
) -> Iterator[Event]:
    """End the phase at its hammer or its deadline, unless its result must be held.

    `let_stand_key` names a ballot whose hold has just ended with its doubts unanswered.
    """
    phase = state.public.phase
    if phase.taken_over and phase.is_hammered and time <= phase.taken_over:
        yield from _hold_for_approval(state, phase.taken_over)
        return
    for key, ballot in phase.binding.items():
        if key == let_stand_key or key in phase.held_before:
            continue
        closed_at = time if ballot.hammer is None else _hammer_time(ballot)
        shown = phase.tallies[key].shown_by(closed_at)
        lapse = rules.on_day(phase.number).hold
        # A guest asks nobody. Its questions reach the voters in the tallies that a host pastes.
        unasked_from = phase.tallies[key].shown_by(closed_at - lapse) if rules.as_guest else None
        doubts = decisive_doubts(ballot, shown, closed_at, lapse, unasked_from)
        if places := _latest_of_each_voter(ballot, doubts):
            if not _is_already_held(phase, key, places):
                yield ev.HoldStarted(key, time, tuple(places), by_hammer=phase.is_hammered)
            return
    if phase.deadline and votes_of_unknown_time(state.public):
        # Even a hammer is held as of the deadline, so that to strike it gives no time back.
        yield from _hold_for_approval(state, phase.deadline, at_deadline=True)
    elif rules.approve and phase.stage is not Stage.TWILIGHT:
        yield from _hold_for_approval(state, time)
    else:
        yield from end_phase(state, rules, time)


def _latest_of_each_voter(ballot: Ballot, places: list[int]) -> list[int]:
    """A voter is asked one thing at a time. An earlier vote that still matters is held next."""
    return sorted({ballot.entries[place].voter: place for place in places}.values())


def votes_of_unknown_time(public: PublicState) -> list[BallotEntry]:
    """List the votes that may have come after the deadline, if the result depends on that."""
    phase, deadline = public.phase, public.phase.deadline
    if not deadline or not _has_unknown_times(public):
        return []

    def may_be_late(entry: BallotEntry) -> bool:
        if public.undated:
            return entry.seen is not None and entry.seen + CLOCK_ERROR >= deadline
        return entry.post in phase.latest_times and phase.latest_times[entry.post] >= deadline

    return [
        ballot.entries[place]
        for ballot in phase.binding.values()
        for place in decisive_late_votes(ballot, may_be_late)
    ]


def _has_unknown_times(public: PublicState) -> bool:
    return public.undated or bool(public.phase.latest_times)


def review_after_extension(state: GameState, rules: Rules) -> Iterator[Event]:
    """Let a hammer stand that was held only because it may have missed the old deadline."""
    if _has_unknown_times(state.public) and not state.public.phase.hold:
        yield from review(state, rules)


def _is_already_held(phase: Phase, key: str, places: list[int]) -> bool:
    hold = phase.hold
    return hold is not None and hold.ballot == key and set(places) <= set(hold.places)


def _hold_for_approval(
    state: GameState, time: datetime, at_deadline: bool = False
) -> Iterator[Event]:
    phase = state.public.phase
    if phase.awaits_approval or (phase.resolves_actions and state.unruled_orders):
        return
    key = NO_BALLOT
    places: tuple[int, ...] = ()
    if phase.hold:
        key = phase.hold.ballot
        places = phase.hold.places
    by_hammer = phase.is_hammered and not at_deadline
    yield ev.HoldStarted(key, time, places, by_hammer, approval=True)


def _hammer_time(ballot: Ballot) -> datetime:
    """Return the time of the latest post that a hammer rests on. Posts can arrive out of order."""
    return max(entry.post.time for entry in ballot.counted_entries)


def close_at_deadline(state: GameState, rules: Rules) -> Iterator[Event]:
    """Close a phase whose deadline has passed, or whose hold has lapsed."""
    phase = state.public.phase
    if phase.hold and (places := unconfirmed_talk(phase).values()):
        yield from void_votes(state, rules, phase.hold.ballot, places)
    elif phase.hold:
        yield from let_stand(state, rules)
    elif rules.assists and phase.stage is Stage.NIGHT:
        yield ev.NightLeftToHosts()
    elif phase.deadline:
        yield from close(state, rules, phase.deadline)


def review(state: GameState, rules: Rules) -> Iterator[Event]:
    """After any change to a ballot, close a hammered day, or reconsider a hold."""
    phase = state.public.phase
    hold = phase.hold
    if phase.is_hammered:
        last_hammer = max(_hammer_time(ballot) for ballot in phase.binding.values())
        yield from close(state, rules, max(last_hammer, phase.hammers_from or last_hammer))
    elif hold and hold.by_hammer:
        # Everyone was told of a hold for approval, so its release names no ballot.
        yield ev.HoldReleased(NO_BALLOT if hold.approval else hold.ballot)
    elif hold:
        yield from close(state, rules, hold.time)


def let_stand(state: GameState, rules: Rules) -> Iterator[Event]:
    """Stop waiting for the held ballot's voters: likely votes stand, and questions lapse."""
    if hold := state.public.phase.hold:
        yield from close(state, rules, hold.time, let_stand_key=hold.ballot)


def approve(state: GameState, rules: Rules) -> Iterator[Event]:
    """End either kind of hold, on a host's word."""
    hold = state.public.phase.hold
    if not hold:
        raise CommandRefused(Reason.NOTHING_HELD)
    if hold.approval:
        yield from end_phase(state, rules, hold.time)
    else:
        yield from let_stand(state, rules)


def awaited_voters(phase: Phase) -> dict[Slot, int]:
    """Return the voters whose answer the hold awaits, each with their doubtful entry's place."""
    hold = phase.hold
    if not hold or hold.approval:
        return {}
    entries = phase.ballots[hold.ballot].entries
    doubtful = [place for place in hold.places if is_doubtful(entries[place].reading)]
    return {entries[place].voter: place for place in doubtful}


def unconfirmed_talk(phase: Phase) -> dict[Slot, int]:
    """Return those awaited voters whose vote is dropped unless they confirm it, with its place."""
    if not phase.hold or not phase.hold.by_hammer or phase.hold.approval:
        return {}
    entries = phase.ballots[phase.hold.ballot].entries
    awaited = awaited_voters(phase).items()
    return {slot: place for slot, place in awaited if may_be_talk(entries[place].reading)}


def void_votes(state: GameState, rules: Rules, key: str, places: Iterable[int]) -> Iterator[Event]:
    """Count a ballot again as if these entries had never been cast."""
    yield ev.VotesAmended(key, readings=tuple((place, VOID) for place in places))
    yield from review(state, rules)


def may_dispute(phase: Phase, slot: Slot) -> bool:
    """Return whether a voter may dispute the hold. The hosts hear once from each that it awaits."""
    return slot in awaited_voters(phase) and slot not in phase.disputers


def questioned_vote(phase: Phase, rules: Rules, slot: Slot, time: datetime) -> BallotEntry | None:
    """Return the vote about which a player has been asked, unless the question has lapsed."""
    key = phase.ballot_of(slot)
    if not key:
        return None
    ballot = phase.ballots[key]
    awaited = awaited_voters(phase)
    asked = open_questions(ballot, time, rules.on_day(phase.number).hold) | awaited
    if slot not in asked:
        return None
    vote = ballot.entries[asked[slot]]
    if is_leaving(vote.reading) and slot not in awaited:
        return None  # they were told to use the markup, and only a hold asks them for less
    return vote


def place_asked_about(phase: Phase, slot: Slot, post: PostRef) -> int | None:
    """Return the place of the entry that the hold asks about, if this post could answer it."""
    hold = phase.hold
    place = awaited_voters(phase).get(slot)
    if not hold or place is None or post.time < hold.time:
        return None
    last_counted = phase.ballots[hold.ballot].counted_entries[-1]
    return place if last_counted.post.is_before(post) else None


def place_left_by(phase: Phase, ballot: Ballot, vote: BallotEntry) -> int | None:
    """Return the place of a held try to leave a wagon, if this new vote leaves it too."""
    place = awaited_voters(phase).get(vote.voter)
    if place is None or not is_leaving(ballot.entries[place].reading):
        return None
    if isinstance(vote.reading, Unclear):
        return place if is_leaving(vote.reading) else None
    return None if choice_of(vote.reading) == ballot.votes.get(vote.voter) else place


def place_answered_by(phase: Phase, ballot: Ballot, vote: BallotEntry) -> int | None:
    """Return the place of the held entry that a new vote confirms or makes clear, if any.

    A new vote cannot overturn a held one, or its voter could take back a hammer.
    """
    place = awaited_voters(phase).get(vote.voter)
    if place is None or isinstance(vote.reading, Likely | Unclear):
        return None  # one guess does not settle another
    asked = ballot.entries[place].reading
    # Words that fit nobody could be made to mean anything, so there it takes a host.
    allowed = [ballot.votes.get(vote.voter), *possible_choices(asked)]
    if choice_of(vote.reading) not in allowed:
        return None
    return place


def take_answer(
    state: GameState, rules: Rules, key: str, place: int, answer: BallotEntry
) -> Iterator[Event]:
    """Give a held entry the reading of its voter's answer, and count again."""
    if learned := learned_nickname(state.public.phase.ballots[key], answer):
        yield ev.NicknameLearned(*learned)
    yield ev.VotesAmended(key, readings=((place, answer.reading),))
    yield from review(state, rules)
