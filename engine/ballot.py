"""One vote among some slots: its wagons, and how it comes out."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, StrEnum

from engine.chance import shuffled
from engine.roles import Slot
from engine.rules import Elimination, Passing, Rules, Tie

MAIN = "main"  # the ballot of an ordinary day


class Pass(Enum):
    NO_ELIMINATION = "no-elimination"


Choice = Slot | Pass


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
class Outcome:
    grounds: Grounds
    eliminated: tuple[Slot, ...] = ()
    leaders: tuple[Choice, ...] = ()


def majority(voters: int) -> int:
    return voters // 2 + 1


@dataclass
class Ballot:
    electorate: tuple[Slot, ...]
    candidates: tuple[Slot, ...]
    # Wagons stand in the order they formed, and their voters in the order they joined.
    wagons: dict[Choice, dict[Slot, Post]] = field(default_factory=dict)

    @property
    def votes(self) -> dict[Slot, Choice]:
        return {voter: choice for choice, wagon in self.wagons.items() for voter in wagon}

    def cast(self, voter: Slot, choice: Choice | None, post: Post) -> None:
        old = self.votes.get(voter)
        if old == choice:
            return
        if old is not None:
            del self.wagons[old][voter]
            if not self.wagons[old]:
                del self.wagons[old]
        if choice is not None:
            self.wagons.setdefault(choice, {})[voter] = post

    def needed(self, choice: Choice, rules: Rules) -> int:
        if choice is Pass.NO_ELIMINATION and rules.passing is Passing.HALF:
            return (len(self.electorate) + 1) // 2
        return majority(len(self.electorate))

    def hammer(self, rules: Rules) -> Outcome | None:
        if rules.elimination is Elimination.PLURALITY:
            return None
        for choice, wagon in self.wagons.items():
            if len(wagon) >= self.needed(choice, rules):
                return Outcome(Grounds.HAMMER, _slots([choice]), (choice,))
        return None

    def outcome(self, rules: Rules, seed: str, purpose: str) -> Outcome:
        """How the ballot comes out if it closes now."""
        if hammer := self.hammer(rules):
            return hammer
        if not self.wagons:
            return Outcome(Grounds.NO_VOTES)
        if rules.elimination is Elimination.MAJORITY:
            return Outcome(Grounds.NO_MAJORITY)
        most = max(map(len, self.wagons.values()))
        order: list[Choice] = [*self.candidates, Pass.NO_ELIMINATION]
        leaders = [choice for choice in order if len(self.wagons.get(choice, ())) == most]
        if Pass.NO_ELIMINATION in leaders and most >= self.needed(Pass.NO_ELIMINATION, rules):
            leaders = [Pass.NO_ELIMINATION]
        if len(leaders) == 1:
            return Outcome(Grounds.PLURALITY, _slots(leaders), tuple(leaders))
        drawn = shuffled(leaders, seed, purpose)[:1]
        losers = {Tie.NOBODY: [], Tie.RANDOM: drawn, Tie.ALL: leaders}[rules.tie]
        return Outcome(Grounds.TIE, _slots(losers), tuple(leaders))


def _slots(choices: list[Choice]) -> tuple[Slot, ...]:
    return tuple(choice for choice in choices if not isinstance(choice, Pass))
