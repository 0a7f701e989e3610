import json
from dataclasses import replace

import praw
import prawcore
import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.channel import Held, Refused, Unavailable, Wait
from adapters.markup.html import read_html
from adapters.reddit.markup import write_body
from parsing.message import Mark, Person, Run
from tests.contract.bot import marked, numbers, words
from tests.reddit import standin
from tests.reddit.standin import BOT, error, refusal
from tests.reddit.standin_things import render
from tests.web_server import HANG_UP, Response


def answer(data):
    return Response(json.dumps(data))


def test_praw_by_itself_sends_a_comment_three_times(site, monkeypatch):
    """What the next test guards against."""
    monkeypatch.setattr(prawcore.sessions.RetryStrategy, "sleep", lambda _: None)
    site.server.on("api/comment", error(504), after=True, times=9)
    reddit = praw.Reddit(
        client_id=standin.CLIENT_ID,
        client_secret=standin.CLIENT_SECRET,
        username=BOT,
        password=standin.PASSWORD,
        user_agent="a test of retries",
        reddit_url=site.reddit.site,
        oauth_url=site.reddit.site,
        check_for_updates=False,
    )
    with pytest.raises(prawcore.ServerError):
        reddit.submission(site.thread.id).reply("item 1.")
    assert numbers(site.posts(site.thread.id)) == [1, 1, 1]


@pytest.mark.parametrize("to", [None, "Ann"])
def test_nothing_that_praw_would_retry_is_sent_twice(site, bot, to):
    failures = [HANG_UP, *map(error, prawcore.Session.RETRY_STATUSES)]
    for number, failure in enumerate(failures):
        letter = bot.letter(f"item {number}.", to=to)
        site.server.on("POST", failure, after=True, field="text")
        with pytest.raises(Unavailable):
            bot.channel.send(letter)
        assert bot.channel.find(letter)
    assert numbers(bot.sent(to)) == list(range(len(failures)))


def test_a_real_time_out_is_one_request(site, bot, monkeypatch):
    bot.read()
    site.server.stall()
    monkeypatch.setattr("adapters.reddit.api.TIMEOUT", (5, 0.05))
    with pytest.raises(Unavailable, match="ReadTimeout"):
        bot.channel.send(bot.letter("item 1."))
    assert site.server.catch_up() == 1
    assert numbers(bot.sent()) == [1]


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("you are doing that too much. try again in 9 minutes.", 541),
        ("Take a break for 3 seconds before trying again.", 4),
        ("Take a break for 1m30s before trying again.", 91),
        ("try again in 250 milliseconds.", 1),
        ("try again later.", 60),
    ],
)
def test_the_flood_timer_is_a_wait(site, bot, text, seconds):
    site.server.on("api/comment", answer(refusal("RATELIMIT", text)))
    with pytest.raises(Wait) as wait:
        bot.channel.send(bot.letter("item 1."))
    assert (wait.value.seconds, wait.value.action, bot.sent()) == (seconds, "api/comment/", [])


def test_a_comment_that_is_stored_and_not_returned_is_sent(site, bot):
    site.server.on("api/comment", answer(standin.stored(things=[])), after=True)
    link = bot.send(bot.letter("item 1.")).link
    assert link.endswith(f"/comments/{site.thread.id}/_/{site.thread.replies[0].id}/")


def test_what_reddit_took_is_sent_even_if_no_listing_shows_it(site, bot):
    site.reddit.listed = 0
    site.server.on("api/comment", answer(standin.stored(things=[])))
    assert bot.send(bot.letter("item 1.", lock=True)).time == site.clock.now()
    assert site.locked()
    assert numbers(site.posts(bot.send(bot.letter("item 2.", opens=True)).thread)) == [2]


@pytest.mark.parametrize("lagging", ["listed", "in_tree"])
def test_a_comment_is_found_while_one_source_lags(site, bot, lagging):
    bot.send(letter := bot.letter("item 1."))
    setattr(site.thread.replies[0], lagging, False)
    assert bot.channel.find(letter)


