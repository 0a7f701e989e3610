"""Requests through praw, each sent once, with every failure turned into a `ChannelError`."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

import praw
import prawcore
import requests

from adapters.channel import ChannelError, LoginRefused, Refused, Unavailable, Wait
from adapters.clock import Clock
from adapters.reddit.addresses import api_address
from adapters.reddit.things import LONG_AGO, Page, Thing, things_in
from adapters.transport import DEFAULT_RETRY_AFTER, TIMEOUT, retry_after, session_for, site_time

PAGE = 100  # the most things that one request may name or list
LISTING_LAG = timedelta(seconds=10)  # listings are filled from a queue, after a thing is stored
TOKEN = "/api/v1/access_token"
OPEN_TO_ALL = (TOKEN, "/api/v1/me", "/message/")  # so a refusal there is one of the whole API
PAUSE = re.compile(r"(\d+) ?(ms|millisecond|m|s|h)")  # "9 minutes", or "8m30s"
SECONDS = {"h": 3600, "m": 60, "s": 1}
MENDS = {
    "NOT_WHITELISTED_BY_USER_MESSAGE": " Ask the player to allow chat requests from the bot.",
    "THREAD_LOCKED": " Unlock the post, or make the bot a moderator.",
}
CLOSING = (
    "Reddit lets in only apps that it has approved, and is reported to be closing this API by "
    "March 2027. If the app has lost its access, the game needs another channel."
)


@dataclass(frozen=True)
class Login:
    """With no `username`, the app reads as a guest."""

    client_id: str
    client_secret: str = field(repr=False)
    username: str = ""
    password: str = field(default="", repr=False)


class NotFound(Refused):
    pass


class _BadToken(Exception):
    pass


class Api:
    def __init__(self, site: str, login: Login, clock: Clock) -> None:
        self.site, self.username = site, login.username
        self.date = self.as_of = LONG_AGO  # of the latest answer, by Reddit's clock
        self._login, self._clock = login, clock
        self._http = session_for(site)
        self._spent_until = LONG_AGO

    def get(self, path: str, **query: str | int) -> Any:
        return self._call("GET", path, params=query)

    def post(self, path: str, **form: str) -> Any:
        answer = self._call("POST", path, data=form)
        # A form is refused with status 200.
        for code, text, *_ in (answer or {}).get("json", {}).get("errors", ()):
            if code.endswith("RATELIMIT"):
                pauses = [int(n) * SECONDS.get(unit, 0) for n, unit in PAUSE.findall(text)]
                raise Wait(sum(pauses) + 1 if pauses else DEFAULT_RETRY_AFTER)
            raise Refused(f"Reddit says: {text} ({code}){MENDS.get(code, '')}")
        return answer

    def listing(self, path: str, old: Callable[[Thing], bool], **query: str) -> "Listing":
        """Newest first, until a page ends with something `old`."""
        page = Page.of(self.get(path, limit=PAGE, **query))
        as_of, things, paged = self.as_of, page.things, False
        while page.after and not page.ends_with(old):
            page = Page.of(self.get(path, limit=PAGE, after=page.after, **query))
            things, paged = things + page.things, True
        return Listing(things, as_of, cut_short=paged and not page.ends_with(old))

    def info(self, names: list[str]) -> list[Thing]:
        return things_in([self.get("api/info/", id=ids) for ids in pages(names)])

    @property
    def skew(self) -> timedelta:
        """How far Reddit's clock is ahead of ours, just after an answer."""
        return self.date - self._clock.now()

    def close(self) -> None:
        self._http.close()

    @cached_property
    def _reddit(self) -> praw.Reddit:
        # Every address is given, or a praw.ini in the working folder could name another.
        return praw.Reddit(
            "DEFAULT",
            **vars(self._login),
            refresh_token=None,
            user_agent=f"python:mafiad:0.1 (by /u/{self.username or 'a guest'})",
            reddit_url=self.site,
            oauth_url=api_address(self.site),
            check_for_updates=False,
            requestor_class=_Requestor,
            requestor_kwargs={"session": self._http, "exchange": self._exchange},
        )

    def _call(self, method: str, path: str, **values: Any) -> Any:
        for _ in range(2):
            try:
                return self._reddit.request(method=method, path=path, **values)
            except _BadToken:  # nothing was stored, so this alone is safe to repeat
                del self._reddit
            except prawcore.OAuthException as error:
                raise LoginRefused(
                    f"Reddit refused the log-in as {self.username} ({error.error}). Check the "
                    'password, that two-factor log-in is off, and that the app is a "script" '
                    "with this account among its developers."
                ) from None
            except (prawcore.PrawcoreException, ValueError, KeyError):
                raise Unavailable(
                    "Reddit sent a page in place of data, perhaps a CAPTCHA or a block"
                ) from None
        raise Unavailable(f"Reddit refuses access, even after a fresh log-in. {CLOSING}")

    def _exchange(self, method: str, url: str, **options: Any) -> requests.Response:
        """prawcore repeats a request, even a POST, after any failure that it gets to see."""
        asked = self._clock.now()
        if asked < self._spent_until:
            raise Wait((self._spent_until - asked).total_seconds())
        options |= {"timeout": TIMEOUT, "allow_redirects": False}
        try:
            response = self._http.request(method, url, **options)
        except OSError as error:
            raise Unavailable(f"Reddit did not answer ({type(error).__name__})") from None
        # Taken away, since prawcore would sleep on it for up to ten minutes.
        left = _number(response.headers.pop("x-ratelimit-remaining", ""), 1)
        reset = _number(response.headers.get("x-ratelimit-reset", ""), DEFAULT_RETRY_AFTER)
        if left < 1:
            self._spent_until = self._clock.now() + timedelta(seconds=reset)
        if response.status_code == 429:
            raise Wait(retry_after(response, reset))
        if response.status_code >= 300:
            raise _failure(response, urlsplit(url).path)
        self.date = site_time(response)
        self.as_of = (self.date - (self._clock.now() - asked) - LISTING_LAG).replace(microsecond=0)
        return response


