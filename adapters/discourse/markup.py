"""Runs into Discourse's Markdown, and its cooked HTML into runs."""

import re
from collections.abc import Iterable
from itertools import groupby
from urllib.parse import quote

from adapters.html import parse, read_element
from parsing.message import Mark, Run, plain_text

PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Mentions, hashtags, emoji, smileys, dates and tick boxes are looked for after escapes are undone,
# so no backslash stops them. An empty comment does, by cutting the text in two, and never shows.
GAP = "<!---->"
BEGINS_MARKUP = re.compile(r"\\[@#:;^](?=\S)|\\\[|8(?=\\-\\\))")
LINK_OPTION = re.compile(r"\\[|=]")  # in a link's text, "a|b=c" would set an attribute
SPACE = "&#32;"
TAGS = {Mark.ITALIC: "i", Mark.BOLD: "b"}  # unlike stars, they work next to any character
EMOJI = re.compile(r"[\u2190-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]|(?<=:)[\w+-]+:(?!\w)")


def write_raw(runs: Iterable[Run], shortest: int = 0) -> str:
    """A text shorter than the site allows is made up with spaces that nobody sees."""
    groups = groupby(runs, key=lambda run: (run.marks, run.link))
    text = "".join(
        "\n".join(_styled(line, *style) for line in re.split(r"\r\n?|\n", plain_text(group)))
        for style, group in groups
    )
    # An indented line would be code. Two spaces keep a line break on sites that would drop it.
    raw = "  \n".join(line.strip() for line in text.strip().split("\n"))
    missing = shortest - len(raw.replace(GAP, ""))
    return SPACE * -(-missing // len(SPACE)) + raw


def _styled(line: str, marks: Mark, link: str) -> str:
    if not line.strip():
        return line
    text = BEGINS_MARKUP.sub(rf"\g<0>{GAP}", PUNCTUATION.sub(r"\\\g<0>", line))
    if link:
        text = LINK_OPTION.sub(rf"{GAP}\g<0>{GAP}", text)
        text = f"[{text}]({quote(link, safe=':/?#&=%+,;@~').replace('&', '&amp;')})"
    for mark, tag in TAGS.items():
        text = f"<{tag}>{text}</{tag}>" if mark in marks else text
    return text


def write_title(subject: str, longest: int) -> str:
    """A title is plain text, but with more than one emoji it is refused."""
    return " ".join(EMOJI.sub("", subject).split())[:longest].strip()


def read_cooked(html: str) -> tuple[Run, ...]:
    root = parse(html)
    for element in root.iter("div", "img"):
        classes = element.get("class", "").split()
        if element.tag == "img" and "emoji" not in classes:
            element.set("alt", "")  # a file's name, which no reader sees
        elif "poll" in classes:
            element.tag = "aside"  # its options are offered, not said
    return read_element(root)
