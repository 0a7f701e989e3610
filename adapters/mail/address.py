"""Which mail addresses and Message-IDs are safe to write into a header or an SMTP command."""

import re

ATOM = r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+"
LABEL = r"[a-z0-9](?:[a-z0-9-]*[a-z0-9])?"
ADDRESS = re.compile(rf"{ATOM}(?:\.{ATOM})*@{LABEL}(?:\.{LABEL})*")
MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")
LONGEST = 254  # RFC 5321, less the angle brackets


def normal_address(text: str) -> str | None:
    """Return a well-formed address in lower case, and None for anything else."""
    address = text.strip()
    # A header parser takes "=?" for the start of an encoded word, which can hide a line break.
    if len(address) > LONGEST or not address.isascii() or "=?" in address:
        return None
    return address.lower() if ADDRESS.fullmatch(address.lower()) else None


def own_address(text: str) -> str:
    if (address := normal_address(text)) is None:
        raise ValueError("give a bare mail address in ASCII, like mod@example.org")
    return address


def message_id_in(text: str) -> str:
    found = MESSAGE_ID.search(text)
    return found[0] if found else ""
