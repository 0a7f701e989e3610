"""Tell whether a whole post is a plain hammer, which may end the day with no question.

A vote that is only shown, as a paste, a plan or an example, looks just like one that is cast. But
the rest of its post then says whose vote it is, or when. So the test is what that rest is about.

The vote is set apart in ordinary prose, and the sentences next to it do not describe or refuse it.
The rest of the post is then one of these:

1. Nothing, or a cheer: "yolo".
2. A send-off, which speaks of the hammer or of what comes of it: "Sorry if I'm wrong."
3. The voter's own case, which speaks of them or of their target: "I don't buy the claim."
4. A passing remark about nobody, on one side of the vote: "Time is up." With the site's tag, which
   few people retype to show it, there may be one on each side.

Any other post is held for its author's "yes". To mend a miss, narrow a shape; add no case.
"""

import re
from dataclasses import dataclass

from engine.ballots.readings import Choice
from engine.roles.role import Slot
from parsing import english
from parsing.names.lookup import Names
from parsing.votes.sentences import (
    DENIAL,
    OUTCOME,
    SENTENCE_END,
    UP_TO_CONCLUSION,
    any_word,
    fold,
    is_hedged,
    only_opens,
    open_sentence,
    sentences_of,
)
from parsing.votes.standing import OWN_HEADING, Form
from parsing.votes.talk import ARROW, OPEN_QUOTATION, UNREAL, calls_it_unreal

# In words. What presents a vote is brief; a longer text argues, and may mention anything.
LONGEST_CHEER = 3
LONGEST_CAPTION = 8
LONGEST_ASIDE = 15

OWN_CASE = re.compile(any_word(english.OWN_CASE))
# Or a post's number or time, or "like this" at the end of a sentence
WRITING = re.compile(rf"{any_word(english.WRITING)}|#\d|\d:\d\d|\blike (?:this|so)\W*$", re.M)
ANOTHER_TIME = re.compile(any_word(english.CONDITIONS | english.NOT_NOW))
POINTS_UP = re.compile(rf"\W*{any_word(english.POINTERS)}")  # "That was Ann"
POINTS_DOWN = re.compile(rf"{any_word(english.POINTERS_DOWN)}\W*$")  # "Look at this"
IT = re.compile(any_word(english.POINTERS | {"it"}))
GOES_ON = re.compile(rf"\W*{any_word(english.GOING_ON)}")  # "And I say no"
CREDIT = re.compile(r"\s*[-–—~(] *\w")  # "- Ann"
FALSE_STOP = re.compile(rf"\. {any_word(english.NEVER_LAST)}\. *$")  # "Stop. Asking. Me. To."
QUESTION = re.compile(r"\s*.*\?(?!\w)")
# A line that ends in a colon and has a line under it, or one that gives a speaker, as in
# "Ann said: hi" or "Originally posted by Ann"
HEADING = re.compile(rf"^.*(?::(?= *\n\s*\S)|{any_word(english.REPORTING)}(?::| by\b))", re.M)


