"""The interface between the daemon and a site. To add a site, implement `Channel`.

A channel is one account on one site. It knows nothing of Mafia, and it speaks in the neutral types
of `parsing.message`: a `Message` holds `Run`s of text, whatever markup the site uses.

Reading. The daemon polls `read_thread` and `read_inbox`. Each returns a `Batch` of messages with
a cursor, a string in which the channel notes how far it has read. The daemon stores the two
together, and passes that cursor to the next read. Running games keep their cursors across an
upgrade, so every later release must read them: never rename a key, give a new key a default, and
ignore keys that are unknown.

Sending. The daemon passes a `Letter` to `send`, and gets a `Receipt`. If it cannot tell whether
the letter was stored, as after a crash or a time-out, it calls `find` before it tries again. So a
letter goes out exactly once, provided that `send` never repeats a request which may have worked.

Editing. The daemon passes a `Postscript` to `edit`, which puts it below a post's reference, in
place of any earlier one. After a crash it simply calls `edit` again, so a channel must write
nothing to a post that already has that text.

Time. Deadlines go by the site's clock, so every time that a channel returns is the site's.

Failing. A channel raises one of the errors below, and the daemon decides what to do next. A page
that cannot be understood is `Unavailable`, never an empty batch, which could lose a vote.

A channel is used by one thread at a time. It connects on first use, and logs in again by itself
when its session ends. `tests/contract/` holds every channel to these rules.
"""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from typing import Protocol, runtime_checkable

from adapters.markup.form import Kind
from parsing.message import Message, Person, Run


class Channel(Protocol):
    """One account on one site. A `thread` is a thread's id, in whatever form the site uses."""

    def read_thread(
        self, thread: str, cursor: str, since: datetime | None, thorough: bool
    ) -> Batch:
        """Return the posts after `cursor`, or the whole thread if the cursor is empty.

        Posts from `since` on still matter to the game (all posts, if it is None). One of them may
        appear behind the cursor, as when a moderator approves it late, and is then wanted too.

        An ordinary read may rely on a cheap sign of such posts, like a change in their count. A
        `thorough` read fetches every post from `since` on and returns a `whole` batch, which is
        how edits and deletions are sure to be noticed.
        """

    def read_inbox(self, cursor: str) -> Batch:
        """Return the private messages after `cursor`, or all of them if the cursor is empty."""

    def send(self, letter: Letter) -> Receipt:
        """Send the letter once. After `Unavailable` or a crash, the daemon calls `find` first."""

    def find(self, letter: Letter) -> Receipt | None:
        """Look for the letter's reference in the bot's own messages, and return its receipt.

        Return None if the letter is not on the site. Raise `Held` if it awaits approval.
        """

    def edit(self, postscript: Postscript) -> None:
        """Change what follows the reference in a post of the bot's, and nothing else.

        Raise `TooLong` if the post has no room for it, and `Refused` if it may not be edited.
        """

    def may_post(self, thread: str) -> bool:
        """Say whether the account may post in a thread that it can read. Change nothing."""

    def look_up(self, name: str) -> Person | None:
        """Return the account with this name or mail address, or None if there is none."""

    def check(self, thread: str | None) -> list[Finding]:
        """Log in and report on what the account may do, without sending or changing anything."""

    def close(self) -> None:
        """Close any connection that is open."""


class AnnouncesNews(Protocol):
    """An optional addition to `Channel`, for a site that announces new messages between polls."""

    def has_news(self) -> bool:
        """Say, without waiting, whether the site has announced a message since the last read."""


@runtime_checkable
class KnowsItsMarkup(Protocol):
    """An optional addition to `Channel`, where sites of one kind differ in their markup."""

    def kinds_of_markup(self, thread: str) -> frozenset[Kind]:
        """Ask the site which kinds of element a post in this thread may have."""


