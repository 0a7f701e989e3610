"""The `Channel` for XenForo: the core's, with conversations for an inbox."""

from adapters.forms.channel import ForumChannel
from adapters.xenforo.forum import Forum
from adapters.xenforo.inbox import Conversations


class XenForo(ForumChannel):
    """One account on one XenForo site, reached through its pages or its API."""

    def __init__(self, forum: Forum, *, read_only: bool = False) -> None:
        super().__init__(forum, forum.poster, Conversations(forum), read_only=read_only)
