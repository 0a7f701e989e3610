"""Parse one page of a thread or of a conversation."""

import re
from collections.abc import Callable

from adapters.forms.posts import PostPage
from adapters.markup.html import Element, find_all, find_first, read_element, text_of, with_class
from adapters.markup.html_source import source_of
from adapters.xenforo.forum import as_post, page_size
from adapters.xenforo.view import View, number_in, time_of, unreadable
from parsing.message import Message, Person

# Nothing inside a post's text is taken for a post, or for a fact about one.
OUTSIDE_TEXT = f"[not(ancestor::*{with_class('bbWrapper')})]"
POSTS = (
    "//*[self::article or self::div][@data-author]"
    "[starts-with(@data-content, 'post-') or contains(@class, 'message--conversationMessage')]"
    + OUTSIDE_TEXT
)
THREAD_LOCKED = f"//*{with_class('blockStatus-message--locked')}{OUTSIDE_TEXT}"
THREAD_HELD = f"//*{with_class('blockStatus-message--moderated')}"

# XPaths within one post.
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


def read_post_page(view: View, own_id: str, link_to: Callable[[str], str]) -> PostPage:
    """Parse a page of posts. `own_id` is the bot's user id, and `link_to` makes a post's link."""
    number, last_number = view.page_numbers()
    thread_is_held = find_first(view.html, THREAD_HELD) is not None
    posts = []
    deleted_ids = []
    for element in find_all(view.html, POSTS):
        if find_first(element, DELETED) is not None:
            deleted_ids.append(_post_id(element))
            continue
        message = _read_message(element, own_id, link_to)
        if message.number == 1 and number != 1:
            continue  # some threads repeat their first post at the top of every page
        held = thread_is_held or find_first(element, HELD) is not None
        posts.append(as_post(message, held=held))
    if not posts:
        raise unreadable("no posts")
    locked = find_first(view.html, THREAD_LOCKED) is not None
    return PostPage(
        response=view.page,
        posts=posts,
        number=number,
        last_number=last_number,
        locked=locked,
        size=page_size(posts, number),
        deleted_ids=tuple(deleted_ids),
    )


def _post_id(element: Element) -> str:
    """Return the number in a post's "post-123", or in a private message's "convMessage-123"."""
    label = element.get("data-content", "")
    anchor = find_first(element, ANCHOR)
    if anchor is not None:
        label = anchor.get("id", "")
    match = re.fullmatch(r"\w+-([0-9]{1,18})", label)
    if match is None:
        raise unreadable("a post without its id")
    return match[1]


def _read_message(element: Element, own_id: str, link_to: Callable[[str], str]) -> Message:
    post_id = _post_id(element)
    author = find_first(element, AUTHOR)
    time = time_of(find_first(element, TIME))
    body = find_first(element, BODY)
    if author is None or time is None or body is None:
        raise unreadable(f"post {post_id} without its author, exact time or text")
    # A guest or a deleted account has the id 0, which becomes "".
    user_id = author.get("data-user-id", "").lstrip("0")
    number = number_in(find_first(element, NUMBER))  # a conversation's messages have none
    source = "" if number else source_of(body)
    return Message(
        id=post_id,
        author=Person(user_id, element.get("data-author") or text_of(author)),
        time=time,
        runs=read_element(body),
        own=bool(user_id) and user_id == own_id,
        number=number or int(post_id),
        link=link_to(post_id),
        source=source,
    )
