"""The addresses of topics and posts, and the names of accounts."""

import re
from urllib.parse import urlsplit

EXAMPLE = "https://forum.example.org/t/lighthouse-mafia/123"
# The slug may be left out, and is never a number, so /t/123/4 is post 4 of topic 123.
TOPIC = re.compile(r"(.*?/)t/(?:(?!\d+/)[^/]+/)?([1-9][0-9]*)(?:/(?:\d+|last|print))?(?:\.json|/)?")
USERNAME = re.compile(r"\w[\w.-]{0,59}")


def locate(url: str) -> tuple[str, str]:
    """Return the forum's address, ending in "/", and the topic's id."""
    try:
        parts = urlsplit(url.strip())
        on_the_web = parts.scheme in {"http", "https"} and parts.hostname and parts.port != 0
    except ValueError:
        on_the_web = False
    if on_the_web and "@" in parts.netloc:
        raise ValueError("take the name and password out of the address")
    if not (on_the_web and (found := TOPIC.fullmatch(parts.path))):
        raise ValueError(
            "this address names no Discourse topic. Open the topic and copy its address, "
            f"which looks like {EXAMPLE}"
        )
    return f"{parts.scheme}://{parts.netloc.lower()}{found[1]}", found[2]


def username(name: str) -> str:
    if not USERNAME.fullmatch(name):
        raise ValueError('give the name that follows "@" in a mention, such as "ModBot"')
    return name


def post_link(base: str, topic: int, number: int) -> str:
    return f"{base}t/{topic}/{number}"
