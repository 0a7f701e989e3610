"""What the thread is told when a host overrules the game's own course."""

from markupsafe import Markup

from daemon.outbound.messages.thread.clock import deadline_line
from daemon.outbound.text import NOTHING, lines
from daemon.outbound.writer import GameWriter
from engine import events as ev
from engine.ballots.spec import Venue
from engine.rules import Tie


def day_reopened(writer: GameWriter, event: ev.DayReopened) -> Markup:
    """Say that the day goes on, who is back, and what is void. A tally follows."""
    parts = [writer.say("thread.overrules.reopened")]
    if event.returned:
        parts.append(writer.say("thread.overrules.back", players=writer.names(event.returned)))
    methods = [ballot.method for ballot in writer.phase.binding.values()]
    may_have_gone_on = any(one.eliminations > 1 or one.tie is Tie.RUNOFF for one in methods)
    if event.dropped_votes and may_have_gone_on:
        parts.append(writer.say("thread.overrules.next_vote_is_void"))
    elif event.dropped_votes:
        parts.append(writer.say("thread.overrules.next_day_is_void"))
    elif not writer.rules.nightless:
        parts.append(writer.say("thread.overrules.night_is_void"))
    for ballot in writer.phase.binding.values():
        if ballot.venue is Venue.SECRET and ballot.hammer is not None:
            parts.append(writer.say("thread.overrules.private_hammer_struck"))
        elif ballot.hammer is not None and ballot.hammer < len(ballot.entries) - 1:
            parts.append(writer.say("thread.overrules.later_votes_struck"))
    return lines(*parts)


def vote_struck(writer: GameWriter, event: ev.VoteStruck) -> Markup:
    """Say which vote no longer counts: to the thread or, if it was private, to its voter."""
    if writer.phase.ballots[event.ballot].venue is Venue.SECRET:
        return writer.say("thread.overrules.your_vote_struck")
    return writer.say("thread.overrules.struck", player=writer.name(event.slot), post=event.post)


def majority_ruled(writer: GameWriter, event: ev.MajorityRuled) -> Markup:
    """Say what today's majority now is."""
    key = "thread.overrules.majority" if event.votes else "thread.overrules.usual_majority"
    return writer.say(key, needed=writer.phase.ballots[event.ballot].majority)


def deadline_set(writer: GameWriter, event: ev.DeadlineSet) -> Markup:
    """Give the new deadline."""
    return lines(
        writer.say("thread.overrules.new_deadline"),
        deadline_line(writer, event.deadline),
        writer.say("thread.overrules.send_again") if event.late else NOTHING,
    )


def lock_changed(writer: GameWriter, event: ev.LockChanged) -> Markup:
    """Say that the thread is locked or unlocked."""
    return writer.say("thread.overrules.locked" if event.locked else "thread.overrules.unlocked")


def player_added(writer: GameWriter, event: ev.PlayerAdded) -> Markup:
    """Name the newcomer. By day, a tally with the new majority soon follows."""
    return writer.say("thread.overrules.added", player=event.name, count=len(writer.public.living))
