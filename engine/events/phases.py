"""Events about the course of a game: its phases, deaths and ending."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from engine.ballots.outcomes import Outcome
from engine.ballots.spec import BallotSpec
from engine.events.audience import PublicEvent, SecretEvent
from engine.night.model import NightResult
from engine.posts import PostRef
from engine.roles.role import Role, Slot
from engine.setups import PublicSetup


class Stage(StrEnum):
    """The kinds of phase, and the other moments at which a player can die."""

    WAITING = "waiting"  # for sign-ups, or for the start
    DEALING = "dealing"  # role messages are going out
    DAY = "day"
    MIDDAY = "midday"  # not a phase: the moment when a day action kills
    MODKILL = "modkill"  # not a phase: the moment of a modkill
    TWILIGHT = "twilight"  # between the end of the day's vote and its flip
    NIGHT = "night"
    OVER = "over"
    EARLIER = "earlier"  # not a phase: some time before the bot took the game over


@dataclass(frozen=True)
class NewsItem:
    """One line of public news, about one action."""

    kind: str  # save, block, trap, spy, broadcast, exposure, confirmation or pardon
    slot: Slot | None = None  # whom it is about
    role: str = ""  # the role or side that it names
    text: str = ""  # a broadcast's


@dataclass(frozen=True)
class RosterAnnounced(PublicEvent):
    """The players took their slots, and the roles are about to be dealt."""

    names: tuple[str, ...]
    setup: PublicSetup | None  # None if it is closed, or there is none
    seed_hash: str  # so that players can check the seed when the game ends
    pinned: bool  # a host chose some of the roles
    numbers: tuple[int, ...] = ()  # for 999, each slot's number


@dataclass(frozen=True)
class PhaseStarted(PublicEvent):
    """A phase began. It has no deadline until `PhaseOpened`."""

    stage: Stage
    number: int
    time: datetime
    ballots: tuple[BallotSpec, ...] = ()
    silenced: tuple[Slot, ...] = ()  # those who may not post, vote or be voted for
    unit: str = ""  # what it is called, such as "hour", if not by its stage
    resolves_actions: bool = False  # night actions are resolved at its end
    restarted: bool = False  # it begins a second time, with other ballots

    @property
    def is_further_vote(self) -> bool:
        """Return whether it goes on with a day, after that day's first vote."""
        return any(ballot.round > 1 for ballot in self.ballots)


@dataclass(frozen=True)
class PhaseOpened(PublicEvent):
    """The phase's opening post went out, and gave this deadline."""

    time: datetime
    deadline: datetime


@dataclass(frozen=True)
class DeadlineExtended(PublicEvent):
    """The deadline was moved later."""

    deadline: datetime
    outage: bool = False  # because the site was down
    asked: bool = False  # because the players asked
    late: bool = False  # the old deadline had passed


@dataclass(frozen=True)
class EndedEarly(PublicEvent):
    """The deadline was brought forward, by a host or because every player was ready."""

    deadline: datetime


@dataclass(frozen=True)
class PostMade(PublicEvent):
    """Somebody posted in the thread during a phase."""

    post: PostRef
    slot: Slot | None  # None if the author is not a player


@dataclass(frozen=True)
class PostTimeUnknown(PublicEvent):
    """A post was made at its own time or later, as where a site has merged it into another."""

    post: PostRef
    latest: datetime


@dataclass(frozen=True)
class DayEnded(PublicEvent):
    """The day's voting ended. The flips come in later events."""

    time: datetime
    outcomes: dict[str, Outcome]  # of the binding ballots, by key

    @property
    def outcome(self) -> Outcome:
        """Return the first ballot's outcome, with everyone who is eliminated in any ballot."""
        outcomes = list(self.outcomes.values())
        eliminated: list[Slot] = []
        for outcome in outcomes:
            eliminated += outcome.eliminated
        return replace(outcomes[0], eliminated=tuple(eliminated))


@dataclass(frozen=True)
class TranscriptPublished(PublicEvent):
    """What was said in a room was made public."""

    ballot: str  # the room's key
    lines: tuple[tuple[Slot, str], ...]  # each with its author; none if the room had its own thread


@dataclass(frozen=True)
class SideRevealed(PublicEvent):
    """The side of a dead player was shown, by a Ghost Town vote."""

    slot: Slot
    side: str


@dataclass(frozen=True)
class NightEnded(PublicEvent):
    """The night's actions were resolved, with these deaths."""

    deaths: tuple[Slot, ...]


@dataclass(frozen=True)
class PlayerFlipped(PublicEvent):
    """A player died, and their role was shown as far as the rules allow."""

    slot: Slot
    words: tuple[str, ...]  # as much of the role as is shown
    stage: Stage  # when they died
    number: int  # of the phase
    character: str = ""  # only if the whole role is shown


@dataclass(frozen=True)
class EliminationSurvived(PublicEvent):
    """The player who was voted out survived."""

    slot: Slot


@dataclass(frozen=True)
class PlayerRevived(PublicEvent):
    """A dead player came back to life."""

    slot: Slot


@dataclass(frozen=True)
class NewsAnnounced(PublicEvent):
    """Some actions were made public."""

    items: tuple[NewsItem, ...]


@dataclass(frozen=True)
class PlayerWonAlone(PublicEvent):
    """A player met their own goal, and left the game."""

    flip: PlayerFlipped


@dataclass(frozen=True)
class TimeRanOut(PublicEvent):
    """The nine hours of 999 Mafia ran out."""


@dataclass(frozen=True)
class ActionsResolved(SecretEvent):
    """A night's actions, or one day action, were resolved."""

    stage: Stage
    number: int
    night: NightResult  # the result, which has this type by day too


@dataclass(frozen=True)
class GameEnded(PublicEvent):
    """The game ended, and its secrets were made public."""

    sides: tuple[str, ...]  # the factions that won
    winners: tuple[Slot, ...]
    roles: tuple[Role, ...]
    history: tuple[ActionsResolved, ...]
    seed: str
    characters: tuple[str, ...] = ()  # by slot, if any slot has one
