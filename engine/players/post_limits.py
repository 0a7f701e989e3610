"""Counting posts, and the most that a player may make in a day.

The least that they must make is checked when the day ends, by `PublicState.short_of_posts`.
"""

from collections.abc import Iterator

from engine import commands as cmd
from engine import events as ev
from engine.events import Event, Stage
from engine.rules import Rules
from engine.state.game_state import GameState


def count_post(state: GameState, rules: Rules, command: cmd.NotePost) -> Iterator[Event]:
    """Count a post, and warn its author if it is their last for the day, or one too many."""
    phase = state.public.phase
    slot = command.slot
    if not phase.is_open_at(command.post.time):
        return
    yield ev.PostMade(command.post, slot)
    if command.latest and command.latest > command.post.time:
        yield ev.PostTimeUnknown(command.post, command.latest)
    cap = rules.on_day(phase.number).most_posts
    if not cap or phase.stage is not Stage.DAY or slot is None or slot in state.public.flips:
        return
    if phase.post_counts[slot] in (cap, cap + 1):
        yield ev.PostCapReached((slot,), phase.post_counts[slot])
