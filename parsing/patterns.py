"""Build parts of regular expressions from lists of words."""

import re
from collections.abc import Iterable, Set

NEVER_MATCHES = "(?!)"
# Unlike \b, these take an underscore for a gap between words.
WORD_START = r"(?<![^\W_])"
WORD_END = r"(?![^\W_])"


def first_of(words: Iterable[str]) -> str:
    """Return a group that tries these words in the order given. With none, it never matches."""
    alternatives = [re.escape(word) for word in words]
    if not alternatives:
        return NEVER_MATCHES
    return f"(?:{'|'.join(alternatives)})"


def all_repeats(pattern: str) -> str:
    """Return a pattern that takes every repeat of this one, if any, and gives none back.

    `(?:...)*+` says the same, but Python 3.11.2, which Debian 12 has, matches that wrongly.
    """
    return f"(?>(?:{pattern})*)"


def any_of(words: Set[str]) -> str:
    """Return a group that matches any of these words, and prefers the longest."""
    return first_of(sorted(words, key=lambda word: (-len(word), word)))
