"""What a site's pages and its API have in common, beyond what any forum has."""

from abc import abstractmethod
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from adapters.channel import Letter, Receipt
from adapters.forms.board import Threads, Traits
from adapters.forms.posting import Poster
from adapters.forms.posts import Post, PostPage, State
from adapters.http.page import Page
from parsing.message import Message, Person

TRAITS = Traits(
    lock_advice=(
        'Ask an admin to make the bot a moderator of this forum, with "Lock / unlock threads" '
        'and, for an API key, "Manage any thread".'
    ),
    approval_advice='Ask an admin to give the account "Submit content without approval".',
    subject_field="title",
    # The rich editor's field would win over `message`, and the other asks for a CAPTCHA page.
    left_out=("message_html", "no_captcha"),
    max_subject=150,
    jumps_to_end=False,  # a number past the end is redirected, which is a second request
)
MAX_TEXT_LENGTH = 9_800  # of BBCode; the default limit is 10,000, and the site rewrites some tags


def as_post(message: Message, *, held: bool) -> Post:
    """Return a message as a post. One that awaits approval takes no place on its page."""
    if held:
        return Post(message, State.UNAPPROVED, counts=False)
    return Post(message)


def page_size(posts: list[Post], number: int) -> int | None:
    """Return how many posts fill a page, by the posts' numbers. A first page does not show it."""
    counted = [post.message for post in posts if post.counts]
    if number == 1 or not counted:
        return None
    size, rest = divmod((counted[0].number or 1) - 1, number - 1)
    return size if size >= len(counted) and not rest else None


@dataclass(frozen=True)
class Conversation:
    """One conversation, as the inbox lists it. XenForo 2.3 calls these direct messages."""

    id: str
    title: str
    starter_id: str
    member_ids: frozenset[str]  # of all who were ever in it, the starter too
    latest: datetime  # the time of its last message
    version: str  # changes with each message; cursors store it, so keep its form


@dataclass(frozen=True)
class ConversationPage:
    """One page of the account's conversations, the one with the latest message first."""

    conversations: list[Conversation]
    has_next: bool
    response: Page


class Forum(Threads, Protocol):
    """One account's way into one site."""

    poster: Poster

    @abstractmethod
    def conversation_page(self, conversation: str, number: int) -> PostPage:
        """Fetch one page of a conversation."""

    @abstractmethod
    def list_conversations(self, number: int) -> ConversationPage:
        """Fetch one page of the list of the account's conversations."""

    @abstractmethod
    def reply_to_conversation(self, conversation: str, letter: Letter) -> Receipt:
        """Add a message to a conversation."""

    @abstractmethod
    def start_conversation(self, to: Person, letter: Letter) -> Receipt:
        """Start a conversation to which its recipient can invite nobody."""

    @abstractmethod
    def may_start_conversations(self) -> bool:
        """Say whether the account may start a conversation."""
