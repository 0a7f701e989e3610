"""Follow a topic, reading backwards from its end.

That way an idle poll is one request, and nothing depends on a post that may have been deleted.
"""

from collections.abc import Callable
from datetime import datetime
from zlib import crc32

from pydantic import BaseModel

from adapters.channel import Batch, Unavailable
from adapters.discourse.api import AS_GUEST, Api
from adapters.discourse.shapes import Post, Posts, Topic

AT_ONCE = 100  # posts asked for by id; many more would make the address too long
RAW = ("include_raw", "true")


class TopicCursor(BaseModel):
    number: int = 0  # of the last post
    checksum: int | None = None  # of the posts up to that one


class Window:
    """An unbroken stretch of posts round post number `at`, or at the topic's end."""

    def __init__(self, api: Api, topic: int | str, at: str = "last", patient: bool = False) -> None:
        self._api = api
        self.page = api.get(f"t/{topic}/{at}.json", [RAW], patient)
        self.topic = api.read(Topic, self.page)
        self.posts = self.topic.post_stream.posts
        self._ids = self.topic.post_stream.stream
        if not self.posts or str(self.topic.id) != str(topic):
            raise Unavailable(f"the site showed none of the posts of topic {topic}")
        if api.username and self.topic.draft_sequence is None:
            raise Unavailable(AS_GUEST)

    def extend(self, far_enough: Callable[[Post], bool]) -> None:
        while not far_enough(self.posts[0]) and (earlier := self._before(self.posts[0])):
            self.posts = sorted(earlier, key=lambda post: post.post_number) + self.posts

    def checksum(self, number: int) -> int:
        """Of the posts up to this one. It changes when one of them is deleted or brought back."""
        ids = [post.id for post in self.posts if post.post_number <= number]
        place = self._ids.index(ids[-1]) + 1 if ids and ids[-1] in self._ids else 0
        return crc32(repr(self._ids[:place]).encode())

    def _before(self, first: Post) -> list[Post]:
        if first.post_number == 1:
            return []
        if first.id in self._ids:
            wanted = self._ids[: self._ids.index(first.id)][-AT_ONCE:]
            found: list[Post] = []
            # No document says how many posts one answer may hold.
            while wanted and (more := self._ask([("post_ids[]", id_) for id_ in wanted])):
                found += more
                if wanted == (wanted := [i for i in wanted if i not in {one.id for one in more}]):
                    raise Unavailable("the site answered with other posts than it was asked for")
            if found:
                return found
        # The way for a topic too long to list its ids. It gives twenty at a time.
        earlier = self._ask([("post_number", first.post_number), ("asc", "false")])
        return [post for post in earlier if post.post_number < first.post_number]

    def _ask(self, query: list[tuple[str, str | int]]) -> list[Post]:
        page = self._api.get(f"t/{self.topic.id}/posts.json", [*query, RAW], patient=True)
        return self._api.read(Posts, page).post_stream.posts


def read_topic(api: Api, topic: str, cursor: str, since: datetime | None, thorough: bool) -> Batch:
    """The last page is returned every time, since a quick edit leaves no sign but its words."""
    seen = TopicCursor.model_validate_json(cursor or "{}")

    def matters(post: Post) -> bool:
        return since is None or post.created_at >= since

    window = Window(api, topic)
    window.extend(lambda post: post.post_number <= seen.number)
    if whole := thorough or window.checksum(seen.number) != seen.checksum:
        window.extend(lambda post: not matters(post))
    wanted = [post for post in window.posts if post.post_number > seen.number or matters(post)]
    last = window.posts[-1].post_number
    return Batch(
        tuple(post.message(api.site.base) for post in wanted if post.visible),
        TopicCursor(number=last, checksum=window.checksum(last)).model_dump_json(),
        window.page.as_of,
        whole,
        gone=tuple(str(post.id) for post in wanted if post.written and post.removed),
    )
