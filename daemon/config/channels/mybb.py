"""The settings for a MyBB forum."""

from adapters.channel import Channel
from adapters.clock import Clock
from adapters.forms.session import Account
from adapters.mybb import addresses, markup
from adapters.mybb.channel import MyBB
from daemon.config.channels.forum import ForumSection
from daemon.config.channels.place import Place
from daemon.config.values import Line


class MyBBSection(ForumSection):
    """A channel's table with `kind = "mybb"`."""

    password_env: Line | None = None
    password_file: str | None = None
    ca_file: str | None = None
    MARKUP = markup.KINDS
    SECRETS = (("password",),)
    HAS_PAGES = True
    locate = staticmethod(addresses.locate)

    def connect(self, place: Place, clock: Clock, read_only: bool) -> Channel:
        """Return an adapter that logs in with the password."""
        ca_file = place.file("ca_file", self.ca_file)
        password = self.password(place)
        return MyBB(Account(self.base, self.username, password, clock, ca_file, read_only))


SECTION = MyBBSection
