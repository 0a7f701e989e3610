"""Look things up in a page or in one post, but never in what a member wrote."""

import json
import re
from collections.abc import Container, Iterable, Iterator

import soupsieve
from bs4.element import PageElement, Tag

from adapters.pages.description import Place


class Scope:
    """An element, without the insides of some others. So no post can pose as another's author.

    Of `other_posts`, which a theme may nest in this one, not even the outer tags are left.
    """

    def __init__(self, root: Tag, without: Iterable[Tag], other_posts: Iterable[Tag] = ()) -> None:
        self.root = root
        closed = {id(tag) for tag in without}
        foreign = {id(tag) for tag in other_posts if tag is not root}
        self.tags = []
        unseen = [root]
        while unseen:
            tag = unseen.pop()
            if id(tag) in foreign:
                continue
            self.tags.append(tag)
            if tag is root or id(tag) not in closed:
                unseen += [child for child in reversed(tag.contents) if isinstance(child, Tag)]

    def select(self, selector: str) -> list[Tag]:
        """Return the elements that match, in the page's order. An empty selector matches none."""
        if not selector:
            return []
        return soupsieve.filter(selector, self.tags)

    def has(self, selector: str) -> bool:
        """Say whether any element matches."""
        return bool(self.select(selector))

    def values(self, place: Place) -> Iterator[str]:
        """Yield each value that stands in such a place."""
        for tag in self.select(place.select) if place.select else [self.root]:
            if value := _value_of(tag, place):
                yield value

    def first(self, places: Iterable[Place]) -> str:
        """Return the first value in the first place that has one, or ""."""
        return next((value for place in places for value in self.values(place)), "")

    def only(self, places: Iterable[Place]) -> str:
        """Return the value of the first place that has just one, however often, or ""."""
        for place in places:
            values = set(self.values(place))
            if len(values) == 1:
                return values.pop()
        return ""


def _value_of(tag: Tag, place: Place) -> str:
    if place.attribute:
        text = " ".join(filter(None, tag.get_attribute_list(place.attribute)))
    else:
        text = tag.get_text()
    if place.key:
        text = _json_value(text, place.key)
    text = " ".join(text.split())
    if not place.pattern:
        return text
    match = re.search(place.pattern, text)
    if match is None:
        return ""
    return next(filter(None, match.groups()), "").strip()


def _json_value(text: str, key: str) -> str:
    try:
        return str(json.loads(text)[key] or "")
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""


def select(root: Tag, selector: str) -> list[Tag]:
    """Return every element below `root` that matches. An empty selector matches none."""
    if not selector:
        return []
    return list(root.select(selector))


def lies_in(element: PageElement, others: Container[int]) -> bool:
    """Say whether an element is inside one of some others, which are given by their `id()`.

    Elements are always told apart in that way, since `==` compares their markup.
    """
    return any(id(parent) in others for parent in element.parents)
