"""Votes as they arrive, and when the thread is due a tally."""

from collections.abc import Iterator
from datetime import datetime

from engine import events as ev
from engine import holds
from engine.ballot import MAIN, Entry, Move
from engine.commands import CastVote, Confirm, Plead, RequestTally
from engine.doubts import settles
from engine.events import Event
from engine.readings import Unclear, possible_choices
from engine.rules import Rules
from engine.state import State
from engine.table import Phase


def cast_vote(state: State, rules: Rules, vote: CastVote) -> Iterator[Event]:
    phase, slot, post = state.table.phase, vote.slot, vote.post
    ballot = phase.ballots.get(vote.ballot)
    if not ballot or slot not in ballot.voters:
        return
    if phase.paused_at(post.time):
        yield ev.Rebuff(slot, post, "paused")
        return
    entries = [Entry(slot, ballot.admit(reading), post, vote.now) for reading in vote.readings]
    if phase.hold and post.time >= phase.hold.time:
        if (place := holds.answered(phase, entries[-1])) is not None:
            yield from holds.take_answer(state, rules, place, entries[-1])
            return
        first = slot in holds.doubters(phase) and slot not in phase.protesters
        if first and not isinstance(entries[-1].reading, Unclear):
            yield ev.Protest(slot, post)
    # A post that surfaces late does not undo what its author has said since.
    if not phase.covers(post.time) or post.time < phase.last_votes.get(slot, post.time):
        return
    for entry in entries:
        if settled := settles(ballot, entry):
            yield ev.Nickname(*settled)
        yield ev.Vote(vote.ballot, entry)
        if isinstance(entry.reading, Unclear):
            yield ev.VoteQuery(slot, entry.reading, post)
    yield from holds.review(state, rules)


def confirm(state: State, rules: Rules, command: Confirm) -> Iterator[Event]:
    """A vote for the one thing that the doubtful vote was taken to mean."""
    slot = command.slot
    if not (asked := holds.open_doubt(state.table.phase, rules, slot, command.post.time)):
        return
    old, choices = asked.reading, possible_choices(asked.reading)
    if len(choices) == 1 and not (isinstance(old, Unclear) and old.hosts):
        yield from cast_vote(state, rules, CastVote(slot, choices, command.post, command.now))


def plead(state: State, rules: Rules, plea: Plead) -> Iterator[Event]:
    phase, slot, post = state.table.phase, plea.slot, plea.post
    ballot = phase.ballots.get(MAIN)
    if not rules.no_contest or not ballot or phase.hold or not phase.covers(post.time):
        return
    if phase.paused_at(post.time):
        yield ev.Rebuff(slot, post, "paused")
    elif ballot.may_plead(slot):
        yield ev.Vote(MAIN, Entry(slot, None, post, move=Move.PLEAD))
        yield from holds.review(state, rules)
    elif slot in ballot.voters:
        yield ev.Rebuff(slot, post, "not leading")


def request_tally(state: State, rules: Rules, request: RequestTally) -> Iterator[Event]:
    phase = state.table.phase
    if not phase.ballots or not phase.covers(request.time) or request.slot in state.table.flips:
        return
    fresh = phase.last_tally and request.time < phase.last_tally + rules.tally_cooldown
    if phase.changed or not fresh:
        yield ev.TallyRequest(request.slot)


def tally_time(phase: Phase, rules: Rules) -> datetime | None:
    """When the next tally falls due, if nothing else happens first."""
    if not phase.ballots or not phase.opened or phase.hold:
        return None
    earliest = phase.last_tally + rules.tally_cooldown if phase.last_tally else phase.opened
    if phase.requested or (phase.changed and phase.posts >= rules.tally_posts):
        return earliest
    if phase.changed:
        return max(earliest, (phase.last_tally or phase.opened) + rules.tally_after)
    return None
