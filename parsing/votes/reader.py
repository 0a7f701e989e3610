"""Decide what a post's votes mean, given the names, the markup rule and the settled nicknames."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from engine.ballots.ballot import Ballot, BallotEntry
from engine.ballots.outcomes import would_hammer
from engine.ballots.readings import (
    Choice,
    Doubt,
    Likely,
    Reading,
    Unclear,
    choice_of,
    nickname,
    possible_choices,
)
from engine.posts import PostRef
from engine.roles.role import Slot
from parsing import english
from parsing.message import Run
from parsing.names.lookup import LONGEST_NAME, Match, Names
from parsing.own_words import OwnWords
from parsing.patterns import any_of
from parsing.typed_tags import QuoteRisk
from parsing.vocabulary import Vocabulary
from parsing.votes import standing
from parsing.votes.hammer import HammerJudge
from parsing.votes.other_languages import VoteGlossary, is_plain_hammer
from parsing.votes.statements import (
    Phrasing,
    Prominence,
    Statement,
    StatementFinder,
    starts_of,
    whole_name_at_start,
)
from parsing.votes.talk import is_talk, sounds_like_talk

MOST_STATEMENTS = 20  # of one post; only the last stands anyway

# ", I need to reread" or "for now", after an unvote
UNVOTE_REMARK = re.compile(rf"[.,;!(]|{any_of(english.UNVOTE_REMARKS)}\b", re.I)
MORE_TIME = re.compile(rf"\b{any_of(english.MORE_TIME)}\b", re.I)
REMARK = re.compile(r"[,;!?(\[]|\.[ .]| [-–—]|$")
OTHER_VERB = re.compile(rf"{any_of(english.OTHER_VOTE_VERBS)}(?!(?<=\w)\w) ?(?P<name>.+)", re.I)
BROKEN_TAG = re.compile(r"\[\\\w+\]")  # "[\b]", which some moderators refuse

IN_BROKEN_QUOTE = "it may be in a broken quote"
SOUNDS_LIKE_TALK = "it reads as talk about a vote"
NOT_MARKED = "it is not marked as a vote"


class Markup(StrEnum):
    """The markup rule is the least that a game asks of a vote."""

    TAG = "tag"
    MARKED = "marked"
    PLAIN = "plain"


LEAST_PROMINENCE = {
    Markup.TAG: Prominence.TAG,
    Markup.MARKED: Prominence.BOLD,
    Markup.PLAIN: Prominence.OWN_LINE,
}


class ReadVote(NamedTuple):
    """Holds what a vote or unvote was read as, the words that were read, and the reason."""

    reading: Reading
    text: str
    reason: str


class Scan(NamedTuple):
    """Holds what is known of a post's votes without the ballot or any earlier post."""

    own: OwnWords
    statements: list[Statement]


