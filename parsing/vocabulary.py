"""The words that make a vote, which a game can change, and the patterns that find them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from parsing import english
from parsing.language import NO_GLOSSARY, Language
from parsing.names.spelling import without_accents
from parsing.own_words import normalise
from parsing.patterns import WORD_END, WORD_START, any_of, first_of

NO_ENDING = rf"(?!{any_of(english.NOT_A_COMMAND)}[ .,])"
LONGEST_I_VOTE_LINE = 60
I_VOTE = re.compile(r"\s*I (?:un)?vote\b", re.I)
NO_ELIMINATION = (
    "no elimination",
    "no eliminate",
    "no elim",
    "no lim",
    "no lynch",
    "no execution",
    "no one",
    "nobody",
    "NL",
    "pass",
    "skip",
    "sleep",
)


@dataclass(frozen=True)
class Vocabulary:
    """Holds a game's words for voting. The bot's examples use the first of each kind."""

    vote: tuple[str, ...] = ("Vote", "revote")
    unvote: tuple[str, ...] = ("Unvote", "un-vote")
    no_elimination: tuple[str, ...] = NO_ELIMINATION
    tally: tuple[str, ...] = ("Votecount", "vote count", "tally", "VC")
    language: Language = field(default=NO_GLOSSARY, hash=False)

    @cached_property
    def verb(self) -> re.Pattern[str]:
        """This pattern matches a vote or unvote verb, and any colon after it."""
        vote = _whole_words(self.vote, with_typos=True)
        unvote = _whole_words(self.unvote, with_typos=True)
        first_letters = "".join({_standard_form(word)[0] for word in self.vote + self.unvote})
        return re.compile(
            rf"(?=[{re.escape(first_letters)}])"  # only for speed
            rf"(?:(?P<unvote>{unvote})|{vote})"
            r"(?P<colon>\s?[:;])?",
            re.I,
        )

    @cached_property
    def tally_word(self) -> re.Pattern[str]:
        """This pattern matches a word for the tally."""
        return re.compile(_whole_words(self.tally), re.I)

    @cached_property
    def verb_stem(self) -> re.Pattern[str]:
        """This pattern is a quick test: a line without a match holds no verb worth reading."""
        stems = "|".join(_in_any_case(stem) for stem in self._stems)
        return re.compile(rf"(?:{stems}){NO_ENDING}")

    @cached_property
    def formal_verb(self) -> re.Pattern[str]:
        """This pattern is a quick test for a verb with its colon, or one like "##vote"."""
        return self._formal(self.verb_stem)

    def opens_with_verb(self, line: str) -> bool:
        """Tell whether a line begins as a vote does, with no markup to show it."""
        # The verb may follow a sign ("/vote"), or have one of its own ("##vote").
        if self.verb.match(line.lstrip(" /#!¡-[")) or self.verb.match(line.lstrip()):
            return True
        if len(line) > LONGEST_I_VOTE_LINE:
            return False
        first, _, rest = line.lstrip().partition(" ")
        says_i = first.lower() in self.language.everywhere.get("i", ())  # "Yo voto a Bob"
        return bool(I_VOTE.match(line) or (says_i and self.verb.match(rest)))

    def may_vote(self, text: str, *, has_markup: bool) -> bool:
        """Return False only for a text that has no vote in it."""
        lower = normalise(text).lower()
        has_typed_tag = "[" in lower or "]" in lower or "}" in lower
        if has_typed_tag and ("[v" in lower or "[u" in lower):
            return True
        if not self._lower_stem.search(lower):
            return False
        if has_markup or has_typed_tag or self._lower_formal.search(lower):
            return True
        lines = filter(self._lower_stem.search, lower.split("\n"))
        return any(map(self.opens_with_verb, lines))

    # A pattern that begins with one fixed letter is several times as fast to search for.

    @cached_property
    def _lower_stem(self) -> re.Pattern[str]:
        return re.compile(first_of(self._stems) + NO_ENDING)

    @cached_property
    def _lower_formal(self) -> re.Pattern[str]:
        return self._formal(self._lower_stem)

    def _formal(self, stem: re.Pattern[str]) -> re.Pattern[str]:
        patterns = [rf"(?:{stem.pattern})\s?:"]
        for word in self.vote + self.unvote:
            if not word[0].isalnum():
                patterns.append(_in_any_case(word))
        return re.compile("|".join(patterns))

    @cached_property
    def _stems(self) -> list[str]:
        """The stems are the verbs that hold no other ("vote", not "unvote"), and their typos."""
        verbs = {_standard_form(word) for word in self.vote + self.unvote}
        stems = []
        for verb in verbs:
            if not any(other in verb for other in verbs - {verb}):
                stems += [verb, *_typos_of(verb)]
        return sorted(stems)


ENGLISH = Vocabulary()
LISTS = ("vote", "unvote", "no_elimination", "tally")


def vocabulary_of(language: Language, hosts_words: Mapping[str, Sequence[str]]) -> Vocabulary:
    """Return a language's words and then the English ones, but a host's list in place of both."""
    if language.is_english and not hosts_words:
        return ENGLISH
    taken = {_standard_form(word) for words in hosts_words.values() for word in words}
    lists = {}
    for name in LISTS:
        listed = language.votes.get(name, ())
        spellings = (*listed, *map(without_accents, listed))
        free = [word for word in spellings if _standard_form(word) not in taken]
        words = hosts_words.get(name) or (*free, *getattr(ENGLISH, name))
        lists[name] = tuple(dict.fromkeys(words))
    return Vocabulary(**lists, language=language)


def _standard_form(word: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", word).lower().split())


def _typos_of(word: str) -> list[str]:
    """Return the word with each pair of letters swapped, apart from the first letter: "vtoe"."""
    if not (word.isascii() and word.isalpha()):
        return []
    return [
        word[:place] + word[place + 1] + word[place] + word[place + 2 :]
        for place in range(1, len(word) - 1)
    ]


def _in_any_case(word: str) -> str:
    """Return a pattern that is several times as fast to search for as the word under re.I."""
    return "".join(f"[{re.escape(letter + letter.upper()[0])}]" for letter in word.lower())


def _whole_words(words: tuple[str, ...], *, with_typos: bool = False) -> str:
    """Return a group that matches any of the words, though not as part of a longer word."""
    forms = {_standard_form(word) for word in words}
    if with_typos:
        for form in list(forms):
            forms.update(_typos_of(form))
    patterns = [_whole_word(form) for form in sorted(forms, key=len, reverse=True)]
    return f"(?:{'|'.join(patterns)})"


def _whole_word(word: str) -> str:
    pattern = re.escape(word)
    if _needs_a_gap(word[0]):
        pattern = WORD_START + pattern
    if _needs_a_gap(word[-1]):
        pattern += WORD_END
    return pattern


def _needs_a_gap(character: str) -> bool:
    """Tell whether a gap parts this from the next word. Chinese and Japanese leave none."""
    return character.isalnum() and unicodedata.east_asian_width(character) != "W"
