"""Reduce a mail's MIME parts to one plain text, in which quoted lines start with ">"."""

from email.message import MIMEPart
from itertools import takewhile
from typing import Any

import lxml.etree

from adapters.html import PARSER, Element, read_element
from adapters.mail.quotes import MARKER
from parsing.message import Mark

# By class or id. Each wraps a signature or the old mail.
CONTAINERS = {
    "gmail_attr",
    "gmail_signature",
    "moz-forward-container",
    "moz-signature",
    "protonmail_signature_block",
    "yahoo_quoted",
    "Signature",
}
# Answers between the lines stand in these too, beside a blockquote.
MIXED_CONTAINERS = {"gmail_quote", "protonmail_quote"}
# The old mail follows these as their sibling.
DIVIDERS = {"divRplyFwdMsg"}
MOST_ATTRIBUTES = 200


class _Vetter:
    """A parser's target that builds nothing. A tree takes quadratic time in a tag's attributes."""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(attributes) > MOST_ATTRIBUTES:
            raise ValueError("too many attributes")

    def close(self) -> None:
        """lxml insists on it."""


def body_text(part: MIMEPart) -> str:
    kind = part.get_content_type()
    if part.is_attachment():
        return ""
    if kind == "multipart/alternative":
        forms = sorted(part.iter_parts(), key=lambda form: form.get_content_type() != "text/plain")
        return next((text for text in map(body_text, forms) if text.strip()), "")
    if part.get_content_maintype() == "multipart":
        return "\n".join(filter(None, map(body_text, part.iter_parts())))
    if kind == "text/html":
        return _from_html(part.get_content())
    if kind != "text/plain":
        return ""
    text: str = part.get_content()
    if str(part.get_param("format")).lower() == "flowed":
        return _unflow(text, str(part.get_param("delsp")).lower() == "yes")
    return text


def _unflow(text: str, delete_space: bool) -> str:
    """Join the lines that the client wrapped (RFC 3676)."""
    pieces: list[str] = []
    open_depth = None
    for line in text.splitlines():
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        if depth != open_depth or words == "-- ":
            pieces.append("\n> " if depth else "\n")
        flows = words.endswith(" ") and words != "-- "
        pieces.append(words[:-1] if flows and delete_space else words)
        open_depth = depth if flows else None
    return "".join(pieces)


def _from_html(html: str) -> str:
    # As bytes, because lxml rejects a str that starts with an XML declaration.
    vetter: Any = _Vetter()  # the stubs want methods that lxml does not
    vetting = lxml.etree.HTMLParser(encoding="utf-8", huge_tree=True, target=vetter)
    lxml.etree.HTML(html.encode(), vetting)
    root = lxml.etree.HTML(html.encode(), PARSER)
    if root is None:
        return ""
    around_quotes = set[Element]()
    for quote in root.iter("blockquote"):
        around_quotes.update(takewhile(lambda one: one not in around_quotes, quote.iterancestors()))
    for element in root.iter("div", "span", "pre", "table"):
        if element.tag == "pre":  # how some clients send plain text, so it is no code
            element.tag, element.attrib["style"] = "div", "white-space:pre"
        names = {*element.get("class", "").split(), element.get("id")}
        if names & DIVIDERS:
            element.text = MARKER
        elif names & CONTAINERS or (names & MIXED_CONTAINERS and element not in around_quotes):
            element.tag = "blockquote"
    lxml.etree.strip_elements(root, "img", with_tail=False)  # its alt text is a file's name
    pieces = []
    for run in read_element(root):
        if Mark.UNREAD in run.marks:
            raise ValueError("too deeply nested")
        if Mark.QUOTED in run.marks:
            pieces.append("\n>\n")
        elif not run.marks & (Mark.HIDDEN | Mark.STRUCK | Mark.CODE):
            pieces.append(run.text)
    return "".join(pieces)
