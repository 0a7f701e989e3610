"""The way into the engine."""

from collections.abc import Iterator
from typing import assert_never

from engine import actions, holds, phases, voting
from engine import commands as cmd
from engine import events as ev
from engine.events import Event, Stage
from engine.rules import Rules
from engine.state import State


def play(state: State, rules: Rules, command: cmd.Command) -> Iterator[Event]:
    """Each event is applied before it is yielded, so the rules and the caller see its effect."""
    for event in _decide(state, rules, command):
        state.apply(event)
        yield event


def _decide(state: State, rules: Rules, command: cmd.Command) -> Iterator[Event]:
    phase = state.table.phase
    match command:
        case cmd.Deal():
            yield from phases.deal_roles(state, command)
        case cmd.Begin(time):
            yield ev.PhaseStart(Stage.DAY, 1, time, rules.method)
        case cmd.Open(time, deadline):
            yield ev.Opening(time, deadline)
        case cmd.EndPhase() | cmd.Expire() | cmd.Approve() if phase.hold:
            yield from holds.let_stand(state, rules)
        case cmd.Approve():
            pass
        case cmd.EndPhase(time):
            if phase.covers(time):
                yield ev.Curtailment(time)
        case cmd.Expire():
            if phase.deadline:
                yield from holds.close(state, rules, phase.deadline)
        case cmd.Extend(by, outage, stage):
            if phase.deadline and stage in ("", phase.stage):
                yield ev.Extension(phase.deadline + by, outage)
        case cmd.Speak(post, slot):
            if phase.covers(post.time):
                yield ev.Speech(post, slot)
        case cmd.CastVote():
            yield from voting.cast_vote(state, rules, command)
        case cmd.Confirm():
            yield from voting.confirm(state, rules, command)
        case cmd.SetAlias():
            yield from holds.set_alias(state, rules, command)
        case cmd.IgnorePost():
            yield from holds.ignore_post(state, rules, command)
        case cmd.NoteShown(time):
            if phase.awaits_showing:
                yield ev.Showing(time, time + rules.lapse)
        case cmd.RequestTally():
            yield from voting.request_tally(state, rules, command)
        case cmd.PostTally(time):
            if phase.ballots and phase.opened:
                yield ev.Tally(time)
        case cmd.Act() | cmd.Hedge() | cmd.Withdraw():
            yield from actions.take_order(state, command)
        case cmd.Ask():
            yield actions.answer(state, command)
        case _:
            assert_never(command)
