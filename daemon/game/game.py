"""One game in the daemon: its state, and the commands that become events and letters."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta

from adapters.clock import Clock
from adapters.subjects import tag_for
from daemon.config.channels import Route
from daemon.config.game_file import GameFile
from daemon.config.settings import Settings
from daemon.errors import InputError
from daemon.game import references
from daemon.game.landmarks import landmarks_in
from daemon.game.notices import Gathering
from daemon.game.references import PostKind
from daemon.game.seating import as_seated, names_the_same_players
from daemon.outbound.letters import Letters, Reseating
from daemon.outbound.log_lines import log_event
from daemon.outbound.wording import Wording
from daemon.storage import journal
from daemon.storage.accounts import KnownAccounts
from daemon.storage.games import GameRegistry
from daemon.storage.landmarks import Landmarks
from daemon.storage.letters import Draft, Envelope, LetterKind
from daemon.storage.notes import Notes
from daemon.storage.outbox import Outbox
from daemon.storage.people import SUBJECT_TAG, People
from daemon.storage.sources import Source
from daemon.storage.store import Store, moment
from daemon.storage.told import Told
from daemon.storage.unknown_posts import UnknownPosts
from engine import events as ev
from engine.commands import Command
from engine.decide import decide
from engine.events import Stage
from engine.rules import DayRules
from engine.state.public_state import PublicState
from parsing.names.spelling import fold

RESTORE_NOTE = "restore"  # a note, while the game is stopped for posts that its store lacks
LOST_NOTE = "lost"  # a note, if it is stopped for posts from before the store knew it
STAFF_LOCK = "staff lock"  # a topic, for as long as the thread has a lock that is not the bot's
LAST_EDIT_BY = "last edit by"  # a note, until the first post shows that the game is over
SHOWN_UP_TO = "shown up to"  # a note: the journal's last row from before the posts that now wait
TIME_FOR_LAST_EDIT = timedelta(hours=1)
SKEW_WORTH_STORING = 2  # seconds of change; less is only the time that a request takes


def fresh_seed() -> str:
    """Return a new secret seed, from which all of a game's chance will come."""
    return secrets.token_hex(16)


