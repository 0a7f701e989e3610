"""A role: all that a slot is dealt, as data over the primitives.

It never changes, so what follows from it is cached: a simulation asks millions of times.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from engine.roles.abilities import SCHEDULES, Ability
from engine.roles.factions import Aim, Alignment, Faction, Goal
from engine.roles.primitives import (
    BY_DAY,
    CARRIED,
    COSMETIC,
    HIDDEN,
    OF_THE_HOLDER,
    PASSIVES,
    TAKES,
    Effect,
    Takes,
    Trait,
)

Slot = int  # a place in the roster; it holds the role and the state, whoever plays it
VEST = "vest"  # what a vest is called where it is counted with the shots of abilities
MASONS = "masons"  # the chat that only town players can join
DEAD_CHAT = "dead"


def _work_by_day(traits: Iterable[Trait]) -> bool:
    powers = (PASSIVES | CARRIED).intersection(traits)
    return bool(powers) and powers <= BY_DAY


@dataclass(frozen=True)
class Backup:
    """What a backup gains when the role that it waits for dies, and does not have until then."""

    of: str
    abilities: tuple[Ability, ...] = ()
    traits: tuple[Trait, ...] = ()
    chats: tuple[str, ...] = ()


@dataclass(frozen=True)
class Role:
    """All that a slot is dealt: its faction, abilities and traits."""

    faction: Faction
    name: str
    modifiers: tuple[str, ...] = ()  # the words before its name, such as "1-shot"
    own_abilities: tuple[Ability, ...] = ()  # its abilities, apart from its faction's
    traits: tuple[Trait, ...] = ()
    vests: int | None = 0  # how many attacks it survives in a game; None for all
    own_goal: Goal | None = None  # in place of its faction's
    chats: tuple[str, ...] = ()  # apart from its team's
    cover: Faction | None = None  # the faction that takes a mole for one of its own
    enables: str = ""  # the role that stops working when this one dies
    heir: str = ""  # the faction to which its abilities pass when it dies
    ward: Slot | None = None  # the player who survives every attack while this one lives
    flavour: str = ""
    fact: str = ""  # what a host wrote for an informed player to know
    counts_as: tuple[str, ...] = ()  # the roles that it renames or combines, if it does
    # Modifiers that hold only on some nights, or for some shots. Each is a switch for its traits.
    limited: tuple[Ability, ...] = ()
    backup: Backup | None = None
    lover: Slot | None = None  # the player with whom this one dies
    mark: Slot | None = None  # the player whose elimination is this one's goal

    @cached_property
    def alignment(self) -> Alignment:
        """Return its faction's alignment."""
        return self.faction.alignment

    @cached_property
    def goal(self) -> Goal:
        """Return its own goal, or else its faction's."""
        return self.own_goal or self.faction.goal

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Return its full name as words, such as ("town", "macho", "cop")."""
        words = (self.faction.name, *self.modifiers, self.enables, self.name)
        return tuple(word for word in words if word)

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        """Return the roles that it is to a check: itself, what it renames, or what it combines."""
        return self.counts_as or (self.name,)

    def is_a(self, name: str) -> bool:
        """Return whether it is this role, by one of its own names or by what that renames."""
        if name == self.name or name in self.kinds:
            return True
        return bool(self.counts_as) and name in self.modifiers

    @property
    def awaits(self) -> str:
        """Return the role whose death a backup waits for, or "" for any other player."""
        if self.backup:
            return self.backup.of
        if Trait.BACKUP in self.traits:
            return self.kinds[0]
        return ""

    def promoted(self) -> "Role":
        """Return a backup's role once it has inherited."""
        gains = self.backup or Backup(self.awaits)
        return replace(
            self.without(Trait.BACKUP),
            own_abilities=self.own_abilities + gains.abilities,
            traits=tuple(trait for trait in self.traits if trait != Trait.BACKUP) + gains.traits,
            chats=tuple(dict.fromkeys(self.chats + gains.chats)),
            backup=None,
        )

    @property
    def with_inheritance(self) -> "Role":
        """Return the role with all that it may come to have: a backup's, once it has inherited."""
        return self.promoted() if self.awaits else self

    @cached_property
    def team(self) -> Faction | None:
        """Return the faction whose plans and chat it shares, if any."""
        faction = self.cover or self.faction
        if faction.united and Trait.ESTRANGED not in self.traits:
            return faction
        return None

    @cached_property
    def all_chats(self) -> tuple[str, ...]:
        """Return the names of its team's chat, and then of its own."""
        if self.team:
            return tuple(dict.fromkeys([self.team.name, *self.chats]))
        return self.chats

    @cached_property
    def abilities(self) -> tuple[Ability, ...]:
        """Return all that it can use: its own abilities, and then its team's."""
        abilities: tuple[Ability, ...] = ()
        if Trait.BACKUP not in self.traits:
            abilities += self.own_abilities
        if self.team:
            abilities += self.team.abilities
        return abilities

    @cached_property
    def as_told(self) -> "Role":
        """Return the role as its holder may know it."""
        if Trait.UNAWARE in self.traits:
            name = plain_name(self.faction)
            return Role(self.faction, name, own_goal=self.own_goal, mark=self.mark)
        if HIDDEN.isdisjoint(self.traits):
            return self
        return self.without(*HIDDEN)

    @property
    def is_plain(self) -> bool:
        """Return whether it has nothing but its faction's abilities and goal."""
        if self.own_abilities or self.chats or self.own_goal or self.cover or self.enables:
            return False
        if self.limited or self.backup:
            return False
        return self.vests == 0 and COSMETIC.issuperset(self.traits)

    def in_force(self, number: int, disabled: bool = False) -> "Role":
        """Return the role as it works in the phase with this number.

        A backup, a disabled role, and one whose night this is not all lose their passive traits.
        A modifier that is limited to some nights, and need not be asked for, holds on those.
        """
        if not self.traits and not self.limited and not disabled:
            return self
        off_schedule = not self.own_abilities and not self.is_scheduled(number)
        if disabled or off_schedule or Trait.BACKUP in self.traits:
            return replace(self.without(*PASSIVES), vests=0, ward=None)
        role = self
        for switch in self.limited:
            if Trait.ACTIVATED not in switch.traits and switch.is_scheduled(number):
                role = role.switched_on(switch.traits)
        return role

    def switched_on(self, traits: Iterable[Trait]) -> "Role":
        """Return the role with the passives and the kill modifiers among these traits."""
        gained = tuple(trait for trait in traits if trait in PASSIVES or trait in CARRIED)
        if Trait.BULLETPROOF in gained:
            return replace(self, traits=self.traits + gained, vests=None)
        return replace(self, traits=self.traits + gained)

    def switch_for(self, trait: Trait) -> Ability | None:
        """Return the limits under which it has a trait, if it has it under any."""
        if Trait.BACKUP in self.traits:
            return None
        return next((switch for switch in self.limited if trait in switch.traits), None)

    def is_scheduled(self, number: int, ability: Ability | None = None) -> bool:
        """Return whether the role, or one ability, works in the phase with this number."""
        if ability and not ability.is_scheduled(number):
            return False
        for trait in self.traits:
            if trait in SCHEDULES and self.has(trait, ability) and not SCHEDULES[trait](number):
                return False
        return True

    @cached_property
    def inheritable_abilities(self) -> tuple[Ability, ...]:
        """Return its abilities for another to use, each with the role's restrictions on it."""
        if self.has(Trait.BACKUP):
            return ()
        left_behind = PASSIVES | HIDDEN | OF_THE_HOLDER
        passed_on = tuple(trait for trait in self.traits if trait not in left_behind)
        return tuple(
            replace(ability, traits=tuple(dict.fromkeys(ability.traits + passed_on)))
            for ability in self.own_abilities
        )

    def without(self, *traits: Trait) -> "Role":
        """Return the role without these traits."""
        modifiers = tuple(word for word in self.modifiers if word not in traits)
        kept = tuple(trait for trait in self.traits if trait not in traits)
        return replace(self, modifiers=modifiers, traits=kept)

    def has(self, trait: Trait, ability: Ability | None = None) -> bool:
        """Return whether the role has a trait, or whether it applies to the given ability."""
        if ability and trait in ability.traits:
            return True
        if trait not in self.traits:
            return False
        if ability and ability.team:
            return trait in CARRIED
        return True

    def counts_days(self, ability: Ability | None = None) -> bool:
        """Return whether the schedule of the role, or of one ability, is one of days."""
        if ability and Effect.ACTIVATE not in ability.effects:
            return self.has(Trait.DAY, ability) or self.has(Trait.PARTING, ability)
        if ability:  # a switch, which is thrown by night if it has to be asked for
            return Trait.ACTIVATED not in ability.traits and _work_by_day(ability.traits)
        if self.own_abilities:
            return all(map(self.counts_days, self.own_abilities))
        return self.vests == 0 and _work_by_day(self.traits)

    def waits_for_death(self, ability: Ability) -> bool:
        """Return whether an ability works only when its holder dies, and so is no night action."""
        return Effect.AIM in ability.effects or self.has(Trait.PARTING, ability)

    @cached_property
    def when_parting(self) -> "Role":
        """Return what is left of the role once its holder is eliminated: its parting abilities."""
        told = self.as_told
        parting = [ability for ability in told.abilities if told.has(Trait.PARTING, ability)]
        return replace(told, own_abilities=tuple(parting), traits=(*told.traits, Trait.ESTRANGED))

    def takes(self, ability: Ability) -> tuple[Takes, ...]:
        """Return what an order for this ability must name."""
        for effect in ability.effects:
            if effect in TAKES:
                return TAKES[effect]
        if self.has(Trait.RID, ability):
            return (Takes.PLAYER, Takes.ROLE)
        return (Takes.PLAYER,)

    def has_uses_of(self, gift: Ability) -> bool:
        """Return whether its holder knows of a limited ability that is the same as this gift."""
        limited = [ability for ability in self.as_told.abilities if ability.shots]
        return any(replace(ability, shots=gift.shots) == gift for ability in limited)

    def ability_called(self, word: str) -> Ability | None:
        """Return the ability that a player means by this word, if any.

        A mafia vigilante has two kills, so the one that the word fits best wins. A parting
        ability comes last, since the living have no use for it.
        """
        fitting = [
            ability
            for ability in self.abilities
            if word in ability.words and not self.has(Trait.PASSIVE, ability)
        ]
        fitting.sort(key=lambda one: (self.has(Trait.PARTING, one), one.words.index(word)))
        return fitting[0] if fitting else None


# What every slot holds in an assistant's game. It has no words to show, no powers and no team.
UNKNOWN_ROLE = Role(Faction("", Alignment.TOWN, Goal(Aim.TOWN)), "")


def plain_name(faction: Faction) -> str:
    """Return the name of this faction's role that has no abilities."""
    return "goon" if faction.alignment is Alignment.MAFIA else "vanilla"
