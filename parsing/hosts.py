"""A host's commands, each on a line of its own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from engine.commands import EndPhase, Extend, PostTally
from parsing.durations import read_duration
from parsing.message import Run, plain_text
from parsing.words import own_lines

EXTEND = re.compile(r"extend(?: (?:the )?(?:deadline|day|night))?(?: by)? (\d.{0,60})")


@dataclass(frozen=True)
class Start:
    """The go-ahead for a game with `start = "manual"`."""


Ruling = Start | EndPhase | Extend | PostTally


def read_rulings(runs: Sequence[Run], time: datetime) -> Iterator[Ruling]:
    for line in own_lines(runs):
        words = " ".join(plain_text(line).lower().split()).rstrip(".!")
        if words == "start":
            yield Start()
        elif words == "end phase":
            yield EndPhase(time)
        elif words == "tally":
            yield PostTally(time)
        elif extend := EXTEND.fullmatch(words):
            try:
                yield Extend(read_duration(extend[1]))
            except ValueError:
                continue
