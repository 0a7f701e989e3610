"""The public part of a game's state."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from engine import events as ev
from engine.ballot import MAIN, Ballot, Entry, Move, Post
from engine.commands import Wish
from engine.events import Stage
from engine.readings import Choice, nickname
from engine.roles import Slot


@dataclass
class Phase:
    stage: Stage = Stage.WAITING
    number: int = 0
    # Both are unknown until the opening post has gone out.
    opened: datetime | None = None
    deadline: datetime | None = None
    curtailed: bool = False
    silenced: tuple[Slot, ...] = ()
    ballots: dict[str, Ballot] = field(default_factory=dict)
    last_post: Post | None = None
    last_votes: dict[Slot, datetime] = field(default_factory=dict)
    last_tally: datetime | None = None
    # These three count from the last tally.
    posts: int = 0
    changed: bool = False
    requested: bool = False
    tallied: int = 0  # how many entries the last tally held
    showings: list[tuple[datetime, int]] = field(default_factory=list)  # when each was out
    hold: ev.Hold | None = None
    hold_lapses: datetime | None = None  # unknown until the thread has been told
    protesters: set[Slot] = field(default_factory=set)
    paused: datetime | None = None
    pauses: list[tuple[datetime, datetime]] = field(default_factory=list)  # that are over
    reminded: datetime | None = None
    post_counts: Counter[Slot] = field(default_factory=Counter)
    petitioners: set[Slot] = field(default_factory=set)
    granted: bool = False  # the players have had their extension

    @property
    def closes(self) -> datetime | None:
        return None if self.paused else self.hold_lapses if self.hold else self.deadline

    @property
    def awaits_approval(self) -> bool:
        return bool(self.hold and self.hold.approval)

    @property
    def awaits_showing(self) -> bool:
        shown = self.showings[-1][1] if self.showings else 0
        untold = self.hold and not self.hold.approval and not self.hold_lapses
        return self.tallied > shown or bool(untold)

    def shown_by(self, time: datetime) -> int:
        """How many entries the players had seen in a tally."""
        return max((count for when, count in self.showings if when <= time), default=0)

    def covers(self, time: datetime) -> bool:
        return bool(self.opened and self.opened <= time and not self.is_past(time))

    def is_past(self, time: datetime) -> bool:
        return bool(self.deadline and time >= self.deadline and not self.paused)

    def paused_at(self, time: datetime) -> bool:
        earlier = any(start <= time < end for start, end in self.pauses)
        return earlier or bool(self.paused and self.paused <= time)

    def post_at(self, time: datetime) -> Post:
        """Where in the thread something happens that is no post."""
        return Post(time, self.last_post.number if self.last_post else None)

    def apply(self, event: ev.Public) -> None:
        match event:
            case ev.Opening(time, deadline):
                self.opened, self.deadline = time, deadline
            case ev.Pause(time):
                self.paused = time
            case ev.Resumption(time):
                self._resume(time)
            case ev.Reminder(time):
                self.reminded = time
            case ev.Petition(slot):
                self.petitioners.add(slot)
            case ev.Extension(deadline, asked=asked):
                self.deadline, self.curtailed, self.granted = deadline, False, self.granted or asked
                if self.hold and not self.hold.by_hammer:
                    self.hold = None
            case ev.Curtailment(deadline):
                self.deadline, self.curtailed = deadline, True
            case ev.Speech(post, slot):
                if not self.last_post or post.time >= self.last_post.time:
                    self.last_post = post
                if slot is not None:
                    self.posts += 1
                    self.post_counts[slot] += 1
            case ev.Vote(key, entry):
                before = self.ballots[key].votes.get(entry.voter)
                self.ballots[key].add(entry)
                self.changed |= self.ballots[key].votes.get(entry.voter) != before
                self.last_votes[entry.voter] = entry.post.time
            case ev.Amendment(key, readings):
                self.ballots[key] = self.ballots[key].amended(dict(readings))
                self.changed = self.requested = True
            case ev.Departure(key, slots, post):
                for slot in slots:
                    self.ballots[key].add(Entry(slot, None, post, move=Move.LEAVE))
                self.changed = self.requested = True
            case ev.Return(key, slot, post):
                self.ballots[key].add(Entry(slot, None, post, move=Move.RETURN))
                self.changed = self.requested = True
            case ev.Hold():
                self.hold, self.hold_lapses, self.protesters = event, None, set()
            case ev.Protest(slot):
                self.protesters.add(slot)
            case ev.Release():
                self.hold = None
            case ev.TallyRequest():
                self.requested = True
            case ev.Tally(time):
                ballot = self.ballots[MAIN]
                self.last_tally, self.posts = time, 0
                self.changed = self.requested = False
                self.tallied = len(ballot.entries) if ballot.hammer is None else ballot.hammer + 1
            case ev.Showing(time, lapses):
                self.showings.append((time, self.tallied))
                if self.hold and not self.hold.approval:
                    self.hold_lapses = self.hold_lapses or lapses

    def _resume(self, time: datetime) -> None:
        if self.paused and self.opened and self.deadline:
            lost = max(time - max(self.paused, self.opened), timedelta())
            self.deadline += lost + -lost % timedelta(minutes=1)
            self.hold_lapses = self.hold_lapses and self.hold_lapses + lost
            self.pauses.append((self.paused, time))
        self.paused = None


@dataclass
class Table:
    """What everyone knows. Wording is given this, and never the rest of the state."""

    roster: ev.Roster | None = None
    names: tuple[str, ...] = ()  # the present occupants
    former: dict[str, Slot] = field(default_factory=dict)
    wishes: dict[str, Wish] = field(default_factory=dict)  # from sign-ups, the oldest first
    signups: ev.Signups | None = None  # as last posted
    confirmed: set[Slot] = field(default_factory=set)
    away: dict[Slot, ev.Absence] = field(default_factory=dict)
    last_upset: int = 0  # the last cycle with a death, or the last before a stalemate's pause
    phase: Phase = field(default_factory=Phase)
    flips: dict[Slot, ev.Flip] = field(default_factory=dict)
    dusk: ev.Dusk | None = None  # the day's result, from its end until dawn
    night_since: datetime | None = None  # from when night actions are taken
    spared: tuple[Slot, ...] = ()  # from this day's elimination
    winners: tuple[Slot, ...] = ()
    aliases: dict[str, Slot] = field(default_factory=dict)  # the hosts' rulings
    nicknames: dict[str, Choice] = field(default_factory=dict)  # as voters have explained them

    @property
    def living(self) -> tuple[Slot, ...]:
        return tuple(slot for slot in range(len(self.names)) if slot not in self.flips)

    def away_at(self, time: datetime) -> dict[Slot, datetime]:
        """The living who are on V/LA, or will be, each with its end."""
        ends = {slot: self.away[slot].end for slot in self.living if slot in self.away}
        return {slot: end for slot, end in ends.items() if time < end}

    def short_of(self, least: int, time: datetime) -> dict[Slot, int]:
        """Those with fewer posts today, and no excuse."""
        phase = self.phase
        away = [slot for slot in self.away_at(phase.opened or time) if self.away[slot].start < time]
        bound = [slot for slot in self.living if slot not in {*phase.silenced, *away}]
        return {slot: phase.post_counts[slot] for slot in bound if phase.post_counts[slot] < least}

    def in_play(self, slot: Slot) -> bool:
        """Alive, and not just waiting out the twilight for a flip."""
        doomed = self.dusk and slot in self.dusk.outcome.eliminated and slot not in self.spared
        return slot in self.living and not doomed

    def apply(self, event: ev.Public) -> None:
        phase = self.phase
        match event:
            case ev.Roster():
                self.roster, self.names, self.phase = event, event.names, Phase(Stage.DEALING)
            case ev.Signing(name, wish):
                self.wishes.pop(name, None)
                self.wishes[name] = wish
            case ev.Signups():
                self.signups = event
            case ev.Confirmation(slot):
                self.confirmed.add(slot)
            case ev.Replacement(slot, name, former):
                self.names = (*self.names[:slot], name, *self.names[slot + 1 :])
                self.former.pop(name, None)
                self.former[former] = slot
                self.confirmed.discard(slot)
                self.away.pop(slot, None)
                del phase.post_counts[slot]
            case ev.Absence(slot):
                self.away[slot] = event
            case ev.Pause(stalemate=True):
                self.last_upset = phase.number - 1
                phase.apply(event)
            case ev.PhaseStart(stage, number, time, method, silenced):
                free = tuple(slot for slot in self.living if slot not in silenced)
                ballots = {MAIN: Ballot(free, free, method)} if method else {}
                self.phase = Phase(
                    stage, number, silenced=silenced, ballots=ballots, paused=phase.paused
                )
                self.night_since = self.night_since or time
                if stage is Stage.DAY:
                    self.dusk, self.night_since, self.spared = None, None, ()
            case ev.Alias(text, slot):
                self.aliases[text.casefold()] = slot
            case ev.Nickname(text, choice):
                self.nicknames[nickname(text)] = choice
            case ev.Dusk(time):
                self.dusk, self.night_since = event, time
            case ev.Dawn():
                self.dusk = None
            case ev.Reprieve(slot):
                self.spared += (slot,)
            case ev.Flip(slot):
                self.flips[slot], self.last_upset = event, phase.number
            case ev.Revival(slot):
                del self.flips[slot]
                self.spared += (slot,)
            case ev.Victory(flip):
                self.flips.setdefault(flip.slot, flip)
                self.winners += (flip.slot,)
            case ev.Ending():
                self.phase, self.dusk = Phase(Stage.OVER, phase.number), None
                self.winners = event.winners
            case _:
                phase.apply(event)
