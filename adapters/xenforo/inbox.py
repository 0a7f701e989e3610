"""Follow all of the account's conversations. An idle poll is one request, for their list."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from itertools import count

from adapters.channel import Batch
from adapters.xenforo.forum import Conversation, Forum, Listing
from adapters.xenforo.window import read_end, visible
from parsing.message import Message

NEVER_READ = ("", 0, 1)  # a conversation's version, the id of its newest message, and that page


def read_inbox(forum: Forum, cursor: str) -> Batch:
    """The cursor keeps its own marks: a host who looks in with a browser changes the site's."""
    as_of, marks = json.loads(cursor or "[0, {}]")
    top = forum.conversations(1)
    news: list[Message] = []
    for row in active_since(forum, top, datetime.fromtimestamp(as_of, UTC)):
        version, newest, page = marks.get(row.id, NEVER_READ)
        if row.version != version:
            messages, newest, page = _read_after(forum, row, newest, page)
            marks[row.id] = (row.version, newest, page)
            news += messages
    news.sort(key=lambda message: (message.time, int(message.id.partition(".")[2])))
    return Batch(tuple(news), json.dumps([top.page.as_of.timestamp(), marks]), top.page.as_of)


def active_since(forum: Forum, top: Listing, time: datetime) -> list[Conversation]:
    """Every conversation with a message from `time` on, and some others."""
    rows, listing = list(top.rows), top
    for number in count(2):
        if not (listing.more and listing.rows and listing.rows[-1].latest >= time):
            break
        listing = forum.conversations(number)
        rows += listing.rows
    if listing is not top:  # a message meanwhile would have moved its conversation to the top
        rows += forum.conversations(1).rows
    return list({row.id: row for row in rows}.values())


def conversation_of(message_id: str) -> str:
    return message_id.partition(".")[0]


def _read_after(
    forum: Forum, row: Conversation, newest: int, page: int
) -> tuple[list[Message], int, int]:
    leaves = read_end(
        partial(forum.conversation_page, row.id),
        page,
        lambda leaves: int(leaves[0].posts[0].message.id) <= newest,
    )
    messages = visible(leaves)
    opening = messages[0] if leaves[0].number == 1 else None
    news = [
        # "Re:" tells the reader that the title was written for an earlier message.
        replace(
            message,
            id=f"{row.id}.{message.id}",
            number=None,
            subject=row.title if message is opening else f"Re: {row.title}",
        )
        for message in messages
        if int(message.id) > newest and not message.own
    ]
    return news, max(int(message.id) for message in messages), leaves[-1].number
