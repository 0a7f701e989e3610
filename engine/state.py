"""The state of a game, which is the fold of its events."""

from collections import Counter
from dataclasses import dataclass, field

from engine import events as ev
from engine.activity import Activity
from engine.events import Stage
from engine.night.model import Action, Fate, Turn
from engine.primitives import Effect, Trait
from engine.roles import Ability, Faction, Role, Slot
from engine.table import Table


@dataclass(frozen=True)
class Change:
    added: frozenset[ev.Setting]
    removed: frozenset[ev.Setting]


@dataclass
class State:
    table: Table = field(default_factory=Table)
    seed: str = ""
    roles: tuple[Role, ...] = ()
    orders: dict[Action, ev.Order] = field(default_factory=dict)
    tonight: list[ev.Order | ev.Withdrawal | ev.Idleness] = field(default_factory=list)
    rulings: dict[Action, Action] = field(default_factory=dict)  # on tonight's manual orders
    factions: dict[str, Faction] = field(default_factory=dict)
    history: list[ev.Resolution] = field(default_factory=list)
    told: list[ev.Result | ev.Delivery | ev.ChatLine] = field(default_factory=list)
    told_before: int = 0  # this phase
    activity: Activity = field(default_factory=Activity)
    final: set[Slot] = field(default_factory=set)  # those who have had their last word tonight
    suspended: set[ev.Suspension] = field(default_factory=set)
    flavour: str = ""  # for the next post that has a death or a new phase
    hearing: frozenset[ev.Setting] = frozenset()  # as they were before the ruling in hand
    changes: list[Change] = field(default_factory=list)  # this phase's secret rulings

    def apply(self, event: ev.Event) -> None:
        self.activity.apply(event, self.table)
        match event:
            case ev.Speech() | ev.Vote():  # nearly all of a journal, so they go first
                self.table.phase.apply(event)
            case ev.Narration():
                self.flavour = ""
            case ev.Replacement(slot):
                self.final.discard(slot)
                self.table.apply(event)
            case ev.PhaseStart():
                self.changes.clear()
                self.told_before = len(self.told)
                self.table.apply(event)
            case ev.Public():
                self.table.apply(event)
            case ev.Casting(seed, roles, factions):
                self.seed, self.roles = seed, roles
                self.factions = {faction.name: faction for faction in factions}
            case ev.RoleChange(slot, role):
                self.roles = (*self.roles[:slot], role, *self.roles[slot + 1 :])
            case ev.Swaying(key, sway):
                ballots = self.table.phase.ballots
                ballots[key] = ballots[key].swayed(sway)
            case ev.Adjudication(order, ruling):
                self.rulings[order] = ruling
            case ev.Order(action=action):
                for old in [old for old in self.orders if self.same_use(old, action)]:
                    del self.orders[old]
                self.orders[action] = event
                self.final.discard(event.by)
                self.tonight.append(event)
            case ev.Withdrawal(action=action):
                del self.orders[action]
                self.final.discard(event.by)
                self.tonight.append(event)
            case ev.Idleness():
                self.tonight.append(event)
            case ev.Resolution(stage):
                self.history.append(event)
                if stage is Stage.NIGHT:
                    self.orders, self.tonight, self.rulings, self.final = {}, [], {}, set()
            case ev.Result() | ev.Delivery() | ev.ChatLine():
                self.told.append(event)
            case ev.Finality(to, "final"):
                self.final.update(to)
            case ev.Suspension(to, word, on):
                lifted = {one for one in self.suspended if one.to == to and word in ("", one.word)}
                self.suspended = self.suspended | {event} if on else self.suspended - lifted
            case ev.Flavour(text):
                self.flavour = text
            case ev.Hearing():
                self.hearing = self.settings
            case ev.Verdict():
                before, after, self.hearing = self.hearing, self.settings, frozenset()
                if before != after:
                    self.changes.append(Change(after - before, before - after))
            case ev.Reversal():
                self._reverse(self.changes.pop())

    def _reverse(self, change: Change) -> None:
        for one in change.added:
            match one:
                case ev.Order(action=action):
                    del self.orders[action]
                case ev.Adjudication(order):
                    del self.rulings[order]
                case ev.Suspension():
                    self.suspended.remove(one)
                case ev.Flavour():
                    self.flavour = ""
        for one in sorted(change.removed, key=repr):
            self.apply(one)
        self.hearing = self.settings

    @property
    def settings(self) -> frozenset[ev.Setting]:
        """All that a host can set, and still take back unseen."""
        rulings = [ev.Adjudication(*pair) for pair in self.rulings.items()]
        flavour = [ev.Flavour(self.flavour)] if self.flavour else []
        return frozenset([*self.orders.values(), *rulings, *self.suspended, *flavour])

    def is_suspended(self, slot: Slot, ability: Ability) -> bool:
        return any(slot in one.to and one.word in ("", ability.word) for one in self.suspended)

    @property
    def results(self) -> list[ev.Result]:
        return [one for one in self.told if isinstance(one, ev.Result)]

    @property
    def over(self) -> bool:
        return self.table.phase.stage is Stage.OVER

    @property
    def unruled(self) -> list[Action]:
        return [one for one in self.orders if one.does(Effect.MANUAL) and one not in self.rulings]

    @property
    def disabled(self) -> set[Slot]:
        """Those whose role's enabler is dead."""
        lost = {self.roles[slot].enables for slot in self.table.flips}
        return {slot for slot, role in enumerate(self.roles) if role.name in lost}

    def in_force(self, slot: Slot) -> Role:
        return self.roles[slot].in_force(self.table.phase.number, slot in self.disabled)

    def team(self, slot: Slot) -> tuple[Slot, ...]:
        """Those who know each other and share their plans, the dead included."""
        team = self.roles[slot].team
        if not team:
            return (slot,)
        return tuple([n for n, role in enumerate(self.roles) if role.team == team])

    def clash(self, one: Action, other: Action) -> bool:
        """One player cannot do both in a night."""
        role = self.roles[one.actor]
        free = any(
            role.has(it, act.ability)
            for it in (Trait.PASSIVE, Trait.CARRIERLESS)
            for act in (one, other)
        )
        return (
            one.actor == other.actor and one != other and not (free or role.has(Trait.MULTITASKING))
        )

    def same_use(self, one: Action, other: Action) -> bool:
        users = self.team(one.actor) if one.ability.team else (one.actor,)
        return one.ability == other.ability and other.actor in users

    def standing(self, slot: Slot) -> tuple[Action, ...]:
        """Tonight's orders that this slot may know of."""
        return tuple(
            action
            for action in self.orders
            if action.actor == slot or (action.ability.team and action.actor in self.team(slot))
        )

    def shots_left(self, slot: Slot, ability: Ability) -> int | None:
        if ability.shots is None:
            return None
        refunded = self.roles[slot].has(Trait.REFUNDED, ability)
        deeds = [deed for past in self.history for deed in past.night.deeds]
        spent = [one.ordered for one in deeds if not (refunded and one.fate is Fate.CANCELLED)]
        return ability.shots - sum(use.actor == slot and use.ability == ability for use in spent)

    @property
    def vests_used(self) -> Counter[Slot]:
        steps = [step for past in self.history for step in past.night.turns(Turn.VEST)]
        return Counter(step.slot for step in steps if step.slot is not None)
