"""Read a post, and say in a word what each of its votes was taken for."""

from dataclasses import replace

from adapters.markup.markdown import read_markdown
from daemon.tools.count.bodies import Html
from engine.ballots.readings import Doubt, Likely, Pass, Unclear
from parsing.names.lookup import Names, Seat
from parsing.vocabulary import ENGLISH
from parsing.votes.reader import Markup, VoteReader

PLAYERS = ["Ann", "Bob", "Cherry Dog", "Cloud Dancer", "Nowhere Man", "Dr. Plum, Esq.", "4077"]


def reader(markup=Markup.PLAIN, words=ENGLISH):
    """Return the vote reader of a game that PLAYERS play and Anna hosts."""
    names = Names([Seat(name) for name in PLAYERS], ["Anna"], words)
    return VoteReader(names, markup, words)


def read(post, markup=Markup.PLAIN, words=ENGLISH, settled=None, for_hammer=False):
    """Return a word for each vote in a post, which is given as Markdown or as runs."""
    runs = read_markdown(post) if isinstance(post, str) else post
    votes = replace(reader(markup, words), for_hammer=for_hammer).read(runs, settled or {})
    return [word_for(vote.reading) for vote in votes]


def word_for(reading):
    """Return "Bob" if sure, "~Bob" if likely, "?" or "(why)" if unclear, and None for an unvote."""
    match reading:
        case None:
            return None
        case Unclear(doubt=Doubt.NAME):
            return "?"
        case Unclear(doubt=doubt):
            return f"({doubt})"
        case Likely(choice=choice):
            return f"~{word_for(choice)}"
        case Pass():
            return "pass"
    return PLAYERS[reading]


def runs_if_voting(html):
    """Return what `count` reads of a post: no quotes, and nothing if it seems to have no vote."""
    body = Html(html)
    return body.runs() if body.may_vote(ENGLISH) else ()
