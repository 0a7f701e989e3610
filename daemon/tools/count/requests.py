"""List what a thread's players ask of the moderator, by the daemon's own reader."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from adapters.guests import UNDATED
from daemon.tools.count.bodies import Html
from daemon.tools.count.counting import CountSettings, Posting
from parsing.language import NO_GLOSSARY, Language
from parsing.names.spelling import fold
from parsing.own_words import own_lines
from parsing.requests.reader import RequestReader, Requests
from parsing.requests.roster import Roster


class Request(NamedTuple):
    """One thing that a post asks of the moderator."""

    post: int | None
    by: str
    kind: str  # away, back, leave, tally or call
    until: date | None  # the last day away
    words: str  # the line that asks


def list_requests(
    keys: CountSettings, postings: Iterable[Posting], language: Language = NO_GLOSSARY
) -> list[Request]:
    """Return the living players' requests, in the order of their posts."""
    names = [name for one in keys.players for name in one.authors]
    aliases = [alias for player in keys.players for alias in (player.name, *player.aliases)]
    roster = Roster([*names, *aliases, *keys.dead], [host.name for host in keys.hosts])
    reader = RequestReader(roster, keys.words.vocabulary_in(language))
    players = {fold(name): name for name in names}
    listed = []
    for author, post, body in postings:
        player = players.get(fold(author))
        if player is None:
            continue
        runs = body.runs_if_asking(reader) if isinstance(body, Html) else body
        if not runs:
            continue
        lines = own_lines(runs)
        requests = reader.read(reader.in_english(lines), post.time.astimezone(keys.timezone))
        for kind, line in _kinds(requests):
            until = None
            if kind == "away" and requests.away and requests.away.days and post.time != UNDATED:
                until = requests.away.days.last
            listed.append(Request(post.number, player, kind, until, lines[line]))
    return listed


def _kinds(requests: Requests) -> Iterator[tuple[str, int]]:
    """Yield the kind of each request, with the place of its line."""
    if requests.back:
        yield "back", requests.back.sentence.line
    if requests.away:
        yield "away", requests.away.sentence.line
    others = {"leave": requests.leave, "tally": requests.tally, "call": requests.call}
    for kind, line in others.items():
        if line is not None:
            yield kind, line
