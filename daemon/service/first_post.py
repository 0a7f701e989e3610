"""Keep a summary of each game below the bot's first post, by editing it.

No edit is queued. Whenever an account has nothing else to do, what each post should say is worked
out afresh and compared with what it was last given. So changes that come together make one edit,
and a crash needs no care: a channel writes nothing to a post that has the text already.
"""

import logging
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from adapters.channel import ChannelError, Held, Postscript, Refused, TooLong, Wait
from adapters.markup.reading import read_markup
from daemon.game.game import LAST_EDIT_BY, Game
from daemon.game.telling import tell, tell_hosts
from daemon.logs import note
from daemon.service.connection import Connection
from daemon.service.read_marks import NEVER
from daemon.service.scheduler import GameScheduler
from daemon.storage.landmarks import Landmark, Role
from daemon.storage.letters import Envelope, LetterKind
from engine.chance import digest
from parsing.message import Run

RETRY = timedelta(minutes=5)
CANNOT_EDIT = "cannot edit"  # a topic
LOCKED_OUT = "cannot edit under a lock"  # another


@dataclass(frozen=True)
class Edit:
    """What one post should hold, and does not yet."""

    home: Landmark
    text: str  # Markdown
    is_locked: bool = False  # whether the post's thread is


class FirstPosts:
    """Edits the first posts of every game on one connection."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._retry_at: dict[str, datetime] = {}  # by the game's id

    def edit_next(self, schedulers: list[GameScheduler]) -> bool:
        """Try one edit for any of these games. Return False if there was none to try."""
        for scheduler in schedulers:
            game, now = scheduler.game, self._connection.clock.now()
            if now < self._retry_at.get(game.id, NEVER):
                continue
            with self._connection.guard(None, scheduler):
                # Set first, so that a fault of any kind cannot make this a busy loop.
                self._retry_at[game.id] = now + RETRY
                with game.store.lock:
                    edit = _next_edit(scheduler)
                self._retry_at[game.id] = now + self._try(game, edit) if edit else NEVER
                if edit:
                    return True
        return False

    def _try(self, game: Game, edit: Edit) -> timedelta:
        """Make an edit, and return how long to wait before the next."""
        home = edit.home
        try:
            postscript = Postscript(home.thread, home.post, home.reference, _runs(edit.text))
            self._connection.channel.edit(postscript)
        except Wait as wait:
            return timedelta(seconds=wait.seconds)
        except (Refused, Held) as error:
            with game.transaction():
                _note_refusal(game, edit, error)
        except ChannelError as error:
            note(game.id, f"the first post has not been edited yet: {error}", level=logging.WARNING)
            return RETRY
        else:
            with game.transaction():
                game.notes.set(_text_key(home), digest(edit.text))
            note(game.id, f"edited the post {home.reference}", link=home.link)
        return timedelta()


def _next_edit(scheduler: GameScheduler) -> Edit | None:
    game = scheduler.game
    # The thread must have shown all that the summary tells. Nor is an early end announced.
    if not scheduler.has_read_own_posts or game.public.phase.ended_early:
        return None
    if scheduler.between_batches or game.unknown_posts.exist:
        return None
    if not scheduler.shadow:
        for edit in _wanted(game):
            is_locked = bool(scheduler.marks.locked) and edit.home.thread == game.thread_id
            edit = replace(edit, is_locked=is_locked)
            if game.notes.get(_text_key(edit.home)) not in (digest(edit.text), _refusal(edit)):
                return edit
    if game.notes.get(LAST_EDIT_BY):
        game.notes.set(LAST_EDIT_BY, None)
    return None


def _wanted(game: Game) -> list[Edit]:
    """Give the summary to the first of the homes and to the last. The rest point to the last."""
    landmarks = game.landmarks.seen()
    homes = _homes(landmarks)
    edits = []
    for home in reversed(homes):
        most_phases = game.notes.get(_room_key(home))
        is_displaced = most_phases is not None and home.role != Role.SUMMARY
        if home is homes[-1] or (home is homes[0] and not is_displaced):
            text = game.wording.say(
                "thread.first_post.summary", game.public, landmarks=landmarks, most=most_phases
            )
        else:
            text = game.wording.say("thread.first_post.moved", game.public, post=homes[-1].ref)
        edits.append(Edit(home, text))
    return edits


def _homes(landmarks: list[Landmark]) -> list[Landmark]:
    """Return the post that opens the game in each thread, and any made just for the summary."""
    homes: list[Landmark] = []
    for landmark in landmarks:
        is_first = landmark.role == Role.OPENING and all(
            home.thread != landmark.thread for home in homes
        )
        if is_first or landmark.role == Role.SUMMARY:
            homes.append(landmark)
    return homes


def _note_refusal(game: Game, edit: Edit, error: ChannelError) -> None:
    """Give this text up, or put it off while its thread is locked. The next is tried anyway."""
    game.notes.set(_text_key(edit.home), _refusal(edit))
    if isinstance(error, TooLong) and _make_room(game, edit):
        return
    if edit.is_locked and not isinstance(error, TooLong | Held):
        tell_hosts(game, LOCKED_OUT, "host.first_post.locked", post=edit.home.ref)
    else:
        tell_hosts(game, CANNOT_EDIT, "host.first_post.refused", post=edit.home.ref, why=str(error))


def _refusal(edit: Edit) -> str:
    """Return the note of a text that was refused. One from under a lock lapses with the lock."""
    return f"locked {digest(edit.text)}" if edit.is_locked else digest(edit.text)


def _make_room(game: Game, edit: Edit) -> bool:
    """Move the summary to a post of its own, or shorten it there. Return False if neither helps."""
    home, landmarks = edit.home, game.landmarks.seen()
    most_phases = game.notes.get(_room_key(home))
    is_last = home == _homes(landmarks)[-1]
    if is_last and home.role == Role.SUMMARY:
        if most_phases == 0:
            return False
        if most_phases is None:
            most_phases = len({(landmark.number, landmark.at_night) for landmark in landmarks})
        game.notes.set(_room_key(home), most_phases // 2)
        game.notes.set(_text_key(home), None)
    elif most_phases is None:
        game.notes.set(_room_key(home), 0)
        game.notes.set(_text_key(home), None)
        if is_last and not game.state.over:
            tell(game, LetterKind.NEWS, "thread.first_post.own_post", Envelope())
            game.landmarks.add(game.outbox.unsent()[-1].reference, [Landmark(Role.SUMMARY)])
    return True


def _text_key(home: Landmark) -> str:
    """Return the key of the note that has a digest of the last text that a post was offered."""
    return f"postscript {home.reference}"


def _room_key(home: Landmark) -> str:
    """Return the key of the note that says for how many phases' links a full post has room."""
    return f"room in {home.reference}"


def _runs(text: str) -> tuple[Run, ...]:
    """A post's last reference is its own, so a player's name must not look like one."""
    return tuple(replace(run, text=run.text.replace("(ref", "(Ref")) for run in read_markup(text))
