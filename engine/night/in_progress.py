"""The working state of a night while it is being resolved."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from engine.night.model import (
    Action,
    Fate,
    InvestigationResult,
    NightContext,
    NightResult,
    ResolvedAction,
    Step,
    StepKind,
    System,
)
from engine.night.ranking import attack_tier_of, rank_of, tier_of
from engine.roles.abilities import Ability
from engine.roles.factions import Alignment
from engine.roles.primitives import DEADLY, Effect, Takes, Trait
from engine.roles.role import Role, Slot


def is_own_kill(role: Role, ability: Ability) -> bool:
    """Return whether an ability is a kill that a player with this role would make in person."""
    return not DEADLY.isdisjoint(ability.effects) and not role.has(Trait.CARRIERLESS, ability)


@dataclass(eq=False)
class Attempt:
    """One action on its way through the night."""

    ordered: Action  # as its player sent it
    action: Action  # as it stands, after any copying, swap or redirect
    role: Role  # its actor's
    rank: int  # within a tier, the lower goes first
    tier: int  # in which it is performed
    attack_tier: int  # in which its attack strikes, if it is one
    fate: Fate | None = None  # None while it is pending
    spent: bool = False  # it is a defence that has met its attack

    @property
    def actor(self) -> Slot:
        """Return who carries it out."""
        return self.action.actor

    @property
    def aims(self) -> tuple[Slot, ...]:
        """Return whom it is aimed at, as things stand."""
        return self.action.aims

    @property
    def visits(self) -> tuple[Slot, ...]:
        """Return whom its actor has visited, which is nobody until it is performed."""
        if self.fate in (Fate.DONE, Fate.FAILED) and not self.has(Trait.CARRIERLESS):
            return self.aims
        return ()

    @property
    def pierces(self) -> bool:
        """Return whether it is an attack that passes every block and defence."""
        return self.does(Effect.ATTACK) and self.has(Trait.STRONGMAN)

    @property
    def tries_to_kill(self) -> bool:
        """Return whether its actor means it to kill, whatever comes of it."""
        return is_own_kill(self.role, self.action.ability)

    def does(self, effect: Effect) -> bool:
        """Return whether it has this effect."""
        return effect in self.action.ability.effects

    def has(self, trait: Trait) -> bool:
        """Return whether this trait applies to it, from its role, its ability or its order."""
        if trait in self.ordered.ability.traits or trait in self.ordered.using:
            return True
        return self.role.has(trait, self.action.ability)

    def heeds(self, other: "Attempt | None") -> bool:
        """Return whether it can affect or see another. A personal one misses a side's own kill."""
        if other is None or not self.has(Trait.PERSONAL):
            return True
        is_lone_killer = other.role.alignment is Alignment.SOLO and other.does(Effect.ATTACK)
        return not (other.action.ability.team or is_lone_killer)


class NightInProgress:
    """Every attempt of a night, and what has come of them so far."""

    def __init__(self, actions: Sequence[Action], context: NightContext) -> None:
        self.context = context  # the game as it was when the night began
        self.system = context.ordering.system
        self.living = set(context.living)
        self.roles = list(context.roles)
        for action in actions:
            # Nothing can block or move an activation, so it holds from the start.
            if action.does(Effect.ACTIVATE) and action.actor not in context.disabled:
                self.roles[action.actor] = self.roles[action.actor].switched_on(
                    action.ability.traits
                )
        self.vests_used = Counter(context.vests_used)
        self.attempts = [self._attempt(action, place) for place, action in enumerate(actions)]
        self._by_effects: dict[tuple[Effect, ...], list[Attempt]] = {}
        self.steps: list[Step] = []
        self.reports: dict[tuple[Attempt, Effect], InvestigationResult] = {}
        self.attackers: dict[Slot, list[Slot]] = defaultdict(list)  # by whom they attacked
        self.used_slaves: set[Slot] = set()  # each takes only one attack a night
        self.visitors_shot: set[tuple[Slot, Slot]] = set()  # (the gun's owner, the visitor)
        # In each of these pairs, the first cannot block or move the second.
        self.powerless_pairs: set[tuple[Attempt, Attempt]] = set()

    def tiers(self) -> list[int]:
        """List the tiers in which anything happens, in order."""
        performed = {attempt.tier for attempt in self.attempts}
        struck = {attempt.attack_tier for attempt in self.attempts}
        return sorted(performed | struck)

    def has_passive(self, slot: Slot, trait: Trait) -> bool:
        """Return whether a player has this trait and is alive, since the dead lose theirs."""
        return slot in self.living and trait in self.roles[slot].traits

    def pending(self) -> list[Attempt]:
        """List the attempts that have no fate yet."""
        return [attempt for attempt in self.attempts if attempt.fate is None]

    def doing(self, *effects: Effect) -> list[Attempt]:
        """List the attempts that have any of these effects, whatever their fate."""
        if effects not in self._by_effects:  # an attempt's targets may change, but not its effects
            self._by_effects[effects] = [
                attempt for attempt in self.attempts if any(map(attempt.does, effects))
            ]
        return self._by_effects[effects]

    def done(self, effect: Effect, on: Slot | None = None) -> list[Attempt]:
        """List the successful attempts with this effect, or only those aimed at one player."""
        done = [attempt for attempt in self.doing(effect) if attempt.fate is Fate.DONE]
        if on is None:
            return done
        return [attempt for attempt in done if on in attempt.aims]

    def record(
        self,
        kind: StepKind,
        attempt: Attempt | None = None,
        *,
        cause: Attempt | None = None,
        slot: Slot | None = None,
        by: Slot | None = None,
    ) -> None:
        """Add a step to the night's explanation."""
        action = attempt.action if attempt else None
        causing_action = cause.action if cause else None
        self.steps.append(Step(kind, action, causing_action, slot, by))

    def result(self) -> NightResult:
        """Return the finished night. As a rule, the dead get no results."""
        resolved = tuple(
            ResolvedAction(attempt.ordered, attempt.action, attempt.fate or Fate.CANCELLED)
            for attempt in self.attempts
        )
        reports = list(self.reports.values())
        if not self.context.house_rules.dead_get_results:
            reports = [report for report in reports if report.action.actor in self.living]
        reports.sort(key=lambda report: report.action.actor)
        deaths = sorted(set(self.context.living) - self.living)
        return NightResult(resolved, tuple(deaths), tuple(reports), tuple(self.steps))

    def _attempt(self, ordered: Action, place: int) -> Attempt:
        action = self._after_copying(ordered)
        ordering = self.context.ordering
        tier = attack_tier = 0
        if self.system is System.SUBMISSION:
            tier = attack_tier = place
        elif self.system is System.ORDERED:
            tier = tier_of(action.ability.verb, ordering)
            attack_tier = attack_tier_of(action.ability.verb, ordering)
        role = self.roles[action.actor]
        return Attempt(ordered, action, role, rank_of(action, ordering), tier, attack_tier)

    def _after_copying(self, action: Action) -> Action:
        """Turn a copy into its first target's ability, used on its second target."""
        if action.does(Effect.COPY):
            model = self.roles[action.targets[0]]
            for ability in model.own_abilities:
                if model.waits_for_death(ability):
                    continue
                if ability in model.abilities and model.takes(ability) == (Takes.PLAYER,):
                    return Action(action.actor, ability, action.targets[1:])
        return action
