"""Read one page of a topic."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto
from hashlib import sha256

from adapters.channel import Unavailable
from adapters.html import Element, first, parse, read_element, text_of, with_class
from adapters.page import Page, parameter
from adapters.phpbb.addresses import SCRIPT, post_link, without_session
from adapters.phpbb.pages import NEXT, total
from parsing.message import Message, Person, Run

# Some styles leave tags open, so that each post nests in the one before. Cutting the page up first
# keeps them apart, and no post can forge a cut, since the board escapes "<".
POST_START = re.compile(r'<div\s[^<>]*?\bid="p(\d+)"')
BYLINE = f"//p{with_class('author')}"
AUTHOR = f"{BYLINE}//*{with_class('username')} | {BYLINE}//*{with_class('username-coloured')}"
PLAIN_AUTHOR = f"{BYLINE}//strong"  # phpBB 3.0 gives a name no class
TIME = f"{BYLINE}//time[@datetime]"
NUMBER = f"{BYLINE}//*{with_class('post-number-bolded')}"
BODY = f"//*{with_class('postbody')}//div{with_class('content')}"
SUBJECT = f"//*{with_class('postbody')}//h3"
DELETED = f"//div{with_class('post')}{with_class('deleted')}"
UNAPPROVED = f"//*{with_class('post-notice')}{with_class('unapproved')}"


class State(Enum):
    VISIBLE = auto()
    UNAPPROVED = auto()  # shown to moderators and to its author
    SOFT_DELETED = auto()  # shown to moderators


@dataclass(frozen=True)
class Post:
    message: Message
    state: State

    @property
    def place(self) -> tuple[int, int]:
        """Its rank in the topic, which goes by time and then by id."""
        return int(self.message.time.timestamp()), int(self.message.id)


@dataclass(frozen=True)
class TopicPage:
    posts: list[Post]
    topic: str
    total: int  # posts in the whole topic
    previous: int | None  # the start of the page before
    has_next: bool
    locked: bool


def read_topic_page(
    page: Page, base: str, own_id: str, undated: datetime | None = None
) -> TopicPage:
    """A post with no exact time, as before phpBB 3.3, is an error unless `undated` stands in."""
    starts = list(POST_START.finditer(page.text))
    if not starts:
        raise _unreadable("no posts")
    ends = [start.start() for start in starts[1:]] + [len(page.text)]
    posts = [
        _post(int(start[1]), parse(page.text[start.start() : end]), base, own_id, undated)
        for start, end in zip(starts, ends, strict=True)
    ]
    previous, count = page.link(".pagination a[rel=prev]"), total(page)
    if previous and count is None:
        raise _unreadable("no count of its posts")
    return TopicPage(
        posts,
        parameter(page.link("h2.topic-title a") or page.link(f'h2 a[href*="{SCRIPT}"]'), "t"),
        count or len(posts),
        int(parameter(previous, "start") or 0) if previous else None,
        has_next=page.has(NEXT),
        locked=page.has('.action-bar > a[href*="mode=reply"] .fa-lock'),
    )


def mark_of(page: Page) -> str:
    """The same for two pages that show a member the same posts; empty for any other page.

    It spares an idle poll the parsing, which is nearly all of its cost. What stands above and below
    the posts is left out, since it holds the time and fresh form tokens.
    """
    starts = [found.start() for found in POST_START.finditer(page.text)]
    if page.status != 200 or not starts or 'id="username_logged_in"' not in page.text[: starts[0]]:
        return ""
    end = page.text.find('class="back2top"', starts[-1])
    return sha256(page.text[starts[0] : end if end > 0 else None].encode()).hexdigest()[:16]


def read_body(body: Element) -> tuple[Run, ...]:
    return tuple(
        replace(run, link=without_session(run.link)) if run.link else run
        for run in read_element(body)
    )


def person(link: Element) -> Person:
    """A guest or a deleted account has a name and no link."""
    return Person(parameter(link.get("href", ""), "u"), text_of(link))


def _post(id_: int, root: Element, base: str, own_id: str, undated: datetime | None) -> Post:
    link, stamp, body = first(root, AUTHOR), first(root, TIME), first(root, BODY)
    if link is None and undated:
        link = first(root, PLAIN_AUTHOR)
    time = undated if stamp is None else datetime.fromisoformat(stamp.get("datetime", ""))
    if link is None or time is None or body is None:
        raise _unreadable(f"post {id_} without its author, exact time or text")
    author = person(link)
    number = re.sub(r"\D", "", text_of(first(root, NUMBER)))
    message = Message(
        str(id_),
        author,
        time,
        read_body(body),
        own=bool(author.id) and author.id == own_id,
        number=int(number) if number else id_,
        link=post_link(base, id_),
        subject=text_of(first(root, SUBJECT)),
    )
    if first(root, DELETED) is not None:
        return Post(message, State.SOFT_DELETED)
    return Post(message, State.VISIBLE if first(root, UNAPPROVED) is None else State.UNAPPROVED)


def _unreadable(what: str) -> Unavailable:
    return Unavailable(
        f"the topic's page shows {what}. Check that the forum needs no password of its own, and "
        "set the bot's board style to prosilver in its User Control Panel."
    )
