"""Each event as a line of the log."""

from collections.abc import Sequence

from daemon.logs import note
from daemon.writing.wording import role_title
from engine import events as ev
from engine.ballot import SECRET
from engine.doubts import VOID
from engine.night.model import Action
from engine.readings import Choice, Likely, Pass, Reading, Unclear
from engine.table import Table

OPEN = (ev.Public, ev.Prod, ev.Quota)  # anyone can count posts


def choice_name(choice: Choice, names: Sequence[str]) -> str:
    if isinstance(choice, int):
        return names[choice]
    return choice.value if isinstance(choice, Pass) else choice.letter


def action_words(action: Action, names: Sequence[str]) -> list[str]:
    targets = [names[slot] for slot in action.targets]
    return [names[action.actor], action.ability.word, *targets, *filter(None, [action.text])]


def log_event(game: str, event: ev.Event, table: Table) -> None:
    if line := _describe(event, table):
        post = event.entry.post if isinstance(event, ev.Vote) else getattr(event, "post", None)
        number, link = (post.number, post.link) if post else (None, "")
        closed = table.phase.has_rooms or SECRET in table.phase.ballots
        secret = closed and isinstance(event, ev.Balloted | ev.Rebuff)
        note(game, line, post=number, link=link, spoiler=secret or not isinstance(event, OPEN))


def _vote(reading: Reading, table: Table) -> str:
    if isinstance(reading, Unclear):
        return f"votes {reading.text!r}, which is not counted ({reading.doubt})"
    if isinstance(reading, Likely):
        return f"votes {reading.text!r}, read as {choice_name(reading.choice, table.names)}"
    return "unvotes" if reading is None else f"votes {choice_name(reading, table.names)}"


def _describe(event: ev.Event, table: Table) -> str:
    names, phase = table.names, table.phase.name
    match event:
        case ev.Roster():
            return f"roles dealt to {len(names)} players"
        case ev.Opening(deadline=deadline):
            return f"{phase} is open until {deadline.isoformat()}"
        case ev.Extension(deadline) | ev.Curtailment(deadline):
            return f"{phase} now ends at {deadline.isoformat()}"
        case ev.Vote(entry=entry) if entry.is_plea:
            return f"{names[entry.voter]} pleads no contest"
        case ev.Vote(entry=entry) if entry.reading != VOID:
            return f"{names[entry.voter]} {_vote(entry.reading, table)}"
        case ev.Rebuff(slot, why=why):
            return f"{names[slot]} is refused ({why})"
        case ev.Protest(slot=slot):
            return f"{names[slot]} disputes the held vote"
        case ev.Signing(name, wish):
            return f"{name} signs /{wish}"
        case ev.Confirmation(slot):
            return f"{names[slot]} confirms their role"
        case ev.Replacement(name=name, former=former):
            return f"{name} replaces {former}"
        case ev.Pause(stalemate=stalemate):
            return f"{phase} is paused{', since nobody has died for so long' * stalemate}"
        case ev.Resumption():
            return f"{phase} is resumed"
        case ev.Gap(start, end):
            return f"the thread went unread for {end - start}, so prod clocks stood still"
        case ev.Absence(slot, _, start, end):
            return f"{names[slot]} is " + (
                f"away until {end.isoformat()}" if start < end else "back"
            )
        case ev.DateQuery(slot):
            return f"{names[slot]} is asked for the dates of their V/LA"
        case ev.Petition(slot):
            return f"{names[slot]} asks for an extension"
        case ev.Reminder():
            return f"a reminder of the end of {phase} is due"
        case ev.Prod((slot,), _, number, by_host):
            return f"prod {number} for {names[slot]}, {'from a host' if by_host else 'for silence'}"
        case ev.Quota((slot,), posts):
            return f"{names[slot]} is told of the cap, at {posts} posts"
        case ev.Modkill(slot, reason, idle):
            return f"{names[slot]} is modkilled ({'idle' if idle else reason or 'by a host'})"
        case ev.Revival(slot):
            return f"{names[slot]} is alive again"
        case ev.Unmasking(slot, side):
            return f"{names[slot]} is revealed as {side}"
        case ev.Reprieve(slot):
            return f"{names[slot]} survives the elimination"
        case ev.Victory(flip):
            return f"{names[flip.slot]} has won"
        case ev.Hold(approval=True):
            return f"{phase} has ended, and its result waits for a host's approval"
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
        case ev.Flip(slot):  # with no role, since a ruling can be undone until its post is out
            return f"{names[slot]} is dead"
        case ev.Ending(sides):
            return f"the game is over: {', '.join(sides) or 'no faction'} won"
        case ev.RoleCard(to, role):
            return f"{names[to[0]]} is {role_title(role.words)}"
        case ev.Order(action=action) | ev.Withdrawal(action=action):
            will = "will" if isinstance(event, ev.Order) else "will not"
            return f"{names[action.actor]} {will} {' '.join(action_words(action, names)[1:])}"
        case ev.DayAction(action=action):
            return f"{names[action.actor]} chose to {' '.join(action_words(action, names)[1:])}"
        case ev.Finality((slot,), "final"):
            return f"{names[slot]} has had their last word tonight"
        case ev.ChatLine(chat=chat, by=by):
            return f"{names[by]} writes in the {chat} chat"
        case ev.Refusal(to, fault):
            return f"{names[to[0]]}'s action was refused: {fault}"
    return ""
