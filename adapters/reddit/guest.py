"""Read a thread with no account: from what someone saved, or with an app's id and secret."""

import json
import logging
import os
import re
from collections.abc import Callable
from contextlib import closing

from bs4 import BeautifulSoup, Tag

from adapters.channel import Refused, Unavailable
from adapters.clock import Clock
from adapters.page import attribute
from adapters.reddit.addresses import HOME, LOOPBACK, REDDIT, locate
from adapters.reddit.things import COMMENT, NOBODY, POST, STUB, things_in
from parsing.message import Message

LISTING = re.compile(r'\s*(\[\s*)?\{\s*("kind"\s*:\s*"Listing"|"data"\s*:\s*\{)')
PAGE = re.compile(r'<div[^<>]* data-fullname="t[13]_|<shreddit-')
VARIABLES = ("REDDIT_CLIENT_ID", "REDDIT_CLIENT_SECRET")
HOW_TO_SAVE = (
    "While logged in, save the post's page from old.reddit.com with every comment loaded, or its "
    'address with ".json?limit=500" added, and count that file.'
)
log = logging.getLogger(__name__)


def recognises(address: str) -> bool:
    return bool(HOME.match(address) or LOOPBACK.match(address))


def recognises_page(text: str) -> bool:
    return bool(PAGE.search(text) if text.lstrip().startswith("<") else LISTING.match(text))


def read_as_guest(
    url: str, clock: Clock, first: int, progress: Callable[[int, int], None]
) -> list[Message]:
    """All of it, whatever `first` is, since a comment's number rests on all before it."""
    site, post = locate(url)
    client_id, secret = (os.environ.get(name) for name in VARIABLES)
    if not (client_id and secret):
        raise Refused(
            f"Reddit shows nothing to a program with no credentials. {HOW_TO_SAVE} "
            f"If you have an approved app, set {' and '.join(VARIABLES)} instead."
        )
    from adapters.reddit.api import Api, Login
    from adapters.reddit.reading import read_thread

    with closing(Api(site, Login(client_id, secret), clock)) as api:
        messages = list(read_thread(api, post, "", None, False).messages)
    progress(len(messages), len(messages))
    return messages


def read_saved_page(text: str) -> tuple[str, list[Message]]:
    """It gives no thread id: each file is numbered from 1, so two must not be joined."""
    things = things_in(_as_json(text) if text.lstrip().startswith("<") else _parse(text))
    written = {one.name: one for one in things if one.in_thread}
    posts = {one.post for one in things if one.kind != STUB}
    if not written or len(posts) > 1:
        raise Unavailable(f"this is not the comments of one Reddit post. {HOW_TO_SAVE}")
    if gaps := sum(one.kind == STUB for one in things):
        log.warning(
            "The saved thread leaves comments out (places: %d), so votes may be missing. %s",
            *(gaps, HOW_TO_SAVE),
        )
    numbered = enumerate(sorted(written.values(), key=lambda one: one.time), 1)
    return "", [one.message(REDDIT, number=n) for n, one in numbered if not one.hidden]


def _parse(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Unavailable(f"this Reddit listing is not valid JSON: {error}") from None


def _as_json(html: str) -> list[object]:
    """A page of old.reddit.com. The newer site loads comments only as they are scrolled to."""
    soup = BeautifulSoup(html, "lxml")
    if not (post := soup.select_one("#siteTable > .thing.link[data-fullname]")):
        raise Unavailable(f"only a post's page from old.reddit.com can be read. {HOW_TO_SAVE}")
    stubs = soup.select(".commentarea :is(.morecomments, .deepthread)")
    things = [post, *soup.select(".commentarea .thing.comment")]
    return [
        *(_thing(tag, post, place) for place, tag in enumerate(things)),
        *({"kind": STUB, "data": {"name": ""}} for _ in stubs),
    ]


def _thing(tag: Tag, post: Tag, place: int) -> object:
    time = tag.select_one(":scope > .entry .tagline time[datetime]")
    body = tag.select_one(":scope > .entry .usertext-body > .md")
    classes = tag.get_attribute_list("class")
    data = {
        "name": attribute(tag, "data-fullname") or f"{COMMENT}_{place}",  # a deleted one has none
        "created_utc": time and attribute(time, "datetime"),
        "author": attribute(tag, "data-author") or NOBODY,
        "author_fullname": attribute(tag, "data-author-fullname"),
        "body": body.get_text().strip() if body else "",
        "body_html": str(body or ""),
        "subreddit": attribute(post, "data-subreddit"),
        "link_id": attribute(post, "data-fullname"),
        "is_self": "self" in classes,
        "banned_by": "spam" in classes,
    }
    return {"kind": POST if tag is post else COMMENT, "data": data}
