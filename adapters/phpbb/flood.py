"""The board's pause between one account's messages, which it enforces and never states."""

from datetime import datetime
from math import ceil

from adapters.channel import Wait
from adapters.clock import Clock

USUAL = 15  # seconds; phpBB's default
STEP = 5
LONGEST = 120  # a refusal later than this means that someone else used the account
FORM_WAIT = 1  # that much of the pause passes while the form ripens


class Flood:
    """Posts and private messages share one timer, but an account can be exempt for posts alone."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._last: datetime | None = None
        self._pauses: dict[str, int] = {}  # only for the kinds that the board has refused

    def check(self, kind: str) -> None:
        if kind in self._pauses and (left := self._left(kind)) > 0:
            raise Wait(left)

    def sent(self) -> None:
        self._last = self._clock.now()

    def refused(self, kind: str) -> Wait:
        pause = self._pauses.setdefault(kind, USUAL)
        elapsed = self._elapsed()
        if elapsed > LONGEST:
            return Wait(pause)
        if elapsed >= pause:
            self._pauses[kind] = int(elapsed) + STEP
        return Wait(max(self._left(kind), 1))

    def _left(self, kind: str) -> int:
        return ceil(max(self._pauses[kind] - FORM_WAIT - self._elapsed(), 0))

    def _elapsed(self) -> float:
        if self._last is None:
            return float("inf")
        return max((self._clock.now() - self._last).total_seconds(), 0)
