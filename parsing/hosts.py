"""A host's commands, each on a line of its own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from engine.commands import Approve, EndPhase, Extend, IgnorePost, PostTally, SetAlias
from engine.roles import Slot
from parsing.durations import read_duration
from parsing.message import Run
from parsing.names import WRAPPING, Names
from parsing.words import OwnWords

LONGEST_LINE = 1000
EXTEND = re.compile(
    r"extend(?: (?:the )?(?:deadline|(day|night)(?: \d+(?= ))?))?(?: by)? (\d.*)", re.I
)
ALIAS = re.compile(r"alias:? ([^=]+)=(.+)", re.I)
IGNORE = re.compile(r"ignore post #?(\d[\d,]{0,11})", re.I | re.A)
RULE = re.compile(r"rule ([^:]+):(.+)", re.I)
ATTEMPT = re.compile(r"(rule .*:|extend|alias|ignore post|end (the )?(phase|day|night)$)\b", re.I)


@dataclass(frozen=True)
class Start:
    """The go-ahead for a game with `start = "manual"`."""


@dataclass(frozen=True)
class Garbled:
    """A line that begins as a command does, and is none."""

    text: str


@dataclass(frozen=True)
class Preview:
    """Show how the night would end now."""


@dataclass(frozen=True)
class Rule:
    """What a player's manual action does."""

    slot: Slot
    words: str


Ruling = (
    Start
    | Preview
    | Rule
    | Garbled
    | Approve
    | EndPhase
    | Extend
    | IgnorePost
    | PostTally
    | SetAlias
)


def read_rulings(runs: Sequence[Run], time: datetime, names: Names) -> Iterator[Ruling]:
    """`names` has no aliases from earlier rulings, so that a host can correct one."""
    for line in OwnWords(runs).sure_lines():
        words = re.sub(r"^please |,? please$", "", line[:LONGEST_LINE].rstrip(".!"), flags=re.I)
        if ruling := _read(words, time, names):
            yield ruling
        elif ATTEMPT.match(words):
            yield Garbled(words)


def _read(words: str, time: datetime, names: Names) -> Ruling | None:
    if ignore := IGNORE.fullmatch(words):
        return IgnorePost(int(ignore[1].replace(",", "")))
    if alias := ALIAS.fullmatch(words):
        text, slot = alias[1].strip(WRAPPING), names.find(alias[2])
        if text and isinstance(slot, int) and not names.is_taken(text, slot):
            return SetAlias(text, slot)
    if (rule := RULE.fullmatch(words)) and isinstance(slot := names.find(rule[1]), int):
        return Rule(slot, rule[2].strip())
    if extend := EXTEND.fullmatch(words):
        try:
            return Extend(read_duration(extend[2]), stage=(extend[1] or "").lower())
        except ValueError:
            return None
    single: dict[str, Ruling] = {
        "start": Start(),
        "preview": Preview(),
        "approve": Approve(),
        "end phase": EndPhase(time),
        "tally": PostTally(time),
    }
    return single.get(words.lower())
