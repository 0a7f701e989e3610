"""The way into the engine: `decide` turns one command into events.

The rules never change the state themselves. Each is a generator that reads the state and yields
events, and `decide` applies every event before the generator goes on. So after a `yield`, a rule
sees the state with that event in it: one that has just yielded a flip finds the player dead.
Applying the same events from the journal, with no rule running, rebuilds the same state.

A player's command that does not apply yields nothing, or an event that tells them why. A host's
raises `CommandRefused`, always before its first event, so that nothing has changed.

The three functions at the end say where each command is handled.
"""

from collections.abc import Iterator, Sequence
from typing import assert_never

from engine import commands as cmd
from engine import events as ev
from engine.actions import early_dawn, orders
from engine.disclosure import briefings, characters, chats, flavour
from engine.events import Event
from engine.host import (
    action_rulings,
    additions,
    early_endings,
    kills,
    majorities,
    modkills,
    reopening,
    replacements,
    themes,
    undo,
    vote_rulings,
)
from engine.phases import takeover, transitions
from engine.players import absences, day_actions, parting, post_limits, prods, signups
from engine.rules import Rules
from engine.state.game_state import GameState
from engine.timing import deadlines, outages, pauses, ticks
from engine.voting import holds, missed_votes, tallies, votes

# The events that can name a character or take flavour.
THEMED = (
    *flavour.PHASE_CHANGES,
    ev.RoleCardSent,
    ev.PlayerModkilled,
    ev.PlayerFlipped,
    ev.PlayerWonAlone,
    ev.GameEnded,
)


def decide(state: GameState, rules: Rules, command: cmd.Command) -> Iterator[Event]:
    """Yield the events that follow from a command, each already applied to the state."""
    if state.over and not isinstance(command, cmd.BeginHostCommand | cmd.EndHostCommand):
        return
    for bare_event in _dispatch(state, rules, command):
        for event in _with_theme(state, rules, command, bare_event):
            state.apply(event)
            yield event


def _with_theme(
    state: GameState, rules: Rules, command: cmd.Command, bare_event: Event
) -> Sequence[Event]:
    """Return an event with its characters filled in, after the flavour that leads up to it."""
    if not isinstance(bare_event, THEMED):
        return (bare_event,)
    events = characters.with_characters(state, rules, bare_event)
    return (*flavour.before(state, rules.theme, command, events[0]), *events)


def _dispatch(state: GameState, rules: Rules, command: cmd.Command) -> Iterator[Event]:
    if isinstance(command, cmd.PlayerCommand):
        return _from_player(state, rules, command)
    if isinstance(command, cmd.DaemonCommand):
        return _from_daemon(state, rules, command)
    return _from_host(state, rules, command)


def _from_player(state: GameState, rules: Rules, command: cmd.PlayerCommand) -> Iterator[Event]:
    match command:
        case cmd.CastVote():
            yield from votes.cast_vote(state, rules, command)
        case cmd.NotePost():
            yield from post_limits.count_post(state, rules, command)
        case cmd.OrderAction() | cmd.WithdrawAction() if command.slot in state.public.parting:
            yield from parting.part(state, rules, command)
        case cmd.OrderAction() if day_actions.is_day_action(state, command):
            yield from day_actions.act_by_day(state, rules, command)
        case cmd.OrderAction() | cmd.UnclearOrder() | cmd.WithdrawAction():
            yield from orders.take_order(state, rules, command)
        case cmd.FinaliseNight():
            yield from early_dawn.finalise(state, rules, command)
        case cmd.ConfirmVote():
            yield from votes.confirm_vote(state, rules, command)
        case cmd.PleadNoContest():
            yield from votes.plead_no_contest(state, rules, command)
        case cmd.NoteMisplacedVote():
            yield from votes.refuse_misplaced_vote(state, command)
        case cmd.NoteMissedVote():
            yield from missed_votes.note_missed_vote(state.public, command)
        case cmd.RequestTally():
            yield from tallies.request_tally(state, rules, command)
        case cmd.RequestExtension():
            yield from deadlines.request_extension(state, rules, command)
        case cmd.DeclareAbsence():
            yield from absences.declare_absence(state, rules, command)
        case cmd.EndAbsence():
            yield from absences.end_absence(state, command)
        case cmd.SendChat():
            yield from chats.relay(state, rules, command)
        case cmd.AskAbout(slot, topic):
            yield from briefings.answer(state, rules, slot, topic)
        case cmd.PassOn(slot, time, text):
            yield ev.MessagePassedOn((slot,), time, text)
        case cmd.ConfirmRole():
            yield from signups.confirm_role(state, command)
        case cmd.SignUp(name, choice, post):
            yield ev.SignupChanged(name, choice, post)
        case _:
            assert_never(command)


