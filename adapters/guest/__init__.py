"""Follow one thread on any forum, with no account. A host posts what the bot would have.

`channel.py` is the channel, and `sources.py` reads each kind of site for it. Most are read by
their pages (`following.py`, `reading.py`), and all through a polite `Visitor`.
"""

from adapters.guest.channel import Guest
from adapters.guest.markup import MARKUPS
from adapters.guest.sources import open_source
from adapters.guest.visitor import Visitor

__all__ = ["MARKUPS", "Guest", "Visitor", "open_source"]
