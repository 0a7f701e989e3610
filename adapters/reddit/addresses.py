"""The address of a post, and the servers that go with it."""

import re
from typing import NamedTuple

REDDIT = "https://www.reddit.com"
HOME = re.compile(r"https?://(?:(?:\w+\.)?reddit\.com|redd\.it)(?=/|$)", re.I)
# A stand-in for Reddit may listen here. No other host is ever given the credentials.
LOOPBACK = re.compile(r"https?://127\.0\.0\.1:\d+(?=/r/\w+/comments/)")
POST = re.compile(r"(?:/comments|//redd\.it)/([a-z0-9]+)(?:[/?#.]|$)", re.I)
NAME = re.compile(r"[A-Za-z0-9_-]{3,20}")


class Location(NamedTuple):
    site: str
    post: str  # the id, without "t3_"


def locate(address: str) -> Location:
    local, post = LOOPBACK.match(address), POST.search(address)
    if not (post and (local or HOME.match(address))):
        raise ValueError(
            f"give the post's full address, such as {REDDIT}/r/example/comments/1abc23/title/ "
            "(open a share link in a browser to get it)"
        )
    return Location(local[0] if local else REDDIT, post[1].lower())


def api_address(site: str) -> str:
    return "https://oauth.reddit.com" if site == REDDIT else site
