"""The sentences of dusk.md: how the day's votes came out."""

from collections.abc import Iterator

from markupsafe import Markup

from daemon.outbound.messages.thread.tally import vote_count
from daemon.outbound.text import NOTHING, lines
from daemon.outbound.writer import GameWriter
from engine import events as ev
from engine.ballots.ballot import Ballot
from engine.ballots.outcomes import Grounds, Outcome
from engine.ballots.readings import Pass
from engine.ballots.spec import Venue
from engine.rules import Tie


def dusk(writer: GameWriter, event: ev.DayEnded) -> dict[str, object]:
    """Return the parts of dusk.md."""
    ballots = []
    for key, outcome in event.outcomes.items():
        result = lines(*_result(writer, writer.phase.ballots[key], outcome))
        ballots.append({"vote_count": vote_count(writer, key), "result": result})
    rooms_are_over = writer.say("thread.dusk.over") if writer.phase.has_rooms else NOTHING
    return {"ballots": ballots, "rooms_are_over": rooms_are_over}


def _result(writer: GameWriter, ballot: Ballot, outcome: Outcome) -> Iterator[Markup]:
    if ballot.venue is not Venue.ROOM:  # for rooms, it is said once, after both
        yield writer.say("thread.dusk.vote_over" if outcome.undecided else "thread.dusk.over")
    if outcome.option:
        yield writer.say(_option_key(ballot, outcome), option=writer.name(outcome.option))
    elif outcome.grounds is Grounds.TIE:
        yield from _tie(writer, ballot, outcome)
    else:
        players = writer.names_in_text(outcome.eliminated)
        yield writer.say(_outcome_key(ballot, outcome), players=players)
    if outcome.modifiers_mattered:
        yield writer.say("thread.dusk.swayed")


def _option_key(ballot: Ballot, outcome: Outcome) -> str:
    match outcome.grounds:
        case Grounds.NO_VOTES:
            return "thread.dusk.option.no_votes"
        case Grounds.TIE if ballot.method.tie is Tie.RANDOM:
            return "thread.dusk.option.tie_drawn"
        case Grounds.TIE:
            return "thread.dusk.option.tie_first"
        case _:
            return "thread.dusk.option.chosen"


def _tie(writer: GameWriter, ballot: Ballot, outcome: Outcome) -> Iterator[Markup]:
    tied = writer.names(outcome.leaders)
    if ahead := outcome.ahead_of_the_tie:
        yield writer.say("thread.dusk.most_votes", players=writer.names_in_text(ahead))
        yield writer.say("thread.dusk.tie.tied_behind", choices=tied)
    else:
        yield writer.say("thread.dusk.tie.tied", choices=tied)
    chosen = [slot for slot in outcome.eliminated if slot not in ahead]
    key = _tie_key(ballot, is_broken=bool(chosen), is_behind=bool(ahead))
    yield writer.say(key, choice=writer.names_in_text(chosen or (Pass.NO_ELIMINATION,)))


def _tie_key(ballot: Ballot, is_broken: bool, is_behind: bool) -> str:
    match ballot.method.tie:
        case Tie.RUNOFF:
            return "thread.dusk.tie.runoff"
        case Tie.NOBODY | Tie.ROLE if is_behind and not is_broken:
            return "thread.dusk.tie.nobody_else"
        case Tie.RANDOM:
            return "thread.dusk.tie.random"
        case Tie.FIRST:
            return "thread.dusk.tie.first"
        case Tie.ALL:
            return "thread.dusk.tie.all"
        case Tie.NOBODY:
            return "thread.dusk.tie.nobody"
        case Tie.ROLE if is_broken:
            return "thread.dusk.tie.tiebreaker"
        case Tie.ROLE:
            return "thread.dusk.tie.no_tiebreaker"


def _outcome_key(ballot: Ballot, outcome: Outcome) -> str:
    has_king = ballot.spec.by_king
    if outcome.grounds is Grounds.RULING:
        return "thread.dusk.ruled" if outcome.eliminated else "thread.dusk.ruled_no_elimination"
    if ballot.spec.round > 1 and outcome.grounds in (Grounds.NO_VOTES, Grounds.NO_MAJORITY):
        return "thread.dusk.further_vote_undecided"
    if outcome.grounds is Grounds.NO_VOTES:
        if has_king:
            return "thread.dusk.king.no_votes"
        return "thread.dusk.no_votes"
    if outcome.grounds is Grounds.NO_MAJORITY:
        return "thread.dusk.no_majority"
    if not outcome.eliminated:
        if has_king:
            return "thread.dusk.king.no_elimination"
        return "thread.dusk.no_elimination"
    if outcome.grounds is Grounds.PLEA:
        return "thread.dusk.plea"
    if has_king:
        return "thread.dusk.king.chose"
    if outcome.grounds is Grounds.HAMMER:
        return "thread.dusk.hammered"
    return "thread.dusk.most_votes"
