"""Notice edits and deletions. What was first seen stands, and whoever needs to know is told."""

from datetime import datetime

from adapters.channel import Batch
from daemon.game.alerts import excerpt
from daemon.game.game import Game
from daemon.game.landmarks import note_own_post
from daemon.game.limits import allows
from daemon.game.readers import Readers
from daemon.game.telling import tell, tell_hosts
from daemon.storage.letters import Envelope, LetterKind
from daemon.storage.people import People
from daemon.storage.sources import Source
from engine.chance import digest
from engine.posts import PostRef
from parsing.host_commands.table import PRIVATE_VERBS
from parsing.message import Message
from parsing.own_words import own_lines

# A command this far into a post is shown with only so many of the characters before it.
FAR_INTO_POST = 400
SHOWN_BEFORE = 300


def keep_posts(
    game: Game, readers: Readers, thread: Source, batch: Batch, since: datetime | None
) -> None:
    """Store a batch's new posts, and look for edits and deletions among those seen before."""
    for message in batch.messages:
        is_new = thread.keep(message, game.id)
        if message.own and not thread.account:
            note_own_post(game.landmarks, game.thread_id, message)
        if not is_new and (first := thread.first_seen(message.id)):
            _report_change(game, readers, thread, first, message)
    deleted = set(batch.gone)
    if batch.whole and since:
        deleted |= thread.ids_since(since) - {message.id for message in batch.messages}
    for post_id in sorted(deleted):
        if first := thread.first_seen(post_id):
            _report_change(game, readers, thread, first, latest=None)


def note_repeat(game: Game, inbox: Source, message: Message) -> None:
    """Answer a private message that has been read again, if its sender has edited it."""
    first = inbox.first_seen(message.id)
    topic = f"edit {inbox.account} {message.id}"
    if not first or _text(first) == _text(message) or game.told.has(topic):
        return
    contact = People(game.store, inbox.account).sender(game.id, message)
    if contact and contact.proven_by(message) and allows(game, "edits", contact.member, game.now()):
        game.told.first_time(topic)
        to = Envelope(contact.member, inbox.account, message.id, topic)
        tell(game, LetterKind.PRIVATE, "player.unread.edited", to)


def _report_change(
    game: Game, readers: Readers, thread: Source, first: Message, latest: Message | None
) -> None:
    """Tell the hosts if a post's votes or commands have changed. A deleted post has no `latest`."""
    if first.own or (latest and latest.runs == first.runs) or not game.public.names:
        return
    contact = game.forum_people.sender(game.id, first)
    if not contact:
        return
    before = _votes_and_commands(game, readers, contact.member, first)
    if latest:
        after = _votes_and_commands(game, readers, contact.member, latest)
        version = digest(repr(after))
    else:
        after = []
        version = ""
    topic = f"revision {thread.key} {first.id} {version}"
    if before == after or first.time < game.first_read or game.told.has(topic):
        return
    # A change that is past the limit is met again at the next reading of the whole day.
    if not allows(game, "revisions", f"{thread.key} {contact.member}", game.now()):
        return
    tell_hosts(
        game,
        topic,
        "host.players.post_changed",
        spoiler=bool(thread.account),  # Only a room's or a chat's thread has an account.
        who=game.name_of(contact.member),
        post=PostRef(first.time, first.number, first.link),
        before=_excerpt_around(first, before),
        after=_excerpt_around(latest, after) if latest else None,
    )


def _votes_and_commands(game: Game, readers: Readers, member: str, message: Message) -> list[str]:
    """Return the words of each vote and each host's command in a post."""
    found = []
    if member in game.slots:
        found += [vote.text for vote in readers.votes.read(message.runs, {})]
    if game.file.is_host(member):
        commands, _ = readers.host.read(own_lines(message.runs), message.time, PRIVATE_VERBS)
        found += [command.words for command in commands]
    return found


def _text(message: Message) -> str:
    return " ".join(own_lines(message.runs))


def _excerpt_around(message: Message, commands: list[str]) -> str:
    """Return an excerpt that shows the last command, since a vote usually ends a long post."""
    text = _text(message)
    if commands:
        place = text.rfind(commands[-1])
        if place >= FAR_INTO_POST:
            text = f"…{text[place - SHOWN_BEFORE :]}"
    return excerpt(text)
