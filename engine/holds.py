"""A day ends only when its outcome rests on no guess. Until then it is held."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from engine import events as ev
from engine.ballot import MAIN, Entry, Move
from engine.commands import CountPost, IgnorePost, Objection, SetAlias
from engine.doubts import VOID, doubts, open_questions, settles
from engine.events import Event, Stage
from engine.phases import end_phase
from engine.readings import Likely, Reading, Unclear, choice_of, nickname, possible_choices
from engine.roles import Slot
from engine.rules import Rules
from engine.state import State
from engine.table import Phase


def close(state: State, rules: Rules, time: datetime) -> Iterator[Event]:
    """At a hammer or a deadline."""
    phase = state.table.phase
    ballot = phase.ballots.get(MAIN)
    places = doubts(ballot, phase.shown_by(time), time, rules.lapse) if ballot else []
    if not places:
        yield from _finish(state, rules, time)
    elif not phase.hold or not set(places) <= set(phase.hold.places):
        yield ev.Hold(time, tuple(places), _is_hammered(phase))


def _finish(state: State, rules: Rules, time: datetime) -> Iterator[Event]:
    phase = state.table.phase
    if not rules.approve or phase.stage is Stage.TWILIGHT:
        yield from end_phase(state, rules, time)
    elif not phase.awaits_approval and (phase.ballots or not state.unruled):
        places = phase.hold.places if phase.hold else ()
        yield ev.Hold(time, places, _is_hammered(phase), approval=True)


def _is_hammered(phase: Phase) -> bool:
    return any(ballot.hammer is not None for ballot in phase.ballots.values())


def review(state: State, rules: Rules) -> Iterator[Event]:
    """After any change to the ballot."""
    phase = state.table.phase
    ballot = phase.ballots[MAIN]
    if ballot.hammer is not None:
        counted = ballot.entries[: ballot.hammer + 1]
        yield from close(state, rules, max(entry.post.time for entry in counted))
    elif phase.hold and phase.hold.by_hammer:
        yield ev.Release()
    elif phase.hold:
        yield from close(state, rules, phase.hold.time)


def let_stand(state: State, rules: Rules) -> Iterator[Event]:
    """Likely votes stand, and questions lapse."""
    if hold := state.table.phase.hold:
        yield from _finish(state, rules, hold.time)


def approve(state: State, rules: Rules) -> Iterator[Event]:
    if not (hold := state.table.phase.hold):
        raise Objection("not held")
    if hold.approval:
        yield from end_phase(state, rules, hold.time)
    else:
        yield from let_stand(state, rules)


def doubters(phase: Phase) -> dict[Slot, int]:
    """Those whose word the hold awaits, each with their doubtful entry."""
    if not phase.hold or phase.hold.approval:
        return {}
    entries = phase.ballots[MAIN].entries
    return {entries[at].voter: at for at in phase.hold.places if _is_doubtful(entries[at].reading)}


def open_doubt(phase: Phase, rules: Rules, slot: Slot, time: datetime) -> Entry | None:
    """The vote about which this slot has been asked, unless the question has lapsed."""
    ballot = phase.ballots[MAIN]
    place = doubters(phase).get(slot, open_questions(ballot, time, rules.lapse).get(slot))
    return None if place is None else ballot.entries[place]


def answered(phase: Phase, entry: Entry) -> int | None:
    """The entry that this new vote confirms or makes clear. It cannot overturn one."""
    ballot, place = phase.ballots[MAIN], doubters(phase).get(entry.voter)
    if place is None or isinstance(entry.reading, Unclear):
        return None
    # Words that fit nobody could be made to mean anything, so there it takes a host.
    allowed = [ballot.votes.get(entry.voter), *possible_choices(ballot.entries[place].reading)]
    return place if choice_of(entry.reading) in allowed else None


def take_answer(state: State, rules: Rules, place: int, answer: Entry) -> Iterator[Event]:
    ballot = state.table.phase.ballots[MAIN]
    if isinstance(ballot.entries[place].reading, Likely):
        answer = replace(answer, reading=choice_of(answer.reading))
    if settled := settles(ballot, answer):
        yield ev.Nickname(*settled)
    yield from _amend(state, rules, {place: answer.reading})


def set_alias(state: State, rules: Rules, ruling: SetAlias) -> Iterator[Event]:
    yield ev.Alias(ruling.text, ruling.slot)
    if ballot := state.table.phase.ballots.get(MAIN):
        # Only what still stands is read again: the rest is history that players have acted on.
        waiting = () if ballot.hammer is None else range(ballot.hammer, len(ballot.entries))
        standing = [at for wagon in ballot.wagons.values() for at in wagon.values()]
        readings: dict[int, Reading] = {
            at: ballot.admit(ruling.slot)
            for at in [*standing, *ballot.questions.values(), *waiting]
            if isinstance(old := ballot.entries[at].reading, Likely | Unclear)
            and _is_doubtful(old)
            and nickname(old.text) == nickname(ruling.text)
        }
        yield from _amend(state, rules, readings)


def ignore_post(state: State, rules: Rules, ruling: IgnorePost) -> Iterator[Event]:
    if not (places := _cast(state.table.phase, ruling.number)):
        raise Objection("no vote")
    yield ev.Erasure(ruling.number)
    yield from _amend(state, rules, dict.fromkeys(places, VOID))


def count_post(state: State, rules: Rules, ruling: CountPost) -> Iterator[Event]:
    """A post that was taken for no vote at all joins the count now."""
    phase, slot, post = state.table.phase, ruling.slot, ruling.post
    ballot, places = phase.ballots.get(MAIN), _cast(phase, post.number)
    if not ballot or not phase.covers(post.time) or slot not in ballot.voters:
        raise Objection("no post")
    if ruling.choice is not None and ruling.choice not in ballot.choices:
        raise Objection("dead")
    if not places and post.time < phase.last_votes.get(slot, post.time):
        raise Objection("voted since")
    yield ev.Recount(slot, post, ruling.choice)
    if not places:
        yield ev.Vote(MAIN, Entry(slot, VOID, post))
    yield from _amend(state, rules, {max(places or [len(ballot.entries) - 1]): ruling.choice})


def reset_votes(state: State, rules: Rules) -> Iterator[Event]:
    if not (places := _cast(state.table.phase)):
        raise Objection("no vote")
    yield ev.Reset()
    yield from _amend(state, rules, dict.fromkeys(places, VOID))


def _cast(phase: Phase, number: int | None = None) -> list[int]:
    """The places of the votes and pleas in one post, or in all."""
    entries = phase.ballots[MAIN].entries if phase.ballots else ()
    return [
        at
        for at, one in enumerate(entries)
        if one.move in (Move.VOTE, Move.PLEAD) and one.reading != VOID
        if number in (None, one.post.number)
    ]


def _amend(state: State, rules: Rules, readings: dict[int, Reading]) -> Iterator[Event]:
    if readings:
        yield ev.Amendment(MAIN, tuple(readings.items()))
        yield from review(state, rules)


def _is_doubtful(reading: Reading) -> bool:
    return isinstance(reading, Likely) or (isinstance(reading, Unclear) and reading.is_question)
