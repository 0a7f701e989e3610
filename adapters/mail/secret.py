"""The token by which a mail proves its sender, since anyone can write any From line."""

import hashlib
import re
import secrets

SHAPE = "(?:key|all)[0-9a-f]{24}"
SECRET = re.compile(SHAPE, re.IGNORECASE)
PRIVATE = re.compile("key[0-9a-f]{24}", re.IGNORECASE)
PLUS_PART = re.compile(rf"\+({SHAPE})@", re.IGNORECASE)
WITH_TRIMMINGS = re.compile(rf" ?\[{SHAPE}\]|\+?{SHAPE}", re.IGNORECASE)


def new_secret() -> str:
    return "key" + secrets.token_hex(12)


def thread_secret(secret: str) -> str:
    """For mail to everyone. It does not give the private one away."""
    return "all" + hashlib.sha256(secret.encode()).hexdigest()[:24]


def find_secrets(addresses: str, subject: str) -> tuple[str, ...]:
    found = PLUS_PART.findall(addresses) + SECRET.findall(subject)
    return tuple(dict.fromkeys(secret.lower() for secret in found))


def without_secrets(text: str) -> str:
    return WITH_TRIMMINGS.sub("", text)
