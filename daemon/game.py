"""One game in the daemon: its state, and the commands that become events and letters."""

import logging
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial

from adapters.clock import Clock
from adapters.markdown import read_markdown
from daemon import journal
from daemon.gamefile import GameFile
from daemon.inbox import CONSOLE, Source
from daemon.log_lines import log_event
from daemon.logs import note
from daemon.mistakes import Mistake
from daemon.notes import Notes
from daemon.outbox import Draft, Entry, Envelope, Kind, Outbox
from daemon.seating import fits, occupied
from daemon.store import Store, moment
from daemon.wording import Wording
from engine import events as ev
from engine.chance import shuffled
from engine.commands import Command
from engine.events import Stage
from engine.play import play
from engine.roles import Slot
from engine.table import Table
from parsing.message import plain_text
from parsing.spelling import fold

Query = ev.VoteQuery | ev.Protest | ev.Rebuff | ev.DateQuery | ev.Absence
PUBLIC_QUERIES = 3  # for each player and day; the rest go privately, to spare the thread
NEWS = (
    *(ev.Resolution, ev.Replacement, ev.Modkill, ev.Revival),
    *(ev.Pause, ev.Resumption, ev.Announcement),
)
TALK = (ev.ChatLine, ev.Speech)
LONGEST_BUNDLE = 40_000  # characters
RESEATING = (ev.Signing, ev.Roster, ev.Replacement)


