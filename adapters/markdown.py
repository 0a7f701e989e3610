"""Markdown to runs, and back."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import groupby
from operator import or_
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from parsing.message import UNREAD, Mark, Run, plain_text

# What sites add to CommonMark, to hide or strike text.
SIGNS = re.compile(r">!|!<|\|\||</?(?:details|s|del|strike)>", re.I)
OPENERS = {
    ">!": ("!<", Mark.HIDDEN),
    "||": ("||", Mark.HIDDEN),
    "<details>": ("</details>", Mark.HIDDEN),
    **{f"<{tag}>": (f"</{tag}>", Mark.STRUCK) for tag in ("s", "del", "strike")},
}


def _sign(state: StateInline, silent: bool) -> bool:
    if not (found := SIGNS.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("sign", "", 0).content = found[0].lower()
    state.pos = found.end()
    return True


PARSER = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
PARSER.inline.ruler.before("text", "sign", _sign)
PARSER.inline.add_terminator_char("|")
DEEPEST = PARSER.options["maxNesting"]
TAG_MARKS = {"strong": Mark.BOLD, "em": Mark.ITALIC, "s": Mark.STRUCK, "blockquote": Mark.QUOTED}
# Only what could be read as markup, so that the source stays readable.
SPECIAL = re.compile(
    r"[\\`*\[\]<~|]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|!$|(?<=>)!|^[>#=+-]|^\d+[.)](?=\s|$)",
    re.M,
)
INDENT = re.compile(r"^[ \t]+", re.M)  # a deep one would be code, and no other is shown
ENDS_LINK = re.compile(r"[<>\\\s]")


@lru_cache(maxsize=128)  # a letter is read again for each try, and a copy for each member
def read_markdown(text: str) -> tuple[Run, ...]:
    runs = _apply_signs(list(_walk(PARSER.parse(text), Mark.NONE)))
    while runs and not runs[-1].text.strip("\n"):
        runs.pop()
    return tuple(runs)


def _apply_signs(items: list[Run | str]) -> list[Run]:
    """A sign that is never closed is plain text."""
    last = {item: place for place, item in enumerate(items) if isinstance(item, str)}
    breaks = [
        place for place, item in enumerate(items) if isinstance(item, Run) and item.text == "\n\n"
    ]
    bars = [place for place, item in enumerate(items) if item == "||"]
    # Unlike the tags, bars pair up only within a paragraph.
    for _, group in groupby(bars, key=lambda place: bisect(breaks, place)):
        if len(places := list(group)) % 2:
            items[places[-1]] = Run("||")
    runs, closers = [], dict[str, Mark]()
    for place, item in enumerate(items):
        if isinstance(item, str) and item in closers:
            del closers[item]
        elif isinstance(item, str) and item in OPENERS and last.get(OPENERS[item][0], 0) > place:
            closers[OPENERS[item][0]] = OPENERS[item][1]
        else:
            run = Run(item) if isinstance(item, str) else item
            runs.append(replace(run, marks=reduce(or_, closers.values(), run.marks)))
    return runs


def _walk(tokens: Iterable[Token], outer: Mark) -> Iterator[Run | str]:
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
            case "sign":
                yield token.content if not marks & Mark.QUOTED else Run(token.content, marks)
            case "text" if token.content:
                yield Run(token.content, marks, link)
            case "code_inline" | "code_block" | "fence":
                yield Run(token.content, marks | Mark.CODE)
            case "softbreak" | "hardbreak":
                yield Run("\n", marks)
            case "paragraph_close" | "heading_close":
                yield Run("\n" if token.hidden else "\n\n", marks)
            case "list_item_open" if token.level + 1 >= DEEPEST and not marks & Mark.QUOTED:
                yield UNREAD  # the parser drops all that follows
            case "link_open" | "link_close":
                link = str(token.attrGet("href") or "")


def write_markdown(runs: Iterable[Run]) -> str:
    text = "\n"
    for (marks, link), group in groupby(runs, key=lambda run: (run.marks, run.link)):
        text += _write(plain_text(group), marks, link, text.endswith("\n"))
    return text[1:]


def _write(text: str, marks: Mark, link: str, starts_line: bool) -> str:
    # In mid-line, a leading "-" or "#" is no markup; the letter keeps the pattern from seeing one.
    lead = "" if starts_line else "x "
    text = INDENT.sub("", lead + re.sub(r"\r\n?", "\n", text))
    text = SPECIAL.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)[len(lead) :]
    if link:
        text = f"[{text}](<{ENDS_LINK.sub(lambda found: quote(found[0]), link)}>)"
    stars = "**" * (Mark.BOLD in marks) + "*" * (Mark.ITALIC in marks)
    return f"{stars}{text}{stars}"