@pytest.mark.parametrize("failure", [error(429), error(503)])
def test_a_lock_that_fails_after_its_post_is_set_by_find(site, bot, failure):
    site.thread.locked = True
    site.server.on("api/unlock", replace(failure))
    letter = bot.letter("item 1.", lock=False)
    with pytest.raises(Unavailable, match="the post was sent"):
        bot.channel.send(letter)
    assert bot.channel.find(letter)
    assert (site.locked(), numbers(bot.sent())) == (False, [1])


def test_a_phases_post_is_pinned_and_no_other(site, bot):
    bot.send(bot.letter("item 1.", lock=True))
    bot.send(bot.letter("item 2."))
    site.server.on("api/distinguish", error(409))
    bot.send(bot.letter("item 3.", lock=False))
    assert (site.thread.sticky, site.locked()) == (site.thread.replies[0], False)


def test_a_bot_that_is_no_moderator_posts_until_the_thread_is_locked(site, bot):
    site.reddit.moderator = False
    bot.send(bot.letter("item 1.", lock=True))
    assert (site.locked(), site.thread.sticky) == (False, None)
    site.thread.locked = True
    with pytest.raises(Refused, match="THREAD_LOCKED"):
        bot.send(bot.letter("item 2."))


def test_a_filtered_comment_is_held_until_it_is_approved(site, bot):
    bot.send(letter := bot.letter("item 1."))
    site.thread.replies[0].removed = True
    with pytest.raises(Held, match="approve"):
        bot.channel.find(letter)
    site.thread.replies[0].removed = False
    assert bot.channel.find(letter)


def test_a_player_who_takes_no_messages_is_told_how_to(site, bot):
    site.server.on("compose", answer(refusal("NOT_WHITELISTED_BY_USER_MESSAGE", "No.")))
    with pytest.raises(Refused, match="chat requests"):
        bot.send(bot.letter("item 1.", to="Ann"))


def test_a_secret_never_goes_to_a_subreddit_or_into_a_chat_room(site, bot):
    with pytest.raises(Refused, match="no account"):
        bot.send(replace(bot.letter("item 1."), to=Person("", "/r/mafia")))
    asked = site.message("Ann", "role", True)
    bot.send(bot.letter("item 2.", to="Ann", answers=asked.name))
    assert [one.get("to") for one in site.server.requests if "text" in one] == ["Ann"]


def test_a_shadow_changes_nothing(site, bot):
    bot.send(letter := bot.letter("item 1."))
    shadow = site.connect(read_only=True)
    with pytest.raises(Refused):
        shadow.send(letter)
    assert shadow.find(replace(letter, lock=True))
    assert (site.locked(), numbers(bot.sent())) == (False, [1])


PIECES = [*"a1 .)(*_`[]<>!#&;=+-~|\\:^@\n\t", "u/Bob", "    ", "&amp;", ">!", "!<", "---", "1. "]
texts = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@given(texts, texts)
def test_text_stays_text(plain, bold):
    runs = [Run(f"top\n{plain} "), Run(bold, Mark.BOLD), Run(" end")]
    shown = read_html(render(write_body(runs)))
    assert words(shown) == words(runs)
    assert marked(shown, Mark.BOLD).replace(" ", "") == "".join(bold.split())
    assert all(run.marks in Mark.BOLD and not run.link for run in shown)


@pytest.mark.parametrize(
    ("run", "written"),
    [
        (Run("a\nb\n\nc"), "a  \nb\n\nc"),
        (Run("x^2 a_b r/all"), r"x\^2 a\_b r\/all"),
        (Run("a\n="), "a  \n&#61;"),
        (Run("a *", Mark.BOLD), "**a &#42;**"),
        (Run("http://a.test www.a.test"), r"http\://a.test www\.a.test"),
    ],
)
def test_what_old_reddits_parser_needs(run, written):
    assert write_body([run]) == written
