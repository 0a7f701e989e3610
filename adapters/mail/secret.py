"""The token by which a mail proves its sender, since anyone can write any From line."""

import re
import secrets

SHAPE = "key[0-9a-f]{24}"
SECRET = re.compile(SHAPE, re.IGNORECASE)
PLUS_PART = re.compile(rf"\+({SHAPE})@", re.IGNORECASE)
WITH_TRIMMINGS = re.compile(rf" ?\[{SHAPE}\]|\+?{SHAPE}", re.IGNORECASE)


def new_secret() -> str:
    return "key" + secrets.token_hex(12)


def find_secrets(addresses: str, subject: str) -> tuple[str, ...]:
    found = PLUS_PART.findall(addresses) + SECRET.findall(subject)
    return tuple(dict.fromkeys(secret.lower() for secret in found))


def without_secrets(text: str) -> str:
    return WITH_TRIMMINGS.sub("", text)
