"""Take a player's private message to an assistant, which passes it on and acts on little."""

from daemon.game.game import Game
from daemon.game.readers import Readers
from daemon.game.telling import tell
from daemon.inbound.orders import absences_in
from daemon.inbound.votes import votes_in_private
from daemon.storage.letters import Envelope, LetterKind
from engine import commands as cmd
from parsing.message import Mark, Message, plain_text

LONGEST_PASSED_ON = 4000  # characters


def take_private(
    game: Game, readers: Readers, message: Message, lines: list[str], reply: Envelope
) -> None:
    """Note any V/LA or secret vote in a message, and give the hosts all of its words."""
    slot = game.slots[reply.recipient]
    text = _own_text(game, message)
    if _is_help(game, text) or not text.strip(".!?"):
        tell(game, LetterKind.PRIVATE, "player.assistant.help", reply)
        return
    absences = absences_in(game, readers.requests.in_english(lines), slot, message.time)
    votes = votes_in_private(game, readers, message, slot, absences)
    commands = [*absences, *votes]
    is_only_a_vote = bool(votes) and len(lines) == 1
    is_reachable = any(host not in game.slots for host in game.file.hosts)
    if is_reachable and not is_only_a_vote:
        commands.append(cmd.PassOn(slot, message.time, text[:LONGEST_PASSED_ON]))
    game.run(commands, reply)
    if not commands:
        tell(game, LetterKind.PRIVATE, "player.assistant.every_host_plays", reply)
    elif is_reachable and len(text) > LONGEST_PASSED_ON:
        tell(game, LetterKind.PRIVATE, "player.assistant.cut", reply, count=LONGEST_PASSED_ON)


def _is_help(game: Game, text: str) -> bool:
    return game.file.language.words.for_orders.text(text).lower().strip(".!?") == "help"


def _own_text(game: Game, message: Message) -> str:
    """Return all but what is quoted, since an action may stand in a spoiler or the subject."""
    unquoted = [run for run in message.runs if Mark.QUOTED not in run.marks]
    text = plain_text(unquoted).strip() or plain_text(message.runs).strip()
    subject = message.subject.strip()
    is_reply = subject.lower().startswith("re:") or bool(message.secrets)
    if subject and not is_reply and text.lower() != subject.lower() and not _is_help(game, text):
        return f"{subject}\n{text}".strip()
    return text
