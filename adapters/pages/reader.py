"""Choose a page's description, and read the page by it."""

import re
from collections.abc import Iterator
from contextlib import suppress

from bs4 import Tag

from adapters.pages.description import Description, PageKeys, bundled, bundled_names
from adapters.pages.document import decoded, parse
from adapters.pages.layout import Layout
from adapters.pages.links import full_address
from adapters.pages.posts import read_posts, whole_number
from adapters.pages.results import ThreadPage, UnknownPage, UnreadablePage
from adapters.pages.scope import Scope

PAGE_START = re.compile(r"<body\b", re.I)
PAGE_IN_ADDRESS = re.compile(r"\bpage[=/-]?[0-9]|\bstart=[0-9]|\btopic[=,][0-9]+\.[0-9]")
POST = re.compile(r"#\D*[0-9]")  # an anchor, in a link that shows a post's number
PAGE_END = re.compile(r"</(body|html)\b", re.I)


def read_page(
    content: bytes | str, address: str = "", description: Description | None = None
) -> ThreadPage:
    """Read one page of a thread. With no description, use the bundled one that fits."""
    text = content if isinstance(content, str) else decoded(content)
    document = parse(text)
    if description is None:
        return _read_by_any(list(_fitting(document)), document, text, address)
    if not document.select_one(description.post.body):
        raise UnknownPage(f"post.body of {description.name} finds no post on this page")
    return _read_by_any([description], document, text, address)


def read_later_page(
    content: bytes | str, address: str, description: Description | None, software: str
) -> ThreadPage:
    """Read a page as `read_page` does, but accept one that shows only where posts were deleted.

    Such a page has no text by which to know its software, so `software` is that of earlier pages.
    """
    text = content if isinstance(content, str) else decoded(content)
    try:
        return read_page(text, address, description)
    except UnreadablePage:
        known = description or _description_named(software)
        with suppress(UnreadablePage):  # the first error says more
            if known and (stubs := _page_of_stubs(text, address, known)):
                return stubs
        raise


def _description_named(software: str) -> Description | None:
    return next((one for one in map(bundled, bundled_names()) if one.name == software), None)


def _page_of_stubs(text: str, address: str, description: Description) -> ThreadPage | None:
    """Return a page that shows only where posts were deleted. An error must not pass for one."""
    if not (description.page.next and PAGE_END.search(text)):
        return None
    layout = Layout(parse(text), description)
    blocks = layout.blocks()
    if not blocks or any(block.body is not None for block in blocks):
        return None
    return _read(layout, address, description)


def _read_by_any(fitting: list[Description], document: Tag, text: str, address: str) -> ThreadPage:
    """A theme may borrow another software's names, so try each description that could be right."""
    if not fitting:
        raise UnknownPage("this page has no posts of a known forum software")
    pages = []
    causes = []
    for description in fitting:
        if description is not fitting[0]:
            document = parse(text)  # reading has changed it
        try:
            layout = Layout(document, description)
            if PAGE_START.search(text) and not PAGE_END.search(text):
                _refuse_cut_off(layout)
            page = _read(layout, address, description)
            if not page.posts:
                raise UnreadablePage("it has no post that can be seen")
            pages.append(page)
        except UnreadablePage as error:
            causes.append(f"read as {description.name}, {error}")
    if not pages:
        raise UnreadablePage(f"this page is only partly understood: {'; '.join(causes)}")
    if len({tuple((post.id, post.author.name) for post in page.posts) for page in pages}) > 1:
        names = " and as ".join(page.software for page in pages)
        raise UnreadablePage(f"this page has different posts when it is read as {names}")
    return pages[0]


def _fitting(document: Tag) -> Iterator[Description]:
    for name in bundled_names():
        description = bundled(name)
        selectors = (description.post.body, description.page.recognise)
        if all(document.select_one(selector) for selector in selectors if selector):
            yield description


def _refuse_cut_off(layout: Layout) -> None:
    """HTML may leave out its last end tags, but then a footer still follows the posts."""
    last = layout.page.tags[-1]
    for block in layout.blocks():
        if any(tag is block.details.root for tag in (last, *last.parents)):
            raise UnreadablePage(f"it breaks off at post {block.id}")


def _read(layout: Layout, address: str, description: Description) -> ThreadPage:
    keys, page = description.page, layout.page
    if page.has(keys.incomplete):
        raise UnreadablePage("it shows only some of its posts; choose the thread's linear view")
    address = address or _link(page, "link[rel=canonical]", "")
    base = _link(page, "base", address) or address
    posts = read_posts(layout.blocks(), description, address, base)
    number = whole_number(page.first(keys.number))
    thread = page.first(keys.thread)
    numbered = _numbered_links(page.select(keys.page_links) or _links_to_pages(page, thread), base)
    after, before = "", ""
    if number:
        after, before = numbered.get(number + 1, ""), numbered.get(number - 1, "")
    return ThreadPage(
        software=description.name,
        posts=tuple(posts),
        thread=thread,
        title=page.first(keys.title),
        number=number,
        last_number=max(numbered, default=None),
        next_address=_link(page, keys.next, base) or after,
        previous_address=_link(page, keys.previous, base) or before,
        locked=lock_state(page, keys),
    )


def _link(page: Scope, selector: str, base: str) -> str:
    addresses = (_target(tag, base) for tag in page.select(selector))
    return next(filter(None, addresses), "")


def _target(link: Tag, base: str) -> str:
    return full_address(base, str(link.get("href", "")).partition("#")[0])


def _links_to_pages(page: Scope, thread: str) -> list[Tag]:
    """Go by the links' addresses, or a theme's own pager would make a thread seem one page long."""
    links = []
    for tag in page.tags:
        address = str(tag.get("href", ""))
        is_page = PAGE_IN_ADDRESS.search(address) and tag.get_text().strip().isdecimal()
        if is_page and thread in re.findall("[0-9]+", address) and not POST.search(address):
            links.append(tag)
    return links


def _numbered_links(tags: list[Tag], base: str) -> dict[int, str]:
    links: dict[int, str] = {}
    for tag in tags:
        if number := whole_number(tag.get_text()):
            links[number] = links.get(number) or _target(tag, base)
    return links


def lock_state(page: Scope, keys: PageKeys) -> bool | None:
    """Say whether the page's thread is locked, or return None if it does not show that."""
    if page.has(keys.locked):
        return True
    if page.has(keys.unlocked):
        return False
    return None
