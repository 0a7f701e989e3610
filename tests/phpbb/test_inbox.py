"""Following the inbox on the stand-in."""

import pytest

from adapters.channel import Refused, Unavailable
from adapters.phpbb.folders import DATE_FORMAT
from tests.phpbb.letters import texts
from tests.web_server import Response


def write(site, count):
    pms = []
    for _ in range(count):
        site.clock.sleep(10)
        pms.append(site.add_pm("Ann", "ModBot", f"message {len(site.pms)}"))
    return pms


def test_a_long_inbox_is_read_whole_and_then_polled_with_one_request(site, bot):
    pms = write(site, 30)
    whole = bot.read_inbox("")
    assert [(m.id, m.time) for m in whole.messages] == [(str(pm.id), pm.time) for pm in pms]
    assert texts(whole) == [pm.html for pm in pms]
    site.server.requests.clear()
    assert bot.read_inbox(whole.cursor).messages == ()
    assert len(site.server.requests) == 1


def test_messages_of_one_second_do_not_fall_between_pages(site, bot):
    write(site, 5)
    site.clock.sleep(10)
    for name in ("Bob", "Fay"):
        site.add_pm(name, "ModBot", f"from {name}")
    write(site, 24)
    assert texts(bot.read_inbox("")) == [pm.html for pm in site.pms]


def test_as_of_stays_back_while_the_pages_leave_a_message_out(site, bot):
    pms = [site.add_pm("Ann", "ModBot", "the same") for _ in range(26)]
    site.clock.sleep(60)
    batch = bot.read_inbox("")
    assert len(batch.messages) < len(pms)
    assert batch.as_of <= pms[0].time


def test_a_withdrawn_message_is_passed_over(site, bot):
    withdrawn, kept = write(site, 2)
    withdrawn.withdrawn = True
    assert texts(bot.read_inbox("")) == [kept.html]


@pytest.mark.parametrize(("arriving", "left"), [(2, 2), (6, 0)])
def test_a_full_inbox_loses_its_oldest_stored_messages(site, bot, arriving, left):
    site.inbox_limit = 4
    old = write(site, 4)
    before = bot.read_inbox("")
    new = write(site, arriving)
    site.clock.sleep(60)
    after = bot.read_inbox(before.cursor)
    assert texts(after) == [pm.html for pm in new]
    assert [pm.folder for pm in old] == ["deleted"] * (4 - left) + ["inbox"] * left
    assert after.as_of > new[-1].time


def test_nothing_is_deleted_before_it_is_stored(site, bot):
    site.inbox_limit = 2
    old = write(site, 2)
    bot.read_inbox("")  # and then a crash
    [held] = write(site, 1)
    site.clock.sleep(60)
    first = bot.read_inbox("")
    assert texts(first) == [pm.html for pm in old]
    assert [pm.folder for pm in site.pms] == ["inbox", "inbox", "held"]
    assert first.as_of <= held.time
    assert texts(bot.read_inbox(first.cursor)) == [held.html]


def test_a_failure_after_the_release_loses_nothing(site, bot):
    site.inbox_limit = 2
    write(site, 2)
    before = bot.read_inbox("")
    [held] = write(site, 1)
    site.server.on("release=1", Response(status=502), after=True, times=3)
    with pytest.raises(Unavailable):
        bot.read_inbox(before.cursor)
    assert texts(bot.read_inbox(before.cursor)) == [held.html]


def test_a_message_that_someone_releases_behind_the_first_page_is_found(site, bot):
    late, *_ = write(site, 30)
    late.folder = "elsewhere"
    before = bot.read_inbox("")
    late.folder = "inbox"
    assert texts(bot.read_inbox(before.cursor)) == [late.html]


def test_a_full_inbox_that_cannot_be_cleared_is_reported(site, bot):
    site.inbox_limit, site.accounts["ModBot"].deletes_pms = 1, False
    write(site, 1)
    before = bot.read_inbox("")
    write(site, 1)
    with pytest.raises(Refused, match="inbox is full"):
        bot.read_inbox(before.cursor)


def test_read_only_changes_nothing_and_guesses_no_time(fake, site):
    site.inbox_limit = 1
    bot = fake.channel(read_only=True)
    write(site, 1)
    with pytest.raises(Refused, match=DATE_FORMAT):
        bot.read_inbox("")

    site.accounts["ModBot"].date_format = DATE_FORMAT
    before = bot.read_inbox("")
    write(site, 1)
    after = bot.read_inbox(before.cursor)

    assert (after.messages, after.as_of) == ((), before.as_of)
    assert [r.get("mode") for r in site.server.requests if r.method == "POST"] == ["login"]


def test_an_old_cursor_learns_that_messages_after_it_may_be_gone(site, bot):
    site.inbox_limit = 2
    write(site, 1)
    old = latest = bot.read_inbox("")
    for _ in range(4):
        write(site, 1)
        latest = bot.read_inbox(latest.cursor)
        assert not latest.may_lack
    assert bot.read_inbox(old.cursor).may_lack
