"""Lengths of time as people write them: "48h", "2 days", "1d 12h", "1 day and 30 minutes"."""

import re
from datetime import timedelta

UNITS = {
    name: seconds
    for names, seconds in {
        "w wk wks week weeks": 604800,
        "d day days": 86400,
        "h hr hrs hour hours": 3600,
        "m min mins minute minutes": 60,
        "s sec secs second seconds": 1,
    }.items()
    for name in names.split()
}
PART = re.compile(r"\s*(\d{1,9}(?:\.\d+)?)\s*([a-z]+)\s*,?\s*(?:and\s)?")
LONGEST = timedelta(days=366)


def read_duration(text: str) -> timedelta:
    words, place, seconds = text.lower(), 0, 0.0
    while (part := PART.match(words, place)) and part[2] in UNITS:
        seconds += float(part[1]) * UNITS[part[2]]
        place = part.end()
    if not place or place < len(words):
        raise ValueError(f'"{text}" is not a length of time; write "48h", "2 days" or "1d 12h"')
    if seconds > LONGEST.total_seconds():
        raise ValueError(f'"{text}" is over a year; write a shorter time')
    return timedelta(seconds=seconds)
