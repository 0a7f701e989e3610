"""Read a thread with no account: from the site, from a saved page, or from the API's saved JSON."""

import re
from collections.abc import Callable
from contextlib import closing

from adapters.channel import Unavailable
from adapters.clock import Clock
from adapters.forms.paging import read_last_pages
from adapters.forms.posts import PostPage, State, visible_messages
from adapters.guests import JSON_START, PAGE_PAUSE, guest_refused_error
from adapters.http.page import Page
from adapters.http.site import Site
from adapters.markup.html import find_first
from adapters.xenforo import records
from adapters.xenforo.addresses import SiteRoot, first_page_address, id_in, locate, page_address
from adapters.xenforo.posts import read_post_page
from adapters.xenforo.view import View
from parsing.message import Message

POST_IN_HTML = re.compile(r"""<article\s[^<>]*\bdata-content=["']post-[0-9]""")
POST_IN_JSON = re.compile(r'(?<!\\)"message_parsed"\s*:')


def recognises(address: str) -> bool:
    """Say whether this looks like the address of a XenForo thread."""
    try:
        locate(address)
    except ValueError:
        return False
    return True


def recognises_page(text: str) -> bool:
    """Say whether this looks like a saved XenForo page, or a saved answer from its API."""
    if JSON_START.match(text):
        return bool(POST_IN_JSON.search(text))
    return View(Page.saved(text)).is_xenforo or bool(POST_IN_HTML.search(text))


def read_as_guest(
    url: str, clock: Clock, first: int, progress: Callable[[int, int], None]
) -> list[Message]:
    """Return the thread's posts, from the page that has post number `first` to the end.

    It reads from the last page back, so that a late day of a long game costs only its own pages.
    After each page, `progress` is told how many posts have been read, and about how many there are.
    """
    root, thread = locate(url)
    first_page = root.address(f"threads/{thread}/")
    read_ids: set[str] = set()
    estimated_total = 0

    def fetch(number: int) -> PostPage:
        nonlocal first_page, estimated_total
        if read_ids:
            clock.sleep(PAGE_PAUSE)
        view = View(site.get(page_address(first_page, number)))
        if view.is_refusal or not POST_IN_HTML.search(view.page.text):
            raise guest_refused_error(f"status {view.page.status}")
        first_page = first_page_address(view.page.url)  # which saves a redirect next time
        page = _read_page(view, root)
        read_ids.update(message.id for message in page.visible)
        estimated_total = max(estimated_total, len(read_ids))
        if not page.is_last:  # it is full, and so shows the size of a page
            estimated_total = max(estimated_total, page.last_number * len(page.posts))
        progress(len(read_ids), estimated_total)
        return page

    def far_enough(pages: list[PostPage]) -> bool:
        return (pages[0].posts[0].message.number or 0) <= first

    with closing(Site(root.base, clock)) as site:
        return visible_messages(read_last_pages(clock, fetch, far_enough))


def read_saved_page(text: str) -> tuple[str, list[Message]]:
    """Return the thread's id and posts, which have links if the page says where it came from."""
    if JSON_START.match(text):
        return _read_saved_json(Page.saved(text))
    if not POST_IN_HTML.search(text):
        raise Unavailable("this page has no XenForo posts; save a page of the thread as HTML")
    view = View(Page.saved(text))
    address = _canonical_address(view)
    try:
        root, _ = locate(address)
    except ValueError:
        root = None
    return view.thread_id or id_in(address), _read_page(view, root).visible


@records.expecting_api_json()
def _read_saved_json(page: Page) -> tuple[str, list[Message]]:
    saved = [record for record in page.json["posts"] if not records.is_deleted(record)]
    posts = [records.read_post(record, own_id="") for record in saved]
    thread = str(saved[0]["thread_id"])
    return thread, [post.message for post in posts if post.state is State.VISIBLE]


def _canonical_address(view: View) -> str:
    link = find_first(view.html, "//link[@rel='canonical']")
    if link is None:
        return ""
    return link.get("href", "")


def _read_page(view: View, root: SiteRoot | None) -> PostPage:
    def link_to(post_id: str) -> str:
        if root is None:
            return ""
        return root.address(f"posts/{post_id}/")

    return read_post_page(view, own_id="", link_to=link_to)
