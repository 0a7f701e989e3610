"""The one post with which the bot joins a game that is under way."""

from markupsafe import Markup

from daemon.outbound.messages.thread.clock import deadline_line
from daemon.outbound.messages.thread.day_rules import how_to_vote
from daemon.outbound.messages.thread.tally import vote_count, votes_needed
from daemon.outbound.text import lines, paragraphs
from daemon.outbound.writer import GameWriter
from engine import events as ev


def count_adopted(writer: GameWriter, event: ev.CountAdopted) -> Markup:
    """Say what the bot does from now on, and give the count that it goes on from."""
    key = "thread.takeover.assistant" if writer.rules.assists else "thread.takeover.moderator"
    if writer.rules.as_guest:
        key = "thread.takeover.guest"
    closing = writer.say("thread.takeover.corrections")
    how = how_to_vote(writer, writer.today)
    return paragraphs(writer.say(key), standing(writer), lines(how, closing))


def standing(writer: GameWriter) -> Markup:
    """Give the count, the dead and the deadline, as `mafiad check` shows them too."""
    phase = writer.phase
    [(key, ballot)] = phase.binding.items()
    if phase.hold:
        notes = [writer.say("thread.takeover.hammer_waits")]
    else:
        notes = [votes_needed(writer, ballot)]
    if dead := writer.names(writer.public.flips):
        notes.append(writer.say("thread.takeover.dead", players=dead))
    notes.append(deadline_line(writer, phase.deadline))
    return paragraphs(vote_count(writer, key), lines(*notes))
