"""Reddit's rendered text to runs, and runs to its dialect of Markdown."""

import re
from collections.abc import Iterable
from html import unescape
from itertools import groupby
from urllib.parse import quote

from adapters.html import read_html
from parsing.message import Mark, Run, plain_text

BLOCK = "p|div|blockquote|[uo]l|li|pre|h[1-6r]|table|thead|tbody|t[rdh]"
# Reddit shows a single line break as a space, but its author meant a new line.
TYPED_BREAK = re.compile(rf"(?:<br ?/?>)?\n(?!\n|</?(?:{BLOCK})\b|$)")
MENTION = re.compile(r'(<a href="[^"<>]*/u(?:ser)?/[\w-]+/?"[^<>]*>)/?u/')
# Mentions and bare links are markup too.
SPECIAL = re.compile(r"[\\`*_\[\]<>~^]|&(?=#?\w+;)|!$|(?<=[ur])/|:(?=//)|(?<=www)\.", re.I)
# What begins a block, or makes a table or an address. A backslash does not stop them all.
LAYOUT = re.compile(r"^[#=+-]|^\d+[.)](?=\s|$)|\||(?<=\S)@", re.M)
WORDS = re.compile(r"\S(?:[^\n]*\S)?")  # of one line, without the spaces round them
IN_LINKS = ":/?#&=%+,;@"
SINGLE_BREAK = re.compile(r"(?<=[^\n])\n(?=[^\n])")


def read_body(html: str) -> tuple[Run, ...]:
    """By the site's own rendering, so that a quote is whatever readers saw as one."""
    if html.startswith("&lt;"):  # as a browser is given it
        html = unescape(html)
    return read_html(TYPED_BREAK.sub("<br>", MENTION.sub(r"\1", html)))


def write_body(runs: Iterable[Run]) -> str:
    """To read the same in old Reddit's parser, which is no CommonMark, and in the new one's."""
    groups = groupby(runs, key=lambda run: (run.marks, run.link))
    text = "".join(_write(plain_text(group), marks, link) for (marks, link), group in groups)
    lines = "\n".join(line.strip() for line in text.splitlines())  # an indent would be code
    return SINGLE_BREAK.sub("  \n", LAYOUT.sub(_entity, lines))


def _write(text: str, marks: Mark, link: str) -> str:
    stars = "**" * (Mark.BOLD in marks) + "*" * (Mark.ITALIC in marks)

    def dress(found: re.Match[str]) -> str:
        # Old Reddit pays no heed to a backslash while it looks for the end of a span.
        words = SPECIAL.sub(_entity if stars or link else r"\\\g<0>", found[0])
        linked = f"[{words}]({quote(link, safe=IN_LINKS)})" if link else words
        return f"{stars}{linked}{stars}"

    return WORDS.sub(dress, text)


def _entity(found: re.Match[str]) -> str:
    return f"{found[0][:-1]}&#{ord(found[0][-1])};"