@dataclass(frozen=True)
class VoteReader:
    """Reads one game's votes."""

    names: Names
    markup: Markup
    words: Vocabulary
    for_hammer: bool = False  # the vote would end the day, so it must be plainer still
    author: Slot | None = None  # of the hammer, who may sign it

    @cached_property
    def _glossary(self) -> VoteGlossary:
        return VoteGlossary(self.words, self.names)

    def read_for(
        self,
        ballot: Ballot,
        voter: Slot,
        post: PostRef,
        runs: Sequence[Run],
        nicknames: Mapping[str, Choice],
    ) -> list[ReadVote]:
        """Read a post as `read` does, but by the stricter rule if its vote cannot be undone."""
        return self.read_scan_for(ballot, voter, post, self.scan(OwnWords(runs)), nicknames)

    def read_scan_for(
        self,
        ballot: Ballot,
        voter: Slot,
        post: PostRef,
        scan: Scan,
        nicknames: Mapping[str, Choice],
    ) -> list[ReadVote]:
        """Do as `read_for` does, for a post that has been scanned already."""
        if ballot.method.locked:
            return replace(self, for_hammer=True, author=voter)._read_scan(scan, nicknames)
        votes = self._read_scan(scan, nicknames)
        # A refusal on a secret ballot must not show that the vote would have been the hammer.
        if ballot.is_strict or not votes:
            return votes
        if not would_hammer(ballot, BallotEntry(voter, votes[-1].reading, post)):
            return votes
        return replace(self, for_hammer=True, author=voter)._read_scan(scan, nicknames)

    def read(self, runs: Sequence[Run], nicknames: Mapping[str, Choice]) -> list[ReadVote]:
        """Return the post's last vote or unvote; before a vote, also any unvote that came first.

        `nicknames` has the nicknames from earlier posts.
        """
        return self._read_scan(self.scan(OwnWords(runs)), nicknames)

    def scan(self, own: OwnWords) -> Scan:
        """Find the places where a post seems to vote or unvote."""
        return Scan(own, StatementFinder(own, self.words, self.names, self._glossary).find())

    def _read_scan(self, scan: Scan, nicknames: Mapping[str, Choice]) -> list[ReadVote]:
        own, statements = scan
        if not statements:
            return self._refuse_other_verb(own)
        least = LEAST_PROMINENCE[self.markup]
        marked = [statement for statement in statements if statement.prominence >= least]
        votes = self._read_marked(marked[-MOST_STATEMENTS:], nicknames)
        if votes and self._is_outweighed(votes, statements[-1]):
            votes[-1] = _only_likely(votes[-1], "among other votes", may_be_talk=True)
        if not votes or votes[-1].reading is None:
            unmarked = _surely_own(
                [statement for statement in statements if statement.prominence < least]
            )
            if unmarked and (refusal := self._refuse(unmarked[-1], has_unvoted=bool(votes))):
                votes.append(self._as_typed(refusal, unmarked[-1]))
        return _standing_votes(votes)

    def _refuse_other_verb(self, own: OwnWords) -> list[ReadVote]:
        """Tell the author of "Hammer: Bob" or "voting Bob" that it did not count."""
        found = OTHER_VERB.fullmatch(own.text.strip().rpartition("\n")[2])
        named = found and self.names.find(found["name"], in_full=True)
        if not found or not isinstance(named, int):
            return []
        refusal = Unclear(found["name"], (named,), doubt=Doubt.MARKUP)
        return [ReadVote(refusal, found["name"], NOT_MARKED)]

    def _is_outweighed(self, votes: list[ReadVote], last: Statement) -> bool:
        """Tell whether an unvote without markup follows the vote, or a hammer is one of a list."""
        if last.is_unvote and last.prominence < LEAST_PROMINENCE[self.markup]:
            return True
        return self.for_hammer and sum(vote.reading is not None for vote in votes) > 1

    def _read_marked(
        self, statements: list[Statement], nicknames: Mapping[str, Choice]
    ) -> list[ReadVote]:
        """Return the votes and unvotes among statements that meet the game's markup rule."""
        found = []
        # Words that are surely the author's own outweigh any that may be quoted.
        for statement in _surely_own(statements) or statements:
            if statement.is_unvote:
                vote = self._read_unvote(statement)
            else:
                vote = self._read_vote(statement, nicknames)
            if vote:
                found.append((statement, self._as_typed(vote, statement)))
        if not any(_is_firm(statement, vote) for statement, vote in found):
            return [vote for _, vote in found]
        first, _ = found[0]
        return [vote for statement, vote in found if not _yields_to_firm(statement, vote, first)]

    def _as_typed(self, vote: ReadVote, statement: Statement) -> ReadVote:
        """Return a vote that quotes its author's words, and never a glossary's English."""
        if vote.text in statement.typed:
            return vote
        reading = vote.reading
        if isinstance(reading, Likely | Unclear) and reading.text not in statement.typed:
            reading = replace(reading, text=statement.typed[:LONGEST_NAME])
        return ReadVote(reading, statement.typed, vote.reason)

    def _read_unvote(self, statement: Statement) -> ReadVote | None:
        if not self._is_meant_as_unvote(statement):
            return None
        if statement.quote_risk is QuoteRisk.HIGH:
            return ReadVote(Unclear("", doubt=Doubt.QUOTE), "", IN_BROKEN_QUOTE)
        return ReadVote(None, statement.target, "an unvote")

    def _read_vote(self, statement: Statement, nicknames: Mapping[str, Choice]) -> ReadVote | None:
        target = statement.target
        reading, reason = self._match(target, nicknames)
        if target.lower().strip(" .!") in english.NO_VOTE and not self._is_whole_name(target):
            return self._read_unvote(statement)
        if not self._is_meant_as_vote(statement, reading):
            return None
        if statement.quote_risk is QuoteRisk.HIGH:
            unclear = Unclear(target, possible_choices(reading), doubt=Doubt.QUOTE)
            return ReadVote(unclear, target, IN_BROKEN_QUOTE)
        vote = ReadVote(reading, target, reason)
        if isinstance(reading, Unclear):
            return vote
        choice = reading.choice if isinstance(reading, Likely) else reading
        after = self._remark(target, choice) + statement.after
        if flaw := self._flaw(statement, after, choice):
            is_wary = self.for_hammer or not self.words.language.is_english
            if is_wary and sounds_like_talk(statement.before, after):
                unclear = Unclear(target, (choice,), doubt=Doubt.TALK)
                return ReadVote(unclear, target, SOUNDS_LIKE_TALK)
            return _only_likely(vote, flaw, may_be_talk=True)
        if self._is_loosely_worded(statement):
            return _only_likely(vote, "loosely worded", may_be_talk=False)
        return vote

    def _match(self, target: str, nicknames: Mapping[str, Choice]) -> Match:
        """Match the target to a name or, where that is not sure, to a settled nickname."""
        match = self.names.match(target)
        reading = match.reading
        if not isinstance(reading, Likely | Unclear):
            return match
        name = whole_name_at_start(target, self.names)
        if name and name != target and standing.CLOSERS.fullmatch(target, len(name)):
            return self.names.match(name)  # "cid i guess"
        choice = nicknames.get(nickname(reading.text))
        if choice is None:
            if _names_nobody(reading) and name:
                named = self.names.find(name, in_full=True)
                assert not isinstance(named, Unclear)
                return Match(Likely(reading.text, named), "a name, and a remark")
            return match
        # Where its letters point the same way, there are two signs of one player.
        if choice == choice_of(reading):
            return Match(choice, "a settled nickname")
        return Match(Likely(reading.text, choice), "a settled nickname")

    def _is_meant_as_unvote(self, statement: Statement) -> bool:
        """Tell an unvote from words addressed to someone else, such as "Unvote him, please"."""
        if statement.phrasing is Phrasing.FORMAL:
            return True
        if statement.phrasing is Phrasing.NO_COLON:
            if statement.prominence >= Prominence.BOLD:
                return True
            is_own_line = statement.prominence is Prominence.OWN_LINE
            if is_own_line and UNVOTE_REMARK.match(statement.target):
                return True
        name = statement.target.strip(" .,;!/&").removesuffix("and").strip(" ,")
        return not name or not isinstance(self.names.find(name), Unclear)

    def _is_meant_as_vote(self, statement: Statement, reading: Choice | Likely | Unclear) -> bool:
        """Tell a vote from talk: with no colon, "Vote Wiley" looks like "Vote wisely"."""
        if _names_nobody(reading) and (
            MORE_TIME.search(statement.target)
            or _is_amid_words(statement)
            or is_talk(statement.before)
        ):
            return False
        if statement.phrasing is Phrasing.FORMAL or self._is_whole_name(statement.target):
            return True
        if self._begins_with_everyday_word(statement.target):
            return False
        if not isinstance(reading, Unclear | Likely):
            return True
        if statement.prominence < Prominence.BOLD or statement.phrasing is Phrasing.LOOSE:
            return False
        return 1 <= len(statement.target.split()) <= 3

    def _flaw(self, statement: Statement, after: str, choice: Choice) -> str:
        """Return why a vote may be only talk, however plainly it fits one name; or ""."""
        if statement.quote_risk is not QuoteRisk.NONE or BROKEN_TAG.search(statement.target):
            return "beside a broken tag"
        flaw = standing.flaw(statement.before, after, self._form_of(statement))
        if flaw or not self.for_hammer:
            return flaw
        if not self.words.language.is_english and not is_plain_hammer(statement.before, after):
            return "among words in another language"
        judge = HammerJudge(
            self.names, self.author, choice, statement.target, statement.follows_unvote
        )
        if not judge.is_plain(statement.before, after, self._form_of(statement)):
            return "in a post that may only show it"
        return ""

    def _form_of(self, statement: Statement) -> standing.Form:
        is_bold = statement.prominence is Prominence.BOLD
        is_in_tag = statement.prominence is Prominence.TAG
        return standing.Form(
            has_colon=statement.phrasing is not Phrasing.NO_COLON,
            is_marked=is_bold or is_in_tag,
            is_emphatic=is_in_tag or (is_bold and statement.follows_unvote),
            is_hammer=self.for_hammer,
        )

    def _remark(self, target: str, choice: Choice) -> str:
        """Return what follows the name in a target."""
        if target.isalnum() or self.names.is_written_out(target):
            return ""
        name = whole_name_at_start(target, self.names)
        if not name:
            name = next(
                (start for start in starts_of(target) if self.names.find(start) == choice), ""
            )
        if name:
            return target[len(name) :]
        remark = REMARK.search(target)
        assert remark
        return target[remark.start() :]

    def _is_loosely_worded(self, statement: Statement) -> bool:
        target = statement.target
        if statement.phrasing is Phrasing.LOOSE:
            return True
        if self._begins_with_everyday_word(target):
            return not self._is_whole_name(target)
        if statement.phrasing is Phrasing.FORMAL or statement.prominence >= Prominence.BOLD:
            return False
        return not whole_name_at_start(target, self.names)

    def _begins_with_everyday_word(self, target: str) -> bool:
        """Tell whether the first word is one that follows "vote" in talk, as "now" does."""
        words = target.lower().split()
        is_everyday = bool(words) and words[0].strip(".,!:") in english.NOT_VOTE_TARGETS
        return is_everyday and not self.names.are_initials(target)

    def _is_whole_name(self, text: str) -> bool:
        return not isinstance(self.names.find(text, in_full=True), Unclear)

    def _refuse(self, statement: Statement, *, has_unvoted: bool) -> ReadVote | None:
        """Return a refusal if a statement is plainly meant, and lacks only the game's markup."""
        stands_out = statement.prominence > Prominence.MID_LINE
        if statement.is_unvote:
            if stands_out and not has_unvoted and self._is_meant_as_unvote(statement):
                return ReadVote(Unclear("", doubt=Doubt.MARKUP), "", NOT_MARKED)
            return None
        target = statement.target
        if statement.phrasing is Phrasing.FORMAL:
            named = self.names.find(target)
        elif statement.phrasing is Phrasing.NO_COLON and stands_out:
            named = self.names.find(target, in_full=True)
        else:
            return None
        if isinstance(named, Unclear):
            return None
        return ReadVote(Unclear(target, (named,), doubt=Doubt.MARKUP), target, NOT_MARKED)


