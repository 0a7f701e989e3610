"""Someone else has locked the thread in a day: pause the game, and leave their lock alone."""

from datetime import datetime, timedelta

from daemon.game.game import STAFF_LOCK, Game
from daemon.game.telling import tell_hosts
from engine.commands import Pause
from engine.events import Stage
from engine.timing.outages import TOO_MUCH_DOWNTIME

FIRST_SEEN = "lock first seen"  # a note
SECOND = timedelta(seconds=1)
CLOCKS_DIFFER = timedelta(seconds=5)  # ours and the site's, once the skew is allowed for


def note_lock(game: Game, last_unlocked: datetime, seen: datetime) -> None:
    """Act on a thread that was `seen` locked. Call it once the posts before that are handled."""
    phase = game.public.phase
    if phase.stage is not Stage.DAY or not phase.announced or not phase.deadline:
        return
    if seen <= phase.announced or game.outbox.has_locked_thread or _may_be_our_own(game, seen):
        return
    # No site says when it was locked, so the pause runs from the last sign that it was open.
    signs = [last_unlocked, phase.announced]
    # The bot and the staff can post in a locked thread, so their posts are no such sign.
    if last_post := game.thread.last_handled_from_member(game.id, game.forum.account):
        signs.append(last_post + SECOND)
    since = min(max(signs), seen)
    if phase.is_past(seen) and phase.deadline - since < TOO_MUCH_DOWNTIME:
        return  # a host has locked it at the deadline
    if not game.told.first_time(STAFF_LOCK, phase.name):
        return
    game.notes.set(FIRST_SEEN, seen.timestamp())
    topic = f"{STAFF_LOCK} {seen}"
    if phase.paused or phase.is_past(since) or phase.thread_is_closed:
        tell_hosts(game, topic, "host.staff.locked_without_pause")
    else:
        game.run([Pause(since)])
        tell_hosts(game, topic, "host.staff.locked")


def _may_be_our_own(game: Game, seen: datetime) -> bool:
    """Return whether the lock was seen before the post went out by which a host lifted it."""
    phase = game.public.phase
    if not phase.closed_spells and phase.locked is None:
        return False
    is_on_its_way = any(letter.draft.lock is False for letter in game.outbox.unsent())
    return is_on_its_way or seen <= game.outbox.last_unlocked + CLOCKS_DIFFER


def note_players_post(game: Game, time: datetime) -> None:
    """Take a player's post as a sign that a known lock was lifted, so that another is news."""
    if game.public.phase.paused or not game.told.has(STAFF_LOCK):
        return
    if time.timestamp() > game.notes.get(FIRST_SEEN, 0):
        game.told.first_time(STAFF_LOCK, "lifted")


def note_unlocked(game: Game, seen: datetime) -> None:
    """Act on a thread that was seen unlocked."""
    if game.told.has(STAFF_LOCK):
        game.told.forget(STAFF_LOCK)
        if game.public.phase.paused:
            tell_hosts(game, f"unlocked {seen}", "host.staff.unlocked")
