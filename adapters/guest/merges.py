"""Take apart the posts that MyBB joins, since a vote must not be lost for being one's second.

MyBB adds a reply to the thread's last post, if that is by the same member and under an hour old.
So lines that are added to the last post are taken as a new post, with the same number.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from zlib import crc32

from pydantic import BaseModel

from parsing.message import Message, Run, plain_text

SOFTWARE = "mybb"  # begins the name of its description, in lower case


class Merges(BaseModel):
    """Where posts were joined. It is part of a stored cursor, so keep the field names."""

    last_id: str = ""  # of the thread's last post
    last_length: int = 0  # of its text
    last_digest: int = 0
    joins: dict[str, list[int]] = {}  # by a post's id, how much text stands before each join

    def after(self, posts: list[Message]) -> "Merges":
        """Return what is known once these posts, which end with the thread's last, are read."""
        joins = dict(self.joins)
        for post in posts:
            if post.id == self.last_id and self._has_gained_lines(_text(post)):
                joins[post.id] = [*joins.get(post.id, []), self.last_length]
        text = _text(posts[-1])
        return Merges(
            last_id=posts[-1].id, last_length=len(text), last_digest=_digest(text), joins=joins
        )

    def _has_gained_lines(self, text: str) -> bool:
        old, new = text[: self.last_length], text[self.last_length :]
        return _digest(old) == self.last_digest and new.lstrip(" ").startswith("\n")

    def apart(self, posts: Iterable[Message]) -> Iterator[Message]:
        """Yield the posts, and each part of a joined one by itself."""
        for post in posts:
            starts = [0, *self.joins.get(post.id, [])]
            ends = [*starts[1:], len(plain_text(post.runs))]
            for part, (start, end) in enumerate(zip(starts, ends, strict=True)):
                part_id = f"{post.id}+{part}" if part else post.id
                yield replace(post, id=part_id, runs=tuple(_stretch(post.runs, start, end)))


def _text(post: Message) -> str:
    return plain_text(post.runs).rstrip()


def _digest(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def _stretch(runs: Iterable[Run], start: int, end: int) -> Iterator[Run]:
    """Yield the runs that hold the text between two places in it."""
    place = 0
    for run in runs:
        if text := run.text[max(start - place, 0) : max(end - place, 0)]:
            yield replace(run, text=text)
        place += len(run.text)
