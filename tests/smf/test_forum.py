"""What is SMF's own, on the stand-in. tests/contract has what all sites share."""

from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from adapters.channel import Held, LoginRefused, Refused, Severity, Wait
from adapters.forms.session import Account
from adapters.markup.form import BLACKED_OUT, Kind
from adapters.markup.reading import read_markup
from adapters.smf import SMF, locate
from adapters.smf.markup import STOCK, can_be_stored, writer_for
from parsing.message import Mark, Person, Run, plain_text
from tests.contract.bot import Bot, numbers, words
from tests.smf.site import BOT, OnTheStandIn
from tests.smf.standin import PAGE, PASSWORD, PMS_AN_HOUR


@pytest.fixture
def site(tmp_path):
    with closing(OnTheStandIn(tmp_path)) as site:
        yield site


@pytest.fixture
def bot(site):
    bot = Bot(site)
    yield bot
    bot.channel.close()


def other_channel(site, password=PASSWORD, read_only=False):
    return closing(SMF(Account(site.forum.base, BOT, password, site.clock, read_only=read_only)))


def problems(bot):
    findings = bot.channel.check(bot.thread)
    return [(one.severity, one.text) for one in findings if one.severity is not Severity.OK]


@pytest.mark.parametrize(
    "end",
    [
        "index.php?topic=12.0",
        "index.php?topic=12.msg345#msg345",
        "index.php?PHPSESSID=a1&topic=12.30",
        "index.php/topic,12.15.html",
        "?topic=12",
    ],
)
def test_any_address_of_a_topic_is_known(end):
    assert locate(f"https://Forum.test/smf/{end}") == ("https://forum.test/smf/", "12")


@pytest.mark.parametrize("end", ["index.php?board=1.0", "index.php?msg=3", "view.php?topic=1"])
def test_another_address_is_refused_with_an_example(end):
    with pytest.raises(ValueError, match=r"index.php\?topic=123"):
        locate(f"https://forum.test/{end}")


def test_times_are_exact_whatever_the_accounts_layout(site, bot):
    site.bot.newest_first, site.bot.pm_layout = True, "2"
    site.clock.sleep(59)
    sent = [site.post("Ann", "item 1."), site.post("Bob", "item 2.")]
    for number in (3, 4):
        site.message("Ann", f"item {number}.", False)
    assert "most recent posts at the top" in problems(bot)[0][1]
    assert (site.bot.time_format, site.bot.pm_layout) == ("", "2")

    messages = bot.read().messages[1:] + bot.read_inbox().messages

    assert numbers(messages) == [1, 2, 3, 4]
    assert {one.time for one in messages} == {sent[0].time}
    site.bot.time_format = ""  # as someone at a browser might
    site.post("Ann", "item 5.")
    site.clock.sleep(30)
    assert bot.read().messages[-1].time == sent[0].time


def test_a_run_that_only_reads_changes_no_setting_and_goes_by_the_minute(site, bot):
    times = []
    for hours in (49, 21, 1):  # long ago, yesterday at a later hour, and today
        times.append(site.post("Ann", "Hello").time + timedelta(seconds=59))
        site.message("Ann", "Hello", False)
        site.clock.sleep(hours * 3600)
    with other_channel(site, read_only=True) as shadow:
        posts = shadow.read_thread(bot.thread, "", None, False).messages[1:]
        private = shadow.read_inbox("").messages
    assert [one.time for one in posts] == [one.time for one in private] == times
    assert site.bot.time_format == ""


def test_a_game_reads_nothing_without_exact_times(site, bot):
    site.bot.may_set_layout = False
    with pytest.raises(Refused, match="Edit additional profile settings"):
        bot.read()
    [(severity, text)] = problems(bot)
    assert (severity, "Edit additional profile settings" in text) == (Severity.ERROR, True)


def test_an_edit_with_no_notice_is_seen_at_the_next_poll(site, bot):
    post = site.post("Ann", "item 1.")
    bot.read()
    assert bot.read().messages == ()
    post.rewrite("item 2.")
    assert numbers(bot.read().messages) == [2]


