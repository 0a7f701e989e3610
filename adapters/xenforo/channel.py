"""One account on one XenForo site, as a `Channel`."""

from datetime import datetime
from functools import partial

from adapters.channel import Batch, Finding, Letter, Receipt
from adapters.parts import InParts
from adapters.xenforo.checks import check
from adapters.xenforo.forum import Forum
from adapters.xenforo.inbox import read_inbox
from adapters.xenforo.sending import find, fits, send
from adapters.xenforo.thread import read_thread
from parsing.message import Person


class XenForo:
    """`thread` is a thread's id throughout."""

    def __init__(self, forum: Forum, *, read_only: bool = False) -> None:
        self._forum = forum
        self._parts = InParts(fits, partial(send, forum), partial(find, forum), read_only)

    def read_thread(
        self, thread: str, cursor: str, since: datetime | None, thorough: bool
    ) -> Batch:
        return read_thread(self._forum, thread, cursor, since, thorough)

    def read_inbox(self, cursor: str) -> Batch:
        return read_inbox(self._forum, cursor)

    def send(self, letter: Letter) -> Receipt:
        return self._parts.send(letter)

    def find(self, letter: Letter) -> Receipt | None:
        return self._parts.find(letter)

    def look_up(self, name: str) -> Person | None:
        return self._forum.look_up(name)

    def check(self, thread: str | None) -> list[Finding]:
        return check(self._forum, thread)

    def close(self) -> None:
        self._forum.close()
