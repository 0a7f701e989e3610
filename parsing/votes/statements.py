"""Find the places where a post seems to vote or unvote, and leave out what is plainly talk."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import zip_longest
from typing import NamedTuple

from engine.ballots.readings import Unclear
from parsing import english
from parsing.names.lookup import Names
from parsing.own_words import TAG_LABEL, Formatting, Line, OwnWords, Span
from parsing.patterns import all_repeats, any_of
from parsing.typed_tags import QuoteRisk
from parsing.vocabulary import Vocabulary
from parsing.votes.other_languages import VoteGlossary, is_in_a_question
from parsing.votes.sentences import last_clause, only_opens
from parsing.votes.talk import is_talk

LONGEST_TARGET = 300
LONGEST_GAP = 60  # between an unvote and the vote that it leads to
MOST_WORDS_IN_A_NAME = 4
MOST_VERBS = 20  # of one post, or of one line; only the last stands anyway

# "Vote for Bob", "Vote to no elim", "Vote to hammer Bob"
PREPOSITION = re.compile(rf"(?:for|to(?: {any_of(english.ELIMINATING)}:?)?) ", re.I)
SOMEONE_ELSE = re.compile(rf"\b{any_of(english.OTHERS)} $")
DETERMINER = re.compile(rf"\b{any_of(english.DETERMINERS)} (?:\w+ )?$")  # "that awful "
WORD = re.compile(r"[^\W_]+(?:['’]\w+)?")
# The rest of a line up to any bracket or, if the line has no more, the next line.
OUTSIDE_TARGET = re.compile(r"(?:[ :]*(?P<below>\n\s*))?(?P<target>[^\n(]*)")
# Between an unvote and a vote
JOINING_WORDS = re.compile(all_repeats(r"\W|\band\b|\bthen\b") + "$", re.I)


class Prominence(IntEnum):
    """Prominence is how far a vote stands out from the words around it."""

    MID_LINE = 0  # plain, and amid other words
    OWN_LINE = 1  # plain, on a line of its own
    BOLD = 2
    TAG = 3


class Phrasing(IntEnum):
    """Phrasing is how plainly the marked words are a vote, whomever they name."""

    LOOSE = 0  # "I vote for Bob", or "Grumpy vote: Bob"
    NO_COLON = 1  # "Vote Bob"; but so is "Vote wisely"
    FORMAL = 2  # "Vote: Bob"


class Statement(NamedTuple):
    """A statement is a place where a post seems to vote or unvote."""

    is_unvote: bool
    target: str  # the words after the verb, which may hold a remark as well as a name
    prominence: Prominence
    phrasing: Phrasing
    quote_risk: QuoteRisk
    before: str  # the author's words up to the verb, or up to an unvote that comes just before it
    after: str  # their words after the target
    follows_unvote: bool
    typed: str  # the target as it was written; in another language, the other texts are in English


class _Verb(NamedTuple):
    """A verb, or a tag that stands for one. The places are in the author's whole text."""

    is_unvote: bool
    is_formal: bool
    start: int
    end: int
    span: Span
    prominence: Prominence


