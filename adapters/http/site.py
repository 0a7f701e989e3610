"""Talk to one forum over HTTP: keep requests on that site, and turn failures into errors."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import TypeVar
from urllib.parse import SplitResult, urlencode, urljoin, urlsplit

import requests
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from adapters.channel import Unavailable, Wait
from adapters.clock import Clock
from adapters.http.page import Form, Page
from adapters.http.transport import TIMEOUT, retry_after, session_for, site_time, without_query

USER_AGENT = "mafiad/0.1"  # phpBB ends a session whose User-Agent changes
ATTEMPTS = 3
MAX_REDIRECTS = 5
SHORT_WAIT = 65  # seconds; limits on requests are mostly by the minute
MAX_DOWNTIME = 600  # seconds; a page about maintenance may ask for a day, and be gone in minutes
DEFAULT_PORTS = {"http": 80, "https": 443}

Result = TypeVar("Result")
Fields = Mapping[str, str | int] | Sequence[tuple[str, str | int]]  # pairs may repeat a name


class _BriefFailure(Unavailable):
    """A failure that may be over in a moment, so that a GET is worth trying again."""


class Site:
    """A session like a browser's, which never leaves one scheme, host and port.

    Status 429 raises `Wait`, and a 5xx raises `Unavailable`. The caller judges any other status.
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
        # From when and until when, by our clock, the site has said that it is down.
        self._downtime: tuple[datetime, datetime] | None = None
        self._http = session_for(base, ca_file)
        self._http.headers["User-Agent"] = USER_AGENT
        for name, text in (headers or {}).items():
            # Headers go out as Latin-1, and one may hold a name that needs UTF-8.
            self._http.headers[name] = text.encode().decode("latin-1")
        self.cookies = self._http.cookies

    def get(self, address: str, query: Fields | None = None) -> Page:
        """Fetch a page, following redirects and trying again after a brief failure."""
        url = urljoin(self.base, address)
        if query:
            url += f"?{urlencode(query)}"
        with_retries = Retrying(
            retry=retry_if_exception_type(_BriefFailure),
            stop=stop_after_attempt(ATTEMPTS),
            wait=wait_exponential(),
            sleep=self._clock.sleep,
            reraise=True,
        )
        for _ in range(MAX_REDIRECTS):
            page = with_retries(self._request, "GET", url)
            if not page.location:
                return page
            url = page.location
        raise Unavailable(f"{without_query(url)} redirects in a loop")

    def submit(self, form: Form, button: str) -> Page:
        """Send a form once, as if this button had been pressed."""
        return self.send("POST", form.action, form.press(button))

    def send(self, method: str, address: str, fields: Fields | None = None) -> Page:
        """Send once and follow no redirect: only the caller can tell whether a repeat is safe."""
        return self._request(method, urljoin(self.base, address), fields)

    def close(self) -> None:
        """Close the session's connections."""
        self._http.close()

    def _request(self, method: str, url: str, fields: Fields | None = None) -> Page:
        if _origin(url) != _origin(self.base):
            raise Unavailable(
                f"{self.base} leads to {without_query(url)}, which is another site. "
                "If the forum has moved there, put its new address in the game file."
            )
        asked = self._clock.now()
        if self._is_down_at(asked):
            raise self._down_error()
        response, location = self._exchange(method, url, fields)
        self._check_status(response, url, asked)
        return Page(
            url=url,
            status=response.status_code,
            text=response.content.decode(errors="replace"),
            date=site_time(response),
            asked=asked,
            received=self._clock.now(),
            location=location,
            content=response.content,
        )

    def _exchange(
        self, method: str, url: str, fields: Fields | None
    ) -> tuple[requests.Response, str]:
        """Return the response, and the address that it redirects to, if any.

        The library's own errors are not passed on: they hold the address, session id and all.
        """
        data = list(fields) if isinstance(fields, Sequence) else fields
        try:
            response = self._http.request(
                method, url, data=data, timeout=TIMEOUT, allow_redirects=False
            )
            if response.is_redirect:
                return response, urljoin(url, response.headers["Location"])
            return response, ""
        except requests.exceptions.SSLError:
            raise Unavailable(
                f"no secure connection to {self.base} could be verified. "
                "If its certificate comes from a private authority, set ca_file."
            ) from None
        except requests.RequestException as error:
            cause = type(error).__name__
            raise _BriefFailure(f"{without_query(url)} did not answer ({cause})") from None
        except OSError as error:
            raise Unavailable(f"{error}. Check ca_file.") from None
        except ValueError:
            raise Unavailable(f"{without_query(url)} redirects to a malformed address") from None

    def _check_status(self, response: requests.Response, url: str, asked: datetime) -> None:
        status = response.status_code
        if status == 429:
            raise Wait(retry_after(response))
        if status == 503 and "Retry-After" in response.headers:
            # Not a `Wait`: this is an outage, and the request may have taken effect.
            pause = timedelta(seconds=min(retry_after(response), MAX_DOWNTIME))
            self._downtime = (asked, self._clock.now() + pause)
            raise self._down_error()
        if status >= 500:
            raise _BriefFailure(f"{without_query(url)} answered with error {status}")

    def _is_down_at(self, time: datetime) -> bool:
        if self._downtime is None:
            return False
        start, end = self._downtime
        return start <= time < end

    def _down_error(self) -> Unavailable:
        return Unavailable(f"{self.base} says that it is temporarily down (error 503)")


def wait_out_rate_limit(clock: Clock, ask: Callable[[], Result]) -> Result:
    """Call `ask`. If it meets a short rate limit, wait that out and call it once more.

    This is for the later steps of a long read, which would never get further if it began again.
    """
    try:
        return ask()
    except Wait as wait:
        if wait.seconds > SHORT_WAIT:
            raise
        clock.sleep(wait.seconds + 1)
    return ask()


@contextmanager
def timed_apart(action: str, longer_than: float = 0) -> Iterator[None]:
    """Say of a `Wait` of over `longer_than` seconds that it holds only this kind of action."""
    try:
        yield
    except Wait as wait:
        if wait.seconds > longer_than:
            wait.action = action
        raise


def split_thread_address(url: str, example: str) -> SplitResult:
    """Split a thread's address as a host gave it, with its site's name in a standard spelling.

    Raise ValueError, with advice that shows `example`, if the address cannot be used.
    """
    try:
        parts = urlsplit(url.strip())
        is_usable = parts.scheme in DEFAULT_PORTS and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_usable = False
    if not is_usable:
        raise ValueError(f"this is not a web address. A thread's address looks like {example}")
    if "@" in parts.netloc:
        raise ValueError("take the name and password out of the address; they have their own keys")
    _, host = _origin(parts.geturl())
    return parts._replace(netloc=host)


def _origin(url: str) -> tuple[str, str]:
    """Return the scheme, and the host in lower case with its port unless that is the default."""
    parts = urlsplit(url)
    default_port = DEFAULT_PORTS.get(parts.scheme)
    return parts.scheme, parts.netloc.lower().removesuffix(f":{default_port}")
