"""Votes and names that the bot is unsure of."""

from collections.abc import Collection, Iterator
from enum import Enum, auto

from markupsafe import Markup

from daemon.outbound.catalogue import member_key
from daemon.outbound.messages.words.votes import (
    FIRST_OPTION,
    example_vote,
    form_of_unvote,
    form_of_vote,
)
from daemon.outbound.text import NOTHING, lines, sentences
from daemon.outbound.writer import GameWriter, Writer
from engine import events as ev
from engine.ballots.ballot import Ballot, BallotEntry
from engine.ballots.doubts import likely_votes
from engine.ballots.readings import Doubt, Likely, Pass, Unclear, is_leaving
from engine.ballots.spec import REVEAL, Venue
from engine.roles.role import Slot


class Problem(Enum):
    """Why some words do not count as a choice. Each occasion has a table of their sentences."""

    # Of any name: in a vote, an order or a host's command.
    HOST = auto()
    AMBIGUOUS = auto()
    UNKNOWN_NAME = auto()
    NO_NAME = auto()
    # Of a vote that stays in question, and so is noted under the count.
    UNSURE = auto()
    BROKEN_QUOTE = auto()
    SOUNDS_LIKE_TALK = auto()
    UNKNOWN_OPTION = auto()
    UNMARKED = auto()
    UNMARKED_UNVOTE = auto()
    # Of a vote that is refused, which only its voter is told.
    NO_SUCH_OPTION = auto()
    CANNOT_BE_REVEALED = auto()
    NOT_IN_ROOM = auto()
    SEVERAL_NOT_IN_ROOM = auto()
    SILENCED = auto()
    SEVERAL_SILENCED = auto()
    DEAD = auto()
    SEVERAL_DEAD = auto()
    SELF_VOTE = auto()
    NO_PASSING = auto()
    NOT_IN_RUNOFF = auto()
    LOCKED = auto()


def why_unclear(
    writer: Writer,
    table: str,
    words: Unclear,
    ballot: Ballot | None = None,
    silenced: Collection[Slot] = (),
    **values: object,
) -> Markup:
    """Return the sentence, from a table of them by `Problem`, that says why words do not count."""
    meanings = [*writer.name_list(words.fits), *words.hosts]
    match words.doubt:
        case Doubt.HOST:
            names = writer.all_of(words.hosts)
        case Doubt.DEAD:
            names = writer.all_of(meanings)
        case _:
            names = writer.any_of(meanings)
    key = member_key(table, _problem(words, ballot, silenced))
    return writer.say(key, names=names, text=words.text, **values)


def _problem(words: Unclear, ballot: Ballot | None, silenced: Collection[Slot]) -> Problem:
    meanings = len(words.fits) + len(words.hosts)
    match words.doubt:
        case Doubt.HOST:
            return Problem.HOST
        case Doubt.MARKUP | Doubt.LEAVING:
            return Problem.UNMARKED_UNVOTE if words.is_unvote else Problem.UNMARKED
        case Doubt.QUOTE:
            return Problem.BROKEN_QUOTE
        case Doubt.TALK:
            return Problem.SOUNDS_LIKE_TALK
        case Doubt.SELF_VOTE:
            return Problem.SELF_VOTE
        case Doubt.LOCKED:
            return Problem.LOCKED
        case Doubt.DEAD:
            return _why_no_choice(words, ballot, silenced)
        case Doubt.NAME if meanings == 1 and ballot and ballot.is_strict:
            return Problem.UNSURE
        case Doubt.NAME if meanings:
            return Problem.AMBIGUOUS
        case Doubt.NAME if not words.text:
            return Problem.NO_NAME
        case Doubt.NAME if ballot and ballot.options:
            return Problem.UNKNOWN_OPTION
        case Doubt.NAME | Doubt.SELF:
            return Problem.UNKNOWN_NAME


