"""How much one member can make the bot read and write, since a site lets it send only so fast.

Each limit goes by that member's own messages alone: never by a role, or by what others send.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Protocol

from daemon.game.game import Game
from daemon.game.telling import tell
from daemon.outbound.letters import Answer
from daemon.storage.letters import Envelope, LetterKind, Progress
from daemon.storage.notes import Notes
from engine import events as ev
from parsing.message import LONGEST_POST, Mark, Message
from parsing.own_words import normalise
from parsing.typed_tags import NOT_OWN_WORDS

AT_ONCE = 30
THEN_EVERY = timedelta(minutes=3)
NOT_UNDERSTOOD_AN_HOUR = 5
MOST_RUNS = 20_000


class Limit(Protocol):
    """A rule for how often something may happen, which keeps its count in a game's notes."""

    def use(self, notes: Notes, key: str, time: datetime) -> int:
        """Count one use, and return how many uses past the limit it is: 0 if it is allowed."""


@dataclass(frozen=True)
class Allowance:
    """So many uses at once, which come back one by one, so nobody is shut out past a deadline."""

    at_once: int
    then_every: timedelta

    def use(self, notes: Notes, key: str, time: datetime) -> int:
        """Take one use and return 0 or, if none is left, take nothing and return 1."""
        note = f"uses {key}"
        step = self.then_every.total_seconds()
        latest, full_again = notes.get(note, [0, 0])
        # After an outage, one inbox's messages come after another's later ones.
        now = max(time.timestamp(), latest)
        full_again = max(now, full_again) + step
        if full_again - now > self.at_once * step:
            return 1
        notes.set(note, [now, full_again])
        return 0


@dataclass(frozen=True)
class Hourly:
    """So many uses in each hour of the clock."""

    most: int

    def use(self, notes: Notes, key: str, time: datetime) -> int:
        """Count one use, and return by how many this hour's uses are too many."""
        note = f"hourly {key}"
        hour = time.timestamp() // 3600
        counted_hour, count = notes.get(note, [hour, 0])
        if counted_hour != hour:
            count = 0
        notes.set(note, [hour, count + 1])
        return max(0, int(count) + 1 - self.most)


# Every limit, by its kind. The kind is part of the key under which a store keeps the count.
LIMITS: dict[str, Limit] = {
    "private": Allowance(AT_ONCE, THEN_EVERY),  # a player's private messages
    "chat": Allowance(AT_ONCE, THEN_EVERY),  # posts with orders in a chat's thread
    "queries": Allowance(AT_ONCE, THEN_EVERY),  # answers to a player's posts
    "edits": Allowance(AT_ONCE, THEN_EVERY),  # answers to edited private messages
    "revisions": Allowance(AT_ONCE, THEN_EVERY),  # alerts of edited posts, in each thread
    "strangers": Allowance(AT_ONCE, THEN_EVERY),  # alerts of refused sign-ups, all together
    "questions": Hourly(5),  # for the hosts; posted and private ones are counted apart
    "relayed": Hourly(30),  # posts in a game by mail alone, since each costs a mail to everyone
    # Answers to what was not understood, or two programs could answer each other for ever.
    # Each kind is counted apart, so that a forger uses up no other.
    "which_game": Hourly(NOT_UNDERSTOOD_AN_HOUR),
    "unproven": Hourly(NOT_UNDERSTOOD_AN_HOUR),
    "host_help": Hourly(NOT_UNDERSTOOD_AN_HOUR),
    "not_started": Hourly(NOT_UNDERSTOOD_AN_HOUR),
    "puzzle": Hourly(NOT_UNDERSTOOD_AN_HOUR),
    # Notices that a limit was passed, which would otherwise be the next flood.
    "limit private": Hourly(1),
    "limit chat": Hourly(1),
    "limit queries": Hourly(1),
    "limit size": Hourly(NOT_UNDERSTOOD_AN_HOUR),
    "limit repeats": Hourly(NOT_UNDERSTOOD_AN_HOUR),
    "limit cut": Hourly(AT_ONCE),
    "limit questions": Hourly(AT_ONCE),
}


def use(game: Game, kind: str, whose: str, time: datetime) -> int:
    """Count one use of a limit in `LIMITS`, and return how many uses past that limit it is."""
    return LIMITS[kind].use(game.notes, f"{kind} {whose}", time)


def allows(game: Game, kind: str, whose: str, time: datetime) -> bool:
    """Count one use of a limit in `LIMITS`, and tell whether it is within that limit."""
    return use(game, kind, whose, time) == 0


def admits(game: Game, kind: str, reply: Envelope, message: Message) -> bool:
    """Do as `allows` does for a message's sender, and let them know if the limit is passed."""
    if allows(game, kind, reply.recipient, message.time):
        return True
    send_notice(game, kind, reply, message)
    return False


def send_notice(game: Game, why: str, reply: Envelope, message: Message) -> None:
    """Tell a sender that they have passed a limit, unless they were told often enough this hour."""
    if allows(game, f"limit {why}", reply.recipient, message.time):
        to = replace(reply, topic="limit")
        tell(
            game,
            LetterKind.PRIVATE,
            "player.unread.over_limit",
            to,
            why=why,
            at_once=AT_ONCE,
            every=THEN_EVERY,
        )


def is_unreadable(message: Message) -> bool:
    """Tell whether a message is too large to read, or was not read whole by its adapter."""
    runs = message.runs
    if len(runs) > MOST_RUNS or any(Mark.UNREAD in run.marks for run in runs):
        return True
    # Some letters grow eighteenfold when they are normalised.
    return (
        sum(len(normalise(run.text)) for run in runs if not run.marks & NOT_OWN_WORDS)
        > LONGEST_POST
    )


def drop_excess_answer(
    game: Game, member: str, message: Message, events: Sequence[ev.Event], after: int
) -> None:
    """Drop the private answer to a post, if its author is past the limit. The post still counts.

    `after` is the outbox's newest letter from before the post was handled.
    """
    if not any(isinstance(event, Answer) for event in events):
        return
    if any(isinstance(event, ev.PrivateEvent) for event in events):
        return  # That news is in the same letter.
    to = Envelope(member)
    if admits(game, "queries", to, message):
        return
    for letter in game.outbox.unsent():
        if letter.seq > after and letter.draft.to == to and letter.draft.kind is LetterKind.PRIVATE:
            game.outbox.mark(letter, Progress.DROPPED)
