"""Read a topic with no account: from the board, or from a page that someone saved."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

from adapters.channel import Unavailable
from adapters.clock import Clock
from adapters.forms.posts import State
from adapters.guests import PAGE_PAUSE, UNDATED, guest_refused_error
from adapters.http.page import Page, attribute
from adapters.http.site import Site
from adapters.phpbb.addresses import PAST_THE_END, VIEW_TOPIC, locate, topic_query
from adapters.phpbb.pages import start_in
from adapters.phpbb.posts import POST_START, TopicPage, read_topic_page
from parsing.message import Message


def recognises(address: str) -> bool:
    """Say whether this looks like the address of a phpBB topic."""
    return VIEW_TOPIC in address


def recognises_page(text: str) -> bool:
    """Say whether this looks like a saved page of a phpBB topic."""
    is_html = text.lstrip().startswith("<")
    return is_html and bool(POST_START.search(text)) and "postbody" in text


def read_as_guest(
    url: str, clock: Clock, first: int, progress: Callable[[int, int], None]
) -> list[Message]:
    """Return the topic's posts, from the page that has post number `first` to the end.

    It reads from the last page back, so that a late day of a long game costs only its own pages.
    After each page, `progress` is told how many posts have been read, and how many there are.
    """
    base, topic = locate(url)
    messages_by_id: dict[str, Message] = {}
    start = PAST_THE_END
    with closing(Site(base, clock)) as site:
        while True:
            page = site.get(VIEW_TOPIC, topic_query(topic, start))
            if not POST_START.search(page.text):
                raise guest_refused_error(f"status {page.status}")
            topic_page = read_topic_page(page, base, own_id="", undated=UNDATED)
            for message in _visible_messages(topic_page):
                messages_by_id[message.id] = message
            progress(len(messages_by_id), topic_page.total)
            if (topic_page.posts[0].message.number or 0) <= first:
                break
            previous_start = _previous_start(page, topic_page, start)
            if previous_start is None:
                break
            start = previous_start
            if start > 0:
                clock.sleep(PAGE_PAUSE)
    return sorted(messages_by_id.values(), key=lambda message: (message.time, int(message.id)))


def read_saved_page(html: str) -> tuple[str, list[Message]]:
    """Return the topic's id and its posts, which have links if the page says where it came from."""
    page = Page.saved(html)
    if not POST_START.search(html):
        raise Unavailable("this page has no phpBB posts; save a page of the topic as HTML")
    base, _, _ = page.link("link[rel=canonical]").rpartition(VIEW_TOPIC)
    topic_page = read_topic_page(page, base, own_id="", undated=UNDATED)
    messages = _visible_messages(topic_page)
    if not base:
        messages = [replace(message, link="") for message in messages]
    return topic_page.topic, messages


def _previous_start(page: Page, topic_page: TopicPage, start: int) -> int | None:
    """Return the start of the page before the one that `start` gave, or None if there is none."""
    if topic_page.previous_start is not None:
        if topic_page.previous_start >= start:  # following it would never end
            return None
        return topic_page.previous_start
    # phpBB 3.0 does not mark the link that leads back, so take the nearest earlier page.
    this_start = min(start, topic_page.total - len(topic_page.posts))
    links = page.soup.select(".pagination a[href]")
    starts = [start_in(attribute(link, "href")) for link in links]
    return max((other for other in starts if other < this_start), default=None)


def _visible_messages(topic_page: TopicPage) -> list[Message]:
    return [post.message for post in topic_page.posts if post.state is State.VISIBLE]
