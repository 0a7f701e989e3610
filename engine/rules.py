"""The choices that a host makes about how a game is played."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import time, timedelta, tzinfo
from enum import StrEnum

from engine.night.model import HouseRules, Ordering
from engine.roles.role import DEAD_CHAT, Role
from engine.themes import Theme


class Elimination(StrEnum):
    """What it takes to be eliminated."""

    MAJORITY = "majority"  # more than half of the votes, or nobody goes
    PLURALITY = "plurality"  # the most votes at the deadline
    HYBRID = "hybrid"  # a majority at any time, or else the most votes at the deadline


class Tie(StrEnum):
    """Who is eliminated when the leading wagons are the same size."""

    NOBODY = "nobody"
    RANDOM = "random"
    ALL = "all"
    FIRST = "first"  # whoever got there first
    ROLE = "role"  # whoever a tiebreaker is voting for
    RUNOFF = "runoff"  # a fresh vote among the tied


class Passing(StrEnum):
    """How many votes for no elimination settle the day."""

    MAJORITY = "majority"
    HALF = "half"
    NEVER = "never"  # nobody may vote for it


class Lock(StrEnum):
    """When a vote cannot be changed."""

    NEVER = "never"
    ALWAYS = "always"
    ELO = "elo"  # once a wrong elimination could lose the game for the town


@dataclass(frozen=True)
class VotingMethod:
    """How a ballot is decided."""

    elimination: Elimination
    tie: Tie
    passing: Passing
    hammers: bool = True  # otherwise even a majority waits for the deadline
    may_pass: bool = True  # players may vote for no elimination
    self_votes: bool = True
    locked: bool = False  # a vote cannot be changed
    eliminations: int = 1  # that the day has left, counting this ballot's
    compulsory: bool = False  # a player with no vote at the deadline gets a strike


class Mode(StrEnum):
    """How much of a game the bot runs."""

    MODERATOR = "moderator"
    ASSISTANT = "assistant"  # the hosts keep the roles, resolve the nights and call the win


class Cycle(StrEnum):
    """How one phase follows another."""

    DAY_NIGHT = "day-night"
    UNICYCLE = "unicycle"  # one phase, for both votes and actions
    NONARY = "999"  # nine hours of doors and rooms


class FirstPhase(StrEnum):
    """The phase with which the game begins."""

    DAY = "day"
    NIGHT = "night"
    QUIET_NIGHT = "quiet-night"  # with no kills


class FlipDetail(StrEnum):
    """How much of a dead player's role is shown."""

    FULL = "full"
    ALIGNMENT = "alignment"
    NONE = "none"
    CARD = "card"  # the whole role, and then its role message


class Spies(StrEnum):
    """What the dawn post says of an investigation."""

    HIDDEN = "hidden"
    ROLE = "role"  # the investigator's role
    TARGET = "target"  # that, and who was investigated


@dataclass(frozen=True)
class RevealRules:
    """The game file's `[reveal]`: what posts show of deaths and night actions."""

    day_flip: FlipDetail = FlipDetail.FULL
    night_flip: FlipDetail = FlipDetail.FULL
    traps: bool = False
    saves: bool = False
    blocks: bool = False
    spies: Spies = Spies.HIDDEN


class ChatHours(StrEnum):
    """When a private chat is open."""

    NIGHT = "night"
    ALWAYS = "always"
    NEVER = "never"


@dataclass(frozen=True)
class Chat:
    """The rules of one private chat."""

    hours: ChatHours
    thread: str = ""  # where it is held, if the bot does not relay it


class Sanction(StrEnum):
    """What is done about a player whom prods have not brought back, or who has struck out."""

    TELL = "tell"  # the hosts are told, and nothing more
    REPLACE = "replace"
    MODKILL = "modkill"


@dataclass(frozen=True)
class ProdRules:
    """The game file's `[prods]`."""

    after: timedelta | None  # how long a player may be silent; None if only a host prods
    answer: timedelta  # how long they have to answer a prod
    limit: int  # how many prods a player gets
    then: Sanction
    weekend_as_one: bool  # Saturday and Sunday count as one day
    gap: timedelta  # prod clocks stand still when the thread goes unread for longer than this


