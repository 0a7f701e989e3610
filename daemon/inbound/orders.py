"""Take what a player sends in private: actions, chat lines, secret votes and questions."""

from dataclasses import replace
from datetime import datetime

from daemon.game import limits
from daemon.game.game import Game
from daemon.game.order_readers import situation_of
from daemon.game.readers import Readers
from daemon.game.telling import tell
from daemon.inbound import confirmations, not_understood, order_questions
from daemon.inbound.misdirected import runs_on
from daemon.inbound.order_questions import Askable
from daemon.inbound.questions import pass_on, question_in
from daemon.inbound.votes import votes_in_private
from daemon.storage.letters import Envelope, LetterKind
from engine import commands as cmd
from engine import events as ev
from engine.actions.orders import takes_orders_at
from engine.disclosure.chats import chats_meant, room_of
from engine.posts import PostRef
from engine.roles.role import Slot
from parsing.actions.reader import LONGEST_MESSAGE, PrivateReader, as_final
from parsing.actions.situation import Order, Reading, Request, Situation
from parsing.message import Mark, Message, Run
from parsing.own_words import own_lines
from parsing.requests.reader import read_requests
from parsing.requests.signups import asks_to_leave

# After one of these, a "yes" to an older question would undo the player's last word.
NEWER_ORDERS = ev.ActionOrdered | ev.DayActionTaken | ev.AimChanged
ASIDE = Mark.HIDDEN | Mark.STRUCK | Mark.CODE  # unread, but it may take the rest back


def take_private(
    game: Game,
    readers: Readers,
    message: Message,
    lines: list[str],
    reply: Envelope,
    *,
    is_whole: bool,
) -> bool:
    """Act on a player's message. Return False if it holds nothing for the bot or the hosts.

    It is not whole if a request for the count or an iso has been taken out of it.
    """
    slot = game.slots[reply.recipient]
    reader = readers.private(game.state.for_orders(slot))
    outside_chat, _ = reader.split(lines)
    situation = situation_of(game.state, game.rules, slot, message.time)
    for_bot, question = _split_off_question(readers, reader, lines, situation)
    passed_on = False
    if question:
        passed_on = pass_on(game, reply.recipient, message, question, public_post=None)

    english = readers.requests.in_english(outside_chat)
    absences = absences_in(game, english, slot, message.time)
    if absences or question or not is_whole:
        situation = replace(situation, usable=())  # a name in these is no order without its verb
    reading = reader.interpret(for_bot, situation, message.subject)
    reading.plain &= is_whole and not question
    reading.plain &= not any(run.marks & ASIDE for run in message.runs)
    if _any_chat_runs_on(game, readers, reading.requests, slot, message):
        tell(game, LetterKind.PRIVATE, "player.chats.runs_on", reply)
        return True
    votes = votes_in_private(game, readers, message, slot, [*reading.requests, *absences])
    if votes:
        reading.guesses.clear()
    answered = _obey(game, reader, reading, [*absences, *votes], reply, message.time)

    if len("\n".join(for_bot)) > LONGEST_MESSAGE:
        limits.send_notice(game, "cut", reply, message)
    if question:
        _acknowledge_question(game, reply, message, english, passed_on=passed_on)
    elif answered and reading.asks and not votes:
        _pass_on_beside_order(game, reply, message, outside_chat)
    return answered or bool(question)


def take_confirmed(
    game: Game, readers: Readers, lines: list[str], time: datetime, reply: Envelope
) -> None:
    """Carry out the plain order that a player has said "yes" to."""
    slot = game.slots[reply.recipient]
    reader = readers.private(game.state.for_orders(slot))
    game.run(order_questions.read_confirmed(reader, lines, slot, time), reply)


def take_from_chat(game: Game, readers: Readers, message: Message, member: str, slot: Slot) -> None:
    """Act on a post in a chat's own thread, where only an action in bold counts."""
    bold_lines = own_lines([run if Mark.BOLD in run.marks else Run("\n") for run in message.runs])
    lines = own_lines(message.runs)
    reader = readers.private(game.state.for_orders(slot))
    # Teammates put names in bold for emphasis, so a name alone orders nothing here.
    situation = replace(situation_of(game.state, game.rules, slot, message.time), usable=())
    reading = reader.interpret(bold_lines, situation)
    orders = [request for request in reading.requests if isinstance(request, Order)]
    reading.requests = list(orders)
    if (orders or reading.final) and bold_lines != lines:
        whole = reader.interpret(lines, situation)
        reading.plain = whole.plain
        reading.final &= whole.final
        if not set(bold_lines) <= set(lines) and whole.requests != orders:
            # Its sentence may ask or deny what is in bold: "should we **kill Ann**?"
            reading.guesses = [order for order in orders if isinstance(order, Askable)]
            reading.requests = []
    reply = Envelope(member)
    has_order = reading.requests or reading.guesses or reading.final
    if has_order and limits.admits(game, "chat", reply, message):
        _obey(game, reader, reading, [], reply, message.time)


