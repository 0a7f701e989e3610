"""The standard mail parser, bounded: a crafted mail could otherwise occupy it for minutes."""

import re
from email.message import EmailMessage
from email.parser import BytesParser
from email.policy import EmailPolicy, Policy
from itertools import count
from typing import cast

MOST_PARTS = 64
LONGEST_HEADER = 2000
LONGEST_CONTENT_HEADER = 400  # these are parsed again at every use
SLOW_CHARSET = re.compile("punycode|idna", re.I)  # Python decodes these in quadratic time


class ShortHeaders(EmailPolicy):
    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        longest = LONGEST_CONTENT_HEADER if name.lower().startswith("content-") else LONGEST_HEADER
        return name, value[:longest]


POLICY = cast("Policy[EmailMessage]", ShortHeaders())


def parse_headers(raw: bytes) -> EmailMessage:
    return BytesParser(policy=POLICY).parsebytes(raw, headersonly=True)


def parse_whole(raw: bytes) -> EmailMessage:
    parts = count()

    def new_part(policy: "Policy[EmailMessage]" = POLICY) -> EmailMessage:
        if next(parts) > MOST_PARTS:
            raise ValueError("too many MIME parts")
        return EmailMessage(policy)

    mail = BytesParser(new_part, policy=POLICY).parsebytes(raw)
    if any(SLOW_CHARSET.search(str(part.get_param("charset"))) for part in mail.walk()):
        raise ValueError("not a charset for mail")
    return mail
