"""Keep the thread of a game that is played by e-mail alone, where everyone gets their own copy."""

import re
from dataclasses import replace

from daemon.config.settings import Settings
from daemon.game import limits
from daemon.game.game import Game
from daemon.game.readers import Readers
from daemon.game.telling import copy_to_all, tell
from daemon.inbound.misdirected import begins_in_secret
from daemon.storage.letters import Envelope, LetterKind
from daemon.storage.people import People
from daemon.storage.sources import Source
from parsing.host_commands.table import UNRELAYED_LINE
from parsing.message import Message, plain_text
from parsing.own_words import own_lines

THREAD = "thread"
LONGEST_RELAY = 20_000


def keep_if_public(people: People, message: Message) -> bool:
    """Keep a mail as a post if it was sent to everyone, and tell whether it was.

    This goes by the store alone, so a game whose file is not loaded today loses nothing.
    """
    contact = people.poster_of(message)
    if not contact:
        return False
    thread = Source.thread(people.store, contact.game, THREAD)
    thread.keep(replace(message, number=thread.size + 1), contact.game)
    return True


def relay(game: Game, readers: Readers, member: str, message: Message) -> bool:
    """Send a post on to everyone. Return False if it was held back, and so is no post."""
    if not member or game.state.over:
        return False
    past_limit = limits.use(game, "relayed", member, message.time)
    if past_limit > 1:
        return False  # They were told at the first.
    why = "too many" if past_limit else _why_held_back(game, readers, member, message)
    if why:
        tell(game, LetterKind.PRIVATE, "player.unread.mail_not_relayed", Envelope(member), why=why)
        return False
    hidden = game.wording.phrase("words.names.hidden_address")
    text = _without_addresses(game.file_as_written.settings, plain_text(message.runs), hidden)
    facts = {"who": game.name_of(member), "number": message.number, "text": text}
    copy_to_all(game, game.wording.say("thread.quotes.relayed_mail", game.public, **facts))
    return True


def _without_addresses(settings: Settings, text: str, hidden: str) -> str:
    any_address = "|".join(re.escape(person.email) for person in settings.everyone if person.email)
    return re.sub(any_address, lambda _: hidden, text, flags=re.I)


def _why_held_back(game: Game, readers: Readers, member: str, message: Message) -> str:
    """Return why a post must not be sent on, or nothing if it may be."""
    lines = own_lines(message.runs)
    if not lines:
        return "empty"
    if len(plain_text(message.runs)) > LONGEST_RELAY:
        return "too long"
    is_host = game.file.is_host(member)
    if is_host and any(UNRELAYED_LINE.match(line) for line in lines):
        return "secret"
    slot = game.slots.get(member)
    if slot is None:
        return ""
    if begins_in_secret(readers, lines, slot, message.time):
        return "secret"
    if is_host:
        commands, _ = readers.host.read(lines, message.time)
        if commands:
            return ""  # A host who plays may rule even while they may not talk.
    if game.today.private and readers.votes.read(message.runs, {}):
        return "secret"
    return game.public.why_silent(slot, game.rules.ghost_town)
