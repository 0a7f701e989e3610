"""What every XenForo page says of itself."""

import re
from datetime import UTC, datetime
from functools import cached_property
from html import unescape

from adapters.channel import Unavailable
from adapters.html import Element, every, first, parse, text_of, with_class
from adapters.page import Page
from adapters.xenforo.addresses import PAGE_NUMBER

HTML_TAG = re.compile(r"<html\s[^<>]*>")
DATA = re.compile(r"""\sdata-([\w-]+)=["']([^"']*)""")
PAGE_LINKS = f"//li{with_class('pageNav-page')}/a"
THIS_PAGE = f"//li{with_class('pageNav-page--current')}"
NEXT = f"//link[@rel='next'] | //a{with_class('pageNav-jump--next')}"
ERROR = f"//*{with_class('blockMessage--error')}[not(ancestor::noscript)]"
NOTICE = f"//*{with_class('p-body-pageContent')}//*{with_class('blockMessage')}"


class View:
    def __init__(self, page: Page) -> None:
        self.page = page
        tag = HTML_TAG.search(page.text)
        self.data = {key: unescape(text) for key, text in DATA.findall(tag[0] if tag else "")}

    @cached_property
    def root(self) -> Element:
        return parse(self.page.text)

    @property
    def is_xenforo(self) -> bool:
        return "logged-in" in self.data

    @property
    def logged_in(self) -> bool:
        return self.data.get("logged-in") == "true"

    @property
    def template(self) -> str:
        return self.data.get("template", "")

    @property
    def is_refusal(self) -> bool:
        """Many errors come with status 200."""
        return self.page.status >= 400 or self.template in {"error", "message_page"}

    @property
    def reason(self) -> str:
        said = text_of(first(self.root, NOTICE)) or text_of(first(self.root, ERROR))
        return said or f"error {self.page.status}."

    @property
    def thread(self) -> str:
        return self.data.get("content-key", "").removeprefix("thread-")

    @property
    def node(self) -> str:
        return self.data.get("container-key", "").removeprefix("node-")

    def numbers(self) -> tuple[int, int]:
        """Of this page, and of the last one that it knows."""
        in_address = PAGE_NUMBER.search(self.page.url)
        this = number_in(first(self.root, THIS_PAGE)) or (int(in_address[1]) if in_address else 1)
        others = [number_in(link) for link in every(self.root, PAGE_LINKS)]
        return this, max([*others, this + (first(self.root, NEXT) is not None)])


def number_in(element: Element | None) -> int:
    """Whatever separates its thousands; 0 if it has no digits."""
    return int(re.sub(r"\D", "", text_of(element))[:18] or 0)


def time_of(element: Element | None) -> datetime | None:
    """Until 2.3 the Unix time is `data-time`. From then on that is text, such as "4:01 PM"."""
    if element is None:
        return None
    stamp = element.get("data-timestamp") or element.get("data-time", "")
    try:
        if stamp.isdecimal():
            return datetime.fromtimestamp(int(stamp), UTC)
        time = datetime.fromisoformat(element.get("datetime", ""))
    except (ValueError, OverflowError, OSError):
        return None
    return time.astimezone(UTC) if time.tzinfo else None


def unreadable(what: str) -> Unavailable:
    return Unavailable(
        f"the site's page shows {what}. mafiad knows the markup of XenForo's default style; "
        "choose that style, or one like it, in the account's preferences."
    )
