"""What a site supplies. Subclass `Board`, and override a method with a body only if need be."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum
from typing import Any, Protocol

from adapters.channel import ChannelError, Finding, Refused
from adapters.clock import Clock
from adapters.forms.folders import FolderPage, FolderRow, Listing
from adapters.forms.posts import PostPage
from adapters.forms.session import Answers, Session
from adapters.http.page import Form, Page
from adapters.markup.bbcode import UNPRINTABLE
from parsing.message import Message, Person, Run

LAST_PAGE = 1_000_000  # stands for the last page's number; see `Traits.jumps_to_end`

Notes = dict[str, Any]  # as JSON can hold them


class Writing(Enum):
    """What a form does. The values name the flood timers, where those are apart."""

    REPLY = "post"
    THREAD = "new thread"
    EDIT = "edit"
    PRIVATE = "message"


@dataclass(frozen=True)
class Traits:
    """The names and habits of one kind of forum."""

    # Whole sentences for a host, on what to ask the site's staff for.
    lock_advice: str
    approval_advice: str
    private_advice: str = "Ask an admin to allow it."
    thread_word: str = "thread"

    # The fields of a message's form.
    text_field: str = "message"
    subject_field: str = "subject"
    lock_field: str = ""  # a tick box, which is ticked at first if the thread is locked
    button: str = ""
    left_out: tuple[str, ...] = ()  # such as one that has a form sent back if others have posted
    max_subject: int = 80  # characters

    time_step: int = 1  # seconds; 60 where the times of messages are cut to the minute
    jumps_to_end: bool = True  # `thread_page` gives the last page for LAST_PAGE, in one request
    merges_posts: bool = False  # a new post may be added to an earlier one, which keeps its time
    timers_apart: bool = True  # posts and private messages each have their own flood timer

    inbox: str = "inbox"
    sent_folders: tuple[str, ...] = ("sent",)  # in the order in which a message goes through them
    sent_take_room: bool = False  # they count towards the account's limit on messages
    # How many orders a folder can be listed in. More than one is of use only where messages of the
    # same second have no fixed order, so that one can fall between two pages.
    folder_orders: int = 1

    def timer_of(self, writing: Writing) -> str:
        """Return the `Wait.action` for a pause that this kind of writing meets."""
        return writing.value if self.timers_apart else ""

    def as_subject(self, text: str) -> str:
        """Return the text on one line, and no longer than a subject may be."""
        return " ".join(UNPRINTABLE.sub("", text).split())[: self.max_subject].strip()

    def as_stamped(self, time: datetime) -> datetime:
        """Return the time that the site would show for a message of this moment."""
        return datetime.fromtimestamp(time.timestamp() // self.time_step * self.time_step, UTC)


@dataclass(frozen=True)
class Stored:
    """What a site's answer says of the message that it took."""

    thread: str = ""  # the id of a new thread
    link: str = ""
    held: bool = False  # it awaits approval


class MayBeFlood(Refused):
    """A refusal in unknown words, which is taken for the flood timer's for a while."""


class Threads(Protocol):
    """The reading of a site's threads and members, which needs no forms."""

    traits: Traits

    @property
    @abstractmethod
    def clock(self) -> Clock:
        """Our clock."""

    @abstractmethod
    def own_account(self) -> Person:
        """Return the bot's account, logging in if need be."""

    @abstractmethod
    def look_up(self, name: str) -> Person | None:
        """Return the account with this name, or None."""

    @abstractmethod
    def thread_page(self, thread: str, number: int) -> PostPage:
        """Fetch a page of a thread, oldest post first. A number past the end may give any page."""

    @abstractmethod
    def own_threads(self, beside: str, earliest: datetime) -> Iterable[str]:
        """Return the threads that the bot has started from `earliest` on, and perhaps others.

        Only those in the forum that holds the thread `beside` are needed.
        """

    @abstractmethod
    def close(self) -> None:
        """Close the connection to the site."""

    def complete(self, thread: str, messages: list[Message], notes: Notes) -> list[Message]:
        """Add what costs another request, such as exact times, to posts that are being returned.

        Changes to `notes` are kept in the thread's cursor. For a receipt, they start empty.
        """
        return messages


