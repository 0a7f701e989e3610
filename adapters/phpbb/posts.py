"""Parse one page of a topic."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256
from math import ceil

from adapters.channel import Unavailable
from adapters.forms.posts import Post, PostPage, State
from adapters.http.page import Page, query_value
from adapters.markup.html import Element, find_first, parse, read_element, text_of, with_class
from adapters.markup.html_source import source_of
from adapters.phpbb.addresses import VIEW_TOPIC, post_link, without_session
from adapters.phpbb.pages import NEXT_LINK, item_count, start_in
from parsing.message import Message, Person, Run

POST_START = re.compile(r'<div\s[^<>]*?\bid="p(\d+)"')

# XPaths within one post.
BYLINE = f"//p{with_class('author')}"
AUTHOR = f"{BYLINE}//*{with_class('username')} | {BYLINE}//*{with_class('username-coloured')}"
PLAIN_AUTHOR = f"{BYLINE}//strong"  # phpBB 3.0 gives a name no class
TIME = f"{BYLINE}//time[@datetime]"
NUMBER = f"{BYLINE}//*{with_class('post-number-bolded')}"
BODY = f"//*{with_class('postbody')}//div{with_class('content')}"
SUBJECT = f"//*{with_class('postbody')}//h3"
DELETED = f"//div{with_class('post')}{with_class('deleted')}"
UNAPPROVED = f"//*{with_class('post-notice')}{with_class('unapproved')}"


@dataclass(frozen=True)
class TopicPage:
    """One page of a topic. It has at least one post."""

    posts: list[Post]
    topic: str
    total: int  # posts in the whole topic
    previous_start: int | None  # the `start` of the page before, if there is one
    has_next: bool
    locked: bool


def read_topic_page(
    page: Page, base: str, own_id: str, undated: datetime | None = None
) -> TopicPage:
    """Parse a page of a topic on the board at `base`, where the bot's user id is `own_id`.

    Before phpBB 3.3 a post has no exact time. That is an error, unless `undated` is given to
    stand in for it.
    """
    posts = [
        _read_post(post_id, parse(html), base, own_id, undated)
        for post_id, html in _cut_into_posts(page.text)
    ]
    if not posts:
        raise _unreadable("no posts")
    total = item_count(page)
    previous_start = None
    if previous_link := page.link(".pagination a[rel=prev]"):
        if total is None:
            raise _unreadable("no count of its posts")
        previous_start = start_in(previous_link)
    title_link = page.link("h2.topic-title a") or page.link(f'h2 a[href*="{VIEW_TOPIC}"]')
    return TopicPage(
        posts=posts,
        topic=query_value(title_link, "t"),
        total=total or len(posts),
        previous_start=previous_start,
        has_next=page.has(NEXT_LINK),
        locked=page.has('.action-bar > a[href*="mode=reply"] .fa-lock'),
    )


def numbered(topic_page: TopicPage, page: Page) -> PostPage:
    """Return the page with its number, which phpBB gives only as the posts that come before it."""
    posts, total = topic_page.posts, topic_page.total
    number = 1
    size = len(posts) if topic_page.has_next else None
    if topic_page.previous_start is not None:
        size = size or total - len(posts) - topic_page.previous_start
        if size <= 0 or topic_page.previous_start % size:
            raise _unreadable("a count of its posts that does not fit its pages")
        number = topic_page.previous_start // size + 2
    last_number = number
    if topic_page.has_next:
        last_number = max(ceil(total / len(posts)), number + 1)
    return PostPage(
        response=page,
        posts=posts,
        number=number,
        last_number=last_number,
        thread=topic_page.topic,
        locked=topic_page.locked,
        size=size,
        total=total,
    )


def page_fingerprint(page: Page) -> str:
    """Return a hash of the posts that a page shows a member, or "" for any other kind of page.

    It spares an idle poll the parsing, which is nearly all of its cost. What stands above and below
    the posts is left out, since it holds the time and fresh form tokens.
    """
    starts = [match.start() for match in POST_START.finditer(page.text)]
    if page.status != 200 or not starts:
        return ""
    header = page.text[: starts[0]]
    if 'id="username_logged_in"' not in header:
        return ""
    end = page.text.find('class="back2top"', starts[-1])
    if end == -1:
        end = len(page.text)
    lock = "locked" if "fa-lock" in header else ""  # the icon on the button for a reply
    return sha256((lock + page.text[starts[0] : end]).encode()).hexdigest()[:16]


def read_body(body: Element) -> tuple[Run, ...]:
    """Return the runs of a post or private message, with no session id in their links."""
    runs = []
    for run in read_element(body):
        if run.link:
            run = replace(run, link=without_session(run.link))
        runs.append(run)
    return tuple(runs)


def read_source(body: Element) -> str:
    """Return a private message as markup, with no session id in its addresses."""
    for element in body.iter("a", "img"):
        for attribute in ("href", "src"):
            if address := element.get(attribute):
                element.set(attribute, without_session(address))
    return source_of(body)


def read_author(link: Element) -> Person:
    """Return the person whom a byline names. A guest or a deleted account has no link, so no id."""
    return Person(query_value(link.get("href", ""), "u"), text_of(link))


def _cut_into_posts(html: str) -> list[tuple[int, str]]:
    """Return each post's id and HTML.

    Some styles leave tags open, so that each post nests in the one before. Cutting the page up
    before parsing keeps them apart. No post can forge a cut, since the board escapes "<".
    """
    posts = []
    end = len(html)
    for match in reversed(list(POST_START.finditer(html))):
        posts.append((int(match[1]), html[match.start() : end]))
        end = match.start()
    posts.reverse()
    return posts


def _read_post(
    post_id: int, root: Element, base: str, own_id: str, undated: datetime | None
) -> Post:
    author_link = find_first(root, AUTHOR)
    if author_link is None and undated:
        author_link = find_first(root, PLAIN_AUTHOR)
    time = _read_time(root) or undated
    body = find_first(root, BODY)
    if author_link is None or time is None or body is None:
        raise _unreadable(f"post {post_id} without its author, exact time or text")
    author = read_author(author_link)
    shown_number = re.sub(r"\D", "", text_of(find_first(root, NUMBER)))  # most styles show none
    message = Message(
        id=str(post_id),
        author=author,
        time=time,
        runs=read_body(body),
        own=bool(author.id) and author.id == own_id,
        number=int(shown_number or post_id),
        link=post_link(base, post_id),
        subject=text_of(find_first(root, SUBJECT)),
    )
    return Post(message, _read_state(root))


def _read_time(root: Element) -> datetime | None:
    stamp = find_first(root, TIME)
    if stamp is None:
        return None
    return datetime.fromisoformat(stamp.get("datetime", ""))


def _read_state(root: Element) -> State:
    if find_first(root, DELETED) is not None:
        return State.SOFT_DELETED
    if find_first(root, UNAPPROVED) is not None:
        return State.UNAPPROVED
    return State.VISIBLE


def _unreadable(what: str) -> Unavailable:
    return Unavailable(
        f"the topic's page shows {what}. Check that the forum needs no password of its own, and "
        "set the bot's board style to prosilver in its User Control Panel."
    )
