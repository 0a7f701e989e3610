"""Read each post's author, time and text from its part of the page."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from itertools import pairwise

from adapters.pages.body import read_body
from adapters.pages.description import Description, PostKeys
from adapters.pages.layout import Block
from adapters.pages.links import full_address, without_session
from adapters.pages.results import Post, UnreadablePage
from parsing.message import Person, plain_text

UNIX_TIME = re.compile(r"([0-9]{9,10})(?:[0-9]{3})?")  # in seconds or milliseconds
ISO_TIME = re.compile(r"\S+T\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)")
LONGEST_NAME = 100  # characters; anything longer is a profile or a post, taken for a name


def read_posts(
    blocks: list[Block], description: Description, address: str, base: str
) -> list[Post]:
    """Return each post that is not deleted, once. The page's relative links start at `base`."""
    keys = description.post
    posts: list[Post] = []
    for block in blocks:
        if block.body is None:
            continue
        author = _author(block, keys, posts)
        try:
            runs = read_body(block.body, description)
        except UnreadablePage as error:
            raise UnreadablePage(f"post {block.id} {error}") from error
        number = whole_number(block.details.first(keys.number))
        post = Post(
            id=block.id,
            author=author,
            time=_exact_time(block.details.first(keys.time)),
            time_text=block.details.first(keys.time_text),
            runs=runs,
            link=without_session(_link(block, keys, base, address)),
            number=None if number is None else number + keys.number_offset,
        )
        posts.append(post)
    posts = _with_first_number(_without_copies(posts))
    _refuse_shared_names(posts)
    if keys.consecutive:
        _refuse_gaps(posts, deleted=sum(block.body is None for block in blocks))
    return posts


def whole_number(text: str) -> int | None:
    """Read a number such as "#1,204". Return None for any other text."""
    digits = re.sub(r"[#,.\s]", "", text)
    return int(digits) if re.fullmatch(r"[0-9]{1,18}", digits) else None


def _author(block: Block, keys: PostKeys, earlier: list[Post]) -> Person:
    name = block.details.only(keys.author)
    if not name and earlier and block.details.has(keys.same_author):
        return earlier[-1].author
    if not name or len(name) > LONGEST_NAME:
        raise UnreadablePage(f"post.author finds no single name in post {block.id}")
    return Person(block.details.only(keys.account).lstrip("0"), name)  # a guest's id is 0


def _link(block: Block, keys: PostKeys, base: str, address: str) -> str:
    if link := block.details.first(keys.link):
        return full_address(base, link)
    return full_address(address, f"#{keys.anchor}{block.id}") if keys.anchor else ""


def _exact_time(text: str) -> datetime | None:
    if match := UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(match[1]), UTC)
    try:
        return datetime.fromisoformat(text).astimezone(UTC) if ISO_TIME.fullmatch(text) else None
    except (ValueError, OverflowError):
        return None


def _without_copies(posts: list[Post]) -> list[Post]:
    """Drop the copy of a post that is also shown above the rest, as a best answer is."""
    by_id: dict[str, Post] = {}
    for post in posts:
        if copy := by_id.get(post.id):
            if copy.author.name != post.author.name or _words(copy) != _words(post):
                raise UnreadablePage(f"two different posts have the id {post.id}")
            if copy.number is not None and post.number is None:
                continue
            del by_id[post.id]
        by_id[post.id] = post
    return list(by_id.values())


def _words(post: Post) -> list[str]:
    return plain_text(post.runs).split()


def _with_first_number(posts: list[Post]) -> list[Post]:
    """Number the opening post, on a forum that numbers only the replies."""
    match posts:
        case [Post(number=None) as first, Post(number=1 | 2 as second), *_]:
            return [replace(first, number=second - 1), *posts[1:]]
    return posts


def _refuse_shared_names(posts: list[Post]) -> None:
    """A name that every account has is a label, such as "View profile"."""
    members = {post.author for post in posts if post.author.id}
    names = {member.name for member in members}
    if len(members) > 1 and len(names) == 1:
        raise UnreadablePage(f'post.author finds the name "{names.pop()}" for every account')


def _refuse_gaps(posts: list[Post], deleted: int) -> None:
    # The opening post is left out, since it may be repeated on every page.
    numbers = sorted(post.number for post in posts if post.number and post.number > 1)
    if len(numbers) < sum(post.number is None or post.number > 1 for post in posts):
        return  # some numbers are not shown, so a gap proves nothing
    gaps = [(low, high) for low, high in pairwise(numbers) if high > low + 1]
    if sum(high - low - 1 for low, high in gaps) > deleted:
        raise UnreadablePage(f"no post was found between #{gaps[0][0]} and #{gaps[0][1]}")
