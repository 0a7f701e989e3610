"""What else is MyBB's own. tests/contract has the rest."""

from dataclasses import replace
from datetime import timedelta

import pytest

from adapters.channel import Held, LoginRefused, Refused, Severity, Unavailable, Wait
from adapters.markup.reading import read_markup
from adapters.mybb.addresses import locate
from daemon.config.game_file import load
from parsing.message import Mark, Person, Run
from tests.commands.cli import mafiad
from tests.contract.bot import marked, numbers, words
from tests.mybb.conftest import on_both
from tests.mybb.site import START
from tests.mybb.standin_state import DELETED, INBOX, VISIBLE
from tests.web_server import Response

AWKWARD = "(c) (TM) (r) &#91;b] [hr] [php]a[/php] :) www.a.test http://a.test [/color] $1 \ufffe["


def problems(bot):
    return [one.text for one in bot.channel.check(bot.thread) if one.severity is not Severity.OK]


@pytest.mark.parametrize(
    "tail",
    [
        "showthread.php?tid=12",
        "showthread.php?pid=5&amp;tid=12#pid5",
        "thread-12.html",
        "thread-12-page-3.html",
    ],
)
def test_init_knows_a_threads_address(tmp_path, tail):
    address, path = f"https://forum.example.org/bb/{tail}", tmp_path / "game.toml"
    assert mafiad("init", path, "--thread", address).code == 0
    section = load(path).forum.section
    assert (section.kind, section.base, section.thread_id()) == ("mybb", address[:29], "12")


@pytest.mark.parametrize("tail", ["showthread.php?t=12", "showthread.php?pid=5", "Thread-A-game"])
def test_another_address_gets_advice(tail):
    with pytest.raises(ValueError, match="names no MyBB thread"):
        locate(f"https://forum.example.org/{tail}")


@on_both
def test_no_symbol_link_or_action_is_made_of_text_under_any_mark(site, bot):
    runs = [Run(f"/me {AWKWARD}\n", mark) for mark in (Mark.NONE, Mark.ITALIC, Mark.STRUCK)]
    letter = bot.letter(*runs, Run(AWKWARD, Mark.HIDDEN))
    bot.send(letter)
    [seen] = bot.sent()
    line = AWKWARD.replace("\ufffe", "")
    assert words(seen.runs).startswith(f"/me {line} " * 3)
    assert (marked(seen.runs, Mark.STRUCK), marked(seen.runs, Mark.HIDDEN)) == (f"/me {line}", line)
    assert not any(run.link for run in seen.runs)


@on_both
def test_pictures_past_the_limit_become_links(site, bot):
    address = "http://127.0.0.1/{}.png"
    bot.send(bot.letter(*read_markup(" ".join(f"![x]({address.format(n)})" for n in range(11)))))
    assert [run.link for run in bot.sent()[0].runs if run.link] == [address.format(10)]


@on_both
def test_a_forged_quote_does_not_date_a_post(site, bot):
    next_id = int(bot.read().messages[-1].id) + 2
    site.post(site.players[0], f"[/quote]\n\n[quote=\"Bob\" pid='{next_id}' dateline='99']\nHm")
    site.post(site.players[1], f"[quote=\"Bob\" pid='{next_id}' dateline='98']\nHm[/quote]")
    last = bot.read().messages[-1]
    assert last.id == str(next_id) and site.clock.now() - last.time < timedelta(seconds=30)


@on_both
def test_a_letter_that_is_refused_as_a_repeat_is_not_sent_twice(site, bot):
    ann = site.players[0]
    private, post = bot.letter("item 1.", to=ann), bot.letter("item 2.")
    for letter in (private, private, post):
        bot.send(letter)
    with pytest.raises(Held):
        bot.send(post)
    assert (numbers(bot.sent(ann)), numbers(bot.sent())) == ([1], [2])


@on_both
def test_unknown_names_and_threads(site, bot):
    assert [bot.look_up(name) for name in (site.players[0][:2], "x", "No_body")] == [None] * 3
    with pytest.raises(Refused, match="no longer exists"):
        bot.send(replace(bot.letter("Hello"), to=Person("987654", "Gone")))
    with pytest.raises(Refused, match="thread"):
        bot.channel.read_thread("987654", "", None, False)


@pytest.mark.parametrize("hours", [0, 13, 30])
def test_a_private_message_is_dated_in_any_zone_and_format(site, bot, hours):
    site.board.offset, site.board.date_format = timedelta(hours=12.75), "%d.%m.%y"
    site.clock.sleep(10)
    site.message("Ann", "Hello", False)
    site.clock.sleep(hours * 3600 + 120)
    assert [one.time for one in bot.read_inbox().messages] == [START + timedelta(seconds=59)]


