"""Every reader that we wrote, as a function of one text. None may raise, whatever it is given.

The property tests, benchmarks/fuzz.py and benchmarks/stalls.py all feed these.
"""

import re
from contextlib import contextmanager, suppress
from datetime import UTC
from importlib import import_module
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from adapters.clock import SystemClock
from adapters.discourse.markup import read_cooked, write_raw
from adapters.local import LocalBoard
from adapters.mail.incoming import read_mail
from adapters.markup.bbcode import to_phpbb, to_xenforo
from adapters.markup.html import read_html
from adapters.markup.markdown import read_markdown, write_markdown
from adapters.reddit.markup import read_body, write_body
from daemon.config.catalogue import STANDARD
from daemon.config.game_file import from_keys, load
from daemon.errors import InputError
from daemon.game.order_readers import ANYONE
from daemon.game.readers import Readers
from daemon.inbound.host_messages import rulings_in_private, rulings_in_thread
from daemon.rehearsal.scenes import Saying, read_step
from daemon.storage.codec import from_json, to_json
from daemon.tools.count.bodies import Html
from daemon.tools.count.sites import ADDRESSES, kind_of_address
from daemon.tools.count.threads import read_threads
from engine.ballots.readings import Option
from engine.night.model import System
from engine.posts import PostRef
from engine.state.public_state import PublicState
from parsing.action_order import read_ordering
from parsing.actions.situation import Situation
from parsing.answers import only_agrees
from parsing.durations import read_duration
from parsing.host_commands.narration import read_narration
from parsing.message import Mark, Message, Person, Run
from parsing.names.lookup import Names, Seat
from parsing.own_words import own_lines
from parsing.requests.dates import read_date_range
from parsing.requests.reader import read_requests
from parsing.requests.sentences import LONGEST_SENTENCE
from parsing.requests.signups import read_signup
from parsing.vocabulary import ENGLISH
from parsing.votes.answers import read_answer
from parsing.votes.options import read_option, read_reveal
from parsing.votes.reader import Markup
from tests.scenes import NIGHT, ROLES, START, game_keys, playing

READERS = Readers(
    from_keys(game_keys({"Dr. No 7": "town vanilla"}), Path("game.toml")), PublicState()
)
DOORS = [Option("A", (3, 6), ((0, 1, 2), (3, 4, 5)))]
WORDY_ROLES = ("mafia lynch-framer", "town messenger", "town faction-chooser")
SPEAKERS = [ANYONE, *map(STANDARD.read, WORDY_ROLES)]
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
    *("\u0301\uff9e", "V/LA 31/2\n", "I meant x\n", "On Monday ", " wrote:", "From: "),
    *("wait ", " (private)", " > ", " >> ", "message Bob: ", "disguise Bob as ", "room: "),
    *("https://", "viewtopic.php?t=", "/threads/a.", "/t/a/", "/comments/", "2027-01-04T12:00:00"),
    *("town ", "mafia ", "cop ", "1-shot ", "[day]\n", "null", "1e999"),
]
PARTS = f"""{HEAD}Content-Type: multipart/alternative; boundary=b

--b
Content-Type: text/plain; charset="""
BOUNCE = f"""{HEAD}Content-Type: multipart/report; boundary=b

--b
Content-Type: message/delivery-status

Action: failed
Final-Recipient: rfc822; """
# A saved page of each kind. The text takes the place of one «value» at a time.
PAGES = [
    '<link rel="canonical" href="«https://f.example/viewtopic.php?t=1»"><div id="p«1»">'
    '<div class="postbody"><p class="author"><a class="username" href="«?u=2»">«Ann»</a>'
    '<b class="post-number-bolded">«1»</b><time datetime="«2027-01-04T12:00:00+00:00»"></time></p>'
    '<div class="content">«Vote: Bob»</div></div></div>',
    '<html data-logged-in="false"><link rel="canonical" href="«https://f.example/threads/a.1/»">'
    '<article data-author="«Ann»" data-content="post-«1»"><h4 class="message-name">'
    '<a data-user-id="«2»">Ann</a></h4><p class="message-attribution-main">'
    '<time data-timestamp="«1799064000»"></time></p><div class="message-body">'
    '<div class="bbWrapper">«Vote: Bob»</div></div></article>',
    '<link rel="canonical" href="«https://f.example/t/a/1»"><div class="crawler-post" '
    'id="post_«1»"><b class="creator"><a>«Ann»</a></b><time datetime="«2027-01-04T12:00:00Z»">'
    '</time><div class="post">«Vote: Bob»</div></div>',
    '<div id="siteTable"><div class="thing link self" data-fullname="t3_«a»" data-author="«Ann»" '
    'data-subreddit="x"><div class="entry"><p class="tagline">'
    '<time datetime="«2027-01-04T12:00:00+00:00»"></time></p><div class="usertext-body">'
    '<div class="md">«Vote: Bob»</div></div></div></div></div>',
    '{"posts": [{"author": "«Ann»", "number": «1», "time": "«2027-01-04T12:00:00Z»", '
    '"text": "«Vote: Bob»"}]}',
]
LINE = '{"author": "«Ann»", "id": «1», "time": "«2027-01-04T12:00:00Z»", "text": "«Vote: Bob»"}\n'
GAME = """name = "«Test»"
hosts = ["«Hana»"]
timezone = "«UTC»"
players = ["«Ann»", "Bob", "Cid", "Dee", { name = "Eve", aliases = ["«Evie»"] }]
setup = { name = "Own", size = «5», seats = ["«mafia goon»", "town «cop»"] }
words = { vote = "«Vote»", no_elimination = ["«pass»"] }
day = { length = "«48h»", ends = "«20:00»" }
channels.board.kind = "local"
«»"""
VALUE = re.compile("«([^»]*)»")


