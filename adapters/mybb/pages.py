"""Read MyBB's threads and private messages, by its description in `adapters.pages`."""

import re
from dataclasses import replace
from datetime import datetime

from bs4 import Tag

from adapters.channel import Unavailable
from adapters.forms.folders import FolderPage, FolderRow
from adapters.forms.posts import Post, PostPage, State, members_text
from adapters.http.page import Page, query_value, tag_text
from adapters.merges import ShownPost, mark_rules
from adapters.mybb.addresses import USER, id_in
from adapters.pages import bundled
from adapters.pages.layout import Block, Layout
from adapters.pages.posts import whole_number
from adapters.pages.reader import lock_state
from adapters.pages.scope import Scope
from adapters.wall_clock import WallClock, latest_moment
from parsing.message import Message, Person

KEYS = bundled("mybb")
# A moderator is shown deleted and unapproved posts whole, and anyone else at most a stub.
WITH_HIDDEN_POSTS = KEYS.model_copy(
    update={"post": KEYS.post.model_copy(update={"deleted": ".deleted_post_hidden"})}
)
STATES = {".deleted_post": State.SOFT_DELETED, ".unapproved_post": State.UNAPPROVED}
FOLDER_FORM = "form[name=pmForm]"
CROWDED = 70  # per cent of the account's room for messages
# What changes on a page though its posts do not: the time, "5 minutes ago", and a form's token.
FLEETING = re.compile(
    r'(<span title="[^"]*">)[^<]*|<span id="current_time">.*?</span>|"posthash" value="\w*"'
)
THEME_ADVICE = "In the bot's account, choose MyBB's default theme under User CP, Edit Options."


def read_thread_page(page: Page, base: str, own_id: str) -> PostPage:
    """Read a page of a thread. The bot's merged posts come apart, and others' stay whole."""
    layout, clock = Layout(page.soup, WITH_HIDDEN_POSTS), _clock(page)
    blocks = layout.blocks()
    if not blocks:
        raise Unavailable(f"the thread's page shows no posts. {THEME_ADVICE}")
    posts: list[Post] = []
    until, next_id = page.date, ""
    for block in reversed([block for block in blocks if block.body]):
        state = next((s for css, s in STATES.items() if block.details.has(css)), State.VISIBLE)
        post = replace(_shown(block, clock, base, own_id), until=until, next_id=next_id)
        pieces = post.letters() if post.own else [post]
        posts[:0] = [Post(piece, state, counts=piece.id == post.id) for piece in pieces]
        if state is State.VISIBLE:
            until, next_id = post.time, post.id
    number = whole_number(layout.page.first(KEYS.page.number)) or 1
    has_next = layout.page.has(KEYS.page.next)
    return PostPage(
        response=page,
        posts=posts,
        number=number,
        last_number=number + has_next,
        locked=lock_state(layout.page, KEYS.page),
        size=len(blocks) if has_next else _page_size(blocks, number),
        deleted_ids=tuple(block.id for block in blocks if not block.body),
        stubs_count=True,
    )


def steady_part(page: Page) -> str:
    """Return a page's text, without what changes while its posts do not."""
    return FLEETING.sub(r"\1", page.text)


def read_folder_page(page: Page) -> FolderPage:
    """Read a page of a folder's list."""
    if not page.has(FOLDER_FORM):
        raise Unavailable(f"the page of private messages has no list. {THEME_ADVICE}")
    clock, rows = _clock(page), []
    for box in page.soup.select(f"{FOLDER_FORM} input[name^='check[']"):
        row = box.find_parent("tr") or box
        link, cells = row.select_one("a[href*='action=read']"), row.select("td")
        if link is None or len(cells) < 2:
            raise Unavailable(f"the list of private messages is not understood. {THEME_ADVICE}")
        people = [Person(id_in(a["href"], USER), tag_text(a)) for a in row.select("a[href]")]
        time = latest_moment(_minute(cells[-2], clock), page.date)
        id_ = int(query_value(str(link["href"]), "pmid"))
        rows.append(FolderRow(id_, tuple(one for one in people if one.id), time, tag_text(link)))
    gauge = re.search(
        r"\d+", "".join(str(x.get("style")) for x in page.soup.select(".pmspace_used"))
    )
    crowded = gauge is not None and int(gauge[0]) >= CROWDED
    return FolderPage(page, rows, page.has(KEYS.page.next), crowded=crowded)


def read_private_message(page: Page, row: FolderRow, own_id: str) -> Message:
    """Read the message that a row lists."""
    frame = page.soup.select_one("#post_, #post_0")  # 0 only if the sender can be given reputation
    body = page.soup.select_one("#pid_, #pid_0")
    if frame is None or body is None or row.time is None:
        raise Unavailable(f"a private message's page is not understood. {THEME_ADVICE}")
    author = _author(Scope(frame, without=[body, *frame.select(KEYS.post.signature)]))
    runs, own = members_text(body, KEYS), author.id == own_id
    return Message(str(row.id), author, row.time, runs, own, subject=row.subject)


def _clock(page: Page) -> WallClock:
    now = page.soup.select_one("#current_time")
    if now is None:
        raise Unavailable(f"the site's pages do not show the current time. {THEME_ADVICE}")
    return WallClock.of(tag_text(now), page.date)


def _shown(block: Block, clock: WallClock, base: str, own_id: str) -> ShownPost:
    dates, author = block.details.select(".post_date"), _author(block.details)
    if not (block.body and dates and author.name):
        raise Unavailable(f"post {block.id} shows no date or no author. {THEME_ADVICE}")
    edited = None
    for notice in block.details.root.select(".edited_post"):
        for reason_or_editor in notice.select("em, a"):
            reason_or_editor.extract()
        edited = _minute(notice.extract(), clock)
    mark_rules(block.body)
    return ShownPost(
        id=block.id,
        author=author,
        time=latest_moment(_minute(dates[0], clock), clock.now),
        runs=members_text(block.body, KEYS),
        own=author.id == own_id,
        number=whole_number(block.details.first(KEYS.post.number)) or int(block.id),
        link=f"{base}showthread.php?pid={block.id}#pid{block.id}",
        edited=edited,
        until=clock.now,
    )


def _author(details: Scope) -> Person:
    return Person(details.only(KEYS.post.account).lstrip("0"), details.only(KEYS.post.author))


def _minute(date: Tag, clock: WallClock) -> datetime:
    """Read a date, in which words such as "Today" or "5 minutes ago" have the truth as a title."""
    for words in date.select("span[title]"):
        words.string = str(words["title"])
    return clock.minute(tag_text(date))


def _page_size(blocks: list[Block], page_number: int) -> int | None:
    """Work out from its posts' numbers how many posts fill each page before this one."""
    for place, block in enumerate(blocks, 1):
        if page_number > 1 and (number := whole_number(block.details.first(KEYS.post.number))):
            return (number - place) // (page_number - 1)
    return None
