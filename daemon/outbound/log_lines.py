"""Write each event as a line of the log."""

from collections.abc import Sequence

from daemon.logs import note
from daemon.outbound.plain_text import role_title
from engine import events as ev
from engine.ballots.ballot import BallotEntry
from engine.ballots.doubts import VOID
from engine.ballots.readings import Choice, Likely, Pass, Unclear
from engine.ballots.spec import SECRET
from engine.night.model import Action
from engine.posts import PostRef
from engine.state.public_state import PublicState

# Prods and caps are sent in private, but anyone can count posts.
NO_SPOILERS = (ev.PublicEvent, ev.PlayerProdded, ev.PostCapReached)


def choice_name(choice: Choice, names: Sequence[str]) -> str:
    """Return a choice as logs and JSON give it: a name, "no-elimination" or an option's letter."""
    if isinstance(choice, int):
        return names[choice]
    if isinstance(choice, Pass):
        return choice.value
    return choice.letter


def action_words(action: Action, names: Sequence[str]) -> list[str]:
    """Return an action's actor, verb and targets, and its text if it has one."""
    words = [names[action.actor], action.ability.word]
    words += [names[slot] for slot in action.targets]
    if action.text:
        words.append(action.text)
    return words


def log_event(game: str, event: ev.Event, public: PublicState) -> None:
    """Log an event, if it is of a kind that has a line."""
    line = _describe(event, public)
    is_before_we_came = isinstance(event, ev.GapNoted) and public.joining
    if not line or is_before_we_came:
        return
    spoiler = _is_spoiler(event, public)
    if post := _post_of(event):
        note(game, line, post=post.number, link=post.link, spoiler=spoiler)
    else:
        note(game, line, post=None, link="", spoiler=spoiler)


def _post_of(event: ev.Event) -> PostRef | None:
    if isinstance(event, ev.VoteCast):
        return event.entry.post
    return getattr(event, "post", None)


def _is_spoiler(event: ev.Event, public: PublicState) -> bool:
    if isinstance(event, ev.BallotEvent | ev.RequestRefused):
        return public.phase.has_rooms or SECRET in public.phase.ballots
    return not isinstance(event, NO_SPOILERS)


def _describe(event: ev.Event, public: PublicState) -> str:
    names = public.names
    phase = public.phase.name
    return (
        _of_votes(event, names, phase)
        or _of_phases(event, phase)
        or _of_players(event, names)
        or _of_roles(event, names)
    )


def _of_votes(event: ev.Event, names: Sequence[str], phase: str) -> str:
    match event:
        case ev.VoteCast(entry=entry) if entry.reading != VOID:
            return f"{names[entry.voter]} {_vote(entry, names)}"
        case ev.RequestRefused(slot, why=why):
            return f"{names[slot]}'s request was refused ({why})"
        case ev.HoldStarted(approval=True):
            return f"{phase} has ended, and its result is waiting for a host's approval"
        case ev.HoldStarted():
            return f"{phase} is held, because its outcome depends on an unclear vote"
        case ev.HoldDisputed(slot=slot):
            return f"{names[slot]} disputes the held vote"
        case ev.HoldReleased():
            return f"{phase} goes on: there was no hammer after all"
        case ev.VoteStruck(slot=slot):
            return f"{names[slot]}'s vote is struck"
        case ev.MajorityRuled(votes=votes):
            return f"the majority for {phase} is now {votes or 'the usual one'}"
        case ev.AliasAdded(text, slot):
            return f"{text!r} now means {names[slot]}"
    return ""


def _vote(entry: BallotEntry, names: Sequence[str]) -> str:
    match entry.reading:
        case None if entry.is_plea:
            return "pleads no contest"
        case None:
            return "unvotes"
        case Unclear(text, doubt=doubt):
            return f"votes {text!r}, which is not counted ({doubt})"
        case Likely(text, choice):
            return f"votes {text!r}, read as {choice_name(choice, names)}"
        case choice:
            return f"votes {choice_name(choice, names)}"


