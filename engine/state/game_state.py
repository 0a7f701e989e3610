"""The whole state of a game, secrets included."""

from collections import Counter
from dataclasses import dataclass, field

from engine import events as ev
from engine.events import Stage
from engine.night.model import Action, Fate, NightResult, StepKind
from engine.roles.abilities import Ability
from engine.roles.factions import Faction
from engine.roles.primitives import BY_DAY, Effect, Trait
from engine.roles.role import VEST, Role, Slot
from engine.state.prod_clock import ProdClock
from engine.state.public_state import PublicState
from engine.state.threats import Threats
from engine.themes import Occasion

OrderEvent = ev.ActionOrdered | ev.ActionWithdrawn | ev.NoActionConfirmed


@dataclass(frozen=True)
class SecretRuling:
    """What one host command changed in secret, kept so that it can be undone."""

    added: frozenset[ev.SecretSetting]
    removed: frozenset[ev.SecretSetting]


@dataclass
class GameState:
    """All that follows from a game's events. Only `apply` changes it."""

    public: PublicState = field(default_factory=PublicState)
    prod_clock: ProdClock = field(default_factory=ProdClock)
    seed: str = ""
    roles: tuple[Role, ...] = ()  # by slot
    factions: dict[str, Faction] = field(default_factory=dict)  # that a player may choose to join
    history: list[ev.ActionsResolved] = field(default_factory=list)
    past_names: list[tuple[NightResult, tuple[str, ...]]] = field(default_factory=list)  # for each
    # The shots that were used before a takeover, less those that hosts have given
    spent: Counter[tuple[Slot, str]] = field(default_factory=Counter)
    threats: Threats = field(default_factory=Threats)

    # The theme
    seat_keys: dict[Slot, str] = field(default_factory=dict)  # for the slots dealt from a setup
    roles_as_dealt: tuple[Role, ...] = ()  # which their cards were written for
    cards_sent: dict[Slot, ev.RoleCardSent] = field(default_factory=dict)  # the latest to each
    flavoured: set[Occasion] = field(default_factory=set)  # those whose flavour has been posted

    # Around the latest day's eliminations, if it had any, so that a host can take them back
    roles_before_dusk: tuple[Role, ...] = ()
    roles_after_dusk: tuple[Role, ...] = ()
    taken_with_elimination: set[Slot] = field(default_factory=set)  # such as a lover

    # Tonight
    orders: dict[Action, ev.ActionOrdered] = field(default_factory=dict)  # those in force
    tonight: list[OrderEvent] = field(default_factory=list)  # every change to them
    rulings: dict[Action, Action] = field(default_factory=dict)  # what manual orders come to
    final: set[Slot] = field(default_factory=set)  # who has sent "final"
    kills: dict[Slot, ev.KillPlanned] = field(default_factory=dict)  # the hosts' own, for dawn
    passed_on: list[ev.MessagePassedOn] = field(default_factory=list)  # since the last dusk

    # What players have been told in private
    told: list[ev.ResultSent | ev.TargetNotified | ev.ChatRelayed] = field(default_factory=list)
    told_before_phase: int = 0  # how many of those are from earlier phases

    # What hosts have set in secret
    suspended: set[ev.SuspensionChanged] = field(default_factory=set)
    flavour: str = ""  # for the next post that has a death or a new phase
    planned_flavour: dict[Occasion, str] = field(default_factory=dict)
    secret_rulings: list[SecretRuling] = field(default_factory=list)  # this phase's
    settings_before_ruling: frozenset[ev.SecretSetting] = frozenset()  # the one that is under way

    def apply(self, event: ev.Event) -> None:
        """Take in one event."""
        self.prod_clock.apply(event, self.public)
        match event:
            case ev.PostMade() | ev.VoteCast():  # nearly all of a journal, so they go first
                self.public.phase.apply(event)
            case ev.PublicEvent():
                self._apply_public(event)
            case ev.PrivateEvent():
                self._apply_private(event)
            case ev.SecretEvent():
                self._apply_secret(event)

    def _apply_public(self, event: ev.PublicEvent) -> None:
        match event:
            case ev.FlavourPosted():
                self.flavour = ""
            case ev.PlannedFlavourPosted(occasion):
                self.planned_flavour.pop(occasion, None)
                self.flavoured.add(occasion)
            case ev.PlayerReplaced(slot):
                self.final.discard(slot)
            case ev.DayEnded():
                self.passed_on.clear()
                self.roles_before_dusk = self.roles_after_dusk = ()
                self.taken_with_elimination.clear()
            case ev.PlayerRevived(slot):
                self.threats.apply(event)
                self.taken_with_elimination.discard(slot)
            case ev.PlayerFlipped(stage=Stage.DAY):
                self.roles_before_dusk = self.roles
            case ev.GameEnded():
                self.public.past_names = self.past_names
            case ev.DayReopened():
                self._forget_tonight()
                self.secret_rulings.clear()
                self.kills.clear()
                self.passed_on.clear()
            case ev.PhaseStarted():
                if self.roles_before_dusk and not self.roles_after_dusk:
                    self.roles_after_dusk = self.roles
                self.secret_rulings.clear()
                self.kills.clear()
                self.told_before_phase = len(self.told)
        self.public.apply(event)

    def _apply_private(self, event: ev.PrivateEvent) -> None:
        match event:
            case ev.ActionOrdered(action=action):
                for replaced in [old for old in self.orders if self.same_use(old, action)]:
                    del self.orders[replaced]
                self.orders[action] = event
                self.final.discard(event.by)
                self.tonight.append(event)
            case ev.ActionWithdrawn(action=action):
                del self.orders[action]
                self.final.discard(event.by)
                self.tonight.append(event)
            case ev.AimChanged():
                self.threats.apply(event)
            case ev.NoActionConfirmed():
                self.tonight.append(event)
            case ev.ResultSent() | ev.TargetNotified() | ev.ChatRelayed():
                self.told.append(event)
            case ev.RoleCardSent((slot,)):
                self.cards_sent[slot] = event
            case ev.MessagePassedOn():
                self.passed_on.append(event)
            case ev.AbilityGiven((slot,), ability, extra_shots):
                self.spent[slot, ability.word] -= extra_shots
            case ev.FinalAnswered(outcome="final"):
                self.final.update(event.to)
            case ev.SuspensionChanged(on=True):
                self.suspended.add(event)
            case ev.SuspensionChanged(to, word):
                lifted = {old for old in self.suspended if old.to == to and word in ("", old.word)}
                self.suspended -= lifted

    def _apply_secret(self, event: ev.SecretEvent) -> None:
        match event:
            case ev.RolesDealt(seed, roles, factions):
                self.seed = seed
                self.roles = self.roles_as_dealt = roles
                self.factions = {faction.name: faction for faction in factions}
            case ev.RoleAdded(role):
                self.roles += (role,)
                self.roles_as_dealt += (role,)
            case ev.SeatsDealt(keys):
                self.seat_keys = dict(enumerate(keys))
            case ev.RoleChanged(slot, role):
                self.roles = (*self.roles[:slot], role, *self.roles[slot + 1 :])
            case ev.VoteModifiersApplied(key, modifiers):
                ballots = self.public.phase.ballots
                ballots[key] = ballots[key].with_modifiers(modifiers)
            case ev.ManualActionRuled(order, ruling):
                self.rulings[order] = ruling
            case ev.ActionsResolved(stage):
                self.history.append(event)
                self.threats.apply(event)
                self.past_names.append((event.night, self.public.names))
                if stage is Stage.NIGHT:
                    self._forget_tonight()
            case ev.TakenWithElimination(slots):
                self.taken_with_elimination.update(slots)
                self.roles_after_dusk = ()  # until their heirs have inherited too
            case ev.KillPlanned(slot):
                self.kills[slot] = event
            case ev.ShotsSpent(slot, word, count):
                self.spent[slot, word] += count
            case ev.FlavourSet(text):
                self.flavour = text
            case ev.FlavourPlanned(occasion, text):
                self.planned_flavour[occasion] = text
            case ev.HostCommandBegan():
                self.settings_before_ruling = self.settings
            case ev.HostCommandEnded():
                self._remember_ruling()
            case ev.RulingUndone():
                self._undo(self.secret_rulings.pop())

    def _forget_tonight(self) -> None:
        self.orders = {}
        self.tonight = []
        self.rulings = {}
        self.final = set()

    def _remember_ruling(self) -> None:
        before = self.settings_before_ruling
        after = self.settings
        if before != after:
            self.secret_rulings.append(SecretRuling(added=after - before, removed=before - after))
        self.settings_before_ruling = frozenset()

    def _undo(self, ruling: SecretRuling) -> None:
        for setting in ruling.added:
            match setting:
                case ev.ActionOrdered(action=action):
                    del self.orders[action]
                case ev.ManualActionRuled(order):
                    del self.rulings[order]
                case ev.SuspensionChanged():
                    self.suspended.remove(setting)
                case ev.KillPlanned(slot):
                    del self.kills[slot]
                case ev.FlavourSet():
                    self.flavour = ""
                case ev.FlavourPlanned(occasion):
                    del self.planned_flavour[occasion]
        # They are sorted so that every replay of the journal restores them in one order.
        for setting in sorted(ruling.removed, key=repr):
            self.apply(setting)
        # The undo is a host command too, and must not be remembered as a ruling of its own.
        self.settings_before_ruling = self.settings

    @property
    def over(self) -> bool:
        """Return whether the game has ended."""
        return self.public.phase.stage is Stage.OVER

    @property
    def settings(self) -> frozenset[ev.SecretSetting]:
        """Return all that is in force of what a host can set, and still take back unseen."""
        settings: list[ev.SecretSetting] = [*self.orders.values(), *self.suspended]
        settings += [ev.ManualActionRuled(order, ruling) for order, ruling in self.rulings.items()]
        settings += self.kills.values()
        settings += [ev.FlavourPlanned(*planned) for planned in self.planned_flavour.items()]
        if self.flavour:
            settings.append(ev.FlavourSet(self.flavour))
        return frozenset(settings)

    @property
    def results(self) -> list[ev.ResultSent]:
        """List every investigation's result so far."""
        return [message for message in self.told if isinstance(message, ev.ResultSent)]

    # Roles

    @property
    def disabled(self) -> set[Slot]:
        """Return the slots whose role's enabler is dead."""
        lost = {self.roles[slot].enables for slot in self.public.flips}
        lost.discard("")
        if not lost:
            return set()
        lost |= {role.kinds[0] for role in self.roles if role.name in lost and len(role.kinds) == 1}
        return {slot for slot, role in enumerate(self.roles) if any(map(role.is_a, lost))}

    def in_force(self, slot: Slot, day: int | None = None) -> Role:
        """Return a slot's role as it works in this phase, or else on the given day."""
        number = self.public.phase.number if day is None else day
        role = self.roles[slot].in_force(number, disabled=slot in self.disabled)
        for past in self.history:
            if past.number == number - 1:
                for action in past.night.done(Effect.ACTIVATE):
                    if action.actor == slot:
                        role = role.switched_on(
                            one for one in action.ability.traits if one in BY_DAY
                        )
        return role

    def for_orders(self, slot: Slot) -> Role:
        """Return the role by which a slot's orders are read."""
        role = self.roles[slot]
        return role.when_parting if slot in self.public.parting else role

    @property
    def aims(self) -> dict[Slot, Slot]:
        """Return the target of each hunter whose aim would work."""
        actions = [aim.action for aim in self.threats.aims.values() if aim.action.targets]
        return {
            action.actor: action.targets[0]
            for action in actions
            if action.ability in self.roles[action.actor].abilities
            and action.actor not in self.disabled
            and not self.is_suspended(action.actor, action.ability)
            and self.roles[action.actor].is_scheduled(self.public.phase.number, action.ability)
        }

    def team(self, slot: Slot) -> tuple[Slot, ...]:
        """Return a slot and all who share its plans, the dead included."""
        team = self.roles[slot].team
        if not team:
            return (slot,)
        return tuple([member for member, role in enumerate(self.roles) if role.team == team])

    def suspended_words(self, slot: Slot) -> list[str]:
        """List the words of a slot's suspended abilities. "" stands for all of them."""
        return [suspension.word for suspension in self.suspended if slot in suspension.to]

    def is_suspended(self, slot: Slot, ability: Ability) -> bool:
        """Return whether a host has forbidden a slot to use this ability."""
        words = self.suspended_words(slot)
        return "" in words or ability.word in words

    def shots_left(self, slot: Slot, ability: Ability) -> int | None:
        """Return how many more times a slot can use an ability, or None if there is no limit."""
        if ability.shots is None:
            return None
        refunds = self.roles[slot].has(Trait.REFUNDED, ability)
        left = ability.shots - self.spent[slot, ability.word]
        for past in self.history:
            for resolved in past.night.actions:
                is_a_use = resolved.ordered.actor == slot and resolved.ordered.ability == ability
                if is_a_use and not (refunds and resolved.fate is Fate.CANCELLED):
                    left -= 1
        return left

    def uses_left(self, slot: Slot, switch: Ability) -> int | None:
        """Return how many more times a slot can ask for a modifier, or None for no limit."""
        if switch.shots is None:
            return None
        return switch.shots - self.spent[slot, switch.word] - len(self.nights_used(slot, switch))

    def nights_used(self, slot: Slot, switch: Ability) -> list[int]:
        """List the number of the night of each of a slot's actions that used a modifier."""
        return [
            past.number
            for past in self.history
            for resolved in past.night.actions
            if resolved.ordered.actor == slot and resolved.ordered.spends(switch)
        ]

    @property
    def vests_used(self) -> Counter[Slot]:
        """Return how many attacks each slot's vests have stopped."""
        used = Counter({slot: count for (slot, word), count in self.spent.items() if word == VEST})
        for past in self.history:
            for step in past.night.steps_of(StepKind.VEST):
                assert step.slot is not None
                used[step.slot] += 1
        return used

    # Tonight's orders

    @property
    def unruled_orders(self) -> list[Action]:
        """List the manual orders on which no host has ruled yet."""
        manual = [order for order in self.orders if order.does(Effect.MANUAL)]
        return [order for order in manual if order not in self.rulings]

    def orders_known_to(self, slot: Slot) -> tuple[Action, ...]:
        """Return tonight's orders that this slot may know of: its own, and its team's."""
        return tuple(
            action
            for action in self.orders
            if action.actor == slot or (action.ability.team and action.actor in self.team(slot))
        )

    def same_use(self, action: Action, other: Action) -> bool:
        """Return whether both are uses of one ability, by one player or for one team."""
        if action.ability != other.ability:
            return False
        if action.ability.team:
            return other.actor in self.team(action.actor)
        return other.actor == action.actor

    def clash(self, action: Action, other: Action) -> bool:
        """Return whether they are one player's, who cannot do both in a night."""
        if action.actor != other.actor or action == other:
            return False
        role = self.roles[action.actor]
        if role.has(Trait.MULTITASKING):
            return False
        return _occupies(role, action.ability) and _occupies(role, other.ability)


def _occupies(role: Role, ability: Ability) -> bool:
    """Return whether using this ability takes up a player's night."""
    return not role.has(Trait.PASSIVE, ability) and not role.has(Trait.CARRIERLESS, ability)
