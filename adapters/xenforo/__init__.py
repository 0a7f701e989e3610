"""XenForo 2, used through its pages as an ordinary member, or through its REST API."""

from adapters.xenforo.addresses import locate
from adapters.xenforo.api import Api
from adapters.xenforo.channel import XenForo
from adapters.xenforo.member import Member

__all__ = ["Api", "Member", "XenForo", "locate"]
