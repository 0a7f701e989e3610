"""What a board that merges posts does in its `complete` and its `edited`."""

import re
from collections.abc import Callable, Collection, Mapping
from datetime import datetime
from typing import cast

from adapters.channel import Refused, TooLong
from adapters.forms.board import Notes
from adapters.merges import Merges, ShownPost
from adapters.postscripts import NO_ROOM
from parsing.message import Message

SEPARATOR = re.compile(r"(\s*(?<!\[align=center\])\[hr\]\s*)", re.IGNORECASE)
FOOTER = re.compile(r"\(ref \w+[^)]*\)\[/color\]")

ExactTimes = Callable[[Collection[str]], Mapping[str, datetime]]  # of the posts with these ids


def taken_apart(messages: list[Message], notes: Notes, exact_times: ExactTimes) -> list[Message]:
    """Return the pieces of some `ShownPost`s, and keep what was learned in the cursor's notes."""
    posts = sorted(cast(list[ShownPost], messages), key=lambda post: post.number or 0)
    ids = {id_ for post in posts for id_ in (post.id, post.next_id) if id_.isdecimal()}
    merges = Merges.model_validate(notes)
    pieces = merges.take_apart(posts, exact_times(ids))
    notes.update(merges.model_dump())
    return pieces


def with_letter_changed(
    source: str, post: str, change: Callable[[str], str | None], most_bytes: int
) -> str | None:
    """Change one letter in a post's source, and keep those that were merged with it."""
    parts = SEPARATOR.split(source)  # the separators are at the odd places
    place = 2 * int(post.partition(".")[2] or 0)
    if place >= len(parts) or len(FOOTER.findall(parts[place])) > 1:
        raise Refused("the post's letters cannot be told apart, as no [hr] is between them")
    if (text := change(parts[place])) is None:
        return None
    parts[place] = text
    if len("".join(parts).encode()) > most_bytes:
        raise TooLong(NO_ROOM)
    return "".join(parts)
