"""A second moderator, who sees every message at its own time and is never interrupted.

It shares no code with the daemon or the rules, but for the arithmetic of 999's doors. From the
bot's posts it takes only when each came, the deadline that it gave, and how a lot fell. The few
times that depend on when the daemon looked come from timings.py.

A seat is known by its first player's name.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import datetime

from engine.phases import doors
from tests.faults import night
from tests.faults.ballot import PASS, Ballot, Cast
from tests.faults.cast import HOLD
from tests.faults.weather import MINUTE


@dataclass(frozen=True)
class Turn:
    """What a post that opens a phase, or ends the game, must say."""

    title: str  # or who has won
    alive: tuple
    votes: dict  # of the final count
    rooms: tuple = ()
    time: datetime | None = field(default=None, compare=False)  # when it came, or fell due
    deadline: datetime | None = field(default=None, compare=False)


@dataclass
class Hold:
    time: datetime
    by_hammer: bool
    doubts: list  # as they were cast
    awaited: dict  # those that are still in doubt, by voter


@dataclass
class Phase:
    number: int
    kind: str  # day, night, cycle, doors or rooms
    ballots: list
    opened: datetime | None = None
    deadline: datetime | None = None
    paused: datetime | None = None
    pauses: list = field(default_factory=list)
    voted: dict = field(default_factory=dict)  # when each voter last did
    hold: Hold | None = None

    @property
    def acting(self):
        return self.kind in ("night", "cycle")


class Referee:
    def __init__(self, cycle, roles, posts, timings):
        self.cycle, self.roles, self.posts, self.timings = cycle, roles, posts, timings
        self.alive, self.turns, self.results = list(roles), [], []
        self.players = {seat: seat for seat in roles}  # who holds each seat now
        self.orders = {}
        self.heard = []  # what was written while a phase was open
        self.all_read = None  # the last deadline that passed
        self.disputes, self.taken_as_shown = [], []
        self.seen = Counter()
        self.over, self.phase, self._unfetched, self._now = False, None, [], None
        self._begin(1, {"day-night": "day", "unicycle": "cycle", "999": "doors"}[cycle], {})

    def follow(self, items, until):
        self._unfetched = [one for one in items if one.surfaces and not one.place]
        timed = [one for one in items if one.meant and (one.place or not one.surfaces)]
        steps = [(one.place or one.message.time, one) for one in timed]
        steps += [(time, None) for time in self.timings.lock_pauses]
        for time, item in sorted(steps, key=lambda step: (step[0], bool(step[1]))):
            self._pass_time(time)
            if item:
                self._hear(item)
            else:
                self.phase.paused = time
        self._pass_time(until)
        return self

    def is_open(self, time):
        phase = self.phase
        started = not self.over and phase.opened and phase.opened <= time
        return started and (phase.paused or time < phase.deadline)

    def _pass_time(self, time):
        while not self.over and (phase := self.phase).opened and not phase.paused:
            closes = self.timings.lapse_of(phase.hold) if phase.hold else phase.deadline
            if not closes or time < closes:
                break
            self._now = max(closes, self._now or closes)
            if phase.hold:
                self.seen["hold lapsed"] += 1
                self._close()
            elif closes in self.timings.graces:
                phase.deadline = self.timings.graces[closes]
            else:
                for item in self._unfetched:  # it was there to be read before the deadline
                    self._hear(item)
                if self.phase is phase and not self.over:
                    self.all_read = closes
                    self._close_or_hold(closes)
        self._now = time

    def _hear(self, item):
        phase, time = self.phase, item.message.time
        seat = next((k for k, v in self.players.items() if v == item.message.author.name), None)
        # A lock's pause is dated back, and a held day had passed its deadline without it.
        is_late = phase.hold and phase.paused in self.timings.lock_pauses and phase.deadline <= time
        if self.is_open(time) and not is_late and (seat or item.by_host or not item.private):
            self.heard.append(item)
        match item.meant:
            case _ if self.over or not (seat or item.by_host):
                pass
            case ("kill" | "shoot" | "protect" | "investigate" | "block") as verb, target:
                is_time = phase.acting != bool(phase.hold)  # a held day has ended, a held cycle too
                is_legal = seat in self.alive and target in (*self.alive, None)
                if is_time and is_legal and not self._was_overtaken(target, time):
                    night.take(self.orders, seat, verb, target)
            case "vote", kind, choice if item.private == (phase.kind == "rooms"):
                self._vote(seat, time, kind, choice)
            case (("yes" | "no") as word,):
                self._reply(seat, time, word)
            case _ if item.by_host:
                self._obey(item.meant, time)

    def _was_overtaken(self, target, time):
        """A hold's end waits for no inbox, so an order on its victim may be read after the flip."""
        is_victim = target and self.phase.hold and target == self.phase.ballots[0].eliminated
        return is_victim and time not in self.timings.orders_taken

    def _obey(self, ruling, time):
        phase = self.phase
        match ruling:
            case ("resume",) if phase.paused:
                # A pause for a lock may be dated back to before an outage's extension.
                phase.deadline = self.timings.graces.get(phase.deadline, phase.deadline)
                if phase.opened and phase.opened < time:
                    lost = time - max(phase.paused, phase.opened)
                    phase.deadline += lost + -lost % MINUTE
                phase.pauses.append((phase.paused, time))
                phase.paused = None
            case ("approve",) if phase.hold:
                self.seen["hold approved"] += 1
                self._close()
            case "ignore", cast if phase.hold:
                self.seen["held vote struck"] += 1
                phase.hold.awaited.pop(cast.voter)
                phase.ballots = [phase.ballots[0].without(cast)]
                self._review()
            case _ if not self.is_open(time):
                pass
            case "extend", length:
                phase.deadline += length
            case ("pause",):
                phase.paused = phase.paused or time
            case ("end",):
                phase.deadline = time
            case "replace", seat, newcomer:
                self.seen["replacement"] += 1
                self.players[seat] = newcomer
            case "modkill", victim:
                self.alive.remove(victim)
                phase.ballots[0].add(Cast(victim, time, kind="leaving"))
                if not self._is_won({}):
                    self._review()

    # Votes

    def _vote(self, seat, time, kind, choice):
        phase = self.phase
        ballot = next((one for one in phase.ballots if seat in one.voters), None)
        paused = phase.paused and phase.paused <= time
        paused = paused or any(start <= time < end for start, end in phase.pauses)
        if not ballot or seat not in self.alive or paused:
            return
        cast = _read(ballot, Cast(seat, time, choice, kind))
        if phase.hold and seat in phase.hold.awaited and self._is_answer(ballot, cast):
            return
        if not self.is_open(time) or time < phase.voted.get(seat, time):
            return
        phase.voted[seat] = time
        if cast.kind in ("likely", "unclear"):
            self.seen[f"{cast.kind} vote"] += 1
        ballot.add(cast)
        self._review()

    def _is_answer(self, ballot, cast):
        """Take a sure vote for what the held one could mean. Any other vote overturns nothing."""
        hold = self.phase.hold
        held = hold.awaited[cast.voter]
        meanings = [held.choice] if held.kind == "likely" else list(held.fits)
        if cast.kind == "sure" and cast.choice in (*meanings, ballot.votes.get(cast.voter)):
            self.seen["hold confirmed" if held.kind == "likely" else "hold answered"] += 1
            del hold.awaited[cast.voter]
            self.phase.ballots = [ballot.amended({held: replace(cast, time=held.time)})]
            self._review()
            return True
        if cast.kind in ("sure", "likely"):
            self._dispute(cast.time)
        return False

    def _reply(self, seat, time, word):
        held = self.phase.hold and self.phase.hold.awaited.get(seat)
        if held and word == "no":
            self._dispute(time)
        elif held and held.kind == "likely":
            self._vote(seat, time, "sure", held.choice)

    def _dispute(self, time):
        self.seen["hold disputed"] += 1
        self.disputes.append(time)

    def _review(self):
        phase = self.phase
        if all(ballot.hammered for ballot in phase.ballots):
            self._close_or_hold(max(cast.time for it in phase.ballots for cast in it.counted))
        elif phase.hold and phase.hold.by_hammer:
            self.seen["hold released"] += 1
            phase.hold = None
        elif phase.hold:
            self._close_or_hold(phase.hold.time)

    def _close_or_hold(self, time):
        phase = self.phase
        doubts = [cast for ballot in phase.ballots for cast in self._deciding(ballot, time)]
        # Each voter is asked about their latest.
        awaited = {cast.voter: cast for cast in sorted(doubts, key=lambda cast: cast.time)}
        if not awaited:
            self._close()
        elif not phase.hold or not {*awaited.values()} <= {*phase.hold.doubts}:
            phase.hold = Hold(time, phase.ballots[0].hammered, [*awaited.values()], awaited)

    def _deciding(self, ballot, time):
        """A guess stands once a tally has shown it, and a question lapses."""
        shown, asked = self.timings.shown, self.timings.asked
        likely = [one for one in ballot.standing.values() if one.kind == "likely"]
        guesses = [one for one in likely if not (one.time in shown and shown[one.time] <= time)]
        self.taken_as_shown += [one for one in likely if one not in guesses]
        unclear = ballot.questions.values()
        questions = [one for one in unclear if time < asked.get(one.time, time) + HOLD]
        return ballot.deciding(guesses, questions) if guesses or questions else []

    # The end of a phase

    def _splits(self):
        names = list(self.roles)  # each one's number is their place
        options = doors.options({names.index(one): names.index(one) + 1 for one in self.alive})
        return {
            one.letter: tuple(tuple(sorted(names[slot] for slot in it)) for it in one.groups)
            for one in options
        }

    def _close(self):
        phase = self.phase
        phase.hold = None
        votes = {k: v for ballot in phase.ballots for k, v in ballot.votes.items() if v != PASS}
        if phase.kind == "doors":
            splits, post = self._splits(), self._next_post()
            tied = [splits[one] for one in phase.ballots[0].leaders or splits]
            drawn = post.rooms if post and post.rooms in tied else tied[0]
            self._begin(phase.number + 1, "rooms", votes, drawn)
            return
        eliminated = [ballot.eliminated for ballot in phase.ballots]
        self.alive = [seat for seat in self.alive if seat not in eliminated]
        last = self.cycle == "999" and (phase.number, phase.kind) in ((8, "rooms"), (9, "day"))
        if self._is_won(votes, last):
            return
        if phase.acting:
            self._resolve()
        else:  # an order from the day's hold is cancelled if the day then takes its target
            self.orders = {k: v for k, v in self.orders.items() if v[2] in self.alive}
        if not self._is_won(votes):
            self._begin(*self._successor(), votes)

    def _successor(self):
        number, kind = self.phase.number, self.phase.kind
        if self.cycle != "999":
            following = {"day": "night", "night": "day", "cycle": "cycle"}[kind]
            return number + (kind != "day"), following
        if kind != "night":
            return next(hour for hour in (3, 6, 8) if hour > number), "night"
        return number + 1, "doors" if len(self.alive) > 5 and number < 7 else "day"

    def _resolve(self):
        orders, self.orders = self.orders, {}
        actions = night.carried_out(orders, self.alive)
        victims = night.deaths(actions)
        self.seen["blocked action"] += sum(
            {one[0], one[2]} <= {*self.alive} and one not in actions for one in orders.values()
        )
        self.seen["vigilante's shot"] += any(verb == "shoot" for _, verb, _ in actions)
        if not victims and self.cycle == "999":
            town, post = [one for one in self.alive if not self._is_mafia(one)], self._next_post()
            victims = [next((one for one in town if post and one not in post.alive), town[0])]
        self.alive = [seat for seat in self.alive if seat not in victims]
        for order in orders.values():
            cop, verb, suspect = order
            if verb == "investigate" and cop in self.alive:
                side = "not town" if self._is_mafia(suspect) else "town"
                words = f"{suspect} is {side}" if order in actions else "no result"
                self.results.append((len(self.turns), words))

    def _is_mafia(self, seat):
        return self.roles[seat].startswith("mafia")

    def _is_won(self, votes, out_of_time=False):
        mafia = sum(map(self._is_mafia, self.alive))
        self.over = not mafia or 2 * mafia >= len(self.alive) or out_of_time
        if self.over:
            winner = "mafia" if mafia else "town" if self.alive else "nobody"
            self.turns.append(Turn(winner, tuple(self.alive), votes, time=self._now))
        return self.over

    def _next_post(self):
        return next(iter(self.posts[len(self.turns) :]), None)

    def _begin(self, number, kind, votes, rooms=()):
        groups = rooms or (() if kind == "night" else (tuple(self.alive),))
        ballots = [
            Ballot(it, tuple(self._splits()) if kind == "doors" else (*it, PASS), kind != "cycle")
            for it in groups
        ]
        # A late post can end a paused day, and the pause then goes on.
        self.phase = Phase(number, kind, ballots, paused=self.phase and self.phase.paused)
        if post := self._next_post():
            self.phase.opened, self.phase.deadline = post.deadline and post.time, post.deadline
        if (kind, number) == ("cycle", 1):
            for seat in self.alive:
                ballots[0].add(Cast(seat, self.phase.opened, PASS))
        title = f"{'hour' if self.cycle == '999' else kind} {number}"
        self.turns.append(Turn(title, tuple(self.alive), votes, rooms, self._now))


def _read(ballot, cast):
    """A vote for the dead is void, and words that fit just one of the living are a guess."""
    named = cast.choice if cast.kind == "unclear" else (cast.choice,) * bool(cast.choice)
    living = [choice for choice in named if choice in ballot.open_choices]
    if named and not living:
        return replace(cast, kind="void")
    if cast.kind != "unclear":
        return cast
    if len(living) == 1:
        return replace(cast, kind="likely", choice=living[0])
    return replace(cast, choice=None, fits=named)
