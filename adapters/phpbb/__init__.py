"""phpBB 3.3, used through its pages as an ordinary account."""

from adapters.phpbb.addresses import locate
from adapters.phpbb.channel import PhpBB

__all__ = ["PhpBB", "locate"]
