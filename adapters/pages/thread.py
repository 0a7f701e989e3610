"""Fetch a whole thread once, by following the links between its pages."""

from collections.abc import Callable
from contextlib import closing

from adapters.clock import Clock
from adapters.guests import guest_refused_error
from adapters.http.page import Page
from adapters.http.site import Site, split_thread_address, wait_out_rate_limit
from adapters.pages.description import Description
from adapters.pages.links import without_session
from adapters.pages.reader import read_later_page
from adapters.pages.results import ThreadPage, UnknownPage, UnreadablePage

EXAMPLE = "https://forum.example.org/showthread.php?t=123"
PAUSE = 1.0  # seconds between pages; these forums are often old, and their servers small


def fetch_thread(
    address: str,
    clock: Clock,
    first: int,
    progress: Callable[[int, int], None],
    description: Description | None = None,
    fetch: Callable[[str], Page] | None = None,
) -> list[ThreadPage]:
    """Return the pages from the one with post number `first` to the end, or a few more.

    `address` may be that of any page. After each page, `progress` is told how many posts have been
    read, and about how many there are. `fetch` gets a page as a member; without it, a guest does.
    """
    address = split_thread_address(address, EXAMPLE)._replace(fragment="").geturl()
    with closing(Site(address, clock)) as site:
        pages = _Pages(fetch or site.get, clock, progress, description)
        page = pages.get(address)
        # A page that was opened at one post may straddle two of the thread's own. So the pages are
        # listed only on the way forward, where none is fetched again.
        start = _follow(page, lambda one: _back(one, first), pages)[-1]
        thread = _follow(start, lambda one: one.next_address, pages)
    _refuse_a_part(thread, first)
    return thread


class _Pages:
    """Fetches each page of one thread once."""

    def __init__(
        self,
        fetch: Callable[[str], Page],
        clock: Clock,
        progress: Callable[[int, int], None],
        description: Description | None,
    ) -> None:
        self._fetch = fetch
        self._clock = clock
        self._progress = progress
        self._description = description
        self._by_address: dict[str, ThreadPage] = {}

    def get(self, address: str) -> ThreadPage:
        address = without_session(address)
        if address not in self._by_address:
            if self._by_address:
                self._clock.sleep(PAUSE)
            page = self._by_address[address] = self._read(address)
            pages = self._by_address.values()
            done = sum(len(one.posts) for one in pages)
            self._progress(done, max(done, done // len(pages) * (page.last_number or 0)))
        return self._by_address[address]

    def _read(self, address: str) -> ThreadPage:
        answer = wait_out_rate_limit(self._clock, lambda: self._fetch(address))
        software = next((page.software for page in self._by_address.values()), "")
        try:
            return read_later_page(answer.content, answer.url, self._description, software)
        except UnknownPage as error:
            raise guest_refused_error(f"status {answer.status}; {error}") from error
        except UnreadablePage as error:
            if not self._by_address:
                raise
            raise UnreadablePage(f"at {address}, {error}") from error


def _follow(
    start: ThreadPage, link: Callable[[ThreadPage], str], pages: _Pages
) -> list[ThreadPage]:
    """Follow one kind of link for as long as it leads to new posts."""
    found = [start]
    seen = {post.id for post in start.posts}
    while address := link(found[-1]):
        page = pages.get(address)
        if page.thread and start.thread and page.thread != start.thread:
            raise UnreadablePage(f"a link to another page leads to another thread, at {address}")
        ids = {post.id for post in page.posts}  # none, if all on the page were deleted
        if page in found or (ids and ids <= seen):
            break  # asked for a page past the end, many forums show the first or the last
        seen |= ids
        found.append(page)
    return found


def _back(page: ThreadPage, first: int) -> str:
    return "" if _reaches_back(page, first) else page.previous_address


def _reaches_back(page: ThreadPage, first: int) -> bool:
    """Say whether no earlier page is needed. The top post may be the thread's first, repeated."""
    numbers = [post.number for post in page.posts[1:] if post.number is not None]
    return len(numbers) > 1 and numbers == sorted(numbers) and numbers[0] <= first


def _refuse_a_part(pages: list[ThreadPage], first: int) -> None:
    """Check the walk against the numbers that the pages show, in case a link was not found."""
    start = pages[0].number or 1
    if start > 1 and not _reaches_back(pages[0], first):
        raise UnreadablePage(f"page.previous finds no way back from page {start}")
    numbers = [post.number or 0 for post in pages[0].posts]
    if min(numbers, default=0) > max(first, 1) and not pages[0].number:
        raise UnreadablePage(f"page.previous finds no way back from post {min(numbers)}")
    reached = pages[-1].number or start + len(pages) - 1
    last = pages[-1].last_number or 0
    if reached < last:
        raise UnreadablePage(f"page.next finds no way on from page {reached} of {last}")
