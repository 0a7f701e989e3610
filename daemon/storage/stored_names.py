"""The names that stand in stored JSON, where the Python names do not decide them.

They are part of the store's format, so a string here changes only with a migration. An event's tag
is in `event_table.py`. An enum's member is stored as its value, and no class's name is stored.
"""

from engine import events as ev
from engine.ballots.ballot import BallotEntry, VoteModifiers
from engine.ballots.outcomes import Outcome
from engine.ballots.readings import Likely, Option, Pass, Unclear
from engine.ballots.spec import BallotSpec
from engine.night.model import NightResult, Step
from engine.roles.role import Role, Slot
from parsing.message import Mark

# A field is stored under its Python name, unless it has a line here. So to rename one, add
#     (TheClass, "new_name"): "old_name",
# A line for a base class holds for its subclasses too.
FIELD_KEYS: dict[tuple[type, str], str] = {
    (BallotEntry, "kind"): "move",
    (BallotSpec, "by_king"): "royal",
    (NightResult, "actions"): "deeds",
    (Outcome, "modifiers_mattered"): "swayed",
    (Role, "own_abilities"): "own",
    (Step, "kind"): "turn",
    (VoteModifiers, "tiebreakers"): "breakers",
    (ev.ActionRefused, "orders"): "standing",
    (ev.ActionRefused, "problem"): "fault",
    (ev.BriefingSent, "orders"): "standing",
    (ev.ChatRefused, "problem"): "fault",
    (ev.FinalAnswered, "orders"): "standing",
    (ev.HandoverSent, "notices"): "deliveries",
    (ev.NewsAnnounced, "items"): "notes",
    (ev.NoActionConfirmed, "orders"): "standing",
    (ev.PhaseStarted, "resolves_actions"): "acting",
    (ev.PhaseStarted, "restarted"): "again",
    (ev.SignupChanged, "choice"): "wish",
    (ev.VoteModifiersApplied, "modifiers"): "sway",
    (ev.VotesAmended, "earliest_hammer"): "floor",
}

# A value that may be of several kinds is stored under its kind's tag, as in {"slot": 3}.
UNION_TAGS: dict[type, str] = {
    Slot: "slot",
    Pass: "pass",
    Option: "option",
    Likely: "likely",
    Unclear: "unclear",
}

# A run's marks are stored as a list of these, in this order.
MARK_NAMES: dict[Mark, str] = {
    Mark.BOLD: "bold",
    Mark.VOTE: "vote",
    Mark.UNVOTE: "unvote",
    Mark.QUOTED: "quoted",
    Mark.HIDDEN: "hidden",
    Mark.STRUCK: "struck",
    Mark.CODE: "code",
    Mark.ITALIC: "italic",
    Mark.UNREAD: "unread",
}
