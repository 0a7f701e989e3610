"""The bot edits its own posts: below the reference, and only when the text would change."""

from dataclasses import replace

import pytest

from adapters.channel import Postscript, Refused, TooLong
from adapters.postscripts import without_postscript
from adapters.references import letter_reference
from parsing.message import Mark, Run
from tests.contract.bot import marked, numbers, words
from tests.contract.harness import Can
from tests.contract.test_sending import AWKWARD

needs = pytest.mark.needs
pytestmark = needs(Can.THREAD, Can.EDIT)


def posted(bot, text="This is item 1.", **keys):
    """Send a letter, and return an empty postscript for its post."""
    letter = bot.letter(text, **keys)
    bot.send(letter)
    [post] = [one for one in bot.read().messages if letter.reference in words(one.runs)]
    return Postscript(bot.thread, post.id, letter.reference, ())


def saying(postscript, *runs):
    return replace(postscript, runs=tuple(Run(x) if isinstance(x, str) else x for x in runs))


def test_a_postscript_replaces_the_last_and_leaves_the_letter_as_it_was(site, bot):
    awkward = "\n".join(AWKWARD.values())
    empty = posted(bot, f"This is item 1.\n{awkward}")
    before = words(bot.sent()[0].runs)
    bot.channel.edit(saying(empty, "And item 2."))
    bot.restart()
    link = "https://forum.test/a?b=1&c=2#p3"
    bot.channel.edit(saying(empty, Run("item 3.", Mark.BOLD), f" {awkward} ", Run("Go", link=link)))

    [post] = bot.sent()
    assert words(post.runs) == f"{before} item 3. {' '.join(awkward.split())} Go"
    assert marked(post.runs, Mark.BOLD) == "item 3."
    assert [run.link for run in post.runs if run.text == "Go"] == [link]
    assert words(without_postscript(post.runs)) == before
    assert letter_reference(post.runs) == empty.reference
    bot.channel.edit(empty)
    assert [words(one.runs) for one in bot.sent()] == [before]


@needs(Can.TIME_OUT)
def test_an_edit_that_is_repeated_writes_nothing(site, bot):
    postscript = saying(posted(bot), "And item 2, ", Run("O'Dee & <Co>", Mark.BOLD))
    bot.channel.edit(postscript)
    bot.restart()
    before = site.requests()
    bot.channel.edit(postscript)
    repeated = site.requests() - before
    bot.restart()
    before = site.requests()
    bot.channel.edit(saying(postscript, "And item 3."))
    assert repeated < site.requests() - before


@needs(Can.LOCK)
@pytest.mark.parametrize("locked", [True, False])
def test_an_edit_leaves_the_lock_alone(site, bot, locked):
    bot.channel.edit(saying(posted(bot, lock=locked), "And item 2."))
    assert (site.locked(), numbers(bot.sent())) == (locked, [1, 2])
    assert bot.channel.may_post(bot.thread)


@needs(Can.SPLIT)
def test_a_postscript_that_does_not_fit_changes_nothing(site, bot):
    with pytest.raises(TooLong):
        bot.channel.edit(saying(posted(bot), "item 2. " * (site.longest // 8)))
    assert numbers(bot.sent()) == [1]


@needs(Can.DELETE)
def test_a_post_that_is_gone_or_is_anothers_is_not_edited(site, bot):
    postscript = saying(posted(bot), "And item 2.")
    site.post(site.players[0], "This is item 3.")
    [theirs] = [one for one in bot.read().messages if numbers([one]) == [3]]
    site.delete(postscript.post)
    for post in (theirs.id, postscript.post):
        with pytest.raises(Refused):
            bot.channel.edit(replace(postscript, post=post))


def test_a_thread_with_pages_tells_how_full_it_is(site, bot):
    first = bot.read()
    if first.length is None:
        pytest.skip(f"{site.name}: it has no pages")
    size = 10 if "phpbb" in site.name else site.page
    for number in range(first.length, size + 2):
        site.post(site.players[number % 5], f"This is item {number}.")
    batch = bot.read()
    assert (batch.length, batch.page_size) == (size + 2, size)
    assert bot.read().length == size + 2
