"""One vote among some slots: everything that was cast, and the wagons that follow from it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from engine.chance import shuffled
from engine.readings import (
    Choice,
    Doubt,
    Likely,
    Pass,
    Reading,
    Unclear,
    choice_of,
    possible_choices,
)
from engine.roles import Slot
from engine.rules import Elimination, Method, Passing, Tie

MAIN = "main"  # the ballot of an ordinary day
LEAST_FOR_A_PLEA = 2  # votes, so that nobody can end a day alone


class Grounds(StrEnum):
    HAMMER = "hammer"
    PLEA = "plea"
    PLURALITY = "plurality"
    TIE = "tie"
    NO_MAJORITY = "no majority"
    NO_VOTES = "no votes"


@dataclass(frozen=True)
class Post:
    """Where and when something was said in the thread."""

    time: datetime
    number: int | None = None
    link: str = ""


class Move(StrEnum):
    VOTE = "vote"
    LEAVE = "leave"  # the game
    RETURN = "return"
    PLEAD = "plead"  # no contest


@dataclass(frozen=True)
class Entry:
    voter: Slot
    reading: Reading
    post: Post
    seen: datetime | None = None  # when the bot read it, and so could ask about it
    move: Move = Move.VOTE

    @property
    def leaves(self) -> bool:
        return self.move is Move.LEAVE

    @property
    def is_plea(self) -> bool:
        """Unless a host has read it as something else."""
        return self.move is Move.PLEAD and self.reading is None


@dataclass(frozen=True)
class Outcome:
    grounds: Grounds
    eliminated: tuple[Slot, ...] = ()
    leaders: tuple[Choice, ...] = ()
    swayed: bool = False  # something secret made or broke a tie


@dataclass(frozen=True)
class Sway:
    """What secretly changes the count. Tallies show none of it."""

    weights: Mapping[Slot, int] = field(default_factory=dict)
    bonuses: Mapping[Slot, int] = field(default_factory=dict)  # for a wagon on this slot
    steers: Mapping[Slot, Slot] = field(default_factory=dict)  # where this voter's vote goes


def majority(voters: int) -> int:
    return voters // 2 + 1


@dataclass
class Ballot:
    """The count stops at the hammer. Later entries wait, in case it is overturned."""

    electorate: tuple[Slot, ...]
    candidates: tuple[Slot, ...]
    method: Method
    entries: list[Entry] = field(default_factory=list)
    _sway: Sway = field(default_factory=Sway)  # templates cannot reach a private name
    # The rest follows from the entries, and holds places among them.
    # Wagons stand in the order they formed, and their voters in the order they joined.
    wagons: dict[Choice, dict[Slot, int]] = field(default_factory=dict, init=False)
    votes: dict[Slot, Choice] = field(default_factory=dict, init=False)
    questions: dict[Slot, int] = field(default_factory=dict, init=False)
    hammer: int | None = field(default=None, init=False)
    gone: set[Slot] = field(default_factory=set, init=False)
    joined: tuple[Slot, ...] = field(default=(), init=False)

    def __post_init__(self) -> None:
        for place in range(len(self.entries)):
            self._count(place)

    @property
    def choices(self) -> tuple[Choice, ...]:
        return (*self._present(self.candidates), Pass.NO_ELIMINATION)

    @property
    def voters(self) -> list[Slot]:
        return self._present(self.electorate)

    def may_plead(self, slot: Slot) -> bool:
        """By the count that everyone can see."""
        size = len(self.wagons.get(slot, ()))
        rivals = [wagon for choice, wagon in self.wagons.items() if choice != slot]
        return size >= LEAST_FOR_A_PLEA and all(len(wagon) < size for wagon in rivals)

    def swayed(self, sway: Sway) -> "Ballot":
        return replace(self, _sway=sway)

    @property
    def racing(self) -> bool:
        """Whether a vote could still end it."""
        return self.hammer is None and self.method.elimination is not Elimination.PLURALITY

    def admit(self, reading: Reading) -> Reading:
        """A vote that can only be for the dead is refused."""
        text, fits = "", possible_choices(reading)
        if isinstance(reading, Unclear):
            if reading.doubt is not Doubt.NAME:
                return reading
            text = reading.text
        if fits and not any(choice in self.choices for choice in fits):
            return Unclear(text, fits, doubt=Doubt.DEAD)
        return reading

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self._count(len(self.entries) - 1)

    def amended(self, readings: dict[int, Reading]) -> "Ballot":
        """The ballot as it would be, had these entries been read so from the start."""
        entries = [
            replace(entry, reading=readings[place]) if place in readings else entry
            for place, entry in enumerate(self.entries)
        ]
        return replace(self, entries=entries)

    def needed(self, choice: Choice) -> int:
        if choice is Pass.NO_ELIMINATION and self.method.passing is Passing.HALF:
            return (len(self.voters) + 1) // 2
        return majority(len(self.voters))

    def outcome(self, seed: str = "", purpose: str = "") -> Outcome:
        """How the ballot comes out if it closes now."""
        counts = self._counts()
        most = max(counts.values(), default=0)
        leaders = [choice for choice in self.choices if counts[choice] == most]
        if self.hammer is not None and self.entries[self.hammer].is_plea:
            pleader = self.entries[self.hammer].voter
            return Outcome(Grounds.PLEA, (pleader,), (pleader,))
        if self.hammer is not None:
            choice = next(one for one in self.choices if counts[one] >= self.needed(one))
            return Outcome(Grounds.HAMMER, _slots([choice]), (choice,))
        if not most:
            return Outcome(Grounds.NO_VOTES)
        if self.method.elimination is Elimination.MAJORITY:
            return Outcome(Grounds.NO_MAJORITY)
        if Pass.NO_ELIMINATION in leaders and most >= self.needed(Pass.NO_ELIMINATION):
            leaders = [Pass.NO_ELIMINATION]
        sizes = [len(wagon) for wagon in self.wagons.values()]
        swayed = self._sway != Sway() and (sizes.count(max(sizes)) > 1) != (len(leaders) > 1)
        if len(leaders) == 1:
            return Outcome(Grounds.PLURALITY, _slots(leaders), tuple(leaders), swayed)
        drawn = shuffled(leaders, seed, purpose)[:1]
        losers = {Tie.NOBODY: [], Tie.RANDOM: drawn, Tie.ALL: leaders}[self.method.tie]
        return Outcome(Grounds.TIE, _slots(losers), tuple(leaders), swayed)

    def _present(self, slots: tuple[Slot, ...]) -> list[Slot]:
        return sorted({*slots, *self.joined} - self.gone)

    def _counts(self) -> Counter[Choice]:
        counts, sway = Counter[Choice](), self._sway
        for voter, choice in self.votes.items():
            steer = sway.steers.get(voter)
            counts[steer if steer is not None and steer in self.choices else choice] += (
                sway.weights.get(voter, 1)
            )
        counts.update({slot: bonus for slot, bonus in sway.bonuses.items() if counts[slot]})
        return counts

    def _count(self, place: int) -> None:
        voter, reading = self.entries[place].voter, self.entries[place].reading
        move = self.entries[place].move
        if self.hammer is not None:
            return
        if self.entries[place].is_plea:
            self.hammer = place if self.may_plead(voter) else None
        elif move is Move.RETURN:
            self.gone.discard(voter)
            self.joined += (voter,)
        elif move is Move.LEAVE:
            self.gone.add(voter)
            self.questions.pop(voter, None)
            for other in [voter, *self.wagons.get(voter, ())]:
                self._move(other, None, place)
        elif isinstance(reading, Unclear):
            self.questions |= {voter: place} if reading.is_question else {}
        else:
            self.questions.pop(voter, None)
            choice = choice_of(reading)
            if choice != self.votes.get(voter):
                self._move(voter, None if choice in self.gone else choice, place)
            elif choice is not None and choice == reading and self._is_likely(choice, voter):
                # A repeat keeps its turn on the wagon, and makes a likely vote sure.
                self.wagons[choice][voter] = place
        if self.racing and any(n >= self.needed(one) for one, n in self._counts().items()):
            self.hammer = place

    def _move(self, voter: Slot, choice: Choice | None, place: int) -> None:
        if (old := self.votes.pop(voter, None)) is not None:
            del self.wagons[old][voter]
            if not self.wagons[old]:
                del self.wagons[old]
        if choice is not None:
            self.votes[voter] = choice
            self.wagons.setdefault(choice, {})[voter] = place

    def _is_likely(self, choice: Choice, voter: Slot) -> bool:
        return isinstance(self.entries[self.wagons[choice][voter]].reading, Likely)


def _slots(choices: list[Choice]) -> tuple[Slot, ...]:
    return tuple(choice for choice in choices if not isinstance(choice, Pass))
