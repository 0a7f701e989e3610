"""Deadlines, pauses and reminders."""

from datetime import datetime, timedelta

from markupsafe import Markup

from daemon.outbound.text import DEADLINE, NOTHING, lines, sentences, timed
from daemon.outbound.writer import GameWriter
from engine import events as ev


def extension(writer: GameWriter, event: ev.DeadlineExtended) -> dict[str, object]:
    """Return the parts of extension.md."""
    if event.outage:
        key = "thread.clock.extended_for_outage"
    elif event.asked:
        key = "thread.clock.extended_on_request"
    else:
        key = "thread.clock.extended"
    return {
        "headline": writer.say(key),
        "deadline": deadline_line(writer, event.deadline),
        "send_again": writer.say("thread.overrules.send_again") if event.late else NOTHING,
    }


def deadline_line(writer: GameWriter, deadline: datetime | None) -> Markup:
    """Give a deadline. The time that is left is added as the post goes out."""
    return timed(writer.say("thread.clock.deadline", deadline=deadline), deadline)


def new_deadline(writer: GameWriter) -> Markup:
    """Give the deadline of the phase that this post opens, and say if a pause goes on."""
    deadline = timed(writer.say("thread.clock.deadline", deadline=Markup(DEADLINE)), None)
    return lines(deadline, writer.say("thread.clock.paused") if writer.phase.paused else NOTHING)


def extension_requested(writer: GameWriter, event: ev.ExtensionRequested) -> Markup:
    """Count a request for an extension. The one that is enough gets the extension instead."""
    count = len(writer.phase.extension_requesters)
    needed = min(writer.today.extension_requests, len(writer.public.living))
    if count >= needed:
        return NOTHING
    player = writer.name(event.slot)
    return writer.say("thread.clock.extension_request", player=player, count=count, needed=needed)


def game_paused(writer: GameWriter, event: ev.GamePaused) -> Markup:
    """Say that the game is paused, and why if no host paused it."""
    paused = writer.say("thread.clock.paused")
    if not event.stalemate:
        return paused
    cycles = writer.count("words.counts.cycle", writer.rules.stalemate)
    return sentences(writer.say("thread.clock.stalemate", cycles=cycles), paused)


def game_resumed(writer: GameWriter, event: ev.GameResumed) -> Markup:
    """Say that the game is resumed, with the deadline if one is running."""
    resumed = writer.say("thread.clock.resumed")
    if not writer.phase.deadline or writer.phase.hold:
        return resumed
    return lines(resumed, deadline_line(writer, writer.phase.deadline))


def reminder_posted(writer: GameWriter, event: ev.ReminderPosted) -> Markup:
    """Say how much of the day is left, and who has posted too little. A night has no such post."""
    phase = writer.phase
    if not phase.ballots or not phase.deadline:
        return NOTHING
    parts = [writer.say("thread.clock.reminder", time_left=_rounded(phase.deadline - event.time))]
    least = writer.today.least_posts
    if short := writer.public.short_of_posts(least, event.time):
        posts = writer.count("words.counts.post", least)
        players = writer.with_posts(short.items())
        parts.append(writer.say("thread.clock.short_of_posts", posts=posts, players=players))
    return lines(*parts)


def _rounded(length: timedelta) -> timedelta:
    """Round the time that is left, since a poll comes a little after the hour."""
    minutes = length / timedelta(minutes=1)
    if minutes > 20:
        return timedelta(minutes=5 * round(minutes / 5))
    return timedelta(minutes=max(1, round(minutes)))


def thread_moved(writer: GameWriter, link: str, thread: str) -> Markup:
    """Point from the old thread to the new one."""
    if link:
        return writer.say("thread.clock.new_thread_link", link=link)
    return writer.say("thread.clock.new_thread", thread=thread)
