"""Vote counts: in tally.md, at dusk, in a hold, and from `mafiad count`."""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime

from markupsafe import Markup

from daemon.config.settings import TallyOrder
from daemon.outbound.messages.thread.doubts import doubt_notes
from daemon.outbound.messages.thread.terms import unusual_terms
from daemon.outbound.text import (
    NOTHING,
    comma_list,
    lines,
    linked,
    paragraphs,
    sentences,
    timed,
    with_headline,
)
from daemon.outbound.writer import GameWriter, Writer
from engine import events as ev
from engine.ballots.ballot import Ballot
from engine.ballots.doubts import likely_votes, open_questions
from engine.ballots.readings import Choice, Option, Pass
from engine.ballots.spec import ADVICE, REVEAL, Venue
from engine.posts import PostRef
from engine.roles.role import Slot
from engine.rules import Elimination

SIDE_BALLOTS = {ADVICE: "thread.tally.heading.advice", REVEAL: "thread.tally.heading.reveal"}


def tally(writer: GameWriter, event: ev.TallyPosted) -> dict[str, object]:
    """Return the parts of tally.md."""
    phase = writer.phase
    if phase.paused:
        deadline = writer.say("thread.tally.no_deadline")
    else:
        deadline = timed(
            writer.say("thread.tally.deadline", deadline=phase.deadline), phase.deadline
        )
    away = comma_list(_absences(writer, event.time))
    post_counts = comma_list(_post_counts(writer))
    return {
        "vote_count": vote_count(writer, event.ballot),
        "votes_needed": votes_needed(writer, phase.ballots[event.ballot]),
        "away": away,
        "who_is_away": writer.say("thread.tally.who_is_away", players=away),
        "post_counts": post_counts,
        "posts_today": writer.say("thread.tally.posts_today", counts=post_counts),
        "deadline": deadline,
    }


def _absences(writer: GameWriter, now: datetime) -> Iterator[Markup]:
    for slot, end in writer.public.away_at(now).items():
        start = writer.public.away[slot].start
        yield writer.say(
            "thread.tally.away_later" if start > now else "thread.tally.away",
            player=writer.name(slot),
            first_day=writer.first_day(start),
            last_day=writer.last_day(end),
        )


def _post_counts(writer: GameWriter) -> Iterator[Markup]:
    day = writer.today
    if (day.most_posts or day.least_posts) and not writer.phase.has_rooms:
        for slot in writer.public.living:
            posts = writer.phase.post_counts[slot]
            yield writer.say("thread.tally.post_count", player=writer.name(slot), posts=posts)


# The count


def vote_count(writer: GameWriter, key: str, asked: Collection[int] = ()) -> Markup:
    """Return a binding ballot's count, and under it the counts of those that bind nobody.

    `asked` has the places of the votes that the rest of the post asks about.
    """
    ballots = writer.phase.ballots
    is_final = writer.public.dusk is not None
    heading = with_headline(_heading(writer, ballots[key], is_final))
    counts = [lines(heading, *_votes(writer, ballots[key], is_final, asked))]
    for side_key, side_heading in SIDE_BALLOTS.items():
        if side_key in ballots:
            wagons = _wagons(writer, ballots[side_key], is_final, writer.game.tally_order)
            counts.append(lines(writer.say(side_heading), *wagons))
    return paragraphs(*counts)


def _heading(writer: GameWriter, ballot: Ballot, is_final: bool) -> Markup:
    if ballot.venue is Venue.ROOM:
        if is_final:
            key = "thread.tally.heading.final_room"
        else:
            key = "thread.tally.heading.open_room"
        return writer.say(key, door=ballot.door)
    last_post = writer.phase.last_post
    if ballot.hammer is not None:
        last_post = ballot.entries[ballot.hammer].post
    if ballot.venue is Venue.THREAD and last_post and last_post.number:
        if is_final:
            key = "thread.tally.heading.final_as_of"
        else:
            key = "thread.tally.heading.open_as_of"
        return writer.say(key, post=last_post)
    return writer.say("thread.tally.heading.final" if is_final else "thread.tally.heading.open")


