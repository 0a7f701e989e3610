"""Following a topic on the stand-in."""

import json
from datetime import timedelta

import pytest

from tests.phpbb.letters import texts
from tests.web_server import Response


def chatter(site, topic, count):
    posts = []
    for _ in range(count):
        site.clock.sleep(60)
        posts.append(site.add_post(topic, "Ann", f"post {len(topic.posts)}"))
    return posts


def read(bot, topic, after=None, since=None, thorough=False):
    return bot.read_thread(str(topic.id), after.cursor if after else "", since, thorough)


@pytest.mark.parametrize("length", [1, 10, 11, 20, 95])
def test_a_topic_is_read_whole_and_then_polled_with_one_request(site, topic, bot, length):
    chatter(site, topic, length - 1)
    whole = read(bot, topic)
    assert [int(m.id) for m in whole.messages] == [post.id for post in topic.posts]
    site.server.requests.clear()
    assert read(bot, topic, whole).messages == ()
    assert len(site.server.requests) == 1
    news = chatter(site, topic, 12)
    assert texts(read(bot, topic, whole)) == [post.html for post in news]


@pytest.mark.parametrize("reader", ["ModBot", "PlainBot"])
def test_a_held_post_is_read_once_it_is_approved(fake, site, topic, reader):
    bot = fake.channel(reader)
    dawn = chatter(site, topic, 25)[-1].time
    held = site.add_post(topic, "Bob", "late vote", "unapproved")
    site.add_post(topic, "Bob", "spam", "deleted")
    chatter(site, topic, 25)
    before = read(bot, topic)
    still_held = read(bot, topic, before, dawn)
    assert not {"late vote", "spam"} & {*texts(before), *texts(still_held)}

    held.state = "visible"

    after = read(bot, topic, still_held, dawn)
    assert "late vote" in texts(after)
    assert min(message.time for message in after.messages) >= dawn
    site.server.requests.clear()
    assert read(bot, topic, after, dawn).messages == ()
    assert len(site.server.requests) == 1


def test_a_held_post_that_is_thrown_out_is_forgotten(site, topic, bot):
    held = site.add_post(topic, "Bob", "spam", "unapproved")
    chatter(site, topic, 25)
    before = read(bot, topic)
    topic.posts.remove(held)
    after = read(bot, topic, before, site.clock.now())
    site.server.requests.clear()
    assert read(bot, topic, after).messages == ()
    assert len(site.server.requests) == 1


def test_a_thorough_read_finds_what_leaves_the_count_unchanged(fake, site, topic):
    bot = fake.channel("PlainBot")
    posts = chatter(site, topic, 40)
    posts[15].state = "unapproved"
    before = read(bot, topic)
    posts[15].state, posts[16].state = "visible", "deleted"
    again = read(bot, topic, before, posts[12].time, thorough=True)
    assert texts(again) == [post.html for post in posts[12:] if post is not posts[16]]


@pytest.mark.parametrize("reader", ["ModBot", "PlainBot"])
@pytest.mark.parametrize("for_good", [True, False])
def test_the_newest_post_may_be_deleted(fake, site, topic, reader, for_good):
    bot = fake.channel(reader)
    last = chatter(site, topic, 20)[-1]
    before = read(bot, topic)
    last.state = "deleted"
    if for_good:
        topic.posts.remove(last)
    [new] = chatter(site, topic, 1)
    assert [m.id for m in read(bot, topic, before, last.time).messages] == [str(new.id)]


def test_no_post_slips_between_pages_that_shift_during_a_read(fake, site, topic):
    posts = chatter(site, topic, 30)
    for post in posts[:3]:
        post.state = "unapproved"

    def approve():
        for post in posts[:3]:
            post.state = "visible"

    site.server.on("start=999", after=True, effect=approve, times=1)
    assert texts(read(fake.channel("PlainBot"), topic))[1:] == [post.html for post in posts]


def test_as_of_is_before_a_post_made_while_the_page_was_on_its_way(site, topic, bot):
    def slow():
        site.add_post(topic, "Ann", "in the nick of time")
        site.clock.sleep(20)

    site.server.on("viewtopic", after=True, effect=slow)
    batch = read(bot, topic)
    assert texts(batch) == ["Welcome."]
    assert topic.posts[-1].time - timedelta(seconds=5) < batch.as_of <= topic.posts[-1].time


def test_an_edit_on_the_last_page_is_noticed_by_an_idle_poll(site, topic, bot):
    posts = chatter(site, topic, 25)
    before = read(bot, topic)
    posts[-2].html = "second thoughts"
    site.server.requests.clear()
    after = read(bot, topic, before, posts[0].time)
    assert (texts(after), after.whole, len(site.server.requests)) == (["second thoughts"], False, 1)
    assert read(bot, topic, after, posts[0].time).messages == ()


@pytest.mark.parametrize("which", [3, -1])
def test_a_moderator_is_told_of_a_soft_deletion(site, topic, bot, which):
    posts = chatter(site, topic, 25)
    before = read(bot, topic)
    posts[which].state = "deleted"
    after = read(bot, topic, before, posts[0].time, thorough=which >= 0)
    assert after.gone == (str(posts[which].id),)


def test_a_post_sent_back_for_approval_is_not_taken_for_deleted(site, topic, bot):
    posts = chatter(site, topic, 25)
    site.add_post(topic, "Bob", "never shown", "unapproved")
    batch, wholes = read(bot, topic), []
    for state in ("visible", "unapproved", "unapproved", "visible"):
        posts[3].state = state
        batch = read(bot, topic, batch, posts[0].time, thorough=True)
        wholes.append((batch.whole, batch.gone, posts[3].html in texts(batch)))
    assert wholes == [(True, (), True), (False, (), False), (False, (), False), (True, (), True)]


def test_a_cursor_may_lack_keys(site, topic, bot):
    first = topic.posts[0]
    cursor = {"time": int(first.time.timestamp()), "post": first.id, "count": 1, "unapproved": {}}
    chatter(site, topic, 1)
    assert texts(bot.read_thread(str(topic.id), json.dumps(cursor), None, False)) == ["post 1"]


def test_a_rate_limit_in_the_middle_of_a_long_read_is_sat_out(site, topic, bot):
    chatter(site, topic, 15)
    began = site.clock.now()
    site.server.on("start=0&", Response("", 429, [("Retry-After", "40")]))
    assert len(read(bot, topic).messages) == 16
    assert site.clock.now() - began >= timedelta(seconds=40)


def test_a_lock_is_noticed_though_no_post_has_changed(site, topic, bot):
    batch = read(bot, topic)
    for locked in (False, True, True, False):
        topic.locked = locked
        batch = read(bot, topic, batch)
        assert batch.locked is locked


def test_a_whole_page_may_go_and_leave_the_last_page_as_it_was(site, topic, bot):
    chatter(site, topic, 34)
    before = read(bot, topic, read(bot, topic))
    del topic.posts[1:11]
    swept = read(bot, topic, before, thorough=True)
    assert [int(m.id) for m in swept.messages] == [post.id for post in topic.posts]
    site.server.requests.clear()
    assert (read(bot, topic, swept).messages, len(site.server.requests)) == ((), 1)
