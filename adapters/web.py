"""One forum over HTTP: its pages, its forms, and what to do when it does not answer."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Any
from urllib.parse import SplitResult, parse_qs, urlencode, urljoin, urlsplit

import requests
from bs4 import BeautifulSoup, Tag
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from adapters.channel import Unavailable, Wait
from adapters.clock import Clock

USER_AGENT = "mafiad/0.1"  # phpBB ends a session whose User-Agent changes
TIMEOUT = (10.0, 45.0)  # seconds to connect, and to wait for an answer
ATTEMPTS = 3
MAX_REDIRECTS = 5
DEFAULT_RETRY_AFTER = 60
STORING_TAKES = timedelta(seconds=2)  # from a message's time stamp until other requests see it
DEFAULT_PORTS = {"http": 80, "https": 443}
BUTTONS = {"submit", "button", "reset", "image"}

Fields = Mapping[str, str | int] | Sequence[tuple[str, str | int]]  # pairs may repeat a name


class _Hiccup(Unavailable):
    """A failure that may be over in a moment."""


@dataclass(frozen=True)
class Page:
    url: str
    status: int
    text: str = field(repr=False)
    date: datetime  # by the site's clock
    asked: datetime  # by ours
    received: datetime
    location: str = ""  # where a redirect leads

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


class Site:
    """A browser's session that never leaves one scheme, host and port.

    A 429 is `Wait` and a 5xx is `Unavailable`. Any other status is the caller's to judge.
    """

    def __init__(
        self,
        base: str,
        clock: Clock,
        ca_file: str | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        self.base = base
        self._clock = clock
        self._http = session_for(base, ca_file)
        self._http.headers["User-Agent"] = USER_AGENT
        # As bytes, since a header may hold a name that is not Latin-1.
        self._http.headers.update({name: text.encode() for name, text in (headers or {}).items()})
        self.cookies = self._http.cookies

    def get(self, address: str, query: Fields | None = None) -> Page:
        url = urljoin(self.base, address) + (f"?{urlencode(query)}" if query else "")
        retrying = Retrying(
            retry=retry_if_exception_type(_Hiccup),
            stop=stop_after_attempt(ATTEMPTS),
            wait=wait_exponential(),
            sleep=self._clock.sleep,
            reraise=True,
        )
        for _ in range(MAX_REDIRECTS):
            page = retrying(self._request, "GET", url)
            if not page.location:
                return page
            url = page.location
        raise Unavailable(f"{_shown(url)} redirects without end")

    def submit(self, form: Form, button: str) -> Page:
        return self.send("POST", form.action, form.press(button))

    def send(
        self, method: str, address: str, fields: Fields | None = None, *, json: object = None
    ) -> Page:
        """Send once and follow no redirect: only the caller can tell whether a repeat is safe."""
        return self._request(method, urljoin(self.base, address), data=fields, json=json)

    def close(self) -> None:
        self._http.close()

    def _request(self, method: str, url: str, **body: Any) -> Page:
        if _origin(url) != _origin(self.base):
            raise Unavailable(
                f"{self.base} leads to {_shown(url)}, which is another site. "
                "If the forum has moved there, put its new address in the game file."
            )
        asked = self._clock.now()
        try:
            response = self._http.request(
                method, url, timeout=TIMEOUT, allow_redirects=False, **body
            )
        # The library's own texts hold the whole address, session id and all.
        except requests.exceptions.SSLError:
            raise Unavailable(
                f"no secure connection to {self.base} could be verified. "
                "If its certificate comes from a private authority, set ca_file."
            ) from None
        except requests.RequestException as error:
            raise _Hiccup(f"{_shown(url)} did not answer ({type(error).__name__})") from None
        except OSError as error:
            raise Unavailable(f"{error}. Check ca_file.") from None
        if response.status_code == 429:
            raise Wait(_retry_after(response))
        if response.status_code >= 500:
            raise _Hiccup(f"{_shown(url)} answered with error {response.status_code}")
        return Page(
            url,
            response.status_code,
            response.content.decode(errors="replace"),
            _date(response),
            asked,
            self._clock.now(),
            urljoin(url, response.headers["Location"]) if response.is_redirect else "",
        )


def session_for(base: str, ca_file: str | None) -> requests.Session:
    """Proxies and authorities are taken from the environment once, and not for each request.

    That leaves ~/.netrc unread, whose password would take the place of a token.
    """
    http = requests.Session()
    found = http.merge_environment_settings(base, {}, None, ca_file or True, None)
    http.proxies, http.verify, http.trust_env = found["proxies"], found["verify"], False
    return http


def web_address(url: str, example: str) -> SplitResult:
    """As a host gave it for a thread."""
    try:
        parts = urlsplit(url.strip())
        usable = parts.scheme in DEFAULT_PORTS and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise ValueError(f"this is not a web address. A thread's address looks like {example}")
    if "@" in parts.netloc:
        raise ValueError("take the name and password out of the address; they have their own keys")
    return parts


def attribute(tag: Tag, name: str) -> str:
    return str(tag.get(name, ""))


def parameter(url: str, name: str) -> str:
    return parse_qs(url.partition("#")[0].partition("?")[2]).get(name, [""])[0]


def words(tag: Tag) -> str:
    return " ".join(tag.get_text().split())


def own_text(tag: Tag) -> str:
    """Leave out the text of child elements."""
    return " ".join(str(text) for text in tag.find_all(string=True, recursive=False))


def _origin(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.scheme, parts.netloc.lower().removesuffix(f":{DEFAULT_PORTS.get(parts.scheme)}")


def _shown(url: str) -> str:
    """Leave out the query, which may hold a session id."""
    return re.split(r"[?#]", url)[0]


def _retry_after(response: requests.Response) -> float:
    """The header holds seconds, or a date by the site's clock."""
    pause = response.headers.get("Retry-After", "")
    try:
        if pause.isdecimal():
            return int(pause)
        return max((parsedate_to_datetime(pause) - _date(response)).total_seconds(), 1)
    except (ValueError, TypeError, Unavailable):
        return DEFAULT_RETRY_AFTER


def _date(response: requests.Response) -> datetime:
    try:
        date = parsedate_to_datetime(response.headers.get("Date", ""))
    except ValueError:
        raise Unavailable(
            f"{_shown(response.url)} sent no Date header, so the site's time is unknown"
        ) from None
    return date.replace(tzinfo=date.tzinfo or UTC)
