"""Make full addresses of a page's links."""

import re
from urllib.parse import urljoin

SESSION = re.compile(r"(?<=[?&;])(?:sid|s|PHPSESSID|csrfKey)=[0-9a-zA-Z,-]{20,}[&;]?")


def full_address(base: str, link: str) -> str:
    """Return the web address that a link leads to, or "" if that is not known."""
    try:
        address = urljoin(base, link.strip())
    except ValueError:
        return ""
    return address if link and re.match(r"https?://", address, re.I) else ""


def without_session(address: str) -> str:
    """Remove a session's id, with which anyone who saw a tally could use the reader's account."""
    return re.sub(r"[?&;](?=#|$)", "", SESSION.sub("", address))
