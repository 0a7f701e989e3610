"""Turn the bytes of a mail into a message, or into nothing if no person sent it."""

import hashlib
import logging
import re
from datetime import datetime
from email.message import EmailMessage

from adapters.mail.address import message_id_in, normal_address
from adapters.mail.body import body_text
from adapters.mail.bounce import read_bounce
from adapters.mail.compose import PRIVATE_ID
from adapters.mail.mime import parse_headers, parse_whole
from adapters.mail.quotes import own_words
from adapters.mail.secret import PRIVATE, find_secrets, without_secrets
from parsing.message import Mark, Message, Person, Run

log = logging.getLogger(__name__)

MACHINE_HEADERS = ("List-Id", "List-Post", "X-Autoreply", "X-Autorespond")
MACHINE_PRECEDENCE = {"bulk", "list", "junk", "auto_reply"}
# Control characters, and the lone surrogates that some charsets yield and nothing can store.
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
BOLD = re.compile(r"(?<![\w*])\*{1,2}([^*\s][^*\n]{0,200})\*{1,2}(?![\w*])")
END_OF_HEADERS = re.compile(rb"\n\r?\n")


def read_mail(raw: bytes, time: datetime, own_address: str) -> Message | None:
    try:
        return _read(raw, time, own_address)
    except Exception as error:  # malformed headers make the library raise errors of many kinds
        log.warning("ignoring a malformed mail of %s (%s)", time, type(error).__name__)
        return None


def _read(raw: bytes, time: datetime, own_address: str) -> Message | None:
    head = parse_headers(raw)
    if head.get_content_type() == "multipart/report":
        bounce = read_bounce(parse_whole(raw))
        if bounce is None:
            return None
        return Message(
            id=_identity(raw, head, time, bounce.recipient, "bounce"),
            author=Person(bounce.recipient, bounce.recipient),
            time=time,
            runs=(Run(bounce.reason),),
            secrets=bounce.secrets,
            bounce=True,
        )
    author = _author(head)
    if author is None or author.id == own_address or _is_automatic(head, author):
        return None
    subject = str(head.get("Subject", ""))
    secrets = find_secrets(_raw(head, "to", "cc", "delivered-to"), subject)
    words, whole = _words(raw, time)
    answers_private = PRIVATE_ID.search(_raw(head, "in-reply-to", "references"))
    if answers_private or PRIVATE.search(" ".join([*secrets, whole])):
        # Whatever its address says, this must never go to everyone.
        secrets = tuple(filter(PRIVATE.fullmatch, secrets))
    return Message(
        id=_identity(raw, head, time, author.id, subject, *sorted(secrets)),
        author=author,
        time=time,
        runs=_runs(words),
        subject=" ".join(_clean(subject).split()),
        secrets=secrets,
    )


def _runs(words: str) -> tuple[Run, ...]:
    """Between asterisks is how people, and Gmail's plain part, write bold."""
    parts = enumerate(BOLD.split(words))
    return tuple(Run(text, Mark.BOLD if at % 2 else Mark.NONE) for at, text in parts if text)


def _author(head: EmailMessage) -> Person | None:
    if sum(name.lower() == "from" for name in head) != 1:
        return None
    senders = head["From"].addresses
    if len(senders) != 1 or not (address := normal_address(senders[0].addr_spec)):
        return None
    return Person(address, " ".join(_clean(senders[0].display_name).split()) or address)


def _is_automatic(head: EmailMessage, author: Person) -> bool:
    """Answering another machine could start a loop (RFC 3834)."""
    submitted = re.findall(r"[\w-]+", _raw(head, "auto-submitted").lower())
    return (
        submitted[:1] not in ([], ["no"])
        or any(name in head for name in MACHINE_HEADERS)
        or _raw(head, "precedence").lower() in MACHINE_PRECEDENCE
        or ("Return-Path" in head and not _raw(head, "return-path").strip("<> "))
        or author.id.startswith("mailer-daemon@")
    )


def _words(raw: bytes, time: datetime) -> tuple[str, str]:
    """The sender's own, and the whole text."""
    try:
        whole = body_text(parse_whole(raw))
        return _clean(own_words(whole)).strip(), whole
    except Exception as error:  # the mail still came, and its sender should hear that it failed
        log.warning("cannot read the text of a mail of %s (%s)", time, type(error).__name__)
        return "", ""


def _identity(raw: bytes, head: EmailMessage, time: datetime, *facts: str) -> str:
    """A digest, then the Message-ID if there is one, so that an answer can be threaded.

    A sender chooses the Message-ID, so alone it identifies nothing. The digest leaves out what
    can change when a mailbox is moved: the servers' headers and, where possible, the time.
    """
    message_id = without_secrets(message_id_in(_raw(head, "message-id")))
    body = END_OF_HEADERS.split(raw, maxsplit=1)[-1].replace(b"\r\n", b"\n")
    whole = (facts, message_id or time.timestamp(), _raw(head, "date"), body)
    return hashlib.sha256(ascii(whole).encode()).hexdigest()[:32] + message_id


def _raw(head: EmailMessage, *names: str) -> str:
    """Header values as written, so that a malformed one cannot cost the whole mail."""
    return " ".join(value for name, value in head.raw_items() if name.lower() in names).strip()


def _clean(text: str) -> str:
    return without_secrets(UNPRINTABLE.sub("", text))