@dataclass(frozen=True)
class Batch:
    """The result of one read.

    It may repeat a message of an earlier batch. If the words differ, the message was edited.
    """

    messages: tuple[Message, ...]  # oldest first
    cursor: str  # passed to the next read, once these messages are safely stored
    # Every message that the site stamped before this time has now been returned. A phase closes
    # only when this has passed its deadline, so too early is safe and too late is not.
    as_of: datetime
    # True if the batch has every visible post from `since` on, so that any other was deleted.
    whole: bool = False
    gone: tuple[str, ...] = ()  # the ids of posts that the site says are deleted or hidden
    locked: bool | None = None  # whether the thread is locked; None if the channel cannot tell
    # True if a channel that deletes from its inbox finds that someone has done so since the cursor
    # was made, as after a restore. Private messages from after the cursor may then be gone too.
    may_lack: bool = False
    # Where a thread has pages: how many posts they hold in all, and how many fill one, if known.
    length: int | None = None
    page_size: int | None = None
    # True if the site gives no exact times. A new post then bears the `as_of` of the read before,
    # which is the earliest that it can have been made.
    undated: bool = False


@dataclass(frozen=True)
class Letter:
    """A message for the bot to send: a private one if it has `to`, or else a post in `thread`."""

    reference: str  # identifies the letter, in lower-case letters and digits
    subject: str
    runs: tuple[Run, ...]  # the text; its last run already shows the reference
    queued: datetime  # by our clock; no copy of the letter on the site is older
    thread: str = ""
    to: Person | None = None
    # True locks the thread, False unlocks it, and None leaves it as it is. An account that may not
    # lock threads still posts the letter.
    lock: bool | None = None
    secret: str = ""  # the recipient's proof of identity, for channels that need one
    answers: str = ""  # the id of the private message that this replies to
    opens: bool = False  # it starts a new thread in the forum of `thread`, titled `subject`
    # By the site's clock. No conversation that has been quiet since before this is the game's.
    game_began: datetime | None = None
    # What a channel may add, in the game's language: to a part that another follows, and to a mail.
    continued: str = "continued"
    reply_above: str = ""


@dataclass(frozen=True)
class Postscript:
    """Text to stand at the end of one of the bot's posts."""

    thread: str
    post: str  # its `Message.id`
    reference: str  # of the letter that it holds
    runs: tuple[Run, ...]  # none, to leave the letter as it was sent


@dataclass(frozen=True)
class Receipt:
    """The proof that a letter is on the site."""

    time: datetime  # when the site stored it
    link: str = ""
    thread: str = ""  # the new thread's id, for a letter that `opens` one
    warning: str = ""  # for the hosts: what else the letter asked for and did not get, as a lock
    paste: str = ""  # from a channel that cannot post: the letter in the site's markup, for a host


class Severity(Enum):
    """How much a finding matters."""

    OK = "ok"
    WARNING = "warning"  # a game can run, though with some limit
    ERROR = "error"  # a host must fix this


@dataclass(frozen=True)
class Finding:
    """One line of the report that `Channel.check` makes for a host."""

    severity: Severity
    text: str
    may_pass: bool = False  # the site failed or asked for a pause, so it is worth checking again


class ChannelError(Exception):
    """The base of every error that a channel raises.

    A host reads its text, which must say what is wrong and how to fix it, and hold no secret.
    """


class Unavailable(ChannelError):
    """The site failed, or its answer made no sense. A letter may have been stored all the same."""


class Skipping(Unavailable):
    """The site cannot provide one message, and the next read will go on without it."""


class LoginRefused(ChannelError):
    """The site does not accept the credentials.

    If they have worked in this run, the daemon tries again after a long pause. A channel whose
    account could be locked for that must remember the refusal, and raise it without asking again.
    """


class Refused(ChannelError):
    """The site understood the request and said no. Nothing was stored."""


class TooLong(Refused):
    """The text is over the site's limit on length."""


class SharedName(Refused):
    """Several accounts have the name that was looked up."""


class Held(ChannelError):
    """The letter was stored, but will show only once the site's staff approve it."""


class Wait(ChannelError):
    """The site's rate limit asks for a pause of `seconds`. Nothing was stored.

    If the site times one kind of action apart from the others, `action` is any name for that kind.
    """

    def __init__(self, seconds: float, action: str = "", why: str = "") -> None:
        super().__init__(why or f"the site asks for a pause of {seconds:.0f} s")
        self.seconds = seconds
        self.action = action
