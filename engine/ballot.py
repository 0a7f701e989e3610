"""One vote among some slots: everything that was cast, and the wagons that follow from it."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from engine.chance import shuffled
from engine.readings import Choice, Doubt, Likely, Pass, Reading, Unclear, choice_of
from engine.roles import Slot
from engine.rules import Elimination, Method, Passing, Tie

MAIN = "main"  # the ballot of an ordinary day


class Grounds(StrEnum):
    HAMMER = "hammer"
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


@dataclass(frozen=True)
class Entry:
    voter: Slot
    reading: Reading
    post: Post
    seen: datetime | None = None  # when the bot read it, and so could ask about it


@dataclass(frozen=True)
class Outcome:
    grounds: Grounds
    eliminated: tuple[Slot, ...] = ()
    leaders: tuple[Choice, ...] = ()


def majority(voters: int) -> int:
    return voters // 2 + 1


@dataclass
class Ballot:
    """The count stops at the hammer. Later entries wait, in case it is overturned."""

    electorate: tuple[Slot, ...]
    candidates: tuple[Slot, ...]
    method: Method
    entries: list[Entry] = field(default_factory=list)
    # The rest follows from the entries, and holds places among them.
    # Wagons stand in the order they formed, and their voters in the order they joined.
    wagons: dict[Choice, dict[Slot, int]] = field(default_factory=dict, init=False)
    votes: dict[Slot, Choice] = field(default_factory=dict, init=False)
    questions: dict[Slot, int] = field(default_factory=dict, init=False)
    hammer: int | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        for place in range(len(self.entries)):
            self._count(place)

    @property
    def choices(self) -> tuple[Choice, ...]:
        return (*self.candidates, Pass.NO_ELIMINATION)

    @property
    def racing(self) -> bool:
        """Whether a vote could still end it."""
        return self.hammer is None and self.method.elimination is not Elimination.PLURALITY

    def admit(self, reading: Reading) -> Reading:
        """A vote that can only be for the dead is refused."""
        if isinstance(reading, Unclear):
            text, fits = reading.text, reading.fits if reading.doubt is Doubt.NAME else ()
        else:
            choice = choice_of(reading)
            text, fits = "", () if choice is None else (choice,)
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
            return (len(self.electorate) + 1) // 2
        return majority(len(self.electorate))

    def outcome(self, seed: str = "", purpose: str = "") -> Outcome:
        """How the ballot comes out if it closes now."""
        if self.hammer is not None:
            choice = self.votes[self.entries[self.hammer].voter]
            return Outcome(Grounds.HAMMER, _slots([choice]), (choice,))
        if not self.wagons:
            return Outcome(Grounds.NO_VOTES)
        if self.method.elimination is Elimination.MAJORITY:
            return Outcome(Grounds.NO_MAJORITY)
        most = max(map(len, self.wagons.values()))
        leaders = [choice for choice in self.choices if len(self.wagons.get(choice, ())) == most]
        if Pass.NO_ELIMINATION in leaders and most >= self.needed(Pass.NO_ELIMINATION):
            leaders = [Pass.NO_ELIMINATION]
        if len(leaders) == 1:
            return Outcome(Grounds.PLURALITY, _slots(leaders), tuple(leaders))
        drawn = shuffled(leaders, seed, purpose)[:1]
        losers = {Tie.NOBODY: [], Tie.RANDOM: drawn, Tie.ALL: leaders}[self.method.tie]
        return Outcome(Grounds.TIE, _slots(losers), tuple(leaders))

    def _count(self, place: int) -> None:
        voter, reading = self.entries[place].voter, self.entries[place].reading
        if self.hammer is not None:
            return
        if isinstance(reading, Unclear):
            if reading.is_question:
                self.questions[voter] = place
            return
        self.questions.pop(voter, None)
        choice = choice_of(reading)
        if choice == self.votes.get(voter):
            # A repeat keeps its turn on the wagon, and makes a likely vote sure.
            if choice is not None and choice == reading and self._is_likely(choice, voter):
                self.wagons[choice][voter] = place
            return
        if (old := self.votes.pop(voter, None)) is not None:
            del self.wagons[old][voter]
            if not self.wagons[old]:
                del self.wagons[old]
        if choice is not None:
            self.votes[voter] = choice
            wagon = self.wagons.setdefault(choice, {})
            wagon[voter] = place
            if self.racing and len(wagon) >= self.needed(choice):
                self.hammer = place

    def _is_likely(self, choice: Choice, voter: Slot) -> bool:
        return isinstance(self.entries[self.wagons[choice][voter]].reading, Likely)


def _slots(choices: list[Choice]) -> tuple[Slot, ...]:
    return tuple(choice for choice in choices if not isinstance(choice, Pass))
