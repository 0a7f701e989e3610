"""Write a post as a host would type it on each kind of site."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from adapters.discourse.markup import DISCOURSE_HAS, write_raw
from adapters.markup.bbcode import (
    COMMON,
    CONTROL,
    PHPBB_TAG_START,
    STOCK_PHPBB,
    XENFORO_HAS,
    BBCodeWriter,
    tagged,
    to_phpbb,
    to_xenforo,
)
from adapters.markup.form import Element, Kind
from adapters.markup.markdown import MARKDOWN_HAS, write_markdown
from adapters.markup.plain import PlainWriter
from adapters.markup.writing import Inside
from parsing.message import Run

NO_MARKUP = PlainWriter(links=False)
# What every board's BBCode writes alike. Sizes and lists it does not.
PORTABLE = COMMON - {Kind.SIZE, Kind.CODE, Kind.LIST, Kind.ITEM} | {Kind.LINK}
# A host cannot be expected to turn smilies off, and SMF takes the end of "(8)" for one.
WITHIN_A_SMILEY = re.compile(r"(?<=\b8)(?=\))|(?<=[:;])(?=[()@A-Za-z])")


class _PortableWriter(BBCodeWriter):
    """Writes BBCode for a board of which nothing more is known."""

    has = PORTABLE | {Kind.ITEM}

    def text(self, text: str, inside: Inside) -> str:
        """Break tags and smilies with a space of no width. SMF would remove an empty tag."""
        text = PHPBB_TAG_START.sub("[\u200b", CONTROL.sub("", text))
        return WITHIN_A_SMILEY.sub("\u200b", text)

    def wrap(self, element: Element, content: str, inside: Inside) -> str:
        if element.kind is Kind.ITEM:
            label = f"{element.value}." if element.value else "-"
            return f"{label} {content.rstrip()}\n"
        if element.kind is Kind.QUOTE and element.value:
            author = tagged("b", self.text(f"{element.value}:", inside))
            return tagged("quote", f"{author}\n{content}")
        return super().wrap(element, content, inside)


class SiteMarkup(NamedTuple):
    """One way to write a post."""

    title: str
    write: Callable[[Iterable[Run]], str]
    has: frozenset[Kind]


# By the value of the key `markup`.
MARKUPS = {
    "bbcode": SiteMarkup("BBCode", _PortableWriter().write, PORTABLE),
    "markdown": SiteMarkup("Markdown", write_markdown, MARKDOWN_HAS),
    "plain": SiteMarkup("plain text", NO_MARKUP.write, NO_MARKUP.has),
    "phpbb": SiteMarkup("phpBB's BBCode", to_phpbb, STOCK_PHPBB.kinds),
    "xenforo": SiteMarkup("XenForo's BBCode", to_xenforo, XENFORO_HAS),
    "discourse": SiteMarkup("Discourse's Markdown", write_raw, DISCOURSE_HAS),
}
# By how a software's name begins. Invision's editor takes no typed markup unless an admin lets it.
BY_SOFTWARE = {
    "phpbb": "phpbb",
    "xenforo": "xenforo",
    "discourse": "discourse",
    "nodebb": "markdown",
    "invision": "plain",
}


def markup_of(software: str) -> str:
    """Return the name of the markup that a forum software takes."""
    for name, markup in BY_SOFTWARE.items():
        if software.lower().startswith(name):
            return markup
    return "bbcode"
