"""Read the pages of one thread, which may have merged posts."""

from typing import NamedTuple

from adapters.http.page import Page, attribute
from adapters.merges import mark_rules
from adapters.pages import Description, ThreadPage, bundled, read_page
from adapters.pages.document import decoded, parse
from adapters.pages.reader import read_later_page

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
    page = read_later_page(text, answer.url, description, software)
    if not (page.posts and _merges_posts(page)):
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
