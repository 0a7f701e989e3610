"""The answers to "status", "help" and "confirm", and what a replacement is told."""

from collections.abc import Iterator

from markupsafe import Markup

from daemon.outbound.messages.player.actions import how_to_order, plan_for, standing_orders
from daemon.outbound.messages.player.chats import chat_title
from daemon.outbound.messages.player.results import finding, target_notified
from daemon.outbound.messages.words.votes import example_vote, form_of_vote
from daemon.outbound.text import NOTHING, lines, paragraphs, sentences
from daemon.outbound.writer import GameWriter
from engine import events as ev
from engine.ballots.spec import SECRET
from engine.commands import Topic
from engine.roles.primitives import CARRIED
from engine.roles.role import Slot


def briefing_sent(writer: GameWriter, event: ev.BriefingSent, me: Slot) -> Markup:
    """Answer a player who has asked about a topic."""
    match event.topic:
        case Topic.STATUS:
            return lines(_life_and_deadline(writer, me), *_own_record(writer, event, me))
        case Topic.RECEIPT:
            return writer.say("player.briefings.confirmed")
        case _:
            return lines(*_help(writer, event, me))


def _life_and_deadline(writer: GameWriter, me: Slot) -> Markup:
    if writer.public.in_play(me):
        life = writer.say("player.briefings.status.alive")
    else:
        life = writer.say("player.briefings.status.out")
    if writer.phase.paused:
        key = "player.briefings.status.paused"
    elif writer.phase.deadline:
        key = "player.briefings.status.deadline"
    else:
        key = "player.briefings.status.between_phases"
    return sentences(life, writer.say(key, deadline=writer.phase.deadline))


def _own_record(writer: GameWriter, event: ev.BriefingSent, me: Slot) -> Iterator[Markup]:
    """Yield a player's orders, private vote, shots and results."""
    for action in event.orders:
        yield plan_for(writer, action)
    if not event.orders and writer.public.night_since and writer.public.in_play(me):
        yield writer.say("player.briefings.status.no_action")
    ballot = writer.phase.ballots.get(SECRET)
    if ballot and me in ballot.votes:
        yield writer.say("player.briefings.status.vote", choice=writer.name(ballot.votes[me]))
    for verb, count in event.shots:
        key = "player.briefings.status.shots"
        if verb in CARRIED:
            key = "player.briefings.status.uses"
        yield writer.say(key, verb=verb, count=count)
    for result in event.results:
        yield writer.say(
            "player.briefings.status.result",
            phase=writer.past_phase(result.stage, result.number),
            finding=finding(writer, result.report),
        )


def _help(writer: GameWriter, event: ev.BriefingSent, me: Slot) -> Iterator[Markup]:
    if event.topic is Topic.NOT_UNDERSTOOD:
        yield writer.say("player.briefings.help.no_command", hosts=writer.any_of(writer.game.hosts))
    if event.topic is Topic.PASSED_ON:
        yield writer.say("player.briefings.help.passed_on")
    if writer.public.in_play(me):
        yield how_to_order(writer, event.role)
        yield _how_to_vote(writer)
    elif me in writer.public.parting:
        yield how_to_order(writer, event.role)
    yield writer.say("player.briefings.help.commands")
    yield standing_orders(writer, event.orders)


def _how_to_vote(writer: GameWriter) -> Markup:
    if writer.phase.has_rooms:
        return writer.say("player.briefings.help.vote_in_room", vote=example_vote(writer))
    if writer.today.private:
        return writer.say("player.briefings.help.vote_in_private", vote=example_vote(writer))
    return writer.say("player.briefings.help.vote_in_thread", form=form_of_vote(writer))


def handover_sent(writer: GameWriter, event: ev.HandoverSent, me: Slot) -> Markup:
    """Tell a replacement what those before them in the slot were told."""
    if former := writer.former_players(me):
        opening = writer.say("player.briefings.handover.replacing", former=former[-1])
    else:
        opening = writer.say("player.briefings.handover.same_account")
    inherited = lines(
        opening,
        sentences(*_number_and_room(writer, me)),
        *(_suspension(writer, verb) for verb in event.suspended),
        *(target_notified(writer, notice, me) for notice in event.notices),
    )
    return paragraphs(inherited, _chat_history(writer, event))


def _number_and_room(writer: GameWriter, me: Slot) -> Iterator[Markup]:
    if not writer.public.numbers:
        return
    yield writer.say("player.briefings.handover.number", number=writer.public.numbers[me])
    for ballot in writer.phase.ballots.values():
        if ballot.spec.thread and me in ballot.voters:
            yield writer.say("player.briefings.handover.room", thread=ballot.spec.thread)


def _suspension(writer: GameWriter, verb: str) -> Markup:
    if verb:
        return writer.say("player.briefings.handover.ability_suspended", verb=verb)
    return writer.say("player.briefings.handover.all_suspended")


def _chat_history(writer: GameWriter, event: ev.HandoverSent) -> Markup:
    if not event.lines:
        return NOTHING
    said = [
        writer.say(
            "player.briefings.handover.chat_line",
            player=writer.name(line.by),
            chat=chat_title(line.chat),
            text=line.text,
        )
        for line in event.lines
    ]
    return lines(writer.say("player.briefings.handover.chats"), *said)
