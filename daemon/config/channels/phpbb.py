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
        return phpbb.PhpBB(self.credentials(place, clock, read_only))


SECTION = PhpBBSection
