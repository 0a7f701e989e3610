"""Read a thread with no account, in the way that its kind of site allows."""

from datetime import datetime
from typing import NamedTuple, Protocol

from adapters.channel import Batch, Refused
from adapters.clock import Clock
from adapters.discourse import guest as discourse_guest
from adapters.discourse.addresses import locate as locate_topic
from adapters.discourse.api import Api
from adapters.discourse.topic import Window, read_topic
from adapters.guest.following import follow
from adapters.guest.reading import GuestPage, read_as_guest
from adapters.guest.visitor import Visitor
from adapters.pages import Description, UnknownPage


class Glimpse(NamedTuple):
    """What one page of a thread shows of its posts."""

    has_exact_times: bool
    has_accounts: bool


class Source(Protocol):
    """A site's threads, as a guest can read them. A `thread` is its address."""

    software: str  # known once a thread has been read

    def read(self, thread: str, cursor: str, since: datetime | None, thorough: bool) -> Batch:
        """Do as `Channel.read_thread` does."""

    def glimpse(self, thread: str) -> Glimpse:
        """Fetch one page of the thread."""


def open_source(
    thread: str, visitor: Visitor, clock: Clock, description: Description | None
) -> Source:
    """Return the source for a thread's site. Nothing is fetched yet."""
    if not description and discourse_guest.recognises(thread):
        visitor.base, _ = locate_topic(thread)  # which may be a folder of the site
        return _Discourse(Api(visitor, clock))
    return _Pages(visitor, description)


class _Discourse:
    software = "Discourse"

    def __init__(self, api: Api) -> None:
        self._api = api

    def read(self, thread: str, cursor: str, since: datetime | None, thorough: bool) -> Batch:
        return read_topic(self._api, locate_topic(thread)[1], cursor, since, thorough)

    def glimpse(self, thread: str) -> Glimpse:
        Window(self._api, locate_topic(thread)[1])
        return Glimpse(has_exact_times=True, has_accounts=True)


class _Pages:
    def __init__(self, visitor: Visitor, description: Description | None) -> None:
        self.software = ""
        self._visitor = visitor
        self._description = description

    def read(self, thread: str, cursor: str, since: datetime | None, thorough: bool) -> Batch:
        return follow(self._fetch, thread, cursor, since, thorough)

    def glimpse(self, thread: str) -> Glimpse:
        page = self._fetch(thread).page
        return Glimpse(
            has_exact_times=all(post.time for post in page.posts),
            has_accounts=any(post.author.id for post in page.posts),
        )

    def _fetch(self, address: str) -> GuestPage:
        answer = self._visitor.get(address)
        try:
            read = read_as_guest(answer, self._description, self.software)
        except UnknownPage as error:
            raise Refused(
                f"a guest is shown no posts at this address (status {answer.status}): {error}. "
                "Check that the thread can be read without logging in and, if it can, give the "
                "site a `description`."
            ) from None
        self.software = read.page.software
        return read
