"""What a forum answered: its markup or JSON, its time, and its forms."""

import json
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any
from urllib.parse import parse_qs, urljoin

from bs4 import BeautifulSoup, Tag

STORING_TAKES = timedelta(seconds=2)  # from a message's time stamp until other requests see it
BUTTONS = {"submit", "button", "reset", "image"}


@dataclass(frozen=True)
class Page:
    url: str
    status: int
    text: str = field(repr=False)
    date: datetime  # by the site's clock
    asked: datetime  # by ours
    received: datetime
    location: str = ""  # where a redirect leads

    @classmethod
    def saved(cls, text: str) -> "Page":
        """From a file, which has no address or time."""
        now = datetime.now(UTC)
        return cls("", 200, text, now, now, now)

    @cached_property
    def soup(self) -> BeautifulSoup:
        return BeautifulSoup(self.text, "lxml")

    @cached_property
    def json(self) -> dict[str, Any]:
        """The body as an object, whatever the status. Empty if it is anything else."""
        try:
            body = json.loads(self.text)
        except (ValueError, RecursionError):
            return {}
        return body if isinstance(body, dict) else {}

    @property
    def as_of(self) -> datetime:
        """A time by the site's clock before which all was stored when the page was made.

        The Date header is written last, so the page may be as much older as the request took.
        """
        took = max(self.received - self.asked, timedelta())
        return (self.date - took - STORING_TAKES).replace(microsecond=0)

    @property
    def skew(self) -> timedelta:
        """How far the site's clock is ahead of ours."""
        return self.date - self.received

    def has(self, selector: str) -> bool:
        return self.soup.select_one(selector) is not None

    def link(self, selector: str) -> str:
        tag = self.soup.select_one(selector)
        return urljoin(self.url, attribute(tag, "href")) if tag else ""

    def form(self, selector: str) -> "Form | None":
        tag = self.soup.select_one(selector)
        return Form(self, tag) if tag else None


class Form:
    """What a browser would send, ticked boxes and repeated names included."""

    def __init__(self, page: Page, tag: Tag) -> None:
        self.page = page
        self.action = urljoin(page.url, attribute(tag, "action"))
        self._controls = tag.select("input[name], select[name], textarea[name], button[name]")
        self.fields = [
            (attribute(control, "name"), value)
            for control in self._controls
            for value in _values(control)
        ]

    def offers(self, name: str) -> bool:
        return any(control["name"] == name for control in self._controls)

    def get(self, name: str) -> str | None:
        return dict(self.fields).get(name)

    def set(self, name: str, *values: str) -> None:
        """Replace a field's values. With none, the field is left out, as an unticked box is."""
        self.fields = [pair for pair in self.fields if pair[0] != name]
        self.fields += [(name, value) for value in values]

    def press(self, button: str) -> list[tuple[str, str]]:
        """Return the fields with this button's own label, which some sites compare."""
        labels = (attribute(c, "value") for c in self._controls if c["name"] == button)
        return [*self.fields, (button, next(labels, "") or "1")]


def _values(control: Tag) -> list[str]:
    kind = attribute(control, "type").lower()
    if control.has_attr("disabled") or control.name == "button" or kind in {*BUTTONS, "file"}:
        return []
    if control.name == "textarea":
        return [control.get_text()]
    if control.name == "select":
        options = list(control.select("option[selected]"))
        if not control.has_attr("multiple"):
            options = options[-1:] or control.select("option")[:1]
        return [str(option.get("value", option.get_text())) for option in options]
    if kind in {"checkbox", "radio"}:
        return [str(control.get("value", "on"))] if control.has_attr("checked") else []
    return [attribute(control, "value")]


def attribute(tag: Tag, name: str) -> str:
    return str(tag.get(name, ""))


def parameter(url: str, name: str) -> str:
    return parse_qs(url.partition("#")[0].partition("?")[2]).get(name, [""])[0]


def words(tag: Tag) -> str:
    return " ".join(tag.get_text().split())


def own_text(tag: Tag) -> str:
    """Leave out the text of child elements."""
    return " ".join(str(text) for text in tag.find_all(string=True, recursive=False))