class StatementFinder:
    """Finds the statements in one post."""

    def __init__(
        self, own: OwnWords, words: Vocabulary, names: Names, glossary: VoteGlossary
    ) -> None:
        self._own = own
        self._words = words
        self._names = names
        self._english = glossary
        self._chain: list[_Verb] = []  # the latest verbs, with nothing to part them

    def find(self) -> list[Statement]:
        """Return the statements in order. A marked vote hides any plain ones on its line."""
        statements = []
        for line in list(self._own.lines_with(self._words.verb_stem))[-MOST_VERBS:]:
            marked_verbs = list(self._marked_verbs(line))
            marked = list(self._statements(marked_verbs))
            statements += marked
            if all(statement.is_unvote for statement in marked):
                plain = self._statements(self._plain_verbs(line))
                # In "**Unvote** Vote: Ann", only the vote is still to be found.
                statements += [found for found in plain if not (marked and found.is_unvote)]
        return statements

    def _marked_verbs(self, line: Line) -> Iterator[_Verb]:
        for span in line.spans:
            if span.formatting is Formatting.BOLD:
                yield from self._verbs_in(span, Prominence.BOLD)
            elif span.formatting is not Formatting.PLAIN:
                yield from self._verbs_in_tag(span)

    def _plain_verbs(self, line: Line) -> list[_Verb]:
        """Return the verbs in a line, read as if it had no markup."""
        if self._words.opens_with_verb(line.text):
            prominence = Prominence.OWN_LINE
        elif self._words.formal_verb.search(line.text):
            prominence = Prominence.MID_LINE
        else:
            return []
        span = Span(line.text, Formatting.PLAIN, line.spans[-1].quote_risk, line.spans[0].start)
        return list(self._verbs_in(span, prominence))

    def _verbs_in_tag(self, span: Span) -> Iterator[_Verb]:
        """Yield the tag itself, and any commands typed into it: "[vote]unvote, vote Bob[/vote]"."""
        label = TAG_LABEL.match(span.text)
        is_unvote = span.formatting is Formatting.UNVOTE_TAG or bool(label and label["unvote"])
        end = span.start + (label.end() if label else 0)
        yield _Verb(is_unvote, True, span.start, end, span, Prominence.TAG)
        inside = span.text[end - span.start :]
        if is_unvote or self._words.verb.match(inside.lstrip()):
            commands = span._replace(text=inside, start=end)
            for verb in self._verbs_in(commands, Prominence.TAG):
                yield verb._replace(is_formal=True)

    def _verbs_in(self, span: Span, prominence: Prominence) -> Iterator[_Verb]:
        for match in list(self._words.verb.finditer(span.text))[-MOST_VERBS:]:
            start, end = span.start + match.start(), span.start + match.end()
            is_formal = (
                bool(match["colon"]) or match[0][0] in "#!/" or self._own.text.startswith(":", end)
            )
            if is_formal or self._is_verb(match):
                yield _Verb(bool(match["unvote"]), is_formal, start, end, span, prominence)

    def _is_verb(self, match: re.Match[str]) -> bool:
        """Tell a verb from a part of "vote count", "no vote" or a name, such as Vote Thief."""
        text = match.string
        if tally := self._words.tally_word.match(text, match.start()):
            name = whole_name_at_start(text[match.end() :], self._names)
            return match.end() + len(name) > tally.end()
        if text.endswith(("no ", "No "), 0, match.start()):
            return False
        return bool(match["unvote"]) or not whole_name_at_start(text[match.start() :], self._names)

    def _statements(self, verbs: list[_Verb]) -> Iterator[Statement]:
        """Yield a statement for each of a line's verbs that is neither talk nor a question."""
        verbs = verbs[-MOST_VERBS:]
        for verb, next_verb in zip_longest(verbs, verbs[1:]):
            # What leads up to an unvote also leads up to the vote that follows it.
            if not self._chain or not self._only_leads_to(self._chain[-1], verb):
                self._chain = []
            follows_unvote = bool(self._chain) and self._chain[-1].is_unvote
            self._chain.append(verb)
            if next_verb and not verb.is_unvote and self._only_leads_to(verb, next_verb):
                continue  # "Vote: Unvote"
            before = self._english.text(self._own.before(self._chain[0].start))
            phrasing = self._phrasing(verb, before)
            if phrasing is None:
                if not next_verb:
                    self._chain = []  # talk ends with its line
                continue
            typed, end = self._target(verb, next_verb)
            target = self._english.target(typed, is_unvote=verb.is_unvote)
            after = self._english.text(self._own.after(end))
            if _is_question(verb, target, after):
                continue
            if phrasing is not Phrasing.FORMAL and (preposition := PREPOSITION.match(target)):
                target = target[preposition.end() :]
                if preposition[0].lower() == "for ":
                    phrasing = Phrasing.LOOSE
            risk = verb.span.quote_risk
            yield Statement(
                verb.is_unvote,
                target,
                verb.prominence,
                phrasing,
                risk,
                before,
                after,
                follows_unvote,
                typed,
            )

    def _only_leads_to(self, verb: _Verb, next_verb: _Verb) -> bool:
        """Tell whether nothing parts two verbs, except perhaps the name of who is unvoted."""
        between = self._own.text[verb.end : next_verb.start]
        if next_verb.start < verb.end or len(between) > LONGEST_GAP:
            return False
        if not verb.is_unvote:
            return not between.strip(" :")
        name = JOINING_WORDS.sub("", self._english.text(between)).strip(" :\n")
        name = self._english.target(name, is_unvote=True)
        if not name:
            return True
        if verb.is_formal and len(name.split()) <= 2 and "\n" not in name:
            return True
        return not isinstance(self._names.find(name), Unclear)

    def _phrasing(self, verb: _Verb, before: str) -> Phrasing | None:
        """Judge a verb by the words before it. Return None where they make it only talk."""
        if verb.prominence is Prominence.TAG:
            return Phrasing.FORMAL
        if is_talk(before) or is_in_a_question(self._own.before(verb.start)):
            return None
        if not verb.is_formal and SOMEONE_ELSE.search(last_clause(before)):
            return None
        # Markup that begins at the verb sets it apart from whatever came before.
        first = self._chain[0]
        marked_lead = self._own.text[
            max(first.span.start, first.start - LONGEST_TARGET) : first.start
        ]
        marked_lead = self._english.text(marked_lead)
        lead = last_clause(marked_lead)
        if verb.is_formal:
            if only_opens(lead, may_be_first_person=False):
                return Phrasing.FORMAL
            return None if DETERMINER.search(lead) else Phrasing.LOOSE
        if only_opens(marked_lead.lower(), may_be_first_person=False):
            return Phrasing.NO_COLON
        if first is not verb or only_opens(lead, may_be_first_person=True):
            return Phrasing.LOOSE
        return None

    def _target(self, verb: _Verb, next_verb: _Verb | None) -> tuple[str, int]:
        """Return the words up to the next verb or the end of the markup, and where they end."""
        text = self._own.text
        end = verb.span.start + len(verb.span.text)
        if next_verb:
            end = min(end, next_verb.start)
        if not verb.is_unvote and not text[verb.end : end].strip(" :"):
            # The markup ends before the name, or the name is on the next line.
            outside = OUTSIDE_TARGET.match(text, end, end + LONGEST_TARGET)
            assert outside
            if not outside["below"] or len(outside["target"].split()) <= MOST_WORDS_IN_A_NAME:
                end = outside.end()
        end = min(end, verb.end + LONGEST_TARGET)
        target = text[verb.end : end].lstrip(": -_\n")
        return target.rstrip(), end - len(target) + len(target.rstrip())


def whole_name_at_start(text: str, names: Names) -> str:
    """Return the longest start of the text that is someone's whole name, or ""."""
    for start in starts_of(text):
        if not isinstance(names.find(start, in_full=True), Unclear):
            return start
    return ""


def starts_of(text: str) -> list[str]:
    """Return each start of the text that may be a name, longest first."""
    words = list(WORD.finditer(text[:LONGEST_TARGET]))[:MOST_WORDS_IN_A_NAME]
    return [text[: word.end()] for word in reversed(words)]


def _is_question(verb: _Verb, target: str, after: str) -> bool:
    if verb.prominence is Prominence.TAG:
        return False
    return after.startswith("?") or (not verb.is_formal and "?" in target.partition(".")[0])
