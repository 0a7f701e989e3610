"""What a host asks of a game."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from datetime import time as time_of_day
from typing import Literal

from engine.ballots.readings import Choice
from engine.commands.players import OrderAction, WithdrawAction
from engine.night.model import Action
from engine.posts import PostRef
from engine.roles.abilities import Ability
from engine.roles.role import Role, Slot


@dataclass(frozen=True)
class BeginHostCommand:
    """Record in the journal that a host has given a command."""

    by: str  # the host
    words: str  # the command, as typed


@dataclass(frozen=True)
class EndHostCommand:
    """Record in the journal how a host's command ended."""

    outcome: str  # "done", or the `Reason` for which it was refused


@dataclass(frozen=True)
class EndPhase:
    """Make this moment the deadline, so that what was sent before it still counts."""

    time: datetime
    stage: str = ""  # the phase that the host named, if any, such as "day" or "day 2"


@dataclass(frozen=True)
class StartDay:
    """End the night."""

    time: datetime
    number: int | None = None  # the day that the host named, if any


@dataclass(frozen=True)
class ExtendDeadline:
    """Move the deadline later."""

    by: timedelta
    stage: str = ""  # the phase that the host named, if any
    time: datetime | None = None  # when the host asked for it


@dataclass(frozen=True)
class SetDeadline:
    """Move the deadline to a day and a time in the game's zone."""

    day: date
    clock: time_of_day | None  # None keeps the present deadline's
    time: datetime


@dataclass(frozen=True)
class Eliminate:
    """End the day at once with this result, whatever the votes say."""

    victims: tuple[Slot, ...]  # none, for no elimination
    time: datetime


@dataclass(frozen=True)
class ReopenDay:
    """Take back the latest dusk."""

    time: datetime  # from which votes count again
    number: int | None = None  # the day that the host named, if any
    now: datetime | None = None  # when it was read, if that was later


@dataclass(frozen=True)
class SetLock:
    """Lock or unlock the thread, for the rest of the phase."""

    locked: bool
    time: datetime


@dataclass(frozen=True)
class SetMajority:
    """Say how many votes settle today's ballot."""

    votes: int | None  # None for the usual rule
    time: datetime


@dataclass(frozen=True)
class AddPlayer:
    """Seat a new slot in a game that is under way."""

    name: str
    role: Role
    time: datetime


@dataclass(frozen=True)
class GiveAbility:
    """Add abilities to a slot's role, or shots to those that it has."""

    slot: Slot
    abilities: tuple[Ability, ...]


@dataclass(frozen=True)
class Pause:
    """Stop the deadline, the votes and the prod clocks."""

    time: datetime


@dataclass(frozen=True)
class Resume:
    """End a pause, and give back the time that it took."""

    time: datetime


@dataclass(frozen=True)
class Approve:
    """Let a held outcome stand."""


@dataclass(frozen=True)
class SetAlias:
    """Read these words as this player from now on, and in the doubtful votes that still stand."""

    text: str
    slot: Slot


@dataclass(frozen=True)
class IgnorePost:
    """Count nothing that was cast in one post."""

    number: int  # the post's number in its thread


@dataclass(frozen=True)
class CountPost:
    """Count one post as a vote for this choice, whatever it was read as."""

    slot: Slot  # the post's author
    post: PostRef
    choice: Choice | None  # None for an unvote


@dataclass(frozen=True)
class ResetVotes:
    """Clear every vote of the day."""


@dataclass(frozen=True)
class ReplacePlayer:
    """Give a slot to a new player."""

    slot: Slot
    name: str
    time: datetime


@dataclass(frozen=True)
class Modkill:
    """Remove players from the game, all at once."""

    victims: tuple[tuple[Slot, str], ...]  # each with the host's reason, which may be empty
    time: datetime
    takes_flavour: bool = False  # the waiting flavour was written for this, not for dusk or dawn


@dataclass(frozen=True)
class Kill:
    """Take players out of the game as ordinary deaths: at once or, by night, at dawn."""

    victims: tuple[Slot, ...]
    time: datetime
    flip: str = ""  # what an assistant shows of them; a moderator shows the true role


@dataclass(frozen=True)
class Revive:
    """Bring a dead player back into the game."""

    slot: Slot
    time: datetime


@dataclass(frozen=True)
class SendProd:
    """Prod a player at once, whatever their prod clock says."""

    slot: Slot
    time: datetime


@dataclass(frozen=True)
class Announce:
    """Post a host's words in the thread."""

    text: str


@dataclass(frozen=True)
class SetFlavour:
    """Add a host's words to the next dusk or dawn, or to a modkill that they were written for."""

    text: str


@dataclass(frozen=True)
class PlanFlavour:
    """Keep a host's words for one dusk, dawn or death, and for nothing else."""

    kind: Literal["dawn", "dusk", "death"]
    number: int | None  # as in `Occasion`; None for the next dusk or dawn
    text: str


@dataclass(frozen=True)
class ResendCards:
    """Send role messages again, in their present wording."""

    slot: Slot | None  # None for everyone whose message has been mended


@dataclass(frozen=True)
class TellPlayer:
    """Send a host's words to one player in private."""

    slot: Slot
    text: str
    warning: bool = False  # it is a formal warning


@dataclass(frozen=True)
class RuleOnAction:
    """Say what a manual action comes to: another action, or words for its player."""

    action: Action


@dataclass(frozen=True)
class SetPlayerAction:
    """Order or withdraw an action on a player's behalf."""

    order: OrderAction | WithdrawAction


@dataclass(frozen=True)
class Suspend:
    """Forbid a player to use an ability, or allow it again."""

    slot: Slot
    time: datetime
    word: str = ""  # the ability's word; empty for every ability
    on: bool = True  # False lifts the suspension


@dataclass(frozen=True)
class UndoRuling:
    """Take back the latest ruling, if it changed only secrets."""


@dataclass(frozen=True)
class CallGame:
    """End the game, and name its winner."""

    side: str | Slot | None  # a faction's name, a lone player, or None for a draw


HostCommand = (
    BeginHostCommand
    | EndHostCommand
    | EndPhase
    | StartDay
    | ExtendDeadline
    | SetDeadline
    | Eliminate
    | ReopenDay
    | SetLock
    | SetMajority
    | AddPlayer
    | GiveAbility
    | Pause
    | Resume
    | Approve
    | SetAlias
    | IgnorePost
    | CountPost
    | ResetVotes
    | ReplacePlayer
    | Modkill
    | Kill
    | Revive
    | SendProd
    | Announce
    | SetFlavour
    | PlanFlavour
    | ResendCards
    | TellPlayer
    | RuleOnAction
    | SetPlayerAction
    | Suspend
    | UndoRuling
    | CallGame
)
