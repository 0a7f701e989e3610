"""Keep working the templates that hosts began as copies of the first release's nine.

Those used names and included files that were never promised, and that no bundled template needs.
Here they are supplied from the present wording. Nothing else should use this module.
"""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from types import SimpleNamespace

from daemon.outbound.messages.nights.steps import explanation
from daemon.outbound.messages.roles.goals import goal_of_role
from daemon.outbound.messages.roles.powers import meaning, powers
from daemon.outbound.messages.thread.opening import ballot_instructions
from daemon.outbound.messages.thread.tally import vote_count, votes_needed
from daemon.outbound.messages.words.votes import example_vote, form_of_vote
from daemon.outbound.text import lines
from daemon.outbound.writer import GameWriter, Writer
from daemon.storage.stored_names import FIELD_KEYS
from engine.ballots.ballot import Ballot, majority
from engine.ballots.readings import Likely, Pass, Unclear
from engine.ballots.spec import MAIN
from engine.events import Stage
from engine.roles.primitives import Trait
from engine.rules import Rules
from engine.state.phase_state import Phase
from engine.voting.holds import awaited_voters
from parsing.action_order import write_ordering

# The files that the nine included. A host's own copy of one takes its place.
INCLUDES = {
    "parts.md": "{% set needed, numbered, moment, vote_for, vote_example = first_release.parts %}",
    "glossary.md": "{% set goal, powers, traits, aims = first_release.glossary %}",
    "vote_count.md": "{{ first_release.vote_count(key) }}\n",
    "ballots.md": "{{ first_release.ballots() }}",
    "steps.md": "{{ first_release.steps(night) }}\n",
}
# A stored field's key is the name that it had then.
RENAMED = {(cls, key): name for (cls, name), key in FIELD_KEYS.items()} | {
    (Ballot, "terms"): "spec",
    (Ballot, "racing"): "can_be_hammered",
    (Phase, "acting"): "resolves_actions",
    (Phase, "again"): "restarted",
}
AIMS = {  # each follows "a win"
    "town": "when every hostile player is dead and a town player lives",
    "white-flag": (
        "when at most one of the mafia is left, with no other hostile player, "
        "and a town player lives"
    ),
    "parity": "when they are at least half of the living, and no rival is left",
    "last": "when every town player and every rival is dead",
    "survive": "by being alive at the end",
    "eliminated": "by being eliminated",
    "act": "by acting on certain roles",
    "outlive": "by outliving certain roles",
}


def present_name(value: object, attribute: str) -> str:
    """Return what an attribute is called, if it was renamed after the first release."""
    return RENAMED.get((type(value), attribute), attribute)


def names(writer: GameWriter) -> dict[str, object]:
    """Return what the first release gave every template, beside what is promised."""

    def last_day(end: datetime) -> date:
        return (end - timedelta(seconds=1)).astimezone(writer.rules.timezone).date()

    def called(stage: str) -> str:
        return writer.past_phase(Stage(stage), 0).removesuffix(" 0")

    return {
        "rules": _rules(writer.rules),
        "name_list": writer.name_list,
        "day": writer.day,
        "last_day": last_day,
        "called": called,
        "majority": majority,
        "doubters": awaited_voters,
        "NO_ELIMINATION": Pass.NO_ELIMINATION,
        "MAIN": MAIN,
        "first_release": _for_includes(writer),
    }


def _rules(rules: Rules) -> SimpleNamespace:
    day, night = rules.day, rules.night
    ends = {"day": day.ends, "night": night.ends}
    renamed = {
        "method": day.method,
        "day": day.length,
        "night": night.length,
        "twilight": day.twilight,
        "ends": {stage: time for stage, time in ends.items() if time},
        "lapse": day.hold,
        "most_posts": day.most_posts,
        "least_posts": day.least_posts,
        "extension": day.extension,
        "extension_requests": day.extension_requests,
        "no_contest": day.no_contest,
        "private_ballots": day.private,
        "early_dawn": night.early,
        "start": rules.first,
        "zone": rules.timezone,
    }
    return SimpleNamespace(**vars(rules) | renamed)


def _for_includes(writer: GameWriter) -> SimpleNamespace:
    """Lambdas, and not `partial`s, whose `args` would give a template the writer."""

    def as_lines(parts: Iterable[str]) -> str:
        text = lines(*parts)
        return text + "\n" if text else text

    return SimpleNamespace(
        parts=(
            lambda ballot: votes_needed(writer, ballot),
            writer.numbered,
            writer.phase_of,
            lambda target: example_vote(writer, target),
            lambda: form_of_vote(writer),
        ),
        glossary=(
            lambda role: goal_of_role(writer, role),
            lambda role: as_lines([powers(writer, role)]),
            _Meanings(writer),
            AIMS,
        ),
        vote_count=lambda key: vote_count(writer, key),
        ballots=lambda: as_lines(ballot_instructions(writer)),
        steps=lambda night: explanation(writer.at_the_time_of(night), night),
    )


class _Meanings:
    """What each trait means, worded only when it is asked for."""

    def __init__(self, writer: GameWriter) -> None:
        self._writer = writer

    def __getitem__(self, trait: str) -> str:
        return meaning(self._writer, Trait(trait))


def _listed(items: Iterable[object], last: str = "and") -> str:
    return Writer().any_of(items) if last == "or" else Writer().all_of(items)


def _count_of(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


FILTERS = {
    "listed": _listed,
    "count_of": _count_of,
    "counted": Writer().counted_roles,
    "span": Writer().span,
    "order": write_ordering,
}
TESTS = {
    "unclear": lambda reading: isinstance(reading, Unclear),
    "likely": lambda reading: isinstance(reading, Likely),
}
