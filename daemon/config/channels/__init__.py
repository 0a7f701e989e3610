"""The `[channels.*]` tables of a game file.

Each kind has a module of the same name, whose `SECTION` is the model of its table.
"""

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any

from adapters.channel import Channel
from adapters.clock import Clock
from daemon.config.channels.base import ChannelSection
from daemon.config.channels.place import Place
from daemon.config.sections import validate
from daemon.errors import suggestion

KINDS = ("phpbb", "mybb", "smf", "xenforo", "discourse", "reddit", "guest", "email", "local")


@dataclass(frozen=True)
class Route:
    """One channel of one game."""

    place: Place
    section: ChannelSection

    @cached_property
    def account(self) -> str:
        """Return the name of the bot's account, which several games may share."""
        return self.section.account(self.place)

    @cached_property
    def thread_address(self) -> str:
        """Return a text that is the same for any two games in the same thread."""
        return self.section.thread_address(self.place)

    @property
    def has_threads(self) -> bool:
        """Tell whether there is a thread to read.

        Without one, posts arrive in the inbox, and the bot copies them to everyone.
        """
        return self.section.HAS_THREADS

    @property
    def has_site_clock(self) -> bool:
        """Tell whether the server says what time it is."""
        return self.section.HAS_SITE_CLOCK

    @property
    def needs_secret(self) -> bool:
        """Tell whether a sender is proved by a secret, since there is no log-in to trust."""
        return self.section.NEEDS_SECRET

    @property
    def has_accounts(self) -> bool:
        """Tell whether people can be looked up by name.

        Without accounts, they are known only by the address in the game file.
        """
        return self.section.HAS_ACCOUNTS

    @property
    def announces_news(self) -> bool:
        """Tell whether the channel is `Wakeful`: it says when a message has come."""
        return self.section.ANNOUNCES_NEWS

    @property
    def only_reads(self) -> bool:
        """Tell whether the bot is a guest there, whose posts a host must paste."""
        return self.section.ONLY_READS

    def connect(self, clock: Clock, read_only: bool = False) -> Channel:
        """Read the secrets, and return the adapter for this channel."""
        return self.section.connect(self.place, clock, read_only)


def read_route(place: Place, table: dict[str, Any]) -> Route:
    """Check a channel's table against the model for its `kind`, and return its route."""
    kind = str(table.get("kind", "")).strip().lower()
    if not kind:
        raise place.error("kind", f"this key is missing; {suggestion(kind, KINDS)}")
    if kind not in KINDS:
        raise place.error("kind", f'"{kind}" is not known; {suggestion(kind, KINDS)}')
    section = validate(section_for(kind), table, place.path, "channels", place.name)
    section.check_files(place)
    return Route(place, section)


def section_for(kind: str) -> type[ChannelSection]:
    """Return a kind's model. It is imported on demand, since a site's library can load slowly."""
    model: type[ChannelSection] = import_module(f"daemon.config.channels.{kind}").SECTION
    return model
