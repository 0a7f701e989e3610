"""Look among the bot's posts for a letter that may have been sent."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from adapters.channel import Held, Letter, Receipt
from adapters.forms.board import Threads, Traits
from adapters.forms.paging import FarEnough, fetch_page, reaches_before, read_end_of_thread
from adapters.forms.posts import Post, PostPage, State, posts_on
from adapters.references import earliest_copy_time, has_reference


def held_error(traits: Traits) -> Held:
    """Return the error for a post of the bot's that awaits approval."""
    return Held(
        "the site holds the bot's post for approval. Ask a moderator to approve it. "
        f"{traits.approval_advice}"
    )


def find_post(site: Threads, letter: Letter) -> Receipt | None:
    """Return the receipt for a letter to a thread. Raise `Held` if it awaits approval."""
    pages = read_end_of_thread(site, letter.thread, back_to_copy(letter))
    return receipt_in(site, pages, letter)


def find_thread(site: Threads, letter: Letter) -> Receipt | None:
    """Return the receipt for a letter that opens a thread, if that thread exists."""
    skew = fetch_page(site, letter.thread, 1).response.skew
    for thread in site.own_threads(letter.thread, earliest_copy_time(letter, skew)):
        page = site.thread_page(thread, 1)
        opening = replace(page, posts=page.posts[:1])
        if receipt := receipt_in(site, [opening], replace(letter, thread=thread)):
            return replace(receipt, thread=thread)
    return None


def back_to_copy(letter: Letter) -> FarEnough:
    """Return the test of whether some last pages have the letter, or show that it is not there."""

    def far_enough(pages: list[PostPage]) -> bool:
        earliest = earliest_copy_time(letter, pages[-1].response.skew)
        return reaches_before(pages, earliest) or bool(_copy(pages[0].posts, letter, earliest))

    return far_enough


def receipt_in(site: Threads, pages: list[PostPage], letter: Letter) -> Receipt | None:
    """Return the receipt for the letter's copy on these pages. Raise `Held` if it is unapproved."""
    earliest = earliest_copy_time(letter, pages[-1].response.skew)
    copy = _copy(posts_on(pages), letter, earliest)
    if copy is None:
        return None
    if copy.state is State.UNAPPROVED:
        raise held_error(site.traits)
    [message] = site.complete(letter.thread, [copy.message], {})
    return Receipt(message.time, message.link)


def _copy(posts: Iterable[Post], letter: Letter, earliest: datetime) -> Post | None:
    for post in posts:
        message = post.message
        is_candidate = message.own and message.time >= earliest
        if is_candidate and has_reference(message.runs, letter.reference):
            return post
    return None
