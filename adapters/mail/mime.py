"""The standard mail parser, bounded: a crafted mail could otherwise occupy it for minutes."""

from email.message import EmailMessage
from email.parser import BytesParser
from email.policy import EmailPolicy, Policy
from itertools import count
from typing import cast

MOST_PARTS = 64
LONGEST_HEADER = 2000
LONGEST_CONTENT_HEADER = 400  # these are parsed again at every use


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

    return BytesParser(new_part, policy=POLICY).parsebytes(raw)