@pytest.mark.parametrize("moderator", [True, False])
def test_a_post_that_is_approved_late_comes_with_its_own_time(site, bot, moderator):
    """The last page is exactly full, which is when SMF goes on to an empty one."""
    site.bot.moderator = moderator
    bot.read()
    held = site.post("Ann", "item 99.")
    held.approved = False
    for number in range(2 * PAGE - 1 - moderator):
        site.clock.sleep(1)
        site.post("Bob", f"item {number}.")
    assert numbers(bot.read().messages) == list(range(2 * PAGE - 1 - moderator))
    held.approved = True
    assert [one.time for one in bot.read().messages if numbers([one]) == [99]] == [held.time]


def test_a_member_cannot_make_a_page_unreadable(site, bot):
    site.post("Ann", "[center]Quote from: Bob[/center]item 1.")
    assert numbers(bot.read().messages) == [1]


def test_a_block_of_code_shares_no_line_with_a_vote(site, bot):
    site.post("Ann", "unvote[code]log[/code]vote: Bob")  # as SMF shows it, with no line break
    assert plain_text(bot.read().messages[-1].runs) == "unvote\nlog\nvote: Bob"


def test_a_private_message_keeps_its_formatting_and_a_quotes_author(site, bot):
    site.message("Hana", '[center]a[/center][quote="A on B"]b[/quote][code]c[/code] :)', False)
    [message] = bot.read_inbox().messages
    assert message.source == "[center]a[/center]\n[quote=A on B]b[/quote]\n[tt]c[/tt]\nsmiley"


def test_a_held_post_of_the_bots_is_not_sent_again(site, bot):
    site.bot.held = True
    assert "wait for approval" in problems(bot)[0][1]
    letter = bot.letter("item 1.")
    for step in (bot.send, bot.channel.find):
        with pytest.raises(Held, match="moderator"):
            step(letter)
    site.topic.posts[-1].approved = True
    assert bot.channel.find(letter)


def test_a_topics_starter_does_not_lock_itself_out(site, bot):
    site.bot.moderator = False
    site.topic.posts[0].author = site.bot
    bot.send(bot.letter("item 1.", lock=True))
    assert not site.locked()
    assert "could lock the topic but not unlock it" in problems(bot)[0][1]


def test_a_lock_set_while_the_bot_is_writing_stays(site, bot):
    site.server.on("post2", effect=lambda: setattr(site.topic, "locked", True))
    bot.send(bot.letter("item 1."))
    assert site.locked()


def test_the_flood_timer_is_waited_out_in_one_go(site, bot):
    site.bot.moderator = False
    bot.send(bot.letter("item 1."))
    with pytest.raises(Wait) as wait:
        bot.channel.send(letter := bot.letter("item 2."))
    bot.channel.send(bot.letter("item 3.", to="Ann"))
    site.clock.sleep(wait.value.seconds)
    bot.channel.send(letter)
    assert (wait.value.seconds, wait.value.action, numbers(bot.sent())) == (6, "post", [1, 2])


def test_the_pause_grows_while_the_flood_timer_keeps_starting_again(site, bot):
    """As it does when another sender at the bot's address is trying too."""
    site.bot.moderator = False

    def pause():
        with pytest.raises(Wait) as wait:
            bot.channel.send(bot.letter("item 2."))
        return wait.value.seconds

    bot.send(bot.letter("item 1."))
    assert [pause() for _ in range(6)] == [6, 12, 18, 24, 30, 30]
    site.clock.sleep(30)
    bot.send(bot.letter("item 3."))
    assert pause() == 6


def test_the_hourly_limit_holds_up_only_private_messages(site, bot):
    site.bot.moderator = False
    assert "20 private messages an hour" in problems(bot)[-1][1]
    for _ in range(PMS_AN_HOUR):
        site.forum.add_pm(BOT, "Bob", "Hello")
    with pytest.raises(Wait, match="moderator") as wait:
        bot.channel.send(letter := bot.letter("item 1.", to="Ann"))
    assert wait.value.action == "message"
    bot.send(letter)
    assert numbers(bot.sent("Ann")) == [1]


@pytest.mark.parametrize(
    ("key", "value", "advice"), [("posts", 4, "5 posts"), ("receives_from", "3", "All members")]
)
def test_check_says_what_stops_private_messages(site, bot, key, value, advice):
    setattr(site.bot, key, value)
    [(severity, text)] = problems(bot)
    assert (severity, advice in text) == (Severity.ERROR, True)


