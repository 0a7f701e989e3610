"""Find the posts of a page, and make sure that nothing which looks like a post is left over."""

from collections import Counter
from typing import NamedTuple

from bs4 import Tag

from adapters.pages.description import Description
from adapters.pages.results import UnreadablePage
from adapters.pages.scope import Scope, lies_in, select


class Block(NamedTuple):
    """The part of a page that holds one post."""

    id: str
    details: Scope  # all but its text, its signature and the replies that are nested in it
    body: Tag | None  # None if the post is deleted


class Layout:
    """A page, cut up by a description. This takes what is to be ignored out of `document`."""

    def __init__(self, document: Tag, description: Description) -> None:
        self._description = description
        for tag in select(document, description.page.ignore):
            tag.extract()
        keys = description.post
        self._asides = select(document, ", ".join(filter(None, (keys.signature, keys.notices))))
        aside_ids = set(map(id, self._asides))
        bodies = [body for body in select(document, keys.body) if id(body) not in aside_ids]
        enclosing_ids = aside_ids | set(map(id, bodies))
        self._bodies = [body for body in bodies if not lies_in(body, enclosing_ids)]
        self.page = Scope(document, without=self._bodies)

    def blocks(self) -> list[Block]:
        """Return the posts in the page's order, or raise UnreadablePage."""
        keys = self._description.post
        for body in self._bodies:
            self._refuse_swallowed_posts(body)
        frames = self._frames()
        bodies_by_frame = self._bodies_by_frame(frames)
        blocks = []
        textless_ids = []
        for frame in frames:
            details = Scope(frame, without=[*self._bodies, *self._asides], other_posts=frames)
            post_id = details.only(keys.id)
            bodies = bodies_by_frame.get(id(frame), [])
            if post_id and details.has(keys.deleted):
                blocks.append(Block(post_id, details, None))
            elif bodies:
                blocks.append(Block(post_id, details, _only_text(bodies, post_id)))
            else:
                textless_ids.append(post_id)
        blocks = self._without_adverts(_without_empty_copies(blocks))
        self._refuse_leftovers(blocks, textless_ids)
        return blocks

    def _frames(self) -> list[Tag]:
        """Return the element around each post."""
        keys = self._description.post
        frames: dict[int, str] = {}  # by each element's `id()`, the id of its post
        for tag in self.page.select(keys.select):
            post_id = Scope(tag, without=self._bodies).only(keys.id)
            # Some themes wrap a post twice, and the outer element has more of it.
            if post_id and all(frames.get(id(parent)) != post_id for parent in tag.parents):
                frames[id(tag)] = post_id
        held = Counter(id(parent) for body in self._bodies for parent in body.parents)
        for body in self._bodies:
            if not lies_in(body, frames):
                frames[id(self._widest_around(body, held))] = ""
        return [tag for tag in self.page.tags if id(tag) in frames]

    def _widest_around(self, body: Tag, held: Counter[int]) -> Tag:
        """Stand in for `post.select`: take the widest element that holds no other post's text."""
        if len(self._bodies) == 1:  # that would be the whole page, with every name on it
            raise UnreadablePage(f"post.select finds no post around the text {_start_of(body)}")
        widest = body
        while widest.parent is not None and held[id(widest.parent)] == 1:
            widest = widest.parent
        return widest

    def _bodies_by_frame(self, frames: list[Tag]) -> dict[int, list[Tag]]:
        frame_ids = set(map(id, frames))
        bodies: dict[int, list[Tag]] = {}
        for body in self._bodies:
            nearest = next(tag for tag in (body, *body.parents) if id(tag) in frame_ids)
            bodies.setdefault(id(nearest), []).append(body)
        return bodies

    def _refuse_swallowed_posts(self, body: Tag) -> None:
        """An element that is left open puts every later post into this one's text."""
        keys = self._description.post
        for inner in select(body, keys.body):
            for tag in (inner, *inner.parents):
                if tag is body:
                    break
                if post_id := Scope(tag, without=[inner]).only(keys.id):
                    raise UnreadablePage(f"post {post_id} lies inside the text of another")

    def _without_adverts(self, blocks: list[Block]) -> list[Block]:
        """An advert may look like a post, but has no id, and none of the details of real ones."""
        keys = self._description.post
        signs = (*keys.account, *keys.time, *keys.number, *keys.link)
        posts = [block for block in blocks if block.id]
        shown = [post for post in posts if post.body is not None]
        for block in blocks:
            if block.id or block.body is None:
                continue
            can_tell = shown and all(post.details.first(signs) for post in shown)
            if not can_tell or block.details.first(signs):
                raise UnreadablePage(f"post.id finds no id for the text {_start_of(block.body)}")
        return posts

    def _refuse_leftovers(self, blocks: list[Block], textless_ids: list[str]) -> None:
        found_ids = {"", *(block.id for block in blocks)}
        for post_id in textless_ids:
            if post_id not in found_ids:
                raise UnreadablePage(
                    f"post.body finds no text in post {post_id}, "
                    "which may be hidden because the reader ignores its author"
                )
        for place in self._description.page.post_ids:
            for post_id in self.page.values(place):
                if post_id in found_ids:
                    continue
                # A number that a theme has copied into several posts is no post's id.
                if sum(post_id in block.details.values(place) for block in blocks) < 2:
                    raise UnreadablePage(f"it has a post {post_id} that post.select does not find")


def _without_empty_copies(blocks: list[Block]) -> list[Block]:
    """An advert may copy a post's frame, with its id. If it has no words, no vote is lost."""
    worded_ids = {block.id for block in blocks if block.body and block.body.get_text().strip()}
    kept = []
    for block in blocks:
        is_empty = block.body is not None and not block.body.get_text().strip()
        if not (is_empty and block.id and block.id in worded_ids):
            kept.append(block)
    return kept


def _only_text(bodies: list[Tag], post_id: str) -> Tag:
    worded = [body for body in bodies if body.get_text().strip()] or bodies[:1]
    if len(worded) > 1:
        raise UnreadablePage(f"post.body finds {len(worded)} texts in post {post_id}")
    return worded[0]


def _start_of(body: Tag) -> str:
    return f'"{" ".join(body.get_text().split())[:40]}"'
