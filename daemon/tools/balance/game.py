"""Play one simulated game, by the engine commands that real players' posts become."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from random import Random
from typing import NamedTuple

from daemon.config.lineup import Lineup
from daemon.tools.balance.draws import Draw, is_town, label
from daemon.tools.balance.policies import RandomPlay
from engine import commands as cmd
from engine import events as ev
from engine.ballots.readings import Pass
from engine.decide import decide
from engine.events import Stage
from engine.posts import PostRef
from engine.roles.abilities import Ability
from engine.roles.primitives import Effect, Takes, Trait
from engine.roles.role import Role, Slot
from engine.rules import Rules
from engine.state.game_state import GameState
from engine.state.phase_state import Phase
from engine.wins.goals import side

START = datetime(2000, 1, 1, tzinfo=UTC)
PHASE_LENGTH = timedelta(days=1)
KILL_STAGES = (Stage.NIGHT, Stage.MIDDAY)  # a death in these is no elimination
PHASES_PER_PLAYER = 6  # the cap on a game's length, since some can go on for ever


@dataclass(frozen=True)
class SimulatedSetup:
    """All that a simulated game needs of a game file."""

    rules: Rules
    lineup: Lineup
    draws: list[Draw]

    @property
    def cap(self) -> int:
        """The most phases that a game may take before it is stopped."""
        return PHASES_PER_PLAYER * len(self.lineup.pins)


class Outcome(NamedTuple):
    """How one simulated game ended."""

    draw: int
    sides: tuple[str, ...]  # a faction, or a loner's role
    winners: tuple[str, ...]
    town_won: bool
    days: int
    wrong: int  # eliminations of town players
    capped: bool  # it was stopped before it ended


def play_game(design: SimulatedSetup, policy: type[RandomPlay], seed: str) -> Outcome:
    """Play a game to its end or to the cap. The same seed gives the same game."""
    game = _Game(design, policy, seed)
    state = game.state
    sides = _sides(state.roles)
    for _ in range(design.cap):
        if state.over:
            break
        game.play_phase()
    final = _sides(state.roles)
    winners = sorted({final[slot] for slot in state.public.winners})
    return Outcome(
        draw=game.draw,
        sides=tuple(sorted({*sides, *final})),
        winners=tuple(winners),
        town_won=any(is_town(state.roles[slot]) for slot in state.public.winners),
        days=state.public.phase.number,
        wrong=game.wrong,
        capped=not state.over,
    )


def _sides(roles: tuple[Role, ...]) -> list[str]:
    """Return the name of each slot's side, which for a loner is the name of its role."""
    names = []
    for slot in range(len(roles)):
        key = side(roles, slot)
        names.append(key if isinstance(key, str) else roles[key].name)
    return names


def _usable(role: Role, by_day: bool) -> list[Ability]:
    """Return the abilities that a role can order by day, or else by night."""
    return [
        ability
        for ability in role.abilities
        if _is_by_day(role, ability) == by_day
        if not role.has(Trait.PASSIVE, ability) and not role.has(Trait.PARTING, ability)
    ]


def _is_by_day(role: Role, ability: Ability) -> bool:
    """An aim can be taken at any time, and is of most use before the vote."""
    return role.has(Trait.DAY, ability) or Effect.AIM in ability.effects


