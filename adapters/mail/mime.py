"""The standard mail parser, bounded: a crafted mail could otherwise occupy it for minutes."""

import re
from email.message import EmailMessage
from email.parser import BytesParser
from email.policy import EmailPolicy, Policy, default
from functools import lru_cache
from itertools import count
from typing import Any, cast

MAX_PARTS = 64
MAX_HEADER_LENGTH = 2000
MAX_CONTENT_HEADER_LENGTH = 400  # every part has these
SLOW_CHARSET = re.compile("punycode|idna", re.IGNORECASE)  # Python decodes these in quadratic time

# The library parses a header again at every use, which is most of the time that a mail takes.
_parsed_header = lru_cache(maxsize=128, typed=True)(default.header_fetch_parse)


class ShortHeaders(EmailPolicy):
    """A parsing policy that cuts long headers short, and parses each only once."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        """Return a header's name, and as much of its value as is allowed."""
        name, value = super().header_source_parse(sourcelines)
        if name.lower().startswith("content-"):
            return name, value[:MAX_CONTENT_HEADER_LENGTH]
        return name, value[:MAX_HEADER_LENGTH]

    def header_fetch_parse(self, name: str, value: str) -> Any:
        """Return a header as an object, which cannot be changed and so can be shared."""
        return _parsed_header(name, value)


POLICY = cast("Policy[EmailMessage]", ShortHeaders())


def parse_headers(raw: bytes) -> EmailMessage:
    """Parse a mail's headers, and leave its body unread."""
    return BytesParser(policy=POLICY).parsebytes(raw, headersonly=True)


def parse_whole(raw: bytes) -> EmailMessage:
    """Parse a mail and its parts. Raise ValueError for one that would be too slow to read."""
    part_numbers = count()

    def new_part(policy: "Policy[EmailMessage]" = POLICY) -> EmailMessage:
        if next(part_numbers) > MAX_PARTS:
            raise ValueError("too many MIME parts")
        return EmailMessage(policy)

    mail = BytesParser(new_part, policy=POLICY).parsebytes(raw)
    if any(SLOW_CHARSET.search(str(part.get_param("charset"))) for part in mail.walk()):
        raise ValueError("not a charset for mail")
    return mail
