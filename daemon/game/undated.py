"""Date the posts of a thread whose pages give no exact times.

Such a post was made between two polls, and its channel gives it the time of the earlier. So it
comes before any mail of that stretch, which may be a host's ruling on it, and before a deadline in
that stretch, where engine/voting/holds.py holds a result that this could have changed.
"""

from dataclasses import replace
from datetime import timedelta

from adapters.channel import Batch
from engine.state.phase_state import Phase

SECOND = timedelta(seconds=1)


def dated_for(phase: Phase, batch: Batch) -> Batch:
    """Return a batch with no post dated before the phase last opened, and so lost to it.

    A phase opens, or goes on after a stop, just after a poll: later than the next posts are dated.
    """
    openings = [phase.opened, phase.hammers_from, *(end for _, end in phase.pauses)]
    if phase.taken_over:
        openings.append(phase.taken_over + SECOND)
    earliest = max(filter(None, openings), default=None)
    if not batch.undated or not earliest:
        return batch
    posts = (replace(post, time=max(post.time, earliest)) for post in batch.messages)
    return replace(batch, messages=tuple(posts))
