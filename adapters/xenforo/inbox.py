"""Follow the account's conversations and write in them. An idle poll is one request, for the list.

A private message's id is that of its conversation and its own, joined by a dot: "115.116".
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from pydantic import BaseModel

from adapters.channel import Batch, Finding, Letter, Receipt, Refused
from adapters.checks import OK
from adapters.forms.finding import back_to_copy, receipt_in
from adapters.forms.paging import read_last_pages
from adapters.forms.posts import PostPage, visible_messages
from adapters.forms.thread import LONG_AGO
from adapters.http.site import timed_apart
from adapters.references import earliest_copy_time
from adapters.subjects import game_tag
from adapters.xenforo.forum import Conversation, ConversationPage, Forum
from parsing.message import Message, Person


class Bookmark(BaseModel):
    """How far one conversation has been read. It is part of a cursor, so keep the field names.

    The site's own unread marks would not do, since they change when a host looks in with a browser.
    """

    version: str = ""  # the conversation's, when it was read
    newest: int = 0  # the id of its last message
    page: int = 1  # the page that this message was on


class InboxCursor(BaseModel):
    """How far the inbox has been read. Games store this as JSON, so keep the field names."""

    as_of: float = 0  # the Unix time of the last read
    conversations: dict[str, Bookmark] = {}  # by id


class Conversations:
    """The `Inbox` for XenForo. Each player has one conversation for each game."""

    def __init__(self, forum: Forum) -> None:
        self._forum = forum

    def read(self, cursor: str) -> Batch:
        """Return the messages that others have written to the account after `cursor`."""
        seen = InboxCursor.model_validate_json(cursor or "{}")
        last_read = datetime.fromtimestamp(seen.as_of, UTC)
        first_page = self._forum.list_conversations(1)
        bookmarks = dict(seen.conversations)
        messages: list[Message] = []
        for conversation in _active_since(self._forum, first_page, last_read):
            bookmark = bookmarks.get(conversation.id, Bookmark())
            if conversation.version != bookmark.version:
                new_messages, new_bookmark = _read_after(self._forum, conversation, bookmark)
                messages += new_messages
                bookmarks[conversation.id] = new_bookmark
        messages.sort(key=_sending_order)
        as_of = first_page.response.as_of
        new_cursor = InboxCursor(as_of=as_of.timestamp(), conversations=bookmarks)
        return Batch(tuple(messages), new_cursor.model_dump_json(), as_of)

    def send(self, letter: Letter, to: Person) -> Receipt:
        """Send the letter in the recipient's conversation for its game, or else start one."""
        if conversation_id := self._conversation_for(letter, to):
            with suppress(Refused), timed_apart("message"):  # if it is locked, another is started
                return self._forum.reply_to_conversation(conversation_id, letter)
        with timed_apart("new conversation"):
            return self._forum.start_conversation(to, letter)

    def find(self, letter: Letter, to: Person) -> Receipt | None:
        """Return the letter's receipt, if it is in a conversation with this account."""
        forum = self._forum
        first_page = forum.list_conversations(1)
        earliest = earliest_copy_time(letter, first_page.response.skew)
        for conversation in _active_since(forum, first_page, earliest):
            if to.id in conversation.member_ids and conversation.latest >= earliest:
                fetch = partial(forum.conversation_page, conversation.id)
                pages = read_last_pages(forum.clock, fetch, back_to_copy(letter))
                if receipt := receipt_in(forum, pages, letter):
                    return receipt
        return None

    def checks(self, thread: str | None) -> list[Iterator[Finding]]:
        """Return the step that checks direct messages in both directions."""
        return [self._check()]

    def _check(self) -> Iterator[Finding]:
        self._forum.list_conversations(1)  # raises if the account may not read them
        yield Finding(OK, "The bot can read direct messages.")
        if not self._forum.may_start_conversations():
            raise Refused(
                "the bot cannot send direct messages. Ask an admin to allow it; many sites forbid "
                "it to new accounts."
            )
        yield Finding(OK, "The bot can send direct messages.")

    def _conversation_for(self, letter: Letter, recipient: Person) -> str:
        """Return the id of the recipient's conversation for the letter's game, or "" for none.

        It is used again because a site allows a new one only every few minutes. Nothing is stored,
        since its members must be read again before every letter anyway.
        """
        forum = self._forum
        own_id = forum.own_account().id
        tag = game_tag(forum.traits.as_subject(letter.subject))
        began = letter.game_began or LONG_AGO
        ids = [
            conversation.id
            for conversation in _active_since(forum, forum.list_conversations(1), began)
            if conversation.latest >= began
            and game_tag(conversation.title) == tag
            and _is_private(conversation, own_id, recipient.id)
        ]
        answered, _, _ = letter.answers.partition(".")
        if answered in ids:
            return answered
        return max(ids, key=int, default="")  # the last started, as earlier ones may be locked


def _active_since(forum: Forum, first_page: ConversationPage, time: datetime) -> list[Conversation]:
    """Return every conversation with a message from `time` on, and perhaps some others."""
    conversations = list(first_page.conversations)
    page = first_page
    number = 1
    while page.has_next and page.conversations and page.conversations[-1].latest >= time:
        number += 1
        page = forum.list_conversations(number)
        conversations += page.conversations
    if number > 1:
        # A message in the meantime would have moved its conversation to the first page.
        conversations += forum.list_conversations(1).conversations
    latest_by_id = {conversation.id: conversation for conversation in conversations}
    return list(latest_by_id.values())


def _is_private(conversation: Conversation, own_id: str, recipient_id: str) -> bool:
    """Say whether the bot started this conversation, and only the recipient was ever in it too.

    Whoever starts a conversation can let others in later, and they see all of it.
    """
    return conversation.starter_id == own_id and conversation.member_ids == {own_id, recipient_id}


def _sending_order(message: Message) -> tuple[datetime, int]:
    _, _, id_on_site = message.id.partition(".")
    return message.time, int(id_on_site)


def _read_after(
    forum: Forum, conversation: Conversation, bookmark: Bookmark
) -> tuple[list[Message], Bookmark]:
    """Return others' messages after the bookmark, and a new bookmark."""

    def far_enough(pages: list[PostPage]) -> bool:
        return int(pages[0].posts[0].message.id) <= bookmark.newest

    fetch = partial(forum.conversation_page, conversation.id)
    pages = read_last_pages(forum.clock, fetch, far_enough, likely_last=bookmark.page)
    messages = visible_messages(pages)
    new_messages = []
    for message in messages:
        if message.own or int(message.id) <= bookmark.newest:
            continue
        subject = conversation.title
        is_opening = pages[0].number == 1 and message is messages[0]
        if not is_opening:
            # "Re:" tells the reader that the title was written for an earlier message.
            subject = f"Re: {subject}"
        full_id = f"{conversation.id}.{message.id}"
        new_messages.append(replace(message, id=full_id, number=None, subject=subject))
    newest = max((int(message.id) for message in messages), default=bookmark.newest)
    new_bookmark = Bookmark(version=conversation.version, newest=newest, page=pages[-1].number)
    return new_messages, new_bookmark