def _votes(
    writer: GameWriter, ballot: Ballot, is_final: bool, asked: Collection[int]
) -> Iterator[Markup]:
    if ballot.venue is Venue.SECRET:
        yield from _private_votes(writer, ballot, is_final)
        return
    yield from _wagons(writer, ballot, is_final, writer.game.tally_order)
    omit = [*asked, *_lapsed_questions(writer, ballot)]
    yield from doubt_notes(writer, ballot, writer.phase.silenced, omit)
    can_be_changed = not is_final and not writer.phase.hold and ballot.hammer is None
    if can_be_changed and likely_votes(ballot):
        if ballot.method.locked:
            yield writer.say("thread.doubts.if_misread_and_locked", length=writer.today.hold)
        else:
            yield writer.say("thread.doubts.if_misread")


def _lapsed_questions(writer: GameWriter, ballot: Ballot) -> set[int]:
    """Return the places of the unclear votes whose questions had lapsed by the count's time."""
    phase = writer.phase
    if writer.public.dusk:
        time = writer.public.dusk.time
    elif phase.hold:
        time = phase.hold.time
    elif (record := phase.tallies.get(ballot.spec.key)) and record.last:
        time = record.last
    else:
        return set()
    still_open = open_questions(ballot, time, writer.today.hold)
    return {place for voter, place in ballot.questions.items() if voter not in still_open}


def _private_votes(writer: GameWriter, ballot: Ballot, is_final: bool) -> Iterator[Markup]:
    voters = len(ballot.voters)
    if not is_final:
        yield writer.say("thread.tally.private.turnout", count=ballot.turnout, voters=voters)
        return
    for choice in in_order(ballot, ballot.choices, writer.game.tally_order):
        name, count = _wagon_name(writer, choice), len(ballot.wagons[choice])
        yield writer.say("thread.tally.private.total", choice=name, count=count)
    yield writer.say("thread.tally.private.not_voting", count=voters - len(ballot.votes))


def in_order(ballot: Ballot, choices: Iterable[Choice], order: TallyOrder) -> list[Choice]:
    """Return the choices that have wagons. Those of one size stay in the order given."""
    with_wagons = [choice for choice in choices if ballot.wagons.get(choice)]
    if order is TallyOrder.SIZE:
        with_wagons.sort(key=lambda choice: -len(ballot.wagons[choice]))
    return with_wagons


def _wagons(writer: Writer, ballot: Ballot, is_final: bool, order: TallyOrder) -> Iterator[Markup]:
    for choice in in_order(ballot, ballot.wagons, order):
        wagon = ballot.wagons[choice]
        voters = [_voter(writer, slot, ballot.entries[place].post) for slot, place in wagon.items()]
        yield writer.say(
            _wagon_key(ballot, choice, is_final),
            choice=_wagon_name(writer, choice),
            count=len(wagon),
            voters=comma_list(voters),
        )
        if isinstance(choice, Option):
            yield doors_of(writer, choice)
    idle = [slot for slot in ballot.voters if slot not in ballot.votes]
    players = writer.names_or_nobody(idle)
    yield writer.say("thread.tally.wagon.not_voting", count=len(idle), players=players)


def _wagon_key(ballot: Ballot, choice: Choice, is_final: bool) -> str:
    lacking = ballot.needed(choice) - len(ballot.wagons[choice])
    if is_final or not ballot.can_be_hammered or lacking != 1:
        return "thread.tally.wagon.plain"
    if isinstance(choice, int):
        return "thread.tally.wagon.one_from_elimination"
    if ballot.options or ballot.venue is Venue.ROOM:
        return "thread.tally.wagon.one_from_ending_the_vote"
    return "thread.tally.wagon.one_from_ending_the_day"


def _wagon_name(writer: Writer, choice: Choice) -> str:
    if choice is Pass.NO_ELIMINATION:
        return writer.plain("words.names.no_elimination_wagon")
    return writer.name(choice)


def _voter(writer: Writer, slot: Slot, post: PostRef) -> Markup:
    name = writer.name(slot)
    if post.number and not post.link:
        return writer.say("thread.tally.wagon.voter_with_post", player=name, number=post.number)
    return linked(name, post.link)


def doors_of(writer: Writer, option: Option) -> Markup:
    """Return who would go through which door, under one of 999's options."""
    return writer.say(
        "thread.rooms.doors",
        first_door=option.doors[0],
        first_group=writer.numbered(option.groups[0]),
        second_door=option.doors[1],
        second_group=writer.numbered(option.groups[1]),
    )


