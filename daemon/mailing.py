"""The thread of a game that is played by e-mail alone: everyone gets a copy of their own."""

import re
from dataclasses import replace

from daemon.game import Game
from daemon.inbox import Source
from daemon.outbox import Envelope, Kind
from daemon.people import People
from daemon.readers import Readers
from engine import commands as cmd
from engine.events import Stage
from parsing.hosts import Rule, SetAction
from parsing.message import Message, plain_text
from parsing.words import own_lines

THREAD = "thread"
LONGEST_POST = 20_000
POSTS_AN_HOUR = 30  # from each sender, since each one costs a mail to everyone
NOT_FOR_ALL = (Rule, SetAction, cmd.Suspend, cmd.Tell, cmd.SetFlavour)


def keep_if_public(people: People, message: Message) -> bool:
    """It goes by the store alone, so a game whose file is not loaded today loses nothing."""
    if not (contact := people.posting(message)):
        return False
    thread = Source.thread(people.store, contact.game, THREAD)
    thread.keep(replace(message, number=thread.size + 1), contact.game)
    return True


def relay(game: Game, readers: Readers, member: str, message: Message) -> bool:
    """False if it was held back, and so is no post."""
    hour = f"relayed {member} {message.time.timestamp() // 3600:.0f}"
    game.notes.set(hour, count := game.notes.get(hour, 0) + 1)
    why = "too many" if count > POSTS_AN_HOUR else _objection(game, readers, member, message)
    if not why:
        text = plain_text(message.runs)
        if addresses := [one.email for one in game.file.members.values() if one.email]:
            text = re.sub("|".join(map(re.escape, addresses)), "[address]", text, flags=re.I)
        facts = {"who": game.file.members[member].name, "number": message.number, "text": text}
        game.copy_to_all(game.wording.say("relayed", game.table, **facts))
    elif count <= POSTS_AN_HOUR + 1:
        game.tell(Kind.PRIVATE, "held_back", Envelope(member), why=why)
    return not why


def _objection(game: Game, readers: Readers, member: str, message: Message) -> str:
    lines, slot = own_lines(message.runs), game.slots.get(member)
    if not lines or len(plain_text(message.runs)) > LONGEST_POST:
        return "too long" if lines else "empty"
    if slot is None:
        said, _ = readers.host.read(lines, message.time)
        return "secret" if any(isinstance(one.ruling, NOT_FOR_ALL) for one in said) else ""
    # A player who answers the wrong mail must not show everyone their role.
    reader = readers.private(game.state.roles[slot])
    if any(map(_is_secret, reader.read(lines[:1], slot, message.time))) and (
        len(lines[0].split()) <= 8 or reader.split(lines[:1])[1]
    ):
        return "secret"
    if game.file.is_host(member) and readers.host.read(lines, message.time)[0]:
        return ""
    if slot in game.table.flips or slot in game.table.phase.silenced:
        return "dead" if slot in game.table.flips else "silenced"
    return "night" if game.stage is Stage.NIGHT else ""


def _is_secret(request: cmd.Command) -> bool:
    if isinstance(request, cmd.Act):
        return all(isinstance(target, int) for target in request.targets)
    return isinstance(request, cmd.Say | cmd.Finalise)
