"""The settings for a XenForo forum."""

from adapters import xenforo
from adapters.channel import Channel
from adapters.clock import Clock
from adapters.forms.session import Account
from adapters.markup.bbcode import XENFORO_HAS
from daemon.config.channels.forum import ForumSection
from daemon.config.channels.place import Place
from daemon.config.values import Line


class XenForoSection(ForumSection):
    """A channel's table with `kind = "xenforo"`."""

    password_env: Line | None = None
    password_file: str | None = None
    api_key_env: Line | None = None
    api_key_file: str | None = None
    ca_file: str | None = None
    MARKUP = XENFORO_HAS
    SECRETS = (("password", "api_key"),)
    HAS_PAGES = True

    @staticmethod
    def locate(address: str) -> tuple[str, str]:
        """Return the forum's address and the thread's id."""
        home, thread = xenforo.locate(address)
        return home.base, thread

    def connect(self, place: Place, clock: Clock, read_only: bool) -> Channel:
        """Return an adapter that uses the API key, or else logs in as an ordinary member."""
        home, _ = xenforo.locate(self.thread)
        ca_file = place.file("ca_file", self.ca_file)
        if self.has_secret("api_key"):
            api = xenforo.Api(home, self.username, self.api_key(place), clock, ca_file)
            return xenforo.XenForo(api, read_only=read_only)
        account = Account(home.base, self.username, self.password(place), clock, ca_file, read_only)
        return xenforo.XenForo(xenforo.Member(home, account), read_only=read_only)


SECTION = XenForoSection
