"""Every reader that we wrote, as a function of one text. None may raise, whatever it is given.

The property tests, benchmarks/fuzz.py and benchmarks/stalls.py all feed these.
"""

import json
from contextlib import suppress
from datetime import UTC
from pathlib import Path

from adapters.bbcode import to_bbcode, to_xenforo
from adapters.discourse.markup import read_cooked, write_raw
from adapters.html import read_html
from adapters.mail.incoming import read_mail
from adapters.markdown import read_markdown, write_markdown
from adapters.reddit.markup import read_body, write_body
from daemon.gamefile import from_keys
from daemon.inbox import CODEC
from daemon.mistakes import Mistake
from daemon.readers import ANYONE, Readers
from daemon.scenes import Saying, read_step
from daemon.threads import from_json
from engine.ballot import Post
from engine.night.model import System
from engine.readings import Option
from engine.table import Table
from parsing.asides import read_asides, read_wish
from parsing.dates import read_stretch
from parsing.durations import read_duration
from parsing.message import Mark, Message, Person, Run
from parsing.names import Names, Seat
from parsing.options import read_option, read_reveal
from parsing.ordering import read_ordering
from parsing.vocabulary import ENGLISH
from parsing.votes import Markup
from parsing.words import own_lines
from tests.scenes import NIGHT, ROLES, START, game_keys, playing

READERS = Readers(from_keys(game_keys({"Dr. No 7": "town vanilla"}), Path("game.toml")), Table())
DOORS = [Option("A", (3, 6), ((0, 1, 2), (3, 4, 5)))]
HEAD = "From: Ann <ann@example.org>\nSubject: Night\n"
PIECES = [
    *" \n\t.,:;!?-_*`~|#@&/\\=()[]{}<>\"'aA1²٣İßſé\u0301\u200b\u202e\0\r\x85\ufdfa😀\ue000\ue001",
    *("\n\n", "**", "~~", "||", ">!", "!<", "> ", "- ", "![", "](", "&#", "&amp;", "--", "=?"),
    *("<b>", "</b>", "<br>", "<p>", "<a href=", "<blockquote>", "<details>", "<!--", "<td>"),
    *('<span class="bbvote">', '<div class="gmail_quote">', '<aside><div class="title">'),
    *("[b]", "[/b]", "[v]", "[/v]", "[quote]", "[/quote]", "[s]", "[/s]", "quote=", "{{", "%s"),
    *("Vote: ", "vote ", "Unvote ", "Votecount", "Reveal: ", "I meant ", "yes ", "option A"),
    *("Bob", "Gus ", "Dr. No 7", "no one", "kill ", "check ", "swap ", " and ", " to ", "final"),
    *("chat: ", "status", "role", "no action", "@mod ", "mod:", "/in", "/out", "/replace", "I "),
    *("V/LA ", "until ", "3 Jan", "31/12", "Friday", "for 999 weeks", "9999999999", "h", "24h"),
    *("extend ", "alias ", " = ", "replace ", " with ", "modkill ", "count post 2 as ", "undo"),
    *("say ", "tell Bob: ", "set Ann: ", "flavour ", "end phase", "pause", "(ref 0123456789)"),
    *(
        "\u0301\uff9e",
        "V/LA 31/2\n",
        "I meant x\n",
        "On Monday ",
        " wrote:",
        "From: ",
        "wait ",
        " (private)",
        " > ",
        " >> ",
    ),
]


def _stored(runs):
    message = Message("1", Person("1", "Ann"), START, tuple(runs))
    assert CODEC.validate_json(CODEC.dump_json(message)) == message
    READERS.votes.read(runs, {})


def html(text):
    for read in (read_html, read_cooked, read_body):
        _stored(read(text))
    read_html(text, ENGLISH.may_vote)


def markdown(text):
    _stored(read_markdown(text))


def mail(text):
    kinds = ("plain", "plain; format=flowed", "html")
    heads = [f"{HEAD}Content-Type: text/{kind}; charset=utf-8\n\n" for kind in kinds]
    for head in (*heads, HEAD, "Subject: x\nFrom: ", f"{HEAD}To: "):
        if message := read_mail(f"{head}{text}".encode(), START, "mod@example.org"):
            CODEC.dump_json(message)


def writers(text):
    for write in (to_bbcode, to_xenforo, write_raw, write_body, write_markdown):
        write([Run(text), Run(text, Mark.BOLD, "https://example.org/")])


def votes(text):
    for marks in (Mark.NONE, Mark.BOLD, Mark.VOTE):
        runs = [Run(text, marks)]
        READERS.votes.read(runs, {})
        READERS.votes.asks_for_tally(runs)
    READERS.votes.read_answer(runs, [1])
    read_option(runs, DOORS, Markup.PLAIN, ENGLISH)
    read_reveal(own_lines(runs), READERS.names)


def names(text):
    name, _, typed = text.partition("\n")
    for known in (READERS.names, Names([Seat(name[:100]), Seat("Bob")], ["Hana"])):
        known.match(typed or name)
        known.find(known.squash(typed or name))


def orders(text):
    READERS.private(ANYONE).read(own_lines([Run(text)]), 0, START, text)


def rulings(text):
    READERS.host.read(lines := own_lines([Run(text)]), START)
    READERS.rulings_in_thread(lines, START)


def asides(text):
    read_asides(lines := own_lines([Run(text)]), 0, Post(START), UTC)
    read_wish(lines)
    read_stretch(text, START.date())


def typed_by_hosts(text):
    with suppress(ValueError):
        read_duration(text)
    with suppress(ValueError):
        read_ordering(System.ORDERED, text[:2000])
    with suppress(ValueError):
        read_step(text, ROLES)
    with suppress(Mistake, json.JSONDecodeError):
        from_json(json.loads(f'{{"posts": [{{"author": "Ann", "text": "{text}"}}]}}'), "saved")


def desk(text):
    """From players, a host and a stranger, in the thread and in private, by day and by night."""
    with playing(NIGHT * (len(text) % 2), signups=True, setup=SETUP) as (rehearsal, _):
        for author in ("Ann", "Gus", "Hana", "Zed"):
            rehearsal.play(Saying(author, text))
            rehearsal.play(Saying(author, text, private=True))


SETUP = {"name": "Test", "seats": list(ROLES.values())}
TARGETS = {
    one.__name__: one
    for one in (
        *(html, markdown, mail, writers, votes, names),
        *(orders, rulings, asides, typed_by_hosts, desk),
    )
}
