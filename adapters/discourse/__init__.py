"""Discourse, used through its JSON API with the key of an ordinary account."""

from adapters.discourse.addresses import locate, username
from adapters.discourse.channel import Discourse

__all__ = ["Discourse", "locate", "username"]
