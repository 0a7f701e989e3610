"""Read the REST API's JSON."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from adapters.channel import Unavailable
from adapters.html import read_html
from adapters.page import Page
from adapters.xenforo.forum import Conversation, Leaf, Listing, Post, State
from parsing.message import Message, Person

Record = dict[str, Any]


@contextmanager
def as_documented() -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, OSError) as error:
        raise Unavailable(
            f"the JSON is not that of XenForo's API, version 2.2 or later ({error!r})"
        ) from None


@as_documented()
def read_leaf(page: Page, own_id: str) -> Leaf:
    records = page.json["messages" if "messages" in page.json else "posts"]
    shown = [one for one in records if one.get("message_state") != "deleted"]
    if not shown:
        raise Unavailable("the site's API shows no posts")
    deleted = [str(one["post_id"]) for one in records if one.get("message_state") == "deleted"]
    pages = page.json["pagination"]
    posts = [read_post(record, own_id) for record in shown]
    return Leaf(posts, deleted, int(pages["current_page"]), int(pages["last_page"]), page)


@as_documented()
def read_post(record: Record, own_id: str) -> Post:
    kind, author = "post" if "post_id" in record else "message", read_person(record)
    message = Message(
        str(int(record[f"{kind}_id"])),
        author,
        read_time(record[f"{kind}_date"]),
        read_html(record["message_parsed"] + ""),
        own=bool(author.id) and author.id == own_id,
        number=int(record["position"]) + 1 if kind == "post" else None,
        link=str(record.get("view_url", "")),
    )
    held = record.get("message_state") == "moderated"
    return Post(message, State.HELD if held else State.VISIBLE)


@as_documented()
def read_listing(page: Page) -> Listing:
    pages = page.json["pagination"]
    rows = [
        Conversation(
            str(int(row["conversation_id"])),
            str(row["title"]),
            str(row["user_id"]),
            frozenset(map(str, [row["user_id"], *row["recipients"]])),
            read_time(row["last_message_date"]),
            str(row["last_message_id"]),
        )
        for row in page.json["conversations"]
    ]
    return Listing(rows, pages["current_page"] < pages["last_page"], page)


@as_documented()
def read_person(record: Record) -> Person:
    """A guest or a deleted account has the id 0."""
    return Person(str(int(record["user_id"]) or ""), str(record["username"]))


def read_time(stamp: int) -> datetime:
    return datetime.fromtimestamp(stamp, UTC)
