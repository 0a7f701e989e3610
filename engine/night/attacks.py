"""Attacks, and the defences that they meet: shelters, guards, wards, vests and doctors."""

from dataclasses import dataclass, replace

from engine.night.in_progress import Attempt, NightInProgress
from engine.night.model import Fate, StepKind
from engine.roles.factions import Alignment
from engine.roles.primitives import Effect, Trait
from engine.roles.role import Slot


@dataclass(frozen=True)
class _Attack:
    target: Slot
    by: Slot
    attempt: Attempt | None = None  # None for a shot at a visitor, or a guard's revenge
    divertible: bool = True  # a guard or a slave may take it in the target's place


def strike_all(night: NightInProgress, tier: int) -> set[Slot]:
    """Make every attack of this tier, and return who is killed.

    They stay in `night.living` meanwhile, so that the attacks are simultaneous.
    """
    fight = _Fight(night)
    for attempt in night.attempts:
        is_attack = attempt.fate is Fate.DONE and attempt.does(Effect.ATTACK)
        if is_attack and attempt.attack_tier == tier:
            fight.carry_out(attempt)
        if attempt.tier == tier:
            fight.shoot_visitor(attempt)
    return fight.killed


class _Fight:
    """The attacks of one tier."""

    def __init__(self, night: NightInProgress) -> None:
        self._night = night
        self.killed: set[Slot] = set()

    def carry_out(self, attempt: Attempt) -> None:
        """Make the attack that an attempt was sent for."""
        target = attempt.aims[0]
        is_town = self._night.roles[target].alignment is Alignment.TOWN
        if is_town and attempt.has(Trait.BACKFIRING):
            self._night.record(StepKind.BACKFIRED, attempt, slot=attempt.actor)
            target = attempt.actor
        self.strike(_Attack(target, attempt.actor, attempt))

    def shoot_visitor(self, attempt: Attempt) -> None:
        """Let each trigger-happy player whom an attempt visits attack its actor, once a night."""
        night = self._night
        visitor = attempt.actor
        for owner in attempt.visits:
            is_armed = night.has_passive(owner, Trait.TRIGGER_HAPPY)
            if is_armed and owner != visitor and (owner, visitor) not in night.visitors_shot:
                night.visitors_shot.add((owner, visitor))
                night.record(StepKind.SHOT_VISITOR, slot=visitor, by=owner)
                self.strike(_Attack(visitor, by=owner))

    def strike(self, attack: _Attack) -> None:
        """Kill the target, unless a defence saves them."""
        if attack.target not in self._night.living:
            return
        if not (attack.attempt and attack.attempt.has(Trait.CARRIERLESS)):
            self._night.attackers[attack.target].append(attack.by)
        pierces = attack.attempt is not None and attack.attempt.pierces
        if not pierces and self._defend(attack):
            return
        if self._reclaims(attack):
            self._record(StepKind.RECLAIMED, attack)
        else:
            self.killed.add(attack.target)
            self._record(StepKind.KILLED, attack)

    def _defend(self, attack: _Attack) -> bool:
        """Try each of the target's defences in turn, and return whether one of them holds."""
        night = self._night
        target = attack.target
        savable = not (attack.attempt and attack.attempt.has(Trait.UNSAVABLE))
        takes_help = savable and not night.has_passive(target, Trait.MACHO)
        doctors = []
        if takes_help:
            doctors = [one for one in self._against(attack, Effect.PROTECT) if not one.spent]

        if savable and (shelter := self._shelter(attack)):
            self._record(StepKind.SHELTERED, attack, cause=shelter)
            return True
        if takes_help and attack.divertible:
            if self._divert_to_guard(attack, has_doctor=bool(doctors)):
                return True
            if self._divert_to_slave(attack):
                return True
        if any(night.roles[slot].ward == target for slot in night.context.living):
            self._record(StepKind.WARDED, attack)
            return True
        vests = night.roles[target].vests
        if vests is None or night.vests_used[target] < vests:
            night.vests_used[target] += 1
            self._record(StepKind.VEST, attack)
            return True
        if doctors:
            doctors[0].spent = not doctors[0].has(Trait.TIRELESS)
            self._record(StepKind.PROTECTED, attack, cause=doctors[0])
            return True
        return False

    def _against(self, attack: _Attack, defence: Effect) -> list[Attempt]:
        """List the defences of this kind that are on an attack's target, and that heed it."""
        defences = self._night.done(defence, attack.target)
        return [attempt for attempt in defences if attempt.heeds(attack.attempt)]

    def _shelter(self, attack: _Attack) -> Attempt | None:
        """Return the action that keeps the attack from its target, if there is one."""
        night = self._night
        target = attack.target
        for hiding in night.done(Effect.HIDE):
            if hiding.actor == target and hiding.heeds(attack.attempt):
                return hiding
        is_macho = night.has_passive(target, Trait.MACHO)
        for shelter in self._against(attack, Effect.SHELTER):
            if not shelter.has(Trait.POROUS) and (not is_macho or shelter.does(Effect.STOP)):
                return shelter
        return None

    def _divert_to_guard(self, attack: _Attack, has_doctor: bool) -> bool:
        night = self._night
        for guard in self._against(attack, Effect.GUARD):
            leaves_it_to_doctor = has_doctor and guard.has(Trait.HESITANT)
            if guard.actor not in night.living or guard.spent or leaves_it_to_doctor:
                continue
            guard.spent = True
            self._divert(attack, guard.actor, cause=guard)
            if guard.does(Effect.AVENGE):
                night.record(StepKind.STRUCK_BACK, slot=attack.by, by=guard.actor)
                self.strike(_Attack(attack.by, by=guard.actor, divertible=False))
            return True
        return False

    def _divert_to_slave(self, attack: _Attack) -> bool:
        night = self._night
        for slave in self._slaves_of(attack.target):
            if slave in night.living and slave not in night.used_slaves:
                night.used_slaves.add(slave)
                self._divert(attack, slave)
                return True
        return False

    def _slaves_of(self, master: Slot) -> list[Slot]:
        """List tonight's slaves, and then earlier ones unless taking a new slave has freed them."""
        night = self._night
        enslavings = [attempt for attempt in night.done(Effect.ENSLAVE) if attempt.actor == master]
        slaves = [attempt.aims[0] for attempt in enslavings]
        if all(attempt.has(Trait.CUMULATIVE) for attempt in enslavings):
            slaves += night.context.slaves.get(master, ())
        return slaves

    def _divert(self, attack: _Attack, to: Slot, cause: Attempt | None = None) -> None:
        self._night.record(StepKind.GUARDED, attack.attempt, cause=cause, slot=attack.target, by=to)
        self.strike(replace(attack, target=to, divertible=False))

    def _reclaims(self, attack: _Attack) -> bool:
        """Return whether a team's kill has found its own lost member, who joins it instead."""
        night = self._night
        attempt = attack.attempt
        return (
            attempt is not None
            and attempt.action.ability.team
            and night.has_passive(attack.target, Trait.RECLAIMABLE)
            and night.has_passive(attack.target, Trait.ESTRANGED)
            and attempt.role.faction == night.roles[attack.target].faction
        )

    def _record(self, kind: StepKind, attack: _Attack, cause: Attempt | None = None) -> None:
        self._night.record(kind, attack.attempt, cause=cause, slot=attack.target, by=attack.by)
