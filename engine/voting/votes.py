"""Votes and pleas as they arrive. holds.py decides whether one has ended the day."""

from collections.abc import Iterator

from engine import commands as cmd
from engine import events as ev
from engine.ballots.admission import admit
from engine.ballots.ballot import Ballot, BallotEntry, EntryKind
from engine.ballots.doubts import learned_nickname
from engine.ballots.locks import locked_choice, under_lock
from engine.ballots.readings import Choice, Doubt, Unclear, choice_of, is_leaving, possible_choices
from engine.ballots.spec import MAIN, Venue
from engine.events import Event
from engine.rules import Rules
from engine.state.game_state import GameState
from engine.state.phase_state import Phase
from engine.voting import holds


def cast_vote(state: GameState, rules: Rules, vote: cmd.CastVote) -> Iterator[Event]:
    """Count one post's votes, or take them as its author's answer to a hold."""
    phase = state.public.phase
    ballot = phase.ballots.get(vote.ballot)
    # A room that has decided keeps its voters, even one who has died since.
    if not ballot or vote.slot not in ballot.voters or vote.slot in state.public.flips:
        return
    if phase.paused_at(vote.post.time):
        yield ev.RequestRefused(vote.slot, vote.post, "paused")
        return
    entries = _entries(phase, rules, ballot, vote)

    if phase.hold and phase.hold.ballot == vote.ballot and vote.post.time >= phase.hold.time:
        last_word = entries[-1]
        if (place := holds.place_left_by(phase, ballot, last_word)) is not None:
            yield from _leave_wagon(state, rules, ballot, place, last_word)
            return
        place = holds.place_answered_by(phase, ballot, last_word)
        if place is not None:
            yield from holds.take_answer(state, rules, vote.ballot, place, last_word)
            return
        place = holds.unconfirmed_talk(phase).get(vote.slot)
        if place is not None and _goes_back_on(ballot.entries[place], last_word):
            if phase.is_open_at(vote.post.time):
                yield from _add_entry(ballot, last_word)
            yield from holds.void_votes(state, rules, vote.ballot, [place])
            return
        if holds.may_dispute(phase, vote.slot) and not isinstance(last_word.reading, Unclear):
            yield ev.HoldDisputed(vote.ballot, vote.slot, vote.post)

    if not phase.is_open_at(vote.post.time):
        if ballot.venue is not Venue.THREAD:
            yield ev.RequestRefused(vote.slot, vote.post, "closed")
        return
    if ballot.has_voted_since(vote.slot, vote.post.time):
        return  # a post that surfaces late does not undo what its author has said since

    was_open = ballot.hammer is None
    for entry in entries:
        yield from _add_entry(ballot, entry)
    if was_open and ballot.hammer is not None and not phase.is_hammered:
        yield ev.TallyPosted(vote.ballot, vote.now)  # this room has decided, and awaits the other
    yield from holds.review(state, rules)


def _entries(phase: Phase, rules: Rules, ballot: Ballot, vote: cmd.CastVote) -> list[BallotEntry]:
    """Return a post's votes as the ballot takes them. A locked voter gets one refusal at most."""
    locked_on = _locked_on(phase, rules, ballot, vote)
    readings = vote.readings if locked_on is None else vote.readings[-1:]
    admitted = [under_lock(admit(ballot, reading, vote.slot), locked_on) for reading in readings]
    return [BallotEntry(vote.slot, reading, vote.post, seen=vote.now) for reading in admitted]


def _locked_on(phase: Phase, rules: Rules, ballot: Ballot, vote: cmd.CastVote) -> Choice | None:
    """A likely vote settles once a tally has shown it for as long as a question stays open."""
    if not ballot.method.locked or vote.slot in holds.awaited_voters(phase):
        return None
    shown_before = vote.post.time - rules.on_day(phase.number).hold
    return locked_choice(ballot, vote.slot, phase.tallies[vote.ballot].shown_by(shown_before))


