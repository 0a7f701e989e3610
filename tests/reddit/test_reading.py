import pytest

from parsing.message import Mark, plain_text
from tests.contract.bot import numbers, words
from tests.reddit.standin import BOT, PAGE
from tests.reddit.standin_things import DEEPEST, MOST


def chatter(site, count):
    """In another thread of the subreddit."""
    other = site.reddit.add("t3", "Eve", "Another game")
    for _ in range(count):
        site.clock.sleep(1)
        site.reddit.comment(other, "Eve", "item 99.")


def numbered(batch):
    return [(one.number, *numbers([one])) for one in batch.messages if numbers([one])]


def test_comments_of_one_second_keep_their_order_whatever_their_ids(site, bot):
    first = site.post("Ann", "item 0.")
    for number in range(1, 8):
        site.reddit.comment(first if number % 2 else site.thread, "Bob", f"item {number}.")
    batch = bot.read()
    assert numbered(batch) == [(number + 2, number) for number in range(8)]
    assert [one.id for one in batch.messages[1:]] != sorted(one.id for one in batch.messages[1:])


def test_numbers_outlast_a_deletion_a_late_comment_and_a_restart(site, bot):
    first, late = site.post("Ann", "item 1."), site.post("Bob", "item 2.")
    late.listed = late.in_tree = False
    site.clock.sleep(60)
    site.post("Dee", "item 3.")
    assert numbered(bot.read()) == [(2, 1), (3, 3)]
    first.deleted = late.listed = True
    site.post("Eve", "item 4.")
    bot.restart()
    assert numbered(bot.read()) == [(4, 2), (5, 4)]
    assert numbered(bot.read(thorough=True)) == [(4, 2), (3, 3), (5, 4)]


def test_an_ordinary_poll_notices_a_recent_edit_deletion_removal_and_approval(site, bot):
    edited, deleted, removed, _ = (site.post("Ann", f"item {n}.") for n in range(4))
    bot.read()
    edited.write("item 7.")
    deleted.deleted = removed.removed = True
    batch = bot.read()
    assert (numbered(batch), set(batch.gone)) == ([(2, 7)], {deleted.name, removed.name})
    idle = bot.read()
    assert (idle.messages, idle.gone) == ((), ())
    removed.removed = False
    assert numbered(bot.read()) == [(4, 2)]


def test_a_removal_is_noticed_by_a_bot_that_is_no_moderator(site, bot):
    site.reddit.moderator = False
    removed = site.post("Ann", "item 1.")
    bot.read()
    removed.removed = True
    assert bot.read().gone == (removed.name,)


def test_a_comment_that_reddit_mislays_is_not_taken_for_deleted(site, bot):
    mislaid = site.post("Ann", "item 1.")
    bot.read()
    mislaid.listed = mislaid.in_tree = False
    assert bot.read().gone == ()
    sweep = bot.read(thorough=True)
    assert (sweep.whole, sweep.gone, numbers(sweep.messages)) == (True, (), [1])
    del site.reddit.items[mislaid.name]
    assert not bot.read(thorough=True).whole


def test_typing_the_placeholder_is_no_deletion(site, bot):
    site.post("Ann", "[deleted]")
    assert words(bot.read().messages[-1].runs) == "[deleted]"


def test_every_stub_of_a_wide_and_deep_tree_is_opened(site, bot):
    site.reddit.listed = 0
    wide, deep = MOST + PAGE + 5, 2 * DEEPEST + 5
    for number in range(wide + deep):
        site.clock.sleep(1)
        parent = site.thread if number < wide else site.reddit.all("t1")[-1]
        site.reddit.comment(parent, "Ann", f"item {number}.")
    assert numbers(bot.read().messages) == list(range(wide + deep))


def test_a_vote_pushed_off_the_subreddits_listing_is_found_in_the_tree(site, bot):
    site.reddit.listed = PAGE + 10
    bot.read()
    site.post("Ann", "item 1.")
    chatter(site, PAGE + 10)
    assert numbers(bot.read().messages) == [1]
    site.clock.sleep(30)
    bot.read()
    before = site.requests()
    assert (bot.read().messages, site.requests() - before) == ((), 1)


def test_a_message_pushed_out_of_the_inbox_by_replies_is_found(site, bot):
    site.reddit.listed = PAGE + 10
    bot.read_inbox()
    site.message("Ann", "item 1.", False)
    ours = site.post(BOT, "Day 1")
    for _ in range(PAGE + 10):
        site.reddit.comment(ours, "Bob", "item 2.")
    assert numbers(bot.read_inbox().messages) == [1]


def test_a_message_that_is_listed_late_still_comes_and_none_comes_twice(site, bot):
    late = site.message("Ann", "item 1.", False)
    late.listed = False
    site.clock.sleep(60)
    site.message("Bob", "item 2.", False)
    assert numbers(bot.read_inbox().messages) == [2]
    late.listed = True
    assert numbers(bot.read_inbox().messages) == [1]
    assert bot.read_inbox().messages == ()


def test_talk_in_a_group_chat_is_no_command(site, bot):
    site.message("Ann", "kill Bob", False).subject = "[group chat room]"
    assert bot.read_inbox().messages == ()


@pytest.mark.parametrize(
    ("typed", "own"),
    [
        ("Hm.\nVote: Bob", "Hm.\nVote: Bob"),
        ("**Hm.**  \n**Vote: Bob**", "Hm.\nVote: Bob"),
        ("Vote: u/Cid_the_Kid or /u/Bob", "Vote: Cid_the_Kid or Bob"),
        (r"Vote: \_Bob\_", "Vote: _Bob_"),
        ("> Vote: Bob\nstill the quote\n\nmine", "mine"),
        (">!Vote: Bob!< ~~Vote: Dee~~ `Vote: Eve` mine", "mine"),
        ("||Vote: Bob||", "||Vote: Bob||"),
    ],
)
def test_own_words(site, bot, typed, own):
    site.post("Ann", typed)
    aside = Mark.QUOTED | Mark.HIDDEN | Mark.STRUCK | Mark.CODE
    runs = bot.read().messages[-1].runs
    assert plain_text(run for run in runs if not run.marks & aside).strip() == own
