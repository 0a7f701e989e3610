"""The answers to a private "votecount" or "iso Bob"."""

from collections.abc import Iterator, Mapping, Sequence

from markupsafe import Markup

from daemon.outbound.messages.thread.tally import vote_count
from daemon.outbound.text import comma_list, lines, linked, paragraphs
from daemon.outbound.writer import GameWriter
from engine.ballots.spec import Venue
from engine.events import Stage
from engine.posts import PostRef
from engine.roles.role import Slot

# For one letter, so that it fits the smallest private message of any site: Reddit's.
MOST_LINKS = 50
MOST_NUMBERS = 400


def answer(_: GameWriter, parts: Sequence[Markup]) -> Markup:
    """Put the answers to one message together."""
    return paragraphs(*parts)


def open_count(writer: GameWriter, tally: Markup, key: str, me: Slot | None) -> Markup:
    """Give a tally and, where it names nobody, the reader's own vote."""
    ballot = writer.phase.ballots[key]
    if ballot.venue is not Venue.SECRET or me not in ballot.voters:
        return tally
    if me not in ballot.votes:
        return paragraphs(tally, writer.say("player.lookups.not_voting"))
    choice = writer.name(ballot.votes[me])
    return paragraphs(tally, writer.say("player.briefings.status.vote", choice=choice))


def standing_count(writer: GameWriter, key: str) -> Markup:
    """Give the count of a ballot that takes no votes just now."""
    return paragraphs(vote_count(writer, key), writer.say("player.lookups.count_stands"))


def iso(
    writer: GameWriter,
    slot: Slot,
    posts: Mapping[tuple[Stage, int], Sequence[PostRef]],
    day: int | None,
    share: int,
    joined_late: bool,
) -> Markup:
    """List a slot's posts by phase. `share` is how many such lists the letter must hold."""
    player = writer.name(slot)
    total = sum(map(len, posts.values()))
    count = writer.count("words.counts.post", total)
    parts = [writer.say("player.lookups.posts_by", player=player, posts=count)]
    if former := writer.former_players(slot):
        parts.append(writer.say("player.lookups.with_former", former=writer.all_of(former)))
    if day is not None and not total:
        parts.append(writer.say("player.lookups.none_that_day", number=day))
    links, numbers = MOST_LINKS // share, MOST_NUMBERS // share
    parts += _phase_lines(writer, posts, first_listed=total - numbers, first_linked=total - links)
    has_links = any(post.link for some in posts.values() for post in some)
    if day is None and total > (links if has_links else numbers):
        parts.append(writer.say("player.lookups.ask_by_day", player=player))
    if joined_late:
        parts.append(writer.say("player.lookups.joined_late"))
    return lines(*parts)


def _phase_lines(
    writer: GameWriter,
    posts: Mapping[tuple[Stage, int], Sequence[PostRef]],
    first_listed: int,
    first_linked: int,
) -> Iterator[Markup]:
    """The latest posts are links, those before them are numbers, and the oldest are counted."""
    before = 0
    for (stage, number), some in posts.items():
        listed = [
            linked(post.number or place + 1, post.link if place >= first_linked else "")
            for place, post in enumerate(some, before)
            if place >= first_listed
        ]
        if left_out := len(some) - len(listed):
            listed.insert(0, writer.say("player.lookups.left_out", count=left_out))
        name = writer.past_phase(stage, number)
        yield writer.say("player.lookups.phase_posts", phase=name, posts=comma_list(listed))
        before += len(some)
