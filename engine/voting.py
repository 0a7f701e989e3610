"""Votes as they arrive, and when a ballot is due a tally."""

from collections.abc import Iterator
from datetime import datetime

from engine import events as ev
from engine import holds
from engine.ballot import MAIN, Entry, Move, Venue
from engine.commands import CastVote, Confirm, Plead, PostTally, RequestTally
from engine.doubts import settles
from engine.events import Event
from engine.phase import Phase
from engine.readings import Unclear, possible_choices
from engine.rules import Rules
from engine.state import State


def cast_vote(state: State, rules: Rules, vote: CastVote) -> Iterator[Event]:
    phase, key, slot, post = state.table.phase, vote.ballot, vote.slot, vote.post
    ballot = phase.ballots.get(key)
    # A room that has decided keeps its voters, even one who has died since.
    if not ballot or slot not in ballot.voters or slot in state.table.flips:
        return
    if phase.paused_at(post.time):
        yield ev.Rebuff(slot, post, "paused")
        return
    entries = [Entry(slot, ballot.admit(reading), post, vote.now) for reading in vote.readings]
    if phase.hold and post.time >= phase.hold.time and key == phase.hold.ballot:
        if (place := holds.answered(phase, ballot, entries[-1])) is not None:
            yield from holds.take_answer(state, rules, key, place, entries[-1])
            return
        if holds.may_protest(phase, slot) and not isinstance(entries[-1].reading, Unclear):
            yield ev.Protest(key, slot, post)
    if not phase.covers(post.time) and ballot.venue is not Venue.THREAD:
        yield ev.Rebuff(slot, post, "closed")
    if not phase.covers(post.time) or ballot.is_stale(slot, post.time):
        return
    was_open = ballot.hammer is None
    for entry in entries:
        if settled := settles(ballot, entry):
            yield ev.Nickname(*settled)
        if not (ballot.is_strict and isinstance(entry.reading, Unclear)):
            yield ev.Vote(key, entry)
        if isinstance(entry.reading, Unclear):
            yield ev.VoteQuery(key, slot, entry.reading, post)
    if was_open and ballot.hammer is not None and not phase.is_hammered:
        yield ev.Tally(key, vote.now)  # this room has decided, and waits for the other
    yield from holds.review(state, rules)


def confirm(state: State, rules: Rules, command: Confirm) -> Iterator[Event]:
    """A vote for the one thing that the doubtful vote was taken to mean."""
    phase, slot = state.table.phase, command.slot
    if not (asked := holds.open_doubt(phase, rules, slot, command.post.time)):
        return
    old, choices = asked.reading, possible_choices(asked.reading)
    if not command.agrees:
        if holds.may_protest(phase, slot):
            yield ev.Protest(phase.ballot_of(slot), slot, command.post)
    elif len(choices) == 1 and not (isinstance(old, Unclear) and old.hosts):
        vote = CastVote(slot, choices, command.post, command.now, phase.ballot_of(slot))
        yield from cast_vote(state, rules, vote)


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
    phase, slot = state.table.phase, request.slot
    if not phase.ballots or not phase.covers(request.time) or slot in state.table.flips:
        return
    for key, seen in phase.tallies.items():
        ballot = phase.ballots[key]
        fresh = seen.last and request.time < seen.last + rules.tally_cooldown
        theirs = ballot.venue is not Venue.ROOM or slot is None or slot in ballot.voters
        if theirs and (seen.changed or not fresh):
            yield ev.TallyRequest(key, slot)


def post_tally(phase: Phase, command: PostTally) -> Iterator[Event]:
    for key in phase.tallies if phase.opened else ():
        if command.ballot in ("", key):
            yield ev.Tally(key, command.time)


def tally_times(phase: Phase, rules: Rules) -> dict[str, datetime]:
    """When each ballot's next tally falls due, if nothing else happens first."""
    times = {}
    for key, seen in phase.tallies.items():
        if not phase.opened or phase.hold:
            break
        earliest = seen.last + rules.tally_cooldown if seen.last else phase.opened
        if seen.requested or (seen.changed and seen.posts >= rules.tally_posts):
            times[key] = earliest
        elif seen.changed:
            times[key] = max(earliest, (seen.last or phase.opened) + rules.tally_after)
    return times
