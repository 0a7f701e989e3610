"""Reddit's rendered text to runs, and runs to its dialect of Markdown."""

import re
from collections.abc import Iterable
from html import unescape

from adapters.html import read_html
from adapters.markdown import write_markdown
from parsing.message import Run

BLOCK = "p|div|blockquote|[uo]l|li|pre|h[1-6r]|table|thead|tbody|t[rdh]"
# Reddit shows a single line break as a space, but its author meant a new line.
TYPED_BREAK = re.compile(rf"(?:<br ?/?>)?\n(?!\n|</?(?:{BLOCK})\b|$)")
MENTION = re.compile(r'(<a href="[^"<>]*/u(?:ser)?/[\w-]+/?"[^<>]*>)/?u/')
# Beyond CommonMark: superscript, mentions and bare links. Escapes are matched to pass over them.
SPECIAL = re.compile(r"\]\(<[^<>]*>\)|\\.|\^|(?<=\b[ur])/|:(?=//)|(?<=www)\.", re.I)
SINGLE_BREAK = re.compile(r"(?<=[^\n])\n(?=[^\n])")


def read_body(html: str) -> tuple[Run, ...]:
    """By the site's own rendering, so that a quote is whatever readers saw as one."""
    if html.startswith("&lt;"):  # as a browser is given it
        html = unescape(html)
    return read_html(TYPED_BREAK.sub("<br>", MENTION.sub(r"\1", html)))


def write_body(runs: Iterable[Run]) -> str:
    text = SPECIAL.sub(_escape, write_markdown(runs))
    unindented = re.sub(r"^[ \t]+", "", text, flags=re.M)  # or it would be code
    return SINGLE_BREAK.sub("  \n", unindented)


def _escape(found: re.Match[str]) -> str:
    if found[0] == r"\=":  # Reddit would show this backslash
        return "&#61;"
    return found[0] if len(found[0]) > 1 else f"\\{found[0]}"
