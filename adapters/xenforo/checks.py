"""Report on what the account may do, without doing any of it."""

from collections.abc import Iterator

from adapters.channel import Finding, Refused
from adapters.checks import OK, WARNING, findings_of
from adapters.xenforo.forum import Forum


def check(forum: Forum, thread: str | None) -> list[Finding]:
    return findings_of(_account(forum), _thread(forum, thread) if thread else (), _messages(forum))


def _account(forum: Forum) -> Iterator[Finding]:
    me = forum.me()
    yield Finding(OK, f"Logged in as {me.name} (user {me.id}).")
    forum.look_up(me.name)


def _thread(forum: Forum, thread: str) -> Iterator[Finding]:
    try:
        pages = forum.thread_page(thread, 1).last
    except Refused as error:
        mend = "Check its address, and that the bot may view its forum."
        raise Refused(f"thread {thread} cannot be read ({error}) {mend}") from None
    yield Finding(OK, f"Thread {thread} can be read; pages so far: {pages}.")
    rights = forum.rights(thread)
    if not rights.reply:
        raise Refused(
            "the bot cannot reply to the thread. Ask a moderator to unlock it, or an admin to give "
            'the bot "Post replies" in its forum.'
        )
    yield Finding(OK, "The bot can reply to the thread.")
    if rights.lock:
        yield Finding(OK, "The bot is a moderator, and will lock and unlock the thread.")
    else:
        mend = 'Ask an admin to make it a moderator of this forum, with "Lock / unlock threads".'
        yield Finding(WARNING, f"The bot cannot lock the thread, which stays open at night. {mend}")


def _messages(forum: Forum) -> Iterator[Finding]:
    forum.conversations(1)
    yield Finding(OK, "The bot can read direct messages.")
    if not forum.may_converse():
        raise Refused(
            "the bot cannot send direct messages. Ask an admin to allow it; many sites forbid it "
            "to new accounts."
        )
    yield Finding(OK, "The bot can send direct messages.")
