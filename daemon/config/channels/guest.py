"""The settings for a forum that the bot only reads, as a guest."""

from datetime import timedelta
from pathlib import Path
from typing import Annotated, NoReturn, Self
from urllib.parse import urlsplit

from pydantic import field_validator, model_validator

from adapters.channel import Channel
from adapters.clock import Clock
from adapters.guest import MARKUPS, Guest, Visitor, open_source
from adapters.http.site import split_thread_address
from adapters.pages import BadDescription, Description, load_description
from adapters.reddit.addresses import is_reddit_address
from daemon.config.channels.base import ChannelSection
from daemon.config.channels.place import Place
from daemon.config.values import AnyCase, Length
from daemon.errors import suggestion

EXAMPLE = "https://forum.example.org/showthread.php?tid=123"
SHORTEST_POLL = timedelta(seconds=30)
THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")  # where a host may try it out at any pace


class GuestSection(ChannelSection):
    """A channel's table with `kind = "guest"`."""

    thread: str
    poll: Length = timedelta(minutes=1)
    lock: bool = False
    description: str | None = None
    markup: Annotated[str, AnyCase] = ""
    ignore_robots: bool = False
    ca_file: str | None = None
    MARKUP = MARKUPS["bbcode"].has
    ONLY_READS = True

    @field_validator("thread")
    @classmethod
    def _is_a_web_address(cls, address: str) -> str:
        parts = split_thread_address(address.replace("&amp;", "&"), EXAMPLE)
        if is_reddit_address(address):
            raise ValueError('Reddit shows nothing to a guest; use kind = "reddit"')
        return parts._replace(fragment="").geturl()

    @field_validator("lock")
    @classmethod
    def _has_no_lock(cls, _: bool) -> NoReturn:
        raise ValueError("a guest cannot lock the thread; remove this key")

    @field_validator("markup")
    @classmethod
    def _is_a_markup(cls, name: str) -> str:
        if name not in MARKUPS:
            raise ValueError(f'"{name}" is not known; {suggestion(name, list(MARKUPS))}')
        return name

    @model_validator(mode="after")
    def _polls_politely(self) -> Self:
        if self.poll < SHORTEST_POLL and urlsplit(self.thread).hostname not in THIS_COMPUTER:
            raise ValueError(
                'a guest reads no more often than every 30 s; set poll = "30s" or more'
            )
        return self

    def account(self, place: Place) -> str:
        """Name the visitor by its game too, since each game has its own description and markup."""
        return f"guest:{place.game}@{urlsplit(self.thread).netloc}"

    def thread_id(self) -> str:
        """Return the thread's address, since only its pages can tell what its id is."""
        return self.thread

    def private_thread_id(self, address: str) -> str:
        """Refuse any private thread."""
        raise ValueError("a guest cannot read a private thread; remove this key")

    def thread_address(self, place: Place) -> str:
        """Name the thread by its address."""
        return f"guest:{self.thread.partition('//')[2]}"

    def connect(self, place: Place, clock: Clock, read_only: bool) -> Channel:
        """Return an adapter that only reads."""
        site = urlsplit(self.thread)
        ca_file = place.file("ca_file", self.ca_file)
        visitor = Visitor(f"{site.scheme}://{site.netloc}/", clock, ca_file, not self.ignore_robots)
        source = open_source(self.thread, visitor, clock, self._read_description(place))
        return Guest(source, visitor, clock, self.markup)

    def check_files(self, place: Place) -> None:
        """Check the host's own description of the site's pages, if they give one."""
        self._read_description(place)

    def _read_description(self, place: Place) -> Description | None:
        if not (path := place.file("description", self.description)):
            return None
        try:
            return load_description(Path(path))
        except BadDescription as error:
            raise place.error("description", str(error)) from error


SECTION = GuestSection
