"""Sending on the stand-in, and finding what was sent."""

from dataclasses import replace

import pytest

from adapters.channel import Held, Refused, Severity, Unavailable, Wait
from adapters.markup.bbcode import to_phpbb
from parsing.message import Mark, Run
from tests.phpbb.letters import letter
from tests.web_server import HANG_UP, Response


def posts_made(site):
    return [r for r in site.server.requests if r.method == "POST" and "post" in r]


@pytest.mark.parametrize(
    ("runs", "bbcode"),
    [
        ([Run("Ann [ 3 ] & [Bob's] :)")], "Ann [ 3 ] & [Bob's] :)"),
        ([Run("["), Run("", Mark.BOLD), Run("b]")], "[[i][/i]b]"),
        ([Run("a", Mark.BOLD | Mark.ITALIC), Run("b")], "[b][i]a[/i][/b]b"),
        (
            [Run("7", link="https://x.example/?a[]=1 2")],
            "[url=https://x.example/?a%5B%5D=1%202]7[/url]",
        ),
        ([Run("7", link="javascript:x")], "7"),
        ([Run("\U0001f40d \U0001d400nn")], "(snake) Ann"),
        ([Run("[\x00b]")], "[[i][/i]b]"),
    ],
)
def test_bbcode(runs, bbcode):
    assert to_phpbb(runs, emoji=False) == bbcode


@pytest.mark.parametrize("error", [None, "Nicht so schnell."])
@pytest.mark.parametrize("flood", [15, 40])
def test_the_flood_timer_is_learnt_and_shared_with_private_messages(
    fake, site, topic, flood, error
):
    site.flood, site.flood_error = flood, error or site.flood_error
    bot = fake.channel()
    ann = bot.look_up("Ann")

    def one_of_each():
        fake.send(bot, letter(fake, "Public", thread=topic.id))
        fake.send(bot, letter(fake, "Private", to=ann))

    one_of_each()
    one_of_each()
    site.server.requests.clear()
    start = fake.clock.now()
    one_of_each()
    assert (len(topic.posts), len(site.pms), len(posts_made(site))) == (4, 3, 2)
    assert (fake.clock.now() - start).total_seconds() <= 2 * (flood + 6)


def test_an_exempt_account_is_never_asked_to_wait(fake, site, topic, bot):
    site.accounts["ModBot"].ignores_flood = True
    for _ in range(3):
        bot.send(letter(fake, "Quick", thread=topic.id))
    assert len(topic.posts) == 4


def test_an_unknown_error_is_not_waited_on_for_ever(fake, site, topic, bot):
    site.flood, site.flood_error = 10**6, "Nein."
    bot.send(letter(fake, "One", thread=topic.id))
    news = letter(fake, "Two", thread=topic.id)
    with pytest.raises(Wait):
        bot.send(news)
    fake.clock.sleep(3600)
    with pytest.raises(Refused, match="Nein"):
        bot.send(news)


def test_a_post_made_meanwhile_does_not_interrupt(fake, site, topic, bot):
    site.server.on("POST /forum/posting", effect=lambda: site.add_post(topic, "Ann", "First!"))
    bot.send(letter(fake, "Tally", thread=topic.id))
    assert [post.author.name for post in topic.posts] == ["Hana", "Ann", "ModBot"]


def test_a_lock_set_while_the_form_waits_is_kept(fake, site, topic, bot):
    site.server.on("GET /forum/posting", after=True, effect=lambda: setattr(topic, "locked", True))
    bot.send(letter(fake, "Tally", thread=topic.id))
    assert topic.locked


def test_an_account_that_could_not_unlock_does_not_lock(fake, site):
    site.accounts["PlainBot"].locks_own_topics = True
    topic, bot = site.add_topic("PlainBot", "Mine"), fake.channel("PlainBot")
    bot.send(letter(fake, "Dusk", thread=topic.id, lock=True))
    assert (len(topic.posts), topic.locked) == (2, False)
    assert any("not unlock" in finding.text for finding in bot.check(str(topic.id)))


def test_a_newcomers_post_is_held_until_approved(fake, site, topic):
    site.accounts["PlainBot"].newcomer = True
    bot, news = fake.channel("PlainBot"), letter(fake, "Day 1", thread=topic.id)
    for step in (bot.send, bot.find):
        with pytest.raises(Held):
            step(news)
    topic.posts[-1].state = "visible"
    assert bot.find(news).time == topic.posts[-1].time
    with pytest.raises(Refused, match="Newcomers send no"):
        bot.send(letter(fake, "Role", to=bot.look_up("Ann")))
    [problem] = [f for f in bot.check(None) if f.severity is Severity.ERROR]
    assert "newly registered" in problem.text


