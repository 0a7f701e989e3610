"""What a guest, who cannot write to the forum, hands to the hosts to post or send for it.

A post goes through the outbox as any other does. The channel returns it in the site's markup in
place of posting it, and from then on it counts as out: a phase runs, and the next tally may fall
due. But the players have seen it only once the thread has a host's post with its reference. Until
then no likely vote stands, and no hold or question begins to lapse.
"""

from adapters.markup.reading import shown_text
from adapters.references import REFERENCE_LABEL
from daemon.game.game import Game
from daemon.game.hydras import members_of
from daemon.game.telling import tell_hosts
from daemon.storage.letters import LetterKind, QueuedLetter
from engine import events as ev
from engine.commands import NoteShown
from engine.posts import PostRef
from engine.roles.role import Slot
from parsing.message import Message, plain_text

LATEST_COUNT = "latest count"  # a note: the reference of the last post with a tally or a hold
HasACount = ev.TallyPosted | ev.HoldStarted | ev.CountAdopted


def hand_over(game: Game, letter: QueuedLetter, paste: str) -> None:
    """Ask the hosts to paste a post."""
    is_a_hold = game.public.phase.hold and game.notes.get(LATEST_COUNT) == letter.reference
    if letter.draft.kind is LetterKind.PHASE or is_a_hold:
        message = "host.guest.paste_now"
    else:
        message = "host.guest.paste"
    tell_hosts(game, f"paste {letter.reference}", message, paste=paste)


def introduce(game: Game) -> None:
    """Tell the hosts how a guest is worked with, once its first reading has shown the thread."""
    tell_hosts(
        game,
        f"guest {game.public.undated}",
        "host.guest.introduction",
        poll=game.forum.section.poll,
    )


def of_event(game: Game, event: ev.Event) -> None:
    """Do what an event calls for in a guest's game. Its own letters have just been queued."""
    if isinstance(event, HasACount):
        for post in game.outbox.latest("", 1):
            game.notes.set(LATEST_COUNT, post.reference)
    elif isinstance(event, ev.PlayerProdded) and not can_write_to_seat(game, event.to[0]):
        [slot] = event.to
        tell_hosts(
            game,
            f"prod {slot} {event.time} {event.number}",
            "host.guest.prod",
            paste=shown_text(game.wording.of_event(event, game.public, slot)),
            player=game.public.names[slot],
        )


def can_write_to_seat(game: Game, slot: Slot) -> bool:
    """Return whether a private message can reach someone who plays a slot."""
    return any(game.file.can_write_to(member) for member in members_of(game, slot))


def note_hosts_post(game: Game, post: Message) -> None:
    """Take the latest count as shown, if a host has pasted it here."""
    if game.notes.get(LATEST_COUNT) not in REFERENCE_LABEL.findall(plain_text(post.runs)):
        return
    # An undated post may be as new as the poll that found it.
    game.run([NoteShown(game.now() if game.public.undated else post.time)])


def note_unread_post(game: Game, member: str, post: Message) -> None:
    """Tell the hosts of a post that is too large to read, if its author cannot be told."""
    if not game.file.can_write_to(member):
        tell_hosts(
            game,
            f"unread {member} {game.public.phase.name}",
            "host.guest.unread",
            who=game.name_of(member),
            post=PostRef(post.time, post.number, post.link),
        )
