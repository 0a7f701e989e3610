"""Read private messages, by the account's stream of those that it received.

The inbox list will not do: a topic that the bot began joins it only once a background job has
counted the first reply, and an order sent just before a deadline must be seen at once.
"""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from itertools import count

from pydantic import BaseModel

from adapters.channel import Batch
from adapters.discourse.api import Api, Missing
from adapters.discourse.shapes import Action, Actions
from adapters.discourse.topic import Window
from parsing.message import Message

RECEIVED = 13  # the kind of action
PAGE = 30


class InboxCursor(BaseModel):
    seen: dict[str, int] = {}  # topic: the number of its last post
    threads: list[str] = []


def read_inbox(api: Api, cursor: str, threads: set[str]) -> Batch:
    """A private topic that is read as a thread, such as a team's chat, holds no messages."""
    stored = InboxCursor.model_validate_json(cursor or "{}")
    seen, threads = stored.seen, threads | set(stored.threads)
    new: dict[str, set[int]] = defaultdict(set)
    for offset in count(0, PAGE):
        actions, read_at = received(api, offset)
        if not offset:
            as_of = read_at
        fresh = [one for one in actions if one.post_number > seen.get(str(one.topic_id), 0)]
        for action in fresh:
            new[str(action.topic_id)].add(action.post_number)
        if len(actions) < PAGE or actions[-1] not in fresh:
            break
    messages: list[Message] = []
    for topic, numbers in new.items():
        try:
            messages += [] if topic in threads else _messages(api, topic, numbers)
        except Missing:
            continue  # the bot has just been removed from it
        seen[topic] = max(numbers)
    cursor = InboxCursor(seen=seen, threads=sorted(threads)).model_dump_json()
    messages.sort(key=lambda one: (one.time, int(one.id.partition("/")[2])))
    return Batch(tuple(messages), cursor, as_of)


def received(api: Api, offset: int) -> tuple[list[Action], datetime]:
    """Newest first."""
    query: dict[str, str | int] = {"username": api.username, "filter": RECEIVED, "offset": offset}
    page = api.get("user_actions.json", query, patient=offset > 0)
    return api.read(Actions, page).user_actions, page.as_of


def topic_of(message_id: str) -> int | None:
    topic, slash, _ = message_id.partition("/")
    return int(topic) if slash and topic.isdecimal() else None


def _messages(api: Api, topic: str, numbers: set[int]) -> list[Message]:
    window = Window(api, topic, patient=True)
    window.extend(lambda post: post.post_number <= min(numbers))
    return [
        replace(
            post.message(api.site.base),
            id=f"{topic}/{post.id}",
            # The title names the game, but was written for the first message alone.
            subject=("Re: " if post.post_number > 1 else "") + window.topic.title,
        )
        for post in window.posts
        if post.post_number in numbers and post.visible
    ]