def _from_daemon(state: GameState, rules: Rules, command: cmd.DaemonCommand) -> Iterator[Event]:
    match command:
        case cmd.PostSignups():
            yield from signups.post_list(state, command)
        case cmd.DealRoles():
            yield from transitions.deal_roles(state, rules, command)
        case cmd.BeginGame(time):
            yield from transitions.begin_game(state, rules, time)
        case cmd.TakeOver():
            yield from takeover.take_over(state, rules, command)
        case cmd.AdoptCount(time):
            yield ev.CountAdopted(time)
        case cmd.OpenPhase():
            yield from deadlines.open_phase(state, rules, command)
        case cmd.PassDeadline():
            yield from outages.pass_deadline(state, rules, command)
        case cmd.Tick(time):
            yield from ticks.tick(state, rules, time)
        case cmd.PauseIfStalemate(time):
            yield from pauses.pause_if_stalemate(state, rules, time)
        case cmd.NoteThreadRead():
            yield from outages.note_thread_read(state, rules, command)
        case cmd.GiveBackModerationWait():
            yield from outages.give_back_moderation_wait(state, rules, command)
        case cmd.GiveBackHeldTime():
            yield from outages.give_back_held_time(state, rules, command)
        case cmd.NoteShown(time):
            yield from tallies.note_shown(state, rules, time)
        case cmd.PostTally():
            yield from tallies.post_tally(state, command)
        case _:
            assert_never(command)


def _from_host(state: GameState, rules: Rules, command: cmd.HostCommand) -> Iterator[Event]:
    match command:
        case cmd.BeginHostCommand(by, words):
            yield ev.HostCommandBegan(by, words)
        case cmd.EndHostCommand(outcome):
            yield ev.HostCommandEnded(outcome)
        case cmd.EndPhase():
            yield from early_endings.end_phase(state, rules, command)
        case cmd.StartDay():
            yield from early_endings.start_day(state, rules, command)
        case cmd.CallGame():
            yield from early_endings.call_game(state, rules, command)
        case cmd.ExtendDeadline():
            yield from deadlines.extend(state, rules, command)
            yield from holds.review_after_extension(state, rules)
        case cmd.SetDeadline():
            yield from deadlines.set_deadline(state, rules, command)
            yield from holds.review_after_extension(state, rules)
        case cmd.Eliminate():
            yield from early_endings.eliminate(state, rules, command)
        case cmd.ReopenDay():
            yield from reopening.reopen_day(state, rules, command)
        case cmd.SetLock(locked, time):
            yield ev.LockChanged(time, locked)
        case cmd.SetMajority():
            yield from majorities.set_majority(state, rules, command)
        case cmd.AddPlayer():
            yield from additions.add_player(state, rules, command)
        case cmd.GiveAbility():
            yield from additions.give_ability(state, rules, command)
        case cmd.Pause(time):
            yield from pauses.pause(state, time)
        case cmd.Resume(time):
            yield from pauses.resume(state, rules, time)
        case cmd.Approve():
            yield from holds.approve(state, rules)
        case cmd.SetAlias():
            yield from vote_rulings.set_alias(state, rules, command)
        case cmd.IgnorePost():
            yield from vote_rulings.ignore_post(state, rules, command)
        case cmd.CountPost():
            yield from vote_rulings.count_post(state, rules, command)
        case cmd.ResetVotes():
            yield from vote_rulings.reset_votes(state, rules)
        case cmd.ReplacePlayer():
            yield from replacements.replace_player(state, rules, command)
        case cmd.Modkill():
            yield from modkills.modkill(state, rules, command)
        case cmd.Kill():
            yield from kills.kill(state, rules, command)
        case cmd.Revive():
            yield from modkills.revive(state, rules, command)
        case cmd.SendProd():
            yield from prods.prod_for_host(state, command)
        case cmd.RuleOnAction():
            yield from action_rulings.rule_on_action(state, command)
        case cmd.SetPlayerAction():
            yield from action_rulings.set_player_action(state, rules, command)
        case cmd.Suspend():
            yield from action_rulings.suspend(state, command)
        case cmd.UndoRuling():
            yield from undo.undo_secret_ruling(state, rules)
        case cmd.Announce(text):
            yield ev.AnnouncementPosted(text)
        case cmd.SetFlavour(text):
            yield ev.FlavourSet(text)
        case cmd.PlanFlavour():
            yield from themes.plan_flavour(state, command)
        case cmd.ResendCards():
            yield from themes.resend_cards(state, rules, command)
        case cmd.TellPlayer(slot, text, warning):
            yield ev.HostMessageSent((slot,), text, warning)
        case _:
            assert_never(command)
