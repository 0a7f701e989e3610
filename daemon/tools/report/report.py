"""A game's page, which can be brought up to date without going through its past again."""

import re
from base64 import b64encode
from datetime import datetime
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from adapters.markup.reading import read_markup
from daemon.game.game import Game
from daemon.outbound.facts import game_facts
from daemon.storage import journal
from daemon.storage.noticeboard import Notice, Noticeboard
from daemon.storage.store import moment
from daemon.tools.report import captions
from daemon.tools.report.charts import Chart
from daemon.tools.report.counts import count_of
from daemon.tools.report.deal import check_deal
from daemon.tools.report.fragments import Fragments
from daemon.tools.report.sides import Sides
from daemon.tools.report.story import Story
from daemon.tools.report.words import Words, breakable
from engine.ballots.readings import Pass, Unclear
from engine.chance import digest
from engine.events import GameEnded


@cache
def _source(name: str) -> str:
    """Return a file from the folder `page`, without its indentation."""
    text = files(__package__).joinpath("page", name).read_text(encoding="ascii")
    return re.sub(r"\n +", "\n", text)


PAGES = Environment(
    loader=FunctionLoader(_source),
    undefined=StrictUndefined,
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
PAGES.filters["breakable"] = breakable
PAGES.tests["unclear"] = lambda reading: isinstance(reading, Unclear)
PAGES.tests["web"] = lambda link: bool(re.match(r"https?://", link, re.IGNORECASE | re.ASCII))
PAGES.globals.update(
    NOBODY=Pass.NO_ELIMINATION, Chart=Chart, captions=captions, count_of=count_of, digest=digest
)
PAGES.globals.update(moment=moment, read_markup=read_markup)


class Report:
    """One game's page. It shows secrets only with `spoilers`, or once the thread has the ending.

    Without `spoilers` it stops short of any post that has yet to go out, since until then a host
    can still undo what that post tells.
    """

    def __init__(self, game: Game, spoilers: bool = False, is_live: bool = False) -> None:
        self._game = game
        self._spoilers = spoilers
        self._is_live = is_live
        self._row = 0  # the last of the journal's that the story has
        self._signed_up: tuple[str, ...] = ()
        self._notices: list[Notice] = []
        self._start_over(revealed=spoilers)

    def catch_up(self) -> bool:
        """Take in the journal's new events, and return whether there is anything new to show."""
        game = self._game
        with game.store.lock:
            last_row = None if self._spoilers else game.last_shown_row
            has_ended = _thread_has_the_ending(game, last_row)
            # The game builds a new state whenever events have been struck from its journal.
            if game.state is not self._state or (has_ended and not self._story.revealed):
                self._start_over(revealed=self._spoilers or has_ended)
            self._row, events = journal.events_after(game.store, game.id, self._row, last_row)
            self._signed_up = game.player_names
            shown = self._notices
            if game.forum.only_reads:
                self._notices = Noticeboard(game.notes).latest()
        for event in events:
            self._story.add(event)
        return bool(events) or self._notices != shown

    def render(self, now: datetime) -> str:
        """Return the page, which carries its own style and script, and forbids all requests.

        It is in ASCII, so that no terminal's or web server's idea of the encoding can spoil a name.
        """
        story, file = self._story, self._game.file_as_written
        words = Words(self._game.wording, story.public)
        script = _source("script.js")
        page = PAGES.get_template("page.html").render(
            game=game_facts(file),
            rules=file.rules,
            story=story,
            public=story.public,
            names=story.public.names or self._signed_up,
            sides=Sides(story),
            deal=check_deal(file, story),
            words=words,
            say=words.say,
            kept=self._fragments,
            notices=self._notices,
            now=now,
            is_live=self._is_live,
            style=Markup(_source("style.css")),
            script=Markup(script),
            script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        )
        return page.encode("ascii", "xmlcharrefreplace").decode()

    def _start_over(self, revealed: bool) -> None:
        self._state = self._game.state
        self._story = Story(self._game.wording, revealed)
        self._fragments = Fragments()
        self._row = 0


def _thread_has_the_ending(game: Game, last_shown_row: int | None) -> bool:
    if not game.state.over or last_shown_row is None:
        return game.state.over
    return GameEnded not in journal.kinds_after(game.store, game.id, last_shown_row)


def render_report(game: Game, spoilers: bool) -> str:
    """Return a game's page as of now."""
    report = Report(game, spoilers)
    report.catch_up()
    return report.render(game.now())
