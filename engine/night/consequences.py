"""What follows from a tier's actions: deaths, then recruitment, then questions about roles."""

from engine.night.attacks import strike_all
from engine.night.in_progress import Attempt, NightInProgress
from engine.night.investigations import answer_about_roles
from engine.night.linked_deaths import linked_deaths
from engine.night.model import Fate, StepKind
from engine.night.recruiting import recruit_all
from engine.roles.factions import Alignment
from engine.roles.primitives import PASSIVES, Effect, Trait
from engine.roles.role import Slot


def apply_consequences(night: NightInProgress, tier: int) -> None:
    """Apply the effects of a tier whose actions have all been performed."""
    for slot in set(night.context.living) - night.living:
        # The passives of those who died in an earlier tier have stopped, disguises included.
        night.roles[slot] = night.roles[slot].without(*PASSIVES)
    killed = strike_all(night, tier)
    blasts = _blasts(night, killed)
    night.living -= killed
    done = [
        attempt for attempt in night.attempts if attempt.tier == tier and attempt.fate is Fate.DONE
    ]
    for bomb, attacker in blasts:
        _die(night, attacker, StepKind.BLOWN_UP, by=bomb)
    _apply_unpreventable_deaths(night, done, killed | _burn(night, done))
    _apply_linked_deaths(night)
    recruit_all(night, done)
    answer_about_roles(night, done)
    _cancel_actions_of_the_dead(night)


def apply_poison(night: NightInProgress) -> None:
    """Let those who were poisoned before tonight die, now that they have had their night."""
    for slot in sorted(night.context.poisoned):
        _die(night, slot, StepKind.POISONED)
    _apply_linked_deaths(night)


def _blasts(night: NightInProgress, killed: set[Slot]) -> list[tuple[Slot, Slot]]:
    """Pair each bomb that has just been killed with everyone whose attack reached it."""
    bombs = [slot for slot in sorted(killed) if night.has_passive(slot, Trait.EXPLOSIVE)]
    return [(bomb, attacker) for bomb in bombs for attacker in night.attackers[bomb]]


def _burn(night: NightInProgress, done: list[Attempt]) -> set[Slot]:
    """If anyone ignites, kill and return all who were doused before tonight and still are."""
    fires = [attempt for attempt in done if attempt.does(Effect.IGNITE)]
    if not fires:
        return set()
    safe = {attempt.aims[0] for attempt in night.done(Effect.EXTINGUISH)}
    safe.update(attempt.actor for attempt in night.done(Effect.COMMUTE))
    burned = night.living.intersection(night.context.doused) - safe
    for slot in sorted(burned):
        _die(night, slot, StepKind.BURNED, fires[0])
    return burned


def _apply_linked_deaths(night: NightInProgress) -> None:
    dead = set(night.context.living) - night.living
    for step in linked_deaths(dead, night.living, night.roles, night.context.aims):
        assert step.slot is not None
        _die(night, step.slot, step.kind, by=step.by)


def _apply_unpreventable_deaths(
    night: NightInProgress, done: list[Attempt], killed: set[Slot]
) -> None:
    for attempt in night.done(Effect.HIDE):
        if attempt.aims[0] in killed:
            _die(night, attempt.actor, StepKind.HID_BADLY, attempt)
    for attempt in night.done(Effect.BIND):
        if attempt.actor in killed:
            _die(night, attempt.aims[0], StepKind.BOUND, attempt)
    for attempt in done:
        if attempt.has(Trait.WEAK) and not all(_is_town(night, slot) for slot in attempt.aims):
            _die(night, attempt.actor, StepKind.WEAK, attempt)


def _die(
    night: NightInProgress,
    victim: Slot,
    kind: StepKind,
    attempt: Attempt | None = None,
    by: Slot | None = None,
) -> None:
    if victim in night.living:
        night.living.remove(victim)
        night.record(kind, attempt, slot=victim, by=by)


def _cancel_actions_of_the_dead(night: NightInProgress) -> None:
    for attempt in night.pending():
        if attempt.actor not in night.living:
            attempt.fate = Fate.CANCELLED
            night.record(StepKind.DIED_FIRST, attempt)


def _is_town(night: NightInProgress, slot: Slot) -> bool:
    return night.roles[slot].alignment is Alignment.TOWN
