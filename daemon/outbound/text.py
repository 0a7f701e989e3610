"""Put a message together, in Markdown with BBCode (see adapters/markup/reading.py).

A `Markup` is in that markup already, and any other value is literal text.
"""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

from markupsafe import Markup

from adapters.markup.form import Element, Kind, styled
from adapters.markup.reading import read_markup
from adapters.markup.source import escape, write_source
from adapters.markup.tags import NAMES

# A phase runs from when its post goes out, so that post's deadline is filled in on sending.
DEADLINE = "\ue000"
NOTHING = Markup()
_SPACES = re.compile(r"\s+")
_OPENING_BOLD = re.compile(r"\A\*\*(?:\\.|[^\\*\n])+\*\*")
_TAG_NAME = re.compile(rf"(?:{NAMES})(?: |$)", re.I)


def literal(value: object) -> Markup:
    """Return Markdown that shows a value as it is, on one line."""
    if isinstance(value, Markup):
        return value
    text = escape(_SPACES.sub(" ", str(value).replace(DEADLINE, "")))
    if _TAG_NAME.match(text):  # a template may put it in brackets
        return Markup(f"&#{ord(text[0])};{text[1:]}")
    return Markup(text)


def host_text(text: str) -> Markup:
    """Return a host's Markdown and BBCode with its form kept. A player's text is `literal`.

    Every tag is closed, so nothing in it can change the text around it. To put it in italics or the
    like, use BBCode, which unlike stars can span its paragraphs.
    """
    source = write_source(read_markup(text))
    return Markup(source.replace(DEADLINE, ""))


def literal_lines(text: str) -> Markup:
    """Return Markdown that shows someone's text as it is, with its line breaks."""
    return Markup("\n".join(literal(line) for line in text.splitlines()))


def verbatim(text: str) -> Markup:
    """Return markup that shows a text character for character, as a block to be copied."""
    return Markup(write_source([styled(text, [Element(Kind.CODE_BLOCK)])]))


def bold(value: object) -> Markup:
    """Return Markdown that shows a value in bold."""
    return Markup(f"**{literal(value)}**")


def coloured(value: object, colour: str) -> Markup:
    """Return markup that shows a value in a colour, where the site has colours."""
    return Markup(f"[color={colour}]{literal(value)}[/color]")


def with_headline(text: Markup) -> Markup:
    """Return a text with the bold words that open it made larger, if it opens with any."""
    return Markup(_OPENING_BOLD.sub(r"[size=130]\g<0>[/size]", str(text)))


def timed(text: Markup, deadline: datetime | None) -> Markup:
    """Mark a text that ends with a deadline. With None, it is that of the phase being opened.

    As it is sent, it gains the time that is left, and the reader's own time if the site can.
    """
    return Markup(f"{time_tag(deadline)}{text}[/time]")


def time_tag(deadline: datetime | None) -> str:
    """Return the tag that opens a `timed` text."""
    return f"[time={moment_value(deadline)}]" if deadline else "[time]"


def moment_value(time: datetime) -> str:
    """Return a time as the value of a "[time]" tag."""
    return f"{time.astimezone(UTC):%Y-%m-%dT%H:%M:%S}"


def linked(value: object, address: str) -> Markup:
    """Return Markdown that shows a value as a link, if there is an address."""
    if not address:
        return literal(value)
    return Markup(f"[{literal(value)}](<{literal(address)}>)")


def comma_list(items: Iterable[str]) -> Markup:
    """Join items with commas."""
    return _join(", ", items)


def sentences(*parts: str) -> Markup:
    """Join sentences into one line, leaving out the empty ones."""
    return _join(" ", parts)


def lines(*parts: str) -> Markup:
    """Join lines, leaving out the empty ones."""
    return _join("\n", parts)


def paragraphs(*parts: str) -> Markup:
    """Join paragraphs, leaving out the empty ones."""
    return _join("\n\n", parts)


def _join(separator: str, parts: Iterable[str]) -> Markup:
    return Markup(separator.join([literal(part) for part in parts if part]))
