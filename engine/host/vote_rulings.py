"""A host's rulings on votes. Each gives some entries a new reading, and the ballot is recounted."""

from collections.abc import Iterable, Iterator

from engine import commands as cmd
from engine import events as ev
from engine.ballots.admission import admit
from engine.ballots.ballot import Ballot, BallotEntry, EntryKind
from engine.ballots.doubts import VOID, is_doubtful
from engine.ballots.readings import Likely, Reading, Unclear, is_leaving, nickname
from engine.ballots.spec import Venue
from engine.commands import CommandRefused, Reason
from engine.events import Event
from engine.posts import PostRef
from engine.roles.role import Slot
from engine.rules import Rules
from engine.state.game_state import GameState
from engine.voting import holds

NewReadings = dict[int, Reading]  # by the places of their entries
POSTS_PER_DOOR = 1000  # a host calls post 2 in the thread behind door 4 "4002"


def set_alias(state: GameState, rules: Rules, ruling: cmd.SetAlias) -> Iterator[Event]:
    """Add an alias, and apply it to today's doubtful votes that use it."""
    yield ev.AliasAdded(ruling.text, ruling.slot)
    ballots = state.public.phase.binding
    changes = {key: _read_with_alias(ballot, ruling) for key, ballot in ballots.items()}
    yield from _amend(state, rules, changes)


def _read_with_alias(ballot: Ballot, alias: cmd.SetAlias) -> NewReadings:
    """Read again only what still stands: the rest is history that players have acted on."""
    places = [*ballot.standing_votes, *ballot.questions.values()]
    if ballot.hammer is not None:
        places += range(ballot.hammer, len(ballot.entries))
    readings = {}
    for place in places:
        old = ballot.entries[place].reading
        if not isinstance(old, Likely | Unclear) or not is_doubtful(old) or is_leaving(old):
            continue
        if nickname(old.text) == nickname(alias.text):
            readings[place] = admit(ballot, alias.slot, ballot.entries[place].voter)
    return readings


def ignore_post(state: GameState, rules: Rules, ruling: cmd.IgnorePost) -> Iterator[Event]:
    """Void all that one post cast, in every ballot."""
    phase = state.public.phase
    changes = {}
    for key, ballot in phase.ballots.items():
        posts = _with_merged(ballot, posts_numbered(ballot, ruling.number))
        # Of a merged post, only the last piece is struck for being late. The others may be in time.
        maybe_late = [vote.post for vote in holds.votes_of_unknown_time(state.public)]
        posts = [post for post in maybe_late if post in posts][-1:] or posts
        if places := _places_cast_in(ballot, posts):
            changes[key] = _voided(places)
    keys = list(changes)
    if not keys:
        raise CommandRefused(Reason.NO_SUCH_VOTE)
    if phase.has_rooms and len(keys) > 1:
        raise CommandRefused(Reason.AMBIGUOUS_POST)  # each room's thread has a post of this number
    yield ev.PostIgnored(keys[0], ruling.number)
    yield from _amend(state, rules, changes)


def count_post(state: GameState, rules: Rules, ruling: cmd.CountPost) -> Iterator[Event]:
    """Count a post as the host says, in its own place among the votes.

    If it is its author's answer to a hold, it settles the vote that they were asked about.
    """
    phase = state.public.phase
    post = ruling.post
    key = phase.ballot_of(ruling.slot)
    asked = holds.place_asked_about(phase, ruling.slot, post)
    is_in_time = phase.is_open_at(post.time) or asked is not None
    if not key or not is_in_time or phase.ballots[key].venue is Venue.SECRET:
        raise CommandRefused(Reason.NO_SUCH_POST)
    ballot = phase.ballots[key]
    if ruling.choice is not None and ruling.choice not in ballot.choices_of(ruling.slot):
        raise CommandRefused(Reason.NO_SUCH_CHOICE)
    places = _places_cast_in(ballot, [post])[-1:]
    if asked is not None:
        places.append(asked)
    if not places and _is_superseded(ballot, ruling.slot, post):
        raise CommandRefused(Reason.VOTED_SINCE)
    yield ev.PostRecounted(key, ruling.slot, post, ruling.choice)
    if not places:
        places = [_place_for(ballot, ruling.slot, post)]
        yield ev.VoteInserted(key, places[0], BallotEntry(ruling.slot, VOID, post))
    yield from _amend(state, rules, {key: dict.fromkeys(places, ruling.choice)})


