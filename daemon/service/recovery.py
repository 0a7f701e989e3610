"""Keep a game stopped while its thread has posts that its store lacks, and let a host go on.

A host's "resume" starts a replay of the lost time (replay.py). If that disagrees with the thread,
nothing changes, and the hosts are told where. Each ruling that they then give with `mafiad host` is
dated back to that place, and the replay is tried again with it.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta

from daemon.game.game import RESTORE_NOTE, Game
from daemon.game.lost_store import WENT_ON, refuse_a_second_deal
from daemon.game.post_reading import deaths_in, summary_of
from daemon.game.references import PostKind, kind_in
from daemon.game.replacements import AccountLookup
from daemon.game.stoppages import suggest_fixes
from daemon.game.telling import tell, tell_hosts
from daemon.inbound.router import MessageRouter
from daemon.logs import log, note, spoilers
from daemon.service.read_marks import ReadMarks
from daemon.service.replay import Disagreement, LookupNeeded, Replay, RulingRefused
from daemon.storage import inbox
from daemon.storage.inbox import ReceivedMessage
from daemon.storage.letters import Envelope, LetterKind, QueuedLetter
from daemon.storage.people import People
from daemon.storage.sources import CONSOLE
from daemon.storage.store import moment
from daemon.storage.unknown_posts import UnknownPost
from engine import commands as cmd
from engine.posts import PostRef
from engine.timing.deadlines import whole_minute
from parsing.host_commands.rulings import Inquiry, Undo
from parsing.message import Message, Person, Run, plain_text
from parsing.own_words import own_lines

MOST_LISTED = 8  # posts, in an alert
ORDERS_LOST = "orders lost"  # a note: since when private messages may be missing
TIME_TO_SEND_AGAIN = timedelta(hours=12)


@dataclass
class Stoppage:
    """What is remembered while a game is stopped. A note holds it, with times in seconds."""

    noticed: float
    store_ends: float  # when the store last read the thread before that
    last_letter: int  # the newest from before the stop
    mend_at: float = 0  # where the last replay went astray, if one did
    advice: str = ""  # what the hosts were told of that
    rulings: list[tuple[float, str]] = field(default_factory=list)


class Recovery:
    """Attends to one game while it is stopped. Call it with the store's lock held."""

    def __init__(self, game: Game, router: MessageRouter, marks: ReadMarks) -> None:
        self._game = game
        self._router = router
        self._marks = marks

    def notice(self, store_ends: datetime) -> None:
        """Stop the game and tell the hosts, if it has just been found to have unknown posts."""
        game = self._game
        if not game.unknown_posts.exist or game.notes.get(RESTORE_NOTE):
            return
        now = game.now().timestamp()
        self._save(Stoppage(now, store_ends.timestamp(), game.outbox.newest))
        topic = f"restore {game.outbox.newest}"
        if not game.forum.has_threads:
            tell_hosts(game, topic, "host.restore.stopped_by_mail")
            return
        posts = game.unknown_posts.unsettled()
        weighty = [post for post in posts if kind_in(post.reference) >= PostKind.NEWS]
        listed = [
            (_ref(post), summary_of(game, post.message))
            for post in (weighty or posts)[-MOST_LISTED:]
        ]
        tell_hosts(
            game,
            topic,
            "host.restore.stopped",
            count=len(posts),
            listed=listed,
            is_lost=game.is_lost,
        )

    def may_send(self, letter: QueuedLetter) -> bool:
        """Return whether a letter may go out in spite of the stop, as only new alerts may."""
        return letter.draft.kind is LetterKind.HOSTS and letter.seq > self._load().last_letter

    def attend(self) -> AccountLookup | None:
        """Act on what the hosts have said since the stop. Return the look-up that must be made."""
        game = self._game
        if not game.unknown_posts.exist:
            return None
        last_post = game.unknown_posts.unsettled()[-1].message
        if game.is_lost:
            # There is nothing to go on from, so the run ends as soon as the hosts have been told.
            if all(letter.error for letter in filter(self.may_send, game.outbox.unsent())):
                refuse_a_second_deal(game, game.unknown_posts.unsettled()[0].message)
            return None
        if min(self._marks.thread, *self._marks.inboxes.values()) < last_post.time:
            return None
        for received in inbox.unhandled(game.store, game.id, last_post.time.timestamp()):
            if not game.unknown_posts.exist:
                break
            try:
                self._hear(received)
            except LookupNeeded as need:
                return need.lookup
        return None

    def _hear(self, received: ReceivedMessage) -> None:
        reply = self._reply_to(received)
        if not reply:
            return
        message = received.message
        commands, _ = self._router.readers.host.read(own_lines(message.runs), message.time)
        stoppage = self._load()
        match [command.ruling for command in commands]:
            case [cmd.Resume()]:
                self._try_going_on(received, reply, stoppage)
            case [Inquiry("status" | "help")]:
                with self._answering(received):
                    self._router.handle(received)
            case _ if not received.is_from_console:
                pass  # it waits for its turn, like the players' messages
            case [cmd.IgnorePost(number)] if post := self._unknown_post(number):
                with self._answering(received):
                    self._set_aside(post, reply)
            case [Undo()] if stoppage.rulings:
                stoppage.rulings.pop()
                self._try_going_on(received, reply, stoppage)
            case _ if stoppage.mend_at:
                stoppage.rulings.append((stoppage.mend_at, plain_text(message.runs)))
                self._try_going_on(received, reply, stoppage)
            case _:
                with self._answering(received):
                    tell(
                        self._game,
                        LetterKind.HOSTS,
                        "host.restore.resume_first",
                        reply,
                        refused=True,
                    )

    def _reply_to(self, received: ReceivedMessage) -> Envelope | None:
        """Return where to answer a host's message from after the stop. None for any other."""
        message = received.message
        if received.is_from_console:
            return Envelope(CONSOLE, CONSOLE, message.id)
        contact = self._router.sender(received)
        if not contact or not self._game.file.is_host(contact.member):
            return None
        if message.time < moment(self._load().noticed):
            return None
        if received.is_post:
            return Envelope(contact.member)
        if contact.proven_by(message) and not message.bounce:
            return Envelope(contact.member, received.account, message.id)
        return None

    def _try_going_on(self, request: ReceivedMessage, reply: Envelope, stoppage: Stoppage) -> None:
        game = self._game
        try:
            with self._answering(request):
                self._go_on(reply, stoppage)
        except RulingRefused as refusal:
            with self._answering(request):
                tell(
                    game,
                    LetterKind.HOSTS,
                    "host.restore.refused",
                    reply,
                    refused=True,
                    why=refusal.answer,
                )
        except Disagreement as disagreement:
            with self._answering(request):
                self._stay_stopped(disagreement, reply, stoppage)

    def _go_on(self, reply: Envelope, stoppage: Stoppage) -> None:
        game, since = self._game, moment(stoppage.store_ends)
        if game.forum.has_threads:
            rulings = [_as_given_at(*ruling) for ruling in stoppage.rulings]
            briefed, secrets_before = _briefed(game), _mail_secrets(game)
            with _unlogged(game.id):
                Replay(game, self._router, rulings).run()
            # No post vouches for a replacement's role message, and their mail secret is a new one.
            newcomers = {member for member, _ in _mail_secrets(game) - secrets_before}
            replaced = game.public.former.values()
            for member, slot in game.slots.items():
                if member in newcomers or (slot in replaced and member not in briefed):
                    game.run([cmd.AskAbout(slot, cmd.Topic.ROLE)])
            answer, announcement = "host.restore.went_on", "thread.restore.caught_up"
        else:
            for post in game.unknown_posts.unsettled():
                game.unknown_posts.settle(post)
            game.notes.set(WENT_ON, game.now().timestamp())
            answer, announcement = "host.restore.went_on_by_mail", "thread.restore.went_back"
        self._end_stop(stoppage)
        if not game.state.over:
            tell(game, LetterKind.NEWS, announcement, Envelope(), since=since)
        tell(game, LetterKind.HOSTS, answer, reply)

    def _stay_stopped(self, found: Disagreement, reply: Envelope, stoppage: Stoppage) -> None:
        game, post = self._game, found.post
        deaths = deaths_in(game, post.message)
        stoppage.mend_at = found.since.timestamp()
        stoppage.advice = game.wording.say(
            "host.restore.disagrees",
            game.public,
            post=_ref(post),
            summary=summary_of(game, post.message),
            fixes=suggest_fixes(post.reference, found.stage, found.in_new_thread, deaths),
            given=[words for _, words in stoppage.rulings],
        )
        self._save(stoppage)
        tell(
            game,
            LetterKind.HOSTS,
            "host.previews.worded",
            reply,
            refused=True,
            text=stoppage.advice,
        )
        text = f"the replay does not lead to post {post.message.number}, so the game stays stopped"
        note(game.id, text, level=logging.WARNING)

    def _set_aside(self, post: UnknownPost, reply: Envelope) -> None:
        game = self._game
        game.unknown_posts.settle(post)
        left = len(game.unknown_posts.unsettled())
        if not left:
            self._end_stop(self._load())
        tell(game, LetterKind.HOSTS, "host.restore.set_aside", reply, post=_ref(post), left=left)

    def _end_stop(self, stoppage: Stoppage) -> None:
        game = self._game
        # The prods of the lost time are not known, so no prod clock runs in it.
        game.run([cmd.NoteThreadRead(moment(stoppage.store_ends), self._marks.thread)])
        game.notes.set(RESTORE_NOTE, None)
        note(game.id, "a host has let the game go on after its stop")

    def _unknown_post(self, number: int) -> UnknownPost | None:
        posts = self._game.unknown_posts.unsettled()
        return next((post for post in posts if post.message.number == number), None)

    @contextmanager
    def _answering(self, request: ReceivedMessage) -> Iterator[None]:
        with self._game.transaction():
            inbox.mark_handled(self._game.store, request)
            yield

    def _load(self) -> Stoppage:
        now = self._game.now().timestamp()
        stored = self._game.notes.get(RESTORE_NOTE)
        return Stoppage(**stored) if stored else Stoppage(now, now, self._game.outbox.newest)

    def _save(self, stoppage: Stoppage) -> None:
        self._game.notes.set(RESTORE_NOTE, asdict(stoppage))


