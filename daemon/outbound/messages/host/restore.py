"""A store that is behind its thread."""

from collections.abc import Sequence

from markupsafe import Markup

from daemon.outbound.text import NOTHING, lines
from daemon.outbound.writer import GameWriter
from engine.posts import PostRef


def stopped(
    writer: GameWriter, count: int, listed: Sequence[tuple[PostRef, str]], is_lost: bool
) -> Markup:
    """Say that the game is stopped, and what the thread shows."""
    rows = [
        writer.say("host.restore.listed_post", post=writer.post(post), summary=summary)
        for post, summary in listed
    ]
    posts = writer.count("words.counts.post", count)
    if is_lost:
        return writer.say("host.restore.not_in_store", posts=posts, listed=lines(*rows))
    return writer.say("host.restore.halted", posts=posts, listed=lines(*rows))


def disagrees(
    writer: GameWriter,
    post: PostRef,
    summary: str,
    fixes: Sequence[tuple[str, str]],
    given: Sequence[str],
) -> Markup:
    """Say which post a replay does not lead to, and which rulings could fix that."""
    advice = [writer.say(key, player=name) for key, name in fixes]
    so_far = NOTHING
    if given:
        so_far = writer.say("host.restore.given", rulings="; ".join(given))
    return writer.say(
        "host.restore.not_reached",
        post=writer.post(post),
        number=post.number,
        summary=summary,
        fixes=lines(*advice),
        given=so_far,
    )


def refused(writer: GameWriter, why: str) -> Markup:
    """Pass on the refusal of a ruling that was dated back. `why` is Markdown."""
    return writer.say("host.restore.ruling_refused", why=Markup(why))


def set_aside(writer: GameWriter, post: PostRef, left: int) -> Markup:
    """Say that a post no longer stops the game, and how many others still do."""
    if not left:
        return writer.say("host.restore.last_post_set_aside", post=writer.post(post))
    posts = writer.count("words.counts.post", left)
    return writer.say("host.restore.post_set_aside", post=writer.post(post), posts=posts)
