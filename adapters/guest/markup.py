"""Write a post as a host would type it on each kind of site."""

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
from adapters.mybb import markup as mybb
from adapters.smf import markup as smf
from parsing.message import Run

NO_MARKUP = PlainWriter(links=False)
# What every board's BBCode writes alike. Sizes and lists it does not.
PORTABLE = COMMON - {Kind.SIZE, Kind.CODE, Kind.LIST, Kind.ITEM} | {Kind.LINK}


class _PortableWriter(BBCodeWriter):
    """Writes BBCode for a board of which nothing more is known."""

    has = PORTABLE | {Kind.ITEM}

    def text(self, text: str, inside: Inside) -> str:
        """Break each tag with a space of no width, since no escape works on every board."""
        return PHPBB_TAG_START.sub("[\u200b", CONTROL.sub("", text))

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
    "mybb": SiteMarkup("MyBB's BBCode", lambda runs: mybb.MyCodeWriter().write(runs), mybb.KINDS),
    "smf": SiteMarkup("SMF's BBCode", smf.writer_for(smf.STOCK).write, smf.STOCK),
    "xenforo": SiteMarkup("XenForo's BBCode", to_xenforo, XENFORO_HAS),
    "discourse": SiteMarkup("Discourse's Markdown", write_raw, DISCOURSE_HAS),
}
# By how a software's name begins. Invision's editor takes no typed markup unless an admin lets it.
BY_SOFTWARE = {
    "phpbb": "phpbb",
    "mybb": "mybb",
    "smf": "smf",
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
