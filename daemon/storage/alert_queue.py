"""The alerts that wait to go to a game's `[alerts]` addresses.

They are notes, since each is only a copy of what the hosts are sent or `status` shows.
"""

from dataclasses import asdict, dataclass, replace

from daemon.storage.notes import Notes

WAITING = "alerts waiting"
COUNT = "alerts queued"
MOST_WAITING = 50  # while an address is down; the oldest give way


@dataclass(frozen=True)
class Alert:
    """One alert. Stores hold these fields' names as JSON keys."""

    number: int
    text: str  # Markdown
    sent_to: list[str]  # a digest of each address that has it
    is_paste: bool = False  # the text is in the forum's markup, and must arrive as it is


@dataclass(frozen=True)
class AlertQueue:
    """One game's alerts. Change it only in a transaction."""

    notes: Notes

    def waiting(self) -> list[Alert]:
        """Return the alerts that some address lacks, the oldest first."""
        return [Alert(**stored) for stored in self.notes.get(WAITING, [])]

    def add(self, text: str, is_paste: bool = False) -> None:
        """Queue an alert for every address."""
        number = self.notes.get(COUNT, 0) + 1
        self.notes.set(COUNT, number)
        alert = Alert(number, text, sent_to=[], is_paste=is_paste)
        self._keep([*self.waiting(), alert][-MOST_WAITING:])

    def note_sent(self, number: int, address: str, every_address: set[str]) -> None:
        """Note that one address has an alert, and forget the alerts that all of them have."""
        alerts = self.waiting()
        for place, alert in enumerate(alerts):
            if alert.number == number:
                alerts[place] = replace(alert, sent_to=[*alert.sent_to, address])
        self._keep([alert for alert in alerts if not every_address.issubset(alert.sent_to)])

    def _keep(self, alerts: list[Alert]) -> None:
        self.notes.set(WAITING, [asdict(alert) for alert in alerts])