@dataclass(frozen=True)
class PhaseRules:
    """How long a phase lasts."""

    length: timedelta
    ends: time | None = None  # the time of day at which its deadline falls, if that is set
    reminders: Sequence[timedelta] = ()  # how long before the deadline each is posted


@dataclass(frozen=True, kw_only=True)
class DayRules(PhaseRules):
    """The game file's `[day]`, or that with one day's `[days.N]` laid over it."""

    method: VotingMethod  # which follows from several keys
    locked: Lock
    elo_warning: bool  # the town is told when a wrong elimination could lose the game
    runoff: timedelta  # how long one lasts
    runoff_tie: Tie  # what settles a runoff that is tied too
    strikes: int  # missed compulsory votes, by which a player strikes out
    after_strikes: Sanction
    twilight: timedelta  # zero for none
    parting: timedelta  # how long an eliminated player has for a parting ability
    hold: timedelta  # how long a question stays open, and a doubtful elimination is held
    most_posts: int | None  # for each player in a day
    least_posts: int
    extension: timedelta | None  # which the players may ask for, once a day
    extension_requests: int  # how many players must ask for it
    no_contest: bool  # the leading wagon's target may end the day
    private: bool  # votes are sent in private


@dataclass(frozen=True, kw_only=True)
class NightRules(PhaseRules):
    """The game file's `[night]`."""

    early: bool  # the night ends once every living player has sent "final"
    # The opening post lists the order of actions. With None, it does so if nothing is secret.
    show_order: bool | None


@dataclass(frozen=True)
class TallyRules:
    """The game file's `[tally]`: when a changed ballot gets a tally."""

    posts: int  # after this many posts
    after: timedelta  # or after this long
    cooldown: timedelta  # the least time between two


@dataclass(frozen=True)
class Rules:
    """All of a game's rules. Each has the name of its key in the game file."""

    mode: Mode
    day: DayRules  # the usual day's; see `on_day`
    days: Mapping[int, DayRules]  # of the days that have rules of their own
    night: NightRules
    tally: TallyRules
    prods: ProdRules
    reveal: RevealRules
    chats: Mapping[str, Chat]
    first: FirstPhase
    timezone: tzinfo
    approve: bool  # a host must approve each phase's result
    confirm: timedelta | None  # how long players have to confirm their roles, if they must
    cycle: Cycle
    rooms: Sequence[str]  # the addresses of the private threads that 999's rooms take in turn
    ghost_town: bool  # the dead may post, nobody flips, and a vote reveals one dead side a day
    stalemate: int  # cycles with no death before a pause; 0 for never
    # Each of these follows from several keys.
    ordering: Ordering
    house_rules: HouseRules
    nightless: bool
    theme: Theme
    as_guest: bool  # the bot cannot post, so the players see only what a host pastes
    read_role: Callable[[str], Role] = field(compare=False)  # builds what a tailor names

    @property
    def assists(self) -> bool:
        """Return whether the bot is an assistant, and so knows no roles."""
        return self.mode is Mode.ASSISTANT

    @property
    def every_day(self) -> list[DayRules]:
        """List the usual day's rules, and those of each day that has its own."""
        return [self.day, *self.days.values()]

    def on_day(self, number: int) -> DayRules:
        """Return the rules of one day."""
        return self.days.get(number, self.day)

    def chat(self, name: str) -> Chat:
        """Return the rules of a chat. In a game with no nights, a night chat is always open."""
        chat = self.chats.get(name) or Chat(usual_hours(name, self.cycle))
        no_nights = self.nightless or self.cycle is Cycle.UNICYCLE
        if no_nights and chat.hours is ChatHours.NIGHT:
            return Chat(ChatHours.ALWAYS, chat.thread)
        return chat


def usual_hours(chat: str, cycle: Cycle) -> ChatHours:
    """Return when a chat is open if the game file does not say."""
    if chat != DEAD_CHAT and cycle is Cycle.DAY_NIGHT:
        return ChatHours.NIGHT
    return ChatHours.ALWAYS
