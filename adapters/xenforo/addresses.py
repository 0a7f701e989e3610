"""The addresses of a site's pages, with friendly URLs or without."""

import re
from dataclasses import dataclass
from urllib.parse import urlencode

from adapters.web import web_address

EXAMPLE = "https://forum.example.org/threads/lighthouse-mafia.123/"
SCRIPT = "index.php?"  # what stands before a route where friendly URLs are off
ITEM = r"(?:[^/?&]*\.)?(?P<id>[1-9][0-9]*)"  # "title.123", or "123"
# A site may rename the route, as "temas" for "threads". The usual name then works as well.
THREAD = re.compile(
    rf"(?P<folder>/(?:[^/?&]+/)*?)(?P<script>index\.php[?/])?"
    rf"(?P<route>threads(?=/)|[^/?&.]+(?=/[^/?&]+\.[0-9]))/{ITEM}(?:/[\w-]*/?)?(?:[?&].*)?"
)
OTHER_ROUTES = {"forums", "categories", "members", "conversations", "direct-messages"}
PAGE_NUMBER = re.compile(r"(?<=/)page-([0-9]+)/?(?=$|[?&#])")


@dataclass(frozen=True)
class Home:
    base: str  # ends in "/"
    script: str = ""

    def address(self, route: str, **query: str | int) -> str:
        joint = "&" if self.script else "?"
        return f"{self.base}{self.script}{route}{joint if query else ''}{urlencode(query)}"


def locate(url: str) -> tuple[Home, str]:
    """Return the site, and the thread's id."""
    parts = web_address(url, EXAMPLE)
    found = THREAD.fullmatch(f"{parts.path}?{parts.query}")
    if not found or found["route"] in OTHER_ROUTES:
        raise ValueError(
            "this address names no XenForo thread. Open the thread and copy the address of its "
            f"first page, which looks like {EXAMPLE}"
        )
    base = f"{parts.scheme}://{parts.netloc}{found['folder']}"
    return Home(base, SCRIPT if found["script"] else ""), found["id"]


def id_in(url: str) -> str:
    """The id of the thread, conversation or member at this address; empty if it has none."""
    found = re.search(rf"[^/]/{ITEM}/[\w-]*(?:[?&#]|$)", url)
    return found["id"] if found else ""


def first_page(url: str) -> str:
    return PAGE_NUMBER.sub("", url.partition("#")[0])


def page_of(first: str, number: int) -> str:
    return f"{first}page-{number}" if number > 1 else first
