"""Following a thread whose posts move between its pages."""

import pytest

from adapters.channel import Refused, Unavailable
from parsing.message import Mark, Person
from tests.contract.bot import marked, numbers, words
from tests.web_server import Response
from tests.xenforo.conftest import fill, only
from tests.xenforo.site import AsOrdinaryMember, ByApi, ByPages
from tests.xenforo.standin import User


def page(site, number):
    return f"posts?page={number}" if isinstance(site, ByApi) else f"/page-{number}"


@only(ByPages, AsOrdinaryMember, ByApi)
def test_a_post_has_its_exact_time_its_number_and_no_signature(site, bot):
    fill(site, 5)
    site.post("Bob", "[b]Vote: Ann[/b][spoiler]Vote: Dee[/spoiler][code]Vote: Eve[/code]")
    last = bot.read().messages[-1]
    assert (last.time, last.number, last.author.name) == (site.clock.now(), 7, "Bob")
    assert last.link.endswith(f"posts/{last.id}/")
    assert marked(last.runs, Mark.BOLD) == "Vote: Ann"
    own_words = words(last.runs, without=Mark.HIDDEN | Mark.CODE)
    assert "Dee" not in own_words
    assert "Eve" not in own_words


def test_a_deleted_account_has_a_name_and_no_id(site, bot):
    site.post("Bob", "Farewell").author = User(0, "Deleted member 7")
    assert bot.read().messages[-1].author == Person("", "Deleted member 7")


@pytest.mark.parametrize(("moderator", "later"), [(True, 0), (True, 9), (False, 1)])
def test_a_held_post_comes_once_it_is_approved(site, bot, moderator, later):
    site.bot.moderator = moderator
    held = site.post("Bob", "This is item 99.", "moderated")
    fill(site, later)
    assert 99 not in numbers(bot.read().messages)
    held.state = "visible"
    assert 99 in numbers(bot.read().messages)
    assert bot.read().messages == ()


@only(ByPages)
def test_a_moderator_is_told_of_a_deletion_and_an_idle_poll_is_one_request(site, bot):
    *_, post = fill(site, 5)
    bot.read()
    post.state = "deleted"
    assert bot.read().gone == (str(post.id),)
    before = site.requests()
    assert (bot.read().messages, site.requests() - before) == ((), 1)


def test_a_thread_that_loses_pages_is_still_followed(site, bot):
    posts = fill(site, 12)
    bot.read()
    site.thread.posts[3:] = []
    fill(site, 1, start=20)
    batch = bot.read()
    assert (numbers(batch.messages), batch.whole) == ([0, 1, 20], True)
    assert str(posts[-1].id) not in {one.id for one in batch.messages}


@pytest.mark.parametrize("state", ["visible", "deleted"])
def test_no_post_slips_between_two_pages_while_they_are_read(site, bot, state):
    moving = site.post("Bob", "Aside", "moderated" if state == "visible" else "visible")
    fill(site, 14)
    site.server.on(page(site, 2), effect=lambda: setattr(moving, "state", state))
    assert numbers(bot.read().messages) == list(range(14))


def test_a_thread_that_never_stands_still_is_an_error(site, bot):
    fill(site, 18)
    site.server.on(page(site, 2), effect=lambda: site.thread.posts.pop(1), times=99)
    with pytest.raises(Unavailable, match="kept moving"):
        bot.read()


def test_a_sweep_goes_back_no_further_than_it_must(site, bot):
    fill(site, 20)
    bot.read()
    bot.began, before = site.clock.now(), site.requests()
    assert numbers(bot.read(thorough=True).messages) == [19]
    assert site.requests() - before <= 3


@only(ByPages)
def test_a_first_post_that_is_pinned_to_every_page_is_read_once(site, bot):
    site.pages.pins_first_post = True
    fill(site, 9)
    assert [one.number for one in bot.read().messages] == list(range(1, 11))
    assert bot.read().messages == ()


def test_a_renamed_thread_is_followed_and_a_removed_one_is_refused(site, bot):
    bot.read()
    site.thread.title = "Lighthouse Mafia: Day 2"
    fill(site, 1)
    assert numbers(bot.read().messages) == [0]
    site.forum.threads.clear()
    with pytest.raises(Refused, match="no such thread"):
        bot.read()


@only(ByPages)
def test_a_redirect_to_another_thread_is_not_read_as_the_game(site, bot):
    other = site.pages.address(site.forum.add_thread("Ann", "Chat"))
    site.server.on(f"threads/{site.thread.id}/", Response("", 301, [("Location", other)]))
    with pytest.raises(Refused, match="merged"):
        bot.read()


@only(ByPages, ByApi)
def test_a_rate_limit_in_the_middle_of_a_long_read_is_sat_out(site, bot):
    fill(site, 12)
    began = site.clock.now()
    site.server.on(page(site, 2), Response("", 429, [("Retry-After", "40")]))
    assert numbers(bot.read().messages) == list(range(12))
    assert (site.clock.now() - began).total_seconds() >= 40


def test_an_edit_on_the_last_page_is_noticed_by_an_idle_poll(site, bot):
    *_, post = fill(site, 5)
    bot.read()
    post.text = "This is item 99."
    before = site.requests()
    assert (numbers(bot.read().messages), site.requests() - before) == ([99], 1)