def _only_likely(vote: ReadVote, flaw: str, *, may_be_talk: bool) -> ReadVote:
    reading = vote.reading
    if reading is None or isinstance(reading, Unclear):
        return vote
    if not isinstance(reading, Likely):
        reading = Likely(vote.text, reading)
    if may_be_talk:
        reading = replace(reading, may_be_talk=True)
    return ReadVote(reading, vote.text, f"{vote.reason}, {flaw}")


def _names_nobody(reading: Reading) -> bool:
    return isinstance(reading, Unclear) and reading.doubt is Doubt.NAME and not reading.fits


def _is_amid_words(statement: Statement) -> bool:
    """Tell whether a sentence runs right through it, as in "use the [vote]tags[/vote] here"."""
    return statement.before.rstrip(" ")[-1:].isalpha() and statement.after.lstrip(" ")[:1].islower()


def _surely_own(statements: list[Statement]) -> list[Statement]:
    return [statement for statement in statements if statement.quote_risk is QuoteRisk.NONE]


def _is_firm(statement: Statement, vote: ReadVote) -> bool:
    """Tell whether this is a formal vote that surely names a player."""
    return statement.phrasing is Phrasing.FORMAL and isinstance(vote.reading, int)


def _yields_to_firm(statement: Statement, vote: ReadVote, first: Statement) -> bool:
    """Tell whether this is too weak to displace a firm vote, as the heading "Vote patterns" is."""
    reading = vote.reading
    if isinstance(reading, Unclear) and reading.doubt is Doubt.TALK:
        return True
    if isinstance(reading, Unclear):
        return _names_nobody(reading) and statement.phrasing is not Phrasing.FORMAL
    if isinstance(reading, Likely):
        return statement.prominence < min(first.prominence, Prominence.BOLD)
    return False


def _standing_votes(votes: list[ReadVote]) -> list[ReadVote]:
    """Return the last vote or unvote; before a vote, also the last unvote."""
    if not votes:
        return []
    last = votes[-1]
    unvotes = [vote for vote in votes if vote.reading is None]
    if unvotes and last.reading is not None:
        return [unvotes[-1], last]
    return [last]
