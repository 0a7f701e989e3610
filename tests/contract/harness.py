"""What a site must supply to be put through the contract suite.

Write `tests/KIND/site.py`, with a subclass of `Site` for each variant and a list of them, `SITES`.
Each test gets a new instance. Run yours with `pytest tests/contract -k NAME`.

The suite makes the adapter from `table()`, as the daemon would. The other methods go round the
adapter, straight to the stand-in's state: they play the members, and say what the members see.
No flood timer or least length applies to the members. For the bot, they should.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import ClassVar

from adapters.clock import Clock
from parsing.message import Run

HOST = "Hana"
PLAYERS = ("Ann", "Bob", "Cid_the_Kid", "Dee", "Eve")


class Can(Enum):
    """What not every site can do, with the methods that it then need not have."""

    THREAD = auto()  # the adapter itself reads a thread and posts in it
    FIND = auto()  # the site can be asked whether a letter went out
    MARKS = auto()  # the bot's bold shows as bold
    EDIT = auto()  # edit
    DELETE = auto()  # delete
    OPEN = auto()  # the bot may begin a thread
    LOCK = auto()  # locked
    SPLIT = auto()  # longest
    MENTION = auto()  # mentioned
    RATE_LIMIT = auto()  # rate_limit
    TIME_OUT = auto()  # lose_next_letter
    REDIRECT = auto()  # redirect
    RENAME = auto()  # rename
    SERVER = auto()  # the adapter talks to one
    LOG_OUT = auto()  # log_out
    EMPTY_PAGE = auto()  # spoil
    CAPTCHA_PAGE = auto()  # spoil
    GUEST_PAGE = auto()  # spoil
    IDLE_THREAD = auto()  # requests: an idle poll of the thread is one
    IDLE_INBOX = auto()  # requests: an idle poll of the inbox is one
    SKIP_TIME = auto()  # `clock` is a PretendClock


@dataclass(frozen=True)
class Seen:
    """A letter of the bot's as the site shows it: `read_html` or `read_markdown` gives the runs."""

    runs: tuple[Run, ...]
    subject: str = ""  # a private message's; for a thread's first post, the thread's title


class Site(ABC):
    """Begins with the bot, HOST, PLAYERS, and one thread in which the bot has written nothing."""

    name: ClassVar[str]  # in the tests' ids, such as "xenforo-api"
    cannot: ClassVar[dict[Can, str]] = {}  # each with its reason; those tests are skipped
    warnings: ClassVar[tuple[str, ...]] = ()  # words of each warning that `check` rightly gives
    bold = "**{}**"  # in the markup that members type
    quote = "> {}\n\n"
    longest = 0  # characters in one message
    page = 25  # the most posts or private messages that one request gives
    private_step = 1  # seconds; 60 where a private message's time is known only to the minute
    host, players = HOST, PLAYERS  # a real site may have others
    clock: Clock  # the stand-in's, the adapter's and the daemon's

    def __init__(self, folder: Path):
        self.folder = folder  # empty; the game file is taken to be in it

    def secret_file(self, secret: str) -> str:
        """For `password_file` and the like."""
        path = self.folder / f"secret{len(list(self.folder.glob('secret*')))}"
        path.write_text(secret)
        return path.name

    def handle(self, member: str) -> str:
        """What `look_up` takes."""
        return member

    def member(self, name: str) -> dict:
        """Their keys in the game file."""
        return {"name": name}

    @abstractmethod
    def table(self) -> dict:
        """The keys of the game file's channel table, `kind` included."""

    @abstractmethod
    def post(self, author: str, markup: str) -> None:
        """A member posts in the thread, now."""

    @abstractmethod
    def message(self, author: str, markup: str, reply: bool) -> None:
        """A member writes to the bot: afresh, or in reply to its last letter to them."""

    @abstractmethod
    def posts(self, thread: str) -> list[Seen]:
        """The bot's posts, oldest first. `thread` is `thread_id()` or a `Receipt.thread`."""

    @abstractmethod
    def inbox(self, member: str) -> list[Seen]:
        """Every private letter of the bot's that this member is able to read, oldest first."""

    @abstractmethod
    def close(self) -> None: ...

    def edit(self, post: str, markup: str) -> None:
        """Its author changes the post with this `Message.id`, leaving no mark if the site may."""
        raise NotImplementedError

    def delete(self, post: str) -> None:
        """The post with this `Message.id` is deleted."""
        raise NotImplementedError

    def locked(self) -> bool:
        raise NotImplementedError

    def mentioned(self) -> set[str]:
        """The members and groups that the site takes the bot's posts to mention."""
        raise NotImplementedError

    def requests(self) -> int:
        """How many the stand-in has had so far."""
        raise NotImplementedError

    def rate_limit(self, seconds: int) -> None:
        """Refuse the next request, with status 429 and this Retry-After."""
        raise NotImplementedError

    def lose_next_letter(self, stored: bool) -> None:
        """Hang up on the next request that carries a letter, after storing it or without."""
        raise NotImplementedError

    def redirect(self, method: str, status: int, location: str) -> None:
        """Answer the next request of this method with a redirect."""
        raise NotImplementedError

    def rename(self, member: str, name: str) -> None:
        """The account keeps its id, and the other methods know it by the new name."""
        raise NotImplementedError

    def log_out(self) -> None:
        """End the bot's session or token. A new log-in works."""
        raise NotImplementedError

    def spoil(self, how: Can) -> None:
        """From now on, answer for the thread with the page that `how` names.

        EMPTY_PAGE has status 200 and lacks the posts. CAPTCHA_PAGE is the site's or a firewall's
        challenge. GUEST_PAGE is what a guest gets, however often the bot logs in.
        """
        raise NotImplementedError
