"""What a role or a faction can do, and on which nights."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from engine.roles.primitives import (
    Effect,
    Trait,
)


def _is_prime(number: int) -> bool:
    return number > 1 and all(number % divisor != 0 for divisor in range(2, number))


# For each trait that limits a role to some nights: whether a night's number is one of them.
SCHEDULES: dict[Trait, Callable[[int], bool]] = {
    Trait.ODD_NIGHT: lambda number: number % 2 == 1,
    Trait.EVEN_NIGHT: lambda number: number % 2 == 0,
    Trait.PRIME_NIGHT: _is_prime,
    Trait.PRE_GAME: lambda number: number == 0,
    Trait.NOVICE: lambda number: number > 1,
}


@dataclass(frozen=True)
class Gift:
    """An ability to give away. It is no `Ability`, since a stored class cannot hold itself."""

    verb: str
    words: tuple[str, ...]
    effects: tuple[Effect, ...]
    traits: tuple[Trait, ...]
    about: str
    finds: str

    @cached_property
    def ability(self) -> "Ability":
        """Return the ability as its receiver has it: good for one use."""
        return Ability(
            self.verb, self.words, self.effects, self.traits, 1, about=self.about, finds=self.finds
        )


@dataclass(frozen=True)
class Ability:
    """Something that a role or a faction can do."""

    verb: str  # its name in an order of actions
    words: tuple[str, ...]  # what a player may call it, the most fitting first
    effects: tuple[Effect, ...]
    traits: tuple[Trait, ...] = ()  # those that apply to this ability alone
    shots: int | None = None  # how many times it can be used; None for no limit
    team: bool = False  # one member uses it for the whole faction
    about: str = ""  # a host's own description
    nights: tuple[int, ...] = ()  # the only nights on which it works, if it has such a list
    finds: str = ""  # the one faction, or the one role, that its check looks for
    gifts: tuple[Gift, ...] = ()  # what it can give away

    @property
    def word(self) -> str:
        """Return the word by which the bot calls it."""
        return self.words[0]

    @property
    def with_gifts(self) -> tuple["Ability", ...]:
        """Return this ability, and all that it can bring into the game."""
        return (self, *(gift.ability for gift in self.gifts))

    def gift_called(self, word: str) -> "Ability | None":
        """Return the gift that this word fits best. An only gift needs no word."""
        if not word and len(self.gifts) == 1:
            return self.gifts[0].ability
        fitting = [gift.ability for gift in self.gifts if word in gift.words]
        return min(fitting, key=lambda gift: gift.words.index(word), default=None)

    def is_scheduled(self, number: int) -> bool:
        """Return whether its own limits let it work in the phase with this number."""
        if self.nights and number not in self.nights:
            return False
        return all(SCHEDULES[trait](number) for trait in self.traits if trait in SCHEDULES)
