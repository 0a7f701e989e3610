"""Follow a topic, reading backwards from its last page.

That way an idle poll is one request, and nothing depends on a post that may have been deleted.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from adapters.channel import Batch, Held, Letter, Receipt, Unavailable
from adapters.phpbb.addresses import SCRIPT
from adapters.phpbb.posts import Post, State, TopicPage, read_topic_page
from adapters.phpbb.session import Denied, Session
from adapters.web import Page
from parsing.message import Mark, plain_text

PAST_THE_END = 999_999_999  # a `start` that gives the last page
OLDEST_FIRST = {"st": "0", "sk": "t", "sd": "a"}  # whatever the account's own preferences
CLOCK_SLACK = timedelta(minutes=5)
AWAITS_APPROVAL = (
    "the board holds the bot's post for approval. Ask a moderator to approve it, and an admin to "
    "take the account out of the newly registered users' group."
)


@dataclass(frozen=True)
class Cursor:
    time: int  # with `post`, the place of the newest post
    post: int
    count: int  # of posts up to that one; it changes when one surfaces behind it
    unapproved: dict[str, int]  # id: time. Approval changes no count that a moderator sees


class Window:
    """An unbroken stretch of posts that ends with the topic's newest."""

    def __init__(self, session: Session, topic: str) -> None:
        self._session, self._topic = session, topic
        self.page, last = self._fetch(PAST_THE_END)
        if last.has_next:
            raise Unavailable("the board did not show the topic's last page")
        self.posts = last.posts
        self._start = 0 if last.previous is None else last.total - len(last.posts)
        self.count = self._start + len(last.posts)
        self.locked = last.locked
        self._page_size = self._start - (last.previous or 0)

    def extend(self, far_enough: Callable[[Post], bool]) -> None:
        # Pages overlap by a post, which proves that none slipped between them meanwhile.
        stride = full_stride = max(self._page_size - 1, 1)
        while self._start > 0 and not far_enough(self.posts[0]):
            start, oldest = max(self._start - stride, 0), self.posts[0].place
            _, earlier = self._fetch(start)
            if earlier.posts[-1].place >= oldest or self._page_size == 1:
                self.posts = [post for post in earlier.posts if post.place < oldest] + self.posts
                self._start, stride = start, full_stride
            elif not (stride := stride // 2):
                raise Unavailable("the topic's posts moved about while it was being read")

    def _fetch(self, start: int) -> tuple[Page, TopicPage]:
        page = self._session.get(SCRIPT, {"t": self._topic, "start": start, **OLDEST_FIRST})
        return page, read_topic_page(page, self._session.site.base, self._session.user_id)


def read_topic(
    session: Session, topic: str, cursor: str, since: datetime | None, thorough: bool
) -> Batch:
    seen = Cursor(**json.loads(cursor)) if cursor else Cursor(0, 0, 0, {})
    place = (seen.time, seen.post)
    horizon = int(since.timestamp()) if since else 0

    window = Window(session, topic)
    window.extend(lambda post: post.place <= place)
    new = sum(post.place > place for post in window.posts)
    again = thorough or window.count - new != seen.count
    if again:
        window.extend(lambda post: post.place[0] < horizon)

    posts = {post.message.id: post for post in window.posts}
    for id_, time in seen.unapproved.items():
        if id_ not in posts and time >= horizon:
            posts = {post.message.id: post for post in around(session, topic, id_)} | posts
    wanted = [
        post
        for id_, post in posts.items()
        if post.place > place or id_ in seen.unapproved or (again and post.place[0] >= horizon)
    ]
    unapproved = {i: post.place[0] for i, post in posts.items() if post.state is State.UNAPPROVED}
    return Batch(
        tuple(p.message for p in sorted(wanted, key=lambda p: p.place) if p.state is State.VISIBLE),
        json.dumps(asdict(Cursor(*window.posts[-1].place, window.count, unapproved))),
        window.page.as_of,
    )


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
    earliest = letter.queued + (window.page.date - window.page.received) - CLOCK_SLACK
    window.extend(lambda post: post.message.time < earliest)
    reference = re.compile(rf"(?<![a-z0-9]){re.escape(letter.reference)}(?![a-z0-9])")
    for post in window.posts:
        message = post.message
        own_words = plain_text(run for run in message.runs if Mark.QUOTED not in run.marks)
        if message.own and message.time >= earliest and reference.search(own_words):
            if post.state is State.UNAPPROVED:
                raise Held(AWAITS_APPROVAL)
            return Receipt(message.time, message.link)
    return None
