"""What an investigation answered, which the engine gives in English words."""

from daemon.outbound.writer import Writer
from engine.night.model import InvestigationResult
from engine.roles.abilities import Ability
from engine.roles.primitives import Effect

FIXED_ANSWERS = {
    "yes": "words.findings.yes",
    "no": "words.findings.no",
    "town": "words.findings.town",
    "not town": "words.findings.not_town",
    "nothing": "words.findings.nothing",
}


def answer_of(writer: Writer, report: InvestigationResult) -> str:
    """Return a result's answer, such as "not town", "1-shot cop" or "block, kill"."""
    answer = report.word or ""
    if report.question in (Effect.ROLE, Effect.FULL_ROLE, Effect.CLEAN):
        return writer.role_in_text(answer)
    if report.question is Effect.VISITING_ROLES and answer == "nothing":
        return writer.plain("words.findings.no_roles")
    if answer in FIXED_ANSWERS:
        return writer.plain(FIXED_ANSWERS[answer])
    if report.question is Effect.VISITING_ROLES:
        return ", ".join(map(writer.role_in_text, answer.split(", ")))
    if report.question is Effect.ALIGNMENT and answer.startswith("not "):
        return writer.plain("words.findings.not_side", side=answer.removeprefix("not "))
    if report.question is Effect.ALIGNMENT:
        return writer.plain("words.findings.side", side=answer)
    return ", ".join(map(writer.verb, answer.split(", ")))


def sought_role(writer: Writer, ability: Ability) -> str:
    """Return the one role that a check looks for, or "" if it is no such check."""
    if Effect.IS_ROLE not in ability.effects:
        return ""
    return writer.role_in_text(ability.finds).replace("-", " ")
