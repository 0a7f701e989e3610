"""Write runs as BBCode in which their text stays text."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from urllib.parse import quote

from parsing.message import Mark, Run

Tags = Mapping[Mark, tuple[str, str]]

TAGS = {
    Mark.BOLD: ("[b]", "[/b]"),
    Mark.ITALIC: ("[i]", "[/i]"),
    # [code] is always a block. This green can be read on light and dark styles.
    Mark.CODE: ("[color=#2E8B57]", "[/color]"),
}
XENFORO_TAGS = TAGS | {Mark.CODE: ("[font=Courier New]", "[/font]")}  # [icode] spares no mention
TAG_START = re.compile(r"\[(?=/?[-\w*]+[\]\s=:/])")
# phpBB has no escape character. An empty tag shows nothing, and a reader copies nothing of it.
BROKEN_TAG_START = "[[i][/i]"
FOUR_BYTE = re.compile("[\U00010000-\U0010ffff]")
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufe0f]")


def to_bbcode(runs: Iterable[Run], *, links: bool = True) -> str:
    """Smilies and bare addresses are left alone: the posting form has switches for those."""
    return _write(runs, TAGS, _escape, links)


def to_xenforo(runs: Iterable[Run]) -> str:
    return _write(runs, XENFORO_TAGS, _plain, links=True)


def without_emoji(text: str) -> str:
    """Name the characters that fail on boards whose database takes three bytes to each."""
    return FOUR_BYTE.sub(_name, UNPRINTABLE.sub("", text))


def _name(match: re.Match[str]) -> str:
    letter = unicodedata.normalize("NFKC", match[0])
    if not FOUR_BYTE.search(letter):
        return letter
    return f"({unicodedata.name(match[0], '?').lower()})"


def _escape(text: str) -> str:
    return TAG_START.sub(BROKEN_TAG_START, without_emoji(text))


def _plain(text: str) -> str:
    """XenForo's [plain] stops tags, smilies, mentions and links.

    Its parser still looks for tags in there, and an unfinished one would swallow the closing tag.
    So each "[" that could begin one is the last thing in its [plain].
    """
    pieces = re.split(r"(?<=\[)(?=[/\w])", UNPRINTABLE.sub("", text))
    return "".join(f"[plain]{piece}[/plain]" if piece.strip() else piece for piece in pieces)


def _write(runs: Iterable[Run], tags: Tags, escape: Callable[[str], str], links: bool) -> str:
    return "".join(
        opening + escape("".join(run.text for run in alike)) + closing
        for (opening, closing), alike in groupby(runs, lambda run: _tags(run, tags, links))
    )


def _tags(run: Run, tags: Tags, links: bool) -> tuple[str, str]:
    pairs = [pair for mark, pair in tags.items() if mark in run.marks and run.text]
    if links and run.text and run.link.startswith(("http://", "https://")):
        pairs.insert(0, (f"[url={quote(run.link, safe='%/:?#&=+,;@!$')}]", "[/url]"))
    return "".join(pair[0] for pair in pairs), "".join(pair[1] for pair in reversed(pairs))
