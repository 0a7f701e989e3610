"""The adapter for phpBB 3.3, which uses a board's pages as an ordinary account does.

Start at `board.py`, which is what `adapters.forms` needs of a site. `pages.py`, `posts.py`,
`folders.py`, `forum.py` and `members.py` parse the pages.
"""

from adapters.phpbb.addresses import locate
from adapters.phpbb.channel import PhpBB

__all__ = ["PhpBB", "locate"]