class Game:
    def __init__(self, file: GameFile, store: Store, clock: Clock) -> None:
        self.loaded, self.store, self.clock = file, store, clock
        self.id, self.rules = file.id, file.rules
        self.outbox, self.wording = Outbox(store, file.id), Wording(file)
        self.notes = Notes(store, file.id)
        # How far the site's clock is ahead of ours
        self.skew = timedelta(seconds=self.notes.get("skew", 0))
        self.new_seed: Callable[[], str] = partial(secrets.token_hex, 16)
        self.on_events: Callable[[list[ev.Event]], None] = lambda _: None
        self._restore()
        self._register()
        if not fits(file, self.table):
            raise Mistake(
                f'{file.path}: players: the game "{self.id}" is played by '
                f"{', '.join(self.table.names)}; put that back, and change a player with the "
                'command "replace NAME with NAME", or for a new game give this file another `id`'
            )

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def stage(self) -> Stage:
        return self.table.phase.stage

    @property
    def finished(self) -> bool:
        return self.stage is Stage.OVER and not self.outbox.unsent()

    @property
    def is_draft(self) -> bool:
        """Its file appeared in a folder, so it does not start by itself."""
        return bool(self.notes.get("draft"))

    @property
    def thread_id(self) -> str:
        """Where it is played now."""
        return str(self.notes.get("thread") or self.file.forum.table.thread_id())

    @property
    def thread(self) -> Source:
        return Source.thread(self.store, self.id, self.thread_id)

    @property
    def private_sources(self) -> list[Source]:
        inboxes = [Source.inbox(self.store, route.account) for route in self.file.routes]
        return inboxes + [Source.chat(self.store, self.id, name) for name in self.file.side_threads]

    @property
    def added(self) -> datetime:
        """When the thread was first read. Nothing older was meant for this game."""
        return moment(self.store.value("SELECT added FROM games WHERE id = ?", self.id) or 0)

    def note_read(self, as_of: datetime, our_time: datetime) -> None:
        self.skew = as_of - our_time
        if abs(self.skew.total_seconds() - self.notes.get("skew", 0)) > 2:
            self.notes.set("skew", self.skew.total_seconds())
        self.store.write(
            "UPDATE games SET added = ? WHERE id = ? AND added IS NULL", as_of, self.id
        )

    def now(self) -> datetime:
        """By the site's clock, as near as we know it."""
        return (self.clock.now() + self.skew).replace(microsecond=0)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.store.transaction(undo=self._restore):
            yield

    def run(self, commands: Iterable[Command], reply: Envelope | None = None) -> list[ev.Event]:
        """Each audience gets one letter; the sender's goes in `reply`."""
        happened: list[ev.Event] = []
        sections: dict[Slot | str | None, list[str]] = {None: []}
        for command in commands:
            for event in play(self.state, self.rules, command):
                journal.record(self.store, self.id, self.now(), event)
                log_event(self.id, event, self.table)
                happened.append(event)
                if isinstance(event, RESEATING):
                    self._seat()
                for slot in self._readers(event, privately=bool(reply)):
                    if text := self.wording.of_event(
                        event, self.table, slot if isinstance(slot, int) else None
                    ):
                        sections.setdefault(slot, []).append(text)
        if public := sections.pop(None):
            self._post("\n\n".join(public), happened)
        for key in [key for key in sections if isinstance(key, str)]:
            self._post_in_room(key, "\n\n".join(sections[key]))
        dealt = any(isinstance(one, RESEATING) for one in happened)
        readers = [(member, slot) for member, slot in self.slots.items() if slot in sections]
        if readers[1:] and not dealt:
            # Behind a flood timer, roster order would tell each how many earlier seats got one.
            readers = shuffled(readers, self.state.seed, f"letters {self.outbox.newest}")
        for member, slot in readers:
            to = reply if reply and reply.recipient == member else Envelope(member)
            if to is not reply and all(isinstance(one, TALK) for one in happened):
                # Lines that still wait go out together, or each would cost a letter a member.
                to = Envelope(member, topic="chat")
                sections[slot].insert(0, self.outbox.take_back(to, LONGEST_BUNDLE))
            text = "\n\n".join(filter(None, sections[slot]))
            self._write(Kind.ROLE if dealt else Kind.PRIVATE, to, text)
        if self.stage is Stage.OVER:
            self.store.write("UPDATE games SET over = 1 WHERE id = ?", self.id)
        elif happened:
            self.on_events(happened)
        return happened

    def reload(self) -> None:
        """After the journal has been changed."""
        self._restore()
        self.store.write("UPDATE games SET over = ? WHERE id = ?", self.state.over, self.id)

    def tell(self, kind: Kind, template: str, to: Envelope, **facts: object) -> None:
        text = self.wording.say(template, self.table, **facts)
        if to.account == CONSOLE:
            key, refused = f"answer {to.answers}", facts.get("outcome", "done") != "done"
            self.notes.set(key, [*self.notes.get(key, []), {"text": text, "refused": refused}])
        else:
            self._write(kind, to, text)

    def tell_hosts(
        self, topic: str, trouble: str, spoiler: bool = False, account: str = "", **facts: object
    ) -> None:
        """Once for each topic. A host who plays is not sent a spoiler."""
        if self.has_told(topic):
            return
        self.notes.set(f"told {topic}", True)
        text = self.wording.say("trouble", self.table, trouble=trouble, **facts)
        headline = plain_text(read_markdown(text)).partition("\n")[0]
        note(self.id, f"for the hosts: {headline}", level=logging.WARNING, spoiler=spoiler)
        for host in self.file.hosts:
            if not (spoiler and host in self.slots):
                self._write(Kind.HOSTS, Envelope(host, account, topic=topic), text)

    def forget_telling(self, topic: str) -> None:
        self.notes.set(f"told {topic}", False)

    def has_told(self, topic: str) -> bool:
        return bool(self.notes.get(f"told {topic}"))

    def copy_to_all(self, text: str) -> None:
        for member in self.file.members:
            self._write(Kind.COPY, Envelope(member), text)

    def move_to(self, thread: str, link: str) -> None:
        """The day's post has opened a new thread."""
        old = Envelope(thread=self.thread_id)
        self.notes.set("thread", thread)
        text = self.wording.say("moved", self.table, link=link, thread=thread)
        self._write(Kind.NOTICE, old, text, self.file.forum.table.lock or None)

    def describe(self, entry: Entry) -> str:
        recipient = entry.draft.to.recipient
        member = self.file.members.get(recipient)
        if not recipient:
            return f"the post {entry.reference}"
        what = "role message" if entry.draft.kind is Kind.ROLE else "message"
        return f"the {what} to {member.name if member else recipient}"

    def _readers(self, event: ev.Event, privately: bool) -> tuple[Slot | str | None, ...]:
        """None stands for the thread, and an address for a room's."""
        phase = self.table.phase
        if isinstance(event, ev.Balloted) and (slots := phase.witnesses(event)) is not None:
            thread = phase.ballots[event.ballot].terms.thread
            return (thread,) if thread else slots
        if isinstance(event, Query):
            asked = self.outbox.count(self._query_topic(event))
            return (
                event.slot if privately or phase.has_rooms or asked >= PUBLIC_QUERIES else None,
            )
        if isinstance(event, ev.Private):
            return event.to
        return (None,) if isinstance(event, ev.Public) else ()

    def _query_topic(self, query: Query) -> str:
        return f"query {self.table.phase.number} {query.slot}"

    def _post(self, text: str, happened: list[ev.Event]) -> None:
        if any(isinstance(event, ev.PhaseStart | ev.Ending) for event in happened):
            quiet = self.table.phase.is_quiet
            lock = quiet if self.file.forum.table.lock else None
            daily = self.file.settings.day.new_thread and self.stage is Stage.DAY and not quiet
            opens = daily and self.outbox.has_post_after(0)
            self._write(Kind.PHASE, Envelope(), text, None if opens else lock, opens)
        elif any(isinstance(event, NEWS) for event in happened):
            self._write(Kind.NEWS, Envelope(), text)
        else:
            topics = (self._query_topic(one) for one in happened if isinstance(one, Query))
            self._write(Kind.NOTICE, Envelope(topic=next(topics, "")), text)

    def _post_in_room(self, address: str, text: str) -> None:
        phase, table = self.table.phase, self.file.forum.table
        decided = [
            one.hammer is not None for one in phase.ballots.values() if one.terms.thread == address
        ]
        if decided:  # otherwise its hour is over, and the main thread has the result
            lock = decided[0] and not phase.hold if table.lock else None
            self._write(Kind.NOTICE, Envelope(thread=table.other_thread(address)), text, lock)

    def _write(
        self, kind: Kind, to: Envelope, text: str, lock: bool | None = None, opens: bool = False
    ) -> None:
        draft = Draft(kind, to, self.wording.subject(self.table, kind), text, lock, opens)
        self.outbox.add(draft, self.now(), self.state.seed or self.added.isoformat())

    def _restore(self) -> None:
        self.state = journal.replay(self.store, self.id)
        self._seat()

    def _seat(self) -> None:
        self.file = occupied(self.loaded, self.table)
        self.slots = {fold(one.name): slot for slot, one in enumerate(self.file.settings.players)}

    def _register(self) -> None:
        thread = self.file.forum.table.thread_id()
        self.store.write("INSERT OR IGNORE INTO games VALUES (?, ?, NULL, 0)", self.id, thread)
        known = self.store.value("SELECT thread FROM games WHERE id = ?", self.id)
        if known != thread:
            if self.table.roster:
                raise Mistake(
                    f'{self.file.path}: channels: the game "{self.id}" was dealt in another thread '
                    f"({known}); put that back or, for a new game, give this file another `id`"
                )
            Source.thread(self.store, self.id, known).forget()
            self.store.write("UPDATE games SET thread = ? WHERE id = ?", thread, self.id)
