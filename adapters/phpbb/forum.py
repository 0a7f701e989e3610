"""The forum that holds a topic, where the bot opens others and must find them again."""

from dataclasses import dataclass
from datetime import datetime

from bs4 import Tag

from adapters.channel import Letter, Receipt
from adapters.copies import earliest_copy
from adapters.page import Page, attribute, parameter
from adapters.phpbb.pages import NEXT, USER, unreadable
from adapters.phpbb.session import Session
from adapters.phpbb.topic import Window, copy_among, first_post

LATEST_FIRST = {"st": "0", "sk": "t", "sd": "d"}
PINNED = {"sticky", "announce", "global-announce"}


@dataclass(frozen=True)
class Row:
    topic: str
    posters: set[str]  # the ids of the first and the last
    begun: datetime
    latest: datetime
    pinned: bool  # it stands at the top, however old


def forum_of(topic_page: Page) -> str:
    crumbs = topic_page.soup.select('#nav-breadcrumbs a[href*="viewforum.php"]')
    if not crumbs:
        raise unreadable("the way from the topic to its forum")
    return parameter(attribute(crumbs[-1], "href"), "f")


def find_topic(session: Session, letter: Letter) -> Receipt | None:
    page = Window(session, letter.thread).page
    earliest = earliest_copy(letter, page.skew)
    rows = _rows_since(session, forum_of(page), earliest)
    for topic in {r.topic for r in rows if session.user_id in r.posters and r.begun >= earliest}:
        if copy := copy_among([first_post(session, topic)], letter, earliest):
            return Receipt(copy.time, copy.link, topic)
    return None


def _rows_since(session: Session, forum: str, earliest: datetime) -> list[Row]:
    rows, start = _list(session, forum, 0)
    paged = False
    while start and all(row.pinned or row.latest >= earliest for row in rows):
        more, start = _list(session, forum, start)
        rows, paged = rows + more, True
    # A reply meanwhile takes a topic from a later page to the first.
    return rows + (_list(session, forum, 0)[0] if paged else [])


def _list(session: Session, forum: str, start: int) -> tuple[list[Row], int]:
    """One page's topics, and the start of the next page or 0."""
    page = session.get("viewforum.php", {"f": forum, "start": start, **LATEST_FIRST})
    rows = [_row(row) for row in page.soup.select("ul.topics > li.row")]
    if not rows:  # the game's own topic is there, at least
        raise unreadable("the forum's list of topics")
    return rows, int(parameter(page.link(f".action-bar {NEXT}"), "start") or 0)


def _row(row: Tag) -> Row:
    title = row.select_one("a.topictitle")
    times = [datetime.fromisoformat(attribute(one, "datetime")) for one in row.select("time")]
    if title is None or not times or not row.select_one(USER):
        raise unreadable("the forum's list of topics")
    return Row(
        parameter(attribute(title, "href"), "t"),
        {parameter(attribute(user, "href"), "u") for user in row.select(USER)},
        min(times),
        max(times),
        pinned=not PINNED.isdisjoint(row.get_attribute_list("class")),
    )
