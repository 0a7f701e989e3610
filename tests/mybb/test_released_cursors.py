"""Running games hold cursors like these. Never edit them."""

from tests.contract.bot import numbers

THREAD_CURSOR = (
    '{"post":"2","time":1799064119.0,"page":1,"rank":1,"count":0,"unapproved":{},'
    '"unapproved_pages":{},"withheld":[],"digests":{"1":1553551496,"2":3475468972},'
    '"notes":{"rules":{"2":[1799064120]},"newest":2,"unmarked":false,'
    '"recent":{"1":1799064000,"2":1799064060},"reused":[]}}'
)
INBOX_CURSOR = '{"stored":[1],"as_of":1799064118,"behind":false}'


def test_a_thread_is_read_on_and_a_merged_post_keeps_its_id_and_its_time(site, bot):
    for number in (1, 2, 3):
        site.clock.sleep(60)
        site.post("Ann", f"This is item {number}.")
    batch = bot.channel.read_thread(bot.thread, THREAD_CURSOR, None, thorough=False)
    assert [one.id for one in batch.messages] == ["2", "2.1.1799064120", "2.2.1799064180"]
    assert [one.time.timestamp() - 1799064000 for one in batch.messages] == [60, 120, 180]


def test_the_inbox_is_read_on(site, bot):
    for number in (1, 2):
        site.message("Ann", f"This is item {number}.", False)
    assert numbers(bot.channel.read_inbox(INBOX_CURSOR).messages) == [2]
