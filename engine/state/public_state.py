"""The public part of a game's state."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum

from engine import events as ev
from engine.ballots.readings import Choice, nickname
from engine.ballots.spec import REVEAL
from engine.commands import SignupChoice
from engine.events import Stage
from engine.night.model import NightResult
from engine.roles.role import Slot
from engine.state.phase_state import Phase
from engine.state.strikes import Strikes


class Silence(StrEnum):
    """Why a player may not post in the main thread."""

    NONE = ""  # they may post; this member alone is false
    DEAD = "dead"
    SILENCED = "silenced"
    NIGHT = "night"
    ROOMS = "rooms"


@dataclass(frozen=True)
class EndedDay:
    """A day as it stood at its dusk, kept for as long as a host could reopen it."""

    phase: Phase
    dusk: ev.DayEnded
    living: tuple[Slot, ...]
    stalemate_counts_from: int

    @property
    def time_left(self) -> timedelta:
        """Return how much longer it would have run, but for a hammer or a ruling."""
        deadline = self.phase.deadline or self.dusk.time
        return max(deadline + self.phase.time_cut - self.dusk.time, timedelta())


@dataclass
class PublicState:
    """What everyone knows. Wording is given this, and never the rest of the state."""

    phase: Phase = field(default_factory=Phase)

    # Before the game
    signup_choices: dict[str, SignupChoice] = field(
        default_factory=dict
    )  # from sign-ups, the oldest first
    signups: ev.SignupsPosted | None = None  # as last posted
    roster: ev.RosterAnnounced | None = None

    # The players
    names: tuple[str, ...] = ()  # of each slot's present player
    former: dict[str, Slot] = field(default_factory=dict)  # the players who were replaced
    added: set[Slot] = field(default_factory=set)  # the slots that hosts seated after the deal
    confirmed: set[Slot] = field(default_factory=set)  # who has confirmed their role
    away: dict[Slot, ev.AbsenceDeclared] = field(default_factory=dict)
    strikes: Strikes = field(default_factory=Strikes)
    aliases: dict[str, Slot] = field(default_factory=dict)  # as hosts have ruled
    nicknames: dict[str, Choice] = field(default_factory=dict)  # as voters have explained them
    flips: dict[Slot, ev.PlayerFlipped] = field(default_factory=dict)  # all who are out of the game
    left_during: dict[Slot, Stage] = field(default_factory=dict)  # the stage of each flip's phase
    winners: tuple[Slot, ...] = ()
    # Once the game is over: each night or day action, with the players of its time
    past_names: list[tuple[NightResult, tuple[str, ...]]] = field(default_factory=list)

    # A takeover, for as long as the day's old posts are being read
    joining: ev.TakeoverBegan | None = None
    undated: bool = False  # each post bears the time of the poll before the one that found it

    # What outlasts one phase
    dusk: ev.DayEnded | None = None  # the day's result, from its end until dawn
    ended_day: EndedDay | None = None  # the same, and through any vote that follows at once
    spared: tuple[Slot, ...] = ()  # from this day's elimination
    parting: tuple[Slot, ...] = ()  # the eliminated who may still act; no side wins meanwhile
    night_since: datetime | None = None  # from when night actions are taken
    rooms_used: int = 0  # how many of the hosts' room threads have been taken
    revealed_on: int | None = None  # the last day whose Ghost Town vote showed a side
    # The last cycle with a death, or the last before a pause for a stalemate.
    stalemate_counts_from: int = 0

    @property
    def numbers(self) -> tuple[int, ...]:
        """Return each slot's number, in 999 Mafia."""
        return self.roster.numbers if self.roster else ()

    @property
    def living(self) -> tuple[Slot, ...]:
        """Return the slots that have not flipped."""
        return tuple([slot for slot in range(len(self.names)) if slot not in self.flips])

    def in_play(self, slot: Slot) -> bool:
        """Return whether a player is alive, and not just waiting out the twilight for a flip."""
        if self.dusk and slot in self.dusk.outcome.eliminated and slot not in self.spared:
            return False
        return slot in self.living

    def away_at(self, time: datetime) -> dict[Slot, datetime]:
        """Return the living who are on V/LA at this time or will be, each with its end."""
        ends = {slot: self.away[slot].end for slot in self.living if slot in self.away}
        return {slot: end for slot, end in ends.items() if time < end}

    def away_in_this_phase(self, time: datetime) -> set[Slot]:
        """Return the living who have been on V/LA for any of this phase, up to this time."""
        away = self.away_at(self.phase.opened or time)
        return {slot for slot in away if self.away[slot].start < time}

    def short_of_posts(self, least: int, time: datetime) -> dict[Slot, int]:
        """Return the post counts of those who have fewer posts today, and no excuse."""
        phase = self.phase
        excused = self.away_in_this_phase(time).union(phase.silenced)
        return {
            slot: phase.post_counts[slot]
            for slot in self.living
            if slot not in excused and phase.post_counts[slot] < least
        }

    def why_silent(self, slot: Slot, ghost_town: bool) -> Silence:
        """Return why a player may not post in the main thread."""
        if slot in self.flips and not ghost_town:
            return Silence.DEAD
        if slot in self.phase.silenced:
            return Silence.SILENCED
        if self.phase.locked is False:
            return Silence.NONE
        if self.phase.stage is Stage.NIGHT:
            return Silence.NIGHT
        if self.phase.has_rooms:
            return Silence.ROOMS
        return Silence.NONE

    def apply(self, event: ev.PublicEvent) -> None:
        """Take in one event."""
        self.strikes.apply(event)
        match event:
            case ev.RosterAnnounced(names):
                self.roster = event
                self.names = names
                self.phase = Phase(Stage.DEALING)
            case ev.SignupChanged(name, choice):
                self.signup_choices.pop(name, None)  # so that the name moves to the end
                self.signup_choices[name] = choice
            case ev.SignupsPosted():
                self.signups = event
            case ev.RoleConfirmed(slot):
                self.confirmed.add(slot)
            case ev.PlayerReplaced(slot, name, former):
                self._replace_player(slot, name, former)
            case ev.PlayerAdded(slot, name):
                self.names += (name,)
                self.added.add(slot)
            case ev.AbsenceDeclared(slot):
                self.away[slot] = event
            case ev.GamePaused(stalemate=True):
                self.stalemate_counts_from = self.phase.number - 1
                self.phase.apply(event)
            case ev.PhaseStarted():
                self._start_phase(event)
            case ev.SideRevealed(slot, side):
                self.flips[slot] = replace(self.flips[slot], words=(side,))
                self.revealed_on = self.phase.number
            case ev.RoleRevealed(slot, words):
                self.flips[slot] = replace(self.flips[slot], words=words)
            case ev.TakeoverBegan():
                self._begin_takeover(event)
            case ev.CountAdopted():
                self.joining = None
                self.phase.apply(event)
            case ev.ThreadFoundUndated():
                self.undated = True
            case ev.AliasAdded(text, slot):
                self.aliases[text.casefold()] = slot
            case ev.NicknameLearned(text, choice):
                self.nicknames[nickname(text)] = choice
            case ev.DayEnded(time):
                self.dusk = event
                self.night_since = time
                self.spared = ()
                self.ended_day = EndedDay(
                    self.phase, event, self.living, self.stalemate_counts_from
                )
            case ev.DayReopened():
                self._reopen_day(event)
            case ev.NightEnded():
                self.dusk = None
                self.ended_day = None
            case ev.EliminationSurvived(slot):
                self.spared += (slot,)
            case ev.PartingAwaited(slots):
                self.parting = slots
            case ev.PartingEnded(slot):
                self.parting = tuple(other for other in self.parting if other != slot)
            case ev.PlayerFlipped(slot):
                self.flips[slot] = event
                self.left_during[slot] = self.phase.stage
                self.stalemate_counts_from = self.phase.number
            case ev.PlayerRevived(slot):
                del self.flips[slot]
                self.spared += (slot,)
            case ev.PlayerWonAlone(flip):
                if flip.slot not in self.flips:
                    self.flips[flip.slot] = flip
                    self.left_during[flip.slot] = self.phase.stage
                self.winners += (flip.slot,)
            case ev.GameEnded(winners=winners):
                self.phase = Phase(Stage.OVER, self.phase.number)
                self.dusk = None
                self.parting = ()
                self.winners = winners
            case _:
                self.phase.apply(event)

    def _replace_player(self, slot: Slot, name: str, former: str) -> None:
        self.names = (*self.names[:slot], name, *self.names[slot + 1 :])
        self.former[former] = slot
        self.former.pop(name, None)  # which is the same name, if only the person is new
        self.confirmed.discard(slot)
        self.away.pop(slot, None)
        del self.phase.post_counts[slot]

    def _reopen_day(self, reopening: ev.DayReopened) -> None:
        ended = self.ended_day
        assert ended
        day = ended.phase
        day.reopen(ended.dusk.time, reopening)
        day.last_post = self.phase.last_post or day.last_post
        if self.revealed_on == day.number:  # it cannot be unsaid, and a day has only one
            day.ballots.pop(REVEAL, None)
        for slot in reopening.returned:
            del self.flips[slot]
        self.winners = tuple(slot for slot in self.winners if slot not in reopening.returned)
        if self.living == ended.living:
            self.stalemate_counts_from = ended.stalemate_counts_from
        self.phase = day
        self.dusk = self.ended_day = self.night_since = None
        self.spared = self.parting = ()

    def _begin_takeover(self, takeover: ev.TakeoverBegan) -> None:
        self.joining = takeover
        self.phase.number = self.stalemate_counts_from = takeover.day - 1
        for slot in takeover.dead:
            # With no role, since only the hosts know how much of it they showed.
            self.flips[slot] = ev.PlayerFlipped(slot, (), Stage.EARLIER, 0)

    def _start_phase(self, start: ev.PhaseStarted) -> None:
        self.phase = Phase(
            start.stage,
            start.number,
            unit=start.unit,
            resolves_actions=start.resolves_actions,
            restarted=start.restarted,
            for_parting=bool(self.parting),
            silenced=start.silenced,
            paused=self.phase.paused,
            taken_over=self.joining.time if self.joining else None,
        )
        self.phase.open_ballots(start.ballots, start.time)
        if self.ended_day and self.phase.round > 1:
            self.phase.carry_on_from(self.ended_day.phase, self.ended_day.dusk)
        self.rooms_used += len([spec for spec in start.ballots if spec.thread])
        if start.stage is Stage.DAY:
            self.dusk = None
            self.night_since = None
            self.spared = ()
        takes_orders = start.resolves_actions or start.stage is not Stage.DAY
        if takes_orders and not self.night_since:
            self.night_since = start.time
