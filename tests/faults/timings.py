"""The few times that the rules leave to the daemon, since they depend on when it could look.

They are read from its journal, and handed to the referee. audit.py holds each of them against what
the forum really did and showed.
"""

from daemon.storage.codec import from_json
from daemon.storage.event_table import BY_TAG
from engine import events as ev
from engine.ballots.readings import Likely, Unclear
from engine.state.game_state import GameState


class Timings:
    def __init__(self, host_pauses):
        self.graces = {}  # by a deadline: the one that an outage put in its place
        self.lock_pauses = []  # from when a day was paused for a staff lock
        self.asked = {}  # by an unclear vote's time: when its voter was asked
        self.shown = {}  # by a likely vote's time: when the daemon knew that a tally had shown it
        self.lapses = {}  # by a hold's time and the times of its votes
        self.orders_taken = set()  # their times
        self.posts_heard = []  # their times, which only the audit uses
        self._host_pauses = host_pauses
        self._state, self._last = GameState(), 0

    def lapse_of(self, hold):
        return self.lapses.get((hold.time, frozenset(cast.time for cast in hold.doubts)))

    def read(self, store):
        """Take in what the journal has gained."""
        sql = "SELECT seq, kind, body FROM journal WHERE seq > ? ORDER BY seq"
        for self._last, tag, body in store.rows(sql, self._last):  # noqa: B020
            event = from_json(BY_TAG[tag].event_class, body)
            deadline = self._state.public.phase.deadline
            self._state.apply(event)
            self._note(event, deadline)
        return self

    def _note(self, event, old_deadline):
        phase = self._state.public.phase
        match event:
            case ev.PostMade(post):
                self.posts_heard.append(post.time)
            case ev.ActionOrdered(time=time):
                self.orders_taken.add(time)
            case ev.DeadlineExtended(deadline, outage=True):
                self.graces[old_deadline] = deadline
            case ev.GamePaused(time) if time not in self._host_pauses:
                self.lock_pauses.append(time)
            case ev.VoteCast(entry=entry) if isinstance(entry.reading, Unclear):
                self.asked[entry.post.time] = entry.seen
            case ev.PostsShown(time):
                for key, tally in phase.tallies.items():
                    for entry in phase.ballots[key].entries[: tally.entries]:
                        if isinstance(entry.reading, Likely):
                            self.shown.setdefault(entry.post.time, time)
        if phase.hold and phase.hold_lapses:
            entries = phase.ballots[phase.hold.ballot].entries
            times = frozenset(entries[place].post.time for place in phase.hold.places)
            self.lapses[phase.hold.time, times] = phase.hold_lapses
