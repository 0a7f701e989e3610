"""Follow a game to the new address that its file gives, after staff have merged or moved it."""

from datetime import datetime

from adapters.channel import Batch
from adapters.references import REFERENCE_LABEL
from daemon.game.game import Game
from daemon.game.lost_store import note_unknown_posts, reference_of
from daemon.game.telling import tell_hosts
from daemon.storage.sources import Source
from daemon.storage.unknown_posts import game_that_sent
from parsing.message import Message, plain_text


def move_if_it_is_ours(game: Game, whole_thread: Batch) -> bool:
    """Go on in the wanted thread, if it shows this game. Return whether it does.

    One that does not may be meant for a new game, whose file was copied from this one's.
    """
    posts, wanted = whole_thread.messages, game.wanted_thread
    if not any(_shows_the_game(game, post) for post in posts):
        tell_hosts(game, f"not moved {wanted}", "host.staff.not_moved")
        return False
    old_posts = game.thread.messages()
    seen = set(map(_identity, old_posts))
    is_merged = any(_identity(post) in seen for post in posts if post.own)
    # A merge changes numbers and even ids, and brings in posts that were never meant for the game.
    # The bot's own are left out here, as it may have gone on posting in the old thread.
    read_up_to = max((post.time for post in old_posts if not post.own), default=game.first_read)
    source = Source.thread(game.store, game.id, wanted)
    new_posts = []
    # A guest may know no post's time, and has no posts of its own by which to notice a merge.
    seen_by_guest = {(post.id, post.author.id) for post in old_posts if game.forum.only_reads}
    for post in posts:
        is_old = _identity(post) in seen or (is_merged and post.time < read_up_to)
        is_old = is_old or (post.id, post.author.id) in seen_by_guest
        source.keep(post, None if is_old else game.id)
        if not is_old:
            new_posts.append(post)
    source.note_read(whole_thread.cursor, whole_thread.as_of)
    game.go_to_wanted_thread()
    note_unknown_posts(game, new_posts)
    tell_hosts(game, f"moved {wanted} {whole_thread.as_of}", "host.staff.moved")
    return True


def _identity(post: Message) -> tuple[str, datetime, str]:
    """Return what a post keeps when it is moved."""
    return post.author.id, post.time, reference_of(post)


def _shows_the_game(game: Game, post: Message) -> bool:
    """It is a post of this game's, or a host's quotation of one."""
    if reference_of(post) and game.unknown_posts.exist:
        return True  # the store is behind, and the game may have opened this thread since
    contact = game.forum_people.sender(game.id, post)
    if not post.own and not (contact and game.file.is_host(contact.member)):
        return False
    references = REFERENCE_LABEL.findall(plain_text(post.runs))
    return any(game_that_sent(game.store, reference) == game.id for reference in references)
