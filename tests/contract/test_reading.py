"""Posts and private messages come in: all of them, by the right person, at the site's time."""

import pytest

from adapters.channel import LoginRefused, Refused, Unavailable
from parsing.message import Mark
from tests.contract.bot import marked, numbers, words
from tests.contract.harness import Can

needs = pytest.mark.needs
PAGES = (Can.EMPTY_PAGE, Can.CAPTCHA_PAGE, Can.GUEST_PAGE)


def theirs(batch):
    return [one for one in batch.messages if not one.own and numbers([one])]


@needs(Can.THREAD)
def test_new_posts_come_with_their_authors_and_times(site, bot):
    before = bot.read()
    for number, name in enumerate(site.players[:3]):
        site.clock.sleep(1)
        site.post(name, f"This is item {number}.")
    bot.restart()

    posts = theirs(bot.read())

    assert numbers(posts) == [0, 1, 2]
    assert [one.author.name for one in posts] == list(site.players[:3])
    people = [bot.channel.look_up(name.upper()) for name in site.players[:3]]
    assert [one.author.id for one in posts] == [one.id for one in people]
    assert len({one.id for one in people}) == len({one.id for one in posts}) == 3
    assert before.as_of <= posts[0].time < posts[1].time < posts[2].time <= site.clock.now()
    assert bot.read().as_of <= site.clock.now()


def test_private_messages_come_afresh_and_in_reply_and_stay_out_of_the_thread(site, bot):
    ann, bob = site.players[:2]
    before = bot.read_inbox()
    bot.send(bot.letter("Your role is item 9.", to=ann))
    for number, (name, reply) in enumerate([(ann, True), (bob, False), (ann, False)]):
        site.clock.sleep(site.private_step)
        site.message(name, f"This is item {number}.", reply)
    if has_thread := Can.THREAD not in site.cannot:
        site.post(bob, "This is item 8.")
    bot.restart()

    messages = theirs(bot.read_inbox())

    assert numbers(messages) == [0, 1, 2]
    people = [bot.look_up(name) for name in (ann, bob, ann)]
    assert [one.author.id for one in messages] == [one.id for one in people]
    assert len({one.id for one in messages}) == 3
    assert before.as_of <= messages[0].time < messages[2].time <= site.clock.now()
    assert not has_thread or numbers(bot.read().messages) == [8]


def test_own_words_are_told_from_quotes(site, bot, to):
    quoted, own = site.bold.format("Vote: Bob"), site.bold.format("Vote: Dee")
    markup = f"{site.quote.format(quoted)}Not item 1. {own}"
    if to:
        site.message(to, markup, False)
    else:
        site.post(site.players[0], markup)

    [message] = theirs(bot.read_inbox() if to else bot.read())

    assert words(message.runs, without=Mark.QUOTED) == "Not item 1. Vote: Dee"
    assert marked(message.runs, Mark.BOLD).endswith("Vote: Dee")


@needs(Can.EDIT)
def test_an_edit_is_the_same_post_with_new_words(site, bot):
    site.post(site.players[0], "This is item 1.")
    site.post(site.players[1], "This is item 2.")
    first = theirs(bot.read())[0]
    site.clock.sleep(2)
    site.edit(first.id, "This is item 3.")

    [edited] = [one for one in bot.read(thorough=True).messages if one.id == first.id]

    assert numbers([edited]) == [3]
    assert (edited.author, edited.time) == (first.author, first.time)


@needs(Can.DELETE)
@pytest.mark.parametrize("which", [0, 2], ids=["earlier", "newest"])
def test_a_deletion_is_noticed_and_no_other_post_is_taken_for_one(site, bot, which):
    for number, name in enumerate(site.players[:3]):
        site.post(name, f"This is item {number}.")
    ids = [one.id for one in theirs(bot.read())]
    site.delete(ids[which])
    site.post(site.players[3], "This is item 3.")

    batches = [bot.read(), bot.read(thorough=True)]

    gone = {id_ for batch in batches for id_ in batch.gone}
    for batch in batches:
        gone |= set(ids) - {one.id for one in batch.messages} if batch.whole else set()
    assert gone == {ids[which]}
    assert 3 in numbers(batches[0].messages)


@needs(Can.IDLE_THREAD)
def test_a_long_thread_is_read_whole_and_an_idle_poll_is_one_request(site, bot):
    bot.read()
    for number in range(count := 2 * site.page + 3):
        site.clock.sleep(60)
        site.post(site.players[number % 3], f"This is item {number}.")
    assert numbers(bot.read().messages) == list(range(count))
    site.clock.sleep(30)
    before = site.requests()
    bot.read()
    assert site.requests() - before == 1
    sweep = bot.read(thorough=True)
    assert not sweep.gone
    assert not sweep.whole or numbers(sweep.messages) == list(range(count))
    afresh = bot.channel.read_thread(bot.thread, "", None, False)
    assert numbers(afresh.messages) == list(range(count))


@needs(Can.IDLE_INBOX)
def test_a_long_inbox_is_read_whole_and_an_idle_poll_is_one_request(site, bot):
    bot.read_inbox()
    for number in range(count := site.page + 3):
        site.clock.sleep(60)
        site.message(site.players[number % 3], f"This is item {number}.", False)
    assert numbers(bot.read_inbox().messages) == list(range(count))
    site.clock.sleep(30)
    before = site.requests()
    bot.read_inbox()
    assert site.requests() - before == 1


def test_a_cursor_may_hold_more_than_this_release_knows(site, bot, to):
    read = bot.read_inbox if to else bot.read
    read()
    bot.add_to_cursors(later=[7])
    if to:
        site.message(to, "This is item 1.", False)
    else:
        site.post(site.players[0], "This is item 1.")
    assert numbers(read().messages) == [1]


@needs(Can.LOG_OUT)
def test_an_ended_session_is_renewed(site, bot):
    bot.read()
    site.post(site.players[0], "This is item 1.")
    site.message(site.players[0], "This is item 2.", False)
    site.log_out()
    assert numbers(bot.read().messages) == [1]
    site.log_out()
    assert numbers(bot.read_inbox().messages) == [2]


@pytest.mark.parametrize("how", [pytest.param(one, marks=needs(one), id=one.name) for one in PAGES])
def test_a_wrong_page_is_an_error_and_no_empty_thread(site, bot, how):
    site.post(site.players[0], "This is item 1.")
    bot.read()
    site.spoil(how)
    for thorough in (False, True):
        with pytest.raises((Unavailable, Refused, LoginRefused), match=r"\w+ \w+"):
            bot.read(thorough)
