"""What must hold on a real phpBB as on the stand-in."""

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


def test_posts_are_read_with_their_authors_and_marks(board):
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
    assert start.as_of <= first.time <= third.time <= board.clock.now()
    assert bot.read_thread(thread, batch.cursor, None, False).messages == ()


def test_text_stays_text_and_only_the_bots_own_post_is_found(board):
    url = board.new_topic("Writing")
    thread, bot = locate(url)[1], board.channel()
    link = "https://example.org/a?b=1&c=2#p3"
    runs = [Run(AWKWARD), Run("b] "), Run(AWKWARD, Mark.BOLD), Run(AWKWARD, Mark.ITALIC)]
    runs += [Run(AWKWARD, Mark.CODE), Run("[/url] 7", link=link)]
    news = letter(board, *runs, thread=thread)
    board.user(board.players[0]).post(url, f"ref {news.reference}")
    assert bot.find(news) is None

    receipt = board.send(bot, news)

    post = bot.read_thread(thread, "", None, False).messages[-1]
    assert plain_text(post.runs) == plain_text(news.runs)
    assert marked(post, Mark.BOLD) == marked(post, Mark.ITALIC) == [AWKWARD]
    assert [(run.text, run.link) for run in post.runs if run.link] == [("[/url] 7", link)]
    assert not any(marked(post, mark) for mark in (Mark.QUOTED, Mark.VOTE, Mark.CODE))
    assert (post.own, post.time, post.link) == (True, receipt.time, receipt.link)
    assert board.channel().find(news) == receipt


def test_a_moderator_locks_keeps_the_lock_and_unlocks(board):
    url = board.new_topic("Locking")
    thread, bot, ann = locate(url)[1], board.channel(), board.user(board.players[0])
    board.send(bot, letter(board, "Dusk", thread=thread, lock=True))
    with pytest.raises(Wait):
        bot.send(letter(board, "Too soon", thread=thread))
    board.send(bot, letter(board, "Night", thread=thread))
    with pytest.raises(TopicLocked):
        ann.post(url, "Let me in")
    with pytest.raises(Refused, match="locked"):
        board.channel(board.plain_bot).send(letter(board, "Me too", thread=thread, lock=False))

    board.send(bot, letter(board, "Dawn", thread=thread, lock=False))

    assert not ann.locked(url)
    assert [text.split()[0] for _, text in ann.read(url)] == ["Welcome.", "Dusk", "Night", "Dawn"]


def test_an_ordinary_account_just_posts(board):
    url = board.new_topic("No rights")
    thread, bot, host = locate(url)[1], board.channel(board.plain_bot), board.user(board.host)
    board.send(bot, letter(board, "Dusk", thread=thread, lock=True))
    assert not host.locked(url)
    assert host.read(url)[-1][0] == board.plain_bot
    problems = [f for f in bot.check(thread) if f.severity is not Severity.OK]
    assert [(f.severity, "cannot lock" in f.text) for f in problems] == [(Severity.WARNING, True)]


def test_private_messages_go_both_ways(board):
    bot, eve = board.channel(), board.user(board.players[4])
    eve.clear_inbox()
    board.user(board.bot).clear_inbox()
    empty = bot.read_inbox("")
    role = letter(board, AWKWARD, subject='"&" ' * 40, to=bot.look_up(eve.name))
    assert bot.find(role) is None

    receipt = board.send(bot, role)

    in_outbox = bot.find(role)
    assert abs(in_outbox.time - receipt.time) <= timedelta(seconds=2)
    assert eve.inbox() == [plain_text(role.runs)]
    assert bot.find(role) == in_outbox
    assert bot.find(replace(role, to=bot.look_up(board.host))) is None

    eve.pm(board.bot, "Night 1", "[quote]Your role[/quote]protect [b]Bob[/b]")
    batch = bot.read_inbox(empty.cursor)
    [answer] = batch.messages
    assert (answer.author, answer.subject) == (role.to, "Night 1")
    assert texts(batch) == ["Your role\nprotect Bob"]
    assert empty.as_of <= receipt.time - timedelta(seconds=1) <= answer.time <= board.clock.now()
    assert bot.read_inbox(batch.cursor).messages == ()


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


def test_check_finds_a_moderator_fit_and_posts_nothing(board):
    url = board.new_topic("Checking")
    findings = board.channel().check(locate(url)[1])
    assert {finding.severity for finding in findings} == {Severity.OK}
    report = " ".join(finding.text for finding in findings)
    for words in (f"as {board.bot} (user", "can reply", "lock and unlock", "can send private"):
        assert words in report
    assert len(board.user(board.host).read(url)) == 1
    assert not board.user(board.host).locked(url)
