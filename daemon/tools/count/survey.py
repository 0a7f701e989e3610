"""Guess from a thread how its game stands: who hosts, plays and is dead, and which day it is."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from adapters.markup.html import read_html
from daemon.tools.count.bodies import Html
from daemon.tools.count.counting import Posting
from parsing.host_commands.narration import read_narration
from parsing.message import Run, plain_text
from parsing.names.spelling import fold
from parsing.own_words import own_lines

PHASE_IN_TITLE = re.compile(r"[-\s:|,(\[]+(?:day|night|d|n) ?\d+\b.*", re.I)
ROSTER = 2 / 3  # if the hosts name this share of the posters, they have listed the players


@dataclass(frozen=True)
class Survey:
    """The guesses, of which a host must check every one."""

    hosts: list[str]
    players: list[str]  # others who have posted since Day 1 began, or are said to have died
    onlookers: list[str]  # they have posted too, but the hosts name only the rest
    dead: list[str]
    silent: list[str]  # the living who have not posted today, and so may have been replaced
    day: int
    first_post: int  # of that day


def survey(postings: Sequence[Posting], hosts: Sequence[str], bot: str) -> Survey:
    """Read the hosts' posts for deaths and dawns. With no `hosts`, the thread's starter is one."""
    hosts = list(hosts) or [postings[0].author]
    staff = {fold(name) for name in [*hosts, bot]}
    posters = [name for name in _authors(postings) if fold(name) not in staff]
    slots = {name: slot for slot, name in enumerate(posters)}
    dawns: dict[int, int] = {}  # each day, and the place of the post that began it
    deaths: dict[str, None] = {}
    staff_posts = {
        place: _runs(posting)
        for place, posting in enumerate(postings)
        if posters and fold(posting.author) in staff
    }
    for place, runs in staff_posts.items():
        narration = read_narration(own_lines(runs), slots)
        deaths.update(dict.fromkeys(posters[slot] for slot in narration.deaths))
        for day in filter(None, narration.dawns):
            # The first post is often edited to say what the day is now.
            if place > 0 or day == 1:
                dawns.setdefault(day, place)
    day = max(dawns, default=1)
    today = postings[dawns.get(day, 0) :]
    playing = {*_authors(postings[dawns.get(1, 0) :]), *deaths}
    players = [name for name in posters if name in playing]
    onlookers = _never_named(players, staff_posts.values())
    players = [name for name in players if name not in onlookers]
    heard = {*_authors(today), *deaths}
    silent = [name for name in players if name not in heard]
    return Survey(hosts, players, onlookers, list(deaths), silent, day, today[0].post.number or 1)


def game_name(title: str) -> str:
    """Return a thread's title without the phase, which hosts add as in "Lighthouse [Day 3]"."""
    return PHASE_IN_TITLE.sub("", title).strip()


def _never_named(posters: list[str], hosts_posts: Iterable[Sequence[Run]]) -> list[str]:
    """Return those whom no host's post names, if the hosts seem to have listed the players."""
    # With quotes and spoilers, since the list often stands in one.
    text = fold("\n".join(plain_text(runs) for runs in hosts_posts))
    unnamed = [
        one for one in posters if not re.search(rf"(?<!\w){re.escape(fold(one))}(?!\w)", text)
    ]
    return unnamed if len(posters) - len(unnamed) >= ROSTER * len(posters) else []


def _runs(posting: Posting) -> Sequence[Run]:
    """Unlike `Posting.runs`, keep the text of quotes."""
    return read_html(posting.body.text) if isinstance(posting.body, Html) else posting.body


def _authors(postings: Sequence[Posting]) -> list[str]:
    """List each author once. A deleted account has no name."""
    return list({fold(one.author): one.author for one in postings if one.author}.values())
