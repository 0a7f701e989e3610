"""A day ends only when its outcome rests on no guess. Until then it is held."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from engine import events as ev
from engine.ballot import MAIN, Entry
from engine.commands import IgnorePost, SetAlias
from engine.doubts import VOID, doubts, open_questions, settles
from engine.events import Event
from engine.phases import end_phase
from engine.readings import Likely, Reading, Unclear, choice_of, nickname, possible_choices
from engine.roles import Slot
from engine.rules import Rules
from engine.state import Phase, State


def close(state: State, rules: Rules, time: datetime) -> Iterator[Event]:
    """At a hammer or a deadline."""
    phase = state.table.phase
    ballot = phase.ballots.get(MAIN)
    places = doubts(ballot, phase.shown_by(time), time, rules.lapse) if ballot else []
    if not places:
        yield from end_phase(state, rules, time)
    elif not phase.hold or not set(places) <= set(phase.hold.places):
        yield ev.Hold(time, tuple(places), by_hammer=bool(ballot and ballot.hammer is not None))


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
        yield from end_phase(state, rules, hold.time)


def doubters(phase: Phase) -> dict[Slot, int]:
    """Those whose word the hold awaits, each with their doubtful entry."""
    entries = phase.ballots[MAIN].entries
    places = phase.hold.places if phase.hold else ()
    return {entries[at].voter: at for at in places if _is_doubtful(entries[at].reading)}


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
    ballot = state.table.phase.ballots.get(MAIN)
    entries = enumerate(ballot.entries if ballot else ())
    places = [at for at, one in entries if one.post.number == ruling.number and one.reading != VOID]
    if places:
        yield ev.Erasure(ruling.number)
        yield from _amend(state, rules, dict.fromkeys(places, VOID))


def _amend(state: State, rules: Rules, readings: dict[int, Reading]) -> Iterator[Event]:
    if readings:
        yield ev.Amendment(MAIN, tuple(readings.items()))
        yield from review(state, rules)


def _is_doubtful(reading: Reading) -> bool:
    return isinstance(reading, Likely) or (isinstance(reading, Unclear) and reading.is_question)
