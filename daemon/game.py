"""One game in the daemon: its state, and the commands that become events and letters."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from adapters.clock import Clock
from daemon import journal
from daemon.gamefile import GameFile
from daemon.inbox import Source
from daemon.log_lines import log_event
from daemon.mistakes import Mistake
from daemon.notes import Notes
from daemon.outbox import Draft, Envelope, Kind, Outbox
from daemon.store import Store, moment
from daemon.wording import Wording
from engine import events as ev
from engine.chats import members
from engine.commands import Command
from engine.events import Stage
from engine.play import play
from engine.roles import Slot
from engine.state import Table
from parsing.spelling import fold

Query = ev.VoteQuery | ev.Protest
PUBLIC_QUERIES = 3  # for each voter and day; the rest go privately, to spare the thread


class Game:
    def __init__(self, file: GameFile, store: Store, clock: Clock) -> None:
        self.file, self.store, self.clock = file, store, clock
        self.id, self.rules = file.id, file.rules
        self.outbox, self.wording = Outbox(store, file.id), Wording(file)
        self.notes = Notes(store, file.id)
        self.skew = timedelta()  # how far the site's clock is ahead of ours
        self.state = journal.replay(store, file.id)
        self._register()
        roster = self.table.names or [player.name for player in file.settings.players]
        self.slots = {fold(name): slot for slot, name in enumerate(roster)}
        if self.slots.keys() != {fold(player.name) for player in file.settings.players}:
            raise self._other_game("players", f"with the players {', '.join(roster)}")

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
    def private_sources(self) -> list[Source]:
        inboxes = [Source.inbox(self.store, route.account) for route in self.file.routes]
        return inboxes + [Source.chat(self.store, self.id, name) for name in self.file.chat_threads]

    @property
    def added(self) -> datetime:
        """When the thread was first read. Nothing older was meant for this game."""
        return moment(self.store.value("SELECT added FROM games WHERE id = ?", self.id) or 0)

    def note_read(self, as_of: datetime, our_time: datetime) -> None:
        self.skew = as_of - our_time
        self.store.write(
            "UPDATE games SET added = ? WHERE id = ? AND added IS NULL", as_of, self.id
        )

    def now(self) -> datetime:
        """By the site's clock, as near as we know it."""
        return (self.clock.now() + self.skew).replace(microsecond=0)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.store.transaction(undo=self._reload):
            yield

    def run(self, commands: Iterable[Command], reply: Envelope | None = None) -> list[ev.Event]:
        """Each audience gets one letter; the sender's goes in `reply`."""
        happened: list[ev.Event] = []
        sections: dict[Slot | None, list[str]] = {None: []}
        for command in commands:
            for event in play(self.state, self.rules, command):
                journal.record(self.store, self.id, self.now(), event)
                log_event(self.id, event, self.table)
                happened.append(event)
                for slot in self._readers(event):
                    if text := self.wording.of_event(event, self.table, slot):
                        sections.setdefault(slot, []).append(text)
        if public := sections.pop(None):
            self._post("\n\n".join(public), happened)
        kind = Kind.ROLE if any(isinstance(one, ev.Roster) for one in happened) else Kind.PRIVATE
        for member, slot in self.slots.items():
            if slot in sections:
                to = reply if reply and reply.recipient == member else Envelope(member)
                self._write(kind, to, "\n\n".join(sections[slot]))
        if happened and self.stage is not Stage.OVER:
            self._keep_hosts_informed(happened)
        if self.stage is Stage.OVER:
            self.store.write("UPDATE games SET over = 1 WHERE id = ?", self.id)
        return happened

    def tell(self, kind: Kind, template: str, to: Envelope, **facts: object) -> None:
        self._write(kind, to, self.wording.say(template, self.table, **facts))

    def tell_hosts(self, topic: str, trouble: str, spoiler: bool = False, **facts: object) -> None:
        """Once for each topic. A host who plays is not sent a spoiler."""
        if self.outbox.count(topic):
            return
        for host in dict.fromkeys(fold(host.name) for host in self.file.settings.hosts):
            if not (spoiler and host in self.slots):
                self.tell(
                    Kind.HOSTS, "trouble", Envelope(host, topic=topic), trouble=trouble, **facts
                )

    def _keep_hosts_informed(self, happened: list[ev.Event]) -> None:
        number = self.table.phase.number
        if hold := self.table.phase.hold:
            self.tell_hosts(f"hold {number} {hold.places}", "hold")
        for event in happened:
            if isinstance(event, ev.Protest):
                self.tell_hosts(f"protest {event.post.number}", "protest", protest=event)
            elif isinstance(event, ev.Order) and event.action in self.state.unruled:
                self.tell_hosts(f"manual {event.by} {event.time}", "manual", True, order=event)
        for chat in self.file.chat_threads:
            # Only a host can change who may read a thread.
            slots = members(self.state, self.rules, chat)
            self.tell_hosts(f"members {chat} {slots}", "members", True, chat=chat, slots=slots)

    def _readers(self, event: ev.Event) -> tuple[Slot | None, ...]:
        """None stands for the thread."""
        if isinstance(event, Query):
            asked = self.outbox.count(self._query_topic(event))
            return (None if asked < PUBLIC_QUERIES else event.slot,)
        if isinstance(event, ev.Private):
            return event.to
        return (None,) if isinstance(event, ev.Public) else ()

    def _query_topic(self, query: Query) -> str:
        return f"query {self.table.phase.number} {query.slot}"

    def _post(self, text: str, happened: list[ev.Event]) -> None:
        if any(isinstance(event, ev.PhaseStart | ev.Ending) for event in happened):
            lock = self.stage is Stage.NIGHT if self.file.forum.table.lock else None
            self._write(Kind.PHASE, Envelope(), text, lock)
        elif any(isinstance(event, ev.Resolution) for event in happened):
            self._write(Kind.PHASE, Envelope(), text)
        else:
            topics = (self._query_topic(one) for one in happened if isinstance(one, Query))
            self._write(Kind.NOTICE, Envelope(topic=next(topics, "")), text)

    def _write(self, kind: Kind, to: Envelope, text: str, lock: bool | None = None) -> None:
        draft = Draft(kind, to, self.wording.subject(self.table, kind), text, lock)
        self.outbox.add(draft, self.now(), self.state.seed or self.added.isoformat())

    def _reload(self) -> None:
        self.state = journal.replay(self.store, self.id)

    def _register(self) -> None:
        thread = self.file.forum.table.thread_id()
        self.store.write("INSERT OR IGNORE INTO games VALUES (?, ?, NULL, 0)", self.id, thread)
        known = self.store.value("SELECT thread FROM games WHERE id = ?", self.id)
        if known != thread:
            if self.table.roster:
                raise self._other_game("channels", f"in another thread ({known})")
            Source.thread(self.store, self.id).forget()
            self.store.write("UPDATE games SET thread = ? WHERE id = ?", thread, self.id)

    def _other_game(self, key: str, how: str) -> Mistake:
        return Mistake(
            f'{self.file.path}: {key}: the game "{self.id}" was dealt {how}; '
            "put that back or, for a new game, give this file another `id`"
        )
