"""Events of a game that hosts run partly by hand, or that the bot has taken over from them."""

from dataclasses import dataclass
from datetime import datetime

from engine.events.audience import PrivateEvent, PublicEvent, SecretEvent
from engine.roles.role import Slot


@dataclass(frozen=True)
class KillPlanned(SecretEvent):
    """A host decided by night that a player dies at dawn."""

    slot: Slot
    flip: str  # as the host wrote it, for an assistant


@dataclass(frozen=True)
class RoleRevealed(PublicEvent):
    """A host gave an assistant the role of a player who was already out."""

    slot: Slot
    words: tuple[str, ...]


@dataclass(frozen=True)
class MessagePassedOn(PrivateEvent):
    """A player's private message to an assistant went to the hosts."""

    time: datetime
    text: str


@dataclass(frozen=True)
class NightLeftToHosts(PublicEvent):
    """An assistant's night reached its deadline. It goes on until a host starts the day."""


@dataclass(frozen=True)
class TakeoverBegan(PublicEvent):
    """The bot joined a game that was under way. Nobody is told anything until `CountAdopted`."""

    time: datetime
    day: int
    dead: tuple[Slot, ...]


@dataclass(frozen=True)
class ShotsSpent(SecretEvent):
    """A slot had used some of its shots before the takeover."""

    slot: Slot
    word: str  # the ability's, or `VEST`
    count: int


@dataclass(frozen=True)
class CountAdopted(PublicEvent):
    """The votes from before the takeover have been read, and their count is posted."""

    time: datetime


@dataclass(frozen=True)
class ThreadFoundUndated(PublicEvent):
    """The thread's pages give no exact times, so a post is known only to lie between two polls."""
