"""What the hosts are told of the part of a game that they run by hand."""

from collections.abc import Sequence

from markupsafe import Markup

from daemon.outbound.text import NOTHING, lines, literal_lines, paragraphs
from daemon.outbound.writer import GameWriter
from engine import events as ev
from engine.ballots.ballot import EntryKind
from engine.ballots.outcomes import Grounds
from engine.events import Stage
from engine.posts import PostRef

LONGEST_LISTED = 500  # characters of each message in the night's list; it has gone out in full


def night_began(writer: GameWriter) -> Markup:
    """Say who is out, and what the hosts do next."""
    dusk = writer.public.dusk
    if not dusk:
        headline = writer.say("host.assistant.first_night")
    elif out := writer.names_in_text(_eliminated_today(writer, dusk)):
        headline = writer.say("host.assistant.eliminated", number=writer.phase.number, players=out)
    else:
        headline = writer.say("host.assistant.nobody_eliminated", number=writer.phase.number)
    how = writer.say("host.assistant.how_to_go_on")
    if writer.rules.as_guest:
        return lines(_hammer(writer), headline, writer.say("host.guest.dusk.lock"), how)
    return lines(headline, how)


def _hammer(writer: GameWriter) -> Markup:
    """Name the vote that has just eliminated someone, if one has. A guest cannot post that."""
    ended = writer.public.ended_day
    if not ended or ended.dusk.outcome.grounds is not Grounds.HAMMER:
        return NOTHING
    [ballot] = ended.phase.binding.values()
    vote, players = ballot.counted_entries[-1], writer.names_in_text(ended.dusk.outcome.eliminated)
    if not players or vote.kind is not EntryKind.VOTE:
        return NOTHING
    voter = writer.name(vote.voter)
    return writer.say("host.guest.dusk.hammer", voter=voter, players=players, post=vote.post)


def _eliminated_today(writer: GameWriter, dusk: ev.DayEnded) -> list[int]:
    """List those of the day's earlier votes too."""
    today = (Stage.DAY, writer.phase.number)
    flips = writer.public.flips.values()
    flipped = [flip.slot for flip in flips if (flip.stage, flip.number) == today]
    return list(dict.fromkeys([*flipped, *dusk.outcome.eliminated]))


def day_goes_on(writer: GameWriter) -> Markup:
    """Say who is out, on a day that has a further vote."""
    assert writer.public.ended_day
    out = writer.names_in_text(writer.public.ended_day.dusk.outcome.eliminated)
    return writer.say("host.assistant.further_vote", players=out)


def message_received(writer: GameWriter, event: ev.MessagePassedOn) -> Markup:
    """Pass on a player's private message."""
    is_late = writer.phase.left_to_hosts
    key = "host.assistant.late_message" if is_late else "host.assistant.message"
    return writer.say(key, player=writer.name(event.to[0]), text=literal_lines(event.text))


def night_listed(
    writer: GameWriter, messages: Sequence[ev.MessagePassedOn], kills: Sequence[int]
) -> Markup:
    """List the night's messages in order, and say who has sent none."""
    listed = [
        writer.say(
            "host.assistant.listed",
            player=writer.name(message.to[0]),
            time=message.time,
            text=_shortened(message.text),
        )
        for message in messages
    ]
    senders = {message.to[0] for message in messages}
    silent = writer.names(slot for slot in writer.public.living if slot not in senders)
    if not messages:
        listed.append(writer.say("host.assistant.no_messages"))
    elif silent:
        listed.append(writer.say("host.assistant.nothing_from", players=silent))
    planned = writer.say("host.assistant.kills", players=writer.names(kills)) if kills else NOTHING
    return paragraphs(
        writer.say("host.assistant.deadline_passed"),
        lines(*listed),
        lines(planned, writer.say("host.assistant.how_to_go_on")),
    )


def left_behind(writer: GameWriter, post: PostRef, day: int) -> Markup:
    """Say that a host has begun a day which the bot cannot follow, and how to bring it there."""
    phase = writer.phase
    steps = []
    if phase.paused:
        steps.append(writer.say("host.assistant.catch_up_paused"))
    if phase.stage is ev.Stage.DAY:
        steps.append(writer.say("host.assistant.catch_up_day"))
    steps.append(writer.say("host.assistant.catch_up_night", next_day=phase.number + 1))
    return lines(writer.say("host.assistant.behind", post=post, day=day), *steps)


def _shortened(text: str) -> str:
    """Fit a message on one line of a list, and still show where its own lines ended."""
    text = " / ".join(line for line in text.splitlines() if line.strip())
    if len(text) <= LONGEST_LISTED:
        return text
    return f"{text[:LONGEST_LISTED]}…"
