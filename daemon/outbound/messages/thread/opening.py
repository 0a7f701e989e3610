"""The sentences of phase_start.md, the post that opens a phase."""

from collections.abc import Iterator

from markupsafe import Markup

from daemon.outbound.colours import in_side_colour
from daemon.outbound.messages.thread.clock import new_deadline
from daemon.outbound.messages.thread.day_rules import IN_EVERY_TALLY, other_rules
from daemon.outbound.messages.thread.tally import doors_of, votes_needed
from daemon.outbound.messages.words.votes import FIRST_OPTION, example_vote
from daemon.outbound.text import comma_list, lines, sentences, with_headline
from daemon.outbound.writer import GameWriter
from engine import events as ev
from engine.ballots.ballot import Ballot
from engine.ballots.spec import MAIN, REVEAL, Venue
from engine.events import Stage
from engine.rules import FirstPhase

LAST_HOUR_WITH_DOORS = 7


def phase_start(writer: GameWriter, event: ev.PhaseStarted) -> dict[str, object]:
    """Return the parts of phase_start.md."""
    public = writer.public
    living = writer.numbered(public.living)
    dead = comma_list(dead_player(writer, flip) for flip in public.flips.values())
    return {
        "is_first_post": _is_first_post(writer, event),
        "opening": with_headline(_opening(writer, event)),
        "living": living,
        "who_lives": writer.say(
            "thread.opening.who_lives", count=len(public.living), players=living
        ),
        "dead": dead,
        "who_is_dead": writer.say(
            "thread.opening.who_is_dead", count=len(public.flips), players=dead
        ),
        "deadline": new_deadline(writer),
    }


def _is_first_post(writer: GameWriter, event: ev.PhaseStarted) -> bool:
    if writer.rules.first is FirstPhase.DAY:
        first = (Stage.DAY, 1)
    else:
        first = (Stage.NIGHT, 0)
    return (event.stage, event.number) == first and not event.restarted and writer.phase.round == 1


def _opening(writer: GameWriter, event: ev.PhaseStarted) -> Markup:
    if writer.phase.has_rooms:
        return lines(writer.say("thread.opening.rooms"), *ballot_instructions(writer))
    if event.restarted:
        return lines(*_hour_begun_again(writer, event))
    if event.stage is Stage.DAY:
        return lines(*_day(writer, event))
    if writer.phase.for_parting:
        players = writer.names_in_text(writer.public.parting)
        return writer.say("thread.opening.parting", players=players)
    if event.stage is Stage.TWILIGHT:
        return writer.say("thread.opening.twilight", number=event.number)
    if event.unit:
        return writer.say("thread.opening.mafia_hour")
    return sentences(*_night(writer, event))


def _hour_begun_again(writer: GameWriter, event: ev.PhaseStarted) -> Iterator[Markup]:
    ballot = writer.phase.ballots[MAIN]
    yield sentences(writer.say("thread.opening.again"), votes_needed(writer, ballot))
    if not ballot.options:
        parts = [writer.say("thread.opening.too_few_for_rooms")]
        if event.number == LAST_HOUR_WITH_DOORS:
            parts.append(writer.say("thread.opening.last_vote"))
        yield sentences(*parts)
    yield from ballot_instructions(writer)


def _day(writer: GameWriter, event: ev.PhaseStarted) -> Iterator[Markup]:
    ballot, *_ = writer.phase.binding.values()
    is_further_vote = writer.phase.round > 1
    key = "thread.opening.further_vote" if is_further_vote else "thread.opening.day"
    parts = [writer.say(key), votes_needed(writer, ballot)]
    if event.resolves_actions:
        parts.append(writer.say("thread.opening.actions_by_day"))
    yield sentences(*parts)
    yield from ballot_instructions(writer)
    if not is_further_vote:
        yield other_rules(writer, event.number, known=IN_EVERY_TALLY)
    if event.silenced:
        yield writer.say("thread.opening.silenced", players=writer.names(event.silenced))


def _night(writer: GameWriter, event: ev.PhaseStarted) -> Iterator[Markup]:
    if writer.rules.as_guest:
        key = "thread.opening.night_by_guest"
    elif writer.rules.assists:
        key = "thread.opening.night_by_hand"
    elif writer.game.by_mail:
        key = "thread.opening.night_by_mail"
    else:
        key = "thread.opening.night"
    yield writer.say(key, number=event.number)
    if writer.rules.night.early:
        yield writer.say("thread.opening.night_can_end_early")
    if event.number == 0 and writer.rules.first is FirstPhase.QUIET_NIGHT:
        yield writer.say("thread.opening.quiet_night")


def ballot_instructions(writer: GameWriter) -> Iterator[Markup]:
    """Say whatever is unusual about each of the phase's ballots."""
    for ballot in writer.phase.ballots.values():
        yield from _how_to_vote(writer, ballot)
        if ballot.spec.preset:
            yield writer.say("thread.opening.ballot.preset")


def _how_to_vote(writer: GameWriter, ballot: Ballot) -> Iterator[Markup]:
    """Say how to vote in a ballot, unless it is the usual one."""
    if ballot.options:
        yield writer.say("thread.opening.ballot.options", vote=example_vote(writer, FIRST_OPTION))
        for option in ballot.options:
            doors = doors_of(writer, option)
            yield writer.say("thread.opening.ballot.option", letter=option.letter, doors=doors)
    elif ballot.venue is Venue.ROOM:
        thread = ballot.spec.thread
        if thread:
            key = "thread.opening.ballot.room_with_thread"
        else:
            key = "thread.opening.ballot.room"
        players = writer.numbered(ballot.voters)
        yield writer.say(key, door=ballot.door, players=players, thread=thread)
    elif ballot.venue is Venue.SECRET:
        yield writer.say("thread.opening.ballot.private")
    elif ballot.spec.key == REVEAL:
        players = writer.any_of(writer.name_list(ballot.choices))
        yield writer.say("thread.opening.ballot.reveal", players=players)


def dead_player(writer: GameWriter, flip: ev.PlayerFlipped) -> Markup:
    """Name a player who is out of the game, with when they left and what their flip showed."""
    match flip.stage:
        case Stage.OVER if flip.words:
            key = "thread.opening.dead.won_with_role"
        case Stage.OVER:
            key = "thread.opening.dead.won"
        case Stage.MODKILL if flip.words:
            key = "thread.opening.dead.modkilled_with_role"
        case Stage.MODKILL:
            key = "thread.opening.dead.modkilled"
        case _ if flip.words:
            key = "thread.opening.dead.died_with_role"
        case _:
            key = "thread.opening.dead.died"
    return writer.say(
        key,
        player=writer.name(flip.slot),
        role=in_side_colour(writer, writer.cast_as(flip.character, flip.words), flip.words),
        phase=writer.phase_of(flip),
    )
