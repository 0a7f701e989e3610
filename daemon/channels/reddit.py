"""`kind = "reddit"`"""

from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from adapters.channel import Channel
from adapters.clock import Clock
from adapters.reddit.addresses import NAME, locate
from daemon.channels.table import LoginTable, Place, checked_by
from daemon.tables import Line


def _account_name(name: str) -> str:
    if not NAME.fullmatch(name):
        raise ValueError('give the account\'s name, without "u/": 3 to 20 letters, digits, _ or -')
    return name


class RedditTable(LoginTable):
    thread: Annotated[str, checked_by(locate)]
    username: Annotated[str, AfterValidator(_account_name)]
    client_id: Line
    client_secret_env: Line | None = None
    client_secret_file: str | None = None

    @model_validator(mode="after")
    def _one_client_secret(self) -> Self:
        if bool(self.client_secret_env) == bool(self.client_secret_file):
            raise ValueError("give one of client_secret_env and client_secret_file")
        return self

    def account(self, place: Place) -> str:
        return f"reddit:{self.username.lower()}"

    def connect(self, place: Place, clock: Clock, read_only: bool) -> Channel:
        # Here, so that only a game that connects waits for praw to load.
        from adapters.reddit.api import Api, Login
        from adapters.reddit.channel import Reddit

        secret = place.secret("client_secret", self.client_secret_env, self.client_secret_file)
        login = Login(self.client_id, secret, self.username, self.password(place))
        ca_file = place.file("ca_file", self.ca_file)
        return Reddit(Api(locate(self.thread).site, login, clock, ca_file), read_only)

    def thread_id(self) -> str:
        return locate(self.thread).post

    def other_thread(self, address: str) -> str:
        site, post = locate(address)
        if site != locate(self.thread).site or post == self.thread_id():
            raise ValueError("give another post on Reddit, in a private subreddit")
        return post

    def own_name(self) -> str:
        return self.username

    def thread_address(self, place: Place) -> str:
        return f"reddit:{self.thread_id()}"


TABLE = RedditTable
