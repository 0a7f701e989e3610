"""Town players who are recruited: to another side, or to the masons."""

from dataclasses import replace

from engine.night.in_progress import Attempt, NightInProgress
from engine.night.model import StepKind
from engine.roles.factions import Alignment
from engine.roles.primitives import Effect, Trait

JOININGS = (StepKind.RECRUITED, StepKind.INDUCTED)


def recruit_all(night: NightInProgress, done: list[Attempt]) -> None:
    """Carry out a tier's recruitments. The masons come last, so they take nobody who has turned."""
    for attempt in done:
        if attempt.does(Effect.RECRUIT) and _can_recruit(night, attempt):
            target = attempt.aims[0]
            night.roles[target] = replace(night.roles[target], faction=attempt.role.faction)
            night.record(StepKind.RECRUITED, attempt, slot=target, by=attempt.actor)
    for attempt in done:
        if attempt.does(Effect.INDUCT) and _can_recruit(night, attempt):
            night.record(StepKind.INDUCTED, attempt, slot=attempt.aims[0], by=attempt.actor)


def _can_recruit(night: NightInProgress, attempt: Attempt) -> bool:
    target = attempt.aims[0]
    if target not in night.living or night.roles[target].alignment is not Alignment.TOWN:
        return False
    if attempt.has(Trait.POOLED) and not night.has_passive(target, Trait.RECRUITABLE):
        return False
    if attempt.actor in night.living or night.context.house_rules.dead_can_recruit:
        return True
    night.record(StepKind.RECRUITER_DIED, attempt, slot=target, by=attempt.actor)
    return False


def release_recruits_of_the_dead(night: NightInProgress) -> None:
    """Where the dead cannot recruit, undo the work of those who died after their own tier."""
    if night.context.house_rules.dead_can_recruit:
        return
    for place, step in enumerate(night.steps):
        if step.kind in JOININGS and step.by not in night.living:
            assert step.slot is not None
            night.steps[place] = replace(step, kind=StepKind.RECRUITER_DIED)
            if step.kind is StepKind.RECRUITED:
                faction = night.context.roles[step.slot].faction
                night.roles[step.slot] = replace(night.roles[step.slot], faction=faction)
