"""Look typed words up among a game's names: whom they name, how sure that is, and why."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from engine.ballots.readings import Doubt, Likely, Option, Pass, Unclear
from engine.roles.role import Slot
from parsing import english
from parsing.glossary import Glossary
from parsing.names import matchers, phrases
from parsing.names.matchers import LIKELY, LOOSE, SURE
from parsing.names.phrases import EXCEPTION, LONGEST_NAME, WRAPPING, unwrapped
from parsing.names.roster import Match, Owner, Roster, Seat, decide, owners_of
from parsing.names.spelling import initials, spell
from parsing.patterns import NEVER_MATCHES, WORD_END, WORD_START
from parsing.vocabulary import ENGLISH, Vocabulary

__all__ = ["LONGEST_NAME", "WRAPPING", "Match", "Names", "Seat"]


class Names:
    """Holds a game's names, and reads typed words as one of them.

    `match` reads a vote, and may guess. `find` reads anything else, and does not.
    The dead and the hosts are matched too, so that a vote for one lands on nobody else.
    """

    def __init__(
        self, seats: Sequence[Seat], hosts: Iterable[str] = (), words: Vocabulary = ENGLISH
    ) -> None:
        self._roster = Roster(seats, hosts, words)
        self.language = words.language
        self.match = lru_cache(maxsize=512)(self._match)
        self.find = lru_cache(maxsize=512)(self._find)

    def _find(self, text: str, in_full: bool = False) -> Slot | Pass | Unclear:
        """Return whom the words surely name. With `in_full`, take no short form or typo."""
        if in_full or text.strip(WRAPPING).lower() in english.NEVER_SHORT_FOR_A_NAME:
            match = self._roster.match_in_full(text)
        else:
            match = self._roster.match_tiers(text, SURE + LIKELY)
        if not match:
            return _unknown(text)
        reading = match.reading
        assert not isinstance(reading, Option)
        if isinstance(reading, Likely):
            return Unclear(reading.text, (reading.choice,))
        return reading

    def is_taken(self, text: str, slot: Slot) -> bool:
        """Tell whether these words are, in full, the name of anyone but this slot."""
        match = self._roster.match_in_full(text)
        return match is not None and match.reading != slot

    def is_written_out(self, text: str) -> bool:
        """Tell whether this is a name to the letter, so that any punctuation is the name's own."""
        return any(text == name.text for name in self._roster.spellings)

    def are_initials(self, text: str) -> bool:
        """Tell whether these are capitals that stand for a name, though they may spell a word."""
        typed = spell(unwrapped(text))
        return typed.text.isupper() and any(
            typed.letters in initials(name.text) for name in self._roster.spellings
        )

    def spared_by(self, glossary: Glossary) -> Glossary:
        """Return a glossary that leaves the names alone, since a player may be called Nada."""
        return glossary.keeping(name.text.lower() for name in self._roster.spellings)

    @cached_property
    def for_votes(self) -> Glossary:
        """This is the glossary for the words around a vote, which spares these names."""
        return self.spared_by(self.language.for_votes)

    def join_long_names(self, text: str) -> str:
        """Write each name as one word, so that nothing in "Dr. Not a Cop" is taken for grammar."""
        return self._long_names.sub(lambda name: "".join(filter(str.isalnum, name[0])), text)

    @cached_property
    def _long_names(self) -> re.Pattern[str]:
        """This pattern matches each name of several words, however it is punctuated."""
        texts = {name.text for name in self._roster.spellings if len(name.words) > 1}
        patterns = []
        for text in texts:
            words = [re.escape(word) for word in re.findall(r"[^\W_]+", text)]
            patterns.append(r"[\W_]{0,3}".join(words))
        longest_first = "|".join(sorted(patterns, key=len, reverse=True)) or NEVER_MATCHES
        return re.compile(rf"{WORD_START}(?:{longest_first}){WORD_END}", re.I)

    def _match(self, text: str) -> Match:
        """Return the best reading of a vote's words, which may hold a remark as well as a name."""
        return (
            self._match_voter(text)
            or self._roster.match_tiers(text, SURE)
            or self._match_before_remark(text)
            or self._match_without_rival(text)
            or self._roster.match_tiers(text, LIKELY)
            or self._match_among_words(text)
            or self._guess(phrases.before_remark(text))
            or Match(_unknown(text), "it fits no name")
        )

    def _match_voter(self, text: str) -> Match | None:
        """Match "myself", or a title and then "(me)". The ballot knows who that is."""
        found = phrases.THE_VOTER.fullmatch(text.strip()[:LONGEST_NAME])
        if (
            not found
            or self._roster.match_in_full(found["title"] or text)
            or self.are_initials(text)
        ):
            return None
        return Match(Unclear(text.strip(), doubt=Doubt.SELF), "the voter")

    def _match_without_rival(self, text: str) -> Match | None:
        """Match a pet name, a slip or a name with filler, if nobody else fits even loosely."""
        words = unwrapped(text)
        if parts := phrases.name_and_filler(words):
            word, filler = parts
            fitting = self._roster.candidates(spell(word), matchers.BESIDE_FILLER)
            rivals = self._roster.fitting_at_all(word, SURE) | self._roster.fitting_at_all(
                filler, SURE + LIKELY
            )
        elif words.isalnum() and words.lower() not in english.NOT_PET_NAMES:
            fitting = self._roster.candidates(spell(words), matchers.SURE_WITHOUT_RIVAL)
            rivals = set()
        else:
            return None
        if len(fitting) != 1:
            return None
        rivals |= self._roster.fitting_at_all(words, (*SURE, *LIKELY, matchers.PET_NAMES))
        if rivals - fitting.keys() or self._roster.is_typo_of_pass(spell(words)):
            return None
        return decide(text, fitting)

    def _match_before_remark(self, text: str) -> Match | None:
        """Match a name that a remark follows, as in "Bob (E-1)" or "Bob, obviously"."""
        remarks = phrases.REMARK_START.finditer(text[:LONGEST_NAME])
        starts = [remark.start() for remark in remarks][:3]
        # A whole name goes first, since it may hold a full stop or a comma itself.
        after_whole_names = [start for start in starts if self._roster.match_in_full(text[:start])]
        for start in after_whole_names[:1] or starts:
            if match := self._roster.match_tiers(text[:start], SURE):
                return self._weigh_remark(match, text, remark=text[start:])
        return None

    def _weigh_remark(self, match: Match, text: str, remark: str) -> Match:
        """Return the match, made less sure if the remark names another: "Bob, I mean Ann"."""
        if isinstance(match.reading, Unclear | Likely):
            return match
        others = [owner for owner in self.named_in(remark) if owner != match.reading]
        if others and EXCEPTION.search(remark):
            return decide(text, dict.fromkeys([match.reading, *others], ""))
        return decide(text, {match.reading: f"{match.reason}, and a remark"}, sure=not others)

    def _match_among_words(self, text: str) -> Match | None:
        """Match a name anywhere in the text, as in "that liar Bob again". It is never sure."""
        owners = self.named_in(text, loosely=True)
        if not owners:
            return None
        if len(owners) == 1 and EXCEPTION.search(text):
            return Match(_unknown(text), "it may mean anyone but the player named")
        reading, reason = decide(
            text, dict.fromkeys(owners, "a name among other words"), sure=False
        )
        if isinstance(reading, Likely) and len(text.split()) > phrases.LONGEST_EPITHET:
            reading = replace(reading, may_be_talk=True)
        return Match(reading, reason)

    def _guess(self, text: str) -> Match | None:
        """Match the text by every tier, without a leading "the". It is never sure."""
        match = self._roster.match_tiers(phrases.LEADING_THE.sub("", text), SURE + LIKELY + LOOSE)
        if match and not isinstance(match.reading, Likely | Unclear):
            return decide(text, {match.reading: match.reason}, sure=False)
        return match

    def named_in(self, text: str, *, loosely: bool = False) -> list[Owner]:
        """Return those named in full in the text or, failing that and `loosely`, in short."""
        words = phrases.words_of(text)
        matches = self._whole_names_among(words, loosely)
        if loosely and not matches:
            short_names = phrases.possible_short_names(words)
            matches = [
                match for word in short_names if (match := self._roster.match_tiers(word, SURE))
            ]
        owners = []
        for match in matches:
            owners += owners_of(match.reading)
        return list(dict.fromkeys(owners))

    def _whole_names_among(self, words: list[str], loosely: bool) -> list[Match]:
        """Return a match for each run of words that is a whole name, and not within a longer."""
        matches: dict[range, Match] = {}
        for run in phrases.runs_of(words):
            if any(run[0] in longer and run[-1] in longer for longer in matches):
                continue
            text = " ".join(words[run.start : run.stop])
            match = self._roster.match_in_full(text)
            if not match and loosely and len(run) > 1:
                misspelt = self._roster.candidates(spell(text), matchers.MISSPELT_WORDS)
                match = decide(text, misspelt) if misspelt else None
            if match:
                matches[run] = match
        return [matches[run] for run in sorted(matches, key=lambda run: run.start)]


def _unknown(text: str) -> Unclear:
    return Unclear(unwrapped(text))