class Forms(Threads, Answers, Protocol):
    """The writing of posts. A method that fetches a form raises `Refused` if there is none."""

    session: Session
    max_length: int  # of a message; lower it on meeting a `TooLong`, and the letter is cut again

    @abstractmethod
    def reply_form(self, thread: str) -> Form:
        """Fetch the form for a reply."""

    @abstractmethod
    def thread_form(self, beside: str) -> Form:
        """Fetch the form for a new thread, in the forum that holds the thread `beside`."""

    @abstractmethod
    def edit_form(self, thread: str, post: str) -> Form:
        """Fetch the form that edits a post, with the post's source in its text field."""

    @abstractmethod
    def markup(self, runs: tuple[Run, ...], form: Form | None) -> str:
        """Return the runs as the text for a form. With no form, it is only to be measured."""

    @abstractmethod
    def stored(self, answer: Page, writing: Writing) -> Stored:
        """Read a redirect or a notice of success. Raise `Unavailable` if it proves nothing."""

    def rejection(self, answer: Page, form: Form) -> ChannelError:
        """Return the error for a REJECTED form: `Refused`, `TooLong`, `Wait` or `MayBeFlood`."""
        return Refused(f"the site says: {self.reason(answer)}")

    def pause_in(self, answer: Page) -> float:
        """Return the seconds that a FLOOD page asks for, or 0 to have the core learn them."""
        return 0

    def submit(self, form: Form) -> Page:
        """Send a message's form, which the core has filled in."""
        return self.session.submit(form, self.traits.button)

    def fits(self, runs: tuple[Run, ...]) -> bool:
        """Say whether the runs fit in one message."""
        return len(self.markup(runs, None)) <= self.max_length

    def edited(self, source: str, post: str, change: Callable[[str], str | None]) -> str | None:
        """Apply `change` to the piece of a source that is this post. None means no change."""
        return change(source)

    def subject(self, text: str) -> str:
        """Return a subject as the site will take it."""
        return self.traits.as_subject(text)

    def may_lock(self, form: Form) -> bool:
        """Say whether the account can lock a thread through this form."""
        return form.offers(self.traits.lock_field)

    def may_unlock(self, thread: str, form: Form) -> bool:
        """Say whether an account that may lock this thread could unlock it again."""
        return True

    def unlock(self, thread: str) -> bool:
        """Unlock a thread by other means than a reply, if it is locked. Say whether it was."""
        return False

    def set_lock(self, form: Form, lock: bool | None) -> None:
        """Have the form lock its thread, unlock it, or for None leave it as it is."""
        if lock is None or not self.may_lock(form):
            return
        if lock:
            form.set(self.traits.lock_field, "1")
        else:
            form.remove(self.traits.lock_field)

    @property
    def clock(self) -> Clock:
        """Our clock."""
        return self.session.account.clock

    def own_account(self) -> Person:
        """Return the bot's account, logging in if need be."""
        self.session.ensure_logged_in()
        return Person(self.session.user_id, self.session.account.username)

    def close(self) -> None:
        """Close the connection to the site."""
        self.session.site.close()


class Board(Forms, Protocol):
    """One account on a forum that keeps private messages in folders."""

    @abstractmethod
    def private_form(self, to: Person | None) -> Form:
        """Fetch the form for a private message, addressed to `to` and set to keep a copy.

        Where the form takes names, make sure that the name is still that of the person's id.
        """

    @abstractmethod
    def folder_page(self, listing: Listing) -> FolderPage:
        """Fetch one page of a folder. One that cannot be understood must not pass for empty."""

    @abstractmethod
    def delete_private(self, folder: FolderPage, ids: list[int]) -> None:
        """Delete messages from the folder whose first page this is."""

    def private_message(self, row: FolderRow) -> Message:
        """Return a listed message, fetching it unless the list showed it whole."""
        assert row.message
        return row.message

    def findings(self, thread: str | None) -> Iterable[Finding]:
        """Yield what `check` should say of this kind of site besides, or raise `Refused`."""
        return ()
