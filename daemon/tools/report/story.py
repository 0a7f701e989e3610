"""Replay the journal into what a report tells."""

from collections import defaultdict
from datetime import datetime

from adapters.markup.form import without_hidden
from adapters.markup.reading import read_markup
from daemon.outbound.wording import Wording
from daemon.tools.report.chapters import Chapter, Resolved, Seat, Stint
from daemon.tools.report.races import Missed, Move, Race
from engine import events as ev
from engine.ballots.ballot import BallotEntry
from engine.ballots.outcomes import Grounds, Outcome
from engine.ballots.spec import Venue
from engine.events import Stage
from engine.posts import PostRef
from engine.roles.role import Role, Slot
from engine.state.game_state import GameState
from engine.state.public_state import PublicState
from engine.voting.missed_votes import missed_day
from parsing.message import Run

# These are retold in the words that the thread got.
RETOLD = (
    ev.PlayerFlipped,
    ev.EliminationSurvived,
    ev.PlayerRevived,
    ev.PlayerWonAlone,
    ev.NewsAnnounced,
    ev.PlayerReplaced,
    ev.PlayerModkilled,
    ev.DeadlineExtended,
    ev.GamePaused,
    ev.GameResumed,
    ev.PostRecounted,
    ev.GameCalled,
    ev.SideRevealed,
    ev.RoleRevealed,
    ev.TimeRanOut,
    ev.DayReopened,
    ev.VoteStruck,
    ev.MajorityRuled,
    ev.DeadlineSet,
    ev.LockChanged,
    ev.PlayerAdded,
    ev.StrikesGiven,
)
# These change nothing that the page has already said of a post, a vote or a closed phase.
ROUTINE = (
    ev.PostMade,
    ev.VoteCast,
    ev.VoteMissed,
    ev.VoteQuestioned,
    ev.RequestRefused,
    ev.NicknameLearned,
    ev.TallyRequested,
    ev.TallyPosted,
    ev.PostsShown,
    ev.ReminderPosted,
    ev.AbsenceDeclared,
    ev.GapNoted,
)
HAMMER_GROUNDS = (Grounds.HAMMER, Grounds.PLEA)


