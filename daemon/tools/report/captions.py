"""Choose among the page's sentences. Each function returns the key of an entry."""

from daemon.tools.report.chapters import Chapter
from daemon.tools.report.races import Missed, Move, Race
from daemon.tools.report.story import Story
from engine.ballots.ballot import EntryKind
from engine.ballots.doubts import VOID
from engine.ballots.outcomes import Grounds, Outcome
from engine.ballots.readings import Doubt, Unclear
from engine.ballots.spec import ADVICE, REVEAL, SECRET, Venue
from engine.events import PlayerFlipped, Stage
from engine.night.model import Fate, NightResult, ResolvedAction, StepKind
from engine.rules import Tie

BALLOTS = {
    ADVICE: "page.days.ballot.advice",
    REVEAL: "page.days.ballot.reveal",
    SECRET: "page.days.ballot.secret",
}
DOUBTS = {
    Doubt.NAME: "page.days.not_counted.unclear",
    Doubt.SELF: "page.days.not_counted.unclear",
    Doubt.QUOTE: "page.days.not_counted.quote",
    Doubt.HOST: "page.days.not_counted.host",
    Doubt.DEAD: "page.days.not_counted.no_choice",
    Doubt.SELF_VOTE: "page.days.not_counted.self_vote",
    Doubt.LOCKED: "page.days.not_counted.locked",
    Doubt.MARKUP: "page.days.not_counted.unmarked",
    Doubt.LEAVING: "page.days.not_counted.unmarked",
}
MISSES = {
    Missed.HAMMER: "page.days.not_counted.after_hammer",
    Missed.DEADLINE: "page.days.not_counted.after_deadline",
    Missed.PAUSE: "page.days.not_counted.paused",
    Missed.CLOSED: "page.days.not_counted.closed",
}
NO_VOTES = {  # the entries that are no vote of a player's
    EntryKind.LEAVE: "page.days.history.leaves",
    EntryKind.RETURN: "page.days.history.returns",
    EntryKind.PRESET: "page.days.history.preset",
}
NEWS = {"confirmation": "page.players.confirmed", "exposure": "page.players.exposed"}
DEFENCES = {
    StepKind.SHELTERED,
    StepKind.VEST,
    StepKind.WARDED,
    StepKind.PROTECTED,
    StepKind.RECLAIMED,
}


def ballot_title(race: Race) -> str:
    """Return the heading of a ballot, or nothing for a day's ordinary one."""
    if race.ballot.venue is Venue.ROOM:
        return "page.days.ballot.room"
    if race.since and race.key not in BALLOTS:
        return "page.days.reset"
    if race.ballot.spec.by_king:
        return "page.days.ballot.king"
    return BALLOTS.get(race.key, "")


def standstill(story: Story) -> str:
    """Return why no deadline is running, or nothing if one is."""
    if story.public.phase.paused:
        return "page.top.clock.paused"
    if not story.hold:
        return ""
    if story.hold.approval:
        return "page.top.clock.held_for_approval"
    return "page.top.clock.held_for_doubt"


def result(race: Race, outcome: Outcome) -> str:
    """Return how a ballot came out."""
    if outcome.option:
        return "page.days.result.option"
    if outcome.grounds is Grounds.RULING:
        return "page.days.result.ruled" if outcome.eliminated else "page.days.result.ruled_nobody"
    if outcome.grounds is Grounds.PLEA:
        return "page.days.result.plea"
    if race.ballot.spec.by_king:
        return _kings_result(outcome)
    match outcome.grounds:
        case Grounds.NO_VOTES:
            return "page.days.result.no_votes"
        case Grounds.NO_MAJORITY:
            return "page.days.result.no_majority"
        case Grounds.TIE if outcome.calls_runoff:
            return "page.days.result.tie_runoff"
        case Grounds.TIE if outcome.ahead_of_the_tie:
            return "page.days.result.tie_behind"
        case Grounds.TIE if not outcome.eliminated:
            return "page.days.result.tie_nobody"
        case Grounds.TIE if race.ballot.method.tie is Tie.RANDOM:
            return "page.days.result.tie_drawn"
        case Grounds.TIE:
            return "page.days.result.tie"
        case _ if not outcome.eliminated:
            return "page.days.result.no_elimination"
        case Grounds.HAMMER:
            return "page.days.result.hammer"
        case _:
            return "page.days.result.most_votes"


def _kings_result(outcome: Outcome) -> str:
    if outcome.eliminated:
        return "page.days.result.king_chose"
    if outcome.grounds is Grounds.NO_VOTES:
        return "page.days.result.king_silent"
    return "page.days.result.king_passed"


def no_vote(move: Move) -> str:
    """Return what happened, for a row of the history that is no vote. Otherwise, nothing."""
    if move.entry.is_plea:
        return "page.days.history.pleads"
    return NO_VOTES.get(move.entry.kind, "")


def why_not_counted(move: Move) -> str:
    """Return the reason that a vote did not count, or nothing if it did."""
    reading = move.entry.reading
    if move.missed:
        return MISSES[move.missed]
    if reading == VOID:
        return "page.days.not_counted.struck"
    return DOUBTS[reading.doubt] if isinstance(reading, Unclear) else ""


def fate(flip: PlayerFlipped, chapter: Chapter) -> str:
    """Return how a player left the game."""
    match flip.stage, bool(chapter.start.unit):
        case Stage.EARLIER, _:
            return "page.players.fate.earlier"
        case Stage.MODKILL, _:
            return "page.players.fate.modkilled"
        case Stage.OVER, _:
            return "page.players.fate.left"
        case Stage.DAY, False:
            return "page.players.fate.eliminated_on"
        case Stage.DAY, True:
            return "page.players.fate.eliminated_in"
        case _, False:
            return "page.players.fate.killed_on"
        case _:
            return "page.players.fate.killed_in"


def badge(deed: ResolvedAction, night: NightResult) -> str:
    """Return what became of an action, or nothing if it did as it was meant to."""
    if deed.fate is Fate.CANCELLED:
        return "page.days.secrets.cancelled"
    if deed.fate is Fate.FAILED:
        return "page.days.secrets.failed"
    steps = {step.kind for step in night.steps if step.action in (deed.ordered, deed.final)}
    if steps & DEFENCES:
        return "page.days.secrets.stopped"
    return "page.days.secrets.diverted" if StepKind.GUARDED in steps else ""
