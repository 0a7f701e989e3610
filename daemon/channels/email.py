"""`kind = "email"`"""

from collections.abc import Callable
from typing import Annotated, Literal, Self

from pydantic import model_validator

from adapters import mail
from adapters.channel import Channel, Unavailable
from adapters.clock import Clock
from daemon.channels.table import LoginTable, Place, checked_by
from daemon.mistakes import Mistake
from daemon.settings import Address
from daemon.tables import AnyCase, Line


class MailTable(LoginTable):
    address: Address
    imap: Annotated[str, checked_by(mail.parse_server, "imap")]
    smtp: Annotated[str, checked_by(mail.parse_server, "smtp")]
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

    def other_thread(self, address: str) -> str:
        raise ValueError("e-mail has no threads; remove this key, and the bot relays the chat")

    def thread_address(self, place: Place) -> str:
        return f"{self.account(place)} {place.game}"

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


TABLE = MailTable
