"""What the reader is told about a message's sender, and what it makes of the message."""

from dataclasses import dataclass, field
from datetime import datetime

from engine.commands import (
    AskAbout,
    FinaliseNight,
    OrderAction,
    SendChat,
    UnclearOrder,
    WithdrawAction,
)
from engine.night.model import Action
from engine.roles.abilities import Ability
from engine.roles.role import Slot

Order = OrderAction | UnclearOrder | WithdrawAction
Request = Order | FinaliseNight | AskAbout | SendChat


@dataclass(frozen=True)
class Situation:
    """Holds only what the sender knows too, so that no reading can give a secret away."""

    slot: Slot
    time: datetime
    usable: tuple[Ability, ...] = ()  # those that a name without a verb may be for
    teammates: frozenset[Slot] = frozenset()  # without the sender
    standing: tuple[Action, ...] = ()  # the sender's orders for tonight, and their team's
    night: int | None = None  # the number of this night, or of the coming one
    literal: bool = False  # an order needs its verb, and no word that orders are not made of


@dataclass
class Reading:
    """Holds what a message asks for, and how surely."""

    requests: list[Request] = field(default_factory=list)
    guesses: list[OrderAction | WithdrawAction] = field(default_factory=list)  # to be asked about
    plain: bool = False  # it is in the listed forms, and says nothing else
    final: bool = False  # it makes tonight's orders final
    asks: bool = False  # it holds a question that only a person can answer
