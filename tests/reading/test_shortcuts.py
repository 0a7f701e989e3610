"""The quick ways through a post give what the slow ones would."""

from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.markup.html import read_html
from daemon.tools.count.bodies import Html
from daemon.tools.count.counting import BATCH, CountSettings, count_votes
from daemon.tools.count.threads import from_json
from parsing.message import Mark, Run, plain_text
from parsing.names.lookup import Names, Seat
from parsing.own_words import INVISIBLE, normalise
from parsing.requests.reader import RequestReader
from parsing.requests.roster import Roster
from parsing.vocabulary import ENGLISH
from parsing.votes.reader import Markup, VoteReader
from tests.reading.votes import runs_if_voting

REQUESTS = RequestReader(Roster(["Ann"], ["Hana"]), ENGLISH)


def test_the_same_characters_are_invisible_in_ascii_as_in_other_text():
    text = "".join(map(chr, range(128)))
    assert normalise(text) == INVISIBLE.sub("", text)
    assert normalise(f"{text}é") == f"{normalise(text)}é"


@given(st.lists(st.sampled_from(["word", " ", "\t", "\n", "<br>"])).map("".join))
def test_white_space_collapses_round_each_line_break(middle):
    html = f"first{middle}last"
    lines = [" ".join(line.split()) for line in html.split("<br>")]
    assert plain_text(read_html(html)) == "\n".join(lines)


PIECES = [
    *("Vote", "vote ", "unvote", "I ", ": ", "Ann", "and so ", "/", "[b]", "[/quote]", "&amp;"),
    *("<br>", "\n", "<b>", "</b>", "<blockquote>", "</blockquote>", "<p>", '<a href="x">', "</a>"),
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_skipping_a_post_or_its_quotes_changes_no_vote(html):
    reader = VoteReader(Names([Seat("Ann")]), Markup.PLAIN, ENGLISH)
    quickly = reader.read(runs_if_voting(html), {})
    assert quickly == reader.read(read_html(html), {})


def test_a_post_that_was_read_for_votes_is_not_parsed_again():
    html = Html("<b>Vote: Ann</b> and V/LA")
    runs = html.runs()
    assert runs[0] == Run("Vote: Ann", Mark.BOLD)
    assert html.runs_if_asking(REQUESTS) is runs


def test_a_post_that_was_skipped_for_votes_can_still_be_read():
    html = Html("I will vote after my V/LA.")
    assert not html.may_vote(ENGLISH)
    assert html.runs_if_asking(REQUESTS) == (Run("I will vote after my V/LA."),)


def test_a_count_runs_on_from_one_batch_of_posts_to_the_next():
    talk = [{"author": "Hana", "html": "Carry on."}] * (BATCH - 1)
    votes = [{"author": name, "html": "<b>Vote: Cid</b>"} for name in ("Ann", "Bob")]
    thread = from_json({"posts": talk + votes + talk + talk}, "thread.json")
    count = count_votes(CountSettings(players=["Ann", "Bob", "Cid"]), thread.postings)
    assert [row.entry.post.number for row in count.rows] == [BATCH, BATCH + 1]
    assert count.ballot.hammer == 1
    assert count.posts == count.last.number == 3 * BATCH - 1
