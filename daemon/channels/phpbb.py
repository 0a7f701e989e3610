"""`kind = "phpbb"`"""

from typing import Annotated

from adapters import phpbb
from adapters.channel import Channel
from adapters.clock import Clock
from daemon.channels.table import LoginTable, Place, checked_by
from daemon.tables import Line


class PhpBBTable(LoginTable):
    thread: Annotated[str, checked_by(phpbb.locate)]
    username: Line

    @property
    def _site(self) -> str:
        return phpbb.locate(self.thread)[0].partition("//")[2]

    def account(self, place: Place) -> str:
        return f"phpbb:{self.username.casefold()}@{self._site}"

    def connect(self, place: Place, clock: Clock, read_only: bool) -> Channel:
        base, ca_file = phpbb.locate(self.thread)[0], place.file("ca_file", self.ca_file)
        return phpbb.PhpBB(
            base, self.username, self.password(place), clock, ca_file=ca_file, read_only=read_only
        )

    def thread_id(self) -> str:
        return phpbb.locate(self.thread)[1]

    def other_thread(self, address: str) -> str:
        base, topic = phpbb.locate(address)
        if base != phpbb.locate(self.thread)[0] or topic == self.thread_id():
            raise ValueError("give another topic on the game's own board")
        return topic

    def own_name(self) -> str:
        return self.username

    def thread_address(self, place: Place) -> str:
        return f"{self._site}{self.thread_id()}"


TABLE = PhpBBTable
