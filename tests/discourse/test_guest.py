"""A topic's address, and saved pages and JSON, with no account."""

import json
from datetime import UTC, datetime
from html import escape

import pytest

from adapters.channel import Refused, Unavailable
from adapters.discourse import locate
from adapters.discourse.guest import read_as_guest, read_saved_page, recognises, recognises_page
from parsing.message import Mark, Person
from tests.contract.bot import marked, numbers, words
from tests.shared import SHARED, needs_shared

HEAD = '<html><head><link rel="canonical" href="https://f.test/t/mafia/100?page=2"></head><body>'
PRINTED = """<div id='post_{number}' class='topic-body crawler-post'><div class='crawler-post-meta'>
<span class="creator"><a href='/u/Ann'><span itemprop='name'>Ann</span></a></span>
<time datetime='2027-01-04T12:00:00Z'>4 Jan</time></div><div class='post'>{cooked}</div></div>"""


@pytest.mark.parametrize(
    "tail",
    [
        "mafia/123",
        "mafia/123/45?u=ann#x",
        "123",
        "123/45",
        "2027-mafia/123/last",
        "123.json",
        "-/123/",
    ],
)
def test_any_address_of_a_topic_will_do(tail):
    assert locate(f" https://F.test/t/talk/t/{tail}") == ("https://f.test/t/talk/", "123")
    assert locate(f"https://f.test/t/{tail}") == ("https://f.test/", "123")


@pytest.mark.parametrize(
    "address",
    [
        "https://f.test/viewtopic.php?t=123",
        "https://f.test/threads/mafia.123/",
        "https://f.test/c/games/5",
        "https://ann:pw@f.test/t/mafia/123",
        "https://[/t/1",
        "t/mafia/123",
    ],
)
def test_other_addresses_are_not_taken_for_topics(address):
    assert not recognises(address)


def test_a_guest_reads_back_to_the_first_post_wanted(site):
    for number in range(2, 131):
        site.post("Ann", f"item {number}.")
    steps = []
    messages = read_as_guest(site.address, site.clock, 50, lambda *step: steps.append(step))
    assert numbers(messages) == [one.number for one in messages] == list(range(11, 131))
    assert steps == [(20, 130), (120, 130)]


def test_a_topic_for_members_says_what_to_do(site):
    site.topic.members = [site.bot]
    with pytest.raises(Refused, match="save its pages"):
        read_as_guest(site.address, site.clock, 1, print)


@pytest.mark.parametrize("form", ["json", "attribute", "script", "print"])
def test_a_saved_topic_is_read_in_each_of_its_forms(site, form):
    post = site.post("Ann", site.quote.format("item 1.") + "**Vote: Bob** & </b>item 2.")
    saved = json.dumps({"post_stream": {"posts": [post.json(None)]}})
    loaded = json.dumps({"topic_list": "{}", "topic_100": saved}).replace("<", "\\u003c")
    text = {
        "json": saved,
        "attribute": f'{HEAD}<div id="data-preloaded" data-preloaded="{escape(loaded)}"></div>',
        "script": f'{HEAD}<script type="application/json" id="data-preloaded">{loaded}</script>',
        "print": HEAD
        + PRINTED.format(number=2, cooked=post.cooked)
        + PRINTED.format(number=3, cooked=""),
    }[form]

    topic, [message] = read_saved_page(text)

    assert recognises_page(text)
    assert (topic, message.number, message.author.name, message.time) == (
        "100",
        2,
        "Ann",
        post.time,
    )
    assert words(message.runs, without=Mark.QUOTED) == "Vote: Bob & item 2."
    assert message.link == ("" if form == "json" else "https://f.test/t/100/2")


@pytest.mark.parametrize(
    "text",
    [
        '{"post_stream": {"posts": []}}',
        '{"post_stream": 3',
        '<div id="data-preloaded" data-preloaded="[3]">',
        '<div id="data-preloaded" data-preloaded="{}">',
        '<div id="post_1" class="crawler-post">',
    ],
)
def test_a_file_without_posts_is_an_error(text):
    assert recognises_page(text)
    with pytest.raises(Unavailable, match="no Discourse posts"):
        read_saved_page(text)


def test_talk_of_discourse_makes_no_other_file_one_of_its_own():
    talk = '"post_stream" id="data-preloaded" class="crawler-post"'
    assert not recognises_page(json.dumps({"posts": [{"text": talk}]}))
    assert not recognises_page(f"<p>{talk}</p>")


@needs_shared
def test_a_real_topic_is_read():
    text = (SHARED / "channels/samples/discourse/topic_with_quotes.json").read_text()
    topic, posts = read_saved_page(text)
    assert (recognises_page(text), topic) == (True, "138416")
    assert [(one.number, one.author) for one in posts] == [
        (number, Person(f"100{number}", f"player{number}")) for number in (1, 2, 3, 4)
    ]
    assert posts[1].time == datetime(2026, 2, 20, 17, 7, 33, 261000, UTC)
    for post in posts[1:3]:
        quoted = marked(post.runs, Mark.QUOTED)
        assert quoted.endswith("?")
        assert quoted in words(posts[0].runs)
        assert "player1" not in words(post.runs)
        assert "?" not in words(post.runs, without=Mark.QUOTED)
    assert words(posts[1].runs, without=Mark.QUOTED).startswith("Bumping")
