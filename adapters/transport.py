"""What every HTTP client of ours needs: a session, and the headers that tell the time."""

import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import requests

from adapters.channel import Unavailable

TIMEOUT = (10.0, 45.0)  # seconds to connect, and of silence
DEFAULT_RETRY_AFTER = 60


def session_for(base: str, ca_file: str | None) -> requests.Session:
    """Proxies and authorities are taken from the environment once, and not for each request.

    That leaves ~/.netrc unread, whose password would take the place of a token.
    """
    http = requests.Session()
    found = http.merge_environment_settings(base, {}, None, ca_file or True, None)
    http.proxies, http.verify, http.trust_env = found["proxies"], found["verify"], False
    return http


def shown(url: str) -> str:
    """Leave out the query, which may hold a session id."""
    return re.split(r"[?#]", url)[0]


def retry_after(response: requests.Response) -> float:
    """The header holds seconds, or a date by the site's clock."""
    pause = response.headers.get("Retry-After", "")
    try:
        if pause.isdecimal():
            return int(pause)
        return max((parsedate_to_datetime(pause) - site_time(response)).total_seconds(), 1)
    except (ValueError, TypeError, Unavailable):
        return DEFAULT_RETRY_AFTER


def site_time(response: requests.Response) -> datetime:
    try:
        date = parsedate_to_datetime(response.headers.get("Date", ""))
    except ValueError:
        raise Unavailable(
            f"{shown(response.url)} sent no Date header, so the site's time is unknown"
        ) from None
    return date.replace(tzinfo=date.tzinfo or UTC)
