"""Read a topic with no account: from the board, or from a page that someone saved."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

from adapters.channel import Refused, Unavailable
from adapters.clock import Clock
from adapters.phpbb.addresses import SCRIPT, locate
from adapters.phpbb.posts import POST_START, State, TopicPage, read_topic_page
from adapters.phpbb.topic import OLDEST_FIRST, PAST_THE_END
from adapters.web import Page, Site
from parsing.message import Message

PAUSE = 0.25  # seconds between pages, to be a polite guest


def read_as_guest(
    url: str, clock: Clock, first: int, progress: Callable[[int, int], None]
) -> list[Message]:
    """From the last page back, so that a late day of a long game costs only its own pages."""
    base, topic = locate(url)
    found: dict[str, Message] = {}
    start: int | None = PAST_THE_END
    with closing(Site(base, clock)) as site:
        while start is not None:
            page = site.get(SCRIPT, {"t": topic, "start": start, **OLDEST_FIRST})
            shown = _topic_page(page, base)
            found |= {message.id: message for message in _visible(shown)}
            progress(len(found), shown.total)
            far_enough = (shown.posts[0].message.number or 0) <= first
            moves_back = shown.previous is not None and shown.previous < start
            if start := shown.previous if moves_back and not far_enough else None:
                clock.sleep(PAUSE)
    return sorted(found.values(), key=lambda message: (message.time, int(message.id)))


def read_saved_page(html: str) -> tuple[str, list[Message]]:
    """The topic's id, and its posts. They have links if the page says where it came from."""
    now = datetime.now(UTC)
    page = Page("", 200, html, now, now, now)
    if not POST_START.search(html):
        raise Unavailable("this page has no phpBB posts; save a page of the topic as HTML")
    home = page.link("link[rel=canonical]").rpartition(SCRIPT)[0]
    shown = read_topic_page(page, home, own_id="")
    return shown.topic, [one if home else replace(one, link="") for one in _visible(shown)]


def _topic_page(page: Page, base: str) -> TopicPage:
    if POST_START.search(page.text):
        return read_topic_page(page, base, own_id="")
    mend = "If it is for members only, save its pages from your browser and count those."
    raise Refused(f"a guest is shown no posts at this address (status {page.status}). {mend}")


def _visible(shown: TopicPage) -> list[Message]:
    return [post.message for post in shown.posts if post.state is State.VISIBLE]
