"""A page of posts, as a board hands it to the core."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from zlib import crc32

from bs4 import Tag

from adapters.http.page import Page
from adapters.markup.html import read_html
from adapters.pages import Description, UnreadablePage
from adapters.pages.body import read_body
from parsing.message import Message, Run


class State(Enum):
    """Who is shown a post. These names and values go into the digests of a stored cursor."""

    VISIBLE = auto()
    UNAPPROVED = auto()  # shown to moderators, and on some sites to its author
    SOFT_DELETED = auto()  # shown to moderators


@dataclass(frozen=True)
class Post:
    """A message in a thread, and whether ordinary members can see it.

    Where a site merges an account's posts in a row, give each piece as a post with its own id.
    Only the first `counts`.
    """

    message: Message
    state: State = State.VISIBLE
    counts: bool = True  # False if it is shown besides a page's posts, and takes no place there

    @cached_property
    def digest(self) -> int:
        """A checksum of the post's state and words.

        It depends on the names in `State`, `Run` and `Mark`. If one of those changes, each stored
        cursor takes its last page for edited once, and those posts are returned again.
        """
        return crc32(repr((self.state, self.message.runs)).encode())


@dataclass(frozen=True)
class PostPage:
    """One page of a thread or a conversation. It has a post, or at least the stub of one."""

    response: Page
    posts: list[Post]  # in the page's order
    number: int  # as the page itself says, from 1
    last_number: int  # the highest that it knows of
    thread: str = ""  # the id of the thread that it belongs to, if it says
    locked: bool | None = None
    size: int | None = None  # how many posts fill a page
    total: int | None = None  # of the posts that count, in the whole thread
    deleted_ids: tuple[str, ...] = ()  # of deleted posts that are shown only as stubs
    stubs_count: bool = False  # each of those takes a place on the page

    @property
    def counted(self) -> list[Post]:
        """The posts that take a place on the page."""
        return [post for post in self.posts if post.counts]

    @property
    def visible(self) -> list[Message]:
        """The messages that every member can see."""
        return [post.message for post in self.posts if post.state is State.VISIBLE]

    @property
    def is_last(self) -> bool:
        """Whether the site knows of no later page."""
        return self.number >= self.last_number

    @property
    def posts_so_far(self) -> int | None:
        """How many posts there are up to this page's end, if that can be told."""
        if self.number > 1 and not self.size:
            return None
        stubs = len(self.deleted_ids) if self.stubs_count else 0
        return (self.number - 1) * (self.size or 0) + len(self.counted) + stubs


def members_text(body: Tag, description: Description) -> tuple[Run, ...]:
    """Read a message's text. One that only looks like a quote's heading must not stop a game."""
    try:
        return read_body(body, description)
    except UnreadablePage:
        return read_html(body.decode_contents())


def posts_on(pages: list[PostPage]) -> list[Post]:
    """Return the posts of these pages, in order."""
    return [post for page in pages for post in page.posts]


def visible_messages(pages: list[PostPage]) -> list[Message]:
    """Return the messages on these pages that every member can see."""
    return [message for page in pages for message in page.visible]