def ask_for_lost_orders(game: Game) -> None:
    """If the inbox has lost messages, ask for the actions again, and give the players time."""
    if not (since := game.notes.get(ORDERS_LOST)):
        return
    game.notes.set(ORDERS_LOST, None)
    phase, now = game.public.phase, game.now()
    if not phase.resolves_actions:
        return
    tell(game, LetterKind.NEWS, "thread.restore.send_again", Envelope(), since=moment(since))
    tell_hosts(game, f"orders lost {since}", "host.restore.orders_lost", since=moment(since))
    if phase.opened and phase.deadline and not phase.paused and not phase.hold:
        enough = whole_minute(now + min(TIME_TO_SEND_AGAIN, (phase.deadline - phase.opened) / 2))
        if phase.deadline < enough:
            game.run([cmd.ExtendDeadline(enough - phase.deadline)])


def _briefed(game: Game) -> set[str]:
    """Return the players who are not waiting for a role message."""
    unsent = [letter.draft for letter in game.outbox.unsent()]
    return {*game.slots} - {draft.to.recipient for draft in unsent if draft.kind is LetterKind.ROLE}


def _mail_secrets(game: Game) -> set[tuple[str, str]]:
    mail = game.file.mail
    contacts = People(game.store, mail.account).of_game(game.id) if mail else {}
    return {(member, contact.secret) for member, contact in contacts.items()}


def _ref(post: UnknownPost) -> PostRef:
    return PostRef(post.message.time, post.message.number, post.message.link)


def _as_given_at(time: float, words: str) -> ReceivedMessage:
    message = Message(f"mend {time} {words}", Person("", CONSOLE), moment(time), (Run(words),))
    return ReceivedMessage(0, CONSOLE, message)


@contextmanager
def _unlogged(game: str) -> Iterator[None]:
    """Keep a replay out of the log: it may be rolled back, and a wrong one would be a spoiler."""

    def is_of_another_game(record: logging.LogRecord) -> bool:
        return getattr(record, "game", None) != game

    for logger in (log, spoilers):
        logger.addFilter(is_of_another_game)
    try:
        yield
    finally:
        for logger in (log, spoilers):
            logger.removeFilter(is_of_another_game)
