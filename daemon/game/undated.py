"""Date the posts whose times are not known: merged ones, and all where pages give no exact times.

Such a post bears the earliest time that it can have had, which is no earlier than the poll before.
So it comes before any mail of that stretch, which may be a host's ruling on it, and before a
deadline in that stretch, where engine/voting/holds.py holds a result that this could have changed.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from adapters.channel import Batch
from engine.state.phase_state import Phase
from parsing.message import Message

SECOND = timedelta(seconds=1)
STEP = timedelta(milliseconds=1)  # only their times tell the pieces of one post apart


def dated_for(phase: Phase, batch: Batch, previous: datetime | None) -> Batch:
    """Return a batch with no post dated before the phase last opened, and so lost to it.

    A phase opens, or goes on after a stop, just after a poll: later than the next posts are dated.
    `previous` is how far the thread had been read before this batch.
    """
    openings = [phase.opened, phase.hammers_from, *(end for _, end in phase.pauses)]
    if phase.taken_over:
        openings.append(phase.taken_over + SECOND)
    earliest = max(filter(None, openings), default=None)
    if not earliest:
        return batch
    if batch.undated:
        posts = (replace(post, time=max(post.time, earliest)) for post in batch.messages)
        return replace(batch, messages=tuple(posts))
    if previous and phase.ballots and not phase.paused:
        return replace(batch, messages=tuple(_dated_back(batch.messages, max(earliest, previous))))
    return batch


def _dated_back(posts: tuple[Message, ...], not_before: datetime) -> Iterator[Message]:
    """Yield the posts, with each merged piece as early as it can be."""
    for place, post in enumerate(posts, 1):
        if post.between:
            earliest, latest = post.between
            yield replace(post, time=min(max(earliest, not_before) + place * STEP, latest))
        else:
            yield post
