"""The adapter for SMF 2.1, which uses a forum's pages as an ordinary account does.

Start at `board.py`, which is what `adapters.forms` needs of a site. `pages.py` reads the pages,
`markup.py` writes a message, and `settings.py` keeps the account set so that times are exact.
"""

from adapters.smf.addresses import locate
from adapters.smf.channel import SMF

__all__ = ["SMF", "locate"]
