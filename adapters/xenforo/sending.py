"""Send one letter that fits, and look for one that may have been sent."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from adapters.bbcode import UNPRINTABLE, to_xenforo
from adapters.channel import Held, Letter, Receipt, Refused
from adapters.clock import Clock
from adapters.copies import bears, earliest_copy
from adapters.xenforo.forum import AWAITS_APPROVAL, Forum, Leaf, Post, State
from adapters.xenforo.inbox import active_since, conversation_of
from adapters.xenforo.window import read_end
from parsing.message import Person, Run

LONGEST_TEXT = 9_800  # of BBCode; the default limit is 10,000, and the site rewrites some tags
LONGEST_TITLE = 150


def fits(runs: tuple[Run, ...]) -> bool:
    return len(to_xenforo(runs)) <= LONGEST_TEXT


def send(forum: Forum, letter: Letter) -> Receipt:
    text = to_xenforo(letter.runs)
    title = (
        " ".join(UNPRINTABLE.sub("", letter.subject).split())[:LONGEST_TITLE] or letter.reference
    )
    if letter.to is None:
        if letter.opens:
            return forum.open_thread(letter.thread, title, text, letter.lock)
        return forum.reply(letter.thread, text, letter.lock)
    if not (to := _account_of(forum, letter.to)):
        raise Refused(f"the site has no account named {letter.to.name}")
    # Only an answer continues a conversation, since one who left it would be told of nothing new.
    if letter.answers and _is_private(forum, conversation_of(letter.answers), to):
        with suppress(Refused):  # it is locked
            return forum.answer(conversation_of(letter.answers), text)
    return forum.converse(to, title, text)


def find(forum: Forum, letter: Letter) -> Receipt | None:
    if letter.to is not None:
        return _find_private(forum, letter, _account_of(forum, letter.to))
    if letter.opens:
        return _find_thread(forum, letter)
    return _find_at_end(forum.clock, partial(forum.thread_page, letter.thread), letter)


def _account_of(forum: Forum, person: Person) -> Person | None:
    return person if person.id.isdecimal() else forum.look_up(person.name)


def _is_private(forum: Forum, conversation: str, to: Person) -> bool:
    """Whoever begins a conversation can let others in later, and they see all of it."""
    me = forum.me().id
    return any(
        row.id == conversation and row.starter == me and row.people == {me, to.id}
        for row in forum.conversations(1).rows
    )


def _find_private(forum: Forum, letter: Letter, to: Person | None) -> Receipt | None:
    top = forum.conversations(1)
    earliest = earliest_copy(letter, top.page.skew)
    for row in active_since(forum, top, earliest):
        fitting = to and to.id in row.people and row.latest >= earliest
        fetch = partial(forum.conversation_page, row.id)
        if fitting and (receipt := _find_at_end(forum.clock, fetch, letter)):
            return receipt
    return None


def _find_thread(forum: Forum, letter: Letter) -> Receipt | None:
    earliest = earliest_copy(letter, forum.thread_page(letter.thread, 1).page.skew)
    for thread, time in forum.own_threads(letter.thread).items():
        if time >= earliest and (found := _among(forum.thread_page(thread, 1).posts[:1], letter)):
            return Receipt(found.time, found.link, thread)
    return None


def _find_at_end(clock: Clock, fetch: Callable[[int], Leaf], letter: Letter) -> Receipt | None:
    leaves = read_end(
        clock,
        fetch,
        1,
        lambda read: read[0].posts[0].message.time < earliest_copy(letter, read[0].page.skew),
    )
    earliest = earliest_copy(letter, leaves[-1].page.skew)
    posts = [post for leaf in leaves for post in leaf.posts if post.message.time >= earliest]
    return _among(posts, letter)


def _among(posts: list[Post], letter: Letter) -> Receipt | None:
    for post in posts:
        if post.message.own and bears(post.message.runs, letter.reference):
            if post.state is State.HELD:
                raise Held(AWAITS_APPROVAL)
            return Receipt(post.message.time, post.message.link)
    return None
