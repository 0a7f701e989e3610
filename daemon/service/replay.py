"""Play the time that a store has lost again, with the bot's own posts as the record.

Theory of operation

The players' messages are still on the sites, and the seed is in the store, so the engine can come
to the same results again. The messages are handled in order, on a clock that is set back to each.
Nothing is sent. At each of the bot's unknown posts, the replay is compared with the post's stamp
(daemon/game/references.py):

- A post that records a result must be among the letters that the replay has just written. That
  letter, and those around it, then count as sent. A phase opens when its post did, with the
  deadline that the post gives.
- If there is no such letter, a host gave a command on the server, which went with the store. Those
  that need no more than the post tells (`start`, `approve`, `end day`, `pause`, `resume`, `extend`)
  are given again, and the outcome is compared like any other.
- Any other post, such as a tally, must belong to a state of the game that the thread has shown.

At the first difference, `Disagreement` is raised, and the caller rolls everything back.
"""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from adapters.references import has_reference
from daemon.game import starting
from daemon.game.game import STAFF_LOCK, Game
from daemon.game.landmarks import note_own_post
from daemon.game.lost_store import reference_of
from daemon.game.post_reading import deadline_in
from daemon.game.references import PostKind, check_in, kind_in, stamp_in
from daemon.game.replacements import AccountLookup
from daemon.game.telling import console_answer_key
from daemon.inbound.router import MessageRouter
from daemon.outbound.text import DEADLINE
from daemon.storage import inbox
from daemon.storage.inbox import ReceivedMessage
from daemon.storage.letters import LetterKind, QueuedLetter
from daemon.storage.unknown_posts import UnknownPost
from engine import commands as cmd
from engine.commands import CommandRefused
from engine.events import Stage
from engine.timing import deadlines
from parsing.message import Message

SECOND = timedelta(seconds=1)
# A tally may cross with a hammer. One that comes this much later shows that there was no hammer.
CROSSING = timedelta(minutes=15)
MINOR = (PostKind.NOTICE, PostKind.TALLY, PostKind.NEW_THREAD)
RESULTS = (PostKind.PHASE, PostKind.NEWS)
NEW_DEADLINE = (PostKind.RESUMPTION, PostKind.EXTENSION)
MOST_REDONE = 3  # commands for one post, such as "end day" and then "approve" twice


@dataclass
class Disagreement(Exception):
    """The replay does not lead to a post."""

    post: UnknownPost
    since: datetime  # the last moment at which the two agreed, and so the place for a ruling
    stage: Stage  # at that moment
    in_new_thread: bool = False  # the post points to a thread that has not been read


@dataclass
class RulingRefused(Exception):
    """A ruling that was to mend the replay cannot be given at its place."""

    answer: str


@dataclass
class LookupNeeded(Exception):
    """The site must be asked for an account before the replay can be made."""

    lookup: AccountLookup


