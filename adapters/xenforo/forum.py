"""What both ways into a site must offer. All that is built on it is the same for the two."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import Protocol

from adapters.channel import Receipt
from adapters.clock import Clock
from adapters.page import Page
from parsing.message import Message, Person

AWAITS_APPROVAL = (
    "the site holds the bot's post for approval. Ask a moderator to approve it, and an admin to "
    'give the account "Submit content without approval".'
)


class State(Enum):
    VISIBLE = auto()
    HELD = auto()  # shown to moderators, and for a while to its author


@dataclass(frozen=True)
class Post:
    message: Message
    state: State = State.VISIBLE


@dataclass(frozen=True)
class Leaf:
    """One page of a thread or a conversation. It has at least one post."""

    posts: list[Post]
    deleted: list[str]  # the ids of those that a moderator is shown as deleted
    number: int
    last: int
    page: Page

    @property
    def visible(self) -> list[Message]:
        return [post.message for post in self.posts if post.state is State.VISIBLE]


@dataclass(frozen=True)
class Conversation:
    id: str
    title: str
    starter: str  # a user id
    people: frozenset[str]  # all who were ever in it, the starter too
    latest: datetime
    version: str  # changes with each message


@dataclass(frozen=True)
class Listing:
    """One page of the account's conversations, the one with the latest message first."""

    rows: list[Conversation]
    more: bool
    page: Page


@dataclass(frozen=True)
class Rights:
    reply: bool
    lock: bool


class Forum(Protocol):
    """Texts are BBCode. A page number past the end gives the last page."""

    clock: Clock

    def me(self) -> Person: ...

    def look_up(self, name: str) -> Person | None: ...

    def thread_page(self, thread: str, number: int) -> Leaf: ...

    def conversation_page(self, conversation: str, number: int) -> Leaf: ...

    def conversations(self, number: int) -> Listing: ...

    def own_threads(self, beside: str) -> dict[str, datetime]:
        """The newest threads that the account began, and when."""

    def reply(self, thread: str, text: str, lock: bool | None) -> Receipt: ...

    def open_thread(self, beside: str, title: str, text: str, lock: bool | None) -> Receipt: ...

    def answer(self, conversation: str, text: str) -> Receipt: ...

    def converse(self, to: Person, title: str, text: str) -> Receipt:
        """Begin a conversation to which its recipient can invite nobody."""

    def rights(self, thread: str) -> Rights: ...

    def may_converse(self) -> bool: ...

    def close(self) -> None: ...
