"""The way into the engine."""

from collections.abc import Iterator
from typing import assert_never

from engine import (
    actions,
    briefings,
    chats,
    daytime,
    holds,
    phases,
    prods,
    recounts,
    rulings,
    seats,
    timing,
    voting,
)
from engine import commands as cmd
from engine import events as ev
from engine.events import Event
from engine.rules import Rules
from engine.state import State

FLAVOURED = (ev.PhaseStart, ev.Transcript, ev.Dusk, ev.Dawn, ev.Modkill, ev.Flip, ev.Call)


def play(state: State, rules: Rules, command: cmd.Command) -> Iterator[Event]:
    """Each event is applied before it is yielded, so the rules and the caller see its effect."""
    ignored = state.over and not isinstance(command, cmd.Hear | cmd.Conclude)
    for event in () if ignored else _decide(state, rules, command):
        if state.flavour and isinstance(event, FLAVOURED):
            state.apply(narration := ev.Narration(state.flavour))
            yield narration
        state.apply(event)
        yield event


def _decide(state: State, rules: Rules, command: cmd.Command) -> Iterator[Event]:
    if isinstance(command, cmd.FromPlayer):
        return _hear_player(state, rules, command)
    if isinstance(command, cmd.Routine):
        return _keep_time(state, rules, command)
    return _obey_host(state, rules, command)


def _hear_player(state: State, rules: Rules, command: cmd.FromPlayer) -> Iterator[Event]:
    table, phase = state.table, state.table.phase
    match command:
        case cmd.CastVote():
            yield from voting.cast_vote(state, rules, command)
        case cmd.Speak():
            yield from prods.speak(state, rules, command)
        case cmd.Act() if daytime.is_for_the_day(state, command):
            yield from daytime.act_by_day(state, rules, command)
        case cmd.Act() | cmd.Hedge() | cmd.Withdraw():
            yield from actions.take_order(state, rules, command)
        case cmd.Finalise():
            yield from actions.finalise(state, rules, command)
        case cmd.Confirm():
            yield from voting.confirm(state, rules, command)
        case cmd.Plead():
            yield from voting.plead(state, rules, command)
        case cmd.RequestTally():
            yield from voting.request_tally(state, rules, command)
        case cmd.Petition():
            yield from timing.petition(table, rules, command)
        case cmd.GoAway():
            yield from prods.go_away(state, rules, command)
        case cmd.ComeBack():
            yield from prods.come_back(state, command)
        case cmd.Say():
            yield from chats.say(state, rules, command)
        case cmd.Ask():
            yield from briefings.answer(state, rules, command)
        case cmd.Stray(slot, post):
            if phase.covers(post.time):
                yield ev.Rebuff(slot, post, "elsewhere")
        case cmd.Acknowledge(slot):
            if slot not in table.confirmed:
                yield ev.Confirmation(slot)
        case cmd.Sign(name, wish, post):
            yield ev.Signing(name, wish, post)
        case _:
            assert_never(command)


def _keep_time(state: State, rules: Rules, command: cmd.Routine) -> Iterator[Event]:
    table, phase = state.table, state.table.phase
    match command:
        case cmd.Deal():
            yield from phases.deal_roles(state, rules, command)
        case cmd.Begin(time):
            yield from phases.begin(state, rules, time)
        case cmd.Open(time, deadline):
            yield ev.Opening(time, deadline)
            yield from actions.dawn_early(state, rules, time)
        case cmd.Expire() if phase.hold:
            yield from holds.let_stand(state, rules)
        case cmd.Expire():
            if phase.deadline:
                yield from holds.close(state, rules, phase.deadline)
        case cmd.Tick(time):
            yield from timing.tick(state, rules, time)
        case cmd.NoteGap(start, end):
            yield ev.Gap(start, end)
        case cmd.NoteShown(time):
            if phase.awaits_showing:
                yield ev.Showing(time, time + rules.lapse)
        case cmd.PostTally():
            yield from voting.post_tally(phase, command)
        case cmd.PostSignups(time, size, players, reserves):
            yield ev.Signups(time, size, players, reserves, first=not table.signups)
        case _:
            assert_never(command)


def _obey_host(state: State, rules: Rules, command: cmd.FromHost) -> Iterator[Event]:
    phase = state.table.phase
    match command:
        case cmd.Hear(by, words):
            yield ev.Hearing(by, words)
        case cmd.Conclude(outcome):
            yield ev.Verdict(outcome)
        case cmd.EndPhase(stage=stage) if not phase.is_called(stage):
            raise cmd.Objection("other phase")
        case cmd.EndPhase() if phase.hold:
            yield from holds.let_stand(state, rules)
        case cmd.EndPhase(time):
            if phase.paused or not phase.covers(time):
                raise cmd.Objection("paused" if phase.paused else "not open")
            yield ev.Curtailment(time)
        case cmd.Extend():
            yield from timing.extend(phase, rules, command)
        case cmd.Pause():
            yield from timing.pause(phase, command)
        case cmd.Resume(time):
            yield from timing.resume(phase, command)
            yield from actions.dawn_early(state, rules, time)
        case cmd.Approve():
            yield from holds.approve(state, rules)
        case cmd.SetAlias():
            yield from recounts.set_alias(state, rules, command)
        case cmd.IgnorePost():
            yield from recounts.ignore_post(state, rules, command)
        case cmd.CountPost():
            yield from recounts.count_post(state, rules, command)
        case cmd.ResetVotes():
            yield from recounts.reset_votes(state, rules)
        case cmd.Replace():
            yield from seats.replace(state, rules, command)
        case cmd.Modkill():
            yield from seats.modkill(state, rules, command)
        case cmd.Revive():
            yield from seats.revive(state, rules, command)
        case cmd.SendProd():
            yield from prods.send_prod(state, command)
        case cmd.Adjudicate():
            yield from rulings.adjudicate(state, command)
        case cmd.Impose():
            yield from rulings.impose(state, rules, command)
        case cmd.Suspend():
            yield from rulings.suspend(state, command)
        case cmd.Reverse():
            yield from rulings.reverse(state, rules)
        case cmd.CallGame():
            yield from rulings.call_game(state, command)
        case cmd.Announce(text):
            yield ev.Announcement(text)
        case cmd.SetFlavour(text):
            yield ev.Flavour(text)
        case cmd.Tell(slot, text, warning):
            yield ev.HostWord((slot,), text, warning)
        case _:
            assert_never(command)
