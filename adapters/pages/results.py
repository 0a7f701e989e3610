"""What reading a page gives: its posts, or the reason why they cannot be trusted."""

from dataclasses import dataclass
from datetime import datetime

from adapters.channel import Unavailable
from parsing.message import Person, Run


class UnreadablePage(Unavailable):
    """The page is only partly understood, so that a count of it could be wrong."""


class UnknownPage(UnreadablePage):
    """No description finds a post on the page, which may be a log-in form or an error."""


@dataclass(frozen=True, slots=True)
class Post:
    """One post, as a page shows it."""

    id: str
    author: Person  # whose id is empty for a guest, and where the page shows none
    time: datetime | None  # only if the page gives it to the second, and with a zone
    time_text: str  # as a reader sees it, such as "Today, 02:31 AM"
    runs: tuple[Run, ...]
    link: str = ""  # empty if the page's address is not known
    number: int | None = None  # what the page calls it, if anything


@dataclass(frozen=True, slots=True)
class ThreadPage:
    """One page of a thread. Its posts are in the page's order, which need not be that of time."""

    software: str  # the description's name
    posts: tuple[Post, ...]
    thread: str = ""  # the thread's id, if the page shows it
    title: str = ""
    number: int | None = None  # of the page, if it shows one
    last_number: int | None = None  # the highest page that it links to by number
    next_address: str = ""  # empty on the last page
    previous_address: str = ""  # empty on the first page
    locked: bool | None = None  # None if the page does not say