def filled(form, text=None):
    """With no text, it is as a site or a host would write it."""
    places = count(0 if text is None else -(len(text) % len(VALUE.findall(form))))
    return VALUE.sub(lambda it: it[1] if next(places) or text is None else text, form)


@contextmanager
def saved(text, name):
    with TemporaryDirectory() as folder:
        (path := Path(folder, name)).write_bytes(text.encode())
        yield path


def _stored(runs):
    message = Message("1", Person("1", "Ann"), START, tuple(runs))
    assert from_json(Message, to_json(message)) == message
    READERS.votes.read(runs, {})


def html(text):
    for read in (read_html, read_cooked, read_body):
        _stored(read(text))
    Html(text).may_vote(ENGLISH)
    Html(text).runs()


def markdown(text):
    _stored(read_markdown(text))


def mail(text):
    kinds = ("plain", "plain; format=flowed", "html")
    heads = [f"{HEAD}Content-Type: text/{kind}; charset=utf-8\n\n" for kind in kinds]
    for head in (*heads, PARTS, BOUNCE, HEAD, "Subject: x\nFrom: ", f"{HEAD}To: "):
        if message := read_mail(f"{head}{text}".encode(), START, "mod@example.org"):
            to_json(message)


def writers(text):
    for write in (to_phpbb, to_xenforo, write_raw, write_body, write_markdown):
        write([Run(text), Run(text, Mark.BOLD, "https://example.org/")])


def votes(text):
    for marks in (Mark.NONE, Mark.BOLD, Mark.VOTE):
        runs = [Run(text, marks)]
        READERS.votes.read(runs, {})
        READERS.requests.tallies.asked_in(runs)
    read_answer(runs, READERS.names, [1])
    read_option(runs, DOORS, Markup.PLAIN, ENGLISH)
    read_reveal(own_lines(runs), READERS.names)


def names(text):
    name, _, typed = text.partition("\n")
    for known in (READERS.names, Names([Seat(name[:100]), Seat("Bob")], ["Hana"])):
        known.match(typed or name)
        known.find(known.join_long_names(typed or name))


def orders(text):
    for role in SPEAKERS:
        READERS.private(role).read(lines := own_lines([Run(text)]), 0, START, text)
        READERS.private(role).interpret(lines, Situation(0, START, role.abilities, frozenset({1})))


def rulings(text):
    READERS.host.read(lines := own_lines([Run(text)]), START)
    rulings_in_thread(READERS, lines, START)
    rulings_in_private(READERS, lines, START, None)
    read_narration(lines, {"Bob": 0, "Dr. No 7": 1})
    only_agrees(lines, "Hana")


def asides(text):
    read_requests(lines := own_lines([Run(text)]), 0, PostRef(START), UTC)
    read_signup(lines)
    read_date_range(text[:LONGEST_SENTENCE], START)


def typed_by_hosts(text):
    with suppress(ValueError):
        read_duration(text)
    with suppress(ValueError):
        read_ordering(System.ORDERED, text[:2000])
    with suppress(ValueError):
        read_step(text, ROLES)
    with suppress(ValueError):
        STANDARD.read(text)


def addresses(text):
    for address in (text, *(one.replace("123", text) for one in ADDRESSES.values())):
        if kind := kind_of_address(address):
            with suppress(ValueError):
                import_module(f"adapters.{kind}.addresses").locate(address)


def read_page(page):
    with saved(page, "page") as path:
        return list(read_threads([str(path)], 0, print))


def pages(text):
    for page in (text, *(filled(form, text) for form in PAGES)):
        with suppress(InputError):
            read_page(page)


def read_board(lines):
    with saved(lines, "thread.jsonl") as path:
        return LocalBoard(path.parent, SystemClock()).read_thread("thread", "", None, True).messages


def board(text):
    for message in read_board(f"{filled(LINE, text)}{text}"):
        to_json(message)


def read_game(toml):
    with saved(toml, "game.toml") as path:
        return Readers(load(path), PublicState())


def game_file(text):
    with suppress(InputError):
        read_game(filled(GAME, text)).votes.read([Run(f"{text}: {text}", Mark.BOLD)], {})


def router(text):
    """From players, a host and a stranger, in the thread and in private, by day and by night."""
    with playing(NIGHT * (len(text) % 2), signups=True, setup=SETUP) as (rehearsal, _):
        _say_everywhere(rehearsal, text)


def variants(text):
    """The same in 999's door vote and its rooms, and with a private ballot in Ghost Town."""
    scene, keys = VARIANTS[len(text) % len(VARIANTS)]
    with playing(scene, **keys) as (rehearsal, _):
        _say_everywhere(rehearsal, text)


def _say_everywhere(rehearsal, text):
    for author in ("Ann", "Gus", "Hana", "Zed"):
        rehearsal.play(Saying(author, text))
        rehearsal.play(Saying(author, text, private=True))


SETUP = {"name": "Test", "seats": list(ROLES.values())}
NONARY = {"setup": "999", "players": [*ROLES, "Hal", "Ivy"]}
VARIANTS = [
    ("", NONARY),
    ("Hana: end phase", NONARY),
    (
        "Hana: modkill Bob\nHana: end phase\nHana: end phase",
        {"ghost_town": True, "day": {"private": True}},
    ),
]
TARGETS = {
    one.__name__: one
    for one in (
        *(html, markdown, mail, writers, votes, names, orders, rulings, asides, typed_by_hosts),
        *(addresses, pages, board, game_file, router, variants),
    )
}
