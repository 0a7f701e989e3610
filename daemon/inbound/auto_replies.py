"""End the loop with an auto-responder whose mail has no header that says what it is.

It answers each of the bot's mails with the same words. Only those words are set aside, never
their sender, so whatever else a member writes is read as usual.
"""

import hashlib
import re
from datetime import timedelta

from daemon.game import limits
from daemon.game.game import Game
from daemon.game.readers import Readers
from daemon.game.telling import tell_hosts
from daemon.storage.inbox import ReceivedMessage
from daemon.storage.letters import Envelope
from daemon.storage.people import Contact
from parsing.message import Message, plain_text
from parsing.own_words import own_lines

MOST_REPEATS = 2
MOST_LIKELY_REPEATS = 5  # of what people do repeat: "yes", "votecount", a host's "extend 24h"
SHORT = 20  # characters
LONGEST_GAP = timedelta(hours=1)  # between two mails of one loop
VARYING = re.compile(r"\b\d{3,}\b|\d:\d\d(:\d\d)?")  # a ticket's number, or the time of day


def is_looping(game: Game, readers: Readers, contact: Contact, received: ReceivedMessage) -> bool:
    """Count a member's mail, and tell whether it repeats their last ones too often to be read.

    A vote is always read. The sender is told once a phase, and the hosts once.
    """
    message = received.message
    is_mail = bool(contact.secret)
    if not is_mail or message.bounce or game.state.over:
        return False
    is_proven = received.is_post or contact.proven_by(message)
    # Mail without the secret is counted apart, so that a forger can silence nobody.
    note = f"repeats {contact.member} post={received.is_post} proven={is_proven}"
    if limits.is_unreadable(message) or (is_proven and readers.votes.read(message.runs, {})):
        game.notes.set(note, None)
        return False
    words = _steady_words(message)
    most = MOST_REPEATS
    if len(words) < SHORT or _is_ruling(game, readers, contact.member, message):
        most = MOST_LIKELY_REPEATS
    phase = game.public.phase.name
    # The same order may be given every night, but a post is no better for a new day.
    count = _count(game, note, words if received.is_post else f"{phase} {words}", message, most)
    if count <= most:
        return False
    _tell_hosts(game, contact.member, in_public=received.is_post)
    is_news = game.told.first_time(f"{note} {phase}") or count == most + 1
    if is_proven and is_news:
        limits.send_notice(game, "repeats", Envelope(contact.member), message)
    return True


def _steady_words(message: Message) -> str:
    """Return a mail's words, without what an auto-responder changes each time."""
    words = " ".join(plain_text(message.runs).split())
    # In a few words, a number is more likely a player's name.
    return VARYING.sub("", words) if len(words) > SHORT * 2 else words


def _is_ruling(game: Game, readers: Readers, member: str, message: Message) -> bool:
    if not game.file.is_host(member):
        return False
    commands, _ = readers.host.read(own_lines(message.runs), message.time)
    return bool(commands)


def _count(game: Game, note: str, words: str, message: Message, most: int) -> int:
    """Return how many mails in a row have had these words, this one included."""
    digest = hashlib.sha256(words.encode()).hexdigest()
    now = message.time.timestamp()
    last_digest, last_time, count = game.notes.get(note) or ["", now, 0]
    has_lapsed = count <= most and now - last_time > LONGEST_GAP.total_seconds()
    if digest != last_digest or has_lapsed:
        count = 0
    game.notes.set(note, [digest, now, count + 1])
    return int(count) + 1


def _tell_hosts(game: Game, member: str, *, in_public: bool) -> None:
    # A host who plays must not learn who is being written to in private.
    spoiler = not in_public and any(host in game.slots for host in game.file.hosts)
    tell_hosts(
        game,
        f"auto-reply {member} {spoiler}",
        "host.auto_replies.noticed",
        spoiler=spoiler,
        who=game.name_of(member),
    )
