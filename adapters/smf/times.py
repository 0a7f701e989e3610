"""Read when a post or a private message was written."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from bs4 import Tag

from adapters.channel import Refused, Unavailable
from adapters.http.page import Page, tag_text
from adapters.smf.settings import ADVICE
from adapters.wall_clock import TIME, WallClock, latest_moment

UNIX_TIME = re.compile(r"\b(\d{10})\W*$")
DAYS_AGO = {"Today": 0, "Yesterday": 1}


def exact_time(stamp: Tag | None) -> datetime | None:
    """Return the time that an element ends with, if it is in the bot's own format."""
    found = UNIX_TIME.search(tag_text(stamp)) if stamp else None
    return datetime.fromtimestamp(int(found[1]), UTC) if found else None


def time_of(stamp: Tag | None, page: Page) -> datetime:
    """Return the exact time, or else the end of the minute, for a run that changes no setting."""
    if exact := exact_time(stamp):
        return exact
    now = page.soup.select_one("#upper_section time")
    text = tag_text(stamp).rpartition(": ")[2] if stamp else ""
    days_ago, time = DAYS_AGO.get(text.partition(" ")[0]), TIME.search(text)
    if now is None or time is None:
        raise Refused(ADVICE)
    if days_ago is not None:  # so take today's date, and go back from there
        text = TIME.sub(time[0], tag_text(now))
    try:
        clock = WallClock.of(tag_text(now), page.date)
        minute = replace(clock, now=clock.now + timedelta(days_ago or 0)).minute(text)
    except Unavailable:
        raise Refused(ADVICE) from None
    return latest_moment(minute - timedelta(days_ago or 0), page.date)
