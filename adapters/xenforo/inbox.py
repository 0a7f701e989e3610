"""Follow all of the account's conversations. An idle poll is one request, for their list."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from itertools import count

from pydantic import BaseModel

from adapters.channel import Batch
from adapters.xenforo.forum import Conversation, Forum, Listing
from adapters.xenforo.window import read_end, visible
from parsing.message import Message


class Bookmark(BaseModel):
    """In one conversation. The site's own marks change when a host looks in with a browser."""

    version: str = ""
    newest: int = 0  # the id of its last message
    page: int = 1  # of that message


class InboxCursor(BaseModel):
    as_of: float = 0
    conversations: dict[str, Bookmark] = {}


def read_inbox(forum: Forum, cursor: str) -> Batch:
    seen = InboxCursor.model_validate_json(cursor or "{}")
    top = forum.conversations(1)
    news: list[Message] = []
    for row in active_since(forum, top, datetime.fromtimestamp(seen.as_of, UTC)):
        bookmark = seen.conversations.get(row.id, Bookmark())
        if row.version != bookmark.version:
            messages, seen.conversations[row.id] = _read_after(forum, row, bookmark)
            news += messages
    news.sort(key=lambda message: (message.time, int(message.id.partition(".")[2])))
    seen.as_of = top.page.as_of.timestamp()
    return Batch(tuple(news), seen.model_dump_json(), top.page.as_of)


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
    forum: Forum, row: Conversation, bookmark: Bookmark
) -> tuple[list[Message], Bookmark]:
    leaves = read_end(
        forum.clock,
        partial(forum.conversation_page, row.id),
        bookmark.page,
        lambda leaves: int(leaves[0].posts[0].message.id) <= bookmark.newest,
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
        if int(message.id) > bookmark.newest and not message.own
    ]
    newest = max(int(message.id) for message in messages)
    return news, Bookmark(version=row.version, newest=newest, page=leaves[-1].number)
