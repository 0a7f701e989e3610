"""Tell whether a vote stands as a statement of its own. Only such a vote can be sure.

Its sentence must hold only plain words, no line may run into it or on from it, and it must not be
taken back. Markup is a sign of intent, so a marked vote is allowed more, unless it is the hammer.
"""

import re
from typing import NamedTuple

from parsing import english
from parsing.patterns import all_repeats, any_of
from parsing.votes.sentences import (
    CLAUSE_END,
    CONDITION,
    NEVER_FIRST,
    NEVER_LAST,
    NOT_HERE_AND_NOW,
    OUTCOME,
    REPORT,
    SENTENCE_END,
    SMILEY,
    UP_TO_CONCLUSION,
    any_word,
    fold,
    is_hedged,
    last_clause,
    only_opens,
    open_sentence,
    sentences_of,
)
from parsing.votes.talk import calls_it_unreal, is_talk, takes_back

WRAP_WIDTH = 60  # a line this long may have been broken by a mail program
MOST_LATER_SENTENCES = 3

BULLET = re.compile(r"\s*(?:[-*•>]|\(?(?:\d\d?|[a-h])[.)])\s+$")  # "- ", "> ", "2. ", "(b) "
LIST_UNDER_A_COLON = re.compile(r":\s*(?:\n[^\n.!?]{1,50})+$")
CITATION = re.compile(r"(?:\bpost|\bpage|#) ?\d+\W*$")  # "Ann, post 12"
SPEAKER = re.compile(r"(?<!\w)(?:i|ill|im)(?!\w)")
NEXT_STEP = re.compile(r"\W*(?:and )?then\b")  # after "You have an hour."
OWN_HEADING = re.compile(any_word(english.OWN_HEADINGS))

NOTE = r"(?:[le] ?[-−] ?\d|x\d)"  # "E-1"
# What may stand between the name and a reason, or the end of the sentence.
CLOSERS = re.compile(
    all_repeats(rf"{SMILEY}|(?:{NOTE}|{any_of(english.VOTE_CLOSERS)})\b|[^\w\n?\"”.!]|\.\.+"), re.I
)
REASON = re.compile(any_word(english.REASONS), re.I)
SUBJECT = re.compile(rf"(?:but )?{any_word(english.SUBJECTS)}", re.I)
JOINT = re.compile(any_word(english.JOINTS))
NEW_SENTENCE = re.compile(r" +[A-Z][a-z]+ [a-z]")
VERDICT = re.compile(r" (?:is|was|isn't) ")  # "Vote: Bob for lurking is lazy"

TURN = re.compile(rf"\W*{any_word(english.TURNS)}")


class Form(NamedTuple):
    """A vote's form says how much it may share its sentence, and its paragraph, with."""

    has_colon: bool  # or a tag
    is_marked: bool
    is_emphatic: bool = False  # it is in a tag, or marked and straight after an unvote
    is_hammer: bool = False


def flaw(before: str, after: str, form: Form) -> str:
    """Return why a vote is no statement of its own, or "" if it is one.

    `before` is the author's text up to the verb, and `after` their text from the end of the name.
    """
    above, _, start = before.rpartition("\n")
    end, _, below = after.partition("\n")
    if start and not _starts_plainly(start, form):
        return "after other words in its sentence"
    if end and not _ends_plainly(end, form):
        return "before other words in its sentence"
    if above and not SENTENCE_END.search(start) and _runs_into_it(above, form):
        return "under a line that leads into it"
    if below and not SENTENCE_END.search(end) and _goes_on(below, form):
        return "over a line that goes on from it"
    if (before or after) and _is_taken_back(before, after, form):
        return "beside words that may take it back"
    return ""


def _starts_plainly(start: str, form: Form) -> bool:
    if is_talk(start) or (BULLET.match(start) and _is_wary(form)):
        return False
    return _is_plain_lead(open_sentence(start), form)


