"""Markdown to runs, and back."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.token import Token

from parsing.message import Mark, Run, plain_text

PARSER = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
TAG_MARKS = {"strong": Mark.BOLD, "em": Mark.ITALIC, "s": Mark.STRUCK, "blockquote": Mark.QUOTED}
# Only what could be read as markup, so that the source stays readable.
SPECIAL = re.compile(
    r"[\\`*\[\]<~|]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|!$|^ *[>#=+-]|^ *\d+[.)](?= |$)", re.M
)


def read_markdown(text: str) -> tuple[Run, ...]:
    runs = list(_walk(PARSER.parse(text), Mark.NONE))
    while runs and not runs[-1].text.strip("\n"):
        runs.pop()
    return tuple(runs)


def _walk(tokens: Iterable[Token], outer: Mark) -> Iterator[Run]:
    stack, link = [outer], ""
    for token in tokens:
        if token.nesting == 1:
            stack.append(stack[-1] | TAG_MARKS.get(token.tag, Mark.NONE))
        elif token.nesting == -1:
            stack.pop()
        marks = stack[-1]
        match token.type:
            case "inline" | "image":
                yield from _walk(token.children or (), marks)
            case "text" if token.content:
                yield Run(token.content, marks, link)
            case "code_inline" | "code_block" | "fence":
                yield Run(token.content, marks | Mark.CODE)
            case "softbreak" | "hardbreak":
                yield Run("\n", marks)
            case "paragraph_close" | "heading_close":
                yield Run("\n" if token.hidden else "\n\n", marks)
            case "link_open" | "link_close":
                link = str(token.attrGet("href") or "")


def write_markdown(runs: Iterable[Run]) -> str:
    groups = groupby(runs, key=lambda run: (run.marks, run.link))
    return "".join(_write(plain_text(group), marks, link) for (marks, link), group in groups)


def _write(text: str, marks: Mark, link: str) -> str:
    text = SPECIAL.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)
    if link:
        text = f"[{text}](<{link}>)"
    stars = "**" * (Mark.BOLD in marks) + "*" * (Mark.ITALIC in marks)
    return f"{stars}{text}{stars}"
