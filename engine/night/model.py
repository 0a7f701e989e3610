"""What goes into a night, and what comes out of it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import chain

from engine.roles.abilities import Ability
from engine.roles.primitives import Effect, Trait
from engine.roles.role import Role, Slot


class System(StrEnum):
    """The ways to decide which action goes first. docs/nights.md describes each."""

    NATURAL = "natural"
    PRECEDENCE = "precedence"
    PAIRS = "precedence-pairs"
    ORDERED = "ordered"
    SUBMISSION = "submission"


@dataclass(frozen=True)
class Ordering:
    """A game's order of actions."""

    system: System = System.NATURAL
    tiers: tuple[tuple[str, ...], ...] = ()  # the verbs in order, cut into tiers at each ">>"
    # Attacks that wait for a later verb: "protect (> kill)" gives ("kill", "protect").
    holds: tuple[tuple[str, str], ...] = ()

    @property
    def verbs(self) -> list[str]:
        """List the verbs of every tier, in order."""
        return list(chain.from_iterable(self.tiers))


@dataclass(frozen=True)
class HouseRules:
    """The points on which moderators differ. Each has the name of its key in `[night]`."""

    role_checks_show_modifiers: bool = False
    dead_get_results: bool = False  # for the night on which they die
    looped_blocks_hold: bool = False  # blockers who wait for each other all succeed
    dead_can_recruit: bool = True  # on the night on which they die


@dataclass(frozen=True)
class Action:
    """One use of an ability."""

    actor: Slot
    ability: Ability
    targets: tuple[Slot, ...] = ()
    text: str = ""  # a message, a guess at a role, or a faction
    using: tuple[Trait, ...] = ()  # the modifiers that it spends a shot of, as "with strongman"

    def does(self, effect: Effect) -> bool:
        """Return whether the ability has this effect."""
        return effect in self.ability.effects

    @property
    def gift(self) -> Ability:
        """Return what an action that gives an ability away was ordered to give."""
        gift = self.ability.gift_called(self.text)
        assert gift
        return gift

    @property
    def aims(self) -> tuple[Slot, ...]:
        """Return whom it is aimed at. A second target is only named, except in a swap."""
        if self.does(Effect.SWAP):
            return self.targets[:2]
        return self.targets[:1]

    def spends(self, switch: Ability) -> bool:
        """Return whether it uses this limited modifier."""
        return any(trait in switch.traits for trait in self.using)


@dataclass(frozen=True)
class NightContext:
    """All that resolving a night needs to know of the game."""

    roles: Sequence[Role]  # by slot, as they are in force tonight
    living: Sequence[Slot]
    ordering: Ordering = field(default_factory=Ordering)
    vests_used: Mapping[Slot, int] = field(default_factory=dict)  # on earlier nights
    slaves: Mapping[Slot, Sequence[Slot]] = field(default_factory=dict)  # by their master
    disabled: Collection[Slot] = ()  # those whose own abilities fail
    house_rules: HouseRules = field(default_factory=HouseRules)
    killers: Collection[Slot] = ()  # those who have tried to kill before tonight
    closed_chats: Collection[str] = ()  # those that never open
    read_role: Callable[[str], Role] | None = None  # builds what a tailor names
    aims: Mapping[Slot, Slot] = field(default_factory=dict)  # each hunter's target
    poisoned: Collection[Slot] = ()  # those who die at the end of this night
    doused: Collection[Slot] = ()


class Fate(StrEnum):
    """What became of an action."""

    DONE = "done"
    FAILED = "failed"  # it made its visit, and had no effect
    CANCELLED = "cancelled"  # it did not even make its visit


@dataclass(frozen=True)
class ResolvedAction:
    """An action, and what became of it."""

    ordered: Action
    final: Action  # after copying and retargeting
    fate: Fate


class StepKind(StrEnum):
    """The kinds of step in the explanation of a night."""

    ACTED = "acted"
    PARADOX = "paradox"  # actions waited for each other, so one was chosen to go first
    CANCELLED = "cancelled"
    DIED_FIRST = "died first"  # its actor died in an earlier tier
    REDIRECTED = "redirected"
    SWAPPED = "swapped"
    STOPPED = "stopped"  # by a rolestop or a commute
    ALIVE = "alive"  # it needs a dead target
    DEAD = "dead"  # it needs a living target
    ASCETIC = "ascetic"
    WRONG_GUESS = "wrong guess"
    WRONG_SIDE = "wrong side"
    WRONG_KIND = "wrong kind"  # it is simple or complex, and its target is the other
    LAZY = "lazy"
    POWERLESS = "powerless"  # its actor's enabler is dead
    SHOT_VISITOR = "shot visitor"
    STRUCK_BACK = "struck back"
    BACKFIRED = "backfired"  # a kill that was aimed at a town player turned on its maker
    SHELTERED = "sheltered"
    GUARDED = "guarded"
    VEST = "vest"
    WARDED = "warded"
    PROTECTED = "protected"
    RECLAIMED = "reclaimed"  # an estranged player joined their team instead of dying
    KILLED = "killed"
    HID_BADLY = "hid badly"  # a hider died with the player whom they hid behind
    BOUND = "bound"  # a player died with whoever had bound them
    WEAK = "weak"
    RECRUITED = "recruited"
    INDUCTED = "inducted"  # a player joined the masons
    RECRUITER_DIED = "recruiter died"
    LOOP_HELD = "loop held"  # a block in a loop was not stopped by the others
    CLEANED = "cleaned"  # a dead player's role was hidden
    BLOWN_UP = "blown up"  # a player died with the bomb that they attacked
    BURNED = "burned"
    POISONED = "poisoned"  # a player died of an earlier poisoning
    HEARTBROKEN = "heartbroken"  # a player died with their lover
    HUNTED = "hunted"  # a player died with the hunter who had aimed at them


@dataclass(frozen=True)
class Step:
    """One step in the explanation of a night."""

    kind: StepKind
    action: Action | None = None  # the action that it is about
    cause: Action | None = None  # the other action that brought it about
    slot: Slot | None = None  # to whom it happened
    by: Slot | None = None


@dataclass(frozen=True)
class InvestigationResult:
    """What an investigator learns: a word, or some players. With neither, it is "no result"."""

    action: Action  # as ordered, since they are not told of being moved
    question: Effect
    word: str | None = None
    slots: tuple[Slot, ...] | None = None


@dataclass(frozen=True)
class NightResult:
    """All that came of a night, or of one day action."""

    actions: tuple[ResolvedAction, ...]
    deaths: tuple[Slot, ...]
    reports: tuple[InvestigationResult, ...]
    steps: tuple[Step, ...]

    @cached_property
    def _effects(self) -> set[Effect]:
        return set(chain.from_iterable(resolved.final.ability.effects for resolved in self.actions))

    def done(self, *effects: Effect) -> list[Action]:
        """List the actions that took effect and have any of these effects."""
        # A shortcut, since each dawn asks about every rare effect in every night so far.
        if self._effects.isdisjoint(effects):
            return []
        finals = [resolved.final for resolved in self.actions if resolved.fate is Fate.DONE]
        return [action for action in finals if any(map(action.does, effects))]

    def steps_of(self, *kinds: StepKind) -> list[Step]:
        """List the steps of these kinds."""
        return [step for step in self.steps if step.kind in kinds]
