"""Read a topic with no account: from the board, or from a page that someone saved."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

from adapters.channel import Unavailable
from adapters.clock import Clock
from adapters.guests import PAUSE, turned_away
from adapters.page import Page, attribute, parameter
from adapters.phpbb.addresses import SCRIPT, locate
from adapters.phpbb.posts import POST_START, State, TopicPage, read_topic_page
from adapters.phpbb.topic import OLDEST_FIRST, PAST_THE_END
from adapters.web import Site
from parsing.message import Message

UNDATED = datetime(2000, 1, 1, tzinfo=UTC)  # for older boards, whose posts then go by their ids


def recognises(address: str) -> bool:
    return SCRIPT in address


def recognises_page(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(POST_START.search(text)) and "postbody" in text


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
            if start := None if far_enough else _page_before(page, shown, start):
                clock.sleep(PAUSE)
    return sorted(found.values(), key=lambda message: (message.time, int(message.id)))


def read_saved_page(html: str) -> tuple[str, list[Message]]:
    """The topic's id, and its posts. They have links if the page says where it came from."""
    page = Page.saved(html)
    if not POST_START.search(html):
        raise Unavailable("this page has no phpBB posts; save a page of the topic as HTML")
    home = page.link("link[rel=canonical]").rpartition(SCRIPT)[0]
    shown = read_topic_page(page, home, own_id="", undated=UNDATED)
    return shown.topic, [one if home else replace(one, link="") for one in _visible(shown)]


def _topic_page(page: Page, base: str) -> TopicPage:
    if POST_START.search(page.text):
        return read_topic_page(page, base, own_id="", undated=UNDATED)
    raise turned_away(f"status {page.status}")


def _page_before(page: Page, shown: TopicPage, start: int) -> int | None:
    if shown.previous is not None:
        return shown.previous if shown.previous < start else None
    # phpBB 3.0 does not mark the link that leads back.
    links = (attribute(a, "href") for a in page.soup.select(".pagination a[href]"))
    starts = (int(parameter(link, "start") or 0) for link in links)
    here = min(start, shown.total - len(shown.posts))
    return max((one for one in starts if one < here), default=None)


def _visible(shown: TopicPage) -> list[Message]:
    return [post.message for post in shown.posts if post.state is State.VISIBLE]
