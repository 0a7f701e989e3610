"""Tell which kind of site an address or a saved page belongs to."""

from collections.abc import Callable
from importlib import import_module
from typing import Protocol, cast

from adapters.clock import Clock
from parsing.message import Message

# Each kind, and how its threads' addresses look. Discourse's fit the most, so it is asked last.
ADDRESSES = {
    "phpbb": "https://forum.example.org/viewtopic.php?t=123",
    "xenforo": "https://forum.example.org/threads/my-game.123/",
    "reddit": "https://www.reddit.com/r/example/comments/1abc23/my_game/",
    "discourse": "https://forum.example.org/t/my-game/123",
}
RESTYLED = ("phpbb", "xenforo")  # a description may read a style or version that the adapter cannot


class Guest(Protocol):
    """What the module `adapters.KIND.guest` offers, to read a site without an account."""

    def recognises(self, address: str) -> bool:
        """Return whether this is the address of a thread on this kind of site."""

    def recognises_page(self, text: str) -> bool:
        """Return whether this page was saved from this kind of site."""

    def read_as_guest(
        self, url: str, clock: Clock, first: int, progress: Callable[[int, int], None]
    ) -> list[Message]:
        """Fetch a thread's posts. Those before number `first` are not needed."""

    def read_saved_page(self, text: str) -> tuple[str, list[Message]]:
        """Return the id of a saved page's thread, and the page's posts."""


def guest(kind: str) -> Guest:
    """Import the reader for a kind of site."""
    return cast(Guest, import_module(f"adapters.{kind}.guest"))


def kind_of_address(address: str) -> str | None:
    """Return the kind of site whose threads have such an address, if there is one."""
    for kind in ADDRESSES:
        if guest(kind).recognises(address):
            return kind
    return None


def kind_of_page(text: str) -> str | None:
    """Return the kind of site that a page was saved from, if it is a known one."""
    for kind in ADDRESSES:
        if guest(kind).recognises_page(text):
            return kind
    return None