def _obey(
    game: Game,
    reader: PrivateReader,
    reading: Reading,
    others: list[cmd.Command],
    reply: Envelope,
    time: datetime,
) -> bool:
    """Do what is plain or can be put right, and ask about the rest. Tell whether there was any."""
    slot = game.slots[reply.recipient]
    requests = reading.requests
    doubtful = list(reading.guesses)
    if any(isinstance(request, cmd.WithdrawAction) for request in requests):
        confirmations.drop(game, reply.recipient)
    if not reading.plain and not takes_orders_at(game.state, time):
        requests = [one for one in requests if not order_questions.withdraws_for_tonight(game, one)]
    if not reading.plain:
        at_once = [one for one in requests if order_questions.acts_at_once(game, one)]
        requests = [one for one in requests if one not in at_once]
        doubtful += [one for one in at_once if isinstance(one, Askable)]
    to_ask = [order for order in doubtful if order_questions.would_be_taken(game, order)]
    # A guess that would be refused was probably talk, but a day action's sender is told why not.
    requests += [_not_alone(one) for one in doubtful if one not in [*to_ask, *reading.guesses]]
    final = reading.final and not reading.plain and order_questions.can_be_final(game, slot, time)
    if reading.final and not final and (reading.plain or requests):
        requests = as_final(requests, slot, time)

    events = game.run([*requests, *others], reply)
    if any(isinstance(event, NEWER_ORDERS) for event in events):
        confirmations.drop(game, reply.recipient)
    final = final and not any(isinstance(event, ev.ActionRefused) for event in events)
    if (to_ask or final) and not order_questions.ask(
        game, reader, to_ask, reply, time, final=final
    ):
        game.run([cmd.AskAbout(slot, cmd.Topic.NOT_UNDERSTOOD)], reply)
    return bool(requests or others or to_ask or final)


def _not_alone(order: Askable) -> Askable:
    return replace(order, alone=False) if isinstance(order, cmd.OrderAction) else order


def absences_in(game: Game, lines: list[str], slot: Slot, time: datetime) -> list[cmd.Command]:
    """Return the V/LAs that a private message declares or ends."""
    requests = read_requests(lines, slot, PostRef(time), game.rules.timezone)
    return [one for one in requests if isinstance(one, cmd.DeclareAbsence | cmd.EndAbsence)]


def _pass_on_beside_order(game: Game, reply: Envelope, message: Message, lines: list[str]) -> None:
    if not_understood.reaches_hosts(game, reply, message, " ".join(lines)):
        tell(game, LetterKind.PRIVATE, "player.actions.question_passed_on", reply)


def _split_off_question(
    readers: Readers, reader: PrivateReader, lines: list[str], situation: Situation
) -> tuple[list[str], str]:
    """Return the lines that are for the bot, and the question for the hosts if there is one.

    What follows "@mod" is for a person, and may well describe an action without ordering it.
    But in "Mod: protect Bob", with no "@", the moderator is the bot.
    """
    outside_chat, _ = reader.split(lines)
    calls = [
        place
        for place, line in enumerate(outside_chat)
        if readers.call.match(line)
        and ("@" in line or not reader.interpret([line], situation).requests)
    ]
    if calls and (question := question_in(readers, lines[calls[0] :], situation.time)):
        return lines[: calls[0]], question
    if asks_to_leave(readers.requests.in_english(outside_chat)):
        return lines, " ".join(outside_chat)
    return lines, ""


def _any_chat_runs_on(
    game: Game, readers: Readers, commands: list[Request], slot: Slot, message: Message
) -> bool:
    for command in commands:
        if isinstance(command, cmd.SendChat):
            to_a_room = chats_meant(game.state, game.rules, command) == [room_of(game.state, slot)]
            if runs_on(readers, command, message.time, to_a_room=to_a_room):
                return True
    return False


def _acknowledge_question(
    game: Game, reply: Envelope, message: Message, lines: list[str], *, passed_on: bool
) -> None:
    reachable = any(host not in game.slots for host in game.file.hosts)
    if reachable and not passed_on:
        limits.send_notice(game, "questions", reply, message)
    elif reachable and asks_to_leave(lines):
        tell(game, LetterKind.PRIVATE, "player.hosts.leaving_passed_on", reply)
    else:
        tell(game, LetterKind.PRIVATE, "player.hosts.question_answer", reply, reachable=reachable)
