"""Follow a thread by its pages, knowing nothing of its addresses but the links on them.

The cursor lists the pages that still matter, each with its address and its posts' ids. An idle poll
fetches only the last. If that still begins with the same post, nothing before it has moved, and the
reading goes on by its link to the next page.

Otherwise a post has been deleted or approved, and the page may be past the end, where MyBB shows
page 1 and others an error. Then the reading starts again at the earliest page in the cursor or, if
that has none of its old posts either, at the thread's beginning.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import dropwhile, pairwise

from pydantic import BaseModel

from adapters.channel import Batch, Refused, Unavailable
from adapters.guest.reading import GuestPage
from adapters.http.page import Page
from adapters.merges import Merges, ShownPost
from adapters.pages import Post, ThreadPage
from parsing.message import Message

SECOND = timedelta(seconds=1)

Fetch = Callable[[str], GuestPage]  # raises `Refused` if the page has no posts


class KnownPage(BaseModel):
    """A page as it was last read."""

    address: str
    ids: list[str]
    position: int  # in the thread, of its first post; the first is 1
    newest: datetime | None  # when it was last seen to change; None if not since the first reading


class PagesCursor(BaseModel):
    """How far a thread has been read. Games store this as JSON, so keep the field names."""

    pages: list[KnownPage] = []
    opening: list[str] = []  # the ids of the thread's first two posts
    as_of: datetime | None = None
    undated: bool = False
    numbered: bool = True  # the pages have shown a number for every post
    merged: Merges = Merges()


@dataclass(frozen=True)
class _Fetched:
    address: str
    answer: Page
    page: ThreadPage
    edited: frozenset[str] | None


Stretch = list[tuple[_Fetched, list[Post]]]  # pages in a row, each with its own posts


def follow(
    fetch: Fetch, address: str, cursor: str, since: datetime | None, thorough: bool
) -> Batch:
    """Return the posts of each page that was read, as `Channel.read_thread` asks."""
    seen = PagesCursor.model_validate_json(cursor or "{}")
    return _Reading(fetch, address, seen).read(since, thorough)


class _Reading:
    """One poll."""

    def __init__(self, fetch: Fetch, address: str, seen: PagesCursor) -> None:
        self._fetch_page = fetch
        self._address = address
        self._seen = seen
        self._opening = seen.opening
        self._fetched: dict[str, _Fetched] = {}  # by address, in the order of the requests

    def read(self, since: datetime | None, thorough: bool) -> Batch:
        seen = self._seen
        known = _pages_that_matter(seen.pages, since)
        start, first, position = self._find_start(known, thorough)
        pages = self._read_on_from(first, is_first_page=position == 1)
        posts = [post for _, its_posts in pages for post in its_posts]
        as_of = self._as_of(pages[-1][0].answer)
        cursor = PagesCursor(
            pages=known[:start] + list(self._as_known(pages, position, as_of)),
            opening=self._opening,
            # Never earlier than the last poll's, or a newer vote could be taken for the older.
            as_of=max(as_of, seen.as_of or as_of),
            undated=seen.undated or not all(post.time for post in posts),
            numbered=seen.numbered and all(post.number is not None for post in posts),
        )
        earliest = seen.as_of or as_of - SECOND
        messages = [
            _message(post, place, cursor, earliest) for place, post in enumerate(posts, position)
        ]
        _refuse_newest_first(messages)
        messages.sort(key=lambda message: (message.time, message.number))
        if any(fetched.edited is not None for fetched, _ in pages) and messages:
            cursor.merged = seen.merged
            edited = {post_id for fetched, _ in pages for post_id in fetched.edited or ()}
            messages = cursor.merged.take_apart(_as_shown(messages, edited), times={})
        gone = _missing(known[start:], {post.id for post in posts})
        return Batch(
            tuple(messages), cursor.model_dump_json(), as_of, gone=gone, undated=cursor.undated
        )

    def _as_known(self, pages: Stretch, position: int, as_of: datetime) -> Iterator[KnownPage]:
        """Yield what the cursor keeps of each page."""
        unchanged = {tuple(page.ids): page.newest for page in self._seen.pages}
        for fetched, posts in pages:
            ids = [post.id for post in posts]
            if not ids:
                continue
            newest = None
            if self._seen.as_of:
                newest = unchanged.get(tuple(ids), as_of)
            yield KnownPage(address=fetched.address, ids=ids, position=position, newest=newest)
            position += len(posts)

    def _find_start(self, known: list[KnownPage], thorough: bool) -> tuple[int, _Fetched, int]:
        """Return which known page to read on from, that page now, and its first post's position."""
        if known and not thorough:
            last = known[-1]
            if self._ids_at(last)[:1] == last.ids[:1]:
                return len(known) - 1, self._fetch(last.address), last.position
        if known:
            earliest = known[0]
            ids = self._ids_at(earliest)
            if not set(ids).isdisjoint(earliest.ids):
                return 0, self._fetch(earliest.address), earliest.position
        return 0, self._first_page(), 1

    def _ids_at(self, known: KnownPage) -> list[str]:
        """List the posts that a page has now. It has none if it is past the thread's end."""
        with suppress(Refused):
            posts = self._fetch(known.address).page.posts
            if known.position == 1:
                return [post.id for post in posts]
            return [post.id for post in self._as_a_later_page(posts)]
        return []

    def _first_page(self) -> _Fetched:
        """Go back from the host's address, which may be that of any page."""
        fetched = self._fetch(self._address)
        passed = {self._address}
        while previous := fetched.page.previous_address:
            if previous in passed:
                raise Unavailable("the thread's links to earlier pages lead round in a circle")
            passed.add(previous)
            fetched = self._fetch(previous)
        if (fetched.page.number or 1) > 1:
            raise Refused("no link back from this page was found; give the first page's address")
        return fetched

    def _read_on_from(self, first: _Fetched, is_first_page: bool) -> Stretch:
        """Return this page and all later ones, each with the posts that no earlier one has."""
        posts = list(first.page.posts)
        if is_first_page:
            self._opening = [post.id for post in posts[:2]]
        else:
            posts = self._as_a_later_page(posts)
        pages = [(first, posts)]
        ids = {post.id for post in posts}
        while address := pages[-1][0].page.next_address:
            fetched = self._fetch(address)
            if len({first.page.thread, fetched.page.thread} - {""}) > 1:
                raise Unavailable("the link to the next page leads to another thread")
            posts = [one for one in self._as_a_later_page(fetched.page.posts) if one.id not in ids]
            if not posts and (fetched.page.posts or fetched in (one for one, _ in pages)):
                break  # it is past the end, and no page of deleted posts
            pages.append((fetched, posts))
            ids.update(post.id for post in posts)
        last = pages[-1][0].page
        if last.number and not last.next_address and last.number < (last.last_number or 0):
            raise Unavailable(f"no link on from page {last.number} of {last.last_number} was found")
        return pages

    def _as_a_later_page(self, posts: Sequence[Post]) -> list[Post]:
        """Leave out a first post that every page repeats, or all if this is page 1 once more."""
        if [post.id for post in posts[:2]] == self._opening:
            return []
        return [post for post in posts if post.id not in self._opening[:1]]

    def _fetch(self, address: str) -> _Fetched:
        if address not in self._fetched:
            self._fetched[address] = _Fetched(address, *self._fetch_page(address))
        return self._fetched[address]

    def _as_of(self, last_page: Page) -> datetime:
        """Return the site's time when this poll began, by the page that would show a new post."""
        began = next(iter(self._fetched.values())).answer.asked
        return (last_page.as_of - (last_page.asked - began)).replace(microsecond=0)


