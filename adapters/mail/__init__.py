"""Private messages by e-mail: read over IMAP, sent over SMTP."""

from adapters.mail.account import Mail
from adapters.mail.address import own_address
from adapters.mail.login import Login, RefreshingToken, token_host
from adapters.mail.secret import new_secret, thread_secret
from adapters.mail.server import parse_server

__all__ = [
    "Login",
    "Mail",
    "RefreshingToken",
    "new_secret",
    "own_address",
    "parse_server",
    "thread_secret",
    "token_host",
]
