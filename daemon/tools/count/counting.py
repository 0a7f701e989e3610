"""Count a thread that the daemon does not run, by the daemon's own reader and ballot."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Annotated, NamedTuple
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BeforeValidator, Field

from daemon.config.day_keys import DaySection
from daemon.config.languages import ENGLISH_CODE
from daemon.config.people import Host, Player, bare_name_as_table
from daemon.config.sections import Section
from daemon.config.settings import MOST_PLAYERS, WordsSection
from daemon.config.values import Line, TimeZone
from daemon.tools.count.bodies import Html
from engine.ballots.admission import admit
from engine.ballots.ballot import Ballot, BallotEntry
from engine.ballots.doubts import decisive_doubts, learned_nickname
from engine.ballots.locks import locked_choice, under_lock
from engine.ballots.outcomes import outcome_of
from engine.ballots.readings import Choice, nickname
from engine.ballots.spec import MAIN, BallotSpec
from engine.phases.day_ballots import FEWEST_FOR_A_VOTE
from engine.posts import PostRef
from engine.rules import Lock
from parsing.language import NO_GLOSSARY, Language
from parsing.message import Run
from parsing.names.lookup import Names, Seat
from parsing.names.spelling import fold
from parsing.own_words import OwnWords
from parsing.vocabulary import Vocabulary
from parsing.votes.reader import ReadVote, Scan, VoteReader

BATCH = 200  # posts


class Occupant(Player):
    """A player, with the names of those who held the slot before."""

    former: list[Line] = Field(default=[])

    @property
    def authors(self) -> list[str]:
        """Return the name of each account whose posts are the slot's."""
        return [*self.former, *(person.name for person in self.people)]


def _needs_no_roles(day: DaySection) -> DaySection:
    if day.locked is Lock.ELO:
        raise ValueError('a count knows no roles, so for locked = "elo" write true or false')
    return day


class CountSettings(Section):
    """The keys of a game file that bear on a count."""

    name: Line | None = None  # ignored, but accepted so that the top of a game file can be reused
    language: Line = ENGLISH_CODE
    timezone: TimeZone = ZoneInfo("UTC")
    hosts: list[Annotated[Host, BeforeValidator(bare_name_as_table)]] = Field(default=[])
    players: list[Annotated[Occupant, BeforeValidator(bare_name_as_table)]] = Field(
        [], max_length=MOST_PLAYERS
    )
    dead: list[Line] = Field(default=[])
    day: Annotated[DaySection, AfterValidator(_needs_no_roles)] = DaySection()
    words: WordsSection = WordsSection()


class Posting(NamedTuple):
    """A post of the thread, with its author's name."""

    author: str
    post: PostRef
    body: Html | Sequence[Run]

    def may_vote(self, words: Vocabulary) -> bool:
        """Return False only for a post that has no vote in it."""
        return not isinstance(self.body, Html) or self.body.may_vote(words)

    def runs(self) -> Sequence[Run]:
        """Return the post's runs, which for HTML takes some time."""
        return self.body.runs() if isinstance(self.body, Html) else self.body


class Row(NamedTuple):
    """An entry of the ballot, with the words that it was read from."""

    entry: BallotEntry
    vote: ReadVote


class Hammered(NamedTuple):
    """A ballot that has been hammered, and whether a daemon would have held that."""

    ballot: Ballot
    is_doubtful: bool


@dataclass
class Count:
    """The result of counting one thread."""

    names: list[str]
    ballot: Ballot
    posts: int = 0
    last: PostRef | None = None
    rows: list[Row] = field(default_factory=list)  # one for each entry of the day's ballots
    doubts: list[int] = field(default_factory=list)  # what would hold the ballot's hammer
    earlier: list[Hammered] = field(default_factory=list)  # the day's votes before this ballot
    nicknames: dict[str, Choice] = field(default_factory=dict)  # those settled so far


