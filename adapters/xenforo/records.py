"""Parse the JSON of the REST API."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from adapters.channel import Unavailable
from adapters.forms.posts import Post, PostPage
from adapters.http.page import Page
from adapters.markup.html import read_html
from adapters.xenforo.forum import Conversation, ConversationPage, as_post, page_size
from parsing.message import Message, Person

Record = dict[str, Any]  # one JSON object


@contextmanager
def expecting_api_json() -> Iterator[None]:
    """Turn the errors that JSON of the wrong shape causes into `Unavailable`. Also a decorator."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, OSError) as error:
        raise Unavailable(
            f"the JSON is not that of XenForo's API, version 2.2 or later ({error!r})"
        ) from None


@expecting_api_json()
def read_post_page(page: Page, own_id: str) -> PostPage:
    """Parse one page of a conversation's messages, or of a thread's posts."""
    key = "messages" if "messages" in page.json else "posts"
    records = page.json[key]
    shown = [record for record in records if not is_deleted(record)]
    if not shown:
        raise Unavailable("the site's API shows no posts")
    pagination = page.json["pagination"]
    posts = [read_post(record, own_id) for record in shown]
    number = int(pagination["current_page"])
    return PostPage(
        posts=posts,
        deleted_ids=tuple(str(record["post_id"]) for record in records if is_deleted(record)),
        number=number,
        last_number=int(pagination["last_page"]),
        response=page,
        size=int(pagination.get("per_page", 0)) or page_size(posts, number),
    )


def is_deleted(record: Record) -> bool:
    """Say whether this is a deleted post, which the API still gives to a moderator."""
    return record.get("message_state") == "deleted"


@expecting_api_json()
def read_post(record: Record, own_id: str) -> Post:
    """Parse a thread's post, or a conversation's message."""
    author = read_person(record)
    if "post_id" in record:
        post_id = record["post_id"]
        stamp = record["post_date"]
        number = int(record["position"]) + 1
    else:
        post_id = record["message_id"]
        stamp = record["message_date"]
        number = None
    html = record["message_parsed"]
    if not isinstance(html, str):
        raise TypeError("message_parsed is not text")
    message = Message(
        id=str(int(post_id)),
        author=author,
        time=read_time(stamp),
        runs=read_html(html),
        own=bool(author.id) and author.id == own_id,
        number=number,
        link=str(record.get("view_url", "")),
        source="" if number else str(record.get("message", "")),
    )
    return as_post(message, held=record.get("message_state") == "moderated")


@expecting_api_json()
def read_conversation_page(page: Page) -> ConversationPage:
    """Parse one page of the list of conversations."""
    pagination = page.json["pagination"]
    return ConversationPage(
        conversations=[_read_conversation(record) for record in page.json["conversations"]],
        has_next=pagination["current_page"] < pagination["last_page"],
        response=page,
    )


@expecting_api_json()
def read_person(record: Record) -> Person:
    """Return the account that a user's record describes, or that wrote a post."""
    user_id = int(record["user_id"])
    name = str(record["username"])
    if user_id == 0:  # a guest or a deleted account
        return Person("", name)
    return Person(str(user_id), name)


def read_time(stamp: int) -> datetime:
    """Return the time that a Unix time stamp stands for."""
    return datetime.fromtimestamp(stamp, UTC)


def _read_conversation(record: Record) -> Conversation:
    member_ids = [record["user_id"], *record["recipients"]]
    return Conversation(
        id=str(int(record["conversation_id"])),
        title=str(record["title"]),
        starter_id=str(record["user_id"]),
        member_ids=frozenset(str(member_id) for member_id in member_ids),
        latest=read_time(record["last_message_date"]),
        version=str(record["last_message_id"]),
    )
