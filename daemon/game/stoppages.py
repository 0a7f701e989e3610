"""Say why a game waits for a host after a restore, or after staff have touched its thread."""

from collections.abc import Iterator, Sequence
from typing import Any

from adapters.markup.reading import shown_text
from daemon.game.game import RESTORE_NOTE, STAFF_LOCK, Game
from daemon.game.post_reading import summary_of
from daemon.game.references import PostKind, kind_in
from daemon.storage.notes import Notes
from engine.events import Stage

BACKUP_ERROR = "backup error"  # a note of the whole store's
PAGE_ERROR = "page error"  # a note, while the live page cannot be written
# By the sentence in which a post tells of a death
FIXES = {
    "thread.deaths.eliminated": "host.restore.fix.eliminated",
    "thread.deaths.killed_at_night": "host.restore.fix.killed_at_night",
    "thread.deaths.killed_by_day": "host.restore.fix.killed_by_day",
    "thread.deaths.modkilled": "host.restore.fix.modkilled",
}


def unknown_posts(game: Game) -> list[dict[str, Any]]:
    """Return what the thread shows that the store lacks. By e-mail alone, that is not known."""
    if not game.forum.has_threads:
        return []
    return [
        {
            "post": post.message.number,
            "time": post.message.time,
            "link": post.message.link or None,
            "text": summary_of(game, post.message),
        }
        for post in game.unknown_posts.unsettled()
    ]


def awaiting(game: Game) -> Iterator[str]:
    """Yield the lines for `status`."""
    if game.is_lost:
        yield (
            "the game is stopped: the thread has posts of the bot's from before this store knew "
            "the game; give the right --state, put a backup back, or use a new thread"
        )
    elif game.unknown_posts.exist:
        sign = "the thread has posts of the bot's that the store lacks"
        if not game.forum.has_threads:
            sign = "someone has answered a mail that the store never sent"
        yield (
            f"the game is stopped: {sign}, so it is an old backup or a second mafiad is running; "
            'a host can go on with "resume"'
        )
        advice = (game.notes.get(RESTORE_NOTE) or {}).get("advice", "")
        yield from filter(None, shown_text(advice).splitlines())
    if game.told.has(STAFF_LOCK):
        yield "someone else has locked the thread, and mafiad will not unlock it"
    if game.wanted_thread:
        yield "the game file names a new thread, in which none of this game's posts has been found"
    if error := Notes(game.store, "").get(BACKUP_ERROR):
        yield f"the last backup failed: {error}"
    if game.settings.page and (error := game.notes.get(PAGE_ERROR)):
        yield f"the page cannot be written: {error}"


def suggest_fixes(
    reference: str, stage: Stage, in_new_thread: bool, deaths: Sequence[tuple[str, str]]
) -> list[tuple[str, str]]:
    """Return the advice for a post that a replay does not lead to, as keys, each with a name."""
    if in_new_thread:
        return [("host.restore.fix.new_thread", "")]
    kind = kind_in(reference)
    advice = [(FIXES[way], name) for name, way in deaths]
    if kind == PostKind.VOTE_RULING:
        return [("host.restore.fix.vote_ruling", "")]
    if kind == PostKind.NEWS:
        return advice or [("host.restore.fix.news", "")]
    if stage in (Stage.WAITING, Stage.DEALING):
        return [("host.restore.fix.deal", "")]
    if stage is Stage.NIGHT:
        return advice or [("host.restore.fix.night", "")]
    return advice or [("host.restore.fix.day", "")]