class Replay:
    """One attempt. Call `run` inside the game's transaction."""

    def __init__(self, game: Game, router: MessageRouter, rulings: list[ReceivedMessage]) -> None:
        self._game = game
        self._router = router
        self._rulings = rulings  # a host's, to mend it; they are dated back, and are not stored
        self._posts = deque(sorted([*game.unknown_posts.unsettled(), *self._unnoted()], key=_turn))
        self._messages = _in_order(game, rulings)
        self._shown = self._shown_before()
        self._stage = game.stage  # as the thread last showed it

    def run(self) -> None:
        """Bring the game up to the last of the unknown posts."""
        try:
            while self._posts:
                post = self._posts[0]
                while self._messages and _came_before(self._messages[0], post.message):
                    self._handle_next_message()
                self._go_to(post.message.time)
                self._compare(post)
                self._game.unknown_posts.settle(self._posts.popleft())
        finally:
            self._game.replay_time = None

    def _shown_before(self) -> set[str]:
        """Return the check digits of each state that the store knows the thread to have shown."""
        game = self._game
        unsent = {letter.reference for letter in game.outbox.unsent()}
        shown = {check_in(one) for one in game.outbox.post_references() if one not in unsent}
        return shown if self._unposted_results() else shown | {game.check_digits}

    # The players' side

    def _handle_next_message(self) -> None:
        game, received = self._game, self._messages.popleft()
        self._go_to(received.message.time)
        players = game.player_names
        if received.is_post and self._is_from_a_player(received):
            game.told.forget(STAFF_LOCK)  # so it was lifted, and a later lock may be the bot's own
        if lookup := self._router.handle(received):
            raise LookupNeeded(lookup)
        if received not in self._rulings:
            inbox.mark_handled(game.store, received)
        if game.player_names != players:
            # When a newcomer's private messages were fetched, the store knew no such player.
            inbox.adopt(game.store, game.id, received.message.time)
            self._messages = _in_order(game, [it for it in self._messages if it in self._rulings])
        for answer in game.notes.get(console_answer_key(received.message.id), []):
            if answer["refused"] and received in self._rulings:
                raise RulingRefused(answer["text"])
        if game.stage is Stage.WAITING:
            starting.start_when_due(game, received.message.time)

    def _is_from_a_player(self, received: ReceivedMessage) -> bool:
        contact = self._router.sender(received)
        return contact is not None and not self._game.file.is_host(contact.member)

    def _go_to(self, time: datetime) -> None:
        """Set the clock, and close the phase if its deadline lies on the way."""
        game, phase = self._game, self._game.public.phase
        if phase.closes and phase.closes <= time:
            game.replay_time = phase.closes
            # An extension for an outage is posted only after the deadline that it moves.
            # Other posts that the outage held up may come before it.
            if extension := self._post_past(phase.closes, PostKind.EXTENSION):
                self._take_deadline_from(extension)
            else:
                self._await_resumption(phase.closes)
        if phase.closes and phase.closes <= time:
            game.replay_time = phase.closes
            game.run([cmd.PassDeadline(phase.closes, timedelta())])
        game.replay_time = time

    def _await_resumption(self, closes: datetime) -> None:
        """A pause may have begun before its post, so only the resumption's gives the deadline."""
        if self._game.public.phase.time_cut:
            return  # a host has ended the phase, whatever deadline was posted
        moves = self._unposted_moves()
        if not any(kind_in(letter.reference) == PostKind.RESUMPTION for letter in moves):
            return
        if resumption := self._post_past(closes, PostKind.RESUMPTION):
            self._take_deadline_from(resumption)
            for extension in self._unposted_moves()[len(moves) :]:
                self._game.outbox.take_as_sent(extension, resumption.time)

    def _post_past(self, time: datetime, kind: PostKind) -> Message | None:
        """Return the next such post that moves the present phase's deadline beyond this time."""
        game = self._game
        for post in self._posts:
            is_such = stamp_in(post.reference) == kind + game.check_digits
            if is_such and (deadline_in(game, post.message) or time) > time:
                return post.message
        return None

    # The bot's side

    def _compare(self, post: UnknownPost) -> None:
        game, time, kind = self._game, post.message.time, kind_in(post.reference)
        if kind in MINOR:
            self._compare_minor(post)
        elif letter := self._letter_for(post):
            # Of a long post that broke off, the rest is still owed, so all of it goes out again.
            if has_reference(post.message.runs, post.reference):
                self._take_as_posted(letter, post.message)
        elif not self._is_harmless(post):
            raise self._disagreement(post)
        self._take_earlier_letters_as_sent(post)
        if not self._unposted():
            game.run([cmd.NoteShown(time)])

    def _compare_minor(self, post: UnknownPost) -> None:
        game, time, check = self._game, post.message.time, check_in(post.reference)
        results = self._unposted_results()
        if check in self._shown:
            is_pointer = kind_in(post.reference) == PostKind.NEW_THREAD  # it can come at any time
            if results and self._is_overdue(results[0], post) and not is_pointer:
                raise self._disagreement(post)
        elif check != game.check_digits:
            raise self._disagreement(post)
        elif any(letter.draft.opens for letter in results):
            raise Disagreement(post, time - SECOND, self._stage, in_new_thread=True)
        else:
            for letter in results:  # their posts have been deleted, but this one vouches for them
                self._take_as_posted(letter, None)
        if stamp_in(post.reference) == PostKind.TALLY + game.check_digits:
            game.run([cmd.PostTally(time)])

    def _letter_for(self, post: UnknownPost) -> QueuedLetter | None:
        """Return the replay's letter that the post is, after doing whatever is missing for it."""
        time, redone = post.message.time, 0
        while True:
            for letter in self._unposted():
                if stamp_in(letter.reference) == stamp_in(post.reference):
                    return letter
            if self._messages and self._messages[0].message.time <= time:
                self._handle_next_message()  # it was sent in the same second as the post
                self._go_to(time)
            elif redone == MOST_REDONE or self._has_unposted_phase() or self._is_repeat(post):
                return None
            else:
                redone += 1
                with suppress(CommandRefused):
                    self._redo(post)

    def _redo(self, post: UnknownPost) -> None:
        """Give the lost command that would lead to such a post."""
        game, time, phase = self._game, post.message.time, self._game.public.phase
        match kind_in(post.reference):
            case PostKind.DEAL | PostKind.PHASE if game.stage is Stage.WAITING:
                starting.start_now(game)
            case PostKind.PHASE if game.stage is Stage.DEALING:
                game.run([cmd.BeginGame(time)])
            case PostKind.PHASE if phase.hold:
                game.run([cmd.Approve()])
            case PostKind.PHASE:
                game.run([cmd.EndPhase(time)])
                self._go_to(time)
            case PostKind.NEWS if struck_out := game.public.strikes.to_modkill:
                game.run([cmd.Modkill(tuple((slot, "") for slot in struck_out), time)])
            case PostKind.PAUSE:
                game.run([cmd.Pause(time)])
            case PostKind.RESUMPTION:
                game.run([cmd.Resume(time)])
            case PostKind.EXTENSION:
                self._take_deadline_from(post.message)

    def _is_repeat(self, post: UnknownPost) -> bool:
        """A second daemon may have opened the present phase too."""
        is_present_phase = stamp_in(post.reference) == PostKind.PHASE + self._game.check_digits
        return is_present_phase and self._game.check_digits in self._shown

    def _is_harmless(self, post: UnknownPost) -> bool:
        """Return whether the game can do without a post that the replay has not written."""
        check = check_in(post.reference)
        if self._has_unposted_phase():
            # The phase that it speaks of has just ended, and its result will be compared.
            is_notice = kind_in(post.reference) not in RESULTS
            is_overdue = self._is_overdue(self._unposted()[0], post)
            return is_notice and check in self._shown and not is_overdue
        if check != self._game.check_digits:
            return False
        match kind_in(post.reference):
            case PostKind.VOTE_RULING:
                return False
            case PostKind.EXTENSION:
                return deadline_in(self._game, post.message) is not None
        return True

    def _is_overdue(self, letter: QueuedLetter, post: UnknownPost) -> bool:
        """Return whether the thread should have shown a letter by the time of this post."""
        if letter.queued + CROSSING >= post.message.time:
            return False
        # An outage holds up a whole queue of posts, which then come out in their order.
        return not any(
            stamp_in(later.reference) == stamp_in(letter.reference)
            and later.message.time < post.message.time + CROSSING
            for later in self._posts
        )

    def _disagreement(self, post: UnknownPost) -> Disagreement:
        times = [post.message.time, *(letter.queued for letter in self._unposted())]
        return Disagreement(post, min(times) - SECOND, self._stage)

    # Letters

    def _unposted(self) -> list[QueuedLetter]:
        """Return the posts of some weight that the replay has written, and the thread not shown."""
        return [
            letter
            for letter in self._game.outbox.unsent()
            if letter.draft.is_in_main_thread
            and (letter.draft.kind is LetterKind.PHASE or kind_in(letter.reference) not in MINOR)
        ]

    def _unposted_results(self) -> list[QueuedLetter]:
        return [letter for letter in self._unposted() if kind_in(letter.reference) in RESULTS]

    def _unposted_moves(self) -> list[QueuedLetter]:
        return [letter for letter in self._unposted() if kind_in(letter.reference) in NEW_DEADLINE]

    def _unnoted(self) -> list[UnknownPost]:
        """Return those that the store was still sending, and that did arrive."""
        tried = [letter.reference for letter in self._unposted() if letter.tried]
        return [
            UnknownPost(reference, post)
            for post in inbox.own_posts(self._game.store, self._game.id)
            if (reference := reference_of(post)) in tried and has_reference(post.runs, reference)
        ]

    def _has_unposted_phase(self) -> bool:
        return any(letter.draft.kind is LetterKind.PHASE for letter in self._unposted())

    def _take_as_posted(self, letter: QueuedLetter, post: Message | None) -> None:
        game = self._game
        time = post.time if post else letter.queued
        for earlier in game.outbox.unsent():
            if earlier.seq <= letter.seq:
                game.outbox.take_as_sent(earlier, time)
        if post:
            game.landmarks.rename(letter.reference, reference_of(post))
            note_own_post(game.landmarks, game.thread_id, post)
        self._shown.add(check_in(letter.reference))
        self._stage = game.stage
        if DEADLINE in letter.draft.text and not game.state.over:
            deadline = deadlines.deadline(game.public.phase, game.rules, time)
            game.run([cmd.OpenPhase(time, self._as_posted(deadline, post))])
        # If the deadline has moved again since, this post's is out of date.
        elif post and kind_in(letter.reference) in NEW_DEADLINE and not self._unposted_moves():
            self._take_deadline_from(post)
            for extension in self._unposted_moves():
                game.outbox.take_as_sent(extension, time)

    def _take_earlier_letters_as_sent(self, post: UnknownPost) -> None:
        """They will have gone out around this post, unless they wait for one that is to come."""
        game, unposted = self._game, self._unposted()
        is_up_to_date = check_in(post.reference) == game.check_digits
        for letter in game.outbox.unsent():
            if letter in unposted or (letter.draft.kind is LetterKind.ROLE and not is_up_to_date):
                return
            game.outbox.take_as_sent(letter, post.message.time)

    def _take_deadline_from(self, post: Message) -> None:
        deadline = self._game.public.phase.deadline
        if deadline and (change := self._as_posted(deadline, post) - deadline):
            self._game.run([cmd.ExtendDeadline(change)])

    def _as_posted(self, deadline: datetime, post: Message | None) -> datetime:
        """Return the post's deadline, which shows no seconds, or this one if it is the same."""
        posted = deadline_in(self._game, post) if post else None
        if not posted or posted == deadline.replace(second=0):
            return deadline
        return posted


def _in_order(game: Game, rulings: list[ReceivedMessage]) -> deque[ReceivedMessage]:
    messages = [*inbox.unhandled(game.store, game.id), *rulings]
    return deque(sorted(messages, key=lambda received: received.message.time))


def _turn(post: UnknownPost) -> tuple[datetime, bool]:
    """A post that points to a new thread follows the one that opened it, even in one second."""
    return post.message.time, kind_in(post.reference) == PostKind.NEW_THREAD


def _came_before(received: ReceivedMessage, post: Message) -> bool:
    message = received.message
    if message.time != post.time:
        return message.time < post.time
    return received.is_post and (message.number or 0) <= (post.number or 0)
