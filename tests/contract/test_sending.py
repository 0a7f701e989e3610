"""Letters go out: whole, as written, and to the right readers."""

from datetime import timedelta

import pytest

from parsing.message import Mark, Run
from tests.contract.bot import marked, numbers, words
from tests.contract.harness import Can

needs = pytest.mark.needs
AWKWARD = {
    "bbcode": '[b]x[/b] [/b] [quote="a"]q[/quote] [url=http://a.test]u[/url] [*] [code] [/plain] [',
    "markdown": "**x** _y_ `z` ~~s~~ [a](b) ![c](d) >!e!< ||f|| ^g \\* \\\n> q\n# h\n- i\n1. j",
    "html": '<b>x</b> <a href="a">y</a> <script>z</script> <!-- &amp; &#65; & <',
    "templates": "{{ 7 * 7 }} {% if x %} {0} %s $x ${y}",
    "mentions": "@everyone @here @all @staff @Bob u/Bob /u/Bob",
    "letters": "Zoë O'Dee 日本語 :) :joy:",
}


def long_text(site):
    """Its escapes make it longer still, and it has no line's end to be cut at."""
    filler = "[b] & *so* " * 3 + "interminably " * (site.longest // 130)
    items = [f"item {number}. {filler}" for number in range(11)]
    return " ".join(items), list(range(len(items)))


@needs(Can.THREAD)
def test_a_post_keeps_its_marks_and_is_known_as_the_bots(site, bot):
    link = "https://forum.test/a?b=1&c=2#p3"
    bot.read()
    site.post(site.players[0], "This is item 1.")
    receipt = bot.send(bot.letter(Run("Bob", Mark.BOLD), " is item 2. ", Run("Ann", link=link)))

    [post] = bot.sent()
    assert words(post.runs).startswith("Bob is item 2. Ann")
    assert marked(post.runs, Mark.BOLD) == "Bob"
    assert [(run.text, run.link) for run in post.runs if run.link] == [("Ann", link)]
    messages = {numbers([one])[0]: one for one in bot.read().messages if numbers([one])}
    assert (messages[1].own, messages[2].own) == (False, True)
    assert abs(messages[2].time - receipt.time) <= timedelta(seconds=2)
    assert receipt.thread == ""


def test_a_private_letter_reaches_its_recipient_alone(site, bot):
    ann, bob, *others = site.players
    for name, text in [(ann, "item 1."), (bob, "item 2."), (ann, "item 3."), (ann, "item 3.")]:
        bot.send(bot.letter(text, to=name))
    assert (numbers(bot.sent(ann)), numbers(bot.sent(bob))) == ([1, 3, 3], [2])
    assert [bot.sent(name) for name in (None, site.host, others[0])] == [[], [], []]


def test_text_stays_text(site, bot, to):
    text = "\n".join(AWKWARD.values())
    bold = " ".join(text.split())
    letter = bot.letter(text, "b] ", Run(bold, Mark.BOLD), " end", to=to)

    bot.send(letter)

    [seen] = bot.sent(to)
    assert words(seen.runs) == words(letter.runs)
    assert Can.MARKS in site.cannot or marked(seen.runs, Mark.BOLD) == bold
    # Some sites have no escape for a mention but to set it as code.
    assert all(run.marks in Mark.BOLD | Mark.CODE for run in seen.runs if run.text.strip())
    assert {run.link for run in seen.runs} <= {"", "http://a.test"}
    assert Can.FIND in site.cannot or bot.channel.find(letter)


@needs(Can.MENTION)
def test_players_text_mentions_nobody(site, bot):
    bot.send(bot.letter(AWKWARD["mentions"], "\n", Run("@Ann", Mark.BOLD), " @", "Dee"))
    assert site.mentioned() == set()


def test_any_subject_is_one_line_and_the_letter_is_still_found(site, bot):
    ann = site.players[0]
    letter = bot.letter("item 1.", to=ann, subject='Night\r\nBcc: Bob\n<b>"&" ' + "long " * 80)
    bot.send(letter)
    [seen] = bot.sent(ann)
    assert (numbers([seen]), set(seen.subject) & set("\r\n")) == ([1], set())
    assert Can.FIND in site.cannot or bot.channel.find(letter)


@needs(Can.OPEN)
def test_a_new_thread_is_opened_found_written_in_and_read(site, bot):
    opening = bot.letter("This is item 1.", subject="Lighthouse Mafia:\nDay 2 & <b>", opens=True)
    assert bot.channel.find(opening) is None

    thread = bot.send(opening).thread

    bot.restart()
    assert thread not in ("", bot.thread)
    assert bot.channel.find(opening).thread == thread
    assert bot.channel.find(bot.letter("Other", subject=opening.subject, opens=True)) is None
    bot.send(reply := bot.letter("This is item 2.", thread=thread))
    assert bot.channel.find(reply)
    assert (numbers(site.posts(thread)), bot.sent()) == ([1, 2], [])
    assert site.posts(thread)[0].subject.startswith("Lighthouse Mafia: Day 2 & <b>")
    assert 2 in numbers(bot.channel.read_thread(thread, "", None, False).messages)


@needs(Can.LOCK)
def test_the_lock_is_set_kept_and_lifted(site, bot):
    states = []
    for number, lock in enumerate([True, None, False, None]):
        bot.send(bot.letter(f"This is item {number}.", lock=lock))
        states.append(site.locked())
    assert (states, numbers(bot.sent())) == ([True, True, False, False], [0, 1, 2, 3])


@needs(Can.THREAD)
def test_a_post_goes_out_whether_or_not_the_bot_may_lock(site, bot):
    bot.send(bot.letter("This is item 1.", lock=True))
    assert numbers(bot.sent()) == [1]
    assert Can.LOCK in site.cannot or site.locked()


@needs(Can.SPLIT)
def test_a_long_letter_goes_in_parts(site, bot, to):
    text, items = long_text(site)
    letter = bot.letter(text, to=to)
    bot.send(letter)
    assert len(parts := bot.sent(to)) > 1
    assert numbers(parts) == items
    bot.restart()
    assert bot.channel.find(letter)


@needs(Can.SPLIT, Can.OPEN)
def test_a_long_opening_post_opens_one_thread(site, bot):
    text, items = long_text(site)
    letter = bot.letter(text, opens=True)
    thread = bot.send(letter).thread
    assert (numbers(site.posts(thread)), bot.sent()) == (items, [])
    assert bot.channel.find(letter).thread == thread
