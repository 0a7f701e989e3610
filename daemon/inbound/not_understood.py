"""Answer a private message that the bot could not act on, as often as the limits allow."""

from daemon.game import limits
from daemon.game.game import Game
from daemon.game.starting import unconfirmed
from daemon.game.telling import tell
from daemon.inbound.questions import pass_on
from daemon.storage.letters import Envelope, LetterKind
from engine import commands as cmd
from engine.roles.role import Slot
from parsing.actions.plain import says_something
from parsing.message import Message
from parsing.own_words import own_lines

# The template for each case. A case's name is also the kind of its limit, and so is stored.
ANSWERS = {
    "which_game": "player.unread.which_game",
    "unproven": "player.unread.unproven_mail",
    "not_started": "player.unread.not_started",
    "host_help": "host.help.commands",
}


def answer(game: Game, reply: Envelope, message: Message, case: str, **facts: object) -> None:
    """Give one of the `ANSWERS`, unless its limit is used up."""
    if limits.allows(game, case, reply.recipient, message.time):
        kind = LetterKind.UNTIED if case == "which_game" else LetterKind.PRIVATE
        tell(game, kind, ANSWERS[case], reply, refused=False, **facts)


def answer_player(game: Game, slot: Slot, reply: Envelope, message: Message) -> None:
    """Answer a player's message that held no command, and pass it on if it says anything.

    Any message confirms their role.
    """
    text = " ".join(own_lines(message.runs))
    confirms = slot in unconfirmed(game)
    if confirms:
        game.run([cmd.AskAbout(slot, cmd.Topic.RECEIPT)], reply)
    if confirms and "?" not in text:
        return
    english = game.file.language.words.for_orders.text(text)
    passed_on = says_something(english) and reaches_hosts(game, reply, message, text)
    may_answer = limits.allows(game, "puzzle", reply.recipient, message.time)
    if passed_on:
        game.run([cmd.AskAbout(slot, cmd.Topic.PASSED_ON)], reply)
    elif may_answer and not confirms:
        game.run([cmd.AskAbout(slot, cmd.Topic.NOT_UNDERSTOOD)], reply)


def reaches_hosts(game: Game, reply: Envelope, message: Message, text: str) -> bool:
    """Pass a player's words on, if some host does not play. Tell whether they went."""
    is_reachable = any(host not in game.slots for host in game.file.hosts)
    return is_reachable and pass_on(game, reply.recipient, message, text, public_post=None)
