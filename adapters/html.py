"""Turn the HTML of a post's body into runs."""

import re

import lxml.etree

from parsing.message import Mark, Run

Element = lxml.etree._Element

TAG_MARKS = {
    "b": Mark.BOLD,
    "strong": Mark.BOLD,
    "blockquote": Mark.QUOTED,
    "q": Mark.QUOTED,
    "code": Mark.CODE,
    "pre": Mark.CODE,
    "s": Mark.STRUCK,
    "strike": Mark.STRUCK,
    "del": Mark.STRUCK,
    "details": Mark.HIDDEN,
}
CLASS_MARKS = {"bbvote": Mark.VOTE}
STYLE_MARKS = {
    re.compile(r"font-weight:(bold|[6-9]00)"): Mark.BOLD,
    re.compile(r"line-through"): Mark.STRUCK,
    re.compile(r"display:none|visibility:hidden"): Mark.HIDDEN,
}
SKIPPED = {"head", "script", "style"}
BLOCKS = {"blockquote", "div", "p", "pre", "li", "tr", "hr", "details"} | {
    f"h{level}" for level in range(1, 7)
}
SPACE = re.compile(r"[ \t\r\n\f]+")


def read_element(root: Element) -> tuple[Run, ...]:
    runs: list[Run] = []
    _walk(root, Mark.NONE, runs)
    return tuple(runs)


def _walk(element: Element, marks: Mark, runs: list[Run]) -> None:
    if not isinstance(element.tag, str) or element.tag in SKIPPED:
        return
    style = element.get("style", "").replace(" ", "").lower()
    marks |= TAG_MARKS.get(element.tag, Mark.NONE)
    for name in element.get("class", "").split():
        marks |= CLASS_MARKS.get(name, Mark.NONE)
    for pattern, mark in STYLE_MARKS.items():
        if pattern.search(style):
            marks |= mark
    block = element.tag in BLOCKS and "display:inline" not in style
    if block or element.tag == "br":
        runs.append(Run("\n", marks))
    if text := element.get("alt") if element.tag == "img" else element.text:
        runs.append(Run(SPACE.sub(" ", text), marks))
    for child in element:
        _walk(child, marks, runs)
        if child.tail:
            runs.append(Run(SPACE.sub(" ", child.tail), marks))
    if block:
        runs.append(Run("\n", marks))
