"""Post in a topic, begin one, and close or open it."""

from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from urllib.parse import quote

from adapters.channel import Held, Letter, Receipt, Refused, Unavailable
from adapters.copies import bears
from adapters.discourse.api import Api
from adapters.discourse.markup import write_raw, write_title
from adapters.discourse.posting import AWAITS_REVIEW, RULE, create, receipt, search, stirred
from adapters.discourse.shapes import Edited, Pending, Post
from adapters.discourse.topic import Window
from parsing.message import Run


def send_post(api: Api, letter: Letter) -> Receipt:
    if letter.opens:
        post = _begin(api, letter)
        _set_lock(api, str(post.topic_id), letter.lock or None)
        return replace(receipt(api, post), thread=str(post.topic_id))
    # Whoever may close a topic may post in it closed. So the lock goes first, and a post that
    # is found after a crash has nothing left to do.
    _set_lock(api, letter.thread, letter.lock)
    try:
        return receipt(api, create(api, letter, topic_id=letter.thread))
    except Refused as refusal:
        window = Window(api, letter.thread)
        if not window.topic.details.can_create_post:
            raise Refused(
                f"the bot may not reply to topic {letter.thread}. If it is closed, ask a moderator "
                "to open it."
            ) from None
        with suppress(Refused):
            if added := _add_to_last(api, window, letter):
                return added
        raise refusal


def find_post(api: Api, letter: Letter) -> Receipt | None:
    """The queue is read first, so that a post approved meanwhile is seen in one of the two."""
    queue = api.read(Pending, api.get(f"posts/{quote(api.username)}/pending.json")).pending_posts
    if letter.opens:
        found = _find_topic(api, letter)
    else:
        found = search(api, Window(api, letter.thread), letter)
    if not found and any(bears([Run(post.raw)], letter.reference) for post in queue):
        raise Held(AWAITS_REVIEW)
    return found


def _begin(api: Api, letter: Letter) -> Post:
    category = Window(api, letter.thread).topic.category_id
    if category is None:
        raise Refused("the game is in a private message, so a new topic has no category to go in")
    ending, longest = f" (ref {letter.reference})", api.settings.max_topic_title_length
    title = write_title(letter.subject, longest - len(ending))
    try:
        return create(api, letter, title=title, category=category)
    except Refused:  # perhaps the title is too short, or taken
        return create(api, letter, title=title + ending, category=category)


def _find_topic(api: Api, letter: Letter) -> Receipt | None:
    for row in stirred(api, "created-by", letter):
        if found := search(api, Window(api, row.id, at="1", patient=True), letter):
            return replace(found, thread=str(row.id))
    return None


def _set_lock(api: Api, topic: str, lock: bool | None) -> None:
    if lock is None:
        return
    shown = Window(api, topic).topic
    if shown.closed != lock and shown.details.can_close_topic:
        fields = {"status": "closed", "enabled": "true" if lock else "false"}
        page = api.site.send("PUT", f"t/{topic}/status.json", fields)
        api.raise_refusal(page)
        if "success" not in page.json:
            raise Unavailable(f"topic {topic} could not be closed or opened (status {page.status})")


def _add_to_last(api: Api, window: Window, letter: Letter) -> Receipt | None:
    """After a few replies in a row, the site asks for an edit of the last one instead.

    Waiting is no answer, since nobody may speak before the day's post is out. The refusal is in
    the site's own language, so it is known by the row; an edit that broke another rule would be
    refused in its turn. Slow mode is the staff's wish, and is waited out.
    """
    standing = [post for post in window.posts if not post.removed]
    row = list(takewhile(lambda post: post.yours, reversed(standing)))
    last = next((post for post in row if post.written), None)
    if not last or len(row) < 2 or window.topic.slow_mode_seconds:
        return None
    raw = last.raw + RULE + write_raw(letter.runs)
    post = api.read(Edited, api.site.send("PUT", f"posts/{last.id}.json", {"post[raw]": raw})).post
    return Receipt(post.updated_at, post.link(api.site.base))
