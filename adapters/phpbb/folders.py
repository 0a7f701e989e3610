"""Parse the pages of private messages: a folder's list, and a single message."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime

from bs4 import Tag

from adapters.forms.folders import FolderPage, FolderRow
from adapters.http.page import Page, attribute, own_text, query_value, tag_text
from adapters.markup.html import find_first, parse, text_of
from adapters.phpbb.pages import NEXT_LINK, USER_LINK, item_count, unreadable, user_id_in
from adapters.phpbb.posts import AUTHOR, BODY, BYLINE, SUBJECT, read_author, read_body, read_source
from parsing.message import Message, Person, Run

FOLDER_FORM = "form#viewfolder"
TICK_BOX_FIELD = "marked_msg_id[]"  # each row has one, with the message's id as its value
TICK_BOX = f'[name="{TICK_BOX_FIELD}"]'
# These pages give a time only as text, in the format that the account has chosen.
DATE_FORMAT = "Y-m-d H:i:s P"
EXACT_TIME = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d [+-]\d\d:\d\d")


@dataclass(frozen=True)
class PrivateMessage:
    """One private message, as its own page shows it."""

    id: int
    author: Person
    subject: str
    runs: tuple[Run, ...]
    time: datetime | None  # None unless the account has DATE_FORMAT
    source: str

    def as_message(self, time: datetime, own_id: str) -> Message:
        """Return this in the neutral form, which must have a time."""
        own = self.author.id == own_id
        return Message(
            str(self.id),
            self.author,
            time,
            self.runs,
            own=own,
            subject=self.subject,
            source=self.source,
        )


def read_folder_page(page: Page) -> FolderPage:
    """Parse one page of a folder's list."""
    if not page.has(FOLDER_FORM):
        raise unreadable("the list of private messages")
    rows = [_read_row(row) for row in page.soup.select("ul.pmlist li.row")]
    if len(rows) != len(page.soup.select(TICK_BOX)):
        raise unreadable("the list of private messages")
    return FolderPage(
        response=page,
        rows=rows,
        total=item_count(page) or len(rows),
        has_next=page.has(NEXT_LINK),
        release_link=page.link('.notice a[href*="release=1"]'),
    )


def read_private_message(page: Page, message_id: int) -> PrivateMessage:
    """Parse the page of one private message."""
    start = re.search(rf'<div\s[^<>]*?\bid="post-{message_id}"', page.text)
    if start is None:
        raise unreadable(f"private message {message_id}")
    root = parse(page.text[start.start() :])
    # The history below the message has bodies and bylines too, so only the first of each counts.
    byline = find_first(root, BYLINE)
    author = find_first(root, AUTHOR)
    body = find_first(root, BODY)
    if byline is None or author is None or body is None:
        raise unreadable(f"private message {message_id}")
    texts_between_tags = [byline.text or ""] + [child.tail or "" for child in byline]
    return PrivateMessage(
        id=message_id,
        subject=text_of(find_first(root, SUBJECT)),
        author=read_author(author),
        source=read_source(body),
        runs=read_body(body),
        time=_exact_time_in(texts_between_tags),
    )


def _read_row(row: Tag) -> FolderRow:
    tick_box = row.select_one(TICK_BOX)
    title = row.select_one("a.topictitle")
    if tick_box is None or title is None:
        raise unreadable("the list of private messages")
    # The time is not taken from the links, where a subject or a name could pose as a date.
    texts_outside_links = [own_text(tag) for tag in row.select(".list-inner, dd.info > span")]
    return FolderRow(
        id=int(attribute(tick_box, "value")),
        subject=tag_text(title),
        people=tuple(Person(user_id_in(link), tag_text(link)) for link in row.select(USER_LINK)),
        time=_exact_time_in(texts_outside_links),
        withdrawn=query_value(attribute(title, "href"), "action") == "delete",
    )


def _exact_time_in(texts: list[str]) -> datetime | None:
    match = EXACT_TIME.search(" ".join(texts))
    if match is None:
        return None
    return datetime.strptime(match[0], "%Y-%m-%d %H:%M:%S %z").astimezone(UTC)
