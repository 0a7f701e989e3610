"""Read a thread with no account: from the site, from a saved page, or from the API's saved JSON."""

import re
from collections.abc import Callable
from contextlib import closing, suppress

from adapters.channel import Unavailable
from adapters.clock import Clock
from adapters.guests import JSON_START, PAUSE, turned_away
from adapters.html import first as first_element
from adapters.page import Page
from adapters.web import Site
from adapters.xenforo import records
from adapters.xenforo.addresses import Home, first_page, id_in, locate, page_of
from adapters.xenforo.forum import Leaf, State
from adapters.xenforo.posts import read_leaf
from adapters.xenforo.view import View
from adapters.xenforo.window import read_end, visible
from parsing.message import Message

POST = re.compile(r"""<article\s[^<>]*\bdata-content=["']post-[0-9]""")
RECORD = re.compile(r'(?<!\\)"message_parsed"\s*:')


def recognises(address: str) -> bool:
    try:
        locate(address)
    except ValueError:
        return False
    return True


def recognises_page(text: str) -> bool:
    if JSON_START.match(text):
        return bool(RECORD.search(text))
    return View(Page.saved(text)).is_xenforo or bool(POST.search(text))


def read_as_guest(
    url: str, clock: Clock, first: int, progress: Callable[[int, int], None]
) -> list[Message]:
    """From the last page back, so that a late day of a long game costs only its own pages."""
    home, thread = locate(url)
    start, read, total = home.address(f"threads/{thread}/"), set[str](), 0

    def fetch(number: int) -> Leaf:
        nonlocal start, total
        if read:
            clock.sleep(PAUSE)
        view = View(site.get(page_of(start, number)))
        if view.is_refusal or not POST.search(view.page.text):
            raise turned_away(f"status {view.page.status}")
        start, leaf = first_page(view.page.url), _leaf(view, home)
        read.update(message.id for message in leaf.visible)
        total = max(total, len(read), leaf.last * len(leaf.posts) * (leaf.number < leaf.last))
        progress(len(read), total)
        return leaf

    with closing(Site(home.base, clock)) as site:
        return visible(
            read_end(
                clock, fetch, 1, lambda leaves: (leaves[0].posts[0].message.number or 0) <= first
            )
        )


def read_saved_page(text: str) -> tuple[str, list[Message]]:
    """The thread's id, and its posts. They have links if the page says where it came from."""
    if JSON_START.match(text):
        return _read_json(Page.saved(text))
    if not POST.search(text):
        raise Unavailable("this page has no XenForo posts; save a page of the thread as HTML")
    view, home = View(Page.saved(text)), None
    link = first_element(view.root, "//link[@rel='canonical']")
    address = "" if link is None else link.get("href", "")
    with suppress(ValueError):
        home = locate(address)[0]
    return view.thread or id_in(address), _leaf(view, home).visible


@records.as_documented()
def _read_json(page: Page) -> tuple[str, list[Message]]:
    saved = [one for one in page.json["posts"] if one.get("message_state") != "deleted"]
    posts = [records.read_post(record, own_id="") for record in saved]
    return str(saved[0]["thread_id"]), [one.message for one in posts if one.state is State.VISIBLE]


def _leaf(view: View, home: Home | None) -> Leaf:
    return read_leaf(view, "", lambda id_: home.address(f"posts/{id_}/") if home else "")
