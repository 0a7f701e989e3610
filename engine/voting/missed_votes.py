"""Votes that are posted while the thread takes none. They are noted, and count for nothing."""

from collections.abc import Iterator
from datetime import datetime

from engine import commands as cmd
from engine import events as ev
from engine.ballots.ballot import Ballot
from engine.ballots.spec import Venue
from engine.events import Event
from engine.roles.role import Slot
from engine.state.phase_state import Phase
from engine.state.public_state import PublicState
from engine.voting.holds import awaited_voters


def missed_day(public: PublicState, time: datetime) -> Phase | None:
    """Return the day for which a vote at this time was meant, unless that day takes it."""
    phase = public.phase
    if phase.ballots and phase.is_open_at(time) and not phase.paused_at(time):
        return None
    has_opened = phase.opened is not None and phase.opened <= time
    if public.ended_day and not (phase.ballots and has_opened):
        return public.ended_day.phase
    return phase if phase.ballots else None


def missed_ballot(public: PublicState, slot: Slot, time: datetime) -> Ballot | None:
    """Return the thread's ballot that a player's vote at this time would miss, if any."""
    day = missed_day(public, time)
    if not day or slot in awaited_voters(public.phase):  # whose vote is an answer to the hold
        return None
    ballot = day.ballots.get(day.ballot_of(slot))
    return ballot if ballot and ballot.venue is Venue.THREAD else None


def note_missed_vote(public: PublicState, vote: cmd.NoteMissedVote) -> Iterator[Event]:
    """Put such a vote on the record."""
    if missed_ballot(public, vote.slot, vote.post.time):
        yield ev.VoteMissed(vote.slot, vote.reading, vote.post)
