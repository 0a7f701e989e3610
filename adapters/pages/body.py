"""Turn a post's text into runs, by putting its software's markup into standard HTML."""

import re

from bs4 import Tag

from adapters.markup.html import read_html
from adapters.pages.description import Description
from adapters.pages.results import UnreadablePage
from adapters.pages.scope import lies_in, select
from parsing.message import Run

# Themes and add-ons bring their own markup for these two, but nearly always name it plainly.
ANY_SPOILER = "[class*=spoil i], [id*=spoil i], [hidden]"
ANY_QUOTE = ":is(div, table, td, fieldset, section, figure, dl)[class*=quote i]"
HEADING_CLASS = re.compile(
    r"quote[-_]*(title|head|top|cit|author|by|label|name|info)|(title|head)[-_]*quote", re.I
)
HEADING_WORDS = re.compile(r"^\s*(Quote:\s*$|Quote from:|Originally [Pp]osted by\b)")
ALIGNED = "div:is([align], [style*=text-align], .centertext, .lefttext, .righttext)"
HEADING_TAGS = ["div", "td", "th", "cite", "legend", "dt"]


def read_body(body: Tag, description: Description) -> tuple[Run, ...]:
    """Return the runs of a post's text. This changes `body`."""
    keys = description.body
    # All is selected before anything changes, so that no selector depends on another's work.
    plain = select(body, keys.plain)
    quotes = select(body, keys.quote)
    headings = select(body, keys.quote_heading)
    code = select(body, keys.code)
    styled = {
        "display:none": select(body, keys.spoiler) + select(body, ANY_SPOILER),
        "text-decoration:line-through": select(body, keys.struck),
        "font-weight:bold": select(body, keys.bold),
    }
    dropped = (keys.drop, description.post.signature, description.post.notices)
    for tag in select(body, ", ".join(filter(None, dropped))):
        tag.extract()
    for tag in plain:
        tag.name, tag.attrs = "div", {}
    for tag in select(body, ANY_QUOTE):
        if HEADING_CLASS.search(str(tag["class"])):
            headings.append(tag)
        else:
            quotes.append(tag)
    for tag in code:
        _set_as_code(tag)
    for style, tags in styled.items():
        for tag in tags:
            tag["style"] = f"{tag.get('style', '')};{style}"
    heading_ids = set(map(id, headings))
    for tag in quotes:
        if id(tag) not in heading_ids:
            tag.name = "blockquote"
    _remove_headings(body, headings + _worded_headings(body, [body, *plain]))
    return read_html(body.decode_contents())


def _set_as_code(tag: Tag) -> None:
    for line_break in tag.select("br"):
        line_break.replace_with("\n")
    tag.string = tag.get_text()
    tag.name = "code" if tag.name in ("span", "code", "tt") else "pre"


def _worded_headings(body: Tag, wrappers: list[Tag]) -> list[Tag]:
    """Return the boxes that begin as a quote's heading does."""
    headings = []
    wrapper_ids = set(map(id, wrappers))
    for words in body.find_all(string=HEADING_WORDS):
        box = words.find_parent([*HEADING_TAGS, body.name, "blockquote"])
        if box is None or box.name not in HEADING_TAGS or id(box) in wrapper_ids:
            continue
        if box.css.match(ALIGNED):
            continue  # an author can make such a box
        if next(box.stripped_strings, "") == words.strip() and not box.find("blockquote"):
            headings.append(box)
    return headings


def _remove_headings(body: Tag, headings: list[Tag]) -> None:
    """Remove each heading above a quote. One with no quote shows that a quote was missed."""
    if not headings:
        return
    uncounted = set(map(id, body.select("blockquote, aside, pre, code, [style*='display:none']")))
    heading_ids = set(map(id, headings))
    # From the last to the first, since a quote may have two.
    for heading in reversed([tag for tag in body.find_all(True) if id(tag) in heading_ids]):
        if lies_in(heading, uncounted):
            continue
        if not _begins_with_quote(heading.find_next_sibling(lambda tag: tag.name != "br")):
            words = " ".join(heading.get_text().split())[:40] or heading.name
            raise UnreadablePage(f'has a quote ("{words}") that body.quote does not select')
        heading.extract()


def _begins_with_quote(tag: Tag | None) -> bool:
    while tag is not None and tag.name != "blockquote":
        tag = tag.find(True)
    return tag is not None
