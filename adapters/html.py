"""Turn the HTML of a post's body into runs."""

import re
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import lxml.etree

from parsing.message import Mark, Run

Element = lxml.etree._Element

TAG_MARKS = {
    "b": Mark.BOLD,
    "strong": Mark.BOLD,
    "i": Mark.ITALIC,
    "em": Mark.ITALIC,
    "blockquote": Mark.QUOTED,
    "q": Mark.QUOTED,
    "code": Mark.CODE,
    "pre": Mark.CODE,
    "s": Mark.STRUCK,
    "strike": Mark.STRUCK,
    "del": Mark.STRUCK,
    "details": Mark.HIDDEN,
}
CLASS_MARKS = {
    "bbvote": Mark.VOTE,
    "bbunvote": Mark.UNVOTE,
    "spoiler": Mark.HIDDEN,
    "quotecontent": Mark.HIDDEN,  # mafiascum's spoiler with a title
}
# Matched against a style attribute in lower case, without its spaces.
STYLE_MARKS = {
    re.compile(r"font-weight:(bold|[6-9]00)"): Mark.BOLD,
    re.compile(r"font-style:italic"): Mark.ITALIC,
    re.compile(r"line-through"): Mark.STRUCK,
    re.compile(r"display:none|visibility:hidden|(^|;)color:transparent"): Mark.HIDDEN,
}
NOT_BOLD = re.compile(r"font-weight:(normal|[1-4]00)")
KEEPS_LINES = re.compile(r"white-space:pre")
HIDDEN_TITLE = "This text is hidden"  # mafiascum's black-on-black spoiler

# What a site adds around the author's words.
SKIPPED_TAGS = {"head", "script", "style", "summary", "button"}
SKIPPED_CLASSES = {"quotetitle", "inline-attachment", "postimage"}
SKIPPED_CHILDREN = {"codebox": "p"}  # "Code: Select all"
QUOTE_HEADING = "cite"

