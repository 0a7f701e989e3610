"""Read the end of a thread or of a conversation, which the site gives only by numbered pages."""

from collections.abc import Callable

from adapters.channel import Unavailable
from adapters.clock import Clock
from adapters.web import patiently
from adapters.xenforo.forum import Leaf
from parsing.message import Message

ATTEMPTS = 3


def read_end(
    clock: Clock, fetch: Callable[[int], Leaf], guess: int, far_enough: Callable[[list[Leaf]], bool]
) -> list[Leaf]:
    """The last page and those before it, in their order. A right `guess` saves a request.

    Deleting or approving a post moves all later ones, so that one could slip between two pages.
    """

    def further(number: int) -> Leaf:
        return patiently(clock, lambda: fetch(number))

    for _ in range(ATTEMPTS):
        end = fetch(guess)
        while end.number < end.last:
            before, end = end, further(end.last)
            if end.number <= before.number and end.number < end.last:
                raise Unavailable("the site did not show the last page")
        leaves = [end]
        for number in range(end.number - 1, 0, -1):
            if far_enough(leaves):
                break
            leaves.insert(0, further(number))
        if not end.visible:
            raise Unavailable("the site shows no posts but those that await approval")
        if len(leaves) == 1 or _stood_still(leaves, further(end.number)):
            return leaves
        guess = end.number
    raise Unavailable("the posts kept moving between pages while they were being read")


def visible(leaves: list[Leaf]) -> list[Message]:
    return [message for leaf in leaves for message in leaf.visible]


def _stood_still(leaves: list[Leaf], again: Leaf) -> bool:
    ids = [message.id for message in visible(leaves)]
    same_start = [one.id for one in again.visible[:1]] == [leaves[-1].visible[0].id]
    return same_start and len(ids) == len(set(ids))