@dataclass(frozen=True)
class HammerJudge:
    """Judges the post in which one player would hammer another."""

    names: Names
    voter: Slot | None
    target: Choice | None
    typed_target: str = ""
    follows_unvote: bool = False  # then the post may well speak of the player whom it leaves

    def is_plain(self, before: str, after: str, form: Form) -> bool:
        """Tell whether the words around a vote, which stands as a statement, have a plain shape."""
        # Each side's sentences, from the nearest. The vote's own sentence is on neither.
        above = [one for one in reversed(sentences_of(before)) if not _only_opens(one)]
        own, *below = [one for one in sentences_of(f"name{after}") if _has_words(one)]
        rest = "\n".join(above + below)
        if not self._is_set_apart(before, after):
            return False
        is_disowned = DENIAL.search(own) and WRITING.search(own)  # "(not a game vote)"
        if is_disowned or any(map(self._is_caption, above[:1] + below[:1])):
            return False
        if above and below and _runs_through(before, after, below[0]):
            return False
        if below and not form.is_emphatic:
            if self._may_be_retort(below[0], is_first=not above):
                return False
            if above and (_may_bring_it_in(before) or self._is_narration(above[0])):
                return False
        if any(map(_is_send_off, above + below)):
            return True
        if QUESTION.match(after) and _length(rest) > 1:
            return False
        if not all(self._is_own_case(side) or self._is_remark(side) for side in (above, below)):
            return False
        if self._is_own_case(above + below):
            return True
        if above and _sets_a_scene(above[0]):
            return False
        return not (above and below) or form.is_emphatic or _length(rest) <= LONGEST_CHEER

    def _is_set_apart(self, before: str, after: str) -> bool:
        """Tell whether the vote begins or ends its line, with no mark of a quotation."""
        if OPEN_QUOTATION.search(before) or ARROW.match(after):
            return False
        start, end = before.rpartition("\n")[2], after.partition("\n")[0]
        if start.rstrip().endswith("?"):
            return False  # it may be part of what is asked
        if FALSE_STOP.search(fold(start)):
            return False
        is_led = SENTENCE_END.search(start) or ":" in start
        if is_led and len(sentences_of(f"vote{end}")) > 1:
            return False
        if CREDIT.match(after) and self._names_another(sentences_of(after)[0].partition(",")[0]):
            return False
        return not _is_under_a_heading(fold(before), is_last=not sentences_of(f"vote{after}")[1:])

    def _is_caption(self, sentence: str) -> bool:
        """Tell whether a sentence next to the vote may be about it: "Ann wrote this"."""
        if _is_own_heading(sentence):
            return False
        if calls_it_unreal(sentence):
            return True
        points = POINTS_UP.match(sentence) or POINTS_DOWN.search(sentence)
        if WRITING.search(sentence):
            return bool(points) or _length(sentence) <= LONGEST_CAPTION
        if not points or OUTCOME.search(sentence):
            return False
        return self._names_another(sentence) or bool(ANOTHER_TIME.search(sentence))

    def _may_be_retort(self, sentence: str, *, is_first: bool) -> bool:
        """Tell whether the sentence after a vote may refuse it: "You're not getting that"."""
        if GOES_ON.match(sentence):
            return True
        if _length(sentence) > LONGEST_CAPTION or not DENIAL.search(sentence):
            return False
        if OUTCOME.search(sentence) or self._names_target(sentence):
            return False
        # A vote that opens its post answers nothing, so only a denial of "it" is about the vote.
        return not is_first or bool(IT.search(sentence))

    def _is_narration(self, sentence: str) -> bool:
        """Tell whether a sentence is about another player, and not its author: "Ann pounces"."""
        return self._names_another(sentence) and not OWN_CASE.search(sentence)

    def _is_own_case(self, sentences: list[str]) -> bool:
        text = "\n".join(sentences)
        return bool(OWN_CASE.search(text)) or self._names_target(text)

    def _is_remark(self, side: list[str]) -> bool:
        """Tell whether one side's sentences are about no other player, and nothing written."""
        text = "\n".join(side)
        if _length(text) > LONGEST_ASIDE:
            text = side[0] if _length(side[0]) <= LONGEST_ASIDE else ""
        return not WRITING.search(text) and (self.follows_unvote or not self._names_another(text))

    def _names_target(self, text: str) -> bool:
        is_as_typed = fold(self.typed_target) in re.findall(r"\w+", text)
        return is_as_typed or self.target in self.names.named_in(text)

    def _names_another(self, text: str) -> bool:
        return bool(set(self.names.named_in(text)) - {self.voter, self.target})


def _is_send_off(sentence: str) -> bool:
    is_about_writing = _length(sentence) <= LONGEST_ASIDE and WRITING.search(sentence)
    return bool(OUTCOME.search(sentence)) and not is_about_writing


def _may_bring_it_in(before: str) -> bool:
    """Tell whether the words above a vote are unfinished, suppose, or speak of writing.

    For a vote in the midst of a post, any of them counts, however long or far away it is.
    """
    lead = _unfinished_line(before)
    if lead and not OUTCOME.search(lead):
        return True
    return any(WRITING.search(one) or UNREAL.search(one) for one in sentences_of(before))


def _unfinished_line(before: str) -> str:
    """Return the sentence that the line above leaves open, unless it only opens the vote's."""
    lead = UP_TO_CONCLUSION.sub("", open_sentence(before.rstrip().rpartition("\n")[2]))
    is_open = lead.rstrip()[-1:].isalnum() and _length(lead) > 1
    return lead if is_open and not only_opens(lead, may_be_first_person=True) else ""


def _runs_through(before: str, after: str, next_sentence: str) -> bool:
    """Tell whether one sentence may begin above the vote and go on below it."""
    if GOES_ON.match(next_sentence):
        return True
    is_open = _length(_unfinished_line(before)) >= LONGEST_CHEER
    starts_small = after.startswith("\n") and after.lstrip()[:1].islower()
    # A small letter shows little if its author types no capitals, so any send-off outweighs it.
    sequel = after if (before + after).islower() else next_sentence
    return is_open and starts_small and not OUTCOME.search(sequel)


def _is_under_a_heading(before: str, *, is_last: bool) -> bool:
    """Tell whether a heading may bring in a passage that holds the vote.

    Whoever shows a passage goes on to say why. So for a vote that ends its post, only a brief
    heading close above it counts.
    """
    for heading in HEADING.finditer(before):
        is_near = _length(before[heading.end() :]) <= LONGEST_ASIDE
        is_brief = _length(heading[0]) <= LONGEST_CAPTION
        if (not is_last or (is_near and is_brief)) and not _is_own_heading(heading[0]):
            return True
    return False


def _is_own_heading(words: str) -> bool:
    """Tell whether some words bring in the author's own vote: "Here's my vote:", "So:"."""
    return _only_opens(words) or bool(OWN_HEADING.search(words) and not is_hedged(words))


def _sets_a_scene(sentence: str) -> bool:
    """Tell whether a remark above the vote points at it, or puts it off: "Plan for tomorrow"."""
    is_put_off = _length(sentence) <= LONGEST_ASIDE and ANOTHER_TIME.search(sentence)
    return bool(is_put_off or POINTS_DOWN.search(sentence))


def _only_opens(sentence: str) -> bool:
    return only_opens(open_sentence(sentence), may_be_first_person=False)


def _has_words(sentence: str) -> bool:
    return any(map(str.isalnum, sentence))


def _length(text: str) -> int:
    return len(text.split())
