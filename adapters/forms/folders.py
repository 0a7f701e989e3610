"""A page of a folder of private messages, as a board hands it to the core."""

from dataclasses import dataclass
from datetime import datetime

from adapters.http.page import Page
from parsing.message import Message, Person


@dataclass(frozen=True)
class Listing:
    """Which page of which folder is wanted. A board uses `number` or `start`, as suits it."""

    folder: str  # `Traits.inbox`, or one of `Traits.sent_folders`
    number: int = 1
    start: int = 0  # how many messages come before the page
    order: int = 0  # 0 is the newest first; see `Traits.folder_orders`


@dataclass(frozen=True)
class FolderRow:
    """One private message, as a folder lists it."""

    id: int
    people: tuple[Person, ...] = ()  # its sender, or in a sent folder its recipients, if shown
    time: datetime | None = None
    subject: str = ""
    withdrawn: bool = False  # its sender deleted it before it was read
    message: Message | None = None  # where the list shows the whole message


@dataclass(frozen=True)
class FolderPage:
    """One page of a folder's list."""

    response: Page
    rows: list[FolderRow]
    has_next: bool
    total: int | None = None  # messages in the whole folder
    crowded: bool = False  # the account is near the limit at which senders are turned away
    release_link: str = ""  # lets in the messages that a full inbox has put on hold
