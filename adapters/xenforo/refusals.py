"""The ways in which a site says no."""

import re

from adapters.channel import Refused, Wait

WALL_MEND = (
    "Check the address. If a CAPTCHA or a browser check stands before the site, ask its admins to "
    "let the bot through."
)
FLOOD = re.compile(r"wait.* before performing this action", re.IGNORECASE)
SECONDS_IN = {"second": 1, "minute": 60, "hour": 3600}  # an add-on writes the longer ones
SPAN = re.compile(rf"(\d[\d,]{{0,8}}) ({'|'.join(SECONDS_IN)})")


def refusal(said: str) -> Refused | Wait:
    """The flood timer is an error like any other, and only its words tell it apart."""
    spans = SPAN.findall(said) if FLOOD.search(said) else []
    seconds = sum(int(count.replace(",", "")) * SECONDS_IN[unit] for count, unit in spans)
    return Wait(seconds) if seconds else Refused(f"the site says: {said}")
