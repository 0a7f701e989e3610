"""Cut the text around a vote into sentences and clauses, and know the kinds of word in them."""

import re

from parsing import english
from parsing.patterns import all_repeats, any_of


def any_word(words: frozenset[str]) -> str:
    """Return a pattern for any of these words or phrases, standing whole."""
    return rf"(?<!\w){any_of(words)}(?!\w)"


# A smiley ends a sentence, and a row of dots only a clause.
SMILEY = r"[:;](?<!\S.)(?:-?[()DPp/]|\w+:)(?!\w)"
SENTENCE_END = re.compile(rf"\.(?<!\.\.)(?![.\w])|[!?]|{SMILEY}")
CLAUSE_END = re.compile(r"[.!?,;:(\n]|\s[-–—]")

NOT_SO = rf"(?:\b{any_of(english.NOT_SO)}|n't|'d)\b"
DENIAL = re.compile(NOT_SO)
CONDITION = re.compile(any_word(english.CONDITIONS))
REPORT = re.compile(any_word(english.REPORTING))
NOT_HERE_AND_NOW = re.compile(rf"{any_word(english.NOT_HERE_AND_NOW)}|'d\b")
OUTCOME = re.compile(any_word(english.OUTCOMES))
NEVER_FIRST = re.compile(rf"[\s.(]*{any_word(english.NEVER_FIRST)}")
NEVER_LAST = re.compile(rf"(?<!\S){any_of(english.NEVER_LAST)}[ .,]*$")
UP_TO_CONCLUSION = re.compile(rf"^.*(?<!like ){any_word(english.CONCLUSIONS)}")
IDIOM = re.compile(any_word(english.OPENING_IDIOMS))

OPENER = any_word(english.VOTE_OPENERS)
OWN_OPENER = any_word(english.VOTE_OPENERS | english.OWN_VOTE_LEADS)
ONLY_OPENERS = re.compile(r"\W*+" + all_repeats(rf"{OPENER}\W*+"))
ONLY_OWN_OPENERS = re.compile(r"\W*+" + all_repeats(rf"{OWN_OPENER}\W*+"))


def fold(text: str) -> str:
    """Return text as the word lists are written: in lower case, with plain apostrophes."""
    return text.lower().replace("’", "'")


def sentences_of(text: str) -> list[str]:
    """Return a text's sentences, in lower case."""
    sentences = fold(SENTENCE_END.sub("\n", text)).split("\n")
    return [sentence for sentence in sentences if sentence.strip(" ,()[]")]


def open_sentence(line: str) -> str:
    """Return the sentence that a line leaves unfinished, in lower case, or ""."""
    return IDIOM.sub("so", fold(SENTENCE_END.split(line)[-1]))


def last_clause(before: str) -> str:
    """Return the clause that some text ends with, in lower case."""
    return fold(CLAUSE_END.split(before.rpartition("\n")[2])[-1])


def only_opens(lead: str, *, may_be_first_person: bool) -> bool:
    """Tell whether some lower-case words do no more than open a sentence: "oh well, "."""
    only_openers = ONLY_OWN_OPENERS if may_be_first_person else ONLY_OPENERS
    return bool(only_openers.fullmatch(lead))


def is_hedged(words: str) -> bool:
    """Tell whether some lower-case words suppose, put off, report or deny."""
    return bool(NOT_HERE_AND_NOW.search(words) or DENIAL.search(words))
