"""Fetch pages as a visitor whom a site has not invited, and who must cost it little."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from urllib.parse import urljoin

import requests
from protego import Protego

from adapters.backoff import Backoff
from adapters.channel import ChannelError, Refused, Unavailable, Wait
from adapters.clock import Clock
from adapters.http.page import Page
from adapters.http.site import USER_AGENT, Fields, Site
from adapters.http.transport import retry_after, without_query

ROBOT = "mafiad"  # its name in a robots.txt
ABOUT = "bot; counts the votes in a Mafia game's thread for its host"
PAUSE = 1.0  # seconds between the pages of one reading
LONGEST_CRAWL_DELAY = 30.0  # seconds; the worker does nothing else meanwhile
ROBOTS_LAST = timedelta(days=1)
RESTS = (timedelta(minutes=1), timedelta(minutes=30))  # after a failure: the first, the longest
CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
PAGES_KEPT = 4


class Visitor(Site):
    """Names itself, obeys robots.txt, asks only for what has changed, and rests after a failure."""

    def __init__(self, base: str, clock: Clock, ca_file: str | None, obeys_robots: bool) -> None:
        super().__init__(base, clock, ca_file, {"User-Agent": f"{USER_AGENT} ({ABOUT})"})
        self._obeys_robots = obeys_robots
        self._robots = Protego.parse("")
        self._robots_read: datetime | None = None
        self._kept: dict[str, requests.Response] = {}  # by address, the latest last
        self._age = timedelta()  # for how long a cache had held the latest answer
        self._is_first_page = True
        self._backoff = Backoff(*RESTS)
        self._rest: tuple[datetime, datetime] | None = None  # from when, and until when
        self._asked_to_rest = timedelta()
        self._why_resting = ""

    @contextmanager
    def visit(self) -> Iterator[None]:
        """Make the requests of one reading. Each failure in a row doubles the rest that follows.

        During that rest, raise `Unavailable` without asking the site.
        """
        if self._rest and self._rest[0] <= self._clock.now() < self._rest[1]:
            raise Unavailable(self._why_resting)
        self._is_first_page = True
        self._asked_to_rest = timedelta()
        try:
            yield
        except ChannelError as error:
            now = self._clock.now()
            self._rest = (now, now + max(self._backoff.next_pause(), self._asked_to_rest))
            self._why_resting = str(error)
            raise
        self._backoff.reset()

    def get(self, address: str, query: Fields | None = None) -> Page:
        """Fetch a page, if the site lets robots have it. Its date is that of its content."""
        if self._obeys_robots:
            self._read_robots_if_due()
            self._refuse_if_forbidden(urljoin(self.base, address))
        if not self._is_first_page:
            delay = min(self._robots.crawl_delay(ROBOT) or 0, LONGEST_CRAWL_DELAY)
            self._clock.sleep(max(PAUSE, delay))
        self._is_first_page = False
        page = super().get(address, query)
        return replace(page, date=page.date - self._age)

    def _read_robots_if_due(self) -> None:
        """As RFC 9309 has it: no file allows everything, and a failing server nothing."""
        now = self._clock.now()
        if self._robots_read and self._robots_read <= now < self._robots_read + ROBOTS_LAST:
            return
        page = super().get("/robots.txt")
        self._robots = Protego.parse(page.text if page.status == 200 else "")
        self._robots_read = now

    def _refuse_if_forbidden(self, url: str) -> None:
        if not self._robots.can_fetch(url, ROBOT):
            raise Refused(
                f"the site's robots.txt asks bots not to read {without_query(url)}. Ask its staff; "
                "if they agree to this one, set ignore_robots = true."
            )

    def _exchange(
        self, method: str, url: str, fields: Fields | None
    ) -> tuple[requests.Response, str]:
        """Ask for a kept page only if it has changed. If it has not, answer with the copy."""
        kept = self._kept.pop(url, None)
        for validator, condition in CONDITIONS.items():
            self._http.headers.pop(condition, None)
            if kept is not None and validator in _validators(kept):
                self._http.headers[condition] = kept.headers[validator]
        response, location = super()._exchange(method, url, fields)
        age = response.headers.get("Age", "")
        self._age = timedelta(seconds=int(age) if age.isdecimal() and len(age) < 9 else 0)
        if response.status_code == 304 and kept is not None:
            if "Last-Modified" not in _validators(kept):
                kept.headers.pop("Last-Modified", None)
            kept.headers["Date"] = response.headers.get("Date", "")
            response = kept
        if response.status_code == 200 and _validators(response):
            self._kept = dict([*self._kept.items(), (url, response)][-PAGES_KEPT:])
        return response, location

    def _check_status(self, response: requests.Response, url: str, asked: datetime) -> None:
        """A struggling site is not asked again at once, and gets all the time that it asks for."""
        status = response.status_code
        if status != 429 and status < 500:
            return
        self._asked_to_rest = timedelta(seconds=retry_after(response, default=0))
        if status == 429:
            raise Wait(retry_after(response))
        raise Unavailable(f"{without_query(url)} answered with error {status}")


def _validators(response: requests.Response) -> list[str]:
    """List the headers by which a site can be asked whether this answer still holds.

    A date is good only to the second. So one that is the answer's own, as many forums send with
    every page, could hide a post that came later in that second.
    """
    headers = response.headers
    return [name for name in CONDITIONS if headers.get(name, "") not in ("", headers.get("Date"))]
