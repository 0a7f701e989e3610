"""The adapter for XenForo 2, which uses a site's pages as a member does, or else its REST API.

Start at `forum.py`, whose `Forum` is what the two ways in have in common. `member.py` implements it
with pages, and `api.py` with the API. `adapters.forms` follows the threads of either, and
`inbox.py` the conversations.
"""

from adapters.xenforo.addresses import locate
from adapters.xenforo.api import Api
from adapters.xenforo.channel import XenForo
from adapters.xenforo.member import Member

__all__ = ["Api", "Member", "XenForo", "locate"]
