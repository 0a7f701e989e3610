"""What a role is made of. The roles themselves are data, built from these few parts."""

from dataclasses import dataclass
from enum import StrEnum

Slot = int  # a seat's place in the roster; it holds the state, whoever occupies it


class Alignment(StrEnum):
    TOWN = "town"
    MAFIA = "mafia"


class Effect(StrEnum):
    """The primitives: what an action does to its target."""

    CANCEL = "cancel"  # their pending actions never fire
    ATTACK = "attack"
    SHELTER = "shelter"  # no attack reaches them
    PROTECT = "protect"  # one attack is absorbed
    ALIGNMENT = "alignment"  # learn whether they are town
    VISITS = "visits"  # learn whom they visited


@dataclass(frozen=True)
class Ability:
    verb: str
    words: tuple[str, ...]  # what a player may call it, the most fitting first
    effects: tuple[Effect, ...]
    rank: int  # in a paradox, the lowest fires first
    shots: int | None = None  # None: no limit
    team: bool = False  # one member uses it for the whole faction


@dataclass(frozen=True)
class Role:
    alignment: Alignment
    name: str
    modifiers: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()
    vests: int | None = 0  # attacks survived in a game; None: all
    multitasking: bool = False

    @property
    def words(self) -> tuple[str, ...]:
        return (self.alignment, *self.modifiers, self.name)

    def ability_called(self, word: str) -> Ability | None:
        """A mafia vigilante has two kills, so the one that the word fits best wins."""
        fitting = [ability for ability in self.abilities if word in ability.words]
        return min(fitting, key=lambda ability: ability.words.index(word), default=None)