def test_check_tells_of_a_captcha_on_posts(site, bot):
    site.forum.posts_to_post = 20
    [(severity, text)] = problems(bot)
    assert (severity, "posts need a CAPTCHA" in text) == (Severity.ERROR, True)


def test_a_full_inbox_or_a_deleted_account_is_a_refusal(site, bot):
    site.forum.accounts["Ann"].inbox_limit = 1
    site.forum.add_pm("Bob", "Ann", "Hello")
    with pytest.raises(Refused, match="inbox of Ann is full"):
        bot.send(letter := bot.letter("item 1.", to="Ann"))
    with pytest.raises(Refused, match="no longer has Zed's account"):
        bot.send(replace(letter, to=Person("999", "Zed")))


def test_room_is_made_before_the_bots_inbox_turns_anyone_away(site, bot):
    site.bot.inbox_limit, read = 8, []
    for number in range(12):
        assert site.message("Ann", f"item {number}.", False)
        read += numbers(bot.read_inbox().messages)
    assert read == list(range(12))


def test_a_lower_limit_on_length_is_learnt(site, bot):
    site.forum.max_length = 500
    bot.send(bot.letter(" ".join(f"item {number}." for number in range(80))))
    assert numbers(bot.sent()) == list(range(80))


def test_a_wrong_password_is_tried_once(site):
    with other_channel(site, password="wrong") as channel:
        for _ in range(2):
            with pytest.raises(LoginRefused, match="That password is wrong"):
                channel.read_inbox("")
    assert [request.method for request in site.server.requests].count("POST") == 1


def test_a_name_is_looked_up_whole(site, bot):
    ids = [site.forum.add_account(name).id for name in ("O'Dee & Co 2", "O'Dee & Co")]
    assert bot.look_up("o'dee & co") == Person(str(ids[1]), "O'Dee & Co")
    assert bot.look_up("O'Dee") is None


def test_a_name_that_two_accounts_show_is_given_to_neither(site, bot):
    first, second = (site.forum.add_account(name) for name in ("O'Dee", "Copycat"))
    second.name = first.name
    with pytest.raises(Refused, match=f"users {first.id}, {second.id}"):
        bot.look_up("O'Dee")


@pytest.mark.parametrize("toolbar", ["bold,italic", ""])
def test_hidden_text_is_left_out_where_colour_is_switched_off(site, bot, toolbar):
    site.forum.toolbar = toolbar
    bot.send(bot.letter(Run("Cop", Mark.HIDDEN)))
    assert words(bot.sent()[0].runs).startswith(BLACKED_OUT)
    assert Kind.COLOUR not in bot.channel.kinds_of_markup(bot.thread)


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("Plain words, as they're typed.", "Plain words, as they're typed."),
        ("Alive (8)\n/me waves", "[nobbc]Alive (8)[/nobbc]\n[nobbc]/me waves[/nobbc]"),
        ("[size=150]Big[/size] ~~out~~", "[size=1.5em]Big[/size] [s]out[/s]"),
        ("1. One\n2. Two", "[list type=decimal][li]One[/li]\n[li]Two[/li][/list]"),
    ],
)
def test_markup_is_smfs_own(text, markup):
    assert writer_for(STOCK).write(read_markup(text)) == markup


def test_a_message_is_measured_as_the_database_holds_it():
    assert can_be_stored("x" * 20_000)
    assert not can_be_stored("😀" * 8_000)


def test_stored_cursors_are_still_read(site, bot):
    """As running games have them. Add a case if their form changes, and keep this one."""
    posts = [site.post("Ann", f"item {number}.") for number in (1, 2)]
    for number in (3, 4):
        site.message("Ann", f"item {number}.", False)
    assert (posts[0].id, site.forum.pms[0].id) == (10, 12)
    thread = (
        '{"post":"10","time":1799064000.0,"page":1,"rank":1,"count":0,"unapproved":{},'
        '"unapproved_pages":{},"withheld":[],"digests":{},"notes":{}}'
    )
    inbox = '{"stored":[12],"as_of":1799063998,"behind":false}'

    assert numbers(bot.channel.read_thread(bot.thread, thread, None, False).messages) == [2]
    assert numbers(bot.channel.read_inbox(inbox).messages) == [4]
