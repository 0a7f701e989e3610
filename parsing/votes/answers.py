"""Read what a voter answers when asked about their vote.

An answer can release a hammer, so it must be plain. A denial only calls the hosts.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto

from engine.ballots.readings import Choice, Unclear
from parsing import english
from parsing.message import Mark, Run
from parsing.names.lookup import Names
from parsing.own_words import own_lines
from parsing.patterns import any_of
from parsing.votes.hammer import HammerJudge
from parsing.votes.sentences import SENTENCE_END
from parsing.votes.standing import Form, flaw
from parsing.votes.statements import starts_of

MOST_LINES = 20
LONGEST_LINE = 500
MOST_WORDS_IN_A_PROTEST = 5  # unless it speaks of the vote

STRICTEST = Form(has_colon=False, is_marked=False, is_hammer=True)

ADDRESSEE = (
    rf"(?:(?:@\w+|{any_of(english.VOTE_OPENERS | english.BARE_NEGATIONS)})\W+)?"  # "Sorry, "
)
CONFIRMATION = r"(?:i )?confirm(?:ed)?(?: (?:my |the )?vote)?"
AGREEMENT = rf"(?:{any_of(english.YES)}|{CONFIRMATION})"
# "@mod yes, confirmed!"
ONLY_AGREEMENT = re.compile(rf"(?:@\w+\W+)?(?:{AGREEMENT}[\s.,!]*){{1,2}}", re.I)
ONLY_CONFIRMATION = re.compile(rf"(?:@\w+\W+)?{CONFIRMATION}[.!]*", re.I)
MEANT = re.compile(rf"{ADDRESSEE}I meant ", re.I)
YES_BEFORE_NAME = re.compile(rf"^{AGREEMENT}\W+", re.I)
DISAGREEMENT = re.compile(rf"n['’]t\b|\b{any_of(english.DISAGREEMENTS)}\b", re.I)
ABOUT_A_READING = re.compile(rf"^\W*no\b|\b{any_of(english.ABOUT_A_READING)}\b", re.I)


class Answer(Enum):
    """An answer says whether the voter agrees with how their vote was read."""

    YES = auto()
    NO = auto()


def read_answer(
    runs: Sequence[Run], names: Names, fits: Sequence[Choice], after_a_question: bool = False
) -> Choice | Answer | None:
    """Read the answer of a voter who was asked: "I meant Bob", "yes", or a name that `fits`.

    `after_a_question` says that another player has just asked something, so "yes" may be for them.
    """
    lines = [line[:LONGEST_LINE] for line in own_lines(runs)[:MOST_LINES]]
    lines = names.spared_by(names.language.for_answers).lines(lines)
    answer = _explicit_answer(lines, names, fits)
    # Among other words, "yes" or a name may answer anything.
    if (
        answer is None
        and len(lines) == 1
        and not _answers_someone_else(runs, names, after_a_question)
    ):
        answer = _short_answer(lines[0], names, fits)
    if answer is None and any(_is_protest(line, names, fits) for line in lines):
        return Answer.NO
    return answer


def _explicit_answer(
    lines: list[str], names: Names, fits: Sequence[Choice]
) -> Choice | Answer | None:
    """Read a line that says "I confirm" or "I meant Bob", if it stands as a vote must."""
    for number, line in enumerate(lines):
        answer: Choice | Answer | None = None
        remark = ""
        if ONLY_CONFIRMATION.fullmatch(line):
            answer = Answer.YES
        elif meant := MEANT.match(line):
            answer, remark = _name_and_remark(line[meant.end() :], names)
        if answer is not None:
            before = "\n".join([*lines[:number], ""])
            after = "\n".join([remark, *lines[number + 1 :]])
            target = next(iter(fits), None) if isinstance(answer, Answer) else answer
            judge = HammerJudge(names, voter=None, target=target)
            if not flaw(before, after, STRICTEST) and judge.is_plain(before, after, STRICTEST):
                return answer
    return None


def _name_and_remark(text: str, names: Names) -> tuple[Choice | None, str]:
    for start in starts_of(text):
        named = names.find(start)
        if not isinstance(named, Unclear) and names.match(text).reading == named:
            return named, text[len(start) :]
    return None, text


def _short_answer(line: str, names: Names, fits: Sequence[Choice]) -> Choice | Answer | None:
    if ONLY_AGREEMENT.fullmatch(line):
        return Answer.YES
    # The name must stand alone. With a remark, it is whom the post is addressed to.
    named = names.find(YES_BEFORE_NAME.sub("", line))
    if not isinstance(named, Unclear) and named in fits and "?" not in line:
        return named
    return None


def _answers_someone_else(runs: Sequence[Run], names: Names, after_a_question: bool) -> bool:
    """Tell whether the post quotes, or else follows, words that cannot be the bot's question."""
    quoted = " ".join(run.text for run in runs if Mark.QUOTED in run.marks)
    if quoted.strip():
        return not ABOUT_A_READING.search(names.language.for_answers.text(quoted))
    return after_a_question


def _is_protest(line: str, names: Names, fits: Sequence[Choice]) -> bool:
    """Tell a denial of the vote from a "not" in talk of something else."""
    if line.endswith("?"):
        return False
    for sentence in SENTENCE_END.split(line):
        if not DISAGREEMENT.search(sentence):
            continue
        words = sentence.split()
        if len(words) <= MOST_WORDS_IN_A_PROTEST or ABOUT_A_READING.search(sentence):
            return True
        if any(names.find(word, in_full=True) in fits for word in words):
            return True
    return False
