"""The `[channels.*]` tables of a game file, and the adapter that each one opens."""

import os
import re
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, model_validator

from adapters import mail, phpbb
from adapters.channel import Channel, Unavailable
from adapters.clock import Clock
from adapters.local import BOT, LocalBoard
from daemon.mistakes import Mistake, read_text, suggestion
from daemon.settings import Address
from daemon.tables import AnyCase, Length, Line, Table, validate


def _checked_by(parse: Callable[..., object], *arguments: str) -> AfterValidator:
    def check(text: str) -> str:
        parse(text, *arguments)
        return text

    return AfterValidator(check)


@dataclass(frozen=True)
class Place:
    """Where a channel's table stands, for its relative paths and its mistakes."""

    path: Path
    game: str
    name: str

    def mistake(self, key: str, text: str) -> Mistake:
        return Mistake(f"{self.path}: channels.{self.name}{key and '.'}{key}: {text}")

    def resolve(self, path: str) -> Path:
        return self.path.parent / os.path.expanduser(path)  # noqa: PTH111 (never raises)

    def file(self, key: str, path: str | None) -> str | None:
        if path and not self.resolve(path).is_file():
            raise self.mistake(key, f"there is no file {self.resolve(path)}; check the path")
        return path and str(self.resolve(path))

    def secret(self, key: str, variable: str | None, path: str | None) -> str:
        if file := self.file(f"{key}_file", path):
            if secret := read_text(Path(file)).strip("\r\n"):
                return secret
            raise self.mistake(f"{key}_file", f"{file} is empty; put the secret in it")
        if value := os.environ.get(variable or ""):
            return value
        mend = f"run `export {variable}=...` first, or use {key}_file"
        raise self.mistake(f"{key}_env", f"the variable {variable} is not set; {mend}")


class ChannelTable(Table):
    kind: str
    poll: Length = timedelta(seconds=30)
    lock: bool = True

    @abstractmethod
    def account(self, place: Place) -> str:
        """Games whose tables give the same account share its worker and its inbox."""

    @abstractmethod
    def connect(self, place: Place, clock: Clock, read_only: bool) -> Channel: ...

    def thread_id(self) -> str:
        return "thread"

    def other_thread(self, address: str) -> str:
        """The id of a private thread on the same site."""
        if not re.fullmatch(r"[\w-]+", address) or address.lower() in ("thread", "private"):
            raise ValueError('on the local board, give a name of its own, such as "mafia"')
        return address

    def own_name(self) -> str:
        """What the bot is called in the thread."""
        return BOT

    def thread_address(self, place: Place) -> str:
        """The same for any two tables that mean one thread."""
        return self.account(place)


class LocalTable(ChannelTable):
    path: Line = "board"

    def account(self, place: Place) -> str:
        # Not the path, so that a game's folder can be moved.
        return f"local:{place.game}"

    def connect(self, place: Place, clock: Clock, read_only: bool) -> Channel:
        return LocalBoard(place.resolve(self.path), clock, read_only=read_only)

    def thread_address(self, place: Place) -> str:
        return str(place.resolve(self.path).resolve())


class LoginTable(ChannelTable):
    password_env: Line | None = None
    password_file: str | None = None
    ca_file: str | None = None

    @model_validator(mode="after")
    def _one_secret(self) -> Self:
        if bool(self.password_env) == bool(self.password_file):
            raise ValueError("give one of password_env and password_file")
        return self

    def password(self, place: Place) -> str:
        return place.secret("password", self.password_env, self.password_file)


class PhpBBTable(LoginTable):
    thread: Annotated[str, _checked_by(phpbb.locate)]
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


class MailTable(LoginTable):
    address: Address
    imap: Annotated[str, _checked_by(mail.parse_server, "imap")]
    smtp: Annotated[str, _checked_by(mail.parse_server, "smtp")]
    username: Line | None = None
    folder: Line = "INBOX"
    plus_addressing: bool = True
    auth: Annotated[Literal["password", "xoauth2"], AnyCase] = "password"
    token_url: str | None = None
    client_id: str | None = None
    client_secret_env: str | None = None
    client_secret_file: str | None = None

    @model_validator(mode="after")
    def _can_refresh(self) -> Self:
        if self.token_url and not self.token_url.startswith("https://"):
            raise ValueError("token_url must begin with https://")
        if (self.token_url or self.client_id) and not (
            self.token_url and self.client_id and self.auth == "xoauth2"
        ):
            raise ValueError('to refresh tokens, give auth = "xoauth2", token_url and client_id')
        return self

    def account(self, place: Place) -> str:
        return f"email:{self.address}/{self.folder}"

    def connect(self, place: Place, clock: Clock, read_only: bool) -> Channel:
        ca_file = place.file("ca_file", self.ca_file)
        secret = self._secret(place, clock)
        login = mail.Login(self.username or self.address, secret, self.auth == "xoauth2")
        return mail.Mail(
            self.address,
            self.imap,
            self.smtp,
            login,
            clock,
            ca_file=ca_file,
            folder=self.folder,
            plus_addressing=self.plus_addressing,
            read_only=read_only,
        )

    def _current_password(self, place: Place) -> str:
        """Read anew for each log-in, since another program may keep a token fresh."""
        try:
            return self.password(place)
        except Mistake as mistake:
            raise Unavailable(str(mistake)) from mistake

    def _secret(self, place: Place, clock: Clock) -> Callable[[], str]:
        password = self.password(place)
        if not (self.token_url and self.client_id):
            return lambda: self._current_password(place)
        sources = (self.client_secret_env, self.client_secret_file)
        secret = place.secret("client_secret", *sources) if any(sources) else None
        return mail.RefreshingToken(self.token_url, self.client_id, secret, password, clock)


KINDS: dict[str, type[ChannelTable]] = {
    "phpbb": PhpBBTable,
    "email": MailTable,
    "local": LocalTable,
}


@dataclass(frozen=True)
class Route:
    """One channel of one game."""

    place: Place
    table: ChannelTable

    @property
    def account(self) -> str:
        return self.table.account(self.place)

    @property
    def thread_address(self) -> str:
        return self.table.thread_address(self.place)

    @property
    def is_mail(self) -> bool:
        return isinstance(self.table, MailTable)

    def connect(self, clock: Clock, read_only: bool = False) -> Channel:
        return self.table.connect(self.place, clock, read_only)


def read_route(place: Place, table: dict[str, Any]) -> Route:
    kind = str(table.get("kind", "")).strip().lower()
    if kind not in KINDS:
        fault = f'"{kind}" is not known' if kind else "this key is missing"
        raise place.mistake("kind", f"{fault}; {suggestion(kind, KINDS)}")
    return Route(place, validate(KINDS[kind], table, place.path, "channels", place.name))
