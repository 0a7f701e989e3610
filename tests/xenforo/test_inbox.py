"""Direct messages in and out, and who can read them."""

import pytest

from adapters.channel import Refused, Unavailable
from tests.contract.bot import numbers
from tests.phpbb.standin_server import Response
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


def test_a_letter_goes_to_the_account_and_not_to_whoever_took_its_name(site, bot):
    letter = bot.letter("This is item 1.", to="Ann")
    ann, bob = site.forum.user("Ann"), site.forum.user("Bob")
    ann.name, bob.name = "Annabel", "Ann"
    bot.send(letter)
    assert (numbers(site.inbox("Annabel")), site.inbox("Ann")) == ([1], [])

    del site.forum.users[ann.id]
    site.clock.sleep(60)
    with pytest.raises(Refused, match=r"no such member|has no account"):
        bot.send(letter)
    assert site.inbox("Ann") == []


def test_a_member_who_takes_no_messages_is_found_and_the_refusal_names_them(site, bot):
    site.forum.user("Ann").takes_messages = False
    assert bot.channel.look_up("An") is None
    with pytest.raises(Refused, match=r"No messages are taken by Ann"):
        bot.send(bot.letter("Your role", to="Ann"))
