"""Spare an idle poll the parsing of a page that is just as it was."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from typing import Generic, TypeVar

from adapters.forms.folders import FolderPage
from adapters.forms.posts import PostPage
from adapters.http.page import Page

Listed = TypeVar("Listed", PostPage, FolderPage)


class LastRead(Generic[Listed]):
    """What was last read of each thread or folder, by a key that the board chooses."""

    def __init__(self, steady_part: Callable[[Page], str]) -> None:
        """`steady_part` gives a page's text without what changes by itself, such as the time."""
        self._steady_part = steady_part
        self._known: dict[str, tuple[bytes, Listed]] = {}

    def recall(self, key: str, page: Page) -> Listed | None:
        """Return what was read of this page before, or None if it has changed."""
        if key not in self._known:
            return None
        digest, known = self._known[key]
        return replace(known, response=page) if digest == self._digest(page) else None

    def keep(self, key: str, read: Listed) -> Listed:
        """Remember what was read of a page, and return it."""
        # The parsed page is left behind, since it is many times the size of its text.
        kept = replace(read, response=replace(read.response, text=""))
        self._known[key] = (self._digest(read.response), kept)
        return read

    def _digest(self, page: Page) -> bytes:
        return sha256(self._steady_part(page).encode()).digest()
