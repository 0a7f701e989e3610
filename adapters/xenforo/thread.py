"""Follow a thread. An idle poll is one request, for its last page."""

from datetime import datetime
from functools import partial

from pydantic import BaseModel

from adapters.channel import Batch
from adapters.xenforo.forum import Forum, Leaf
from adapters.xenforo.window import read_end, visible


class ThreadCursor(BaseModel):
    """The last visible post. Its place changes when one before it is deleted or approved."""

    post: str = ""
    time: float = 0
    page: int = 1
    rank: int = 0  # among the visible posts of its page

    def is_in_place(self, leaves: list[Leaf]) -> bool:
        shown = (leaf.visible[self.rank :][:1] for leaf in leaves if leaf.number == self.page)
        return [message.id for message in next(shown, [])] == [self.post]


def read_thread(
    forum: Forum, thread: str, cursor: str, since: datetime | None, thorough: bool
) -> Batch:
    seen = ThreadCursor.model_validate_json(cursor or "{}")
    horizon = min(since.timestamp() if since else 0, seen.time)

    def far_enough(leaves: list[Leaf]) -> bool:
        if not thorough and (leaves[0].number > seen.page or seen.is_in_place(leaves)):
            return leaves[0].number <= seen.page
        return leaves[0].posts[0].message.time.timestamp() < horizon

    leaves = read_end(forum.clock, partial(forum.thread_page, thread), seen.page, far_enough)
    messages, end = visible(leaves), leaves[-1]
    whole = thorough or not seen.is_in_place(leaves)
    if whole:
        wanted = [message for message in messages if message.time.timestamp() >= horizon]
    else:
        wanted = messages[[message.id for message in messages].index(seen.post) + 1 :]
    newest = ThreadCursor(
        post=messages[-1].id,
        time=messages[-1].time.timestamp(),
        page=end.number,
        rank=len(end.visible) - 1,
    )
    return Batch(
        tuple(sorted(wanted, key=lambda message: message.time)),
        newest.model_dump_json(),
        end.page.as_of,
        whole,
        tuple(id_ for leaf in leaves for id_ in leaf.deleted),
    )
