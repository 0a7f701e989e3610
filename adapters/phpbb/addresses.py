"""The addresses of topics and posts."""

import re

from adapters.page import parameter
from adapters.web import web_address

SCRIPT = "viewtopic.php"
EXAMPLE = "https://forum.example.org/viewtopic.php?t=123"
SESSION_ID = re.compile(r"(?<=[?&])sid=[0-9a-f]{32}&|[?&]sid=[0-9a-f]{32}(?!&)")


def locate(url: str) -> tuple[str, str]:
    """Return the board's address, ending in "/", and the topic's id."""
    url = url.strip().replace("&amp;", "&")
    parts = web_address(url, EXAMPLE)
    folder, _, script = parts.path.rpartition("/")
    topic = parameter(url, "t")
    if script == SCRIPT and re.fullmatch(r"[1-9][0-9]*", topic):
        return f"{parts.scheme}://{parts.netloc}{folder}/", topic
    kind = "one post" if script == SCRIPT and parameter(url, "p") else "no phpBB topic"
    raise ValueError(
        f"this address names {kind}. Open the topic, click its title and copy that address, "
        f"which looks like {EXAMPLE}"
    )


def post_link(base: str, post: int) -> str:
    return f"{base}{SCRIPT}?p={post}#p{post}"


def without_session(url: str) -> str:
    return SESSION_ID.sub("", url)