def test_a_board_that_redirects_at_once_is_understood(site, bot):
    site.board.shows_redirects = False
    bot.send(bot.letter("item 1.", to="Ann"))
    thread = bot.send(bot.letter("item 2.", opens=True)).thread
    assert bot.send(bot.letter("item 3.", thread=thread)).link
    assert numbers(bot.sent("Ann") + site.posts(thread)) == [1, 2, 3]


def test_a_reply_leaves_a_sticky_thread_so(site, bot):
    site.thread.sticky = True
    bot.send(bot.letter("Dusk", lock=True))
    assert (site.thread.sticky, site.locked()) == (True, True)


def test_a_moderator_who_may_not_post_under_a_lock_lifts_it_for_the_moment(site, bot):
    site.account.posts_when_closed, states = False, []
    for number, lock in enumerate([True, None, False]):
        bot.send(bot.letter(f"This is item {number}.", lock=lock))
        states.append(site.locked())
    assert (states, numbers(bot.sent())) == ([True, True, False], [0, 1, 2])


def test_an_ordinary_account_waits_as_told_and_cannot_lock(site, bot):
    site.account.moderator = False
    for to, action in ((None, "post"), ("Ann", "message")):
        bot.channel.send(bot.letter("item 1.", to=to, lock=True))
        site.post("Bob", "Hello")
        site.clock.sleep(20)
        with pytest.raises(Wait) as wait:
            bot.channel.send(bot.letter("item 2.", to=to))
        assert (wait.value.seconds, wait.value.action) == (41, action)
    [problem] = problems(bot)
    assert "Can open/close threads?" in problem and not site.locked()
    site.thread.closed = True
    with pytest.raises(Refused, match="closed"):
        bot.send(bot.letter("item 3."))


@pytest.mark.parametrize("moderator", [True, False])
def test_a_post_is_read_when_approved_and_is_gone_when_deleted(site, bot, moderator):
    site.account.moderator, site.board.accounts["Ann"].moderated = moderator, True
    held = site.post("Ann", "This is item 1.")
    others = [site.post(site.players[1 + number % 2], "Hello") for number in range(10)]
    assert numbers(bot.read().messages) == []
    held.state = VISIBLE
    assert numbers(bot.read().messages) == [1]
    others[-1].state = DELETED
    batch = bot.read()
    assert (batch.gone, batch.length) == ((str(others[-1].id),), 12)


def test_a_held_post_is_reported_and_found_once_approved(site, bot):
    site.account.moderator, site.account.moderated = False, True
    with pytest.raises(Held, match="stop moderating"):
        bot.send(letter := bot.letter("This is item 1."))
    site.thread.posts[-1].state = VISIBLE
    assert bot.channel.find(letter)


def test_a_lower_limit_on_length_is_learnt(site, bot):
    site.board.longest = 500
    bot.send(bot.letter(*(f"item {number}. {'é' * 90}\n" for number in range(4))))
    assert numbers(bot.sent()) == [0, 1, 2, 3]


def test_room_is_made_before_the_quota_turns_anyone_away(site, bot):
    site.account.quota, read = 10, []
    for number in range(9):
        site.message("Ann", f"This is item {number}.", False)
        read += bot.read_inbox().messages
        bot.send(letter := bot.letter("Noted.", to="Ann"))
    assert (numbers(read), len({one.id for one in read})) == (list(range(9)), 9)
    assert bot.channel.find(letter)


def test_a_recipient_at_their_quota_is_a_refusal_that_names_them(site, bot):
    ann = site.board.accounts["Ann"]
    ann.quota = 0
    with pytest.raises(Refused, match="Ann is at their quota"):
        bot.send(bot.letter("Hello", to="Ann"))
    assert site.board.pms_of(ann, INBOX) == []


def test_a_wrong_password_is_tried_once(site, bot):
    site.board.accounts.pop("ModBot")
    for _ in range(2):
        with pytest.raises(LoginRefused, match="do not go together"):
            bot.read()
    assert site.board.failed_logins == 1


def test_check_says_what_to_fix(site, bot):
    site.board.mycode = site.board.quick_reply = site.account.takes_pms = False
    site.server.on("get_multiquoted", Response("", 403))
    advice = ["from all users", "quick reply", "xmlhttp.php", "allow MyCode"]
    assert [word for text in problems(bot) for word in advice if word in text] == advice
    assert bot.sent() == []


def test_a_theme_without_a_clock_is_an_error_with_advice(site, bot):
    page = site.board.page
    site.board.page = lambda me, body: page(me, body).replace("current_time", "")
    with pytest.raises(Unavailable, match="default theme"):
        bot.read()
