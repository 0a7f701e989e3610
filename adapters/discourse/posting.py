"""Write one post, and know it again. Every letter ends in its reference, so no two are alike."""

from collections.abc import Iterator

from adapters.channel import Held, Letter, Receipt
from adapters.copies import bears, earliest_copy
from adapters.discourse.api import Api
from adapters.discourse.markup import write_raw
from adapters.discourse.shapes import Post, Row
from adapters.discourse.topic import Window
from parsing.message import Run

RULE = "\n\n---\n\n"  # between two letters in one post; escaped text cannot hold it
AWAITS_REVIEW = (
    "the site holds the bot's post for review. Ask a moderator to approve it, and an admin to "
    "raise the account's trust level or make it a moderator of the category."
)


def create(api: Api, letter: Letter, **fields: str | int) -> Post:
    limits = api.settings
    if letter.to:
        shortest = limits.min_personal_message_post_length
    else:
        shortest = limits.min_first_post_length if letter.opens else limits.min_post_length
    page = api.site.send("POST", "posts.json", {"raw": write_raw(letter.runs, shortest), **fields})
    # Older versions answer `null` for a held post.
    if page.status == 200 and (page.json.get("action") == "enqueued" or page.text == "null"):
        raise Held(AWAITS_REVIEW)
    return api.read(Post, page)


def receipt(api: Api, post: Post) -> Receipt:
    return Receipt(post.created_at, post.link(api.site.base))


def search(api: Api, window: Window, letter: Letter) -> Receipt | None:
    earliest = earliest_copy(letter, window.page.skew)
    # The letter may have been added to an older post, with only the bot's own after that.
    window.extend(lambda post: post.created_at < earliest and (bool(letter.to) or not post.yours))
    for post in window.posts:
        for place, raw in enumerate(post.raw.split(RULE) if post.yours else ()):
            if bears([Run(raw)], letter.reference):
                time = post.updated_at if place else post.created_at
                return Receipt(time, post.link(api.site.base))
    return None


def stirred(api: Api, listing: str, letter: Letter) -> Iterator[Row]:
    """The topics of a list that have been posted in since the letter was queued."""
    for row in api.own_topics(listing):
        if row.bumped_at >= earliest_copy(letter, api.skew):
            yield row
        elif not row.pinned:
            return
