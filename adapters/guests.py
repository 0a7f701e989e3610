"""What the forums share in reading a thread with no account, as `mafiad count` does."""

import re
from datetime import UTC, datetime

from adapters.channel import Refused

PAGE_PAUSE = 0.25  # seconds between pages, to be polite
# The time given to a post whose page shows no exact one. Such posts go by their numbers.
UNDATED = datetime(2000, 1, 1, tzinfo=UTC)
JSON_START = re.compile(r"\s*\{")  # tells a saved API answer from a saved HTML page


def guest_refused_error(why: object) -> Refused:
    """Return the error for a site that shows a guest no posts."""
    return Refused(
        f"a guest is shown no posts at this address ({why}). If it is for members or browsers "
        "only, save its pages from your browser and count those."
    )
