"""One vote among some slots: everything that was cast, and the wagons that follow from it.

A ballot is a list of entries, in the order in which they arrived. Most entries are votes or
unvotes; the others record a plea of no contest, or a player who left the game or came back. An
entry's index in the list is its *place*, and that is how everything else refers to it.

Each entry has a *reading* (readings.py). A sure or a likely reading counts. An unclear one does
not, and stays as an open question until its voter votes again. admission.py says with which
reading a vote enters.

All the rest is worked out from the list: the wagons, who votes for what, the open questions and
the hammer. `Ballot._count` takes one entry at a time, and stops at the hammer. Later entries are
kept, uncounted, in case the hammer is overturned.

So the past is never patched. When a voter explains a doubtful vote, or a host rules on one,
`Ballot.amended` gives that entry a new reading and counts the whole list again. A hammer may then
vanish, and the entries after it count after all. A new hammer must not appear far back, where the
players saw none and have since moved on, so no entry before `Ballot.earliest_hammer` can be one.
A post in which a host finds a vote is `inserted` in its own place, and the later places move up.
doubts.py uses the same counting to ask whether a doubtful vote could have changed the outcome.

There are two counts. The wagons are what a tally shows: one voter, one vote. `Ballot.counts` is
the true count, with the secret `VoteModifiers`, and it decides the hammer and the outcome. Only a
plea goes by the wagons, since its player must be able to see that they lead.

A ballot knows nothing of phases or deadlines. `engine.voting` decides which votes reach it and
when it closes, and outcomes.py says how it comes out.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from engine.ballots.readings import (
    Choice,
    Likely,
    Option,
    Pass,
    Reading,
    Unclear,
    choice_of,
)
from engine.ballots.rooms import door_of
from engine.ballots.spec import ADVICE, REVEAL, BallotSpec, Venue
from engine.posts import PostRef
from engine.roles.role import Slot
from engine.rules import Elimination, Passing, VotingMethod

LEAST_FOR_A_PLEA = 2  # votes, so that nobody can end a day alone


class EntryKind(StrEnum):
    """What an entry in a ballot records."""

    VOTE = "vote"  # or an unvote
    LEAVE = "leave"  # the player has left the game
    RETURN = "return"  # the player has been revived
    PLEAD = "plead"  # no contest
    PRESET = "preset"  # the vote that a player starts with


@dataclass(frozen=True)
class BallotEntry:
    """One thing that was cast in a ballot, or that happened to it."""

    voter: Slot
    reading: Reading
    post: PostRef
    seen: datetime | None = None  # when the bot read it, and so could ask about it
    kind: EntryKind = EntryKind.VOTE

    @property
    def is_plea(self) -> bool:
        """Return whether it is a plea that no host has read as something else."""
        return self.kind is EntryKind.PLEAD and self.reading is None


@dataclass(frozen=True)
class VoteModifiers:
    """What secretly changes the count. Tallies show none of it."""

    weights: Mapping[Slot, int] = field(default_factory=dict)  # what this voter's vote is worth
    bonuses: Mapping[Slot, int] = field(default_factory=dict)  # added to a wagon on this slot
    steers: Mapping[Slot, Slot] = field(default_factory=dict)  # where this voter's vote goes
    tiebreakers: tuple[Slot, ...] = ()  # the voters who break ties

    def __or__(self, other: "VoteModifiers") -> "VoteModifiers":
        """Combine two sets of modifiers. Where they differ about a slot, the second wins."""
        return VoteModifiers(
            {**self.weights, **other.weights},
            {**self.bonuses, **other.bonuses},
            {**self.steers, **other.steers},
            self.tiebreakers + other.tiebreakers,
        )


NO_MODIFIERS = VoteModifiers()


def majority(voters: int) -> int:
    """Return the smallest number of votes that is more than half."""
    return voters // 2 + 1


def moved_up(place: int, inserted: int) -> int:
    """Return where an entry stands, once another has been inserted at the second place."""
    return place + 1 if place >= inserted else place


@dataclass
class Ballot:
    """A list of entries, and their count as far as the hammer."""

    spec: BallotSpec
    entries: list[BallotEntry] = field(default_factory=list)
    # The name is private because templates cannot reach a private name.
    _modifiers: VoteModifiers = NO_MODIFIERS
    earliest_hammer: int = 0  # no entry before this place can be the hammer
    ruled_majority: int | None = None  # a host's, in place of the usual one

    # The rest follows from the entries. Every int in it is a place among them.
    # Wagons stand in the order in which they formed, and voters in the order in which they joined.
    wagons: dict[Choice, dict[Slot, int]] = field(default_factory=dict, init=False)
    votes: dict[Slot, Choice] = field(default_factory=dict, init=False)
    questions: dict[Slot, int] = field(default_factory=dict, init=False)  # unclear, and unanswered
    hammer: int | None = field(default=None, init=False)
    gone: set[Slot] = field(default_factory=set, init=False)  # who has left the game
    joined: tuple[Slot, ...] = field(default=(), init=False)  # who was revived into it
    # For each wagon, where it last grew to one vote, to two, and so on up to its present size.
    grew_at: dict[Choice, list[int]] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        for place in range(len(self.entries)):
            self._count(place)

    @classmethod
    def opened(cls, spec: BallotSpec, time: datetime) -> "Ballot":
        """Return a new ballot, which is empty unless its votes are preset."""
        if not spec.preset:
            return cls(spec)
        presets = [
            BallotEntry(voter, Pass.NO_ELIMINATION, PostRef(time), kind=EntryKind.PRESET)
            for voter in spec.electorate
        ]
        return cls(spec, presets)

    # What kind of ballot it is

    @property
    def method(self) -> VotingMethod:
        """Return how it is decided."""
        return self.spec.method

    @property
    def venue(self) -> Venue:
        """Return where its votes are cast."""
        return self.spec.venue

    @property
    def door(self) -> int:
        """Return the number of the room's door. Only a room's ballot has one."""
        return door_of(self.spec.key)

    @property
    def is_strict(self) -> bool:
        """Return whether it takes only sure votes, as a ballot that is never held must."""
        return self.venue is Venue.SECRET or not self.spec.binding

    @property
    def counts_all_alike(self) -> bool:
        """Return whether every player's vote counts alike, and in one count."""
        if self.spec.by_king or self.venue is Venue.ROOM or self.ruled_majority:
            return False
        return self._modifiers == NO_MODIFIERS

    # Who may vote, and for what

    @property
    def choices(self) -> tuple[Choice, ...]:
        """Return all that can be voted for."""
        spec = self.spec
        named = dict.fromkeys(spec.candidates if spec.runoff else spec.candidates + self.joined)
        choices = [choice for choice in named if choice not in self.gone]
        if self.method.may_pass:
            choices.append(Pass.NO_ELIMINATION)
        return tuple(choices)

    def choices_of(self, voter: Slot | None) -> tuple[Choice, ...]:
        """Return all that this voter can vote for."""
        if self.method.self_votes:
            return self.choices
        return tuple(choice for choice in self.choices if choice != voter)

    @property
    def options(self) -> list[Option]:
        """List the splits between doors that can be voted for, in 999 Mafia."""
        return [choice for choice in self.spec.candidates if isinstance(choice, Option)]

    @property
    def voters(self) -> list[Slot]:
        """List all who may vote."""
        voters = set(self.spec.electorate)
        if not self.spec.by_king:
            voters.update(self.joined)
        return sorted(voters - self.gone)

    def admits_revived(self, slot: Slot) -> bool:
        """Return whether a player who is revived joins this ballot."""
        spec = self.spec
        if slot in spec.electorate:
            return True
        is_the_king = spec.key == ADVICE and slot in spec.candidates
        return not (is_the_king or spec.key == REVEAL or self.venue is Venue.ROOM)

    def has_voted_since(self, voter: Slot, time: datetime) -> bool:
        """Return whether their latest vote is newer than this, so that a late post is stale."""
        for entry in reversed(self.entries):
            if entry.voter == voter and entry.kind is EntryKind.VOTE:
                return time < entry.post.time
        return False

    def may_plead(self, slot: Slot) -> bool:
        """Return whether a player has the one largest wagon, by the count that everyone sees."""
        size = len(self.wagons.get(slot, ()))
        rivals = [wagon for choice, wagon in self.wagons.items() if choice != slot]
        return size >= LEAST_FOR_A_PLEA and all(len(wagon) < size for wagon in rivals)

    # How it stands

    @property
    def turnout(self) -> int:
        """Return how many have sent a vote, whatever has become of it."""
        voted = {entry.voter for entry in self.entries if entry.kind is EntryKind.VOTE}
        return len(voted - self.gone)

    @property
    def can_be_hammered(self) -> bool:
        """Return whether a vote could still hammer it."""
        method = self.method
        return (
            self.hammer is None
            and method.hammers
            and method.elimination is not Elimination.PLURALITY
        )

    @property
    def counted_entries(self) -> list[BallotEntry]:
        """List the entries as far as the hammer, or all of them if there is none."""
        if self.hammer is None:
            return list(self.entries)
        return self.entries[: self.hammer + 1]

    @property
    def standing_votes(self) -> list[int]:
        """List the places of the votes that are on a wagon."""
        places: list[int] = []
        for wagon in self.wagons.values():
            places += wagon.values()
        return places

    @property
    def majority(self) -> int:
        """Return how many votes eliminate. A host's number never asks for more than can vote."""
        voters = len(self.voters)
        if self.ruled_majority and voters:
            return min(self.ruled_majority, voters)
        return majority(voters)

    def needed(self, choice: Choice) -> int:
        """Return how many votes for this choice settle the ballot."""
        by_half = choice is Pass.NO_ELIMINATION and self.method.passing is Passing.HALF
        if by_half and not self.ruled_majority:
            return (len(self.voters) + 1) // 2
        return self.majority

    def counts(self) -> Counter[Choice]:
        """Return each choice's true count, which is secret."""
        modifiers = self._modifiers
        counts = Counter[Choice]()
        for voter, choice in self.votes.items():
            steered_to = modifiers.steers.get(voter)
            if steered_to is not None and steered_to in self.choices:
                choice = steered_to
            counts[choice] += modifiers.weights.get(voter, 1)
        for slot, bonus in modifiers.bonuses.items():
            if counts[slot]:
                counts[slot] += bonus
        return counts

    def tiebreakers_choices(self) -> set[Choice]:
        """Return what the tiebreakers are voting for, which is secret."""
        return {self.votes[slot] for slot in self._modifiers.tiebreakers if slot in self.votes}

    # Changing it

    def add(self, *entries: BallotEntry) -> None:
        """Append entries, and count them."""
        start = len(self.entries)
        self.entries += entries
        for place in range(start, len(self.entries)):
            self._count(place)

    def amended(self, readings: dict[int, Reading], earliest_hammer: int = 0) -> "Ballot":
        """Return the ballot as it would be, had these places been read so from the start."""
        entries = list(self.entries)
        for place, entry in enumerate(entries):
            if place in readings:
                entries[place] = replace(entry, reading=readings[place])
        earliest_hammer = max(earliest_hammer, self.earliest_hammer)
        return replace(self, entries=entries, earliest_hammer=earliest_hammer)

    def inserted(self, place: int, entry: BallotEntry) -> "Ballot":
        """Return the ballot with one more entry, before the one that is now at this place."""
        entries = [*self.entries[:place], entry, *self.entries[place:]]
        earliest_hammer = moved_up(self.earliest_hammer, place)
        return replace(self, entries=entries, earliest_hammer=earliest_hammer)

    def with_modifiers(self, modifiers: VoteModifiers) -> "Ballot":
        """Return the ballot with these modifiers too. Where a slot already has one, that stays.

        No earlier vote becomes the hammer.
        """
        return replace(
            self,
            _modifiers=modifiers | self._modifiers,
            earliest_hammer=max(self.earliest_hammer, len(self.entries)),
        )

    def with_modifiers_of(self, earlier: "Ballot") -> "Ballot":
        """Return the ballot with the modifiers of an earlier vote on the same day."""
        return self.with_modifiers(earlier._modifiers)

    def with_majority(self, votes: int | None) -> "Ballot":
        """Return the ballot with a host's majority. No hammer falls before the latest entry."""
        latest = len(self.counted_entries) - 1
        return replace(
            self, ruled_majority=votes, earliest_hammer=max(self.earliest_hammer, latest)
        )

    def without_modifiers(self) -> "Ballot":
        """Return the ballot as the players would count it, with no modifiers."""
        return replace(self, _modifiers=NO_MODIFIERS)

    # Counting

    def _count(self, place: int) -> None:
        """Bring the wagons up to date with one more entry, and see whether it is the hammer."""
        if self.hammer is not None:
            return
        entry = self.entries[place]
        if entry.is_plea:
            if place >= self.earliest_hammer and self.may_plead(entry.voter):
                self.hammer = place
        elif entry.kind is EntryKind.RETURN:
            self._count_return(entry.voter)
        elif entry.kind is EntryKind.LEAVE:
            self._count_departure(entry.voter, place)
        else:
            self._count_vote(entry.voter, entry.reading, place)
        if self._may_be_hammer(place) and self._has_majority():
            self.hammer = place

    def _count_return(self, slot: Slot) -> None:
        self.gone.discard(slot)
        if slot not in self.spec.electorate:
            self.joined += (slot,)

    def _count_departure(self, slot: Slot, place: int) -> None:
        self.gone.add(slot)
        self.questions.pop(slot, None)
        for voter in [slot, *self.wagons.get(slot, ())]:
            self._move_vote(voter, None, place)

    def _count_vote(self, voter: Slot, reading: Reading, place: int) -> None:
        if isinstance(reading, Unclear):
            if reading.is_question:
                self.questions[voter] = place
            return
        self.questions.pop(voter, None)
        choice = choice_of(reading)
        if choice != self.votes.get(voter):
            self._move_vote(voter, None if choice in self.gone else choice, place)
        elif choice is not None and not isinstance(reading, Likely):
            # A repeat keeps its turn on the wagon, and makes a likely or a preset vote sure.
            wagon = self.wagons[choice]
            earlier = self.entries[wagon[voter]]
            if isinstance(earlier.reading, Likely) or earlier.kind is EntryKind.PRESET:
                wagon[voter] = place

    def _move_vote(self, voter: Slot, choice: Choice | None, place: int) -> None:
        old_choice = self.votes.pop(voter, None)
        if old_choice is not None:
            del self.wagons[old_choice][voter]
            self.grew_at[old_choice].pop()
            if not self.wagons[old_choice]:
                del self.wagons[old_choice]
        if choice is not None:
            self.votes[voter] = choice
            self.wagons.setdefault(choice, {})[voter] = place
            self.grew_at.setdefault(choice, []).append(place)

    def _may_be_hammer(self, place: int) -> bool:
        if not self.can_be_hammered or place < self.earliest_hammer:
            return False
        entry = self.entries[place]
        if entry.kind is EntryKind.LEAVE and place + 1 < len(self.entries):
            # When several die at once, the majority is worked out only after the last.
            following = self.entries[place + 1]
            return not (following.kind is EntryKind.LEAVE and following.post == entry.post)
        return True

    def _has_majority(self) -> bool:
        largest = max(map(len, self.wagons.values()), default=0)
        is_under_half = 2 * largest < len(self.spec.electorate) - len(self.gone)
        if is_under_half and self._modifiers == NO_MODIFIERS and not self.ruled_majority:
            return False  # the usual case, and much the quickest
        return any(count >= self.needed(choice) for choice, count in self.counts().items())
