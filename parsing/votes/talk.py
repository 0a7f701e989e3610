"""Know the signs that a vote is only spoken of, or taken back.

They also sort the hammers that are not plain, which count only if confirmed. One that is merely not
plain is most often meant, so the day is held for its answer. One that `sounds_like_talk` is not
worth stopping the day. A sign that is missing there costs a needless hold, and never a flip.
"""

import re

from parsing import english
from parsing.patterns import all_repeats, any_of
from parsing.votes.sentences import (
    CONDITION,
    DENIAL,
    NEVER_FIRST,
    NEVER_LAST,
    NOT_HERE_AND_NOW,
    NOT_SO,
    REPORT,
    any_word,
    fold,
    last_clause,
    sentences_of,
)

SHORT_LINE = 50
SHORT_SENTENCE = 6  # words

TALK = re.compile(
    rf"(?:n't|'d|\b{any_of(english.INTENTIONS | english.MODALS | english.NEGATIONS)})"  # "I'm not"
    rf"(?:[ -]+{any_of(english.TALK_FILLERS)}\b)*[ -]*$"  # " going to "
)
OPEN_QUOTATION = re.compile(r"""(?<![^\s(\[])(?:["“][^"“”]*|['‘])$""")
UNREAL = re.compile(any_word(english.UNREAL))
SECOND_THOUGHT = any_word(english.VOTE_OPENERS | english.SECOND_THOUGHTS)
ONLY_SECOND_THOUGHTS = re.compile(r"\W*+" + all_repeats(rf"{SECOND_THOUGHT}\W*+"))
# "That is not a real vote", "I'm not voting yet", "Please don't count it"
DENIED_VOTE = re.compile(
    r"(?:^\W*|\b(?:that|this|it|i)(?: one)?(?:'s|'m| is| am| does| do)? ?|\bdo ?)"
    rf"(?:not|n't)(?: {any_of(english.TALK_FILLERS)})* {any_of(english.VOTING)}"
    rf"(?:\W*$|,| {any_of(english.AFTER_VOTING)}\b)"
)
INTRODUCES = re.compile(r"(?:\be\.g\.|\bi\.e\.|\w's|^@\S+)$")  # "e.g.", "Dee's", "@Fay"
ARROW = re.compile(r"\s*(?:\^|<-|\.\.\. ?[a-z]|[-–—] ?[A-Z]\w*,)")  # "^ this", "- Dee, today"

SOMEONE_ELSE = re.compile(rf"\b{any_of(english.OTHERS)}(?: \w+)? $")  # "did you ", "else can "
AS_A_NOUN = re.compile(rf"\b{any_of(english.ARTICLES)} (?:\w+ )?$")  # "the next "
DENIED = re.compile(rf"{NOT_SO}(?: \w+){{0,2}} $")  # "do not ", "never going to "
ASKED = re.compile(r"[^.!\n,]*\?")


def is_talk(before: str) -> bool:
    """Tell whether the words before a verb make it plain talk: denied, supposed or quoted."""
    line = before.rpartition("\n")[2]
    if not line:
        return False
    return bool(OPEN_QUOTATION.search(line) or TALK.search(fold(line[-SHORT_LINE:])))


def takes_back(sentence: str) -> bool:
    """Tell whether a sentence after a vote says that it is not meant: "No, wait", "jk"."""
    rest, denials = DENIAL.subn("", sentence)
    return bool(denials and ONLY_SECOND_THOUGHTS.fullmatch(rest)) or calls_it_unreal(sentence)


def calls_it_unreal(sentence: str) -> bool:
    """Tell whether a sentence says that a vote near it is none: "Not a real vote"."""
    is_short = len(sentence.split()) <= SHORT_SENTENCE
    return bool(DENIED_VOTE.search(sentence) or (is_short and UNREAL.search(sentence)))


def sounds_like_talk(before: str, after: str) -> bool:
    """Tell whether the words next to a vote suppose it, report it, ask it or take it back."""
    above, _, start = before.rpartition("\n")
    lead = last_clause(start.rstrip(": ") + " ")
    if NOT_HERE_AND_NOW.search(lead) or UNREAL.search(lead):
        return True
    if SOMEONE_ELSE.search(lead) or AS_A_NOUN.search(lead) or DENIED.search(lead):
        return True
    if ASKED.match(after) or ARROW.match(after):
        return True
    if not start.strip() and _is_announced_as_talk(above.rstrip().rpartition("\n")[2]):
        return True
    return bool(NEVER_FIRST.match(after)) or _is_disowned(after)


def _is_announced_as_talk(line: str) -> bool:
    """Tell whether the line above leads into the vote, and supposes or reports it."""
    clause = last_clause(line.removesuffix(":"))
    leads_on = line.endswith(":") or NEVER_LAST.search(clause)
    is_supposed = CONDITION.search(clause) or REPORT.search(clause)
    return bool(INTRODUCES.search(line.lower()) or (leads_on and is_supposed))


def _is_disowned(after: str) -> bool:
    """Tell whether the few words after a vote say that it is none: "jk", "not a real vote"."""
    sentences = sentences_of(after)
    if not sentences or len(sentences[0].split()) > SHORT_SENTENCE:
        return False
    return calls_it_unreal(sentences[0])
