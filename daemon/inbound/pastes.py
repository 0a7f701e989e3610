"""Treat the bot's own words as quoted when someone pastes them, since they hold players' text.

A paste is known by a letter's beginning or by its reference, whatever has become of its markup
and its line breaks.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from adapters.markup.bbcode import without_emoji
from adapters.references import REFERENCE_LABEL
from daemon.game.game import Game
from daemon.outbound.wording import Wording
from daemon.storage.letters import LetterKind, QueuedLetter
from parsing.message import Mark, Message, plain_text
from parsing.own_words import normalise

RECENT = 30  # letters to the thread, and as many to the sender
KEY_LENGTH = 8  # characters by which a paste's first line is looked up
# A link shows on some sites and not on others.
UNSTEADY = re.compile(r"\]\(<[^<>\n]*>\)|https?\\?:\S+|[\W_]")


def without_pastes(game: Game, member: str, message: Message, *, players_post: bool) -> Message:
    """Return a message in which the lines pasted from the bot's letters are marked as quoted."""
    lines = plain_text(message.runs).split("\n")
    if sum(1 for line in lines if line.strip()) < 2:
        return message
    letters = [
        _bare_letter(game.wording, one.draft.text, one.reference, one.deadline, one.tried)
        for one in _recent_letters(game, member, players_post=players_post)
    ]
    bare_lines = [_bare(line) for line in lines]
    pasted = _lines_that_begin(letters, bare_lines) | _lines_that_end(letters, bare_lines)
    if game.forum.only_reads and game.file.is_host(member):
        pasted |= _lines_above_a_reference(letters, lines, bare_lines)
    if not pasted:
        return message
    return _with_lines_quoted(message, pasted)


def _recent_letters(game: Game, member: str, *, players_post: bool) -> list[QueuedLetter]:
    """Return the letters that a member may have pasted.

    For a player's post, private letters are left out: a vote that failed would prove one genuine.
    """
    letters = game.outbox.latest("", RECENT)
    if not players_post:
        letters += game.outbox.latest(member, RECENT)
    elif not game.forum.has_threads:
        letters += game.outbox.latest(member, RECENT, LetterKind.COPY)
    return letters


def _bare(text: str) -> str:
    """Return only the letters and digits of a text, without its links."""
    if not text.isascii():
        text = normalise(without_emoji(text))
    return UNSTEADY.sub("", text)


@lru_cache(maxsize=512)
def _bare_letter(
    wording: Wording, text: str, reference: str, deadline: datetime | None, sent: datetime | None
) -> str:
    return _bare(plain_text(wording.finish(text, reference, deadline, sent)))


def _lines_that_begin(letters: Iterable[str], lines: list[str]) -> set[int]:
    """Return the places of two or more lines in a row that begin a letter."""
    by_beginning: dict[str, list[str]] = {}
    for letter in letters:
        by_beginning.setdefault(letter[:KEY_LENGTH], []).append(letter)
    places = [place for place, line in enumerate(lines) if line]
    filled_lines = [lines[place] for place in places]
    pasted: set[int] = set()
    start = 0
    while start < len(places):
        longest = 1
        for letter in by_beginning.get(filled_lines[start][:KEY_LENGTH], ()):
            longest = max(longest, _count_matching_lines(letter, filled_lines, start))
        if longest > 1:
            pasted.update(places[start : start + longest])
        start += longest
    return pasted


def _lines_that_end(letters: list[str], lines: list[str]) -> set[int]:
    """Return the places of two or more lines in a row that end a letter."""
    letters_backwards = [letter[::-1] for letter in letters]
    lines_backwards = [line[::-1] for line in reversed(lines)]
    last = len(lines) - 1
    return {last - place for place in _lines_that_begin(letters_backwards, lines_backwards)}


def _lines_above_a_reference(
    letters: list[str], lines: list[str], bare_lines: list[str]
) -> set[int]:
    """Return the places of a guest's posts in a host's, even if they were changed or are old.

    Each runs up from its reference to its first line or, if that is not there, as far as it can.
    """
    pasted: set[int] = set()
    top = 0
    for end, line in enumerate(lines):
        if not (label := REFERENCE_LABEL.search(line)):
            continue
        letter = next((one for one in letters if one.endswith(label[1])), "")
        beginnings = (
            place
            for place in range(top, end)
            if len(bare_lines[place]) >= KEY_LENGTH and letter.startswith(bare_lines[place])
        )
        pasted.update(range(next(beginnings, top), end + 1))
        top = end + 1
    return pasted


def _count_matching_lines(letter: str, lines: list[str], start: int) -> int:
    """Return how many lines, from `start` on, spell out the beginning of a letter."""
    end = start
    matched = 0
    while end < len(lines) and letter.startswith(lines[end], matched):
        matched += len(lines[end])
        end += 1
    return end - start


def _with_lines_quoted(message: Message, places: set[int]) -> Message:
    runs = []
    place = 0
    for run in message.runs:
        for piece in re.findall(r"\n|[^\n]+", run.text):
            marks = run.marks
            if place in places:
                marks |= Mark.QUOTED
            runs.append(replace(run, text=piece, marks=marks))
            if piece == "\n":
                place += 1
    return replace(message, runs=tuple(runs))
