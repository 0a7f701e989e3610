"""What decides a day."""

from collections.abc import Iterator

from markupsafe import Markup

from daemon.outbound.catalogue import member_key
from daemon.outbound.messages.thread.tally import votes_needed
from daemon.outbound.text import NOTHING, sentences
from daemon.outbound.writer import GameWriter
from engine.ballots.ballot import Ballot
from engine.ballots.spec import Venue
from engine.rules import Elimination


def what_decides(writer: GameWriter, ballot: Ballot, in_full: bool) -> Markup:
    """Say how many votes a ballot needs and, `in_full`, all else that bears on its result."""
    needed = votes_needed(writer, ballot)
    if not in_full or ballot.spec.by_king:
        return needed
    doors = writer.say("page.days.rule.doors") if ballot.options else NOTHING
    return sentences(doors, needed, *_other_rules(writer, ballot))


def _other_rules(writer: GameWriter, ballot: Ballot) -> Iterator[Markup]:
    method = ballot.method
    if not ballot.can_be_hammered:
        yield writer.say("page.days.rule.no_early_end")
    elif method.elimination is Elimination.MAJORITY:
        yield writer.say("thread.rules.voting.then_nobody")
    else:
        yield writer.say("thread.rules.voting.then_most_votes")
    if method.elimination is not Elimination.MAJORITY:
        yield writer.say(member_key("thread.rules.tie", method.tie))
    if ballot.venue is Venue.SECRET:
        yield writer.say("page.days.rule.private")
    if ballot.spec.preset:
        yield writer.say("thread.opening.ballot.preset")
