"""Reddit's own answers, as praw's tests recorded them, served to the real client."""

import json
from datetime import UTC, datetime

import pytest

from adapters.channel import Refused, Unavailable
from adapters.reddit.guest import read_saved_page, recognises_page
from adapters.reddit.things import things_in
from parsing.message import Person
from tests.contract.bot import words
from tests.reddit.standin_things import listing
from tests.shared import SHARED, needs_shared
from tests.web_server import Response

pytestmark = needs_shared


def sample(name):
    return (SHARED / "channels" / "samples" / "reddit" / f"{name}.json").read_text()


def serve(site, where, name, status=200, **keys):
    site.server.on(where, Response(sample(name), status), **keys)


def end_after(site):
    site.server.on("after=", Response(json.dumps(listing([]))), times=9)


def cursor(*names):
    return json.dumps({"subreddit": "testsub", "as_of": "2026-01-01T00:00:00Z", "names": names})


def test_a_subreddits_listing_gives_only_the_threads_comments(site, bot):
    serve(site, "r/testsub/comments", "comment_listing")
    [comment] = bot.channel.read_thread("172thsp", cursor(), None, False).messages
    assert (comment.id, comment.author) == ("t1_k3ynm7c", Person("t2_player3", "player3"))
    assert comment.time == datetime(2023, 10, 8, 7, 56, 18, tzinfo=UTC)


def test_a_tree_with_stubs_and_a_deleted_comment(site, bot):
    serve(site, "/comments/3hahrw/", "submission_with_more")
    serve(site, "morechildren", "morechildren", times=2)
    serve(site, "api/info", "info_deleted_comment")
    batch = bot.channel.read_thread("3hahrw", cursor("t1_d7ltvl0"), None, True)
    assert [one.author.name for one in batch.messages] == [
        f"player{n}" for n in (8, 6, 10, 11, 7, 9)
    ]
    assert words(batch.messages[-1].runs) == "He didn't miss a beat"
    assert (batch.gone, batch.whole) == (("t1_d7ltvl0",), True)


def test_an_edited_comment_keeps_its_first_time():
    [comment] = things_in(json.loads(sample("edited_listing")))
    assert (comment.time.timestamp(), comment.hidden) == (1577628507, False)


@pytest.mark.parametrize(
    ("name", "ids"),
    [("inbox_unread", {"t4_2r17c8r"}), ("inbox_messages_threaded", {"t4_22ydk2c"})],
)
def test_an_inbox_gives_neither_comment_replies_nor_the_bots_own(site, name, ids):
    site.server.on("access_token", Response('{"access_token":"t","expires_in":99,"scope":"*"}'))
    end_after(site)
    serve(site, "message/inbox", name)
    site.server.on("message/messages", Response(json.dumps(listing([]))))
    messages = site.connect(username="mod_bot").read_inbox("").messages
    assert ids <= {one.id for one in messages}
    assert all(one.id.startswith("t4_") and one.author.name != "mod_bot" for one in messages)


def test_answers_to_what_is_sent(site, bot):
    serve(site, "api/comment", "comment_reply")
    assert bot.send(bot.letter("a")).link.endswith("/r/testsub/comments/4b1tfm/_/d162ara/")
    serve(site, "api/comment", "comment_reply_empty", after=True)
    assert site.thread.id in bot.send(bot.letter("b")).link
    serve(site, "api/compose", "compose_ok")
    assert bot.send(bot.letter("c", to="Ann")).time == site.clock.now()
    serve(site, "api/comment", "error_200_errors_list")
    with pytest.raises(Refused, match=r"invalid user name \(BAD_USERNAME\)"):
        bot.send(bot.letter("d"))
    serve(site, "api/comment", "error_400_too_long", 400)
    with pytest.raises(Refused, match="this is too long"):
        bot.send(bot.letter("e"))


def test_saved_listings():
    text = sample("submission_with_more")
    assert recognises_page(text)
    _, messages = read_saved_page(text)
    authors = [(one.number, one.author.name) for one in messages]
    assert authors == [(1, "player8"), (2, "player6"), (3, "player7"), (4, "player9")]
    for name in ("comment_listing", "inbox_unread"):
        with pytest.raises(Unavailable, match="one Reddit post"):
            read_saved_page(sample(name))
