"""Times to the minute, in whatever zone and format an account has."""

from datetime import UTC, datetime

import pytest

from adapters.channel import Unavailable
from adapters.wall_clock import WallClock, latest_moment

NOW = datetime(2027, 3, 4, 23, 50, 59, tzinfo=UTC)


@pytest.mark.parametrize(
    ("now", "then"),
    [
        ("Current time: 03-04-2027, 11:50 PM", "03-02-2027, 12:07 PM"),
        ("05.03.27, 05:35", "02.03.27, 17:52"),
        ("Thursday, March 4th, 2027, 11:50 am", "Tuesday, March 2nd, 2027, 12:07 am"),
        ("5th March, 2027 at 01:50 PM", "3rd March, 2027 at 02:07 AM"),
        ("2027-03-04, 23:51", "2027-03-02, 12:07"),
    ],
)
def test_the_zone_and_the_format_come_from_the_pages_own_time(now, then):
    assert WallClock.of(now, NOW).minute(then) == datetime(2027, 3, 2, 12, 7, tzinfo=UTC)


@pytest.mark.parametrize("yesterday", ["03-02-2027, 09:00", "02-03-2027, 09:00"])
def test_on_a_day_that_reads_both_ways_a_date_is_taken_to_be_recent(yesterday):
    clock = WallClock.of("03-03-2027, 23:50", NOW.replace(day=3))
    assert clock.minute(yesterday) == datetime(2027, 3, 2, 9, tzinfo=UTC)


@pytest.mark.parametrize("now", ["", "Thursday, 23:50", "03-04-2027", "03-09-2027, 23:50"])
def test_a_time_that_is_not_the_present_is_an_error(now):
    with pytest.raises(Unavailable, match="date format"):
        WallClock.of(now, NOW)


def test_a_message_gets_the_last_second_that_it_can_have_had():
    minute = NOW.replace(second=0)
    assert latest_moment(minute, NOW.replace(minute=55)) == NOW
    assert latest_moment(minute, NOW.replace(second=20)) == NOW.replace(second=20)
