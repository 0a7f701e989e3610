"""The settings for a MyBB forum."""

from adapters.channel import Channel
from adapters.clock import Clock
from adapters.forms.channel import FormChannel
from adapters.mybb import addresses, markup
from adapters.mybb.board import MyBBBoard
from daemon.config.channels.member import MemberSection
from daemon.config.channels.place import Place


class MyBBSection(MemberSection):
    """A channel's table with `kind = "mybb"`."""

    MARKUP = markup.KINDS
    locate = staticmethod(addresses.locate)

    def connect(self, place: Place, clock: Clock, read_only: bool) -> Channel:
        """Return an adapter that logs in with the password."""
        return FormChannel(MyBBBoard(self.credentials(place, clock, read_only)))


SECTION = MyBBSection