def _pages_that_matter(pages: list[KnownPage], since: datetime | None) -> list[KnownPage]:
    """Return the pages with posts from `since` on, and one more to show how far they have moved."""
    if since is None:
        return []
    for place, page in enumerate(pages):
        if page is pages[-1] or (page.newest and page.newest >= since):
            return pages[max(place - 1, 0) :]
    return []


def _missing(known: list[KnownPage], found: set[str]) -> tuple[str, ...]:
    """Return the ids that these pages no longer show, but for any that moved to an earlier one."""
    ids = [post_id for page in known for post_id in page.ids]
    later = dropwhile(lambda post_id: post_id not in found, ids)
    return tuple(post_id for post_id in later if post_id not in found)


def _message(post: Post, position: int, cursor: PagesCursor, earliest: datetime) -> Message:
    """Number a post as `mafiad count` does: as its page does, or by its id, or by its position."""
    if cursor.numbered and post.number is not None:
        number = post.number
    elif re.fullmatch("[0-9]{1,18}", post.id):
        number = int(post.id)
    else:
        number = position
    time = post.time if post.time and not cursor.undated else earliest
    return Message(post.id, post.author, time, post.runs, number=number, link=post.link)


def _as_shown(messages: list[Message], edited: set[str]) -> list[ShownPost]:
    """Whatever was merged into a post is dated like a new post, since a guest reads no times."""
    return [
        ShownPost(
            id=post.id,
            author=post.author,
            time=post.time,
            runs=post.runs,
            number=post.number,
            link=post.link,
            edited=post.time if post.id in edited else None,
            until=post.time,
        )
        for post in messages
    ]


def _refuse_newest_first(messages: list[Message]) -> None:
    """New posts would then be on a page that is never read again."""
    pairs = list(pairwise((post.time, post.number or 0) for post in messages))
    falls = sum(later < earlier for earlier, later in pairs)
    if falls > 1 and 2 * falls > len(pairs):
        raise Refused("the site shows a guest the newest posts first, so it cannot be followed")
