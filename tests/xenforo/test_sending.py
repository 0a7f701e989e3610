"""The flood timer, the approval queue, the lock, and text that must stay text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.channel import Held, Refused, Unavailable, Wait
from adapters.markup.bbcode import to_xenforo
from adapters.markup.html import read_html
from parsing.message import Mark, Run
from tests.contract import test_sending
from tests.contract.bot import marked, numbers, words
from tests.web_server import HANG_UP, Response
from tests.xenforo.conftest import only
from tests.xenforo.site import ByApi, ByPages
from tests.xenforo.standin_bbcode import render

BITS = [
    "[",
    "]",
    "/",
    "=",
    '"',
    "plain",
    "PLAIN",
    "b",
    "[/plain]",
    "[url=",
    "@Ann",
    "**",
    ":)",
    " ",
]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(BITS), max_size=12).map("".join))
def test_any_text_shows_as_it_was_written(text):
    runs = (Run(text), Run(" x ", Mark.BOLD), Run(text, Mark.CODE), Run('end"]'))
    shown = read_html(render(to_xenforo(runs)))
    assert (words(shown), marked(shown, Mark.BOLD)) == (words(runs), "x")
    assert not any(run.link for run in shown)


@only(ByPages)
def test_the_flood_timer_is_a_wait_for_what_is_left_of_it(site, bot):
    bot.send(bot.letter("This is item 1."))
    site.clock.sleep(11)
    with pytest.raises(Wait) as wait:
        bot.channel.send(bot.letter("This is item 2."))
    assert (wait.value.seconds, numbers(bot.sent())) == (19, [1])


@only(ByPages)
@pytest.mark.parametrize(
    ("said", "seconds"),
    [
        ("Du musst mindestens {} Sekunden warten.", 28),
        ("You must wait at least 2 minutes, {} seconds before performing this action.", 150),
    ],
)
def test_the_flood_timer_is_known_in_other_words(site, bot, said, seconds):
    site.forum.flood_words = said
    bot.send(bot.letter("This is item 1."))
    with pytest.raises(Wait) as wait:
        bot.channel.send(bot.letter("This is item 2."))
    assert wait.value.seconds == seconds


def test_an_error_whose_number_stands_still_is_a_refusal(site, bot):
    site.forum.max_length = 20
    with pytest.raises(Refused, match="over 20 characters"):
        bot.channel.send(bot.letter("This is item 1."))


@pytest.mark.parametrize("shown", [True, False], ids=["shown to its author", "not shown"])
def test_a_held_post_is_found_once_it_is_approved(site, bot, shown):
    site.bot.moderator, site.bot.moderated, site.forum.shows_own_held = False, True, shown
    with pytest.raises(Held, match="approve"):
        bot.send(letter := bot.letter("This is item 1."))
    if shown:
        with pytest.raises(Held):
            bot.channel.find(letter)
    else:
        assert bot.channel.find(letter) is None
    site.thread.posts[-1].state = "visible"
    assert bot.channel.find(letter)


@pytest.mark.parametrize("shown", [True, False], ids=["shown to its author", "not shown"])
def test_a_held_thread_is_no_receipt(site, bot, shown):
    site.bot.moderated, site.forum.shows_own_held = True, shown
    with pytest.raises(Held):
        bot.send(letter := bot.letter("This is item 1.", opens=True))
    *_, thread = site.forum.threads.values()
    thread.held = False
    assert bot.channel.find(letter).thread == str(thread.id)


@only(ByPages)
def test_a_moderator_sets_the_lock_by_the_pages(site, bot):
    test_sending.test_the_lock_is_set_kept_and_lifted(site, bot)
    thread = bot.send(bot.letter("Night 1", opens=True, lock=True)).thread
    assert not site.forum.thread(thread).open


@only(ByPages)
def test_each_kind_of_action_has_its_own_timer(site, bot):
    bot.send(bot.letter("Your role", to="Ann"))
    bot.send(bot.letter("Your result", to="Ann"))
    bot.send(bot.letter("Day 1 begins."))
    waits = {}
    for to in ("Bob", "Ann", None):
        with pytest.raises(Wait) as wait:
            bot.channel.send(bot.letter("More", to=to))
        waits[wait.value.action] = wait.value.seconds
    assert waits == {"new conversation": 180, "message": 30, "post": 30}


def test_a_lock_that_does_not_take_is_reported(site, bot):
    assert bot.send(bot.letter("Night 1 begins.", lock=True)).warning == ""
    site.bot.locks = False
    assert "still locked" in bot.send(bot.letter("Day 2 begins.", lock=False)).warning
    site.thread.open = True
    assert "still open" in bot.send(bot.letter("Night 2 begins.", lock=True)).warning
    site.bot.moderator = False  # `check` has said that it will not lock
    bot.restart()
    assert bot.send(bot.letter("Night 3 begins.", lock=True)).warning == ""


@only(ByApi)
def test_the_api_locks_only_with_the_right_to_manage_threads(site, bot):
    site.bot.manages_threads = False
    assert any("Manage any thread" in one.text for one in bot.channel.check(bot.thread))
    assert "Manage any thread" in bot.send(bot.letter("Night 1 begins.", lock=True)).warning


def test_a_locked_thread_refuses_an_ordinary_member(site, bot):
    site.bot.moderator = site.thread.open = False
    with pytest.raises(Refused):
        bot.send(bot.letter("This is item 1.", lock=False))
    assert site.locked()


def test_a_post_that_timed_out_has_still_lifted_the_lock(site, bot):
    site.thread.open = False
    site.lose_next_letter(stored=True)
    with pytest.raises(Unavailable):
        bot.send(letter := bot.letter("Day 2 begins.", lock=False))
    assert bot.channel.find(letter)
    assert not site.locked()


@only(ByPages)
@pytest.mark.parametrize("fault", [HANG_UP, Response("", 429), Response("Forbidden", 403)])
def test_a_failure_after_the_post_is_out_is_no_failure_to_send(site, bot, fault):
    site.server.on("/posts/", fault, times=9)
    assert bot.channel.send(bot.letter("This is item 1.")).time == bot.began


@only(ByPages, ByApi)
@pytest.mark.parametrize("body", ["<html>Saved!", '{"status": "ok", "html": {}}', '{"errors": 5}'])
def test_an_answer_that_says_nothing_leaves_the_letter_in_doubt(site, bot, body):
    site.server.on("POST", Response(body), after=True, field="message")
    with pytest.raises(Unavailable):
        bot.send(letter := bot.letter("This is item 1."))
    assert bot.channel.find(letter)


def test_a_shadow_sends_nothing(site, bot):
    shadow = bot._route.connect(site.clock, read_only=True)
    with pytest.raises(Refused, match="sends nothing"):
        shadow.send(bot.letter("This is item 1."))
    assert site.requests() == 0
