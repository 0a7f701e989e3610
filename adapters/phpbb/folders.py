"""Read the pages of private messages: a folder's list, and one message."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime

from bs4 import Tag

from adapters.html import first, parse, text_of
from adapters.page import Page, attribute, own_text, parameter, words
from adapters.phpbb.pages import NEXT, USER, total, unreadable
from adapters.phpbb.posts import AUTHOR, BODY, BYLINE, SUBJECT, person, read_body
from parsing.message import Message, Person, Run

FOLDER_FORM = "form#viewfolder"
MARK = "marked_msg_id[]"
# These pages give a time only as text, in the format that the account has chosen.
DATE_FORMAT = "Y-m-d H:i:s P"
EXACT_TIME = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d [+-]\d\d:\d\d")


@dataclass(frozen=True)
class Row:
    id: int
    subject: str
    people: tuple[Person, ...]  # the sender, or in the outbox and sentbox the recipients
    time: datetime | None  # None unless the account has DATE_FORMAT
    withdrawn: bool


@dataclass(frozen=True)
class FolderPage:
    page: Page
    rows: list[Row]  # newest first
    total: int  # in the whole folder
    has_next: bool
    release: str  # the link that lets held messages in, if there are any


@dataclass(frozen=True)
class PrivateMessage:
    id: int
    author: Person
    subject: str
    runs: tuple[Run, ...]
    time: datetime | None

    def at(self, time: datetime, own_id: str) -> Message:
        own = self.author.id == own_id
        return Message(str(self.id), self.author, time, self.runs, own=own, subject=self.subject)


def read_folder_page(page: Page) -> FolderPage:
    if not page.has(FOLDER_FORM):
        raise unreadable("the list of private messages")
    rows = [_row(row) for row in page.soup.select("ul.pmlist li.row")]
    if len(rows) != len(page.soup.select(f'[name="{MARK}"]')):
        raise unreadable("the list of private messages")
    return FolderPage(
        page,
        rows,
        total(page) or len(rows),
        page.has(NEXT),
        page.link('.notice a[href*="release=1"]'),
    )


def read_private_message(page: Page, id_: int) -> PrivateMessage:
    # The history below the message has bodies and bylines too, so only the first of each counts.
    start = re.search(rf'<div\s[^<>]*?\bid="post-{id_}"', page.text)
    root = parse(page.text[start.start() :] if start else "")
    byline, author, body = first(root, BYLINE), first(root, AUTHOR), first(root, BODY)
    if byline is None or author is None or body is None:
        raise unreadable(f"private message {id_}")
    between_tags = " ".join([byline.text or "", *(child.tail or "" for child in byline)])
    subject = text_of(first(root, SUBJECT))
    return PrivateMessage(id_, person(author), subject, read_body(body), _time(between_tags))


def _row(row: Tag) -> Row:
    box, title = row.select_one(f'[name="{MARK}"]'), row.select_one("a.topictitle")
    if box is None or title is None:
        raise unreadable("the list of private messages")
    people = [Person(parameter(attribute(a, "href"), "u"), words(a)) for a in row.select(USER)]
    return Row(
        int(attribute(box, "value")),
        words(title),
        tuple(people),
        # Not from the links, where a subject or a name could pose as a date.
        _time(" ".join(own_text(tag) for tag in row.select(".list-inner, dd.info > span"))),
        withdrawn=parameter(attribute(title, "href"), "action") == "delete",
    )


def _time(text: str) -> datetime | None:
    match = EXACT_TIME.search(text)
    return datetime.strptime(match[0], "%Y-%m-%d %H:%M:%S %z").astimezone(UTC) if match else None
