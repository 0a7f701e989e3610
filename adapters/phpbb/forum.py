"""Read the forum that holds a topic, to find a new topic that the bot may have opened there."""

from dataclasses import dataclass
from datetime import datetime

from bs4 import Tag

from adapters.forms.session import Session
from adapters.http.page import Page, attribute, query_value
from adapters.phpbb.pages import NEXT_LINK, USER_LINK, start_in, unreadable, user_id_in

LATEST_FIRST = {"st": "0", "sk": "t", "sd": "d"}  # whatever the account's own preferences
PINNED_CLASSES = {"sticky", "announce", "global-announce"}


@dataclass(frozen=True)
class TopicRow:
    """One topic, as its forum lists it."""

    topic: str
    poster_ids: set[str]  # of its first post and its last
    started: datetime
    latest_post: datetime
    pinned: bool  # it stands at the top, however old


def forum_of(topic_page: Page) -> str:
    """Return the id of the forum that a topic is in, from the page's breadcrumbs."""
    breadcrumbs = topic_page.soup.select('#nav-breadcrumbs a[href*="viewforum.php"]')
    if not breadcrumbs:
        raise unreadable("the link from the topic to its forum")
    return query_value(attribute(breadcrumbs[-1], "href"), "f")


def own_topics(session: Session, forum: str, earliest: datetime) -> set[str]:
    """Return the topics that the bot may have started in a forum from `earliest` on."""
    return {
        row.topic
        for row in _rows_since(session, forum, earliest)
        if session.user_id in row.poster_ids and row.started >= earliest
    }


def _rows_since(session: Session, forum: str, earliest: datetime) -> list[TopicRow]:
    """Return every topic with a post from `earliest` on, and perhaps some others."""
    rows, next_start = _fetch_rows(session, forum, start=0)
    has_turned_page = False
    while next_start and all(row.pinned or row.latest_post >= earliest for row in rows):
        more_rows, next_start = _fetch_rows(session, forum, next_start)
        rows += more_rows
        has_turned_page = True
    if has_turned_page:
        # A reply in the meantime would have moved its topic from a later page to the first.
        first_rows, _ = _fetch_rows(session, forum, start=0)
        rows += first_rows
    return rows


def _fetch_rows(session: Session, forum: str, start: int) -> tuple[list[TopicRow], int]:
    """Return one page's topics, and the start of the next page, or 0 if this is the last."""
    page = session.get("viewforum.php", {"f": forum, "start": start, **LATEST_FIRST})
    rows = [_read_row(row) for row in page.soup.select("ul.topics > li.row")]
    if not rows:  # the game's own topic is there, at least
        raise unreadable("the forum's list of topics")
    return rows, start_in(page.link(f".action-bar {NEXT_LINK}"))


def _read_row(row: Tag) -> TopicRow:
    title = row.select_one("a.topictitle")
    times = [datetime.fromisoformat(attribute(tag, "datetime")) for tag in row.select("time")]
    posters = row.select(USER_LINK)
    if title is None or not times or not posters:
        raise unreadable("the forum's list of topics")
    return TopicRow(
        topic=query_value(attribute(title, "href"), "t"),
        poster_ids={user_id_in(link) for link in posters},
        started=min(times),
        latest_post=max(times),
        pinned=any(name in PINNED_CLASSES for name in row.get_attribute_list("class")),
    )
