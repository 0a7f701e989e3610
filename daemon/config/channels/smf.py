"""The settings for an SMF forum."""

from adapters import smf
from adapters.channel import Channel
from adapters.clock import Clock
from adapters.smf.markup import STOCK
from daemon.config.channels.member import MemberSection
from daemon.config.channels.place import Place


class SMFSection(MemberSection):
    """A channel's table with `kind = "smf"`."""

    MARKUP = STOCK
    locate = staticmethod(smf.locate)

    def connect(self, place: Place, clock: Clock, read_only: bool) -> Channel:
        """Return an adapter that logs in with the password."""
        return smf.SMF(self.credentials(place, clock, read_only))


SECTION = SMFSection