def _goes_back_on(held: BallotEntry, answer: BallotEntry) -> bool:
    """Return whether a voter's answer is an unvote, or a vote for something else."""
    if isinstance(answer.reading, Unclear):
        return answer.reading.is_unvote
    return choice_of(answer.reading) != choice_of(held.reading)


def _leave_wagon(
    state: GameState, rules: Rules, ballot: Ballot, place: int, answer: BallotEntry
) -> Iterator[Event]:
    """Count a held entry as an unvote. If the answer is a new vote too, that waits its turn."""
    if possible_choices(answer.reading) and state.public.phase.is_open_at(answer.post.time):
        yield from _add_entry(ballot, answer)
    yield ev.VotesAmended(ballot.spec.key, readings=((place, None),))
    yield from holds.review(state, rules)


def _changes_nothing(ballot: Ballot, entry: BallotEntry) -> bool:
    """Return whether it lacks the markup, but only says how its voter already stands."""
    reading = entry.reading
    if not isinstance(reading, Unclear) or reading.doubt is not Doubt.MARKUP:
        return False
    if ballot.is_strict or ballot.hammer is not None or entry.voter in ballot.questions:
        return False
    if entry.voter in ballot.votes:
        return ballot.votes[entry.voter] in reading.fits
    return reading.is_unvote


def _add_entry(ballot: Ballot, entry: BallotEntry) -> Iterator[Event]:
    key = ballot.spec.key
    if _changes_nothing(ballot, entry):
        return
    if learned := learned_nickname(ballot, entry):
        yield ev.NicknameLearned(*learned)
    if not isinstance(entry.reading, Unclear):
        yield ev.VoteCast(key, entry)
        return
    if not ballot.is_strict:
        yield ev.VoteCast(key, entry)  # it does not count, but an answer can amend it
    yield ev.VoteQuestioned(key, entry.voter, entry.reading, entry.post)


def confirm_vote(state: GameState, rules: Rules, command: cmd.ConfirmVote) -> Iterator[Event]:
    """Take "yes" as a vote for the one choice that a doubtful vote fits, and "no" as a denial."""
    phase = state.public.phase
    slot = command.slot
    doubtful = holds.questioned_vote(phase, rules, slot, command.post.time)
    if not doubtful:
        return
    key = phase.ballot_of(slot)
    if not command.agrees:
        if (place := holds.unconfirmed_talk(phase).get(slot)) is not None:
            yield from holds.void_votes(state, rules, key, [place])
        elif holds.may_dispute(phase, slot):
            yield ev.HoldDisputed(key, slot, command.post)
        return
    choices = (None,) if is_leaving(doubtful.reading) else possible_choices(doubtful.reading)
    might_mean_a_host = isinstance(doubtful.reading, Unclear) and doubtful.reading.hosts
    if len(choices) == 1 and not might_mean_a_host:
        vote = cmd.CastVote(slot, choices, command.post, command.now, key)
        yield from cast_vote(state, rules, vote)


def plead_no_contest(state: GameState, rules: Rules, plea: cmd.PleadNoContest) -> Iterator[Event]:
    """Let the player with the largest wagon end the day, where the rules allow it."""
    phase = state.public.phase
    ballot = phase.ballots.get(MAIN)
    is_allowed = rules.on_day(phase.number).no_contest
    if not is_allowed or not ballot or phase.hold or not phase.is_open_at(plea.post.time):
        return
    if phase.paused_at(plea.post.time):
        yield ev.RequestRefused(plea.slot, plea.post, "paused")
    elif ballot.may_plead(plea.slot):
        yield ev.VoteCast(MAIN, BallotEntry(plea.slot, None, plea.post, kind=EntryKind.PLEAD))
        yield from holds.review(state, rules)
    elif plea.slot in ballot.voters:
        yield ev.RequestRefused(plea.slot, plea.post, "not leading")


def refuse_misplaced_vote(state: GameState, vote: cmd.NoteMisplacedVote) -> Iterator[Event]:
    """Tell a player who has voted in the thread that their ballot is held elsewhere."""
    if state.public.phase.is_open_at(vote.post.time):
        yield ev.RequestRefused(vote.slot, vote.post, "elsewhere")
