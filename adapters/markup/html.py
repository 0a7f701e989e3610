"""Turn the HTML of a post's body into runs, and find elements in a page.

Every post goes through `read_element`, so that and what it calls are written for speed.
`benchmarks/reading.py` measures them.
"""

import re
from functools import cache
from typing import cast

import lxml.etree

from adapters.markup.html_styles import (
    CELLS,
    HIDDEN_TITLE,
    PLAIN,
    QUOTE_LABELS,
    VOTE_CLASSES,
    VOTE_MARKS,
    Style,
    style_of,
)
from parsing.message import UNREAD, Mark, Run

Element = lxml.etree._Element

# Without `huge_tree`, whatever lies over 256 elements deep is silently dropped.
PARSER = lxml.etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False)
MAX_DEPTH = 2000  # even with it, libxml2 gives up on the rest of a document at 2,048
SPACES = re.compile("  +")
LINE_BREAK = "\ue001"  # a private-use character, which stands for <br> in text


def parse(html: str) -> Element:
    """Parse a page, or any part of one, and return its root."""
    return lxml.etree.fromstring(f"<body>{html}".encode(errors="replace"), PARSER)


def with_class(name: str) -> str:
    """Return the XPath predicate for an element that has this class."""
    return f"[contains(concat(' ', normalize-space(@class), ' '), ' {name} ')]"


def find_all(root: Element, path: str) -> list[Element]:
    """Return the elements that an XPath selects."""
    return cast(list[Element], root.xpath(path))


def find_first(root: Element, path: str) -> Element | None:
    """Return the first element that an XPath selects, or None."""
    elements = find_all(root, path)
    if not elements:
        return None
    return elements[0]


def text_of(element: Element | None) -> str:
    """Return all of an element's text on one line, or "" if there is no element."""
    if element is None:
        return ""
    return " ".join(_all_text(element).split())


def read_html(html: str) -> tuple[Run, ...]:
    """Return the runs of a post's HTML."""
    # Most of a post's elements are line breaks, and they are far quicker to read as text.
    root = parse(html.replace("<br>", LINE_BREAK))
    if len(root) == 1:  # there is only <body>, so start there
        return read_element(root[0])
    return read_element(root)


def read_element(root: Element) -> tuple[Run, ...]:
    """Return the runs of an element's content. This removes the headings of quotes from `root`."""
    builder = _RunBuilder()
    # A stack and no recursion, since the author of a post chooses how deep it goes. Each entry is
    # an open element, its children that are still unread, and the style and link inside it.
    stack = [(root, iter([root]), PLAIN, "")]
    while stack:
        parent, children, parent_style, parent_link = stack[-1]
        for element in children:
            tag = element.tag
            if tag == "br":
                builder.add_html_text(LINE_BREAK, parent_style, parent_link)
            elif style := element_style(element, parent_style):
                link = parent_link
                if tag == "a":
                    link = element.get("href", "")
                _start_element(element, parent_style, style, link, builder)
                if len(element) and not style.is_quote:
                    stack.append((element, iter(element), style, link))
                    break  # read its children first, and then come back to its siblings
                if style.is_block:
                    builder.at_block_edge = True
            tail = element.tail
            if tail and element is not root:
                builder.add_html_text(tail, parent_style, parent_link)
        else:  # the parent has no children left, so close it
            stack.pop()
            if parent_style.is_block:
                builder.at_block_edge = True
            if parent is not root and parent.tail:
                _, _, outer_style, outer_link = stack[-1]
                builder.add_html_text(parent.tail, outer_style, outer_link)
    if _was_cut_off(root):
        return (*builder.finish(), UNREAD)
    return builder.finish()


