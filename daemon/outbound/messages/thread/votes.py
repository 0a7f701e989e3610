"""Answers to votes, holds, and the hosts' rulings on votes."""

from markupsafe import Markup

from daemon.outbound.messages.thread.doubts import doubt_note
from daemon.outbound.messages.thread.tally import vote_count
from daemon.outbound.text import NOTHING, lines, paragraphs, sentences
from daemon.outbound.writer import GameWriter
from engine import events as ev
from engine.ballots.ballot import Ballot, BallotEntry
from engine.ballots.readings import Likely, Unclear, is_leaving
from engine.ballots.spec import MAIN, Venue
from engine.voting.holds import awaited_voters, unconfirmed_talk


def vote_cast(writer: GameWriter, event: ev.VoteCast) -> Markup:
    """Acknowledge a vote that was sent in private. One that stands in a thread needs no answer."""
    ballot = writer.phase.ballots[event.ballot]
    if ballot.venue is Venue.SECRET:
        choice = ballot.votes.get(event.entry.voter)
        if choice is None:
            return writer.say("thread.votes.private_unvote")
        return writer.say("thread.votes.private_vote", choice=writer.name(choice))
    is_relayed = ballot.venue is Venue.ROOM and not ballot.spec.thread
    if is_relayed and not isinstance(event.entry.reading, Unclear):
        return _vote_in_room(writer, ballot, event.entry)
    return NOTHING


def _vote_in_room(writer: GameWriter, ballot: Ballot, entry: BallotEntry) -> Markup:
    voter = writer.name(entry.voter)
    choice = ballot.votes.get(entry.voter)
    if ballot.hammer is not None and ballot.hammer < len(ballot.entries) - 1:
        return writer.say("thread.votes.room_vote_too_late", voter=voter)
    if choice is None:
        return writer.say("thread.votes.room_unvote", voter=voter, post=entry.post)
    return writer.say(
        "thread.votes.room_vote",
        voter=voter,
        choice=writer.name(choice),
        post=entry.post,
        count=len(ballot.wagons[choice]),
        needed=ballot.needed(choice),
    )


def hold_started(writer: GameWriter, event: ev.HoldStarted) -> Markup:
    """Give the count, and say why its result must wait."""
    if event.approval:
        count = vote_count(writer, MAIN) if MAIN in writer.phase.ballots else NOTHING
        return paragraphs(count, writer.say("thread.votes.hold.for_approval"))
    if event.by_hammer:
        heading = writer.say("thread.votes.hold.of_hammer")
        closing_key = "thread.votes.hold.others_wait"
        if unconfirmed_talk(writer.phase):
            closing_key = "thread.votes.hold.lapses"
    else:
        heading = writer.say("thread.votes.hold.of_result")
        closing_key = "thread.votes.hold.others_are_closed"
    ballot = writer.phase.ballots[event.ballot]
    asked = awaited_voters(writer.phase).values()
    questions = [_question(writer, ballot, ballot.entries[place]) for place in asked]
    closing = writer.say(closing_key, length=writer.today.hold)
    return paragraphs(vote_count(writer, event.ballot, asked), lines(heading, *questions, closing))


def _question(writer: GameWriter, ballot: Ballot, entry: BallotEntry) -> Markup:
    """Ask a voter about the doubtful vote on which a hold hangs."""
    is_likely = isinstance(entry.reading, Likely)
    if is_leaving(entry.reading):
        key = "thread.votes.hold.confirm_leaving"
    elif entry.voter in unconfirmed_talk(writer.phase):
        key = "thread.votes.hold.confirm_vote"
    elif is_likely and ballot.options:
        key = "thread.votes.hold.confirm_letter"
    elif is_likely:
        key = "thread.votes.hold.confirm_name"
    elif ballot.options:
        key = "thread.votes.hold.explain_letter"
    else:
        key = "thread.votes.hold.explain_name"
    note = doubt_note(writer, entry, ballot, writer.phase.silenced)
    vote = ballot.votes.get(entry.voter)
    choice = "" if vote is None else writer.name(vote)
    return sentences(note, writer.say(key, player=writer.name(entry.voter), choice=choice))


def hold_disputed(writer: GameWriter, event: ev.HoldDisputed) -> Markup:
    """Tell a voter that only a host can accept their answer."""
    return writer.say("thread.votes.hold.disputed", player=writer.name(event.slot), post=event.post)


def request_refused(writer: GameWriter, event: ev.RequestRefused) -> Markup:
    """Say why a vote, a plea or a request for an extension changes nothing."""
    match event.why:
        case "paused":
            key = "thread.votes.refused.paused"
        case "elsewhere" if writer.phase.has_rooms:
            key = "thread.votes.refused.outside_room"
        case "elsewhere":
            key = "thread.votes.refused.ballot_is_private"
        case "closed":
            key = "thread.votes.refused.closed"
        case "extended":
            key = "thread.votes.refused.already_extended"
        case "not leading":
            key = "thread.votes.refused.not_leading"
    return writer.say(key, player=writer.name(event.slot), post=event.post)


def voters_left(writer: GameWriter, event: ev.VotersLeft) -> Markup:
    """Say whose votes are dropped."""
    return writer.say("thread.votes.votes_dropped", players=writer.names_in_text(event.slots))


def alias_added(writer: GameWriter, event: ev.AliasAdded) -> Markup:
    """Say whom a host has ruled that some words mean."""
    return writer.say("thread.votes.alias", words=event.text, player=writer.name(event.slot))


def post_ignored(writer: GameWriter, event: ev.PostIgnored) -> Markup:
    """Say that a host has struck a vote."""
    return writer.say("thread.votes.ignored", number=event.number)


def post_recounted(writer: GameWriter, event: ev.PostRecounted) -> Markup:
    """Say what a host has ruled that a post counts as."""
    player = writer.name(event.slot)
    if event.choice is None:
        return writer.say("thread.votes.counted_as_unvote", player=player, post=event.post)
    choice = writer.name(event.choice)
    return writer.say("thread.votes.counted_as_vote", player=player, post=event.post, choice=choice)