def count_votes(
    keys: CountSettings, postings: Iterable[Posting], language: Language = NO_GLOSSARY
) -> Count:
    """Count a thread's votes. Each post is read with no look at later ones."""
    living_seats = [Seat(player.name, player.other_names, player.former) for player in keys.players]
    seats = living_seats + [Seat(name) for name in keys.dead]
    slots = _slots_by_name(keys.players)
    words = keys.words.vocabulary_in(language)
    names = Names(seats, [host.name for host in keys.hosts], words)
    reader = VoteReader(names, keys.day.votes, words)
    living = tuple(range(len(living_seats)))
    ballot = Ballot(BallotSpec(MAIN, living, living, keys.day.method))
    count = Count([seat.name for seat in seats], ballot)

    unread = iter(postings)
    while batch := list(islice(unread, BATCH)):
        count.posts += len(batch)
        count.last = batch[-1].post
        by_players = [posting for posting in batch if fold(posting.author) in slots]
        for (author, post, _), scan in _scanned(by_players, reader):
            slot = slots[fold(author)]
            if slot in count.ballot.spec.electorate:
                votes = reader.read_scan_for(count.ballot, slot, post, scan, count.nicknames)
                _add_votes(count, slot, post, votes, keys.day)
    return count


def _scanned(postings: list[Posting], reader: VoteReader) -> Iterator[tuple[Posting, Scan]]:
    """Return the posts that may vote, each with its scan.

    Each step is taken for all the posts before the next begins. Its code then stays in the
    processor's cache, which saves about a sixth of the time of a count.
    """
    voting = [posting for posting in postings if posting.may_vote(reader.words)]
    runs = [posting.runs() for posting in voting]
    own_words = list(map(OwnWords, runs))
    scans = list(map(reader.scan, own_words))
    return zip(voting, scans, strict=True)


def _add_votes(
    count: Count, slot: int, post: PostRef, votes: list[ReadVote], day: DaySection
) -> None:
    """Enter one post's votes on the ballot."""
    ballot = count.ballot
    locked_on = locked_choice(ballot, slot)
    for vote in votes if locked_on is None else votes[-1:]:
        entry = BallotEntry(slot, under_lock(admit(ballot, vote.reading, slot), locked_on), post)
        if learned := learned_nickname(ballot, entry):
            written, choice = learned
            count.nicknames[nickname(written)] = choice
        ballot.add(entry)
        count.rows.append(Row(entry, vote))
        if ballot.hammer == len(ballot.entries) - 1:
            count.doubts = decisive_doubts(ballot, 0, post.time, day.hold)
    if ballot.hammer is not None and ballot.method.eliminations > 1:
        _go_on_after_hammer(count)


def _go_on_after_hammer(count: Count) -> None:
    """Begin the day's next vote without the hammered player, unless the hammer ended the day."""
    spec, outcome = count.ballot.spec, outcome_of(count.ballot)
    living = tuple(slot for slot in spec.electorate if slot not in outcome.eliminated)
    if outcome.undecided and len(living) >= FEWEST_FOR_A_VOTE:
        count.earlier.append(Hammered(count.ballot, bool(count.doubts)))
        method = replace(spec.method, eliminations=outcome.undecided)
        count.ballot = Ballot(BallotSpec(MAIN, living, living, method, round=spec.round + 1))
        count.doubts = []


def _slots_by_name(players: list[Occupant]) -> dict[str, int]:
    """Map the folded name of everyone who has held a slot to that slot."""
    slots = {}
    for slot, player in enumerate(players):
        for name in player.authors:
            slots[fold(name)] = slot
    return slots


def posters(postings: Iterable[Posting], others: Iterable[str]) -> Iterator[str]:
    """Yield each author's name once, leaving out `others` and the nameless."""
    seen = {"", *map(fold, others)}
    for author, _, _ in postings:
        if fold(author) not in seen:
            seen.add(fold(author))
            yield author
