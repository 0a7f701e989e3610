"""The keys and methods that every kind of channel has."""

import re
from abc import abstractmethod
from datetime import timedelta
from typing import Annotated, ClassVar, Self

from pydantic import model_validator

from adapters.channel import Channel
from adapters.clock import Clock
from adapters.local import BOT
from adapters.markup.form import Kind
from adapters.markup.markdown import MARKDOWN_HAS
from daemon.config.channels.place import Place
from daemon.config.sections import Section
from daemon.config.values import AnyCase, Length


class ChannelSection(Section):
    """A `[channels.NAME]` table. Each kind of channel is a subclass."""

    kind: Annotated[str, AnyCase]
    poll: Length = timedelta(seconds=30)
    lock: bool = True
    # Exactly one secret of each group must be given, as NAME_env or as NAME_file.
    SECRETS: ClassVar[tuple[tuple[str, ...], ...]] = ()
    # What this kind of channel can do. `Route` explains each one.
    HAS_THREADS: ClassVar[bool] = True
    HAS_PAGES: ClassVar[bool] = False  # its threads do, and the adapter can learn their size
    HAS_SITE_CLOCK: ClassVar[bool] = True
    NEEDS_SECRET: ClassVar[bool] = False
    HAS_ACCOUNTS: ClassVar[bool] = True
    ANNOUNCES_NEWS: ClassVar[bool] = False
    ONLY_READS: ClassVar[bool] = False
    MARKUP: ClassVar[frozenset[Kind]] = MARKDOWN_HAS  # on a site as it is installed

    @model_validator(mode="after")
    def _has_its_secrets(self) -> Self:
        for group in self.SECRETS:
            self.need_one_of(*group)
        return self

    def need_one_of(self, *secrets: str) -> None:
        """Raise ValueError unless exactly one of these secrets is given, in exactly one way."""
        given: list[str] = []
        for name in secrets:
            given += [source for source in self.sources(name) if source]
        if len(given) != 1:
            pairs = (f"of {name}_env and {name}_file" for name in secrets)
            raise ValueError(f"give one {', or '.join(pairs)}")

    def sources(self, secret: str) -> tuple[str | None, str | None]:
        """Return the variable and the file that the table names for a secret."""
        return getattr(self, f"{secret}_env"), getattr(self, f"{secret}_file")

    def has_secret(self, name: str) -> bool:
        """Tell whether the table says where to find a secret."""
        return any(self.sources(name))

    def secret(self, place: Place, name: str) -> str:
        """Read a secret from its variable or its file."""
        return place.secret(name, *self.sources(name))

    def password(self, place: Place) -> str:
        """Read the bot's password."""
        return self.secret(place, "password")

    @abstractmethod
    def account(self, place: Place) -> str:
        """Name the bot's account. Games with the same account share its worker and its inbox."""

    @abstractmethod
    def connect(self, place: Place, clock: Clock, read_only: bool) -> Channel:
        """Read the secrets, and return the adapter for this channel."""

    def check_files(self, place: Place) -> None:
        """Raise an `InputError` if a file that the table names, and that is no secret, is wrong."""

    def thread_id(self) -> str:
        """Return the id of the game's thread."""
        return "thread"

    def private_thread_id(self, address: str) -> str:
        """Return the id of a private thread on the same site, or raise ValueError."""
        if not re.fullmatch(r"[\w-]+", address) or address.lower() in ("thread", "private"):
            raise ValueError('on the local board, give a name of its own, such as "mafia"')
        return address

    def bot_name(self) -> str:
        """Return what the bot is called in the thread."""
        return BOT

    @abstractmethod
    def thread_address(self, place: Place) -> str:
        """Return a text that is the same for any two tables that mean the same thread."""
