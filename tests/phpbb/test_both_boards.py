"""What is phpBB's own, on a real board as on the stand-in. tests/contract has the rest."""

from dataclasses import replace
from datetime import timedelta

import pytest

from adapters.channel import Refused, Severity, Wait
from adapters.phpbb import locate
from parsing.message import Mark, Person, Run, plain_text
from tests.phpbb.boards import TopicLocked
from tests.phpbb.letters import letter, texts

AWKWARD = (
    '[b]x[/b] [/b] [quote="a"]q [url=http://example.org]u[/url] [*] [code] [vote]Bob[/vote] [1] '
    ":) :x :joy: 8-) http://example.org a@example.org <b> &amp; O'Dee \\ Zoë 日本語 ["
)


def marked(message, mark):
    return [run.text for run in message.runs if mark in run.marks]


def test_tags_names_and_links_are_read(board):
    url = board.new_topic("Reading")
    thread, bot = locate(url)[1], board.channel()
    start = bot.read_thread(thread, "", None, False)
    names = board.players[2:5]
    board.user(names[0]).post(url, '[quote="Ann"][vote]Bob[/vote][/quote]No. [b]Vote: Ann[/b]')
    board.user(names[1]).post(url, "[unvote][/unvote]\n[vote]Gus[/vote]")
    board.user(names[2]).post(url, "[code]a[/code][spoiler]b[/spoiler][s]c[/s]")

    batch = bot.read_thread(thread, start.cursor, None, False)

    assert texts(start) == ["Welcome."]
    assert texts(batch) == ["VOTE: Bob\nNo. Vote: Ann", "UNVOTE:\nVOTE: Gus", "a\nb\nc"]
    assert [m.author for m in batch.messages] == [bot.look_up(name.upper()) for name in names]
    assert [m.author.name for m in batch.messages] == names
    first, second, third = batch.messages
    assert (marked(first, Mark.QUOTED), marked(first, Mark.BOLD)) == (["VOTE: Bob"], ["Vote: Ann"])
    assert (marked(second, Mark.UNVOTE), marked(second, Mark.VOTE)) == (["UNVOTE:"], ["VOTE: Gus"])
    assert [marked(third, m) for m in (Mark.CODE, Mark.HIDDEN, Mark.STRUCK)] == [
        ["a"],
        ["b"],
        ["c"],
    ]
    assert first.link == f"{board.base}viewtopic.php?p={first.id}#p{first.id}"
    assert (first.number, first.own) == (int(first.id), False)
    assert bot.read_thread(thread, batch.cursor, None, False).messages == ()


def test_no_smiley_address_or_tag_is_made_of_text_under_any_mark(board):
    url = board.new_topic("Writing")
    thread, bot = locate(url)[1], board.channel()
    link = "https://example.org/a?b=1&c=2#p3"
    runs = [Run(AWKWARD), Run("b] "), Run(AWKWARD, Mark.BOLD), Run(AWKWARD, Mark.ITALIC)]
    runs += [Run(AWKWARD, Mark.CODE), Run("[/url] 7", link=link)]
    news = letter(board, *runs, thread=thread)

    receipt = board.send(bot, news)

    post = bot.read_thread(thread, "", None, False).messages[-1]
    assert plain_text(post.runs) == plain_text(news.runs)
    assert marked(post, Mark.BOLD) == marked(post, Mark.ITALIC) == [AWKWARD]
    assert [(run.text, run.link) for run in post.runs if run.link] == [("[/url] 7", link)]
    assert not any(marked(post, mark) for mark in (Mark.QUOTED, Mark.VOTE, Mark.CODE))
    assert (post.own, post.time, post.link) == (True, receipt.time, receipt.link)


def test_the_lock_keeps_out_members_and_an_ordinary_bot(board):
    url = board.new_topic("Locking")
    thread, bot = locate(url)[1], board.channel()
    board.send(bot, letter(board, "Dusk", thread=thread, lock=True))
    with pytest.raises(Wait):
        bot.send(letter(board, "Too soon", thread=thread))
    with pytest.raises(TopicLocked):
        board.user(board.players[0]).post(url, "Let me in")
    with pytest.raises(Refused, match="locked"):
        board.channel(board.plain_bot).send(letter(board, "Me too", thread=thread, lock=False))


@pytest.mark.parametrize("lock", [True, None])
def test_a_topic_is_opened_locked_only_if_asked(board, lock):
    thread, bot = locate(board.new_topic("Opening"))[1], board.channel()
    receipt = board.send(bot, letter(board, "Night", thread=thread, lock=lock, opens=True))
    url = f"{board.base}viewtopic.php?t={receipt.thread}"
    assert board.user(board.host).locked(url) == bool(lock)


def test_an_ordinary_account_just_posts(board):
    url = board.new_topic("No rights")
    thread, bot, host = locate(url)[1], board.channel(board.plain_bot), board.user(board.host)
    board.send(bot, letter(board, "Dusk", thread=thread, lock=True))
    assert not host.locked(url)
    assert host.read(url)[-1][0] == board.plain_bot
    problems = [f for f in bot.check(thread) if f.severity is not Severity.OK]
    assert [(f.severity, "cannot lock" in f.text) for f in problems] == [(Severity.WARNING, True)]


def test_a_private_message_is_found_before_and_after_it_is_read(board):
    bot, eve = board.channel(), board.user(board.players[4])
    eve.clear_inbox()
    role = letter(board, AWKWARD, subject='"&" ' * 40, to=bot.look_up(eve.name))

    receipt = board.send(bot, role)

    in_outbox = bot.find(role)
    assert abs(in_outbox.time - receipt.time) <= timedelta(seconds=2)
    assert eve.inbox() == [plain_text(role.runs)]
    assert bot.find(role) == in_outbox
    assert bot.find(replace(role, to=bot.look_up(board.host))) is None


def test_unknown_names_and_topics(board):
    bot = board.channel()
    assert bot.look_up("Nobody At All") is None
    for nobody in (Person("", "Nobody At All"), Person("987654", "Gone")):
        with pytest.raises(Refused):
            board.send(bot, letter(board, "Hello", to=nobody))
    with pytest.raises(Refused):
        bot.read_thread("987654", "", None, False)
    [problem] = [f for f in bot.check("987654") if f.severity is Severity.ERROR]
    assert "cannot be read" in problem.text


def test_check_names_a_moderators_rights_and_sets_no_lock(board):
    url = board.new_topic("Checking")
    findings = board.channel().check(locate(url)[1])
    report = " ".join(finding.text for finding in findings)
    for words in (f"as {board.bot} (user", "can reply", "lock and unlock", "can send private"):
        assert words in report
    assert not board.user(board.host).locked(url)
