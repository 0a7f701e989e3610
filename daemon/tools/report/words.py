"""The page's text as HTML, from the game's catalogues."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime

from markupsafe import Markup, escape

from adapters.markup.reading import read_markup
from daemon.outbound.catalogue import PLACEHOLDER
from daemon.outbound.messages.nights.steps import explanation
from daemon.outbound.messages.roles.orders import text_of_order
from daemon.outbound.wording import Wording
from daemon.outbound.writer import GameWriter
from daemon.tools.report.chapters import Chapter, Resolved
from engine.ballots.readings import Choice
from engine.night.model import Action
from engine.state.public_state import PublicState
from parsing.message import Mark, Run, plain_text

LONG_NAME = 20  # characters
JOINTS = re.compile(r"(?<=[_.])(?=\w)|(?<=[a-z]{2})(?=[A-Z])")
TAGS = {Mark.BOLD: "b", Mark.ITALIC: "i", Mark.STRUCK: "s"}


class Words:
    """Fills in entries. A `Markup` is HTML already; an entry, and any other value, is text."""

    def __init__(self, wording: Wording, public: PublicState) -> None:
        self._wording = wording
        self._public = public
        self._catalogue = self.writer.catalogue
        self._game = self.writer.game.name
        self._zone = self.writer.rules.timezone

    @property
    def writer(self) -> GameWriter:
        """A new writer each time, as a host's catalogue serves only as much as one message."""
        return self._wording.writer(self._public)

    def say(self, key: str, /, **values: object) -> Markup:
        """Return an entry, filled in."""
        values["game"] = self._game
        entry = str(escape(self._catalogue.entry(key)))
        return Markup(PLACEHOLDER.sub(lambda found: escape(values[found[1]]), entry))

    def listed(self, items: Iterable[object]) -> Markup:
        """Return such as "Ann, Bob and Cid"."""
        parts = [escape(item) for item in items]
        if len(parts) < 2:
            return Markup().join(parts)
        return self.say("words.lists.all", others=Markup(", ").join(parts[:-1]), last=parts[-1])

    def sides(self, names: Iterable[str]) -> Markup:
        """Return some sides' names as a list."""
        return self.listed(map(self.writer.side, names))

    def count(self, noun_key: str, count: int) -> str:
        """Return a number with its noun, such as "3 votes"."""
        return self.writer.count(noun_key, count)

    def role(self, words: Sequence[str]) -> str:
        """Return a role's words as a title."""
        return self.writer.role(words)

    def name(self, choice: Choice, names: Sequence[str]) -> str:
        """Return what a choice is called, where the players have these names."""
        return names[choice] if isinstance(choice, int) else self.writer.name(choice)

    def phase(self, chapter: Chapter) -> str:
        """Return a phase's name, such as "Day 2"."""
        name = self.writer.past_phase(chapter.start.stage, chapter.start.number)
        if not chapter.start.is_further_vote:
            return name
        key = "page.days.runoff" if chapter.phase.is_runoff else "page.days.further_vote"
        return self.writer.plain(key, day=name, number=chapter.phase.round)

    def short_time(self, time: datetime) -> Markup:
        """Return a time in the game's zone, with no year."""
        local = time.astimezone(self._zone)
        return self.say("page.top.time", day=self.writer.day(local), clock=f"{local:%H:%M}")

    def full_time(self, time: datetime) -> str:
        """Return a time to the minute, with its year and the game's zone."""
        return self.writer.when(time.replace(second=0))

    def order_text(self, action: Action) -> str:
        """Return what an order gave besides its targets, such as a role, in the game's language."""
        return text_of_order(self.writer, action)

    def steps(self, resolved: Resolved) -> list[str]:
        """Return how some actions were resolved, a line for each step."""
        writer = self.writer
        writer.roster = resolved.names
        text = plain_text(read_markup(str(explanation(writer, resolved.night))))
        return [line for line in text.split("\n") if line]

    def retold(self, runs: Sequence[Run]) -> Markup:
        """Return a post's words, with their emphasis and no other form."""
        return Markup().join(map(_html, runs))


def breakable(name: str) -> Markup:
    """Return a name as HTML. A long one may go on to the next line where its words join."""
    return Markup("<wbr>").join(JOINTS.split(name) if len(name) > LONG_NAME else [name])


def _html(run: Run) -> Markup:
    html = escape(run.text)
    for mark, tag in TAGS.items():
        if mark in run.marks:
            html = Markup("<{0}><bdi>{1}</bdi></{0}>").format(tag, html)
    return html
