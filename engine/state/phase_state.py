"""The state of one phase: its times, its ballots and any hold on its result."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from engine import events as ev
from engine.ballots.ballot import Ballot, BallotEntry, EntryKind, moved_up
from engine.ballots.spec import MAIN, REVEAL, BallotSpec, Venue
from engine.events import Stage
from engine.posts import PostRef
from engine.roles.role import Slot
from engine.state.tally_record import Showing, TallyRecord

MINUTE = timedelta(minutes=1)


@dataclass
class Phase:
    """One day, twilight or night, or the wait before or after them."""

    stage: Stage = Stage.WAITING
    number: int = 0
    unit: str = ""  # what it is called, such as "hour", if not by its stage
    resolves_actions: bool = False  # night actions are resolved at its end
    restarted: bool = False  # it has begun a second time, with other ballots
    for_parting: bool = False  # it is a twilight after the flip, in which the eliminated may act
    silenced: tuple[Slot, ...] = ()

    # Its times. The first three are unknown until the opening post has gone out.
    opened: datetime | None = None
    deadline: datetime | None = None
    announced: datetime | None = None  # as `opened`, unless that is dated back to a host's post
    ended_early: bool = False  # the deadline was brought forward
    time_cut: timedelta = timedelta()  # by how much
    # If it goes on from an earlier vote of its day: when that ended, and the deadline that it had
    time_left: tuple[datetime, datetime] | None = None
    # Each from a dusk until a host took it back
    closed_spells: list[tuple[datetime, datetime]] = field(default_factory=list)
    locked: bool | None = None  # the thread, if a host has said which
    left_to_hosts: bool = False  # its deadline has passed, and only a host ends it
    taken_over: datetime | None = None  # when the bot joined it, if it was already under way
    paused: datetime | None = None  # since when
    pauses: list[tuple[datetime, datetime]] = field(default_factory=list)  # those that are over
    reminded: datetime | None = None  # when the last reminder was posted
    extension_requesters: set[Slot] = field(default_factory=set)  # who has asked for an extension
    extension_granted: bool = False

    # Its posts and votes
    last_post: PostRef | None = None
    latest_times: dict[PostRef, datetime] = field(default_factory=dict)  # of posts of unknown time
    post_counts: Counter[Slot] = field(default_factory=Counter)
    ballots: dict[str, Ballot] = field(default_factory=dict)
    tallies: dict[str, TallyRecord] = field(default_factory=dict)  # of the binding ballots
    hammers_from: datetime | None = None  # a ruling before which no hammer is dated

    # The hold on its result, which `engine.voting.holds` explains
    hold: ev.HoldStarted | None = None
    hold_lapses: datetime | None = None  # unknown until the thread has been told of the hold
    disputers: set[Slot] = field(default_factory=set)  # who has disputed this hold
    held_before: set[str] = field(default_factory=set)  # ballots whose hold gave way to another's

    # What kind of phase it is

    @property
    def name(self) -> str:
        """Return its name, such as "day 2"."""
        return f"{self.unit or self.stage} {self.number}"

    def is_called(self, words: str) -> bool:
        """Return whether words such as "day" or "day 2" name it. No words at all fit any phase."""
        kinds = [self.stage, self.unit]
        numbered = [f"{kind} {self.number}" for kind in kinds]
        return not words or words in kinds or words in numbered

    @property
    def round(self) -> int:
        """Return which of its day's votes it is. Most days have only one."""
        return max((ballot.spec.round for ballot in self.ballots.values()), default=1)

    @property
    def is_runoff(self) -> bool:
        """Return whether its vote is among those who were tied in an earlier one."""
        return any(ballot.spec.runoff for ballot in self.ballots.values())

    @property
    def has_rooms(self) -> bool:
        """Return whether the players are split between 999's rooms."""
        return any(ballot.venue is Venue.ROOM for ballot in self.ballots.values())

    @property
    def has_doors(self) -> bool:
        """Return whether the players are voting on 999's doors."""
        return any(ballot.options for ballot in self.ballots.values())

    @property
    def thread_is_closed(self) -> bool:
        """Return whether the main thread is closed."""
        return self.stage is Stage.NIGHT or self.has_rooms

    # Its times

    @property
    def closes(self) -> datetime | None:
        """Return when it is next due to close: at its deadline, or when its hold lapses."""
        if self.paused or self.left_to_hosts:
            return None
        if self.hold:
            return self.hold_lapses
        return self.deadline

    def is_open_at(self, time: datetime) -> bool:
        """Return whether this time is between its opening and its deadline."""
        if any(start < time < end for start, end in self.closed_spells):
            return False
        return self.opened is not None and self.opened <= time and not self.is_past(time)

    def is_past(self, time: datetime) -> bool:
        """Return whether its deadline has passed by this time. In a pause it never has."""
        return self.deadline is not None and time >= self.deadline and not self.paused

    def paused_at(self, time: datetime) -> bool:
        """Return whether the game was paused at this time."""
        if self.paused and self.paused <= time:
            return True
        return any(start <= time < end for start, end in self.pauses)

    def post_at(self, time: datetime) -> PostRef:
        """Return a place in the thread for something that happens between posts."""
        return PostRef(time, self.last_post.number if self.last_post else None)

    # Its ballots and its hold

    @property
    def binding(self) -> dict[str, Ballot]:
        """Return the ballots that decide it."""
        return {key: self.ballots[key] for key in self.tallies}

    @property
    def is_hammered(self) -> bool:
        """Return whether it has binding ballots, and each has been hammered."""
        if not self.tallies:
            return False
        return all(ballot.hammer is not None for ballot in self.binding.values())

    @property
    def awaits_approval(self) -> bool:
        """Return whether its result is held for a host's approval."""
        return self.hold is not None and self.hold.approval

    @property
    def hammer_held_since(self) -> datetime | None:
        """Return the time of the hammer that is waiting for a host's approval, if one is."""
        if self.hold and self.hold.approval and self.hold.by_hammer:
            return self.hold.time
        return None

    @property
    def awaits_showing(self) -> bool:
        """Return whether a hold or a tally has been written that the thread has not yet shown."""
        if self.hold and not self.hold.approval and not self.hold_lapses:
            return True
        return any(record.awaits_showing for record in self.tallies.values())

    def ballot_of(self, slot: Slot) -> str:
        """Return the key of the ballot that a player's "Vote:" goes to, or "" if there is none."""
        for key, ballot in self.ballots.items():
            if key != REVEAL and slot in ballot.voters:
                return key
        return ""

    def audience_of(self, event: ev.PublicEvent) -> tuple[Slot, ...] | None:
        """Return who may know of an event while its ballot is open. None stands for everyone."""
        if not isinstance(event, ev.BallotEvent) or event.ballot not in self.ballots:
            return None
        if isinstance(event, ev.HoldStarted) and event.approval:
            return None
        ballot = self.ballots[event.ballot]
        match ballot.venue, event:
            case Venue.ROOM, _:
                return tuple(ballot.voters)
            case Venue.SECRET, ev.VoteCast(entry=entry):
                return (entry.voter,)
            case Venue.SECRET, ev.VoteQuestioned(slot=slot) | ev.VoteStruck(slot=slot):
                return (slot,)
        return None

    # How events change it

    def open_ballots(self, specs: Sequence[BallotSpec], time: datetime) -> None:
        """Open the ballots with which it starts."""
        self.ballots = {spec.key: Ballot.opened(spec, time) for spec in specs}
        self.tallies = {spec.key: TallyRecord() for spec in specs if spec.binding}

    def carry_on_from(self, earlier: "Phase", dusk: ev.DayEnded) -> None:
        """Take over all that lasts for a whole day, from that day's vote before this one."""
        self.post_counts = earlier.post_counts.copy()
        self.extension_granted = earlier.extension_granted
        self.extension_requesters = earlier.extension_requesters.copy()
        for key, ballot in earlier.binding.items():
            self.ballots[key] = self.ballots[key].with_modifiers_of(ballot)
        if earlier.deadline and not dusk.outcome.calls_runoff:
            self.time_left = (dusk.time, earlier.deadline + earlier.time_cut)

    def reopen(self, closed: datetime, reopening: ev.DayReopened) -> None:
        """Go on from where it was `closed`, with a new deadline and no hold."""
        self.closed_spells.append((closed, reopening.time))
        self._move_deadline(reopening.deadline)
        self.hammers_from = reopening.time
        self._release_hold()
        self.reminded = reopening.time  # those that fell due meanwhile are not made up
        self.paused = None
        self.locked = None

    def apply(self, event: ev.PublicEvent) -> None:
        """Take in one event."""
        match event:
            case ev.PostMade(post, slot):
                self._count_post(post, slot)
            case ev.VoteCast(key, entry):
                self._add_vote(key, entry)
            case ev.PostTimeUnknown(post, latest):
                self.latest_times[post] = latest
            case ev.VoteInserted(key, place, entry):
                self._insert_vote(key, place, entry)
            case ev.PhaseOpened(time, deadline):
                self.opened = time
                self.announced = self.announced or time
                self.deadline = deadline
            case ev.GamePaused(time):
                self.paused = time
            case ev.GameResumed(time):
                self._resume(time)
            case ev.ReminderPosted(time):
                self.reminded = time
            case ev.ExtensionRequested(slot):
                self.extension_requesters.add(slot)
            case ev.DeadlineExtended(deadline, asked=asked):
                self._move_deadline(deadline)
                self.extension_granted |= asked
            case ev.DeadlineSet(deadline):
                self._move_deadline(deadline)
            case ev.LockChanged(locked=locked):
                self.locked = locked
            case ev.MajorityRuled(key, time, votes):
                self.hammers_from = time
                self.ballots[key] = self.ballots[key].with_majority(votes)
                self._call_for_tally(key)
            case ev.EndedEarly(deadline):
                self.time_cut += (self.deadline or deadline) - deadline
                self.deadline = deadline
                self.ended_early = True
            case ev.VotesAmended(key, readings, earliest_hammer):
                self.ballots[key] = self.ballots[key].amended(dict(readings), earliest_hammer)
                self._call_for_tally(key)
            case ev.VotersLeft(slots, post):
                self._remove_voters(slots, post)
            case ev.VoterReturned(slot, post):
                self._return_voter(slot, post)
            case ev.HoldStarted():
                self._start_hold(event)
            case ev.HoldDisputed(slot=slot):
                self.disputers.add(slot)
            case ev.HoldReleased():
                self._release_hold()
            case ev.TallyRequested(key):
                self.tallies[key].requested = True
            case ev.TallyPosted(key, time):
                self._note_tally(key, time)
            case ev.CountAdopted(time):
                self.reminded = time  # the reminders that were due before it are not made up
                for key in self.tallies:
                    self._note_tally(key, time)
            case ev.NightLeftToHosts():
                self.left_to_hosts = True
            case ev.PostsShown(time, lapses):
                self._note_shown(time, lapses)

    def _count_post(self, post: PostRef, slot: Slot | None) -> None:
        if not self.last_post or post.time >= self.last_post.time:
            self.last_post = post
        if slot is not None:
            key = self.ballot_of(slot) if len(self.tallies) > 1 else MAIN
            self._tally_record(key).posts += 1
            self.post_counts[slot] += 1

    def _add_vote(self, key: str, entry: BallotEntry) -> None:
        ballot = self.ballots[key]
        before = _as_tallied(ballot, entry.voter)
        ballot.add(entry)
        if _as_tallied(ballot, entry.voter) != before:
            self._tally_record(key).changed = True

    def _insert_vote(self, key: str, place: int, entry: BallotEntry) -> None:
        self.ballots[key] = self.ballots[key].inserted(place, entry)
        if key in self.tallies:
            self.tallies[key].note_insertion(place)
        if self.hold and self.hold.ballot == key:
            places = tuple(moved_up(held, place) for held in self.hold.places)
            self.hold = replace(self.hold, places=places)

    def _remove_voters(self, slots: Sequence[Slot], post: PostRef) -> None:
        for key, ballot in self.ballots.items():
            departures = [
                BallotEntry(slot, None, post, kind=EntryKind.LEAVE)
                for slot in slots
                if slot in ballot.voters or slot in ballot.choices
            ]
            if departures:
                ballot.add(*departures)
                self._call_for_tally(key)

    def _return_voter(self, slot: Slot, post: PostRef) -> None:
        for key, ballot in self.ballots.items():
            if key == REVEAL and slot in ballot.choices:  # only the dead can be revealed
                ballot.add(BallotEntry(slot, None, post, kind=EntryKind.LEAVE))
                self._call_for_tally(key)
            elif ballot.admits_revived(slot) and slot not in self.silenced:
                ballot.add(BallotEntry(slot, None, post, kind=EntryKind.RETURN))
                self._call_for_tally(key)

    def _move_deadline(self, deadline: datetime) -> None:
        self.deadline = deadline
        self.ended_early = False
        self.time_cut = timedelta()
        self.left_to_hosts = False
        if self.hold and not self.hold.by_hammer:
            self._release_hold()

    def _resume(self, time: datetime) -> None:
        if self.paused and self.opened and self.deadline:
            lost = max(time - max(self.paused, self.opened), timedelta())
            to_whole_minutes = -lost % MINUTE
            self.deadline += lost + to_whole_minutes
            if self.hold_lapses:
                self.hold_lapses += lost
            self.pauses.append((self.paused, time))
        self.paused = None

    def _start_hold(self, hold: ev.HoldStarted) -> None:
        if self.hold and self.hold.ballot != hold.ballot:
            self.held_before.add(self.hold.ballot)
        self.hold = hold
        self.hold_lapses = None
        self.disputers = set()

    def _release_hold(self) -> None:
        self.hold = None
        self.held_before = set()

    def _note_tally(self, key: str, time: datetime) -> None:
        entries = len(self.ballots[key].counted_entries)
        self.tallies[key] = TallyRecord(time, entries, self.tallies[key].showings)

    def _note_shown(self, time: datetime, hold_lapses: datetime) -> None:
        for record in self.tallies.values():
            record.showings.append(Showing(time, record.entries))
        if self.hold and not self.hold.approval and not self.hold_lapses:
            self.hold_lapses = hold_lapses

    def _call_for_tally(self, key: str) -> None:
        record = self._tally_record(key)
        record.changed = True
        record.requested = True

    def _tally_record(self, key: str) -> TallyRecord:
        """Return a ballot's record. A ballot that is not binding is shown under the one that is."""
        if key in self.tallies:
            return self.tallies[key]
        for binding_record in self.tallies.values():
            return binding_record
        return TallyRecord()  # a phase with no ballots keeps none


def _as_tallied(ballot: Ballot, voter: Slot) -> object:
    """Return what a tally would say of this voter. A secret ballot's gives only the turnout."""
    if ballot.venue is Venue.SECRET:
        return ballot.turnout
    return ballot.votes.get(voter)
