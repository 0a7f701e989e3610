"""What a story is made of: a chapter for each phase, and the past of each seat."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from daemon.tools.report.races import Race
from engine import events as ev
from engine.ballots.ballot import VoteModifiers
from engine.ballots.outcomes import Outcome
from engine.night.model import NightResult
from engine.posts import PostRef
from engine.roles.role import Role, Slot
from engine.state.phase_state import Phase
from parsing.message import Run


@dataclass(frozen=True)
class Resolved:
    """Some actions, with the names and roles of their time."""

    night: NightResult
    names: tuple[str, ...]
    roles: tuple[Role, ...]


@dataclass(eq=False)
class Chapter:
    """What happened in one phase. A day has its twilight with it."""

    start: ev.PhaseStarted
    phase: Phase
    living: tuple[Slot, ...]
    roles: tuple[Role, ...]
    latest: datetime  # its end, or else its last post
    opened: datetime | None = None  # unknown until the opening post has gone out
    closed: bool = False
    races: dict[str, Race] = field(default_factory=dict)
    before_resets: list[Race] = field(default_factory=list)
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    night_end: ev.NightEnded | None = None
    posts: Counter[Slot] = field(default_factory=Counter)
    news: list[tuple[Run, ...]] = field(default_factory=list)
    later_news: list[tuple[Run, ...]] = field(default_factory=list)  # news from after the outcome
    resolved: list[Resolved] = field(default_factory=list)
    rules: dict[str, tuple[Run, ...]] = field(default_factory=dict)  # of each ballot, at its end
    modifiers: VoteModifiers = field(default_factory=VoteModifiers)

    @property
    def binding(self) -> list[Race]:
        """The races whose results take effect."""
        return [race for race in self.races.values() if race.ballot.spec.binding]

    @property
    def is_active(self) -> bool:
        """Whether the phase had a ballot or a post, and so has a column in the activity table."""
        return bool(self.races or self.posts)

    @property
    def most_posts(self) -> int:
        """The most posts that any one player made."""
        return max(self.posts.values(), default=0)

    @property
    def every_race(self) -> list[Race]:
        """All of its races, with those that a reset ended first."""
        return [*self.before_resets, *self.races.values()]

    @property
    def missed_votes(self) -> int:
        """How many votes were posted for it while it took none."""
        return sum(len(race.missed) for race in self.races.values())


@dataclass(eq=False)
class Stint:
    """One player's posts in one phase."""

    chapter: Chapter
    name: str
    posts: list[PostRef] = field(default_factory=list)


@dataclass
class Seat:
    """One slot's past. Each thing comes with the chapter in which it happened."""

    former_players: dict[str, Chapter | None] = field(default_factory=dict)  # the latest last
    left_in: Chapter | None = None
    comebacks: list[tuple[ev.PlayerFlipped, Chapter]] = field(default_factory=list)
    news: list[tuple[ev.NewsItem, Chapter]] = field(default_factory=list)
    stints: list[Stint] = field(default_factory=list)
    last_post: PostRef | None = None  # of its present player

    @property
    def post_count(self) -> int:
        """How many posts all its players have made."""
        return sum(len(stint.posts) for stint in self.stints)
