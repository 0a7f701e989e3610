"""Alerts about the course of the game."""

from collections.abc import Sequence

from markupsafe import Markup

from daemon.outbound.messages.roles.orders import order_text
from daemon.outbound.messages.thread.doubts import doubt_note
from daemon.outbound.text import lines, sentences
from daemon.outbound.writer import GameWriter
from engine import events as ev
from engine.ballots.ballot import Ballot
from engine.roles.role import Slot
from engine.voting.holds import awaited_voters, unconfirmed_talk


def result_held(writer: GameWriter) -> Markup:
    """Say which votes the day's result hangs on, and how a host can settle it."""
    phase = writer.phase
    assert phase.hold
    entries = phase.ballots[phase.hold.ballot].entries
    notes = [
        doubt_note(writer, entries[place], ballot=None, silenced=phase.silenced)
        for place in awaited_voters(phase).values()
    ]
    if phase.has_doors:
        key = "host.alerts.hold.settle_option"
    else:
        key = "host.alerts.hold.settle_name"
    if unconfirmed_talk(phase):
        otherwise = "host.alerts.hold.or_dropped"
    else:
        otherwise = "host.alerts.hold.or_stands"
    if writer.rules.as_guest:
        key = "host.guest.hold.settle"
        if unconfirmed_talk(phase):
            otherwise = "host.guest.hold.or_dropped"
        else:
            otherwise = "host.guest.hold.or_stands"
    advice = sentences(writer.say(key), writer.say(otherwise, length=writer.today.hold))
    return lines(writer.say("host.alerts.hold.heading"), *notes, advice)


def hold_disputed(writer: GameWriter, protest: ev.HoldDisputed) -> Markup:
    """Say that a voter disputes how their held vote was read."""
    if writer.phase.has_doors:
        key = "host.alerts.hold.option_disputed"
    else:
        key = "host.alerts.hold.name_disputed"
    hold = writer.phase.hold
    assert hold
    place = awaited_voters(writer.phase)[protest.slot]
    held = writer.phase.ballots[hold.ballot].entries[place].post
    return writer.say(key, player=writer.name(protest.slot), post=protest.post, held=held)


def manual_action(writer: GameWriter, order: ev.ActionOrdered) -> Markup:
    """Ask for a ruling on an action."""
    text = order_text(writer, order.action)
    return writer.say("host.alerts.needs_ruling", player=writer.name(order.by), order=text)


def unstoppable(writer: GameWriter, slots: Sequence[Slot]) -> Markup:
    """Say that some players are sure to win, so that the game can be called."""
    names = writer.name_list(slots)
    return writer.say("host.alerts.can_be_called", players=writer.all_of(names), player=names[0])


def stalemate(writer: GameWriter) -> Markup:
    """Say that the bot has paused a game in which nobody dies."""
    cycles = writer.count("words.counts.cycle", writer.rules.stalemate)
    return writer.say("host.alerts.paused_for_stalemate", cycles=cycles)


def chat_changed(writer: GameWriter, chat: str, slots: Sequence[Slot]) -> Markup:
    """Say who should be able to read a chat's thread."""
    return writer.say("host.alerts.chat_readers", chat=chat, players=writer.names_or_nobody(slots))


def room_opened(writer: GameWriter, ballot: Ballot) -> Markup:
    """Say who should be able to read a room's thread."""
    players = writer.names(ballot.voters)
    return writer.say("host.alerts.room_readers", players=players, thread=ballot.spec.thread)
