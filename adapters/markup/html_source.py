"""Turn a private message's HTML back into markup, so that a host's text can be posted in its form.

The text is not escaped: Markdown or a tag that the site left as it was typed is markup too.
"""

import re

from adapters.markup import form, html
from adapters.markup.form import Kind
from adapters.markup.html_styles import CELLS, PLAIN, QUOTE_LABELS, Style
from adapters.markup.source import escape, tags_for
from adapters.markup.tags import ADDRESS, element_for
from parsing.message import Mark

MARK_KINDS = {mark: kind for kind, mark in form.MARKS.items()}
CSS_KINDS = {
    re.compile(r"(?:^|;)color:([^;]+)"): Kind.COLOUR,
    re.compile(r"font-size:([^;]+)"): Kind.SIZE,
    re.compile(r"(underline)"): Kind.UNDERLINE,
    re.compile(r"text-align:(center)"): Kind.CENTRE,
}
TAG_ELEMENTS = {
    "u": (Kind.UNDERLINE, ""),
    "big": (Kind.SIZE, "150"),
    "small": (Kind.SIZE, "80"),
    "center": (Kind.CENTRE, ""),
    "ul": (Kind.LIST, ""),
    "ol": (Kind.LIST, "1"),
    "li": (Kind.ITEM, ""),
    **{f"h{level}": (Kind.HEADING, str(level)) for level in range(1, 7)},
}
SPOILER_TITLE = f".//summary | .//*{html.with_class('bbCodeSpoiler-button-title')}"
SMILIES = {"emoji", "smilies", "smilie", "smiley"}
DEEPEST = 100  # elements; what lies deeper is left out
EDGE = "\0"  # of a block, which is a line break unless there is one already
EDGES = re.compile(rf"[ \n{EDGE}]*{EDGE}[ \n{EDGE}]*")


def source_of(body: html.Element) -> str:
    """Return the markup for an element's content. Call it before `read_element` changes that."""
    text = _content(body, PLAIN, DEEPEST)
    return EDGES.sub(lambda gap: "\n\n" if "\n\n" in gap[0] else "\n", text).strip()


def _content(parent: html.Element, style: Style, depth: int) -> str:
    pieces = [_text(parent.text, style)]
    for child in parent:
        if depth and isinstance(child.tag, str):
            pieces.append(_element(child, style, depth - 1))
        pieces.append(_text(child.tail, style))
    return re.sub(r" *\n *", "\n", "".join(pieces))


def _text(text: str | None, style: Style) -> str:
    text = (text or "").replace(EDGE, "")
    if Mark.CODE in style.marks:
        return escape(text)
    return re.sub(r"[ \t\r\n]+", " ", text)


def _element(element: html.Element, parent_style: Style, depth: int) -> str:
    match element.tag:
        case "br":
            return "\n"
        case "hr":
            return "[hr]"
        case "img":
            return _image(element)
    style = html.element_style(element, parent_style)
    if not style or _is_heading_of_a_quote(element, parent_style):
        return ""
    text = _content(element, style, depth)
    for one in reversed(_elements_for(element, style, parent_style)):
        opening, closing = tags_for(one)
        text = f"{opening}{text}{closing}"
    if element.tag == "p":
        return f"\n\n{EDGE}{text}{EDGE}\n\n"
    if element.tag in CELLS:
        return f"{text} "
    return f"{EDGE}{text}{EDGE}" if style.is_block else text


def _image(image: html.Element) -> str:
    address = image.get("data-url") or image.get("src", "")
    if SMILIES.intersection(image.get("class", "").split()) or not ADDRESS.fullmatch(address):
        return escape(image.get("alt", ""))
    return f"[img]{escape(address)}[/img]"


def _is_heading_of_a_quote(element: html.Element, parent_style: Style) -> bool:
    is_label = element.tag == "cite" or QUOTE_LABELS.intersection(element.get("class", "").split())
    return bool(is_label) and Mark.QUOTED in parent_style.marks


def _elements_for(element: html.Element, style: Style, parent_style: Style) -> list[form.Element]:
    """Return the formatting that an element adds to its parent's."""
    new_marks = style.marks & ~parent_style.marks
    if Mark.HIDDEN in new_marks and style.is_block:
        return [form.Element(Kind.SPOILER, html.text_of(html.find_first(element, SPOILER_TITLE)))]
    if Mark.HIDDEN in new_marks:
        return [form.Element(Kind.HIDDEN)]
    if Mark.QUOTED in new_marks:
        return [form.Element(Kind.QUOTE, _author_of(element))]
    wanted = [(kind, "") for mark, kind in MARK_KINDS.items() if mark in new_marks]
    if element.tag in TAG_ELEMENTS:
        wanted.append(TAG_ELEMENTS[element.tag])
    if element.tag == "a":
        wanted.append((Kind.LINK, element.get("href", "")))
    if element.get("align") == "center":
        wanted.append((Kind.CENTRE, ""))
    if "bbcode-u" in element.get("class", ""):
        wanted.append((Kind.UNDERLINE, ""))
    css = "".join(element.get("style", "").lower().split())
    wanted += [(kind, found[1]) for name, kind in CSS_KINDS.items() if (found := name.search(css))]
    return [one for kind, value in wanted if (one := element_for(kind, value))]


def _author_of(quote: html.Element) -> str:
    """XenForo and Discourse give a quote's author as data. phpBB has "Ann wrote:" in <cite>."""
    if author := quote.get("data-quote") or quote.get("data-username"):
        return author
    heading = html.text_of(html.find_first(quote, "./div/cite"))
    return re.sub(r" \w+:.*", "", heading)