class _Game:
    """A game in progress, with one policy choosing for all of its players."""

    def __init__(self, design: SimulatedSetup, policy: type[RandomPlay], seed: str) -> None:
        self.state = GameState()
        self.wrong = 0  # eliminations of town players
        self._rules = design.rules
        self._chance = Random(seed)
        self._now = START
        self._policy = policy(self.state, self._chance)
        chances = [draw.chance for draw in design.draws]
        [self.draw] = self._chance.choices(range(len(chances)), chances)
        self._deal(design.lineup, design.draws[self.draw], seed)
        self._run(cmd.BeginGame(self._now))

    def _deal(self, lineup: Lineup, draw: Draw, seed: str) -> None:
        setup = lineup.setup
        if setup:
            # The engine is given the one draw, so that results can be told by draw. Nobody reads
            # the opening post, so the setup is closed, and its seats have no characters.
            setup = replace(
                setup, always=draw.roles, one_of=(), weights=(1,), closed=True, seat_keys=()
            )
        names = tuple(str(slot) for slot in range(len(lineup.pins)))
        self._run(cmd.DealRoles(seed, names, lineup.pins, setup, lineup.factions))

    def play_phase(self) -> None:
        """Open the present phase, have everyone act and vote, and see that it ends."""
        public = self.state.public
        phase = public.phase
        self._run(cmd.OpenPhase(self._now, self._now + PHASE_LENGTH))
        for slot in public.parting:
            role = self.state.for_orders(slot)
            self._order(slot, role, role.abilities[0])
        # Actions go first, since a hammer may end the phase. A twilight's can wait for the night.
        if phase.ballots:
            self._use_abilities(by_day=True)
        if public.phase is phase and public.night_since and phase.stage is not Stage.TWILIGHT:
            self._use_abilities(by_day=False)
        for key in list(phase.ballots):
            self._vote(phase, key)
        if public.phase is phase:
            self._run(cmd.PassDeadline(self._now, downtime=timedelta()))
        if public.phase is phase and phase.hold:
            self._run(cmd.Approve())
        self._now += PHASE_LENGTH

    def _run(self, command: cmd.Command) -> ev.ActionRefused | None:
        """Give the engine a command, and return its refusal if it refuses an action."""
        refusal = None
        for event in decide(self.state, self._rules, command):
            self._policy.observe(event)
            if isinstance(event, ev.ActionRefused):
                refusal = event
            elif isinstance(event, ev.PlayerFlipped) and self._is_wrong_elimination(event):
                self.wrong += 1
        return refusal

    def _is_wrong_elimination(self, flip: ev.PlayerFlipped) -> bool:
        return flip.stage not in KILL_STAGES and is_town(self.state.roles[flip.slot])

    def _vote(self, phase: Phase, key: str) -> None:
        """Have all voters vote alike, so that their choice falls under any way of counting."""
        choices = [choice for choice in phase.ballots[key].choices if not isinstance(choice, Pass)]
        if not choices or self.state.public.phase is not phase:
            return
        readings = (self._policy.choose_vote(choices),)
        post = PostRef(self._now)
        for voter in phase.ballots[key].voters:
            self._run(cmd.CastVote(voter, readings, post, self._now, ballot=key))
            if self.state.public.phase is not phase or phase.ballots[key].hammer is not None:
                return

    def _use_abilities(self, by_day: bool) -> None:
        state = self.state
        roles = state.roles
        users = [slot for slot in state.public.living if roles[slot].abilities]
        users = [slot for slot in users if _usable(roles[slot], by_day)]
        self._chance.shuffle(users)
        # Whoever has nothing else to do comes first, and so carries the team's kill.
        users.sort(key=lambda slot: bool(roles[slot].own_abilities))
        for slot in users:
            role = roles[slot].as_told
            ordered = [action.ability for action in state.orders_known_to(slot)]
            abilities = [ability for ability in _usable(role, by_day) if ability not in ordered]
            self._chance.shuffle(abilities)
            for ability in sorted(abilities, key=lambda ability: not ability.team):
                can_do_more = role.has(Trait.MULTITASKING) or role.has(Trait.CARRIERLESS, ability)
                if self._order(slot, role, ability) and not can_do_more:
                    break

    def _order(self, slot: Slot, role: Role, ability: Ability) -> bool:
        """Order an ability, trying each target in turn. Return whether the engine took it."""
        for targets, text in self._possible_orders(slot, role.takes(ability), ability):
            refusal = self._run(cmd.OrderAction(slot, self._now, ability.word, targets, text=text))
            if not refusal:
                return True
            if refusal.name is None:  # the target was not the trouble
                return False
        return False

    def _possible_orders(
        self, slot: Slot, takes: tuple[Takes, ...], ability: Ability
    ) -> Iterator[tuple[tuple[Slot, ...], str]]:
        """Yield the targets and text that an ability could be given, the best first.

        Free text changes nothing here, so an ability that needs some goes unused.
        """
        if Takes.TEXT in takes:
            return
        state = self.state
        text = ""
        if Takes.SIDE in takes:
            text = self._chance.choice(sorted({role.faction.name for role in state.roles}))
        elif Takes.GIFT in takes:
            text = self._chance.choice(ability.gifts).ability.word
        elif Takes.ROLE in takes:
            guess = self._chance.choice(state.roles)
            text = guess.name if state.roles[slot].has(Trait.RID, ability) else label(guess)
        wanted = takes.count(Takes.PLAYER) + takes.count(Takes.DEAD)
        if not wanted:
            yield (), text
            return
        if Takes.DEAD in takes:
            pool = self._chance.sample(list(state.public.flips), len(state.public.flips))
        else:
            pool = self._policy.targets(slot, ability)
        for first in range(len(pool) - wanted + 1):
            yield tuple(pool[first : first + wanted]), text
