"""Read times that a site shows only to the minute, in the account's own zone and format."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from adapters.channel import Unavailable

TIME = re.compile(r"(\d{1,2}):(\d\d)(?::\d\d)?\s*(?:([ap])m\b)?", re.IGNORECASE)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
DATE_PART = re.compile(rf"\d+|\b(?:{'|'.join(MONTHS)})", re.IGNORECASE)
ORDERS = ("mdy", "dmy", "ymd")
ZONE_STEP = timedelta(minutes=15)  # every zone is a multiple of this from UTC
WIDEST_OFFSET = timedelta(hours=15)
LAST_SECOND = timedelta(seconds=59)


@dataclass(frozen=True)
class WallClock:
    """How one page writes its times. The account's zone can change, so make one for each page."""

    now: datetime
    offset: timedelta  # ahead of UTC
    orders: tuple[str, ...]  # of a date's parts. On a day such as 2 February, two of them fit

    @classmethod
    def of(cls, current_time: str, date: datetime) -> "WallClock":
        """Compare what a page says the time is with its Date header."""
        offsets = {}
        for order in ORDERS:
            shown = _as_if_utc(current_time, order)
            if shown and abs(shown - date) <= WIDEST_OFFSET:
                offsets[order] = round((shown - date) / ZONE_STEP) * ZONE_STEP
        if not offsets:
            raise _unreadable(current_time)
        return cls(date, next(iter(offsets.values())), tuple(offsets))

    def minute(self, text: str) -> datetime:
        """Return the start of the minute that a date and a time name."""
        readings = (_as_if_utc(text, order) for order in self.orders)
        minutes = [shown - self.offset for shown in readings if shown]
        past = [minute for minute in minutes if minute <= self.now + ZONE_STEP]
        if not past:
            raise _unreadable(text)
        return max(past)


def latest_moment(minute: datetime, seen: datetime) -> datetime:
    """Return the time to give a message of this minute, which was on a page dated `seen`.

    It is the latest that the message can have had. So it never counts before a deadline that it
    missed, and is never earlier than the `as_of` of a read that lacked it.
    """
    return min(minute + LAST_SECOND, seen)


def _as_if_utc(text: str, order: str) -> datetime | None:
    """Return the date and time in a text, or None if it has none with its parts in this order."""
    time = TIME.search(text)
    parts = DATE_PART.findall(TIME.sub(" ", text).lower())
    if not time or len(parts) != len(order):
        return None
    year, month, day = (parts[order.index(letter)] for letter in "ymd")
    hour = int(time[1])
    if half := time[3]:
        hour = hour % 12 + (12 if half.lower() == "p" else 0)
    try:
        month_number = MONTHS.index(month) + 1 if month in MONTHS else int(month)
        full_year = 2000 + int(year) if len(year) == 2 else int(year)
        return datetime(full_year, month_number, int(day), hour, int(time[2]), tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def _unreadable(text: str) -> Unavailable:
    return Unavailable(
        f'the site shows the time "{text}", which is not understood. In the bot\'s account, '
        "choose a date format with the day, the month and the year."
    )