def _is_superseded(ballot: Ballot, voter: Slot, post: PostRef) -> bool:
    """Return whether a later vote of theirs counts. One that waits behind a hammer does not."""
    return any(
        entry.voter == voter
        and entry.kind is EntryKind.VOTE
        and not isinstance(entry.reading, Unclear)
        and post.is_before(entry.post)
        for entry in ballot.counted_entries
    )


def _place_for(ballot: Ballot, voter: Slot, post: PostRef) -> int:
    """Return where a post belongs: before the first later vote, or a later hammer."""
    entries = ballot.entries
    cast = _places_cast(ballot)
    # Their own earlier vote may have surfaced late, and must still come first.
    own = [p for p in cast if entries[p].voter == voter and entries[p].post.is_before(post)]
    later = [
        place
        for place in [*cast, ballot.hammer]
        if place is not None
        and place > max(own, default=-1)
        and not entries[place].post.is_before(post)
    ]
    return min(later, default=len(entries))


def reset_votes(state: GameState, rules: Rules) -> Iterator[Event]:
    """Void every vote. Nothing is said of whether there were any, since some ballots are secret."""
    ballots = state.public.phase.ballots
    if not ballots:
        raise CommandRefused(Reason.NO_SUCH_VOTE)
    yield ev.VotesReset()
    changes = {key: _voided(_places_cast(ballot)) for key, ballot in ballots.items()}
    yield from _amend(state, rules, changes)


def _amend(state: GameState, rules: Rules, changes: dict[str, NewReadings]) -> Iterator[Event]:
    """Give entries their new readings, and see whether the day has ended or is open again."""
    for key, readings in changes.items():
        if not readings:
            continue
        ballot = state.public.phase.ballots[key]
        # A ruling makes no hammer in the past, where players saw none and have since moved on.
        earliest_hammer = len(ballot.counted_entries) - 1
        yield ev.VotesAmended(key, tuple(readings.items()), earliest_hammer)
    if any(changes.values()):
        yield from holds.review(state, rules)


def posts_numbered(ballot: Ballot, number: int) -> list[PostRef]:
    """List the post that a host means by this number, if it cast anything in this ballot.

    Some sites give a number out again, so only the latest such post is listed.
    """
    numbers = [number]
    if ballot.spec.thread:
        numbers.append(number - POSTS_PER_DOOR * ballot.door)
    for entry in reversed(ballot.entries):
        # A departure or a return is no post, though it bears the number of the last one before it.
        if entry.kind in (EntryKind.VOTE, EntryKind.PLEAD) and entry.post.number in numbers:
            return [entry.post]
    return []


def _with_merged(ballot: Ballot, posts: list[PostRef]) -> list[PostRef]:
    """Add the posts that a site has merged with these. They differ only in their times."""
    shown = {
        (entry.voter, entry.post.number, entry.post.link)
        for entry in ballot.entries
        if entry.post in posts and entry.post.link
    }
    return posts + [
        entry.post
        for entry in ballot.entries
        if (entry.voter, entry.post.number, entry.post.link) in shown
    ]


def _places_cast(ballot: Ballot) -> list[int]:
    """List the places of the votes and pleas that are not yet void."""
    kinds = (EntryKind.VOTE, EntryKind.PLEAD, EntryKind.PRESET)
    return [
        place
        for place, entry in enumerate(ballot.entries)
        if entry.kind in kinds and entry.reading != VOID
    ]


def _places_cast_in(ballot: Ballot, posts: list[PostRef]) -> list[int]:
    return [place for place in _places_cast(ballot) if ballot.entries[place].post in posts]


def _voided(places: Iterable[int]) -> NewReadings:
    return dict.fromkeys(places, VOID)
