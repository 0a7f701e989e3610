"""A forum's answer to one request: its HTML or JSON, its time, and its forms."""

import json
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any
from urllib.parse import parse_qs, urljoin

from bs4 import BeautifulSoup, Tag

STORING_DELAY = timedelta(seconds=2)  # from a message's time stamp until other requests see it
UNSENT_INPUT_TYPES = {"submit", "button", "reset", "image", "file"}


@dataclass(frozen=True)
class Page:
    """One HTTP response. Its body is parsed only when that is asked for."""

    url: str
    status: int
    text: str = field(repr=False)
    date: datetime  # the Date header, by the site's clock
    asked: datetime  # when the request went out, by our clock
    received: datetime  # when the response had come in, by our clock
    location: str = ""  # where a redirect leads
    content: bytes = field(default=b"", repr=False)  # for a site that may not use UTF-8

    @classmethod
    def saved(cls, text: str) -> "Page":
        """Make a page from a saved file's text, which has no address or time of its own."""
        now = datetime.now(UTC)
        return cls(url="", status=200, text=text, date=now, asked=now, received=now)

    @cached_property
    def soup(self) -> BeautifulSoup:
        """The body, parsed as HTML."""
        return BeautifulSoup(self.text, "lxml")

    @cached_property
    def json(self) -> dict[str, Any]:
        """The body as a JSON object, whatever the status. It is empty if the body is not one."""
        try:
            body = json.loads(self.text)
        except (ValueError, RecursionError):
            return {}
        if not isinstance(body, dict):
            return {}
        return body

    @property
    def as_of(self) -> datetime:
        """A time, by the site's clock, such that the page shows every message from before it.

        The Date header is written last, so the content may be older by as long as the request took.
        """
        took = max(self.received - self.asked, timedelta())
        return (self.date - took - STORING_DELAY).replace(microsecond=0)

    @property
    def skew(self) -> timedelta:
        """How far the site's clock is ahead of ours."""
        return self.date - self.received

    def has(self, selector: str) -> bool:
        """Say whether any element matches a CSS selector."""
        return self.soup.select_one(selector) is not None

    def link(self, selector: str) -> str:
        """Return the full address of the first link that matches a CSS selector, or ""."""
        tag = self.soup.select_one(selector)
        if tag is None:
            return ""
        return urljoin(self.url, attribute(tag, "href"))

    def form(self, selector: str) -> "Form | None":
        """Return the first form that matches a CSS selector, or None."""
        tag = self.soup.select_one(selector)
        if tag is None:
            return None
        return Form(self, tag)


class Form:
    """An HTML form. Its `fields` start as a browser would send them, and may repeat a name."""

    def __init__(self, page: Page, tag: Tag) -> None:
        self.page = page
        self.action = urljoin(page.url, attribute(tag, "action"))
        self._controls = tag.select("input[name], select[name], textarea[name], button[name]")
        self.fields: list[tuple[str, str]] = []
        for control in self._controls:
            name = attribute(control, "name")
            self.fields += [(name, value) for value in _default_values(control)]

    def offers(self, name: str) -> bool:
        """Say whether the form has a control of this name, even one that sends nothing."""
        return any(control["name"] == name for control in self._controls)

    def get(self, name: str) -> str | None:
        """Return a field's last value, or None if the field would not be sent."""
        return dict(self.fields).get(name)

    def set(self, name: str, *values: str) -> None:
        """Replace a field's values."""
        self.remove(name)
        self.fields += [(name, value) for value in values]

    def remove(self, name: str) -> None:
        """Leave a field out, as a browser leaves out a box that is not ticked."""
        self.fields = [(other, value) for other, value in self.fields if other != name]

    def press(self, button: str) -> list[tuple[str, str]]:
        """Return the fields to send for this button, with its label, which some sites compare."""
        label = ""
        for control in self._controls:
            if control["name"] == button:
                label = attribute(control, "value")
                break
        return [*self.fields, (button, label or "1")]


def _default_values(control: Tag) -> list[str]:
    """Return what a browser sends for a control that nobody has touched."""
    input_type = attribute(control, "type").lower()
    if control.has_attr("disabled") or control.name == "button" or input_type in UNSENT_INPUT_TYPES:
        return []
    if control.name == "textarea":
        return [control.get_text()]
    if control.name == "select":
        return [str(option.get("value", option.get_text())) for option in _chosen_options(control)]
    if input_type in {"checkbox", "radio"}:
        if not control.has_attr("checked"):
            return []
        return [str(control.get("value", "on"))]
    return [attribute(control, "value")]


def _chosen_options(select: Tag) -> list[Tag]:
    selected = list(select.select("option[selected]"))
    if select.has_attr("multiple"):
        return selected
    if selected:
        return [selected[-1]]
    return list(select.select("option", limit=1))


def attribute(tag: Tag, name: str) -> str:
    """Return the value of an element's attribute, or "" if it has none."""
    return str(tag.get(name, ""))


def query_value(url: str, name: str) -> str:
    """Return the first value of a parameter in an address's query, or "" if it has none."""
    without_fragment = url.partition("#")[0]
    query = without_fragment.partition("?")[2]
    values = parse_qs(query).get(name, [""])
    return values[0]


def tag_text(tag: Tag) -> str:
    """Return all of an element's text on one line."""
    return " ".join(tag.get_text().split())


def own_text(tag: Tag) -> str:
    """Return an element's text, without that of its child elements."""
    return " ".join(str(text) for text in tag.find_all(string=True, recursive=False))
