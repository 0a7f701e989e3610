"""Who holds a slot, and who leaves or rejoins the game outside its ordinary course."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from engine import aftermath, holds, nonary, reveal
from engine import commands as cmd
from engine import events as ev
from engine.actions import dawn_early, drop_void_orders
from engine.ballot import SECRET, Post, Sway
from engine.briefings import answer, role_card
from engine.chats import room_of
from engine.commands import Objection
from engine.events import Event, Stage
from engine.readings import Doubt, Unclear
from engine.roles import Slot
from engine.rules import Rules
from engine.state import State

MOST_CHAT_LINES = 50  # that a replacement is sent


def replace(state: State, rules: Rules, command: cmd.Replace) -> Iterator[Event]:
    slot = command.slot
    if slot not in state.table.living:
        raise Objection("dead")
    yield ev.Replacement(slot, command.name, state.table.names[slot], command.time)
    yield role_card(state, rules, slot)
    told = [one for one in state.told if slot in one.to]
    deliveries = tuple(one for one in told if isinstance(one, ev.Delivery))
    lines = tuple(one for one in told if isinstance(one, ev.ChatLine))[-MOST_CHAT_LINES:]
    suspended = tuple(sorted(one.word for one in state.suspended if slot in one.to))
    if state.table.phase.stage is not Stage.DEALING:
        yield from answer(state, rules, cmd.Ask(slot, cmd.Topic.STATUS))
    yield ev.Handover((slot,), deliveries, lines, suspended)
    if room := room_of(state, slot):
        yield ev.Admission(room)


def modkill(state: State, rules: Rules, command: cmd.Modkill) -> Iterator[Event]:
    _must_be_in_play(state)
    reasons = dict(command.victims)
    if not reasons.keys() <= {*state.table.living}:
        raise Objection("dead")
    yield from remove(state, rules, [ev.Modkill(*one) for one in reasons.items()], command.time)


def remove(
    state: State, rules: Rules, modkills: Sequence[ev.Modkill], time: datetime
) -> Iterator[Event]:
    """All at once, so that their order decides no win."""
    cards, before = aftermath.cards(state), state.table.living
    for one in modkills:
        yield one
        yield reveal.flip(state, rules.reveal, one.slot, Stage.MODKILL)
    yield from aftermath.bequeath(state, [one.slot for one in modkills])
    yield from aftermath.check_wins(state, rules)
    if not state.over:
        yield from aftermath.fresh_cards(state, rules, cards)
        yield from drop_void_orders(state, time)
        yield from drop_votes(state, rules, before, time)
        yield from dawn_early(state, rules, time)


def drop_votes(
    state: State, rules: Rules, before: Sequence[Slot], time: datetime
) -> Iterator[Event]:
    """Of and on those who were alive `before`, and have left in mid-day."""
    phase = state.table.phase
    if phase.ballots and (gone := [slot for slot in before if slot in state.table.flips]):
        secret = dict(phase.ballots[SECRET].votes) if SECRET in phase.ballots else {}
        yield ev.Departure(tuple(gone), phase.post_at(time))
        for voter, choice in secret.items():
            if choice in gone and voter not in gone:
                yield ev.VoteQuery(
                    SECRET, voter, Unclear("", (choice,), doubt=Doubt.DEAD), Post(time)
                )
        yield from nonary.recast(state, rules, time)
        yield from holds.review(state, rules)


def revive(state: State, rules: Rules, command: cmd.Revive) -> Iterator[Event]:
    _must_be_in_play(state)
    slot, phase = command.slot, state.table.phase
    if slot not in state.table.flips or slot in state.table.winners:
        raise Objection("alive")
    cards = aftermath.cards(state)
    yield ev.Revival(slot)
    if phase.ballots:
        yield ev.Return(slot, phase.post_at(command.time))
        key, sway = phase.ballot_of(slot), aftermath.passive_sway(state, [slot], phase.number)
        if sway != Sway() and key in phase.binding and not phase.ballots[key].terms.royal:
            yield ev.Swaying(key, sway)
        yield from nonary.recast(state, rules, command.time)
    yield from drop_void_orders(state, command.time)
    yield from aftermath.fresh_cards(state, rules, cards)


def _must_be_in_play(state: State) -> None:
    phase = state.table.phase
    if phase.stage in (Stage.WAITING, Stage.DEALING):
        raise Objection("not open")
    if phase.hold and phase.ballots:
        raise Objection("held")
