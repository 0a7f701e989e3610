"""What the daemon asks of one account on one site, and the ways in which that can fail.

A channel is used by one thread at a time, connects on first use, and logs in again by itself.
Cursors are stored, so every later release must read them: a reader passes over what it does not
know, and a new key needs a default.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from typing import Protocol

from parsing.message import Message, Person, Run


class ChannelError(Exception):
    """Its text is for a host: what is wrong and how to mend it, with no secret in it."""


class Unavailable(ChannelError):
    """The site failed. A letter may have been stored all the same."""


class LoginRefused(ChannelError):
    """The credentials are wrong. Trying again could get the account locked."""


class Refused(ChannelError):
    """The site understood and said no. Nothing was stored."""


class Held(ChannelError):
    """The letter was stored, and shows only once the site's staff approve it."""


class Wait(ChannelError):
    """A rate limit. Nothing was stored."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"the site asks for a pause of {seconds:.0f} s")
        self.seconds = seconds


@dataclass(frozen=True)
class Batch:
    """The result of one read. It may repeat a message: with other words, that is an edit."""

    messages: tuple[Message, ...]  # oldest first
    cursor: str  # handed to the next read, once these messages are safely stored
    as_of: datetime  # by the site's clock; every message stamped before this has been returned
    whole: bool = False  # it has every visible post from `since` on, so any other was deleted
    gone: tuple[str, ...] = ()  # the ids of posts that the site says are deleted or hidden


@dataclass(frozen=True)
class Letter:
    """An outgoing post (with `thread`) or private message (with `to`)."""

    reference: str  # short, lower-case letters and digits; already part of `runs`
    subject: str
    runs: tuple[Run, ...]
    queued: datetime  # by our clock; no copy of it is older
    thread: str = ""
    to: Person | None = None
    lock: bool | None = None  # leave the thread locked, open, or as it is; where the account may
    secret: str = ""  # the recipient's proof of identity, for channels that need one
    answers: str = ""  # the id of the private message that this replies to
    opens: bool = False  # it begins a new thread beside `thread`, with `subject` as its title


@dataclass(frozen=True)
class Receipt:
    time: datetime  # by the site's clock
    link: str = ""
    thread: str = ""  # the new thread's id, for a letter that `opens` one


class Severity(Enum):
    OK = "ok"
    WARNING = "warning"
    ERROR = "error"


@dataclass(frozen=True)
class Finding:
    severity: Severity
    text: str


class Channel(Protocol):
    def read_thread(
        self, thread: str, cursor: str, since: datetime | None, thorough: bool
    ) -> Batch:
        """Return the posts after `cursor`, or the whole thread if that is empty.

        Posts from `since` on still matter (all, if None), so any that surfaced behind the cursor
        are wanted too. A cheap sign of those is enough, unless `thorough` asks to read them all:
        that batch is `whole`, and is how edits and deletions are sure to be noticed.
        """

    def read_inbox(self, cursor: str) -> Batch:
        """Return the private messages after `cursor`, or all of them if that is empty."""

    def send(self, letter: Letter) -> Receipt:
        """Send once. After `Unavailable` or a crash, `find` is called before another try."""

    def find(self, letter: Letter) -> Receipt | None:
        """Look among the bot's own messages for its reference. May raise `Held`."""

    def look_up(self, name: str) -> Person | None:
        """Return the account with this name (or mail address), if there is one."""

    def check(self, thread: str | None) -> list[Finding]:
        """Log in and report on the account's rights, sending and changing nothing."""

    def close(self) -> None: ...


class Wakeful(Protocol):
    """A channel that hears of new messages between two polls."""

    def has_news(self) -> bool: ...
