"""Follow a topic, reading backwards from its last page.

That way an idle poll is one request, and nothing depends on a post that may have been deleted.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from functools import partial
from zlib import crc32

from pydantic import BaseModel

from adapters.channel import Batch, Held, Letter, Receipt, Unavailable
from adapters.copies import bears, earliest_copy
from adapters.page import Page
from adapters.phpbb.addresses import SCRIPT
from adapters.phpbb.posts import Post, State, TopicPage, mark_of, read_topic_page
from adapters.phpbb.session import Denied, Session
from adapters.web import patiently
from parsing.message import Message

PAST_THE_END = 999_999_999  # a `start` that gives the last page
OLDEST_FIRST = {"st": "0", "sk": "t", "sd": "a"}  # whatever the account's own preferences
AWAITS_APPROVAL = (
    "the board holds the bot's post for approval. Ask a moderator to approve it, and an admin to "
    "take the account out of the newly registered users' group."
)


class TopicCursor(BaseModel):
    time: int = 0  # with `post`, the place of the newest post
    post: int = 0
    count: int = 0  # of posts up to that one; it changes when one surfaces behind it
    unapproved: dict[str, int] = {}  # id: time. Approval changes no count that a moderator sees
    withheld: list[str] = []  # those of them that may once have shown
    digests: dict[str, int] = {}  # of the last page, for its edits
    mark: str = ""  # of that page as a whole


class Window:
    """An unbroken stretch of posts that ends with the topic's newest."""

    def __init__(self, session: Session, topic: str, page: Page | None = None) -> None:
        self._session, self._topic = session, topic
        self.page = page or session.get(SCRIPT, _query(topic, PAST_THE_END))
        last = read_topic_page(self.page, session.site.base, session.user_id)
        if last.has_next:
            raise Unavailable("the board did not show the topic's last page")
        self.posts = self.last_page = last.posts
        self._start = 0 if last.previous is None else last.total - len(last.posts)
        self.count = self._start + len(last.posts)
        self.locked = last.locked
        self._page_size = self._start - (last.previous or 0)

    def extend(self, far_enough: Callable[[Post], bool]) -> None:
        # Pages overlap by a post, which proves that none slipped between them meanwhile.
        stride = full_stride = max(self._page_size - 1, 1)
        while self._start > 0 and not far_enough(self.posts[0]):
            start, oldest = max(self._start - stride, 0), self.posts[0].place
            earlier = patiently(
                self._session.clock, partial(_fetch, self._session, self._topic, start)
            )
            if earlier.posts[-1].place >= oldest or self._page_size == 1:
                self.posts = [post for post in earlier.posts if post.place < oldest] + self.posts
                self._start, stride = start, full_stride
            elif not (stride := stride // 2):
                raise Unavailable("the topic's posts moved about while it was being read")


def _query(topic: str, start: int) -> dict[str, str | int]:
    return {"t": topic, "start": start, **OLDEST_FIRST}


def _fetch(session: Session, topic: str, start: int) -> TopicPage:
    return read_topic_page(
        session.get(SCRIPT, _query(topic, start)), session.site.base, session.user_id
    )


def read_topic(
    session: Session, topic: str, cursor: str, since: datetime | None, thorough: bool
) -> Batch:
    seen = TopicCursor.model_validate_json(cursor or "{}")
    place = (seen.time, seen.post)
    horizon = int(since.timestamp()) if since else 0

    def is_unchanged(page: Page) -> bool:
        return bool(seen.mark) and not (thorough or seen.unapproved) and mark_of(page) == seen.mark

    page = session.get(SCRIPT, _query(topic, PAST_THE_END), is_unchanged)
    if is_unchanged(page):
        return Batch((), cursor, page.as_of)
    window = Window(session, topic, page)
    window.extend(lambda post: post.place <= place)
    new = sum(post.place > place for post in window.posts)
    again = thorough or window.count - new != seen.count
    if again:
        window.extend(lambda post: post.place[0] < horizon)

    posts = {post.message.id: post for post in window.posts}
    for id_, time in seen.unapproved.items():
        if id_ not in posts and time >= horizon:
            posts = {post.message.id: post for post in around(session, topic, id_)} | posts
    digests = {
        p.message.id: crc32(repr((p.state, p.message.runs)).encode()) for p in window.last_page
    }
    changed = {id_ for id_, digest in digests.items() if seen.digests.get(id_, digest) != digest}
    wanted = [
        post
        for id_, post in sorted(posts.items(), key=lambda pair: pair[1].place)
        if post.place > place
        or id_ in seen.unapproved
        or ((again or id_ in changed) and post.place[0] >= horizon)
    ]
    unapproved = {i: post.place[0] for i, post in posts.items() if post.state is State.UNAPPROVED}
    # An edit can send a post back for approval. It is missing then, and yet was not deleted.
    never_shown = seen.unapproved.keys() - seen.withheld
    withheld = [i for i in unapproved if posts[i].place <= place and i not in never_shown]
    time, newest = window.posts[-1].place
    after = TopicCursor(
        time=time,
        post=newest,
        count=window.count,
        unapproved=unapproved,
        withheld=withheld,
        digests=digests,
        mark=mark_of(page),
    )
    return Batch(
        tuple(post.message for post in wanted if post.state is State.VISIBLE),
        after.model_dump_json(),
        window.page.as_of,
        whole=again and all(unapproved[id_] < horizon for id_ in withheld),
        gone=tuple(post.message.id for post in wanted if post.state is State.SOFT_DELETED),
    )


def first_post(session: Session, topic: str) -> Post:
    return _fetch(session, topic, 0).posts[0]


def around(session: Session, topic: str, post: str) -> list[Post]:
    """Return the posts of the page that holds this one, or some others if it is gone."""
    with suppress(Denied):  # moved to a forum that the account may not read
        page = session.get(SCRIPT, {"t": topic, "p": post, **OLDEST_FIRST})
        found = read_topic_page(page, session.site.base, session.user_id)
        if found.topic == topic:
            return found.posts
    return []


def find_post(session: Session, letter: Letter) -> Receipt | None:
    window = Window(session, letter.thread)
    earliest = earliest_copy(letter, window.page.skew)
    window.extend(lambda post: post.message.time < earliest)
    copy = copy_among(window.posts, letter, earliest)
    return Receipt(copy.time, copy.link) if copy else None


def copy_among(posts: Iterable[Post], letter: Letter, earliest: datetime) -> Message | None:
    for post in posts:
        message = post.message
        if message.own and message.time >= earliest and bears(message.runs, letter.reference):
            if post.state is State.UNAPPROVED:
                raise Held(AWAITS_APPROVAL)
            return message
    return None
