"""Read a topic with no account: from the site, or from a page or JSON that someone saved."""

import json
import re
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime

from bs4 import BeautifulSoup, Tag

from adapters.channel import Refused, Unavailable
from adapters.clock import Clock
from adapters.discourse.addresses import locate, post_link
from adapters.discourse.api import Api
from adapters.discourse.markup import read_cooked
from adapters.discourse.shapes import Post, Posts
from adapters.discourse.topic import Window
from adapters.guests import JSON_START, PAUSE, turned_away
from adapters.page import attribute, words
from adapters.web import Site
from parsing.message import Message, Person

PAGE_SIGN = re.compile(r"""<[^<>]*(id=["']data-preloaded|class=["'][^"'<>]*crawler-post)""")
NO_POSTS = "this file has no Discourse posts; save the topic's address with /print added"


def recognises(address: str) -> bool:
    try:
        return bool(locate(address))
    except ValueError:
        return False


def recognises_page(text: str) -> bool:
    return '"post_stream"' in text if JSON_START.match(text) else bool(PAGE_SIGN.search(text))


def read_as_guest(
    url: str, clock: Clock, first: int, progress: Callable[[int, int], None]
) -> list[Message]:
    """From the end back, so that a late day of a long game costs only its own posts."""
    base, topic = locate(url)

    def far_enough(post: Post) -> bool:
        progress(len(window.posts), window.topic.posts_count)
        if post.post_number > max(first, 1):
            clock.sleep(PAUSE)
        return post.post_number <= first

    with closing(Site(base, clock)) as site:
        try:
            window = Window(Api(site, clock), topic)
        except Refused as error:
            raise turned_away(error) from None
        window.extend(far_enough)
    return [post.message(base) for post in window.posts if post.visible]


def read_saved_page(text: str) -> tuple[str, list[Message]]:
    """The topic's id, and its posts. They have links if the page says where it came from."""
    try:
        return _from_json(text, "") if JSON_START.match(text) else _from_html(text)
    except (ValueError, TypeError, LookupError, RecursionError):
        raise Unavailable(NO_POSTS) from None


def _from_json(text: str, base: str) -> tuple[str, list[Message]]:
    posts = Posts.model_validate_json(text).post_stream.posts
    messages = [post.message(base) for post in posts if post.visible]
    return str(posts[0].topic_id), messages


def _from_html(html: str) -> tuple[str, list[Message]]:
    page = BeautifulSoup(html, "lxml")
    base = topic = ""
    with suppress(ValueError):
        base, topic = locate(attribute(_one(page, "link[rel=canonical]"), "href"))
    # A browser gets the topic as JSON in the page: in an attribute, or lately in a script.
    if holder := page.select_one("#data-preloaded"):
        loaded = json.loads(attribute(holder, "data-preloaded") or holder.get_text())
        for key in loaded:
            if re.fullmatch(r"topic_\d+", key):
                return _from_json(loaded[key], base)
    # The print view, and what a crawler gets, are plain HTML.
    if not (boxes := page.select(".crawler-post[id^=post_]")):
        raise Unavailable(NO_POSTS)
    return topic, [message for box in boxes if (message := _printed(box, base, topic)).runs]


def _printed(box: Tag, base: str, topic: str) -> Message:
    number = int(attribute(box, "id").removeprefix("post_"))
    name = words(_one(box, ".creator a"))
    return Message(
        str(number),
        Person(name.lower(), name),
        datetime.fromisoformat(attribute(_one(box, "time"), "datetime")).astimezone(UTC),
        read_cooked(_one(box, ".post").decode_contents()),
        number=number,
        link=post_link(base, int(topic), number) if base else "",
    )


def _one(parent: Tag, selector: str) -> Tag:
    if (tag := parent.select_one(selector)) is None:
        raise ValueError(selector)
    return tag
