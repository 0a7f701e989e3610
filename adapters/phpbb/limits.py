"""Measure a message and a subject as the board does."""

import re
from html import escape
from itertools import pairwise
from math import isclose

from adapters.markup.bbcode import without_emoji

# The board silently cuts a subject to these lengths, as typed and once escaped for HTML.
MAX_SUBJECT_LENGTH = 120
MAX_ESCAPED_SUBJECT_LENGTH = 255
DEFAULT_MAX_LENGTH = 60000  # of a message; a board states its own limit only in a refusal


def counted_length(message: str) -> int:
    """Return a message's length as the board counts it, which is after escaping it for HTML."""
    return len(escape(message.strip(), quote=False).replace('"', "&quot;"))


def limit_in(refusal: str, length: int) -> int | None:
    """Return the limit in a refusal that says a message is too long, or None for any other.

    In every language, that refusal gives the message's length and then the most allowed.
    """
    numbers = [int(number) for number in re.findall(r"\d+", refusal)]
    for stated_length, limit in pairwise(numbers):
        # The board normalises Unicode first, so its count can differ a little from ours.
        if isclose(stated_length, length, rel_tol=0.05) and limit < min(stated_length, length):
            return limit
    return None


def fit_subject(text: str) -> str:
    """Return the text on one line, shortened so that the board cuts nothing."""
    text = " ".join(without_emoji(text).split())[:MAX_SUBJECT_LENGTH]
    while len(escape(text)) > MAX_ESCAPED_SUBJECT_LENGTH:
        text = text[:-1]
    return text.strip()
