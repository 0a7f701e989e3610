"""`kind = "discourse"`"""

from typing import Annotated, Self

from pydantic import model_validator

from adapters import discourse
from adapters.channel import Channel
from adapters.clock import Clock
from daemon.channels.table import ChannelTable, Place, checked_by
from daemon.tables import Line


class DiscourseTable(ChannelTable):
    thread: Annotated[str, checked_by(discourse.locate)]
    username: Annotated[Line, checked_by(discourse.username)]
    api_key_env: Line | None = None
    api_key_file: str | None = None
    ca_file: str | None = None

    @model_validator(mode="after")
    def _one_secret(self) -> Self:
        if bool(self.api_key_env) == bool(self.api_key_file):
            raise ValueError("give one of api_key_env and api_key_file")
        return self

    @property
    def _base(self) -> str:
        return discourse.locate(self.thread)[0]

    def account(self, place: Place) -> str:
        return f"discourse:{self.username.casefold()}@{self._base.partition('//')[2]}"

    def connect(self, place: Place, clock: Clock, read_only: bool) -> Channel:
        key = place.secret("api_key", self.api_key_env, self.api_key_file).strip()
        if not (key.isascii() and key.isalnum()):
            source = "api_key_file" if self.api_key_file else "api_key_env"
            raise place.mistake(source, "an API key is letters and digits alone; copy it again")
        ca_file = place.file("ca_file", self.ca_file)
        return discourse.Discourse(
            self._base, self.username, key, clock, ca_file=ca_file, read_only=read_only
        )

    def thread_id(self) -> str:
        return discourse.locate(self.thread)[1]

    def other_thread(self, address: str) -> str:
        base, topic = discourse.locate(address)
        if base != self._base or topic == self.thread_id():
            raise ValueError("give another topic on the game's own site")
        return topic

    def own_name(self) -> str:
        return self.username

    def thread_address(self, place: Place) -> str:
        return f"{self._base.partition('//')[2]}t/{self.thread_id()}"


TABLE = DiscourseTable
