"""Read one page of a thread or of a conversation."""

import re
from collections.abc import Callable

from adapters.html import Element, every, first, read_element, text_of, with_class
from adapters.xenforo.forum import Leaf, Post, State
from adapters.xenforo.view import View, number_in, time_of, unreadable
from parsing.message import Message, Person

# Nothing inside a post's text is taken for a post, or for a fact about one.
OUTSIDE_TEXT = f"[not(ancestor::*{with_class('bbWrapper')})]"
POSTS = (
    "//*[self::article or self::div][@data-author]"
    "[starts-with(@data-content, 'post-') or contains(@class, 'message--conversationMessage')]"
    + OUTSIDE_TEXT
)
ANCHOR = ".//*[starts-with(@id, 'convMessage-')]"
NAME = f"[@data-user-id or self::span{with_class('username')}]"  # a span if the account is gone
AUTHOR = f".//*{with_class('message-name')}//*{NAME}{OUTSIDE_TEXT}"
TIME = f".//*{with_class('message-attribution-main')}//time{OUTSIDE_TEXT}"
NUMBER = f".//*{with_class('message-attribution-opposite')}//a[starts-with(normalize-space(), '#')]"
BODY = f".//*{with_class('message-body')}//*{with_class('bbWrapper')}"  # signatures have one too
DELETED = (
    f"self::*{with_class('message--deleted')}"
    f" | .//*{with_class('messageNotice--deleted')}{OUTSIDE_TEXT}"
)
HELD = f".//*{with_class('messageNotice--moderated')}{OUTSIDE_TEXT}"
THREAD_HELD = f"//*{with_class('blockStatus-message--moderated')}"


def read_leaf(view: View, own_id: str, link: Callable[[str], str]) -> Leaf:
    number, last = view.numbers()
    posts, deleted = [], []
    all_held = first(view.root, THREAD_HELD) is not None
    for element in every(view.root, POSTS):
        if first(element, DELETED) is not None:
            deleted.append(_id(element))
            continue
        message = _message(element, own_id, link)
        # Some threads repeat their first post at the top of every page.
        if number == 1 or message.number != 1:
            held = all_held or first(element, HELD) is not None
            posts.append(Post(message, State.HELD if held else State.VISIBLE))
    if not posts:
        raise unreadable("no posts")
    return Leaf(posts, deleted, number, last, view.page)


def _id(element: Element) -> str:
    anchor = first(element, ANCHOR)
    name = element.get("data-content", "") if anchor is None else anchor.get("id", "")
    if not (found := re.fullmatch(r"\w+-([0-9]{1,18})", name)):
        raise unreadable("a post without its id")
    return found[1]


def _message(element: Element, own_id: str, link: Callable[[str], str]) -> Message:
    id_, author, body = _id(element), first(element, AUTHOR), first(element, BODY)
    time = time_of(first(element, TIME))
    if author is None or time is None or body is None:
        raise unreadable(f"post {id_} without its author, exact time or text")
    user = author.get("data-user-id", "").lstrip("0")  # 0 for a guest or a deleted account
    return Message(
        id_,
        Person(user, element.get("data-author") or text_of(author)),
        time,
        read_element(body),
        own=bool(user) and user == own_id,
        number=number_in(first(element, NUMBER)) or int(id_),
        link=link(id_),
    )
