"""Posting within a member's limits."""

import pytest

from adapters.channel import Held, Refused, Unavailable
from adapters.discourse import Discourse
from tests.contract.bot import numbers, words
from tests.discourse.standin import KEY
from tests.discourse.standin_server import HANG_UP, Answer


def test_a_short_letter_is_made_up_to_the_sites_least_length_and_may_be_repeated(site, bot):
    site.forum.settings["min_post_length"] = 60
    letters = [bot.letter("@:)"), bot.letter("@:)")]
    for letter in letters:
        bot.send(letter)
    assert [words(seen.runs) for seen in bot.sent()] == [words(one.runs) for one in letters]
    assert all(map(bot.channel.find, letters))


@pytest.mark.parametrize("opens", [False, True])
@pytest.mark.parametrize("answer", [None, Answer(200, "null")], ids=["today", "older versions"])
def test_a_post_held_for_review_is_held_until_it_is_approved(site, bot, opens, answer):
    site.forum.reviews = True
    letter = bot.letter("This is item 1.", opens=opens)
    if answer:
        site.server.on("POST", answer, after=True)
    with pytest.raises(Held, match="approve"):
        bot.send(letter)
    bot.restart()
    with pytest.raises(Held):
        bot.channel.find(letter)
    assert bot.channel.find(bot.letter("Another", opens=opens)) is None
    site.clock.sleep(3600)
    post = site.forum.approve()
    assert bot.channel.find(letter).time == post.time


def test_past_the_limit_on_replies_in_a_row_the_day_still_begins(site, bot):
    site.bot.moderates, site.bot.trust_level = False, 4
    bot.send(bot.letter("Night, item 1.", lock=True))
    site.clock.sleep(24 * 3600)
    day = bot.letter("Day, item 2.", lock=False)
    site.server.on("PUT posts/", HANG_UP, after=True)
    with pytest.raises(Unavailable):
        bot.send(day)
    began = site.clock.now()
    site.clock.sleep(30)
    for _ in range(19):  # the last page now begins with the note that the topic was opened
        site.post("Ann", "Good morning, all of you.")

    assert bot.channel.find(day).time == began
    assert [numbers([seen]) for seen in bot.sent()] == [[1, 2]]
    assert not site.locked()


@pytest.mark.parametrize(
    ("text", "change", "said"),
    [
        ("A blockedword", {}, "blockedword"),
        ("More news", {"slow_mode": 600}, "slow mode"),
        ("More news", {"closed": True}, "ask a moderator"),
    ],
)
def test_no_edit_gets_round_another_refusal(site, bot, text, change, said):
    site.bot.moderates = False
    for number in (1, 2):
        bot.send(bot.letter(f"This is item {number}."))
    before = bot.sent()
    vars(site.topic).update(change)
    with pytest.raises(Refused, match=said):
        bot.send(bot.letter(text))
    assert bot.sent() == before


def test_a_member_who_may_not_close_the_topic_does_not_try(site, bot):
    site.bot.moderates = False
    bot.send(bot.letter("This is item 1.", lock=True))
    assert (numbers(bot.sent()), site.locked()) == ([1], False)
    assert not any("PUT" in line for line in site.server.requests)


def test_a_lock_that_fails_is_tried_again_with_its_post(site, bot):
    letter = bot.letter("This is item 1.", lock=True)
    site.server.on("PUT", Answer(200, "<html>Maintenance</html>"))
    with pytest.raises(Unavailable):
        bot.send(letter)
    assert bot.channel.find(letter) is None
    bot.send(letter)
    assert (numbers(bot.sent()), site.locked()) == ([1], True)


@pytest.mark.parametrize("subject", ["Day 2", "Lighthouse Mafia"], ids=["short", "taken"])
def test_a_title_that_the_site_refuses_gets_the_reference(site, bot, subject):
    letter = bot.letter("This is item 1.", subject=subject, opens=True)
    [seen] = site.posts(bot.send(letter).thread)
    assert seen.subject == f"{subject} (ref {letter.reference})"


def test_a_letter_hidden_by_flags_is_not_sent_again(site, bot):
    bot.send(letter := bot.letter("This is item 1."))
    site.topic.posts[-1].hidden = True
    assert bot.channel.find(letter)


def test_a_shadow_sends_nothing(site, bot):
    shadow = Discourse(site.server.base, site.bot.name, KEY, site.clock, read_only=True)
    with pytest.raises(Refused):
        shadow.send(bot.letter("This is item 1.", lock=True))
    assert site.server.requests == []
