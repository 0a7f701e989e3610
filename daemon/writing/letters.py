"""Events into letters: who reads of each, and one letter for each audience."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from daemon.files.gamefile import GameFile
from daemon.storage.outbox import Draft, Envelope, Kind, Outbox
from daemon.writing.wording import Wording
from engine import events as ev
from engine.chance import shuffled
from engine.events import Stage
from engine.roles import Slot
from engine.state import State

Query = ev.VoteQuery | ev.Protest | ev.Rebuff | ev.DateQuery | ev.Absence
Reseating = ev.Signing | ev.Roster | ev.Replacement
Talk = ev.ChatLine | ev.Speech
News = (
    ev.Resolution
    | ev.Replacement
    | ev.Modkill
    | ev.Revival
    | ev.Pause
    | ev.Resumption
    | ev.Announcement
)
PUBLIC_QUERIES = 3  # for each player and day; the rest go privately, to spare the thread
LONGEST_BUNDLE = 40_000  # characters


class Letters:
    """Of the events that some commands bring about. Their sender's letter goes in `reply`."""

    def __init__(
        self, state: State, wording: Wording, outbox: Outbox, reply: Envelope | None
    ) -> None:
        self._state, self._wording, self._outbox, self._reply = state, wording, outbox, reply
        self.events: list[ev.Event] = []
        self._public: list[str] = []
        self._rooms: dict[str, list[str]] = defaultdict(list)  # by the thread's address
        self._private: dict[Slot, list[str]] = defaultdict(list)

    def add(self, event: ev.Event) -> None:
        """It is worded at once, since the next event changes the table."""
        self.events.append(event)
        for reader in self._audience(event):
            me = reader if isinstance(reader, int) else None
            if not (text := self._wording.of_event(event, self._state.table, me)):
                continue
            if reader is None:
                self._public.append(text)
            elif isinstance(reader, str):
                self._rooms[reader].append(text)
            else:
                self._private[reader].append(text)

    def drafts(self, file: GameFile, slots: Mapping[str, Slot]) -> Iterator[Draft]:
        if self._public:
            yield self._post(file)
        yield from self._posts_in_rooms(file)
        yield from self._private_letters(slots)

    def _audience(self, event: ev.Event) -> tuple[Slot | str | None, ...]:
        """None stands for the thread, and an address for a room's."""
        phase = self._state.table.phase
        if isinstance(event, ev.Balloted) and (slots := phase.witnesses(event)) is not None:
            thread = phase.ballots[event.ballot].terms.thread
            return (thread,) if thread else slots
        if isinstance(event, Query):
            often = self._outbox.count(self._topic(event)) >= PUBLIC_QUERIES
            return (event.slot if self._reply or phase.has_rooms or often else None,)
        if isinstance(event, ev.Private):
            return event.to
        return (None,) if isinstance(event, ev.Public) else ()

    def _topic(self, query: Query) -> str:
        return f"query {self._state.table.phase.number} {query.slot}"

    def _post(self, file: GameFile) -> Draft:
        phase, text = self._state.table.phase, "\n\n".join(self._public)
        if any(isinstance(event, ev.PhaseStart | ev.Ending) for event in self.events):
            daily = file.settings.day.new_thread and phase.stage is Stage.DAY and not phase.is_quiet
            opens = daily and self._outbox.has_post_after(0)
            lock = phase.is_quiet if file.forum.table.lock and not opens else None
            return Draft(Kind.PHASE, Envelope(), text, lock, opens)
        if any(isinstance(event, News) for event in self.events):
            return Draft(Kind.NEWS, Envelope(), text)
        topics = (self._topic(one) for one in self.events if isinstance(one, Query))
        return Draft(Kind.NOTICE, Envelope(topic=next(topics, "")), text)

    def _posts_in_rooms(self, file: GameFile) -> Iterator[Draft]:
        """A room whose hour is over gets none: the main thread has the result."""
        phase, table = self._state.table.phase, file.forum.table
        ballots = {one.terms.thread: one for one in phase.ballots.values()}
        for address, texts in self._rooms.items():
            if address in ballots:
                decided = ballots[address].hammer is not None and not phase.hold
                to = Envelope(thread=table.other_thread(address))
                yield Draft(Kind.NOTICE, to, "\n\n".join(texts), decided if table.lock else None)

    def _private_letters(self, slots: Mapping[str, Slot]) -> Iterator[Draft]:
        dealt = any(isinstance(one, Reseating) for one in self.events)
        members = [member for member, slot in slots.items() if slot in self._private]
        if members[1:] and not dealt:
            # Behind a flood timer, roster order would tell each how many earlier seats got one.
            members = shuffled(members, self._state.seed, f"letters {self._outbox.newest}")
        for member in members:
            to, texts = Envelope(member), self._private[slots[member]]
            if self._reply and self._reply.recipient == member:
                to = self._reply
            elif all(isinstance(one, Talk) for one in self.events):
                # Lines that still wait go out together, or each would cost a letter a member.
                to = Envelope(member, topic="chat")
                texts = [self._outbox.take_back(to, LONGEST_BUNDLE), *texts]
            yield Draft(Kind.ROLE if dealt else Kind.PRIVATE, to, "\n\n".join(filter(None, texts)))