@dataclass(frozen=True)
class Listing:
    things: list[Thing]
    as_of: datetime
    cut_short: bool  # perhaps: Reddit ends a listing at about 1,000 things, and does not say so


class _Requestor(prawcore.Requestor):
    def __init__(self, *, exchange: Callable[..., requests.Response], **settings: Any) -> None:
        super().__init__(**settings)
        self._exchange = exchange

    def request(self, *arguments: Any, **options: Any) -> requests.Response:
        return self._exchange(*arguments, **options)


def pages(ids: list[str]) -> list[str]:
    return [",".join(ids[at : at + PAGE]) for at in range(0, len(ids), PAGE)]


def _failure(response: requests.Response, path: str) -> ChannelError | _BadToken:
    status = response.status_code
    if status == 401 and path == TOKEN:
        mend = "Check its client id and secret."
        return LoginRefused(f"Reddit refuses access to the app. {mend} {CLOSING}")
    if status == 401:
        return _BadToken()
    if status < 400 or status == 408 or status >= 500:
        return Unavailable(f"Reddit answered with error {status}")
    if status == 410 or path.startswith(OPEN_TO_ALL):
        return Unavailable(f"Reddit refuses access to its API (error {status}). {CLOSING}")
    if status == 404:
        return NotFound(f"Reddit has nothing at {path}; check the address")
    with suppress(ValueError, LookupError, TypeError):
        return Refused(f"Reddit says: {response.json()['explanation']}")
    hint = "; the subreddit may be private, or closed to this account" * (status == 403)
    return Refused(f"Reddit refuses {path} (error {status}){hint}")


def _number(text: str, default: float) -> float:
    return float(text) if re.fullmatch(r"\d{1,6}(\.\d+)?", text) else default
