"""How much of one answer is heard out.

A socket's time-out counts only silence, so a server that drips would hold its worker for good.
"""

from time import monotonic

SECONDS = 60.0
BYTES = 64 * 2**20


class Allowance:
    def __init__(self) -> None:
        self._until, self._left = monotonic() + SECONDS, BYTES

    def spend(self, size: int) -> None:
        """Fails as a silent socket does, which every client knows how to take."""
        self._left -= size
        if self._left < 0 or monotonic() > self._until:
            raise TimeoutError("the answer did not end")
