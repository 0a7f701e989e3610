"""Direct messages in and out, and who can read them."""

from dataclasses import replace

import pytest

from adapters.channel import Refused, Unavailable
from tests.contract.bot import numbers
from tests.web_server import Response
from tests.xenforo import standin_markup as markup
from tests.xenforo.conftest import only
from tests.xenforo.site import BOT, ByApi, ByPages


def write(site, count):
    talks = []
    for number in range(count):
        site.clock.sleep(60)
        talks.append(site.message("Ann", f"This is item {number}.", reply=False))
    return talks


def test_a_long_conversation_is_read_once_and_only_its_opening_bears_the_title(site, bot):
    [talk] = write(site, 1)
    for number in range(1, 10):
        site.forum.add_post(talk, "Ann", f"This is item {number}.")
    messages = bot.read_inbox().messages
    assert numbers(messages) == list(range(10))
    assert [one.subject for one in messages] == ["Tonight"] + ["Re: Tonight"] * 9
    site.forum.add_post(talk, "Ann", "In the same second, item 10.")
    assert numbers(bot.read_inbox().messages) == [10]


def test_news_is_found_behind_a_page_of_conversations_of_the_same_second(site, bot):
    for _ in range(site.page + 1):
        site.message("Ann", "Hello", reply=False)
    bot.read_inbox()
    site.message("Bob", "This is item 1.", reply=False)
    assert numbers(bot.read_inbox().messages) == [1]


def test_a_conversation_that_jumps_to_the_top_meanwhile_is_not_missed(site, bot):
    oldest, *_ = write(site, 6)
    second = "conversations/?page=2" if isinstance(site, ByApi) else "/page-2"
    site.server.on(second, effect=lambda: site.forum.add_post(oldest, "Ann", "And item 6."))
    assert numbers(bot.read_inbox().messages) == list(range(7))


@only(ByPages)
@pytest.mark.parametrize(
    ("template", "body"),
    [("conversation_list", '<a href="/direct-messages/hello.7/">Hello</a>'), ("forum_list", "")],
)
def test_a_list_in_an_unknown_style_is_no_empty_inbox(site, bot, template, body):
    site.server.on("direct-messages/", Response(markup.page(template, site.bot, body)))
    with pytest.raises(Unavailable, match="default style"):
        bot.read_inbox()


def test_a_new_conversation_takes_replies_and_no_guests(site, bot):
    bot.send(bot.letter("Your role", to="Ann"))
    [talk] = site.forum.conversations.values()
    assert [one.name for one in talk.people] == [BOT, "Ann"]
    assert (talk.open, talk.open_invite) == (True, False)


@pytest.mark.parametrize("where", ["the bot's", "locked", "joined", "the player's", "a group"])
def test_an_answer_stays_only_in_a_conversation_that_nobody_else_can_enter(site, bot, where):
    bot.send(bot.letter("Your role", to="Ann"))
    talk = site.message("Ann", "protect Bob", reply=where not in ("the player's", "a group"))
    talk.open = where != "locked"
    talk.people += [site.forum.user("Bob")] * (where in ("joined", "a group"))
    [asked] = bot.read_inbox().messages

    bot.send(answer := bot.letter("This is item 1.", to="Ann", answers=asked.id))

    assert (talk.posts[-1].author is site.bot) == (where == "the bot's")
    assert (numbers(site.inbox("Ann")), numbers(site.inbox("Bob"))) == ([1], [])
    assert bot.channel.find(answer)


def test_each_player_has_one_conversation_for_each_game(site, bot):
    letters = [("Ann", "light"), ("Bob", "light"), ("Ann", "dark"), ("Ann", "light")]
    for number, (name, game) in enumerate(letters):
        write(site, 2)  # which pushes the bot's conversations down the list
        bot.restart()
        bot.send(bot.letter(f"item {number}.", to=name, subject=f"[{game}] Letter {number}"))
    titles = [seen.subject for seen in site.inbox("Ann")]
    assert titles == ["[light] Letter 0", "[dark] Letter 2", "[light] Letter 0"]
    assert (numbers(site.inbox("Ann")), numbers(site.inbox("Bob"))) == ([0, 2, 3], [1])


def test_an_answer_for_one_game_stays_out_of_anothers_conversation(site, bot):
    bot.send(bot.letter("Your role", to="Ann", subject="[light] Your role"))
    site.message("Ann", "dark: status", reply=True)
    [asked] = bot.read_inbox().messages
    bot.send(bot.letter("It is night.", to="Ann", subject="[dark] News", answers=asked.id))
    assert site.inbox("Ann")[-1].subject == "[dark] News"


def test_conversations_from_before_the_game_are_not_paged_through(site, bot):
    write(site, 3 * site.page)
    site.clock.sleep(3600)
    bot.send(bot.letter("Your role", to="Bob", game_began=site.clock.now()))
    assert not any("page-2" in str(one) or "page=2" in str(one) for one in site.server.requests)


@only(ByPages)
def test_a_message_is_linked_by_the_route_of_its_version(site, bot):
    write(site, 1)
    assert "/direct-messages/replies/" in bot.read_inbox().messages[0].link


def test_a_letter_goes_to_the_account_and_not_to_whoever_took_its_name(site, bot):
    letter = bot.letter("This is item 1.", to="Ann")
    ann, bob = site.forum.user("Ann"), site.forum.user("Bob")
    ann.name, bob.name = "Annabel", "Ann"
    bot.send(letter)
    assert (numbers(site.inbox("Annabel")), site.inbox("Ann")) == ([1], [])

    del site.forum.users[ann.id]
    site.clock.sleep(60)
    with pytest.raises(Refused, match=r"no such member|has no account"):
        bot.send(replace(letter, subject="[another] Your role"))
    assert site.inbox("Ann") == []


def test_a_member_who_takes_no_messages_is_found_and_the_refusal_names_them(site, bot):
    site.forum.user("Ann").takes_messages = False
    assert bot.channel.look_up("An") is None
    with pytest.raises(Refused, match=r"No messages are taken by Ann"):
        bot.send(bot.letter("Your role", to="Ann"))
