"""A rough look at a post's HTML, for a caller that wants to read only a few posts properly."""

import re
from html import unescape

QUOTE_TAG = re.compile(r"<(/?)blockquote[^<>]*>")
EMPTY_QUOTE = "<blockquote>...</blockquote>"
# What follows one of these in a quote may be the author's own: "[ /quote]". The search is for
# the rare "q", since every closing tag has a slash.
TYPED_CLOSING_QUOTE = re.compile(r"q(?:(?<=[/\\]q)|(?<=[/\\] q))[uUoO]{2}")
TAG = re.compile(r"<[^<>]*>")
MARKUP = re.compile(r"<(?!/?(?:a|img)[ >])")  # any tag but a link or a picture
# This is rough and quick: every one of `VOTE_CLASSES` ends in "vote".
VOTE_CLASS_END = re.compile(r"""vote[\w -]{0,80}["'][ >]""")


def with_empty_quotes(html: str) -> str:
    """Return the HTML with nothing in its quotes, which are most of a thread.

    A post with a broken or mistyped quote tag is left whole, for the parser to judge.
    """
    if "<blockquote" not in html or _has_typed_closing_quote(html):
        return html
    pieces = QUOTE_TAG.split(html)
    outside = [pieces[0]]
    depth = 0
    for slash, text in zip(pieces[1::2], pieces[2::2], strict=True):
        depth += -1 if slash else 1
        if depth < 0:
            return html
        if depth == 0:
            outside.append(text)
    return html if depth else EMPTY_QUOTE.join(outside)


def bare_text(html: str, between_elements: str = "") -> tuple[str, bool]:
    """Return the HTML's text, and whether any markup may set some of it apart."""
    text = html.replace("\n", " ").replace("<br>", "\n").replace(EMPTY_QUOTE, "\n")
    if "<" not in text:
        return unescape(text), False
    return unescape(TAG.sub(between_elements, text)), bool(MARKUP.search(text))


def may_have_vote_tag(html: str) -> bool:
    """Return False only for HTML that has no vote tag."""
    return "=" in html and bool(VOTE_CLASS_END.search(html))


def _has_typed_closing_quote(html: str) -> bool:
    has_bracket = "[" in html or "]" in html or "}" in html  # quicker than the pattern, and rare
    return has_bracket and bool(TYPED_CLOSING_QUOTE.search(html.replace("Q", "q")))
