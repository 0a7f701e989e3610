"""What the hosts are told by a bot that can only read the forum."""

from collections.abc import Sequence
from datetime import timedelta

from markupsafe import Markup

from daemon.outbound.text import lines, paragraphs, verbatim
from daemon.outbound.writer import GameWriter
from engine.ballots.ballot import BallotEntry
from engine.ballots.readings import choice_of
from engine.posts import PostRef


def introduction(writer: GameWriter, poll: timedelta) -> Markup:
    """Say what the hosts must do for a guest, and what its deadlines rest on."""
    commands = "host.guest.intro.commands"
    if writer.game.mail:
        commands = "host.guest.intro.commands_by_mail"
    times = "host.guest.intro.exact_times"
    if writer.public.undated:
        times = "host.guest.intro.no_exact_times"
    return lines(
        writer.say("host.guest.intro.heading", poll=poll),
        writer.say("host.guest.intro.pasting"),
        writer.say(commands),
        writer.say(times),
    )


def plain_form(writer: GameWriter, effects: Sequence[Markup], form: Sequence[str]) -> Markup:
    """Say what a post might have meant, to a host who has no way to answer "yes"."""
    return paragraphs(
        writer.say("host.guest.form.heading"),
        *effects,
        writer.say("host.guest.form.how"),
        verbatim("\n".join(form)),
    )


def stranger_voted(writer: GameWriter, who: str, post: PostRef, is_namesake: bool) -> Markup:
    """Say that a vote was not counted, since its author is no player."""
    key = "host.guest.namesake_voted" if is_namesake else "host.guest.unknown_voter"
    return writer.say(key, who=who, post=post)


def votes_of_unknown_time(writer: GameWriter, votes: Sequence[BallotEntry]) -> Markup:
    """List the votes that may have missed the deadline, and say how to rule on them."""
    if writer.public.undated:
        why, after = "host.guest.unknown_time.why", votes[-1].seen
        how = "host.guest.unknown_time.how"
    else:
        why, after = "host.guest.unknown_time.why_merged", writer.phase.latest_times[votes[-1].post]
        how = "host.guest.unknown_time.how_merged"
    return lines(
        writer.say("host.guest.unknown_time.heading", deadline=writer.phase.deadline),
        writer.say(why, before=votes[0].post.time, after=after),
        *(_vote(writer, vote) for vote in votes),
        writer.say(how),
    )


def _vote(writer: GameWriter, vote: BallotEntry) -> Markup:
    facts = {"post": vote.post, "voter": writer.name(vote.voter)}
    if (choice := choice_of(vote.reading)) is not None:
        return writer.say("host.guest.unknown_time.vote", choice=writer.name(choice), **facts)
    if vote.reading is None and not vote.is_plea:
        return writer.say("host.guest.unknown_time.unvote", **facts)
    return writer.say("host.guest.unknown_time.other", **facts)
