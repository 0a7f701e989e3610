"""The settings for a phpBB forum."""

from adapters import phpbb
from adapters.channel import Channel
from adapters.clock import Clock
from adapters.markup.bbcode import STOCK_PHPBB
from daemon.config.channels.member import MemberSection
from daemon.config.channels.place import Place


class PhpBBSection(MemberSection):
    """A channel's table with `kind = "phpbb"`."""

    MARKUP = STOCK_PHPBB.kinds
    locate = staticmethod(phpbb.locate)

    def connect(self, place: Place, clock: Clock, read_only: bool) -> Channel:
        """Return an adapter that logs in with the password."""
        ca_file = place.file("ca_file", self.ca_file)
        password = self.password(place)
        return phpbb.PhpBB(
            self.base, self.username, password, clock, ca_file=ca_file, read_only=read_only
        )


SECTION = PhpBBSection
