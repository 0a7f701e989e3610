"""Report on what the account may do on a forum, without doing any of it."""

from collections.abc import Iterator

from adapters.channel import Finding, Refused
from adapters.checks import OK, WARNING
from adapters.forms.board import Threads
from adapters.forms.paging import read_end_of_thread
from adapters.forms.posting import Poster


def check_account(site: Threads) -> Iterator[Finding]:
    """Check the log-in, and that the account may look members up."""
    account = site.own_account()
    yield Finding(OK, f"Logged in as {account.name} (user {account.id}).")
    site.look_up(account.name)


def check_thread(site: Threads, poster: Poster, thread: str) -> Iterator[Finding]:
    """Check that the account can read a thread, reply to it and lock it."""
    word = site.traits.thread_word
    try:
        [last_page] = read_end_of_thread(site, thread, lambda _: True)
    except Refused as error:
        advice = "Check its address, and that the bot may view its forum."
        raise Refused(f"{word} {thread} cannot be read ({error}) {advice}") from None
    extent = f"pages so far: {last_page.number}"
    if posts := last_page.total or last_page.posts_so_far:
        extent = f"posts so far: {posts}"
    yield Finding(OK, f"{word.capitalize()} {thread} can be read; {extent}.")

    rights = poster.rights(thread)
    if not rights.may_reply:
        advice = "Ask an admin to let the bot reply in its forum."
        if last_page.locked:
            advice = "Ask a moderator to unlock it."
        why = f" ({rights.refusal})" if rights.refusal else "."
        raise Refused(f"the bot cannot reply to the {word}{why} {advice}")
    yield Finding(OK, f"The bot can reply to the {word}.")

    advice = site.traits.lock_advice
    if not rights.may_lock:
        yield Finding(
            WARNING, f"The bot cannot lock the {word}, which stays open at night. {advice}"
        )
    elif not rights.may_unlock:
        yield Finding(
            WARNING, f"The bot could lock the {word} but not unlock it, so it will not. {advice}"
        )
    else:
        yield Finding(OK, f"The bot can lock and unlock the {word}.")
