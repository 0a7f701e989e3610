"""Each event as a line of the log."""

from collections.abc import Sequence

from daemon.logs import note
from daemon.wording import role_title
from engine import events as ev
from engine.night.model import Action
from engine.readings import Choice, Likely, Pass, Reading, Unclear
from engine.state import Table


def choice_name(choice: Choice, table: Table) -> str:
    return choice.value if isinstance(choice, Pass) else table.names[choice]


def action_words(action: Action, names: Sequence[str]) -> list[str]:
    targets = [names[slot] for slot in action.targets]
    return [names[action.actor], action.ability.word, *targets, *filter(None, [action.text])]


def log_event(game: str, event: ev.Event, table: Table) -> None:
    if line := _describe(event, table):
        note(game, line, spoiler=not isinstance(event, ev.Public))


def _vote(reading: Reading, table: Table) -> str:
    if isinstance(reading, Unclear):
        return f"votes {reading.text!r}, which is not counted ({reading.doubt})"
    if isinstance(reading, Likely):
        return f"votes {reading.text!r}, read as {choice_name(reading.choice, table)}"
    return "unvotes" if reading is None else f"votes {choice_name(reading, table)}"


def _describe(event: ev.Event, table: Table) -> str:
    names, phase = table.names, f"{table.phase.stage} {table.phase.number}"
    match event:
        case ev.Roster():
            return f"roles dealt to {len(names)} players"
        case ev.Opening(deadline=deadline):
            return f"{phase} is open until {deadline.isoformat()}"
        case ev.Extension(deadline) | ev.Curtailment(deadline):
            return f"{phase} now ends at {deadline.isoformat()}"
        case ev.Vote(entry=entry):
            return f"post {entry.post.number}: {names[entry.voter]} {_vote(entry.reading, table)}"
        case ev.Hold():
            return f"{phase} is held, since its outcome rests on a doubtful vote"
        case ev.Release():
            return f"{phase} goes on: the held hammer was none"
        case ev.Alias(text, slot):
            return f"{text!r} now means {names[slot]}"
        case ev.Dusk(outcome=outcome):
            return f"{phase} is over ({outcome.grounds})"
        case ev.Dawn():
            return f"{phase} is over"
        case ev.Flip(slot, role):
            return f"{names[slot]} is dead ({role_title(role) if role else 'not shown'})"
        case ev.Ending(sides):
            return f"the game is over: {', '.join(sides) or 'no faction'} won"
        case ev.RoleCard(to, role):
            return f"{names[to[0]]} is {role_title(role.words)}"
        case ev.Order(action=action) | ev.Withdrawal(action=action):
            will = "will" if isinstance(event, ev.Order) else "will not"
            return f"{names[action.actor]} {will} {' '.join(action_words(action, names)[1:])}"
        case ev.Refusal(to, fault):
            return f"{names[to[0]]}'s action was refused: {fault}"
    return ""
