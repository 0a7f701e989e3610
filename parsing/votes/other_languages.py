"""Prepare a vote in another language for the English readers, and say when its hammer is plain.

In English, a word that takes a vote back is noticed. Here it may be one that no glossary lists.
So a hammer is sure only if its post says nothing else, apart from a reason.
"""

import re

from engine.ballots.readings import Unclear
from parsing.names.lookup import Names
from parsing.vocabulary import Vocabulary
from parsing.votes.sentences import only_opens, sentences_of
from parsing.votes.standing import CLOSERS

LETTER = re.compile(r"[^\W\d_]")
BECAUSE = re.compile(r"because\b", re.I)
OPEN_QUESTION = re.compile(r"¿[^?\n]*$")


class VoteGlossary:
    """Puts the words in and around one game's votes into English."""

    def __init__(self, words: Vocabulary, names: Names) -> None:
        self._names = names
        self._before_a_name = words.language.before_a_name
        self.text = names.for_votes.keeping(map(str.lower, words.no_elimination)).text

    def target(self, typed: str, *, is_unvote: bool) -> str:
        """Return what follows the verb, without the "a" of "Voto a Bob"."""
        if self._names.language.is_english or self._is_name(typed, in_full=True):
            return typed
        first, _, rest = typed.partition(" ")
        may_lead = first.lower() in self._before_a_name and not self._is_name(first, in_full=True)
        # After an unvote, it may begin a remark: "por ahora".
        if may_lead and (not is_unvote or self._is_name(rest)):
            typed = rest
        return typed if self._is_name(typed) else self.text(typed)

    def _is_name(self, text: str, *, in_full: bool = False) -> bool:
        return not isinstance(self._names.find(text, in_full), Unclear)


def is_in_a_question(before: str) -> bool:
    """Tell whether the words before a verb have opened a question, as "¿" does."""
    return bool(OPEN_QUESTION.search(before))


def is_plain_hammer(before: str, after: str) -> bool:
    """Tell whether only an "oh well" comes before a vote, and only a "because" after it."""
    rest = CLOSERS.sub("", after, count=1)
    if BECAUSE.match(rest):
        rest = "".join(sentences_of(rest)[1:])
    is_opened_plainly = only_opens(before.lower(), may_be_first_person=True)
    return is_opened_plainly and not LETTER.search(rest)
