"""The neutral form of a post or private message, whichever site it came from."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from enum import Flag, auto

LONGEST_POST = 100_000  # characters
POSING = re.compile("[\u2126\u212a\u212b]")  # the signs of ohm, kelvin and ångström


class Mark(Flag):
    """A mark is what the markup says about a run of text."""

    NONE = 0
    BOLD = auto()
    VOTE = auto()  # inside the site's vote tag, with any label that the site adds ("VOTE: Bob")
    UNVOTE = auto()  # inside the site's unvote tag
    QUOTED = auto()
    HIDDEN = auto()  # a spoiler, or otherwise not shown
    STRUCK = auto()
    CODE = auto()
    ITALIC = auto()
    UNREAD = auto()  # stands for text that lay too deep or too far in to be read

    # Each set of marks is one object, and the hash of its name would be many times as slow.
    __hash__ = object.__hash__


@dataclass(frozen=True, slots=True)
class Run:
    """A run is literal text with the same marks throughout.

    A line break or the edge of a block is a newline in it.
    """

    text: str
    marks: Mark = Mark.NONE
    link: str = ""


@dataclass(frozen=True, slots=True)
class Person:
    """A person is an account. Only `id` identifies it: a user id, or a lower-case mail address."""

    id: str  # empty for a guest or a deleted account
    name: str


@dataclass(frozen=True, slots=True)
class Message:
    """A message is one post, private message or mail, as an adapter read it."""

    id: str  # stable, and unique within its thread or inbox
    author: Person
    time: datetime  # by the site's clock, with a zone
    runs: tuple[Run, ...]
    own: bool = False  # the bot wrote it
    number: int | None = None  # what a reader of the thread would call this post
    link: str = ""
    subject: str = ""
    secrets: tuple[str, ...] = ()  # what a mail offers as proof of its sender
    bounce: bool = False  # a report that mail to `author` failed; `runs` holds only the reason
    # A private message with all its formatting, as Markdown with BBCode, if the site shows that.
    source: str = field(default="", compare=False)
    answers: str = ""  # the reference of the bot's mail that this one replies to
    # If `time` is only an estimate, as for a merged post: the earliest and latest that it can be.
    between: tuple[datetime, datetime] | None = None


UNREAD = Run("…", Mark.UNREAD)


def account_name(name: str) -> str:
    """Return a key that ignores case and how accents are stored, but tells look-alikes apart."""
    return unicodedata.normalize("NFC", POSING.sub("\ufffd", name)).lower()


def plain_text(runs: Iterable[Run]) -> str:
    """Return the text of the runs, without their markup."""
    return "".join(run.text for run in runs)
