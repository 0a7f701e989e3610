"""Read the end of a thread or of a conversation, which a site gives only by numbered pages."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from adapters.channel import Refused, Unavailable
from adapters.clock import Clock
from adapters.forms.board import LAST_PAGE, Threads
from adapters.forms.posts import PostPage, posts_on
from adapters.http.site import wait_out_rate_limit

ATTEMPTS = 3

FetchPage = Callable[[int], PostPage]  # by its number
FarEnough = Callable[[list[PostPage]], bool]


def fetch_page(site: Threads, thread: str, number: int) -> PostPage:
    """Fetch a page of a thread, and refuse one that the site has put in its place."""
    page = site.thread_page(thread, number)
    if page.thread and page.thread != thread:
        word = site.traits.thread_word
        raise Refused(
            f"{word} {thread} leads to {word} {page.thread}; it may have been merged into that one"
        )
    return page


def read_end_of_thread(
    site: Threads, thread: str, far_enough: FarEnough, likely_last: int = 1
) -> list[PostPage]:
    """Return a thread's last pages, as `read_last_pages` does."""
    if site.traits.jumps_to_end:
        likely_last = LAST_PAGE
    return read_last_pages(site.clock, partial(fetch_page, site, thread), far_enough, likely_last)


def read_last_pages(
    clock: Clock, fetch: FetchPage, far_enough: FarEnough, likely_last: int = 1
) -> list[PostPage]:
    """Return the last page and those before it, in their order, going back until `far_enough`.

    `likely_last` is a guess at the last page's number, which saves a request if it is right.

    Deleting or approving a post moves all later ones, so that one could slip between two pages.
    If the posts have moved by the end of the read, it therefore starts again.
    """

    def fetch_patiently(number: int) -> PostPage:
        return wait_out_rate_limit(clock, partial(fetch, number))

    for _ in range(ATTEMPTS):
        last_page = _go_to_last_page(fetch(likely_last), fetch_patiently)
        pages = [last_page]
        for number in range(last_page.number - 1, 0, -1):
            if far_enough(pages):
                break
            pages.insert(0, fetch_patiently(number))
        if len(pages) == 1 or _nothing_moved(pages, fetch_patiently(last_page.number)):
            return pages
        likely_last = last_page.number
    raise Unavailable("the posts kept moving between pages while they were being read")


def reaches_before(pages: list[PostPage], time: datetime) -> bool:
    """Say whether these pages start with a post from before this time."""
    posts = posts_on(pages)
    return bool(posts) and posts[0].message.time < time


def _go_to_last_page(page: PostPage, fetch: FetchPage) -> PostPage:
    while not page.is_last:
        later_page = fetch(page.last_number)
        if later_page.number <= page.number and not later_page.is_last:
            raise Unavailable("the site did not show the last page")
        page = later_page
    return page


def _nothing_moved(pages: list[PostPage], last_page_again: PostPage) -> bool:
    """Say whether the last page still starts with the same post, and no post was read twice."""
    numbers = [page.number for page in pages]
    if numbers != list(range(numbers[0], last_page_again.number + 1)):
        return False
    if _first_id(last_page_again) != _first_id(pages[-1]):
        return False
    ids = [post.message.id for page in pages for post in page.counted]
    return len(ids) == len(set(ids))


def _first_id(page: PostPage) -> str:
    ids = [post.message.id for post in page.counted]
    return next(iter(ids or page.deleted_ids), "")
