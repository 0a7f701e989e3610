"""What a player sends in private: actions, chat lines, secret votes and questions."""

from daemon.messages.ballot_box import votes_in_private
from daemon.messages.questions import pass_on, question_in
from daemon.messages.slips import runs_on
from daemon.play import limits
from daemon.play.game import Game
from daemon.play.readers import Readers
from daemon.storage.outbox import Envelope, Kind
from engine import commands as cmd
from engine.ballot import Post
from engine.chats import chats_meant, room_of
from engine.roles import Slot
from parsing.asides import read_asides, wants_out
from parsing.message import Mark, Message, Run
from parsing.private import LONGEST_MESSAGE, amid_talk
from parsing.words import own_lines


def take_private(
    game: Game, readers: Readers, message: Message, lines: list[str], reply: Envelope
) -> bool:
    """False if `lines` hold nothing for the bot or the hosts."""
    slot = game.slots[reply.recipient]
    reader = readers.private(game.state.roles[slot])
    own, _ = reader.split(lines)
    # What follows "@mod" is for a person, and may well describe an action without ordering it.
    cut = next((at for at, line in enumerate(own) if readers.call.match(line)), len(lines))
    question = question_in(readers, lines[cut:], message.time)
    for_us = lines[:cut] if question else lines
    if not question and wants_out(own):
        question = " ".join(own)
    passed = question and pass_on(game, reply.recipient, message, question, None)
    asides = read_asides(own, slot, Post(message.time), game.rules.zone)
    said = reader.read(for_us, slot, message.time, message.subject)
    requests: list[cmd.Command] = [
        *(amid_talk(said) if question else said),
        *(one for one in asides if isinstance(one, cmd.GoAway | cmd.ComeBack)),
    ]
    for say in (one for one in requests if isinstance(one, cmd.Say)):
        to_a_room = chats_meant(game.state, game.rules, say) == [room_of(game.state, slot)]
        if runs_on(readers, say, to_a_room, message.time):
            game.tell(Kind.PRIVATE, "run_on", reply)
            return True
    requests += votes_in_private(game, readers, message, slot, requests)
    game.run(requests, reply)
    if len("\n".join(for_us)) > LONGEST_MESSAGE:
        limits.tell(game, "cut", reply, message, limits.AT_ONCE)
    reachable = any(host not in game.slots for host in game.file.hosts)
    if question and reachable and not passed:
        limits.tell(game, "questions", reply, message, limits.AT_ONCE)
    elif question:
        game.tell(Kind.PRIVATE, "passed_on", reply, reachable=reachable)
    return bool(requests or question)


def take_from_chat(game: Game, readers: Readers, message: Message, member: str, slot: Slot) -> None:
    """In a chat's own thread, only an action in bold counts; the rest is talk."""
    runs = [run if Mark.BOLD in run.marks else Run("\n") for run in message.runs]
    bold = own_lines(runs)
    requests = readers.private(game.state.roles[slot]).read(bold, slot, message.time)
    if requests and bold != own_lines(message.runs):
        requests = amid_talk(requests)
    orders = [one for one in requests if not isinstance(one, cmd.Ask | cmd.Say)]
    if orders and limits.admits(game, "chat", Envelope(member), message):
        game.run(orders)
