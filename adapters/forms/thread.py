"""Follow a thread. An idle poll is one request, for its last page.

A poll reads back as far as the newest post that the cursor knows. Behind that post, it notices
three kinds of change without reading everything again:

- A post that appears or vanishes moves that post. The poll then reads back to `since`.
- Approval moves nothing for a moderator who was shown the post, so its page is looked at again.
- An edit on the last page changes that post's digest. Earlier edits wait for a thorough read.
"""

from datetime import UTC, datetime

from pydantic import BaseModel, ConfigDict

from adapters.channel import Batch, Unavailable
from adapters.forms.board import Notes, Threads
from adapters.forms.paging import fetch_page, reaches_before, read_end_of_thread
from adapters.forms.posts import Post, PostPage, State, posts_on

LONG_AGO = datetime.fromtimestamp(0, UTC)


class ThreadCursor(BaseModel):
    """How far a thread has been read. Games store this as JSON, so keep the field names."""

    model_config = ConfigDict(coerce_numbers_to_str=True)  # phpBB's `post` was once a number

    post: str = ""  # the id of the newest post that takes a place on a page
    time: float = 0  # its Unix time
    page: int = 1  # the page that it was on
    rank: int = 0  # its index there
    count: int = 0  # of the posts up to and including it, where the site gives a total
    unapproved: dict[str, int] = {}  # the Unix time of each unapproved post, by its id
    unapproved_pages: dict[str, int] = {}  # the page that each was on
    withheld: list[str] = []  # the ids of those unapproved posts that may once have been visible
    digests: dict[str, int] = {}  # of each post on the last page, by its id
    notes: Notes = {}  # the site's own; see `Threads.complete`

    def is_in_place(self, pages: list[PostPage]) -> bool:
        """Say whether these pages show the cursor's post where it stood before."""
        total = pages[-1].total
        if total is not None:
            ids = [post.message.id for page in pages for post in page.counted]
            return self.post in ids and total - len(ids) + ids.index(self.post) + 1 == self.count
        for page in pages:
            if page.number == self.page and self.rank < len(page.counted):
                return page.counted[self.rank].message.id == self.post
        return False

    def new_ids(self, posts: list[Post]) -> set[str]:
        """Return the ids of the posts that are surely later than the cursor's."""
        ids = [post.message.id for post in posts]
        if self.post in ids:
            return set(ids[ids.index(self.post) + 1 :])
        return {post.message.id for post in posts if post.message.time.timestamp() > self.time}


def read_thread(
    site: Threads, thread: str, cursor: str, since: datetime | None, thorough: bool
) -> Batch:
    """Return the posts after `cursor`, and any from `since` on that may have changed."""
    seen = ThreadCursor.model_validate_json(cursor or "{}")
    matters_from = site.traits.as_stamped(since or LONG_AGO)
    reread_from = min(matters_from, datetime.fromtimestamp(seen.time, UTC))

    def far_enough(pages: list[PostPage]) -> bool:
        if not thorough and seen.is_in_place(pages):
            return True
        return reaches_before(pages, reread_from)

    pages = read_end_of_thread(site, thread, far_enough, seen.page)
    last_page = pages[-1]
    reread = thorough or not seen.is_in_place(pages)
    if not reread:
        missing_ids = _unapproved_elsewhere(seen, pages, matters_from)
        numbers = {seen.unapproved_pages.get(post_id, 1) for post_id in missing_ids}
        earlier = [number for number in sorted(numbers) if number < pages[0].number]
        pages = [fetch_page(site, thread, number) for number in earlier] + pages
        if _unapproved_elsewhere(seen, pages, matters_from):
            return read_thread(site, thread, cursor, since, thorough=True)

    posts = posts_on(pages)
    new_ids = seen.new_ids(posts)

    def is_wanted(post: Post) -> bool:
        message = post.message
        is_awaited = message.id in new_ids or message.id in seen.unapproved
        if site.traits.merges_posts and (reread or message.id in seen.digests):
            is_awaited = True  # however old the post is, its end may be new
        if reread:
            return is_awaited or message.time >= reread_from
        if message.id not in seen.digests:
            return is_awaited
        has_changed = seen.digests[message.id] != post.digest
        return has_changed and (is_awaited or message.time >= matters_from)

    wanted = sorted(filter(is_wanted, posts), key=lambda post: post.message.time)
    gone = [post.message.id for post in wanted if post.state is State.SOFT_DELETED]
    gone += [post_id for page in pages for post_id in page.deleted_ids]
    new_cursor = _next_cursor(seen, pages, new_ids)
    messages = [post.message for post in wanted if post.state is State.VISIBLE]
    if messages:
        messages = site.complete(thread, messages, new_cursor.notes)
    # A withheld post is missing from the batch, and a whole batch would say that it was deleted.
    withheld_times = [new_cursor.unapproved[post_id] for post_id in new_cursor.withheld]
    return Batch(
        messages=tuple(messages),
        cursor=new_cursor.model_dump_json(),
        as_of=site.traits.as_stamped(last_page.response.as_of),
        whole=reread and all(time < matters_from.timestamp() for time in withheld_times),
        gone=tuple(gone),
        locked=last_page.locked,
        length=last_page.total or last_page.posts_so_far,
        page_size=last_page.size,
    )


def _unapproved_elsewhere(seen: ThreadCursor, pages: list[PostPage], since: datetime) -> set[str]:
    """Return the ids of the unapproved posts that still matter, and are not on these pages."""
    waiting = {post_id for post_id, time in seen.unapproved.items() if time >= since.timestamp()}
    return waiting - {post.message.id for post in posts_on(pages)}


def _next_cursor(seen: ThreadCursor, pages: list[PostPage], new_ids: set[str]) -> ThreadCursor:
    filled_pages = [page for page in pages if page.counted]
    if not filled_pages:
        raise Unavailable("the site shows only posts that are deleted or awaiting approval")
    last_page = filled_pages[-1]
    newest = last_page.counted[-1].message
    cursor = ThreadCursor(
        post=newest.id,
        time=newest.time.timestamp(),
        page=last_page.number,
        rank=len(last_page.counted) - 1,
        count=last_page.total or 0,
        digests={post.message.id: post.digest for post in last_page.posts},
        notes=seen.notes,
    )
    never_visible = new_ids | (seen.unapproved.keys() - seen.withheld)
    for page in pages:
        for post in page.counted:
            if post.state is State.UNAPPROVED:
                message = post.message
                cursor.unapproved[message.id] = int(message.time.timestamp())
                cursor.unapproved_pages[message.id] = page.number
                if message.id not in never_visible:  # an edit can send a post back for approval
                    cursor.withheld.append(message.id)
    return cursor
