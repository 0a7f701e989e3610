"""`kind = "xenforo"`"""

from typing import Annotated, Self

from pydantic import model_validator

from adapters import xenforo
from adapters.channel import Channel
from adapters.clock import Clock
from daemon.channels.table import LoginTable, Place, checked_by
from daemon.tables import Line


class XenForoTable(LoginTable):
    thread: Annotated[str, checked_by(xenforo.locate)]
    username: Line
    api_key_env: Line | None = None
    api_key_file: str | None = None

    @model_validator(mode="after")
    def _one_secret(self) -> Self:
        sources = (self.password_env, self.password_file, self.api_key_env, self.api_key_file)
        if sum(map(bool, sources)) != 1:
            raise ValueError(
                "give one of password_env and password_file, or of api_key_env and api_key_file"
            )
        return self

    def account(self, place: Place) -> str:
        # The same with a key as without, so that a game can change from the one to the other.
        return f"xenforo:{self.username.casefold()}@{_site(self.thread)}"

    def connect(self, place: Place, clock: Clock, read_only: bool) -> Channel:
        home, ca_file = xenforo.locate(self.thread)[0], place.file("ca_file", self.ca_file)
        if self.api_key_env or self.api_key_file:
            key = place.secret("api_key", self.api_key_env, self.api_key_file).strip()
            if not key.isprintable():
                source = "api_key_file" if self.api_key_file else "api_key_env"
                raise place.mistake(source, "the key has more than one line; give the key alone")
            api = xenforo.Api(home, self.username, key, clock, ca_file)
            return xenforo.XenForo(api, read_only=read_only)
        member = xenforo.Member(home, self.username, self.password(place), clock, ca_file)
        return xenforo.XenForo(member, read_only=read_only)

    def thread_id(self) -> str:
        return xenforo.locate(self.thread)[1]

    def other_thread(self, address: str) -> str:
        thread = xenforo.locate(address)[1]
        if _site(address) != _site(self.thread) or thread == self.thread_id():
            raise ValueError("give another thread on the game's own site")
        return thread

    def own_name(self) -> str:
        return self.username

    def thread_address(self, place: Place) -> str:
        return f"{_site(self.thread)}threads/{self.thread_id()}"


def _site(address: str) -> str:
    return xenforo.locate(address)[0].base.partition("//")[2]


TABLE = XenForoTable
