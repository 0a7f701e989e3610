"""Follow a post's comments, and the inbox. Ids are in no order, so the cursors list them."""

from datetime import datetime
from zlib import crc32

from pydantic import BaseModel

from adapters.channel import Batch, Refused, Unavailable
from adapters.reddit.api import PAGE, Api, pages
from adapters.reddit.things import COMMENT, LONG_AGO, MESSAGE, POST, STUB, Thing, things_in

TREE: dict[str, str | int] = {"sort": "old", "limit": 2048}  # more than Reddit will give
GROUP_CHAT = "[group chat room]"


class ThreadCursor(BaseModel):
    subreddit: str
    as_of: datetime
    names: list[str] = []  # as first seen, which gives each its number for good
    listed: dict[str, tuple[datetime, int]] = {}  # by the last read: time and fingerprint


class InboxCursor(BaseModel):
    as_of: datetime = LONG_AGO
    listed: set[str] = set()


def read_thread(api: Api, post: str, cursor: str, since: datetime | None, thorough: bool) -> Batch:
    """Only a subreddit can list its newest comments; a post has just the costly tree."""
    seen = ThreadCursor.model_validate_json(cursor) if cursor else _start(api, post)
    known = set(seen.names)
    listing = api.listing(
        f"r/{seen.subreddit}/comments/", lambda one: one.name in known or one.time < seen.as_of
    )
    # Times are whole seconds, and only the listing has the order within one.
    listed = {one.name: one for one in reversed(listing.things) if one.post == post}
    blank = not listing.things and any(name.startswith(COMMENT) for name in known)
    tree = _tree(api, post) if thorough or not cursor or listing.cut_short or blank else {}
    found = {name: one for name, one in tree.items() if name not in listed} | listed

    # Either source can drop a comment for a while, so one that is missing is asked for by name.
    reach = listing.things[-1].time if len(listing.things) >= PAGE else LONG_AGO
    expected = seen.names if thorough else [n for n, (at, _) in seen.listed.items() if at > reach]
    found |= {one.name: one for one in api.info([n for n in expected if n not in found])}

    in_order = sorted(found.values(), key=lambda one: one.time)
    names = seen.names + [one.name for one in in_order if one.name not in known]
    numbers = {name: number for number, name in enumerate(names, 1)}
    news = [
        one
        for one in sorted(in_order, key=lambda one: (one.time, numbers[one.name]))
        if one.name not in known
        or (
            one.time >= (since or LONG_AGO)
            and (thorough or seen.listed.get(one.name) != _state(one))
        )
    ]
    states = {name: _state(one) for name, one in listed.items()}
    after = ThreadCursor(subreddit=seen.subreddit, as_of=listing.as_of, names=names, listed=states)
    return Batch(
        tuple(
            one.message(api.site, api.username, numbers[one.name]) for one in news if not one.hidden
        ),
        after.model_dump_json(),
        listing.as_of,
        whole=thorough and known <= found.keys(),
        gone=tuple(one.name for one in news if one.hidden and one.name in known),
    )


def read_inbox(api: Api, cursor: str) -> Batch:
    seen = InboxCursor.model_validate_json(cursor or "{}")

    def old(one: Thing) -> bool:
        return one.name in seen.listed or one.time < seen.as_of

    inbox = api.listing("message/inbox/", old, mark="false")
    # Replies to the bot's comments fill the inbox too, and may have pushed messages off its end.
    more = api.listing("message/messages/", old, mark="false").things if inbox.cut_short else []
    found = {one.name: one for one in reversed(inbox.things)} | {one.name: one for one in more}
    new = [
        one.message(api.site)
        for one in sorted(found.values(), key=lambda one: one.time)
        if one.kind == MESSAGE and one.name not in seen.listed
        if one.subject != GROUP_CHAT and not one.by(api.username)
    ]
    after = InboxCursor(as_of=inbox.as_of, listed=set(found))
    return Batch(tuple(new), after.model_dump_json(), inbox.as_of)


def fetch_post(api: Api, post: str) -> Thing:
    for thing in api.info([f"{POST}_{post}"]):
        return thing
    raise Refused(
        f"Reddit shows no post {post}; check the address, and that the account may read its "
        "subreddit"
    )


def _start(api: Api, post: str) -> ThreadCursor:
    opening = fetch_post(api, post)
    return ThreadCursor(subreddit=opening.subreddit or "", as_of=opening.time)


def _state(thing: Thing) -> tuple[datetime, int]:
    """By the words, since Reddit does not mark an edit in the first three minutes."""
    return thing.time, crc32(ascii((thing.hidden, thing.text)).encode())


def _tree(api: Api, post: str) -> dict[str, Thing]:
    things = things_in(api.get(f"comments/{post}/", **TREE))
    if not any(one.kind == POST for one in things):
        raise Unavailable(f"Reddit sent a page without the post {post}")
    found: dict[str, Thing] = {}
    asked = set()  # so that a stub which keeps coming back is no endless loop
    stubs = []
    while True:
        found |= {one.name: one for one in things if one.in_thread}
        stubs += [one for one in things if one.kind == STUB]
        if not stubs:
            return found
        stub, things = stubs.pop(), []
        if (key := (stub.parent_id, *stub.children)) not in asked:
            asked.add(key)
            things = _behind(api, post, stub)


def _behind(api: Api, post: str, stub: Thing) -> list[Thing]:
    if not stub.children:  # "continue this thread"
        parent = str(stub.parent_id).partition("_")[2]
        return things_in(api.get(f"comments/{post}/_/{parent}", **TREE))
    form = {"link_id": f"{POST}_{post}", "sort": "old"}
    answers = (api.post("api/morechildren/", children=ids, **form) for ids in pages(stub.children))
    return things_in(list(answers))
