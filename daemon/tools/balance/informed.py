"""Choose for simulated players who use what investigators learn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from daemon.tools.balance.draws import is_town, mason_chat
from daemon.tools.balance.policies import RandomPlay, helps
from engine import events as ev
from engine.ballots.readings import Choice
from engine.night.model import InvestigationResult
from engine.roles.abilities import Ability
from engine.roles.factions import Alignment
from engine.roles.primitives import ABOUT_ROLES, Effect
from engine.roles.role import Slot
from engine.state.game_state import GameState

Beliefs = dict[Slot, bool]  # whether each seems town
UNKNOWN = 0.5  # sorts between a suspect (False) and a cleared player (True)
NAMES_A_ROLE = (Effect.ROLE, Effect.FULL_ROLE)
ANSWERS = {  # what an answer is taken to prove
    (Effect.ALIGNMENT, "town"): True,
    (Effect.ALIGNMENT, "not town"): False,
    (Effect.GUN, "no"): True,
    (Effect.GUN, "yes"): False,
    (Effect.TOWN_VANILLA, "yes"): True,
}


class InformedPlay(RandomPlay):
    """Players who keep track of results and claims, and who vote and aim by them."""

    ASSUMES = (
        "As random play, but town investigators and masons claim once they have a suspect, or to "
        "save themselves or someone they have cleared. Nobody lies, and every claim is believed, "
        "even a misled one. Town eliminates and shoots suspects first and the cleared last, and "
        "protects those who have claimed; its enemies aim at those, and then at the cleared."
    )

    def __init__(self, state: GameState, chance: Random) -> None:
        super().__init__(state, chance)
        self._private = defaultdict[Slot, Beliefs](dict)
        self._public: Beliefs = {}
        self._claimed: set[Slot] = set()
        self._powers: set[Slot] = set()  # as town's enemies have found them
        self._survivors: set[Slot] = set()  # of an enemy's attack
        self._spared: set[Slot] = set()  # from an elimination

    def observe(self, event: ev.Event) -> None:
        """Add what an event reveals to the beliefs of those who may know of it."""
        if isinstance(event, ev.ResultSent):
            self._learn(event.to[0], event.report)
        elif isinstance(event, ev.TargetNotified):
            if event.effect is Effect.VOUCH and event.slot is not None:
                self._private[event.to[0]][event.slot] = self._is_town(event.text)
        elif isinstance(event, ev.NewsAnnounced):
            for note in event.items:
                if note.kind in ("confirmation", "exposure") and note.slot is not None:
                    self._public[note.slot] = self._is_town(note.role.split()[0])
        elif isinstance(event, ev.ActionsResolved):
            for resolved in event.night.actions:
                action = resolved.ordered
                if action.does(Effect.ATTACK) and not is_town(self.state.roles[action.actor]):
                    self._survivors.add(action.targets[0])
        elif isinstance(event, ev.EliminationSurvived):
            self._spared.add(event.slot)
        elif isinstance(event, ev.RolesDealt):
            masons = {
                slot: mason_chat(role)
                for slot, role in enumerate(self.state.roles)
                if mason_chat(role)
            }
            for slot, chat in masons.items():
                self._private[slot] = {other: True for other in masons if masons[other] == chat}

    def choose_vote(self, choices: Sequence[Choice]) -> Choice:
        """Return the least trusted choice, once all who have a reason to claim have claimed."""
        living = self.state.public.living
        roles = self.state.roles
        informed = [slot for slot in living if self._private[slot] and is_town(roles[slot])]
        for slot in informed:
            beliefs = self._private[slot]
            if slot in self._claimed or any(beliefs.get(other) is False for other in living):
                self._claim(slot)
        shuffled = self.chance.sample(choices, len(choices))
        while True:
            choice = min(shuffled, key=self._trust)
            unclaimed = (slot for slot in informed if slot not in self._claimed)
            objectors = [slot for slot in unclaimed if choice == slot or self._clears(slot, choice)]
            if not objectors:
                return choice
            self._claim(objectors[0])

    def targets(self, slot: Slot, ability: Ability) -> list[Slot]:
        """Return every other living player, the best target by this slot's beliefs first."""
        others = super().targets(slot, ability)
        if not is_town(self.state.roles[slot]):
            team = self.state.team(slot)
            if helps(ability):
                return others
            return sorted(others, key=lambda other: (other in team, -self._danger(other, ability)))
        beliefs = self._public | self._private[slot]
        if helps(ability):
            return sorted(
                others, key=lambda other: (not beliefs.get(other), other not in self._claimed)
            )
        if any(effect in ABOUT_ROLES for effect in ability.effects):
            return sorted(others, key=lambda other: other in beliefs)
        return sorted(others, key=lambda other: beliefs.get(other, UNKNOWN))

    def _is_town(self, faction: str) -> bool:
        return self.state.factions[faction].alignment is Alignment.TOWN

    def _trust(self, choice: Choice) -> float:
        """Rank suspects first, and the cleared last. A choice may be no player, such as a door."""
        if not isinstance(choice, int) or choice in self._spared:
            return UNKNOWN
        return self._public.get(choice, UNKNOWN)

    def _clears(self, slot: Slot, choice: Choice) -> bool:
        return isinstance(choice, int) and self._private[slot].get(choice, False)

    def _claim(self, slot: Slot) -> None:
        """Make a slot's beliefs public. Everyone who has claimed is taken to be town."""
        self._claimed.add(slot)
        self._public |= self._private[slot] | dict.fromkeys(self._claimed, True)

    def _danger(self, slot: Slot, ability: Ability) -> int:
        """Return how much town's enemies want to use an ability on a slot, from 0 to 3."""
        if slot in self._survivors and Effect.ATTACK in ability.effects:
            return 0  # they seem to be protected
        if slot in self._powers and not set(ABOUT_ROLES).isdisjoint(ability.effects):
            return 0
        danger = 0
        if slot in self._claimed or slot in self._powers:
            danger += 2
        if self._public.get(slot):
            danger += 1
        return danger

    def _learn(self, slot: Slot, report: InvestigationResult) -> None:
        if is_town(self.state.roles[slot]):
            self._private[slot].update(self._conclusions(report))
        elif report.question in NAMES_A_ROLE and report.word not in (None, "vanilla"):
            self._powers.add(report.action.targets[0])

    def _conclusions(self, report: InvestigationResult) -> Iterator[tuple[Slot, bool]]:
        """Yield each slot that a result speaks of, and whether it seems to be town."""
        target = report.action.targets[-1]
        word = report.word or ""
        deaths = self.state.history[-1].night.deaths
        seen = report.slots or ()
        if (report.question, word) in ANSWERS:
            yield target, ANSWERS[report.question, word]
        elif report.question in NAMES_A_ROLE and word not in ("", "vanilla"):
            # Players are taken to know which sides have such a role in this game.
            name = word.split()[-1]
            sides = {is_town(role) for role in self.state.roles if role.name == name}
            if len(sides) == 1:
                yield target, sides.pop()
        elif report.question is Effect.VISITS and not set(seen).isdisjoint(deaths):
            yield target, False
        elif report.question is Effect.VISITORS and target in deaths:
            for visitor in seen:
                yield visitor, False
        elif report.question is Effect.DEEDS and "kill" in word.split(", "):
            yield target, False
