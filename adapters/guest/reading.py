"""Read the pages of one thread, which may have merged posts, or only deleted ones."""

from typing import NamedTuple

from adapters.http.page import Page, attribute
from adapters.merges import mark_rules
from adapters.pages import Description, ThreadPage, UnreadablePage, bundled, read_page
from adapters.pages.description import bundled_names
from adapters.pages.document import decoded, parse
from adapters.pages.layout import Layout
from adapters.pages.links import full_address
from adapters.pages.reader import PAGE_END

MERGING = "mybb"  # begins the name of its description, in lower case
EDIT_MARK = "edited_by_"  # and the post's id


class GuestPage(NamedTuple):
    """A page of a thread. Where the site merges posts, their rules are marked in their runs."""

    answer: Page
    page: ThreadPage
    edited: frozenset[str] | None = None  # on such a site, the ids of the posts that have changed


def read_as_guest(answer: Page, description: Description | None, software: str) -> GuestPage:
    """Read a page, or raise `UnreadablePage`. `software` is that of the pages so far, if any."""
    text = decoded(answer.content)
    try:
        page = read_page(text, answer.url, description)
    except UnreadablePage:
        known = description or _description_named(software)
        if known and (stubs := _page_of_stubs(text, answer.url, known)):
            return GuestPage(answer, stubs)
        raise
    if not _merges_posts(page):
        return GuestPage(answer, page)
    document = parse(text)
    description = description or bundled(MERGING)
    for body in document.select(description.post.body):
        mark_rules(body)
    marks = (mark for mark in document.select(f"[id^={EDIT_MARK}]") if mark.get_text().strip())
    edited = frozenset(attribute(mark, "id").removeprefix(EDIT_MARK) for mark in marks)
    return GuestPage(answer, read_page(str(document), answer.url, description), edited)


def _merges_posts(page: ThreadPage) -> bool:
    has_plain_ids = all(post.id.isdecimal() for post in page.posts)
    return page.software.lower().startswith(MERGING) and has_plain_ids


def _description_named(software: str) -> Description | None:
    return next((one for one in map(bundled, bundled_names()) if one.name == software), None)


def _page_of_stubs(text: str, address: str, description: Description) -> ThreadPage | None:
    """Return a page that shows only where posts were deleted. An error must not pass for one."""
    keys = description.page
    if not (keys.next and PAGE_END.search(text)):
        return None
    layout = Layout(parse(text), description)
    blocks = layout.blocks()
    if not blocks or any(block.body is not None for block in blocks):
        return None
    return ThreadPage(
        description.name,
        posts=(),
        next_address=_link(layout, keys.next, address),
        previous_address=_link(layout, keys.previous, address),
    )


def _link(layout: Layout, selector: str, address: str) -> str:
    links = (attribute(tag, "href").partition("#")[0] for tag in layout.page.select(selector))
    return full_address(address, next(links, ""))