# What decides the vote


def votes_needed(writer: GameWriter, ballot: Ballot) -> Markup:
    """Say what it takes to decide a ballot."""
    if ballot.hammer is not None and not ballot.spec.by_king:
        return writer.say("thread.tally.needed.room_has_decided")
    return sentences(_what_it_takes(writer, ballot), *unusual_terms(writer, ballot))


def _what_it_takes(writer: GameWriter, ballot: Ballot) -> Markup:
    if ballot.spec.by_king:
        return _king_decides(writer, ballot)
    if ballot.venue is Venue.ROOM:
        return _threshold(writer, ballot, "words.votes.voters.in_room")
    if len(ballot.voters) < len(writer.public.living):
        return _threshold(writer, ballot, "words.votes.voters.able")
    return _threshold(writer, ballot, "words.votes.voters.alive")


def _king_decides(writer: Writer, ballot: Ballot) -> Markup:
    if not ballot.voters:
        return writer.say("thread.tally.needed.dead_king")
    if ballot.method.hammers:
        return writer.say("thread.tally.needed.king_at_once", king=writer.names(ballot.voters))
    return writer.say("thread.tally.needed.king", king=writer.names(ballot.voters))


def _threshold(writer: Writer, ballot: Ballot, voters_key: str) -> Markup:
    method = ballot.method
    count = len(ballot.voters)
    needed = ballot.majority
    to_pass = ballot.needed(Pass.NO_ELIMINATION)
    fewer_can_pass = method.may_pass and to_pass != needed
    match method.elimination:
        case Elimination.PLURALITY:
            key = "thread.tally.needed.most_votes"
        case Elimination.HYBRID if not method.hammers:
            key = "thread.tally.needed.most_votes"
        case _ if ballot.options:
            key = "thread.tally.needed.to_choose"
        case _ if method.hammers and fewer_can_pass:
            key = "thread.tally.needed.to_eliminate_or_pass"
        case _ if method.hammers:
            key = "thread.tally.needed.to_eliminate"
        case _ if fewer_can_pass:
            key = "thread.tally.needed.to_eliminate_or_pass_at_deadline"
        case _:
            key = "thread.tally.needed.to_eliminate_at_deadline"
    voters = writer.plain(voters_key, count=count)
    threshold = writer.say(key, voters=voters, needed=needed, to_pass=to_pass)
    if ballot.ruled_majority:
        return sentences(threshold, writer.say("thread.tally.needed.by_ruling"))
    return threshold


# A thread that `mafiad count` has read, with no game


def counted_thread(
    writer: Writer, ballot: Ballot, last_post: PostRef | None, is_doubtful: bool
) -> Markup:
    """Return a whole count for a host to paste. `is_doubtful` is said of the hammer."""
    wagons = _wagons(writer, ballot, is_final=False, order=TallyOrder.SIZE)
    count = lines(writer.say("thread.tally.counted.heading"), *wagons)
    return paragraphs(count, counted_notes(writer, ballot, last_post, is_doubtful))


def counted_notes(
    writer: Writer, ballot: Ballot, last_post: PostRef | None, is_doubtful: bool
) -> Markup:
    """Return what stands under that count: how the vote stands, and each doubt."""
    if ballot.hammer is not None:
        standing = sentences(*counted_hammer(writer, ballot, is_doubtful))
    else:
        as_of = writer.say("thread.tally.counted.as_of", post=last_post) if last_post else NOTHING
        threshold = _threshold(writer, ballot, "words.votes.voters.alive")
        standing = sentences(as_of, threshold, *unusual_terms(writer, ballot))
    return lines(standing, *doubt_notes(writer, ballot))


def counted_hammer(writer: Writer, ballot: Ballot, is_doubtful: bool) -> Iterator[Markup]:
    """Say who hammered whom."""
    place = ballot.hammer
    assert place is not None
    hammer = ballot.entries[place]
    yield writer.say(
        "thread.tally.counted.hammer",
        voter=writer.name(hammer.voter),
        choice=writer.name(ballot.votes[hammer.voter]),
        post=hammer.post,
        count=len(ballot.voters),
    )
    if later := ballot.entries[place + 1 :]:
        yield writer.say("thread.tally.counted.later_votes", count=len(later))
    if is_doubtful:
        yield writer.say("thread.tally.counted.doubtful_hammer")