def _of_phases(event: ev.Event, phase: str) -> str:
    match event:
        case ev.PhaseOpened(deadline=deadline):
            return f"{phase} is open until {deadline.isoformat()}"
        case ev.DeadlineExtended(deadline) | ev.DeadlineSet(deadline) | ev.EndedEarly(deadline):
            return f"{phase} now ends at {deadline.isoformat()}"
        case ev.DayReopened(deadline=deadline):
            return f"{phase} is open again, until {deadline.isoformat()}"
        case ev.LockChanged(locked=locked):
            return f"a host has {'locked' if locked else 'unlocked'} the thread"
        case ev.GamePaused(stalemate=True):
            return f"{phase} is paused, because nobody has died for too long"
        case ev.GamePaused():
            return f"{phase} is paused"
        case ev.GameResumed():
            return f"{phase} has resumed"
        case ev.GapNoted(start, end):
            return f"the thread was not read for {end - start}, so prod timers were stopped"
        case ev.ReminderPosted():
            return f"a reminder of the end of {phase} is due"
        case ev.DayEnded(outcome=outcome) if outcome.undecided:
            return f"a vote of {phase} is over ({outcome.grounds}), and another follows"
        case ev.DayEnded(outcome=outcome):
            return f"{phase} is over ({outcome.grounds})"
        case ev.NightLeftToHosts():
            return f'{phase} is past its deadline, and waits for "start day"'
        case ev.TakeoverBegan(day=day):
            return f"taking the game over on day {day}"
        case ev.NightEnded():
            return f"{phase} is over"
        case ev.GameEnded(sides):
            return f"the game is over: {', '.join(sides) or 'no faction'} won"
    return ""


def _of_players(event: ev.Event, names: Sequence[str]) -> str:
    match event:
        case ev.SignupChanged(name, choice):
            return f"{name} posts /{choice}"
        case ev.RosterAnnounced(seed_hash=""):
            return f"{len(names)} players are seated, with no roles"
        case ev.RosterAnnounced():
            return f"roles dealt to {len(names)} players"
        case ev.RoleConfirmed(slot):
            return f"{names[slot]} confirms their role"
        case ev.PlayerAdded(name=name):
            return f"{name} joins the game"
        case ev.PlayerReplaced(name=name, former=former) if name == former:
            return f"a new person plays {name}"
        case ev.PlayerReplaced(name=name, former=former):
            return f"{name} replaces {former}"
        case ev.AbsenceDeclared(slot, start=start, end=end) if start < end:
            return f"{names[slot]} is away until {end.isoformat()}"
        case ev.AbsenceDeclared(slot):
            return f"{names[slot]} is back"
        case ev.AbsenceQuestioned(slot):
            return f"{names[slot]} is asked for the dates of their V/LA"
        case ev.ExtensionRequested(slot):
            return f"{names[slot]} asks for an extension"
        case ev.PlayerProdded((slot,), number=number, by_host=True):
            return f"prod {number} for {names[slot]}, from a host"
        case ev.PlayerProdded((slot,), number=number):
            return f"prod {number} for {names[slot]}, for inactivity"
        case ev.PostCapReached((slot,), posts):
            return f"{names[slot]} is told about the post limit, at {posts} posts"
        case ev.PlayerModkilled(slot, idle=True):
            return f"{names[slot]} is modkilled (idle)"
        case ev.PlayerModkilled(slot, reason):
            return f"{names[slot]} is modkilled ({reason or 'by a host'})"
        case ev.PlayerFlipped(slot):
            # With no role, since a ruling can be undone until its post is out.
            return f"{names[slot]} is dead"
        case ev.PlayerRevived(slot):
            return f"{names[slot]} is alive again"
        case ev.SideRevealed(slot, side):
            return f"{names[slot]} is revealed as {side}"
        case ev.EliminationSurvived(slot):
            return f"{names[slot]} survives the elimination"
        case ev.PlayerWonAlone(flip):
            return f"{names[flip.slot]} has won"
    return ""


def _of_roles(event: ev.Event, names: Sequence[str]) -> str:
    match event:
        case ev.RoleCardSent(to, role):
            return f"{names[to[0]]} is {role_title(role.words)}"
        case ev.AbilityGiven((slot,), ability):
            return f"{names[slot]} is given {ability.word} ({ability.shots or 'unlimited'} shots)"
        case ev.ActionOrdered(action=action):
            return f"{names[action.actor]} will {_order(action, names)}"
        case ev.ActionWithdrawn(action=action):
            return f"{names[action.actor]} will not {_order(action, names)}"
        case ev.DayActionTaken(action=action):
            return f"{names[action.actor]} chose to {_order(action, names)}"
        case ev.FinalAnswered((slot,), "final"):
            return f"{names[slot]} has made their choice for tonight final"
        case ev.ChatRelayed(chat=chat, by=by):
            return f"{names[by]} writes in the {chat} chat"
        case ev.ActionRefused(to, fault):
            return f"{names[to[0]]}'s action was refused: {fault}"
    return ""


def _order(action: Action, names: Sequence[str]) -> str:
    _actor, *order = action_words(action, names)
    return " ".join(order)
