"""The threads that `count` reads: an address, saved pages, or saved JSON."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator

from adapters.channel import ChannelError
from adapters.clock import SystemClock
from adapters.markdown import read_markdown
from adapters.phpbb.guest import read_as_guest, read_saved_page
from daemon.counting import Posting
from daemon.mistakes import Mistake, read_text
from daemon.tables import Table, validate
from engine.ballot import Post
from parsing.message import Message

UNDATED = datetime(2000, 1, 1, tzinfo=UTC)


def post_number(value: object) -> object:
    """People and pages write "#1,000"."""
    return re.sub(r"^#|[,\s]", "", value.strip()) if isinstance(value, str) else value


class SavedPost(BaseModel):
    number: Annotated[int | None, BeforeValidator(post_number)] = None
    author: str | None
    time: datetime = UNDATED
    html: str | None = None
    text: str | None = None  # Markdown
    link: str = ""


def _posting(post: SavedPost, place: int) -> Posting:
    time = post.time if post.time.tzinfo else post.time.replace(tzinfo=UTC)
    where = Post(time, place if post.number is None else post.number, post.link)
    return Posting(
        post.author or "",
        where,
        read_markdown(post.text) if post.text and not post.html else post.html or "",
    )


def _postings(messages: Iterable[Message]) -> list[Posting]:
    return [
        Posting(one.author.name, Post(one.time, one.number, one.link), one.runs) for one in messages
    ]


class SavedPosts(Table):
    posts: list[SavedPost]


class Thread(NamedTuple):
    source: str
    postings: list[Posting]
    keys: dict[str, Any]  # of a game file


Progress = Callable[[int, int], None]  # posts read, and how many there are


def read_threads(sources: list[str], first: int, progress: Progress) -> Iterator[Thread]:
    """Saved pages of one topic that are named in a row make one thread."""
    read = (_read(source, first, progress) for source in sources)
    for _, group in groupby(read, key=lambda pair: pair[0] or object()):
        thread, *more = (thread for _, thread in group)
        if more:
            by_number = {one.post.number: one for page in (thread, *more) for one in page.postings}
            postings = sorted(by_number.values(), key=lambda one: (one.post.time, one.post.number))
            thread = thread._replace(postings=postings)
        yield thread


def _read(source: str, first: int, progress: Progress) -> tuple[str, Thread]:
    """A saved page comes with the id of its topic."""
    try:
        if re.match(r"https?://", source, re.I):
            messages = read_as_guest(source, SystemClock(), first, progress)
            return "", Thread(source, _postings(messages), {})
        text = read_text(Path(source))
        if text.lstrip().startswith("<"):
            topic, messages = read_saved_page(text)
            return topic, Thread(source, _postings(messages), {})
    except (ChannelError, ValueError) as error:
        raise Mistake(f"{source}: {error}") from error
    try:
        return "", from_json(json.loads(text), source)
    except (ValueError, RecursionError) as error:
        raise Mistake(f"{source}: this is no saved page, and no valid JSON: {error}") from error


def from_json(data: object, source: str) -> Thread:
    if not isinstance(data, dict):
        raise Mistake(f'{source}: a saved thread is a JSON object, as in {{"posts": [...]}}')
    keys = dict(data)
    given = {"posts": keys.pop("posts")} if "posts" in keys else {}
    posts = validate(SavedPosts, given, Path(source)).posts
    for place, post in enumerate(posts, 1):
        if post.html is None and post.text is None:
            raise Mistake(
                f'{source}: posts[{place}]: give the post as "html", or as Markdown "text"'
            )
    postings = [_posting(post, place) for place, post in enumerate(posts, 1)]
    if all(post.number is not None for post in posts):
        postings.sort(key=lambda one: one.post.number or 0)
    return Thread(source, postings, keys)
