"""Know a letter again among the bot's own messages, so that it is never sent twice."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta

from adapters.channel import Letter
from parsing.message import Mark, Run, plain_text

REFERENCE = re.compile(r"\(ref\s+([a-z0-9]+)")
CLOCK_SLACK = timedelta(minutes=5)


def bears(runs: Iterable[Run], reference: str) -> bool:
    """Whether the bot's message is this letter or part. Players' text may hold any but the last."""
    own_words = plain_text(run for run in runs if Mark.QUOTED not in run.marks)
    return REFERENCE.findall(own_words)[-1:] == [reference]


def earliest_copy(letter: Letter, skew: timedelta) -> datetime:
    """By the site's clock. Its `skew` must be fresh, since ours may have been set meanwhile."""
    return letter.queued + skew - CLOCK_SLACK
