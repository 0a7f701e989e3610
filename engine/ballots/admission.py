"""Read a vote again as it enters a ballot, knowing its voter and what can be voted for."""

from dataclasses import replace

from engine.ballots.ballot import Ballot
from engine.ballots.readings import Doubt, Likely, Reading, Unclear, possible_choices
from engine.roles.role import Slot


def admit(ballot: Ballot, reading: Reading, voter: Slot | None = None) -> Reading:
    """Return the reading with which a vote enters a ballot.

    A strict ballot takes a likely vote as unclear. A vote that fits only the dead, or
    nothing else that its voter may choose, is refused. locks.py refuses a change of vote.
    """
    if reading != voter and reading in ballot.spec.candidates and reading not in ballot.gone:
        return reading
    if isinstance(reading, Unclear):
        reading = _narrowed(ballot, reading, voter)
    if isinstance(reading, Likely) and ballot.is_strict:
        reading = Unclear(reading.text, (reading.choice,))
    if isinstance(reading, Unclear) and reading.doubt is not Doubt.NAME:
        return reading
    fits = possible_choices(reading)
    if not fits or not set(fits).isdisjoint(ballot.choices_of(voter)):
        return reading
    text = reading.text if isinstance(reading, Unclear) else ""
    is_own_name = voter in fits and voter in ballot.choices
    return Unclear(text, fits, doubt=Doubt.SELF_VOTE if is_own_name else Doubt.DEAD)


def _narrowed(ballot: Ballot, words: Unclear, voter: Slot | None) -> Likely | Unclear:
    """Read unclear words again, knowing who wrote them and what can be voted for."""
    match words.doubt:
        case Doubt.SELF:
            if voter is None:
                return Unclear(words.text)
            return Likely(words.text, voter, may_be_talk=True)  # "Go on, vote me"
        case Doubt.MARKUP if voter in ballot.votes and not ballot.is_strict:
            if ballot.votes[voter] not in words.fits:
                return replace(words, doubt=Doubt.LEAVING)
        case Doubt.NAME if len(words.fits) > 1 and not words.hosts:
            open_choices = [one for one in words.fits if one in ballot.choices_of(voter)]
            if len(open_choices) == 1:
                return Likely(words.text, open_choices[0])
    return words