def test_an_account_that_takes_no_private_messages(fake, site):
    site.accounts["Ann"].takes_pms = False
    bot = fake.channel("PlainBot")
    with pytest.raises(Refused, match="disabled private message"):
        bot.send(letter(fake, "Role", to=bot.look_up("Ann")))
    assert "refuses private messages" in fake.channel("Ann").check(None)[-1].text


@pytest.mark.parametrize("private", [True, False])
def test_a_letter_stored_despite_an_error_is_found_pages_later(fake, site, topic, bot, private):
    ann = bot.look_up("Ann")
    news = letter(fake, "Hi", to=ann) if private else letter(fake, "Hi", thread=topic.id)
    site.server.on("POST", Response(status=503), after=True)
    with pytest.raises(Unavailable):
        bot.send(news)
    assert len(posts_made(site)) == 1
    for _ in range(26):
        site.add_post(topic, "Ann", "Chatter")
        site.add_pm("ModBot", "Ann", "Later")
        site.clock.sleep(15)
    assert bot.find(news)


@pytest.mark.parametrize("bumped", [False, True])
def test_a_new_topic_is_found_pages_down_a_busy_forum(fake, site, topic, bot, bumped):
    topic.sticky = True
    site.clock.sleep(3600)
    opening = letter(fake, "Day 2", thread=topic.id, opens=True)
    receipt = bot.send(opening)
    site.clock.sleep(60)
    for _ in range(30):
        site.add_topic("Ann", "Chatter")
    if bumped:
        opened = site.topics[int(receipt.thread)]
        site.clock.sleep(60)
        site.server.on("viewforum", after=True, effect=lambda: site.add_post(opened, "Ann", "Hi"))
    assert bot.find(opening) == receipt


def test_a_list_of_topics_that_cannot_be_read_does_not_pass_for_not_found(fake, site, topic, bot):
    site.server.on("viewforum", Response('<li id="username_logged_in"></li>'))
    with pytest.raises(Unavailable, match="list of topics"):
        bot.find(letter(fake, "Day 2", thread=topic.id, opens=True))


def test_a_newcomers_topic_is_held_until_approved(fake, site, topic):
    site.accounts["PlainBot"].newcomer = True
    bot, opening = fake.channel("PlainBot"), letter(fake, "Day 2", thread=topic.id, opens=True)
    for step in (bot.send, bot.find):
        with pytest.raises(Held):
            step(opening)
    *_, opened = site.topics.values()
    opened.posts[0].state = "visible"
    assert bot.find(opening).thread == str(opened.id)


@pytest.mark.parametrize("opens", [False, True])
def test_a_lower_limit_is_learnt_and_learnt_again_after_a_restart(fake, site, topic, bot, opens):
    site.max_length = 1000
    news = letter(fake, 'O\'Dee & "Co"\n' * 70, thread=topic.id, opens=opens)
    receipt = fake.send(bot, news)
    restarted = fake.channel()
    assert (restarted.find(news) or fake.send(restarted, news)) == receipt
    posts = [post.html for one in site.topics.values() for post in one.posts]
    assert [post.count("Dee") for post in posts if "Dee" in post] == [34, 36]


def test_a_reference_in_a_quote_or_a_longer_word_is_not_the_letter(fake, site, topic, bot):
    news = letter(fake, "Hi", thread=topic.id)
    site.add_post(topic, "ModBot", f"(ref {news.reference}0) [quote](ref {news.reference})[/quote]")
    assert bot.find(news) is None
    assert bot.find(replace(news, reference=f"{news.reference}0"))


def test_a_failure_to_read_the_post_back_is_no_failure_to_send(fake, site, topic, bot):
    site.server.on("viewtopic", HANG_UP, times=3)
    assert bot.send(letter(fake, "Hi", thread=topic.id)).time == topic.posts[-1].time


def test_read_only_sends_nothing(fake, site, topic):
    with pytest.raises(Refused):
        fake.channel(read_only=True).send(letter(fake, "Hi", thread=topic.id))
    assert site.server.requests == []
