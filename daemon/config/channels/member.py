"""What the tables share of forums that the bot uses as a member does, with a password."""

from adapters.clock import Clock
from adapters.forms.session import Account
from daemon.config.channels.forum import ForumSection
from daemon.config.channels.place import Place
from daemon.config.values import Line


class MemberSection(ForumSection):
    """The table of a forum that is read by its pages and written to by its forms."""

    password_env: Line | None = None
    password_file: str | None = None
    ca_file: str | None = None
    SECRETS = (("password",),)
    HAS_PAGES = True

    def credentials(self, place: Place, clock: Clock, read_only: bool) -> Account:
        """Read the password, and return all that an adapter needs to log in."""
        ca_file = place.file("ca_file", self.ca_file)
        return Account(self.base, self.username, self.password(place), clock, ca_file, read_only)
