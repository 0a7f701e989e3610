"""Read a page that someone saved, and put the pages of one thread together."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from adapters.channel import ChannelError
from adapters.guests import UNDATED
from adapters.pages import Description, ThreadPage, UnknownPage, UnreadablePage, read_page
from daemon.tools.count.sites import RESTYLED, guest, kind_of_page
from parsing.message import Message

ANY_ADDRESS = "https://saved.invalid/"  # without one, a relative link is taken for no link
POST_ANCHOR = re.compile(r"""\bid=["'](?:js-post-|post_content)([0-9]+)["']""")  # XenForo, phpBB


class SavedPage(NamedTuple):
    """One page of a thread, as a site served it."""

    source: str
    topic: tuple[str, str]  # the kind of site, and the thread's id there
    messages: list[Message]
    is_described: bool = False  # a description read it, and not a site's own adapter
    has_next: bool = False  # known only if it is described
    html: str = ""  # kept if it is not, for `has_later_pages`


def read_saved_html(source: str, text: str, description: Description | None) -> SavedPage:
    """Read a page by its site's own adapter, or else by a description."""
    kind = None if description else kind_of_page(text)
    if not kind:
        return described(source, read_page(text, "", description))
    try:
        page = read_by_adapter(source, text, kind)
    except (ChannelError, ValueError) as refusal:
        try:
            return described(source, read_page(text), kind)
        except UnknownPage:
            if kind in RESTYLED:
                # The page may be other software's, and the adapter would advise a change of style.
                raise
            raise refusal from None
    if kind in RESTYLED:
        page = page._replace(html=text)
    return _fuller(page, text, kind)


def read_by_adapter(source: str, text: str, kind: str) -> SavedPage:
    """Read a page, or an API's answer, of a kind of site that has an adapter."""
    topic, messages = guest(kind).read_saved_page(text)
    return SavedPage(source, (kind, topic), messages)


def _fuller(page: SavedPage, text: str, kind: str) -> SavedPage:
    """Ask a description too if the adapter left a post out, as a board's own style can make it."""
    ids = {message.id for message in page.messages}
    if ids.issuperset(POST_ANCHOR.findall(text)):
        return page
    try:
        other = read_page(text)
    except UnreadablePage:
        return page  # the adapter knows more kinds of hidden post
    posts = other.posts
    if (other.number or 1) > 1 and posts[0].number == 1:
        posts = posts[1:]  # the first post, repeated
    if ids.issuperset(post.id for post in posts):
        return page
    return described(page.source, other, kind)


def described(source: str, page: ThreadPage, kind: str = "") -> SavedPage:
    """Return a page that a description has read. Pages that name no thread are taken for one."""
    messages = [
        Message(
            id=post.id,
            author=post.author,
            time=post.time or UNDATED,
            runs=post.runs,
            number=post.number,
            link=post.link,
            subject=page.title,
        )
        for post in page.posts
    ]
    topic = (kind or page.software, page.thread or "unknown")
    return SavedPage(source, topic, messages, is_described=True, has_next=_links_on(page))


def has_later_pages(pages: list[SavedPage]) -> bool:
    """Tell whether the thread goes on, as it does if each of these pages leads to another."""
    # A description is slow to ask, so begin with the page that is likeliest to be the last.
    return all(map(_has_next, sorted(pages, key=_highest_number, reverse=True)))


def _highest_number(page: SavedPage) -> int:
    return max((post.number or 0 for post in page.messages), default=0)


def _has_next(page: SavedPage) -> bool:
    """An adapter gives only a saved page's posts, so a description reads the page's links."""
    if not page.html:
        return page.has_next
    try:
        return _links_on(read_page(page.html, ANY_ADDRESS))
    except UnreadablePage:
        return False


def _links_on(page: ThreadPage) -> bool:
    return bool(page.next_address) or (page.last_number or 0) > (page.number or 1)


def each_once(pages: list[SavedPage]) -> list[Message]:
    """Return the pages' posts in the order given, with a repeated one only in its first place."""
    by_id: dict[str, Message] = {}
    for page in pages:
        for post in page.messages:
            if post.id not in by_id or post.number is not None:
                by_id[post.id] = post
    return list(by_id.values())


def numbered(messages: list[Message]) -> list[Message]:
    """Where the pages do not number every post, go by the ids in the posts' links."""
    if all(post.number is not None for post in messages):
        return messages
    if all(re.fullmatch("[0-9]{1,18}", post.id) for post in messages):
        return [replace(post, number=int(post.id)) for post in messages]
    return [replace(post, number=place) for place, post in enumerate(messages, 1)]


def oldest_first(messages: list[Message]) -> list[Message]:
    """Sort posts that a page may have nested, or ranked by their likes."""
    if any(post.time == UNDATED for post in messages):
        return sorted(messages, key=lambda post: post.number or 0)
    return sorted(messages, key=lambda post: (post.time, post.number or 0))


def gaps(messages: list[Message]) -> list[tuple[int, int]]:
    """Return the first and last of each run of numbers that the posts skip."""
    if any(post.number is None for post in messages):
        return []
    numbers = sorted(post.number or 0 for post in messages)
    return [(low + 1, high - 1) for low, high in pairwise(numbers) if high > low + 1]