def _why_no_choice(words: Unclear, ballot: Ballot | None, silenced: Collection[Slot]) -> Problem:
    is_one = len(words.fits) + len(words.hosts) == 1
    if ballot and ballot.options:
        return Problem.NO_SUCH_OPTION
    if ballot and ballot.spec.key == REVEAL:
        return Problem.CANNOT_BE_REVEALED
    if ballot and ballot.spec.runoff:
        return Problem.NOT_IN_RUNOFF
    if Pass.NO_ELIMINATION in words.fits:
        return Problem.NO_PASSING
    if ballot and ballot.venue is Venue.ROOM:
        if is_one:
            return Problem.NOT_IN_ROOM
        return Problem.SEVERAL_NOT_IN_ROOM
    if words.fits[0] in silenced:
        if is_one:
            return Problem.SILENCED
        return Problem.SEVERAL_SILENCED
    if is_one:
        return Problem.DEAD
    return Problem.SEVERAL_DEAD


def vote_questioned(writer: GameWriter, event: ev.VoteQuestioned) -> Markup:
    """Tell a voter why their vote was not counted, and what to do."""
    ballot = writer.phase.ballots[event.ballot]
    answer = why_unclear(
        writer,
        "thread.doubts.answer",
        event.reading,
        ballot,
        writer.phase.silenced,
        voter=writer.name(event.slot),
        post=event.post,
    )
    parts = [sentences(answer, _advice(writer, event.reading, ballot))]
    tried_to_leave = is_leaving(event.reading) or event.reading.doubt is Doubt.LOCKED
    might_think_it_gone = ballot.venue is Venue.SECRET or tried_to_leave
    if might_think_it_gone and event.slot in ballot.votes:
        choice = writer.name(ballot.votes[event.slot])
        parts.append(writer.say("thread.doubts.earlier_vote_stands", choice=choice))
    return lines(*parts)


def _advice(writer: GameWriter, words: Unclear, ballot: Ballot) -> Markup:
    match words.doubt:
        case Doubt.MARKUP | Doubt.LEAVING:
            form = form_of_unvote(writer) if words.is_unvote else form_of_vote(writer)
            return writer.say("thread.doubts.advice.mark_it", form=form)
        case Doubt.TALK if words.fits:
            vote = example_vote(writer, writer.name(words.fits[0]))
            return writer.say("thread.doubts.advice.vote_plainly", vote=vote)
        case Doubt.QUOTE | Doubt.TALK:
            return writer.say("thread.doubts.advice.repeat_it")
        case Doubt.NAME if ballot.options:
            vote = example_vote(writer, FIRST_OPTION)
            return writer.say("thread.doubts.advice.give_letter", vote=vote)
        case Doubt.NAME if ballot.is_strict and len(words.fits) == 1:
            vote = example_vote(writer, writer.name(words.fits[0]))
            return writer.say("thread.doubts.advice.confirm_name", vote=vote)
        case Doubt.NAME | Doubt.SELF:
            return writer.say("thread.doubts.advice.give_name")
        case Doubt.HOST | Doubt.DEAD | Doubt.SELF_VOTE | Doubt.LOCKED:
            return NOTHING


def doubt_notes(
    writer: Writer, ballot: Ballot, silenced: Collection[Slot] = (), omit: Collection[int] = ()
) -> Iterator[Markup]:
    """Yield the notes under a count: on each likely vote, and then on each unclear one.

    `omit` has the places of those that need none.
    """
    for place in [*likely_votes(ballot), *ballot.questions.values()]:
        if place not in omit:
            yield doubt_note(writer, ballot.entries[place], ballot, silenced)


def doubt_note(
    writer: Writer, entry: BallotEntry, ballot: Ballot | None, silenced: Collection[Slot]
) -> Markup:
    """Say how a likely vote was read, or why an unclear one is not counted."""
    voter = writer.name(entry.voter)
    reading = entry.reading
    if isinstance(reading, Unclear):
        return why_unclear(
            writer, "thread.doubts.note", reading, ballot, silenced, voter=voter, post=entry.post
        )
    assert isinstance(reading, Likely)
    choice = writer.name(reading.choice)
    if reading.text == choice:
        key = "thread.doubts.likely_by_name"
    else:
        key = "thread.doubts.likely"
    return writer.say(key, voter=voter, text=reading.text, post=entry.post, choice=choice)
