"""Learn the pause between one account's messages, which a board enforces but never states."""

from datetime import datetime
from math import ceil

from adapters.channel import Wait
from adapters.clock import Clock
from adapters.forms.board import Writing

# All in seconds.
DEFAULT_PAUSE = 15  # phpBB's own default
PAUSE_STEP = 5  # added when a guess proves too short
LONGEST_PAUSE = 120  # a refusal later than this means that someone else used the account
FORM_WAIT = 1  # this much of the pause passes anyway, between fetching a form and sending it


class FloodTimer:
    """Our guess at the board's flood timer. It assumes none until the board refuses a message.

    Posts and private messages may share one timer, and an account be exempt for posts alone.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._last_sent: datetime | None = None
        self._pauses: dict[Writing, int] = {}  # only for the kinds that the board has refused

    def check(self, kind: Writing) -> None:
        """Raise `Wait` if it is too soon to send this kind of message."""
        if kind not in self._pauses:
            return
        seconds_left = self._seconds_left(kind)
        if seconds_left > 0:
            raise Wait(seconds_left)

    def note_sent(self) -> None:
        """Start the timer, since the board has taken a message."""
        self._last_sent = self._clock.now()

    def note_refusal(self, kind: Writing) -> Wait:
        """Learn from a message that was refused as too soon, and return the `Wait` to raise."""
        pause = self._pauses.setdefault(kind, DEFAULT_PAUSE)
        elapsed = self._seconds_since_sent()
        if elapsed > LONGEST_PAUSE:
            return Wait(pause)
        if elapsed >= pause:
            self._pauses[kind] = int(elapsed) + PAUSE_STEP
        return Wait(max(self._seconds_left(kind), 1))

    def _seconds_left(self, kind: Writing) -> int:
        return ceil(max(self._pauses[kind] - FORM_WAIT - self._seconds_since_sent(), 0))

    def _seconds_since_sent(self) -> float:
        if self._last_sent is None:
            return float("inf")
        return max((self._clock.now() - self._last_sent).total_seconds(), 0)
