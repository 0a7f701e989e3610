"""The settings for an SMF forum."""

from adapters import smf
from adapters.channel import Channel
from adapters.clock import Clock
from adapters.forms.session import Account
from adapters.smf.markup import STOCK
from daemon.config.channels.forum import ForumSection
from daemon.config.channels.place import Place
from daemon.config.values import Line


class SMFSection(ForumSection):
    """A channel's table with `kind = "smf"`."""

    password_env: Line | None = None
    password_file: str | None = None
    ca_file: str | None = None
    MARKUP = STOCK
    SECRETS = (("password",),)
    HAS_PAGES = True
    locate = staticmethod(smf.locate)

    def connect(self, place: Place, clock: Clock, read_only: bool) -> Channel:
        """Return an adapter that logs in with the password."""
        ca_file = place.file("ca_file", self.ca_file)
        password = self.password(place)
        return smf.SMF(Account(self.base, self.username, password, clock, ca_file, read_only))


SECTION = SMFSection
