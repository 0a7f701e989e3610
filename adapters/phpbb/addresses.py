"""Read and write the addresses of topics and posts."""

import re

from adapters.http.page import query_value
from adapters.http.site import split_thread_address

VIEW_TOPIC = "viewtopic.php"
EXAMPLE = "https://forum.example.org/viewtopic.php?t=123"
PAST_THE_END = 999_999_999  # a `start` that gives the last page
OLDEST_FIRST = {"st": "0", "sk": "t", "sd": "a"}  # whatever the account's own preferences
SESSION_ID = re.compile(r"(?<=[?&])sid=[0-9a-f]{32}&|[?&]sid=[0-9a-f]{32}(?!&)")


def locate(url: str) -> tuple[str, str]:
    """Return the board's address, ending in "/", and the topic's id.

    Raise ValueError, with advice for the host, if this is not a topic's address.
    """
    url = url.strip().replace("&amp;", "&")
    parts = split_thread_address(url, EXAMPLE)
    folder, _, script = parts.path.rpartition("/")
    topic = query_value(url, "t")
    if script == VIEW_TOPIC and re.fullmatch(r"[1-9][0-9]*", topic):
        return f"{parts.scheme}://{parts.netloc}{folder}/", topic
    what_it_names = "no phpBB topic"
    if script == VIEW_TOPIC and query_value(url, "p"):
        what_it_names = "one post"
    raise ValueError(
        f"this address names {what_it_names}. Open the topic, click its title and copy that "
        f"address, which looks like {EXAMPLE}"
    )


def topic_query(topic: str, start: int) -> dict[str, str | int]:
    """Return the query for the page of a topic that has `start` posts before it."""
    return {"t": topic, "start": start, **OLDEST_FIRST}


def post_link(base: str, post_id: int) -> str:
    """Return the address of a post on the board at `base`."""
    return f"{base}{VIEW_TOPIC}?p={post_id}#p{post_id}"


def without_session(url: str) -> str:
    """Return the address without any session id that the board has added to it."""
    return SESSION_ID.sub("", url)
