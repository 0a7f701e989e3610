"""Votes as they arrive, and when the thread is due a tally."""

from collections.abc import Iterator
from datetime import datetime

from engine import events as ev
from engine.ballot import Pass
from engine.commands import CastVote, RequestTally, Unclear
from engine.events import Event
from engine.phases import end_phase
from engine.rules import Rules
from engine.state import Phase, State


def cast_vote(state: State, rules: Rules, vote: CastVote) -> Iterator[Event]:
    phase, slot, choice, post = state.table.phase, vote.slot, vote.choice, vote.post
    ballot = phase.ballots.get(vote.ballot)
    if not ballot or slot not in ballot.electorate or not phase.covers(post.time):
        return
    # A post that surfaces late does not undo what its author has said since.
    if post.time < phase.last_votes.get(slot, post.time):
        return
    if isinstance(choice, Unclear) or (
        choice is not None and not isinstance(choice, Pass) and choice not in ballot.candidates
    ):
        yield ev.VoteQuery(slot, choice, post)
        return
    yield ev.Vote(vote.ballot, slot, choice, post)
    if ballot.hammer(rules):
        yield from end_phase(state, rules, max(phase.last_votes.values()))


def request_tally(state: State, rules: Rules, request: RequestTally) -> Iterator[Event]:
    phase = state.table.phase
    if not phase.ballots or not phase.covers(request.time) or request.slot in state.table.flips:
        return
    fresh = phase.last_tally and request.time < phase.last_tally + rules.tally_cooldown
    if phase.changed or not fresh:
        yield ev.TallyRequest(request.slot)


def tally_time(phase: Phase, rules: Rules) -> datetime | None:
    """When the next tally falls due, if nothing else happens first."""
    if not phase.ballots or not phase.opened:
        return None
    earliest = phase.last_tally + rules.tally_cooldown if phase.last_tally else phase.opened
    if phase.requested or (phase.changed and phase.posts >= rules.tally_posts):
        return earliest
    if phase.changed:
        return max(earliest, (phase.last_tally or phase.opened) + rules.tally_after)
    return None
