"""Read the addresses of topics."""

import re

from adapters.http.site import split_thread_address

SCRIPT = "index.php"
EXAMPLE = "https://forum.example.org/index.php?topic=123.0"
# With "search engine friendly URLs", the same address is index.php/topic,123.0.html.
# The number after the dot is how many posts come before the page.
TOPIC = re.compile(r"[?;&/]topic[=,]([1-9][0-9]*)(?:\.([0-9]*)|[;&#/]|$)")
BOARD = re.compile(r"[?;&/]board[=,]([0-9]+)")


def locate(url: str) -> tuple[str, str]:
    """Return the forum's address, ending in "/", and the topic's id.

    Raise ValueError, with advice for the host, if this is not a topic's address.
    """
    parts = split_thread_address(url, EXAMPLE)
    folder, _, rest = parts.path.partition(f"/{SCRIPT}")
    topic = TOPIC.search(f"{rest}?{parts.query}")
    if topic is None or folder.endswith(".php"):
        raise ValueError(
            "this address names no SMF topic. Open the topic from its board's list and copy that "
            f"address, which looks like {EXAMPLE}"
        )
    return f"{parts.scheme}://{parts.netloc}{folder.rstrip('/')}/", topic[1]