class Story:
    """A game's history. It holds a secret only if `revealed`, since otherwise it is shown none.

    Its times are those of the thread. The journal's own say when the bot was busy, and so might
    betray how many private letters it had to send.
    """

    def __init__(self, wording: Wording, revealed: bool) -> None:
        self.revealed = revealed
        self._wording = wording
        self._state = GameState()
        self.chapters: list[Chapter] = []
        self.dealt: tuple[Role, ...] = ()
        self.ending: ev.GameEnded | None = None
        self.seats: dict[Slot, Seat] = defaultdict(Seat)
        self.last_post: PostRef | None = None  # in the present phase, by anyone
        self.edition = 0  # what was written of an earlier one may no longer hold

    def add(self, event: ev.Event) -> None:
        """Take in the journal's next event."""
        if self.revealed or isinstance(event, ev.PublicEvent):
            self._note_comebacks(event)
            self._state.apply(event)
            self._record(event)
            if not isinstance(event, ROUTINE):
                self.edition += 1

    @property
    def public(self) -> PublicState:
        """The public state after the last event."""
        return self._state.public

    @property
    def roles(self) -> tuple[Role, ...]:
        """Each slot's role after the last event. It is empty unless they are known and shown."""
        return tuple(role for role in self._state.roles if role.words)

    @property
    def deadline(self) -> datetime | None:
        """The deadline that the thread was given. Nobody is told when a night is to end early."""
        phase = self.public.phase
        return phase.deadline + phase.time_cut if phase.deadline else None

    @property
    def hold(self) -> ev.HoldStarted | None:
        """The hold on the phase's result, unless only one room knows of it."""
        phase = self.public.phase
        if phase.hold and phase.audience_of(phase.hold) is None:
            return phase.hold
        return None

    @property
    def latest_day(self) -> Chapter | None:
        """The last chapter that had a vote."""
        return next((chapter for chapter in reversed(self.chapters) if chapter.races), None)

    def what_decides(self, race: Race, in_full: bool = True) -> tuple[Run, ...]:
        """Return the rule of one of the present phase's binding ballots."""
        name = "page.days.what_decides"
        text = self._wording.say(name, self.public, ballot=race.terms, in_full=in_full)
        return without_hidden(read_markup(text))

    def role_words(self, slot: Slot) -> tuple[str, ...]:
        """Return as much of a slot's role as the report may show."""
        if self.roles:
            return self.roles[slot].words
        if flip := self.public.flips.get(slot):
            return flip.words
        return ()

    def character(self, slot: Slot) -> str:
        """Return a slot's character, if it has one that the report may show."""
        if self.ending and self.ending.characters:
            return self.ending.characters[slot]
        shown = self.public.flips.get(slot), self._state.cards_sent.get(slot)
        return next((event.character for event in shown if event and event.character), "")

    def flipped_falsely(self, slot: Slot) -> bool:
        """Return whether a slot's flip showed something other than its role."""
        flip = self.public.flips.get(slot)
        if not flip or not flip.words:
            return False
        return flip.words != self.role_words(slot)[: len(flip.words)]

    def _record(self, event: ev.Event) -> None:
        match event:
            case ev.RolesDealt():
                self.dealt = self.roles
            case ev.RoleAdded(role) if self.dealt:
                self.dealt += (role,)
            case ev.PlayerAdded(slot) if self.chapters:
                self.chapters[-1].living += (slot,)
                self.chapters[-1].roles += self.roles[slot:]
            case ev.DayReopened():
                self._reopen_chapter()
            case ev.PhaseStarted(stage=stage, time=time) if stage is not Stage.TWILIGHT:
                self._close_chapter()
                public = self.public
                self.chapters.append(Chapter(event, public.phase, public.living, self.roles, time))
                self.last_post = None
            case ev.PlayerReplaced(slot, name, former):
                self._replace_player(self.seats[slot], name, former)
            case ev.GameEnded():
                self._close_chapter()
                self.ending = event
        if self.chapters:
            self._follow_ballots(self.chapters[-1])
            self._retell(self.chapters[-1], event)
            self._add(self.chapters[-1], event)

    def _note_comebacks(self, event: ev.Event) -> None:
        """Keep the flips that this event is about to take back."""
        match event:
            case ev.PlayerRevived(slot):
                slots: tuple[Slot, ...] = (slot,)
            case ev.DayReopened(returned=returned):
                slots = returned
            case _:
                return
        for slot in slots:
            seat = self.seats[slot]
            seat.comebacks.append((self.public.flips[slot], seat.left_in or self.chapters[0]))
            seat.left_in = None

    def _replace_player(self, seat: Seat, name: str, former: str) -> None:
        seat.former_players[former] = self.chapters[-1] if self.chapters else None
        seat.former_players.pop(name, None)  # who may have played it before
        seat.last_post = None

    def _close_chapter(self) -> None:
        if self.chapters:
            self.chapters[-1].closed = True

    def _reopen_chapter(self) -> None:
        """Go back to the day's chapter, which keeps the news of what was taken back."""
        dropped = None if self.chapters[-1].outcomes else self.chapters.pop()
        day = self.chapters[-1]
        day.news += day.later_news
        if dropped:
            day.news += dropped.news
            day.living += tuple(slot for slot in dropped.living if slot not in day.living)
            day.roles += dropped.roles[len(day.roles) :]
        day.later_news, day.outcomes, day.closed = [], {}, False
        for race in day.binding:
            race.set_hammer(None)

    def _follow_ballots(self, chapter: Chapter) -> None:
        for key, ballot in self.public.phase.ballots.items():
            if key not in chapter.races:
                chapter.races[key] = Race(key, ballot)
            race = chapter.races[key]
            race.follow(ballot, self.public, chapter.latest)
            room_is_public = ballot.venue is Venue.ROOM and self.public.dusk is not None
            race.is_shown = ballot.venue is Venue.THREAD or room_is_public or self.revealed

    def _retell(self, chapter: Chapter, event: ev.Event) -> None:
        """Add the event to the chapter's news, if it is news that everyone got."""
        if not isinstance(event, RETOLD) or self.public.phase.audience_of(event) is not None:
            return
        if self.public.joining:  # nobody is told of what a takeover goes through
            return
        if text := self._wording.of_event(event, self.public):
            news = chapter.later_news if chapter.outcomes else chapter.news
            news.append(without_hidden(read_markup(text)))

    def _add(self, chapter: Chapter, event: ev.Event) -> None:
        match event:
            case ev.PhaseOpened(time) if self.public.phase.stage is not Stage.TWILIGHT:
                chapter.opened = chapter.latest = time
            case ev.PostMade(post, slot) if self.revealed or not self.public.phase.has_rooms:
                self._add_post(chapter, post, slot)
            case ev.VoteMissed():
                self._add_missed_vote(event)
            case ev.TallyPosted(key):
                chapter.races[key].turnout = chapter.races[key].ballot.turnout
            case ev.PlayerFlipped(slot) | ev.PlayerWonAlone(ev.PlayerFlipped(slot)):
                self.seats[slot].left_in = self.seats[slot].left_in or chapter
            case ev.NewsAnnounced(items) if not self.public.joining:
                for item in items:
                    if item.slot is not None:
                        self.seats[item.slot].news.append((item, chapter))
            case ev.HoldStarted(key, time, by_hammer=by_hammer):
                for race in _held_races(chapter, key):
                    race.set_hammer(time if by_hammer else None)
            case ev.HoldReleased():
                for race in chapter.binding:
                    race.set_hammer(None)
            case ev.VotesReset():
                chapter.before_resets += chapter.races.values()
                chapter.races = {
                    key: race.reset(chapter.latest) for key, race in chapter.races.items()
                }
            case ev.DayEnded(time, outcomes):
                self._end_day(chapter, time, outcomes)
            case ev.NightEnded():
                chapter.night_end = event
            case ev.ActionsResolved(night=night):
                chapter.resolved.append(Resolved(night, self.public.names, self.roles))
            case ev.VoteModifiersApplied(modifiers=modifiers):
                chapter.modifiers |= modifiers

    def _add_post(self, chapter: Chapter, post: PostRef, slot: Slot | None) -> None:
        if not chapter.closed:
            chapter.latest = max(chapter.latest, post.time)
        if not self.last_post or self.last_post.is_before(post):
            self.last_post = post
        if slot is None:
            return
        chapter.posts[slot] += 1
        seat, name = self.seats[slot], self.public.names[slot]
        if not seat.stints or (seat.stints[-1].chapter, seat.stints[-1].name) != (chapter, name):
            seat.stints.append(Stint(chapter, name))
        seat.stints[-1].posts.append(post)
        seat.last_post = post

    def _add_missed_vote(self, vote: ev.VoteMissed) -> None:
        time = vote.post.time
        day = missed_day(self.public, time)
        assert day
        [chapter] = [chapter for chapter in self.chapters if chapter.phase is day]
        race = chapter.races[day.ballot_of(vote.slot)]
        if race.is_hammered:
            why = Missed.HAMMER
        elif day.is_past(time):
            why = Missed.DEADLINE
        elif day.paused_at(time):
            why = Missed.PAUSE
        else:
            why = Missed.CLOSED
        entry = BallotEntry(vote.slot, vote.reading, vote.post)
        race.missed.append(Move(entry, True, time, vote.reading, self.public.names, missed=why))

    def _end_day(self, chapter: Chapter, time: datetime, outcomes: dict[str, Outcome]) -> None:
        chapter.outcomes = outcomes
        chapter.closed = True
        keys = list(outcomes)
        chapter.rules = {key: self.what_decides(chapter.races[key], in_full=False) for key in keys}
        hammered_keys = [key for key in keys if outcomes[key].grounds in HAMMER_GROUNDS]
        for race in chapter.binding:
            if race.key in hammered_keys:
                race.set_hammer(_hammer_time(race, time))
            else:
                race.set_hammer(None)
        if hammered_keys == keys:
            # A private shot can bring the hammer, and its time is not for the thread.
            chapter.latest = min(time, chapter.latest)
        else:
            chapter.latest = time


def _held_races(chapter: Chapter, key: str | None) -> list[Race]:
    """Return the races that a hold is on. One that names no ballot is on all that bind."""
    if not key:
        return chapter.binding
    if key in chapter.races:
        return [chapter.races[key]]
    return []


def _hammer_time(race: Race, day_end: datetime) -> datetime:
    """Return when a race was hammered. A room may have decided long before the other."""
    ballot = race.ballot
    if ballot.venue is Venue.ROOM and ballot.hammer is not None:
        return ballot.entries[ballot.hammer].post.time
    return day_end
