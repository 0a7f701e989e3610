"""One forum over HTTP: where a request may go, and what to do when it is not answered."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import TypeVar
from urllib.parse import SplitResult, urlencode, urljoin, urlsplit

import requests
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from adapters.channel import Unavailable, Wait
from adapters.clock import Clock
from adapters.page import Form, Page
from adapters.transport import TIMEOUT, retry_after, session_for, shown, site_time

USER_AGENT = "mafiad/0.1"  # phpBB ends a session whose User-Agent changes
ATTEMPTS = 3
MAX_REDIRECTS = 5
SHORT_WAIT = 65  # seconds; limits on requests are mostly by the minute
LONGEST_REST = 600  # seconds; a page about maintenance may ask for a day, and be gone in minutes
DEFAULT_PORTS = {"http": 80, "https": 443}

Answer = TypeVar("Answer")
Fields = Mapping[str, str | int] | Sequence[tuple[str, str | int]]  # pairs may repeat a name


class _Hiccup(Unavailable):
    """A failure that may be over in a moment."""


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
        self._down: tuple[datetime, datetime] | None = None  # from and until, by our clock
        self._http = session_for(base, ca_file)
        self._http.headers["User-Agent"] = USER_AGENT
        for name, text in (headers or {}).items():
            # Headers go out as Latin-1, and one may hold a name that needs UTF-8.
            self._http.headers[name] = text.encode().decode("latin-1")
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
        raise Unavailable(f"{shown(url)} redirects without end")

    def submit(self, form: Form, button: str) -> Page:
        return self.send("POST", form.action, form.press(button))

    def send(self, method: str, address: str, fields: Fields | None = None) -> Page:
        """Send once and follow no redirect: only the caller can tell whether a repeat is safe."""
        return self._request(method, urljoin(self.base, address), fields)

    def close(self) -> None:
        self._http.close()

    def _request(self, method: str, url: str, fields: Fields | None = None) -> Page:
        if _origin(url) != _origin(self.base):
            raise Unavailable(
                f"{self.base} leads to {shown(url)}, which is another site. "
                "If the forum has moved there, put its new address in the game file."
            )
        asked = self._clock.now()
        if self._down and self._down[0] <= asked < self._down[1]:
            raise self._is_down()
        form = list(fields) if isinstance(fields, Sequence) else fields
        try:
            response = self._http.request(
                method, url, data=form, timeout=TIMEOUT, allow_redirects=False
            )
            location = urljoin(url, response.headers["Location"]) if response.is_redirect else ""
        # The library's own texts hold the whole address, session id and all.
        except requests.exceptions.SSLError:
            raise Unavailable(
                f"no secure connection to {self.base} could be verified. "
                "If its certificate comes from a private authority, set ca_file."
            ) from None
        except requests.RequestException as error:
            raise _Hiccup(f"{shown(url)} did not answer ({type(error).__name__})") from None
        except OSError as error:
            raise Unavailable(f"{error}. Check ca_file.") from None
        except ValueError:
            raise Unavailable(f"{shown(url)} redirects to a malformed address") from None
        if response.status_code == 429:
            raise Wait(retry_after(response))
        if response.status_code == 503 and "Retry-After" in response.headers:
            # Not a `Wait`: this is an outage, and the request may have taken effect.
            pause = timedelta(seconds=min(retry_after(response), LONGEST_REST))
            self._down = (asked, self._clock.now() + pause)
            raise self._is_down()
        if response.status_code >= 500:
            raise _Hiccup(f"{shown(url)} answered with error {response.status_code}")
        return Page(
            url,
            response.status_code,
            response.content.decode(errors="replace"),
            site_time(response),
            asked,
            self._clock.now(),
            location,
        )

    def _is_down(self) -> Unavailable:
        return Unavailable(f"{self.base} says that it is down for a while (error 503)")


def patiently(clock: Clock, ask: Callable[[], Answer]) -> Answer:
    """For the later steps of a long read, which if begun again would never get further."""
    try:
        return ask()
    except Wait as wait:
        if wait.seconds > SHORT_WAIT:
            raise
        clock.sleep(wait.seconds + 1)
    return ask()


def web_address(url: str, example: str) -> SplitResult:
    """As a host gave it for a thread, with one spelling for its site."""
    try:
        parts = urlsplit(url.strip())
        usable = parts.scheme in DEFAULT_PORTS and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise ValueError(f"this is not a web address. A thread's address looks like {example}")
    if "@" in parts.netloc:
        raise ValueError("take the name and password out of the address; they have their own keys")
    return parts._replace(netloc=_origin(parts.geturl())[1])


def _origin(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.scheme, parts.netloc.lower().removesuffix(f":{DEFAULT_PORTS.get(parts.scheme)}")
