"""Turn the HTML of a post's body into runs."""

import re
from collections.abc import Callable
from html import unescape
from typing import cast

import lxml.etree

from adapters.looks import (
    CELLS,
    HIDDEN_TITLE,
    PLAIN,
    QUOTE_LABELS,
    VOTE_CLASS,
    VOTE_TAGS,
    Look,
    look_of,
)
from parsing.message import UNREAD, Mark, Run

Element = lxml.etree._Element

# Without `huge_tree`, whatever lies over 256 elements deep is dropped in silence.
PARSER = lxml.etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False)
SPACE = re.compile(r"[ \t\r]{2,}|[\t\r]")
HAS_VOTE_TAG = lxml.etree.XPath(f"boolean(//@class[contains(., '{VOTE_CLASS}')])")
ANY_TAG = re.compile(r"<[^<>]*>")
BREAK = "\ue001"
DEEPEST = 2000  # libxml2 gives up on the rest of a document at 2,048


class _Lines:
    """Collects text as a browser lays it out: spaces collapse, and so do the edges of blocks."""

    def __init__(self) -> None:
        self.space: tuple[Mark, str] | None = None
        self.at_edge = False
        self.marks = Mark.NONE
        self._link = ""
        self._parts: list[str] = []
        self._runs: list[Run] = []

    def text(self, text: str, look: Look, link: str) -> None:
        if look.verbatim:
            self.add(text.replace(BREAK, "\n"), look.marks, link)
            return
        text = text.replace("\n", " ")
        if "  " in text or "\t" in text or "\r" in text:
            text = SPACE.sub(" ", text)
        if text[0] == " " and not self.space:
            self.space = (look.marks, link)
        if words := text.strip(" "):
            if BREAK in words:
                words = "\n".join([line.strip(" ") for line in words.split(BREAK)])
                self.space = None if words[0] == "\n" else self.space
            self.add(words, look.marks, link)
            if text[-1] == " ":
                self.space = (look.marks, link)

    def add(self, text: str, marks: Mark, link: str) -> None:
        if self.at_edge or self.space:
            if self._parts and self._parts[-1][-1] != "\n":
                if self.at_edge:
                    # Outside both blocks, so that dropping a quote does not join the lines around.
                    self._append("\n", marks if marks is self.marks else marks & self.marks, "")
                elif self.space:
                    self._append(" ", *self.space)
            self.space, self.at_edge = None, False
        self._append(text, marks, link)

    def runs(self) -> tuple[Run, ...]:
        self._end_run()
        return tuple(self._runs)

    def _append(self, text: str, marks: Mark, link: str) -> None:
        if marks is not self.marks or link != self._link:
            self._end_run()
            self.marks, self._link = marks, link
        self._parts.append(text)

    def _end_run(self) -> None:
        if self._parts:
            self._runs.append(Run("".join(self._parts), self.marks, self._link))
            self._parts = []


def parse(html: str) -> Element:
    """Parse a page, or any part of one."""
    return lxml.etree.fromstring(f"<body>{html}".encode(errors="replace"), PARSER)


def with_class(name: str) -> str:
    """An XPath predicate."""
    return f"[contains(concat(' ', normalize-space(@class), ' '), ' {name} ')]"


def every(root: Element, path: str) -> list[Element]:
    return cast(list[Element], root.xpath(path))


def first(root: Element, path: str) -> Element | None:
    return next(iter(every(root, path)), None)


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join(_all_text(element).split())


def read_html(html: str, matters: Callable[[str], bool] | None = None) -> tuple[Run, ...]:
    """For a reader in a hurry, `matters` is tried on the bare text outside quotes.

    Where it fails and there is no vote tag, nothing is returned. Quotes come without their text.
    """
    tagged = VOTE_CLASS in html
    if matters and not (tagged or matters(unescape(ANY_TAG.sub("", html)))):
        return ()
    # Most of a post's elements are line breaks, and they are far quicker to read as text.
    page = parse(html.replace("<br>", BREAK))
    if matters and "<blockquote" in html:
        for quote in list(page.iter("blockquote")):
            quote.clear(keep_tail=True)  # type: ignore[call-arg]  # the stubs lack it
            quote.text = "..."
        tagged = tagged and bool(HAS_VOTE_TAG(page))
        if not tagged and not matters(_all_text(page)):
            return ()
    return read_element(page[0] if len(page) == 1 else page)


def read_element(root: Element) -> tuple[Run, ...]:
    """Quotes lose their headings, in `root` too."""
    lines = _Lines()
    # A stack and no recursion, since the author of a post chooses how deep it goes.
    stack = [(root, iter([root]), PLAIN, "")]
    while stack:
        parent, children, look, link = stack[-1]
        for element in children:
            if element.tag == "br":
                lines.text(BREAK, look, link)
            elif inside := _look(element, look):
                target = element.get("href", "") if element.tag == "a" else link
                _open(element, look, inside, target, lines)
                if len(element) and not inside.quote:
                    stack.append((element, iter(element), inside, target))
                    break
                lines.at_edge |= inside.block
            if (tail := element.tail) and element is not root:
                lines.text(tail, look, link)
        else:
            stack.pop()
            lines.at_edge |= look.block
            if parent is not root and parent.tail:
                lines.text(parent.tail, *stack[-1][2:])
    return (*lines.runs(), UNREAD) if _ends_too_deep(root) else lines.runs()


def _ends_too_deep(element: Element) -> bool:
    for _ in range(DEEPEST):
        if (last := next(reversed(element), None)) is None:
            return False
        element = last
    return True


def _open(element: Element, outside: Look, inside: Look, link: str, lines: _Lines) -> None:
    if inside.block:
        lines.at_edge = True
    elif element.tag in CELLS or (inside.vote_tag and lines.marks & VOTE_TAGS):
        # Two cells, or two vote tags, must not run into each other.
        lines.space = (outside.marks & ~VOTE_TAGS, "")
    if inside.quote:
        # No markup in a quote matters, and quotes are most of a thread, so lxml flattens them.
        if len(element):
            _drop_labels(element)
        whole = _all_text(element) if len(element) else element.text or ""
        if text := whole.replace(BREAK, "\n").strip():
            lines.add(text, inside.marks, "")
    elif text := element.get("alt", "") if element.tag == "img" else element.text or "":
        lines.text(text, inside, link)


def _drop_labels(quote: Element) -> None:
    if quote.tag == "aside" or "bbCodeBlock" in quote.get("class", ""):  # Discourse; XenForo
        for box in list(quote.iter("div")):
            if not QUOTE_LABELS.isdisjoint(box.get("class", "").split()):
                box.tag = "cite"
    lxml.etree.strip_elements(quote, "cite", with_tail=False)


def _look(element: Element, outside: Look) -> Look | None:
    tag = element.tag
    if not isinstance(tag, str):  # a comment
        return None
    classes, extra = element.get("class", ""), None
    if element.get("title", "").startswith(HIDDEN_TITLE):
        extra = Mark.HIDDEN
    elif VOTE_CLASS in classes and _says_unvote(element):
        extra = Mark.UNVOTE
    return look_of(tag, classes, element.get("style", ""), extra, outside)


def _all_text(element: Element) -> str:
    return lxml.etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def _says_unvote(element: Element) -> bool:
    """Boards give both tags one class, and only the label tells them apart."""
    label = element.text or (element[0].text if len(element) else "")
    return (label or "").lstrip().lower().startswith("unvote")
