"""The way into the engine."""

from collections.abc import Iterator
from typing import assert_never

from engine import actions, briefings, chats, daytime, holds, phases, voting
from engine import commands as cmd
from engine import events as ev
from engine.events import Event
from engine.rules import Rules
from engine.state import State


def play(state: State, rules: Rules, command: cmd.Command) -> Iterator[Event]:
    """Each event is applied before it is yielded, so the rules and the caller see its effect."""
    for event in () if state.over else _decide(state, rules, command):
        state.apply(event)
        yield event


def _decide(state: State, rules: Rules, command: cmd.Command) -> Iterator[Event]:
    phase = state.table.phase
    match command:
        case cmd.Deal():
            yield from phases.deal_roles(state, rules, command)
        case cmd.Begin(time):
            yield from phases.begin(state, rules, time)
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
        case cmd.Act() if daytime.is_for_the_day(state, command):
            yield from daytime.act_by_day(state, rules, command)
        case cmd.Act() | cmd.Hedge() | cmd.Withdraw():
            yield from actions.take_order(state, rules, command)
        case cmd.Adjudicate():
            yield from actions.adjudicate(state, command)
        case cmd.Say():
            yield from chats.say(state, rules, command)
        case cmd.Ask():
            yield from briefings.answer(state, rules, command)
        case _:
            assert_never(command)
