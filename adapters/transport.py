"""What every HTTP client of ours needs: a session that cannot hang, and the site's times."""

import io
import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from http.client import HTTPResponse
from typing import Any

import requests
from requests.adapters import HTTPAdapter

from adapters.allowance import Allowance
from adapters.channel import Unavailable

TIMEOUT = (10.0, 45.0)  # seconds to connect, and of silence
DEFAULT_RETRY_AFTER = 60
LONGEST_RETRY_AFTER = 24 * 3600


class _Metered(io.RawIOBase):
    def __init__(self, raw: io.RawIOBase) -> None:
        self._raw, self._allowance = raw, Allowance()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        size = self._raw.readinto(buffer)
        self._allowance.spend(size or 0)
        return size

    def close(self) -> None:
        self._raw.close()
        super().close()


class _MeteredResponse(HTTPResponse):
    """Below requests, which would let only the body be metered, and not the headers."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fp = io.BufferedReader(_Metered(self.fp.detach()))


@cache
def _metered(connection: type) -> type:
    return type(connection.__name__, (connection,), {"response_class": _MeteredResponse})


class _MeteringAdapter(HTTPAdapter):
    def get_connection_with_tls_context(self, *arguments: Any, **options: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*arguments, **options)
        pool.ConnectionCls = _metered(type(pool).ConnectionCls)
        return pool


def session_for(base: str, ca_file: str | None = None) -> requests.Session:
    """Proxies and authorities are taken from the environment once, and not for each request.

    That leaves ~/.netrc unread, whose password would take the place of a token.
    """
    http = requests.Session()
    for scheme in ("http://", "https://"):
        http.mount(scheme, _MeteringAdapter())
    found = http.merge_environment_settings(base, {}, None, ca_file or True, None)
    http.proxies, http.verify, http.trust_env = found["proxies"], found["verify"], False
    return http


def shown(url: str) -> str:
    """Leave out the query, which may hold a session id."""
    return re.split(r"[?#]", url)[0]


def retry_after(response: requests.Response, default: float = DEFAULT_RETRY_AFTER) -> float:
    """The header holds seconds, or a date by the site's clock."""
    pause = response.headers.get("Retry-After", "")
    try:
        if pause.isdecimal():
            seconds = float(pause)
        else:
            seconds = (parsedate_to_datetime(pause) - site_time(response)).total_seconds()
    except (ValueError, TypeError, Unavailable):
        seconds = default
    return min(max(seconds, 1), LONGEST_RETRY_AFTER)


def site_time(response: requests.Response) -> datetime:
    try:
        date = parsedate_to_datetime(response.headers.get("Date", ""))
    except ValueError:
        raise Unavailable(
            f"{shown(response.url)} sent no Date header, so the site's time is unknown"
        ) from None
    return date.replace(tzinfo=date.tzinfo or UTC)
