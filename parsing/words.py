"""The author's own visible words, line by line."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from parsing.message import Mark, Run, plain_text

NOT_SAID = Mark.QUOTED | Mark.HIDDEN | Mark.STRUCK | Mark.CODE
VOTING = Mark.BOLD | Mark.VOTE | Mark.UNVOTE

# Where a site lacks a tag, players type it all the same, and it stays in the text.
TYPED_TAGS = {
    "b": Mark.BOLD,
    "v": Mark.VOTE,
    "vote": Mark.VOTE,
    "uv": Mark.UNVOTE,
    "unvote": Mark.UNVOTE,
    "quote": Mark.QUOTED,
    "spoiler": Mark.HIDDEN,
    "s": Mark.STRUCK,
    "strike": Mark.STRUCK,
    "code": Mark.CODE,
}
TYPED_TAG = re.compile(rf"\[(/?)({'|'.join(TYPED_TAGS)})(?:[= ][^\[\]\n]{{0,200}})?\]", re.I | re.A)
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff\r"))

Line = list[Run]  # neighbours differ in their marks, which are only those of VOTING


def own_lines(runs: Iterable[Run]) -> Iterator[Line]:
    line: Line = []
    for run in (*_apply_typed_tags(runs), Run("\n")):
        for place, text in enumerate(run.text.split("\n")):
            if place and line:
                groups = groupby(line, key=lambda piece: piece.marks)
                yield [Run(plain_text(group), marks) for marks, group in groups]
                line = []
            if not run.marks & NOT_SAID and (text or run.marks & Mark.UNVOTE):
                text = unicodedata.normalize("NFKC", text).translate(INVISIBLE)
                line.append(Run(text, run.marks & VOTING))


def _apply_typed_tags(runs: Iterable[Run]) -> Iterator[Run]:
    depth: Counter[Mark] = Counter()
    typed = Mark.NONE
    for run in runs:
        place = 0
        for tag in () if run.marks & NOT_SAID else TYPED_TAG.finditer(run.text):
            if tag.start() > place:
                yield Run(run.text[place : tag.start()], run.marks | typed)
            place, mark = tag.end(), TYPED_TAGS[tag[2].lower()]
            depth[mark] = max(0, depth[mark] + (-1 if tag[1] else 1))
            typed = typed | mark if depth[mark] else typed & ~mark
            if mark is Mark.UNVOTE and not tag[1]:
                yield Run("", run.marks | typed)
        yield Run(run.text[place:], run.marks | typed)
