"""Choose for simulated players. A policy names whom to aim at; the engine says what is legal."""

from collections.abc import Sequence
from random import Random

from engine import events as ev
from engine.ballots.readings import Choice
from engine.roles.abilities import Ability
from engine.roles.primitives import Effect
from engine.roles.role import Slot
from engine.state.game_state import GameState

SHIELDS = {
    Effect.PROTECT,
    Effect.GUARD,
    Effect.SHELTER,
    Effect.PARDON,
    Effect.TWO_VOTES,
    Effect.CURE,
    Effect.EXTINGUISH,
}


def helps(ability: Ability) -> bool:
    """Return whether an ability is good for its target."""
    return not SHIELDS.isdisjoint(ability.effects) and Effect.CANCEL not in ability.effects


class RandomPlay:
    """Players who choose by lot. Other policies are subclasses of this one."""

    ASSUMES = (
        "Every ballot eliminates someone, drawn by lot from all its choices. Everyone uses an "
        "ability whenever they can, on a player drawn by lot; a team harms only outsiders, and "
        "helps its own. Nobody learns anything."
    )

    def __init__(self, state: GameState, chance: Random) -> None:
        self.state = state
        self.chance = chance

    def observe(self, event: ev.Event) -> None:
        """Take note of an event. All come here, so a subclass picks those it may know of."""

    def choose_vote(self, choices: Sequence[Choice]) -> Choice:
        """Return the choice that a ballot's voters agree on."""
        return self.chance.choice(choices)

    def targets(self, slot: Slot, ability: Ability) -> list[Slot]:
        """Return every other living player, the most wanted target first."""
        others = [other for other in self.state.public.living if other != slot]
        self.chance.shuffle(others)
        team = self.state.team(slot)
        if helps(ability):
            return sorted(others, key=lambda other: other not in team)
        return sorted(others, key=lambda other: other in team)