class _RunBuilder:
    """Collects text as a browser lays it out: spaces collapse, and so do the edges of blocks.

    A space or a block's edge is only noted at first. It is written when more text follows it.
    """

    def __init__(self) -> None:
        self.pending_space: tuple[Mark, str] | None = None  # its marks and its link
        self.at_block_edge = False
        # The run that is being built.
        self.marks = Mark.NONE
        self._link = ""
        self._pieces: list[str] = []
        self._runs: list[Run] = []

    def add_html_text(self, text: str, style: Style, link: str) -> None:
        """Add text as it stands in the HTML, collapsing its spaces unless the style keeps them."""
        if style.keeps_spaces:
            self.add_exact_text(text.replace(LINE_BREAK, "\n"), style.marks, link)
            return
        text = text.replace("\n", " ").replace("\t", " ").replace("\r", " ")
        if "  " in text:  # quicker than the pattern, and rare
            text = SPACES.sub(" ", text)
        if text[0] == " " and not self.pending_space:
            self.pending_space = (style.marks, link)
        words = text.strip(" ")
        if not words:
            return
        if LINE_BREAK in words:
            words = words.replace(LINE_BREAK, "\n").replace("\n ", "\n").replace(" \n", "\n")
            if words[0] == "\n":
                self.pending_space = None
        self.add_exact_text(words, style.marks, link)
        if text[-1] == " ":
            self.pending_space = (style.marks, link)

    def add_exact_text(self, text: str, marks: Mark, link: str) -> None:
        """Add text unchanged, after any newline or space that is due."""
        if self.at_block_edge or self.pending_space:
            in_mid_line = self._pieces and self._pieces[-1][-1] != "\n"
            if in_mid_line and self.at_block_edge:
                # The newline has only the marks that both blocks share. Otherwise, dropping a
                # quote would join the lines around it.
                self._append("\n", _shared(marks, self.marks), "")
            elif in_mid_line and self.pending_space:
                self._append(" ", *self.pending_space)
            self.pending_space = None
            self.at_block_edge = False
        self._append(text, marks, link)

    def finish(self) -> tuple[Run, ...]:
        """Return all the runs."""
        self._end_run()
        return tuple(self._runs)

    def _append(self, text: str, marks: Mark, link: str) -> None:
        if marks is not self.marks or link != self._link:
            self._end_run()
            self.marks = marks
            self._link = link
        self._pieces.append(text)

    def _end_run(self) -> None:
        if self._pieces:
            self._runs.append(Run("".join(self._pieces), self.marks, self._link))
            self._pieces = []


@cache
def _shared(marks: Mark, others: Mark) -> Mark:
    """Return the marks that are in both. `&` is slow on flags."""
    return marks & others


def element_style(element: Element, parent_style: Style) -> Style | None:
    """Return the element's style, or None if it is to be skipped."""
    tag = element.tag
    if not isinstance(tag, str):  # a comment
        return None
    attributes = cast(dict[str, str], dict(element.items()))  # quicker than asking for each
    classes = attributes.get("class", "")
    extra_mark = None
    if attributes.get("title", "").startswith(HIDDEN_TITLE):
        extra_mark = Mark.HIDDEN
    elif "vote" in classes and _is_unvote_tag(element):
        extra_mark = Mark.UNVOTE
    return style_of(tag, classes, attributes.get("style", ""), extra_mark, parent_style)


def _is_unvote_tag(element: Element) -> bool:
    """Go by the label, since boards give the vote and unvote tags the same class."""
    label = element.text
    if not label and len(element):
        label = element[0].text
    if not label or not label.lstrip().lower().startswith("unvote"):
        return False
    return any(name in VOTE_CLASSES for name in element.get("class", "").split())


def _start_element(
    element: Element, parent_style: Style, style: Style, link: str, builder: _RunBuilder
) -> None:
    """Add the text that comes before the element's first child; for a quote, add all its text."""
    if style.is_block:
        builder.at_block_edge = True
    elif element.tag in CELLS or (style.is_vote_tag and _shared(builder.marks, VOTE_MARKS)):
        # Two cells, or two vote tags, must not run into each other.
        builder.pending_space = (parent_style.marks & ~VOTE_MARKS, "")
    if style.is_quote:
        if quoted := _quote_text(element):
            builder.add_exact_text(quoted, style.marks, "")
    elif element.tag == "img":
        if description := element.get("alt"):
            builder.add_html_text(description, style, link)
    elif text := element.text:
        builder.add_html_text(text, style, link)


def _quote_text(quote: Element) -> str:
    """Let lxml flatten a quote. No markup in it matters, and quotes are most of a thread."""
    if len(quote):
        _remove_headings(quote)
        text = _all_text(quote)
    else:
        text = quote.text or ""
    return text.replace(LINE_BREAK, "\n").strip()


def _remove_headings(quote: Element) -> None:
    """Remove "Ann wrote:" and the like. phpBB has it in <cite>; Discourse and XenForo in <div>."""
    if quote.tag == "aside" or "bbCodeBlock" in quote.get("class", ""):
        for div in list(quote.iter("div")):
            if QUOTE_LABELS.intersection(div.get("class", "").split()):
                div.tag = "cite"
    lxml.etree.strip_elements(quote, "cite", with_tail=False)


def _was_cut_off(root: Element) -> bool:
    """Say whether the document ends so deep that the parser may have dropped the rest of it."""
    element = root
    for _ in range(MAX_DEPTH):
        if not len(element):
            return False
        element = element[-1]
    return True


def _all_text(element: Element) -> str:
    return lxml.etree.tostring(element, method="text", encoding="unicode", with_tail=False)
