"""What investigators learn about roles and about visits, and what janitors find."""

from engine.night.appearances import costume, has_gun, seeming_name, seeming_role, seeming_side
from engine.night.in_progress import Attempt, NightInProgress, is_own_kill
from engine.night.model import Fate, InvestigationResult, StepKind
from engine.roles.factions import Alignment
from engine.roles.primitives import ABOUT_ROLES, ABOUT_VISITS, WITH_A_RESULT, Effect, Trait
from engine.roles.role import Role, Slot, plain_name


def answer_about_roles(night: NightInProgress, done: list[Attempt]) -> None:
    """Answer these attempts' questions about roles, as the roles stand in their tier."""
    for attempt in done:
        for question in filter(attempt.does, ABOUT_ROLES):
            word = _role_answer(night, attempt, question)
            night.reports[attempt, question] = InvestigationResult(attempt.ordered, question, word)


def answer_at_dawn(night: NightInProgress) -> None:
    """Answer the questions that need the whole night, and give "no result" to any that is left."""
    for attempt in night.attempts:
        if attempt.fate is Fate.CANCELLED and attempt.ordered.does(Effect.COPY):
            # Whatever it would have copied, since the kind of answer would give that away.
            night.reports[attempt, Effect.COPY] = InvestigationResult(attempt.ordered, Effect.COPY)
            continue
        for question in filter(attempt.does, WITH_A_RESULT):
            if (attempt, question) not in night.reports:
                night.reports[attempt, question] = _dawn_answer(night, attempt, question)


def _dawn_answer(night: NightInProgress, attempt: Attempt, question: Effect) -> InvestigationResult:
    if attempt.fate is not Fate.DONE:
        return InvestigationResult(attempt.ordered, question)
    if question in ABOUT_VISITS:
        return _visit_answer(night, attempt, question)
    if question is Effect.CLEAN:
        return InvestigationResult(attempt.ordered, question, _clean(night, attempt))
    assert question is Effect.ARRIVAL
    return InvestigationResult(attempt.ordered, question, "yes")


def _clean(night: NightInProgress, attempt: Attempt) -> str | None:
    """If the target has died, hide their flip, and return what it would have shown."""
    target = attempt.aims[0]
    if target in night.living:
        return None
    night.record(StepKind.CLEANED, attempt, slot=target, by=attempt.actor)
    _, *role = night.context.roles[target].words
    return " ".join([night.roles[target].faction.name, *role])


def _role_answer(night: NightInProgress, attempt: Attempt, question: Effect) -> str:
    target = attempt.aims[0]
    match question:
        case Effect.ALIGNMENT:
            sought = attempt.action.ability.finds or "town"
            return sought if _is_reported_as(night, attempt, sought) else f"not {sought}"
        case Effect.ROLE:
            return _name_seen(night, target)
        case Effect.IS_ROLE:
            return _yes_or_no(_is_role(seeming_role(night, target), attempt.action.ability.finds))
        case Effect.FULL_ROLE:
            return seeming_name(seeming_role(night, target), with_modifiers=True)
    return _yes_or_no(_is_so(night, target, question))


def _is_role(role: Role, sought: str) -> bool:
    """Return whether a role is the one sought. A goon with any power is no longer a goon."""
    # A serial killer who has a second role hides behind that, but still has the name.
    has_it = role.is_a(sought) or sought in role.modifiers
    return has_it and (role.is_plain or sought != plain_name(role.faction))


def _name_seen(night: NightInProgress, slot: Slot) -> str:
    with_modifiers = night.context.house_rules.role_checks_show_modifiers
    return seeming_name(seeming_role(night, slot), with_modifiers=with_modifiers)


def _is_reported_as(night: NightInProgress, attempt: Attempt, side: str) -> bool:
    """Return whether a cop is told that the target is on this side, which depends on sanity."""
    if attempt.has(Trait.NAIVE):
        return side == "town"
    if attempt.has(Trait.PARANOID):
        return side != "town"
    seems_so = seeming_side(night, attempt.aims[0]) == side
    return seems_so != attempt.has(Trait.INSANE)


def _is_so(night: NightInProgress, target: Slot, question: Effect) -> bool:
    """Answer a question of yes or no about a player."""
    role = seeming_role(night, target)
    match question:
        case Effect.GUN:
            return has_gun(role)
        case Effect.VANILLA:
            return seeming_name(role) == "vanilla"
        case Effect.TOWN_VANILLA:
            return role.alignment is Alignment.TOWN and role.kinds == ("vanilla",)
        case Effect.HAS_KILLED:
            return _has_tried_to_kill(night, target)
        case Effect.YET_TO_KILL:
            can_kill = any(is_own_kill(role, ability) for ability in role.abilities)
            return can_kill and not _has_tried_to_kill(night, target)
        case Effect.CHAT:
            return bool(_open_chats(night, role))
        case Effect.CONTACT:
            return _has_contact(night, target)
    raise AssertionError(question)


def _has_tried_to_kill(night: NightInProgress, slot: Slot) -> bool:
    if night.roles[slot].has(Trait.UNSPYABLE):
        return False
    tries_tonight = any(one.actor == slot and one.tries_to_kill for one in night.attempts)
    return tries_tonight or slot in night.context.killers


def _open_chats(night: NightInProgress, role: Role) -> set[str]:
    return set(role.all_chats).difference(night.context.closed_chats)


def _has_contact(night: NightInProgress, slot: Slot) -> bool:
    """Return whether a player seems able to write in private to someone who is still alive."""
    if slot not in night.living:
        return False
    role = seeming_role(night, slot)
    if any(Effect.MESSAGE in ability.effects for ability in role.abilities):
        return True
    chats = _open_chats(night, role)
    if costume(night, slot):  # its chats are made up, and so are the others in them
        return bool(chats)
    others = night.living - {slot}
    return any(chats.intersection(night.roles[other].all_chats) for other in others)


def _visit_answer(
    night: NightInProgress, attempt: Attempt, question: Effect
) -> InvestigationResult:
    target = attempt.aims[0]
    seen = [other for other in night.attempts if other.visits and not other.has(Trait.NINJA)]
    seen = list(filter(attempt.heeds, seen))
    by_target = [other for other in seen if other.actor == target]
    on_target = [other for other in seen if target in other.visits and other.actor != attempt.actor]
    ordered = attempt.ordered
    match question:
        case Effect.MOTION:
            return InvestigationResult(ordered, question, _yes_or_no(bool(by_target or on_target)))
        case Effect.OUTING:
            return InvestigationResult(ordered, question, _yes_or_no(bool(by_target)))
        case Effect.VISITING_ROLES:
            names = [_name_seen(night, slot) for slot in {other.actor for other in on_target}]
            return InvestigationResult(ordered, question, ", ".join(sorted(names)) or "nothing")
        case Effect.DEEDS:
            return InvestigationResult(ordered, question, _verbs_of(by_target))
        case Effect.SUFFERINGS:
            return InvestigationResult(ordered, question, _verbs_of(on_target))
        case Effect.VISITS:
            visited: set[Slot] = set()
            for other in by_target:
                visited.update(other.visits)
            return InvestigationResult(ordered, question, slots=tuple(sorted(visited)))
        case Effect.VISITORS:
            visitors = {other.actor for other in on_target}
            return InvestigationResult(ordered, question, slots=tuple(sorted(visitors)))
    raise AssertionError(question)


def _verbs_of(attempts: list[Attempt]) -> str:
    verbs = {attempt.action.ability.verb for attempt in attempts}
    return ", ".join(sorted(verbs)) or "nothing"


def _yes_or_no(answer: bool) -> str:
    return "yes" if answer else "no"