def _is_plain_lead(lead: str, form: Form) -> bool:
    """Tell whether a vote's sentence may begin with these words."""
    own_part = UP_TO_CONCLUSION.sub("", lead)  # what follows "he lied, so"
    if _is_wary(form):
        is_elsewhere = NOT_HERE_AND_NOW.search(lead) or NEXT_STEP.match(lead)
        return not is_elsewhere and only_opens(own_part, may_be_first_person=form.has_colon)
    clause = last_clause(own_part.rstrip(": "))
    if form.is_emphatic:
        return not NOT_HERE_AND_NOW.search(clause)
    if CONDITION.search(lead) or REPORT.search(lead) or NOT_HERE_AND_NOW.search(own_part):
        return False
    if only_opens(clause, may_be_first_person=True) or lead.rstrip().endswith((",", " but")):
        return True
    # Bold with a colon may also follow a clause that lacks only its full stop.
    is_whole = lead.rstrip()[-1:].isalpha() and not NEVER_LAST.search(clause)
    return form.has_colon and is_whole and not is_hedged(clause)


def _ends_plainly(end: str, form: Form) -> bool:
    """Tell whether the name is followed by nothing, a new sentence or a reason."""
    rest = CLOSERS.sub("", end, count=1)
    if not rest or rest[0] in ".!":
        return True
    if rest[0] in '?"”':
        return False
    clause = fold(CLAUSE_END.split(rest)[0])
    if form.is_emphatic and not _is_wary(form):
        if NEW_SENTENCE.match(end):
            return True
        return not NOT_HERE_AND_NOW.match(clause) and not clause.startswith("not ")
    if NEVER_FIRST.match(clause) or CONDITION.match(clause):
        return False
    if not _is_wary(form):
        if form.has_colon and not JOINT.match(clause):
            return not NOT_HERE_AND_NOW.search(clause) and not clause.startswith("not ")
        return bool(REASON.match(rest) or rest[:2].istitle() or SUBJECT.match(rest))
    if form.is_emphatic and NEW_SENTENCE.match(end) and not NOT_HERE_AND_NOW.match(clause):
        return True  # the tag ends its sentence, as a full stop would
    sentence = fold(rest.partition(". ")[0])
    if "?" in sentence or NOT_HERE_AND_NOW.search(sentence) or CITATION.search(sentence):
        return False
    if form.is_emphatic and clause.isalpha() and not is_hedged(clause):
        return True  # one word of cheer, after the site's own tag
    if clause.startswith("for ") and VERDICT.search(clause):
        return False
    # Without its colon, "Vote Bob, you lose" may be advice.
    is_new_clause = (
        form.has_colon and (form.is_emphatic or not form.is_hammer) and SUBJECT.match(rest)
    )
    return bool(REASON.match(rest) or rest[:2].istitle() or is_new_clause)


def _runs_into_it(above: str, form: Form) -> bool:
    """Tell whether the line above is left open, so that the vote may finish its sentence."""
    line = above.rstrip().rpartition("\n")[2].strip()
    lead = open_sentence(line)
    if not lead:
        return False
    if not _is_wary(form):
        return line.endswith(":") and bool(REPORT.search(lead) or CITATION.search(lead))
    if _is_plain_lead(lead, form):
        return False
    own_part = UP_TO_CONCLUSION.sub("", lead)
    if form.is_emphatic and SPEAKER.search(own_part) and not is_hedged(own_part):
        return False  # "I am following my gut:", over the site's own tag
    if line.endswith(":"):
        return not OWN_HEADING.search(lead) or is_hedged(lead)
    if NEVER_LAST.search(lead) or CITATION.search(lead):
        return True
    if above.endswith("\n"):  # a blank line parts them
        return False
    may_be_wrapped = not form.is_marked and (len(line) >= WRAP_WIDTH or not form.has_colon)
    return may_be_wrapped or bool(LIST_UNDER_A_COLON.search(above))


def _goes_on(below: str, form: Form) -> bool:
    """Tell whether the vote's sentence goes on in the next line."""
    if not form.is_marked and below[0].islower():
        return not _ends_plainly(below.partition("\n")[0], form)
    return bool(NEVER_FIRST.match(below) or (_is_wary(form) and CONDITION.match(below)))


def _is_taken_back(before: str, after: str, form: Form) -> bool:
    """Tell whether a sentence near a vote says that it is not meant."""
    later = sentences_of(after)
    if not _is_wary(form):
        return any(map(takes_back, later[:1]))
    if any(map(takes_back, later[:MOST_LATER_SENTENCES])):
        return True
    if form.is_hammer and later and TURN.match(later[0]) and not OUTCOME.search(later[0]):
        return True
    return any(map(calls_it_unreal, sentences_of(before)[-1:]))


def _is_wary(form: Form) -> bool:
    return form.is_hammer or not form.is_marked
