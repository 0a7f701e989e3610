"""The votes, unvotes and requests for a tally in a post."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum

from engine.ballot import Choice
from engine.commands import Unclear
from parsing.message import Mark, Run, plain_text
from parsing.names import Names
from parsing.words import Line, own_lines


class Markup(StrEnum):
    """The least that a game asks of a vote."""

    TAG = "tag"
    MARKED = "marked"
    PLAIN = "plain"


Reading = Choice | Unclear | None  # None is an unvote

VERB = re.compile(r"\b(un-?)?vote\b(?!\s?counts?\b)(\s*:)?", re.I)
# Without a colon, the verb must open a sentence or follow an unvote.
SENTENCE_START = re.compile(r"(^|[.!?,;/&]|\bunvote( and)?)\s*$", re.I)
DENIAL = re.compile(r"(\bnot|\bnever|n['’]?t)( to)?\s+$", re.I)
REMARK = re.compile(r"[,;!?(]|\.\s| [-–—] |\s(?:because|for)\s", re.I)
TALLY = re.compile(r"(?:@?mod\W+)?(?:vote ?count|tally|vc)(?:\W+(?:please|pls|plz))?\W*", re.I)


def read_votes(runs: Sequence[Run], names: Names, markup: Markup) -> list[Reading]:
    """The last one stands. If it may not be counted, an unvote before it still does."""
    readings = [one for line in own_lines(runs) for one in _read_line(line, names, markup)]
    if readings and readings[-1] is not None and None in readings:
        return [None, readings[-1]]
    return readings[-1:]


def asks_for_tally(runs: Sequence[Run]) -> bool:
    return any(
        TALLY.fullmatch(text.strip())
        for line in own_lines(runs)
        for text in (plain_text(line), *(run.text for run in line if run.marks))
    )


def _read_line(line: Line, names: Names, markup: Markup) -> list[Reading]:
    readings: list[Reading] = []
    for run, after in zip(line, [*line[1:], Run("")], strict=True):
        label = VERB.match(run.text.lstrip())
        if run.marks & Mark.UNVOTE or (run.marks & Mark.VOTE and label and label[1]):
            readings.append(None)
        elif run.marks & Mark.VOTE:
            name = run.text.lstrip()[label.end() if label else 0 :]
            readings.append(_read_name(name.strip() or after.text, names))
        elif run.marks & Mark.BOLD and markup is not Markup.TAG:
            readings += _read_statements(run.text, after.text, names)
    if markup is Markup.PLAIN and all(reading is None for reading in readings):
        text = plain_text(line).strip()
        if VERB.match(text):
            readings += _read_statements(text, "", names, plain=True)
    return readings


def _read_statements(text: str, after: str, names: Names, plain: bool = False) -> Iterator[Reading]:
    """`after` follows the marked text, since people end the bold before the name."""
    verbs = list(VERB.finditer(text))
    ends = [*(verb.start() for verb in verbs[1:]), len(text)]
    for verb, end in zip(verbs, ends, strict=False):
        before = text[max(0, verb.start() - 30) : verb.start()]
        rest = text[verb.end() : end].strip()
        if not rest and end == len(text):
            rest = after.strip()
        colon = bool(verb[2]) or rest.startswith(":")
        if DENIAL.search(before) or not (colon or SENTENCE_START.search(before)):
            continue
        if verb[1]:
            # "Unvote him, please" is addressed to someone else.
            if not plain or colon or _is_bare_unvote(rest, names):
                yield None
        elif colon:
            yield _read_name(rest.removeprefix(":"), names)
        elif rest and not rest.endswith("?"):
            # "Vote wisely" is no vote, so with no colon only what fits a name is taken up.
            choice = names.find(rest.removeprefix("for "), in_full=plain)
            if not isinstance(choice, Unclear) or choice.fits:
                yield choice


def _is_bare_unvote(rest: str, names: Names) -> bool:
    words = rest.strip(" .,;!/&").removesuffix("and").strip(" ,")
    return not words or ("?" not in words and not isinstance(names.find(words), Unclear))


def _read_name(text: str, names: Names) -> Choice | Unclear:
    """The whole text, or else what stands before a remark: "Bob (E-1)", "Bob, obviously"."""
    choice = names.find(text)
    if isinstance(choice, Unclear) and not choice.fits and (remark := REMARK.search(text)):
        first = names.find(text[: remark.start()])
        others = [names.find(word, in_full=True) for word in text[remark.end() :].split()[:50]]
        if all(isinstance(other, Unclear) or other == first for other in others):
            return first if not isinstance(first, Unclear) or first.fits else choice
    return choice
