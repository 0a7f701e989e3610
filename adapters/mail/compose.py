"""Turn a letter into the bytes of a mail."""

import hashlib
import re
from datetime import datetime
from email import policy
from email.message import EmailMessage
from email.utils import format_datetime

from adapters.channel import Letter
from adapters.mail.address import message_id_in
from adapters.mail.quotes import MARKER
from parsing.message import Run

# Refolding would turn a long Message-ID into encoded words, which no client threads by.
POLICY = policy.SMTP.clone(refold_source="none", cte_type="7bit")
PRIVATE_ID = re.compile(r"<\w+\.[0-9a-f]{8}@")


def compose(
    letter: Letter, sender: str, recipient: str, now: datetime, plus_addressing: bool
) -> bytes:
    local, _, domain = sender.partition("@")
    # Providers drop a mail whose Message-ID they know, so one reference to two people needs two.
    addressee = hashlib.sha256(recipient.encode()).hexdigest()[:8]
    headers = {
        "From": sender,
        "To": recipient,
        "Date": format_datetime(now),
        "Message-ID": f"<{letter.reference}.{addressee}{'.all' if letter.thread else ''}@{domain}>",
        "Auto-Submitted": "auto-replied" if letter.answers else "auto-generated",
        "X-Auto-Response-Suppress": "All",
    }
    if letter.secret and plus_addressing:
        headers["Reply-To"] = f"{local}+{letter.secret}@{domain}"
    # Copies of the thread all answer one mail that was never sent, which makes clients group them.
    root = f"<{hashlib.sha256(letter.secret.encode()).hexdigest()[:16]}.all@{domain}>"
    if parent := root if letter.thread else message_id_in(letter.answers):
        headers["In-Reply-To"] = headers["References"] = parent

    mail = EmailMessage(POLICY)
    for name, value in headers.items():
        mail.set_raw(name, value)
    # The library decodes "=?...?=" in a value that it is given, line breaks and all.
    subject = letter.subject.replace("=?", "= ?")
    token = f"[{letter.secret}]" if letter.secret else ""
    mail["Subject"] = " ".join(f"{subject} {token}".split())
    text = "".join(map(_text, letter.runs))
    mail.set_content(f"{MARKER}\n\n{text}", cte="quoted-printable")
    return mail.as_bytes()


def _text(run: Run) -> str:
    return f"{run.text} ({run.link})" if run.link and run.link != run.text else run.text
