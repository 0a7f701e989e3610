"""Write to a player in one private topic for each game, since few may be begun in a day.

Nothing is stored: the topic is found by its members and by the "[game]" in its title. Any member
can invite others, so the members are read again before every letter.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import timedelta

from adapters.channel import Letter, Receipt, Refused, Wait
from adapters.discourse.api import Api
from adapters.discourse.inbox import topic_of
from adapters.discourse.markup import write_title
from adapters.discourse.posting import create, receipt, search, stirred
from adapters.discourse.shapes import Post, Row
from adapters.discourse.topic import Window
from parsing.message import Person

SENT, INBOX = "private-messages-sent", "private-messages"
INVITATIONS = {"invited_user", "invited_group"}
LONG_WAIT = 600  # seconds; only a daily limit asks for more
WRITE_FIRST = "It can write at once if the player sends it a new private message first."
CAPPED = f"the bot has begun as many private topics as the site allows in a day. {WRITE_FIRST}"


class Correspondence:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._homes: dict[tuple[str, str], int] = {}  # by the player's id and the game's tag
        self._capped_until = api.clock.now()

    def send(self, letter: Letter, to: Person) -> Receipt:
        title = write_title(letter.subject, self._api.settings.max_topic_title_length)
        tag = _tag(title)
        if topic := self._first_fit(self._usual(letter, to, tag), to, tag):
            post = create(self._api, letter, topic_id=topic)
        else:
            post = self._begin_or_borrow(letter, to, title)
        if post.topic_id != topic_of(letter.answers):
            self._homes[to.id, tag] = post.topic_id
        return receipt(self._api, post)

    def find(self, letter: Letter, to: Person) -> Receipt | None:
        for row in stirred(self._api, SENT, letter):
            if _others(row) == [to.id] or len(_others(row)) > 1:
                window = Window(self._api, row.id, patient=True)
                if to.id in _members(window) and (found := search(self._api, window, letter)):
                    return found
        return None

    def _usual(self, letter: Letter, to: Person, tag: str) -> Iterator[int | None]:
        yield topic_of(letter.answers)
        yield self._homes.get((to.id, tag))
        for row in self._api.own_topics(SENT):
            if _others(row) == [to.id] and _tag(row.title) == tag:
                yield row.id

    def _first_fit(self, topics: Iterable[int | None], to: Person, tag: str) -> int | None:
        for topic in filter(None, topics):
            with suppress(Refused):  # deleted, or the bot was removed from it
                window = Window(self._api, topic)
                # Under another game's tag, the player's reply would go to that game.
                if self._is_private(window, to) and _tag(window.topic.title) in (tag, ""):
                    return topic
        return None

    def _is_private(self, window: Window, to: Person) -> bool:
        topic = window.topic
        return (
            topic.archetype == "private_message"
            and _members(window) == {to.id, str(self._api.me.id)}
            and not topic.details.allowed_groups
            and not any(post.action_code in INVITATIONS for post in window.posts)
            and topic.details.can_create_post
            and not (topic.closed or topic.archived)
        )

    def _begin_or_borrow(self, letter: Letter, to: Person, title: str) -> Post:
        try:
            return self._begin(letter, to, title)
        except Refused:
            theirs = (row.id for row in self._api.own_topics(INBOX) if _others(row) == [to.id])
            if topic := self._first_fit(theirs, to, _tag(title)):
                return create(self._api, letter, topic_id=topic)
            raise

    def _begin(self, letter: Letter, to: Person, title: str) -> Post:
        api = self._api
        if api.clock.now() < self._capped_until:
            raise Refused(CAPPED)
        # A topic is addressed by name, and a name that was given up can be taken by another.
        person = api.look_up(to.name)
        if not person or person.id != to.id:
            raise Refused(f"the bot finds no {to.name}, who may have a new name. {WRITE_FIRST}")
        try:
            return create(
                api, letter, title=title, archetype="private_message", target_recipients=person.name
            )
        except Wait as wait:
            if wait.seconds <= LONG_WAIT:
                raise
            # As a `Wait`, this would hold up every other letter too.
            self._capped_until = api.clock.now() + timedelta(seconds=wait.seconds)
            raise Refused(CAPPED) from None


def _tag(title: str) -> str:
    found = re.search(r"\[[^\]]*\]", title)
    return found[0].casefold() if found else ""


def _others(row: Row) -> list[str]:
    return [str(one.user_id) for one in row.participants]


def _members(window: Window) -> set[str]:
    return {str(user.id) for user in window.topic.details.allowed_users}