BLOCKS = {
    *("address", "article", "aside", "blockquote", "center", "dd", "details", "div", "dl", "dt"),
    *("footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "ol", "p", "pre"),
    *("section", "table", "tr", "ul"),
}
CELLS = {"td", "th"}
SPACE = re.compile(r"[ \t\r\n\f]+")
VOTE_TAGS = Mark.VOTE | Mark.UNVOTE


class _Look(NamedTuple):
    """How the text directly inside an element shows."""

    marks: Mark = Mark.NONE
    link: str = ""
    verbatim: bool = False
    block: bool = False
    skipped_child: str = ""


class _Lines:
    """Collects text as a browser lays it out: spaces collapse, and so do the edges of blocks."""

    def __init__(self) -> None:
        self._pieces: list[tuple[str, Mark, str]] = []
        self._space: _Look | None = None
        self._at_edge = False

    def edge(self) -> None:
        self._at_edge = True

    def space(self, look: _Look) -> None:
        self._space = self._space or look

    def line_break(self, look: _Look) -> None:
        self._space = None
        self._add("\n", look)

    def text(self, text: str, look: _Look) -> None:
        if look.verbatim:
            self._add(text, look)
            return
        text = SPACE.sub(" ", text)
        if text.startswith(" "):
            self.space(look)
        if words := text.strip(" "):
            self._add(words, look)
            if text.endswith(" "):
                self.space(look)

    def _add(self, text: str, look: _Look) -> None:
        if self._pieces and not self._pieces[-1][0].endswith("\n"):
            if self._at_edge:
                # Outside both blocks, so that dropping a quote does not join the lines around it.
                self._pieces.append(("\n", self._pieces[-1][1] & look.marks, ""))
            elif self._space:
                self._pieces.append((" ", self._space.marks, self._space.link))
        self._pieces.append((text, look.marks, look.link))
        self._space, self._at_edge = None, False

    def part_votes(self, outside: _Look) -> None:
        """Keep a vote tag from running into one that ends just before it."""
        if self._pieces and self._pieces[-1][1] & VOTE_TAGS:
            self._space = outside

    def runs(self) -> tuple[Run, ...]:
        return tuple(
            Run("".join(piece[0] for piece in pieces), marks, link)
            for (marks, link), pieces in groupby(self._pieces, lambda piece: (piece[1], piece[2]))
        )


def parse(html: str) -> Element:
    """Parse a page, or any part of one."""
    # Without `huge_tree`, whatever lies over 256 elements deep is dropped in silence.
    parser = lxml.etree.HTMLParser(encoding="utf-8", huge_tree=True)
    return lxml.etree.fromstring(f"<div>{html}".encode(errors="replace"), parser)


def read_html(html: str) -> tuple[Run, ...]:
    return read_element(parse(html))


def read_element(root: Element) -> tuple[Run, ...]:
    lines = _Lines()
    # A stack and no recursion, since the author of a post chooses how deep it goes.
    stack: list[tuple[Element, _Look, _Look | None]] = [(root, _Look(), None)]
    while stack:
        element, outside, inside = stack.pop()
        if inside is None and (inside := _look(element, outside)):
            _open(element, outside, inside, lines)
            stack.append((element, outside, inside))
            stack.extend((child, inside, None) for child in reversed(element))
            continue
        if inside and inside.block:
            lines.edge()
        if element.tail and element is not root:
            lines.text(element.tail, outside)
    return lines.runs()


def _open(element: Element, outside: _Look, inside: _Look, lines: _Lines) -> None:
    if inside.block:
        lines.edge()
    elif element.tag == "br":
        lines.line_break(inside)
    elif element.tag in CELLS:
        lines.space(outside)
    elif inside.marks & VOTE_TAGS and not outside.marks & VOTE_TAGS:
        lines.part_votes(outside)
    if text := element.get("alt") if element.tag == "img" else element.text:
        lines.text(text, inside)


def _look(element: Element, outside: _Look) -> _Look | None:
    """Return None for an element that holds none of the author's words."""
    tag = element.tag
    if not isinstance(tag, str):  # a comment
        return None
    look = _look_of(tag, element.get("class", ""), element.get("style", ""), outside)
    if look is None:
        return None
    if tag == "a":
        look = look._replace(link=element.get("href", ""))
    if element.get("title", "").startswith(HIDDEN_TITLE):
        look = look._replace(marks=look.marks | Mark.HIDDEN)
    if Mark.VOTE in look.marks and not outside.marks & VOTE_TAGS and _says_unvote(element):
        look = look._replace(marks=look.marks & ~Mark.VOTE | Mark.UNVOTE)
    return look


@lru_cache(maxsize=1024)
def _look_of(tag: str, classes: str, style: str, outside: _Look) -> _Look | None:
    names = classes.split()
    if (
        tag in SKIPPED_TAGS
        or tag == outside.skipped_child
        or (tag == QUOTE_HEADING and Mark.QUOTED in outside.marks)
        or not SKIPPED_CLASSES.isdisjoint(names)
    ):
        return None
    style = "".join(style.lower().split())
    marks = outside.marks | TAG_MARKS.get(tag, Mark.NONE)
    for name in names:
        marks |= CLASS_MARKS.get(name, Mark.NONE)
    for pattern, mark in STYLE_MARKS.items():
        if pattern.search(style):
            marks |= mark
    if NOT_BOLD.search(style):
        marks &= ~Mark.BOLD
    return _Look(
        marks,
        outside.link,
        verbatim=outside.verbatim or tag == "pre" or bool(KEEPS_LINES.search(style)),
        block=tag in BLOCKS and "display:inline" not in style,
        skipped_child=next((SKIPPED_CHILDREN[n] for n in names if n in SKIPPED_CHILDREN), ""),
    )


def _says_unvote(element: Element) -> bool:
    """Boards give both tags one class, and only the label tells them apart."""
    return "".join(map(str, element.itertext())).lstrip().lower().startswith("unvote")
