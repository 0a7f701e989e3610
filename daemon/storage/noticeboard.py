"""What a guest has lately had for the hosts, kept for the game's page. None of it is a spoiler."""

from dataclasses import asdict, dataclass

from daemon.storage.notes import Notes

KEY = "noticeboard"
MOST_KEPT = 10


@dataclass(frozen=True)
class Notice:
    """One item. Stores hold these fields' names as JSON keys."""

    time: float  # as a timestamp
    text: str  # Markdown
    paste: str  # in the forum's markup, if a host is asked to paste something


@dataclass(frozen=True)
class Noticeboard:
    """One game's latest notices. Change it only in a transaction."""

    notes: Notes

    def latest(self) -> list[Notice]:
        """Return them, the newest first."""
        return [Notice(**stored) for stored in self.notes.get(KEY, [])]

    def add(self, notice: Notice) -> None:
        """Put up a notice, and take down the oldest if there are too many."""
        self.notes.set(KEY, [asdict(one) for one in [notice, *self.latest()][:MOST_KEPT]])
