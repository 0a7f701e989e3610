"""Where a site lacks a tag, or a player breaks one, the tag stays in the text. Apply those."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from parsing.message import Mark, Run

NOT_SAID = Mark.QUOTED | Mark.HIDDEN | Mark.STRUCK | Mark.CODE
NEARBY = 120  # characters
MARKS = {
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
TAG = re.compile(
    rf"\[(?P<closing>/?)(?P<name>{'|'.join(MARKS)})(?:[= ][^\[\]\n]{{0,200}})?\]"
    r"|(?<![\w/\\])quote=[^\[\]\n]{1,100}\]"
    r"|(?P<broken>[\[{][/\\] ?q[uo]{2}te\b[\]}]?|(?<!\w)/q[uo]{2}te[\]}]|\[quote/\])",
    re.I | re.A,
)


class Suspect(IntEnum):
    """Whether a broken quote tag may have exposed someone else's words."""

    NO = 0
    FAINTLY = 1  # the only sign is a stray closing tag, far below
    YES = 2


class Piece(NamedTuple):
    text: str
    marks: Mark = Mark.NONE
    suspect: Suspect = Suspect.NO


def apply_typed_tags(runs: Sequence[Run]) -> Sequence[tuple[str, Mark, Suspect]]:
    if not any(_may_hold_tags(run) for run in runs):
        return [(run.text, run.marks, Suspect.NO) for run in runs]
    tags = [tag for run in runs if _may_hold_tags(run) for tag in TAG.finditer(run.text)]
    closers = {MARKS[tag["name"].lower()] for tag in tags if tag["closing"]}
    pieces: list[Piece] = []
    depth: Counter[Mark] = Counter()
    typed = Mark.NONE
    quotes: list[int] = []  # where each open quote began
    after_quote = 0  # a stray closing tag exposes what follows a quote that closed too soon
    closed: list[range] = []
    suspect: list[range] = []
    stray: list[range] = []
    for run in runs:
        place = 0
        for tag in TAG.finditer(run.text) if _may_hold_tags(run) else ():
            if _is_mere_text(tag, closers):
                continue
            pieces.append(Piece(run.text[place : tag.start()], run.marks | typed))
            place, mark = tag.end(), MARKS[(tag["name"] or "quote").lower()]
            if tag["closing"] and mark is Mark.BOLD and not depth[mark]:
                # Its opening tag was mistyped or lost, so it marks the line that it ends.
                above, line_break, line = pieces[-1].text.rpartition("\n")
                pieces[-1] = Piece(above + line_break, pieces[-1].marks)
                pieces.append(Piece(line, pieces[-1].marks | mark))
            elif mark is not Mark.QUOTED:
                depth[mark] = max(0, depth[mark] + (-1 if tag["closing"] else 1))
                typed = typed | mark if depth[mark] else typed & ~mark
                if mark is Mark.UNVOTE and not tag["closing"]:
                    pieces.append(Piece(" ", run.marks | typed))  # it needs no words
            elif not tag["closing"] and not tag["broken"]:
                quotes.append(len(pieces))
            elif quotes and not tag["broken"]:
                closed.append(range(quotes.pop(), len(pieces)))
            elif quotes:
                suspect.append(range(quotes.pop(), len(pieces)))
            else:
                stray.append(range(after_quote, len(pieces)))
                suspect.append(_nearby(pieces, stray[-1]))
                after_quote = len(pieces)
        pieces.append(Piece(run.text[place:], run.marks | typed))
        if run.marks & Mark.QUOTED:
            after_quote = len(pieces)
    for place in _covered(closed):
        pieces[place] = pieces[place]._replace(marks=Mark.QUOTED)
    for place in _covered(stray):
        pieces[place] = pieces[place]._replace(suspect=Suspect.FAINTLY)
    for place in _covered([*suspect, *(range(start, len(pieces)) for start in quotes)]):
        pieces[place] = pieces[place]._replace(suspect=Suspect.YES)
    return pieces


def _is_mere_text(tag: re.Match[str], closers: set[Mark]) -> bool:
    """A tag that is never closed, as in "he vote[s]", unless it opens a quote or a voting line."""
    mark = MARKS[(tag["name"] or "quote").lower()]
    opens_line = tag.string[max(0, tag.start() - 1) : tag.start()] in ("", "\n")
    return mark not in {*closers, Mark.QUOTED} and not (opens_line and not mark & NOT_SAID)


def _nearby(pieces: list[Piece], span: range) -> range:
    """The pieces at the end of a span."""
    start, size = span.stop, 0
    while start > span.start and size < NEARBY:
        start -= 1
        size += len(pieces[start].text)
    return range(start, span.stop)


def _may_hold_tags(run: Run) -> bool:
    return ("]" in run.text or "[" in run.text or "}" in run.text) and not run.marks & NOT_SAID


def _covered(spans: list[range]) -> Iterator[int]:
    """Each place once, however the spans nest."""
    done = 0
    for span in sorted(spans, key=lambda span: span.start):
        yield from range(max(done, span.start), span.stop)
        done = max(done, span.stop)