class Game:
    """A game's state in memory, with its journal and its outbox.

    Whoever holds the store's lock owns it. Its state moves on only by `run`, inside `transaction`.
    After a rollback or an undo, the state is built again from the journal.
    """

    def __init__(
        self, file: GameFile, store: Store, clock: Clock, new_seed: Callable[[], str] = fresh_seed
    ) -> None:
        self.id = file.id
        self.file_as_written = file  # `self.file` follows sign-ups and replacements
        self.store = store
        self.clock = clock
        self.new_seed = new_seed
        self.wording = Wording(file)
        self.outbox = Outbox(store, file.id)
        self.gathering = Gathering(file.settings)
        self.accounts = KnownAccounts(store, file.id)
        self.told = Told(store, file.id)
        self.notes = Notes(store, file.id)
        self.landmarks = Landmarks(self.notes)
        self.unknown_posts = UnknownPosts(store, file.id)
        self.wanted_thread = ""  # a new one that the file names, until it proves to be the game's
        self.replay_time: datetime | None = None  # stands for the clock while lost time is replayed
        self._registry = GameRegistry(store)
        # How far the site's clock is ahead of ours
        self.skew = timedelta(seconds=self.notes.get("skew", 0))
        # Called after each `run` that made events, unless they ended the game
        self.on_events: Callable[[list[ev.Event]], None] = lambda _: None
        self._replay()
        self._register()
        self._check_players()

    # Where it stands

    @property
    def public(self) -> PublicState:
        """The part of the state that everyone may know."""
        return self.state.public

    @property
    def stage(self) -> Stage:
        """The stage of the present phase."""
        return self.public.phase.stage

    @property
    def today(self) -> DayRules:
        """The rules of the present day or, by night, of the day that has ended."""
        return self.rules.on_day(self.public.phase.number)

    @property
    def finished(self) -> bool:
        """Whether it is over, its last letter has gone out, and its first post says so."""
        if self.stage is not Stage.OVER or self.outbox.unsent():
            return False
        last_edit_by = moment(self.notes.get(LAST_EDIT_BY) or 0)
        return not self.settings.first_post or last_edit_by <= self.now()

    @property
    def last_shown_row(self) -> int | None:
        """While a post waits to go out, the last row of the journal that the thread has shown."""
        if not self._has_waiting_post():
            return None
        row: int | None = self.notes.get(SHOWN_UP_TO)
        return row

    @property
    def is_draft(self) -> bool:
        """Whether its file appeared in a running daemon's folder, so that it waits for "start"."""
        return bool(self._registry.is_draft(self.id))

    @property
    def first_read(self) -> datetime:
        """When the thread was first read. Nothing older was meant for this game."""
        return self._registry.first_read(self.id) or moment(0)

    @property
    def is_lost(self) -> bool:
        """Whether the bot had posted in its thread before this store ever knew of it."""
        return bool(self.notes.get(LOST_NOTE))

    @property
    def seed(self) -> str:
        """The secret seed, which a daemon draws when it first loads the game."""
        return self.state.seed or self._registry.seed(self.id)

    @property
    def salt(self) -> str:
        """What keeps its references from being guessed, or from being another game's."""
        return f"{self.seed}:{self.id}"

    @property
    def check_digits(self) -> str:
        """What stands for its public record in a post's reference."""
        return references.check_digits(self.public, self.salt)

    def now(self) -> datetime:
        """Return the time by the site's clock, as near as we know it."""
        return self.replay_time or (self.clock.now() + self.skew).replace(microsecond=0)

    # Who is in it

    @property
    def settings(self) -> Settings:
        """The game file's keys, with today's players and reserves."""
        return self.file.settings

    @property
    def player_names(self) -> tuple[str, ...]:
        """Today's players in slot order or, before the deal, those who have a seat so far."""
        return tuple(player.name for player in self.settings.players)

    @property
    def reserve_names(self) -> tuple[str, ...]:
        """Those who wait to replace a player, in their order."""
        return tuple(reserve.name for reserve in self.settings.reserves)

    @property
    def seat_count(self) -> int:
        """How many players the game needs."""
        return len(self.file.lineup.pins)

    @property
    def bot_name(self) -> str:
        """What the bot is called in the thread."""
        return self.forum.section.bot_name()

    def name_of(self, member: str) -> str:
        """Return how a host or player, given by folded name, is written."""
        return self.file.members[member].name

    # Where it is played

    @property
    def forum(self) -> Route:
        """The channel that holds the thread. In a game by e-mail alone, it is the mailbox."""
        return self.file.forum

    @property
    def forum_people(self) -> People:
        """The accounts that are known on that channel."""
        return People(self.store, self.forum.account)

    @property
    def thread_id(self) -> str:
        """The thread in which it is played now."""
        return self._registry.current_thread(self.id) or self._registry.first_thread(self.id)

    @property
    def thread(self) -> Source:
        """What has been read of that thread."""
        return Source.thread(self.store, self.id, self.thread_id)

    @property
    def side_threads(self) -> list[Source]:
        """What has been read of its chats' and rooms' threads."""
        return [Source.chat(self.store, self.id, side.key) for side in self.file.private_threads]

    @property
    def private_sources(self) -> list[Source]:
        """Every source but the thread: each channel's inbox, and the side threads."""
        inboxes = [Source.inbox(self.store, route.account) for route in self.file.routes]
        return inboxes + self.side_threads

    # Changing it

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Own the game. After an exception, both the store and the state are as they were."""
        with self.store.transaction(undo=self._replay):
            yield

    def run(self, commands: Iterable[Command], reply: Envelope | None = None) -> list[ev.Event]:
        """Put commands to the engine, journal their events, and queue the letters about them.

        The letter for whoever sent the commands goes in `reply`.
        """
        if not self.store.in_transaction:
            raise RuntimeError("a game may change only inside its transaction")
        phase = self.public.phase
        letters = Letters(self.state, self.wording, self.outbox, reply)
        for command in commands:
            for event in decide(self.state, self.rules, command):
                journal.record(self.store, self.id, self.now(), event)
                log_event(self.id, event, self.public)
                if isinstance(event, Reseating):
                    self._reseat()
                letters.add(event)
        for draft in letters.drafts(self.file, self.slots):
            reference = self.queue(draft, references.kind_of_post(letters.events), letters.events)
            if draft.is_in_main_thread and self.forum.has_threads:
                self.landmarks.add(reference, landmarks_in(letters.events, phase))
        if self.state.over and phase.stage is not Stage.OVER and self.settings.first_post:
            self.notes.set(LAST_EDIT_BY, (self.now() + TIME_FOR_LAST_EDIT).timestamp())
        if self.state.over:
            self._registry.note_over(self.id, True)
        elif letters.events:
            self.on_events(letters.events)
        return letters.events

    def replay_after_undo(self) -> None:
        """Build the state again, after events have been struck from the journal."""
        self._replay()
        self._registry.note_over(self.id, self.state.over)

    def note_read(self, site_time: datetime, our_time: datetime) -> None:
        """Learn the site's clock from a reading of the thread."""
        self.skew = site_time - our_time
        seconds = self.skew.total_seconds()
        if abs(seconds - self.notes.get("skew", 0)) > SKEW_WORTH_STORING:
            self.notes.set("skew", seconds)
        self._registry.note_read(self.id, site_time)

    def move_to(self, thread: str, link: str) -> None:
        """Go on in the new thread that a day's post has opened, and say so in the old one."""
        old_thread = Envelope(thread=self.thread_id)
        self._registry.set_current_thread(self.id, thread)
        text = self.wording.say("thread.clock.thread_moved", self.public, link=link, thread=thread)
        lock = True if self.forum.section.lock else None
        # It never goes stale: a restored store has no other way to learn of the new thread.
        self.queue(Draft(LetterKind.NEWS, old_thread, text, lock), PostKind.NEW_THREAD)

    def go_to_wanted_thread(self) -> None:
        """Go on in the thread that the game file now names."""
        self._registry.move(self.id, self.wanted_thread)
        self.wanted_thread = ""

    # Its outbox

    def queue(
        self, draft: Draft, kind: PostKind = PostKind.NOTICE, events: Sequence[ev.Event] = ()
    ) -> str:
        """Put a letter in the outbox, and return its reference. `events` are those just run."""
        if draft.to.recipient and self._is_out_of_reach(draft.to):
            return ""
        if draft.is_in_main_thread and not self._has_waiting_post():
            self.notes.set(SHOWN_UP_TO, self.store.newest("journal") - len(events))
        stamp, now = "", self.now()
        if draft.is_in_main_thread or kind is PostKind.NEW_THREAD:
            stamp = kind + self.check_digits
            if self.told.has(STAFF_LOCK):
                draft = replace(draft, lock=None)
        reference = references.new_reference(self.outbox, draft, now.isoformat(), self.salt, stamp)
        subject = self.wording.subject(self.public, draft.kind)
        if draft.to.recipient:
            self.notes.set(SUBJECT_TAG, tag_for(self.settings.name))
        self.outbox.add(draft, subject, now, reference)
        return reference

    def _has_waiting_post(self) -> bool:
        return any(letter.draft.is_in_main_thread for letter in self.outbox.unsent())

    def _is_out_of_reach(self, to: Envelope) -> bool:
        """A guest sends no private message. handover.py passes on those that matter."""
        if not self.forum.only_reads:
            return False
        return to.account == self.forum.account or not self.file.can_write_to(to.recipient)

    # Loading it

    def _replay(self) -> None:
        self.state = journal.replay(self.store, self.id)
        self._reseat()

    def _reseat(self) -> None:
        self.file = as_seated(self.file_as_written, self.public)
        # By member, so each head of a hydra leads to its slot.
        self.slots = {
            fold(person.name): slot
            for slot, player in enumerate(self.settings.players)
            for person in player.people
        }
        file = self.file_as_written
        self.rules = replace(
            file.rules, theme=file.theme.seated(self.player_names, self.public.former)
        )

    def _register(self) -> None:
        """Enter the game in the store. Until the deal, its file may move it to any thread."""
        thread = self.forum.section.thread_id()
        registered = self._registry.enter(self.id, thread)
        if registered == thread:
            return
        if self.state.over:
            raise InputError(
                f'{self.file.path}: channels: the game "{self.id}" was dealt in another thread '
                f"({registered}); change that back or, for a new game, give this file another `id`"
            )
        if self.public.roster or (self.unknown_posts.exist and not self.is_lost):
            self.wanted_thread = thread
            return
        Source.thread(self.store, self.id, registered).forget()
        self.unknown_posts.forget()
        self.notes.set(RESTORE_NOTE, None)
        self.notes.set(LOST_NOTE, None)
        self._registry.move(self.id, thread)

    def _check_players(self) -> None:
        listed, seats = len(self.file_as_written.settings.players), self.seat_count
        if listed > seats and not self.public.names:
            raise InputError(
                f"{self.file.path}: players: the setup is for {seats} players, "
                f"and {listed} are listed; change the list or the setup"
            )
        if not names_the_same_players(self.file_as_written, self.public):
            raise InputError(
                f'{self.file_as_written.path}: players: the game "{self.id}" is played by '
                f"{', '.join(self.public.names)}; put that back, and change a player with the "
                'command "replace NAME with NAME", or for a new game give this file another `id`'
            )
