"""When a ballot is due a tally, and when its voters have seen one."""

from collections.abc import Iterator
from datetime import datetime

from engine import commands as cmd
from engine import events as ev
from engine.ballots.spec import Venue
from engine.events import Event
from engine.rules import Rules
from engine.state.game_state import GameState
from engine.state.phase_state import Phase


def request_tally(state: GameState, rules: Rules, request: cmd.RequestTally) -> Iterator[Event]:
    """Note a request for a tally, unless one that is still true has just been posted."""
    phase = state.public.phase
    slot = request.slot
    if not phase.is_open_at(request.time) or slot in state.public.flips:
        return
    for key, record in phase.tallies.items():
        ballot = phase.ballots[key]
        if ballot.venue is Venue.ROOM and slot is not None and slot not in ballot.voters:
            continue  # it is the other room's
        is_recent = record.last and request.time < record.last + rules.tally.cooldown
        if record.changed or not is_recent:
            yield ev.TallyRequested(key, slot)


def tally_times(phase: Phase, rules: Rules) -> dict[str, datetime]:
    """Return when each ballot's next tally falls due, if nothing else happens first."""
    if not phase.opened or phase.hold:
        return {}
    times = {}
    for key, record in phase.tallies.items():
        earliest = record.last + rules.tally.cooldown if record.last else phase.opened
        if record.requested or (record.changed and record.posts >= rules.tally.posts):
            times[key] = earliest
        elif record.changed:
            waiting_since = record.last or phase.opened
            times[key] = max(earliest, waiting_since + rules.tally.after)
    return times


def post_tally(state: GameState, command: cmd.PostTally) -> Iterator[Event]:
    """Post the tally of one binding ballot, or of each, once the phase is open."""
    phase = state.public.phase
    if not phase.opened:
        return
    for key in phase.tallies:
        if command.ballot in ("", key):
            yield ev.TallyPosted(key, command.time)


def note_shown(state: GameState, rules: Rules, time: datetime) -> Iterator[Event]:
    """Note that the players can see the latest tally, or the hold, whose time runs from here."""
    phase = state.public.phase
    if phase.awaits_showing:
        yield ev.PostsShown(time, lapses=time + rules.on_day(phase.number).hold)
