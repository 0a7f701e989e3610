"""The state of a game, which is the fold of its events."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from engine import events as ev
from engine.ballot import MAIN, Ballot, Entry, Post
from engine.events import Stage
from engine.night.model import Action, Fate, Turn
from engine.primitives import Effect, Trait
from engine.readings import Choice, nickname
from engine.roles import Ability, Faction, Role, Slot


@dataclass
class Phase:
    stage: Stage = Stage.WAITING
    number: int = 0
    # Both are unknown until the opening post has gone out.
    opened: datetime | None = None
    deadline: datetime | None = None
    curtailed: bool = False
    ballots: dict[str, Ballot] = field(default_factory=dict)
    last_post: Post | None = None
    last_votes: dict[Slot, datetime] = field(default_factory=dict)
    last_tally: datetime | None = None
    # These three count from the last tally.
    posts: int = 0
    changed: bool = False
    requested: bool = False
    tallied: int = 0  # how many entries the last tally held
    showings: list[tuple[datetime, int]] = field(default_factory=list)  # when each was out
    hold: ev.Hold | None = None
    hold_lapses: datetime | None = None  # unknown until the thread has been told
    protesters: set[Slot] = field(default_factory=set)

    @property
    def closes(self) -> datetime | None:
        return self.hold_lapses if self.hold else self.deadline

    @property
    def awaits_showing(self) -> bool:
        shown = self.showings[-1][1] if self.showings else 0
        return self.tallied > shown or bool(self.hold and not self.hold_lapses)

    def shown_by(self, time: datetime) -> int:
        """How many entries the players had seen in a tally."""
        return max((count for when, count in self.showings if when <= time), default=0)

    def covers(self, time: datetime) -> bool:
        return bool(self.opened and self.deadline and self.opened <= time < self.deadline)

    def apply(self, event: ev.Public) -> None:
        match event:
            case ev.Opening(time, deadline):
                self.opened, self.deadline = time, deadline
            case ev.Extension(deadline):
                self.deadline = deadline
                if self.hold and not self.hold.by_hammer:
                    self.hold = None
            case ev.Curtailment(deadline):
                self.deadline, self.curtailed = deadline, True
            case ev.Speech(post, slot):
                if not self.last_post or post.time >= self.last_post.time:
                    self.last_post = post
                self.posts += slot is not None
            case ev.Vote(key, entry):
                before = self.ballots[key].votes.get(entry.voter)
                self.ballots[key].add(entry)
                self.changed |= self.ballots[key].votes.get(entry.voter) != before
                self.last_votes[entry.voter] = entry.post.time
            case ev.Amendment(key, readings):
                self.ballots[key] = self.ballots[key].amended(dict(readings))
                self.changed = self.requested = True
            case ev.Departure(key, slots, post):
                for slot in slots:
                    self.ballots[key].add(Entry(slot, None, post, leaves=True))
                self.changed = self.requested = True
            case ev.Hold():
                self.hold, self.hold_lapses, self.protesters = event, None, set()
            case ev.Protest(slot):
                self.protesters.add(slot)
            case ev.Release():
                self.hold = None
            case ev.TallyRequest():
                self.requested = True
            case ev.Tally(time):
                ballot = self.ballots[MAIN]
                self.last_tally, self.posts = time, 0
                self.changed = self.requested = False
                self.tallied = len(ballot.entries) if ballot.hammer is None else ballot.hammer + 1
            case ev.Showing(time, lapses):
                self.showings.append((time, self.tallied))
                self.hold_lapses = self.hold_lapses or (lapses if self.hold else None)


@dataclass
class Table:
    """What everyone knows. Wording is given this, and never the rest of the state."""

    roster: ev.Roster | None = None
    phase: Phase = field(default_factory=Phase)
    flips: dict[Slot, ev.Flip] = field(default_factory=dict)
    dusk: ev.Dusk | None = None  # the day's result, from its end until dawn
    night_since: datetime | None = None  # from when night actions are taken
    spared: tuple[Slot, ...] = ()  # from this day's elimination
    winners: tuple[Slot, ...] = ()
    aliases: dict[str, Slot] = field(default_factory=dict)  # the hosts' rulings
    nicknames: dict[str, Choice] = field(default_factory=dict)  # as voters have explained them

    @property
    def names(self) -> tuple[str, ...]:
        return self.roster.names if self.roster else ()

    @property
    def living(self) -> tuple[Slot, ...]:
        return tuple(slot for slot in range(len(self.names)) if slot not in self.flips)

    def in_play(self, slot: Slot) -> bool:
        """Alive, and not just waiting out the twilight for a flip."""
        doomed = self.dusk and slot in self.dusk.outcome.eliminated and slot not in self.spared
        return slot in self.living and not doomed

    def apply(self, event: ev.Public) -> None:
        phase = self.phase
        match event:
            case ev.Roster():
                self.roster, self.phase = event, Phase(Stage.DEALING)
            case ev.PhaseStart(stage, number, time, method, silenced):
                free = tuple(slot for slot in self.living if slot not in silenced)
                ballots = {MAIN: Ballot(free, free, method)} if method else {}
                self.phase, self.night_since = (
                    Phase(stage, number, ballots=ballots),
                    self.night_since or time,
                )
                if stage is Stage.DAY:
                    self.dusk, self.night_since, self.spared = None, None, ()
            case ev.Alias(text, slot):
                self.aliases[text.casefold()] = slot
            case ev.Nickname(text, choice):
                self.nicknames[nickname(text)] = choice
            case ev.Dusk(time):
                self.dusk, self.night_since = event, time
            case ev.Dawn():
                self.dusk = None
            case ev.Reprieve(slot):
                self.spared += (slot,)
            case ev.Flip(slot):
                self.flips[slot] = event
            case ev.Revival(slot):
                del self.flips[slot]
            case ev.Victory(flip):
                self.flips.setdefault(flip.slot, flip)
                self.winners += (flip.slot,)
            case ev.Ending():
                self.phase, self.dusk = Phase(Stage.OVER, phase.number), None
                self.winners = event.winners
            case _:
                phase.apply(event)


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
    results: list[ev.Result] = field(default_factory=list)

    def apply(self, event: ev.Event) -> None:
        match event:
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
                self.tonight.append(event)
            case ev.Withdrawal(action=action):
                del self.orders[action]
                self.tonight.append(event)
            case ev.Idleness():
                self.tonight.append(event)
            case ev.Resolution(stage):
                self.history.append(event)
                if stage is Stage.NIGHT:
                    self.orders, self.tonight, self.rulings = {}, [], {}
            case ev.Result():
                self.results.append(event)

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
        return tuple(
            n for n, role in enumerate(self.roles) if n == slot or (team and role.team == team)
        )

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
