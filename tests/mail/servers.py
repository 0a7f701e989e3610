"""A whole mail provider on loopback: aiosmtpd in front of pymap or Dovecot."""

import smtplib
import socket
import ssl
import tempfile
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from functools import cache, cached_property, lru_cache
from pathlib import Path

import trustme
from imapclient import IMAPClient

from adapters.clock import PretendClock
from adapters.mail import Login, Mail
from tests.lasting import WHOLE_RUN
from tests.mail.imap_servers import (
    HOST,
    deliver_to_maildir,
    doveadm,
    dovecot,
    pymap,
    reserved_ports,
)
from tests.mail.smtp_server import Provider, smtp_server
from tests.mail.token_stand_in import token_stand_in

KINDS = ("pymap", "dovecot")
START = datetime(2027, 1, 4, 20, tzinfo=UTC)


@lru_cache(maxsize=1024)  # a test looks at its players' mailboxes after every step
def parsed(raw) -> EmailMessage:
    return message_from_bytes(raw.replace(b"\r\n", b"\n"), policy=policy.default)


class PostOffice:
    address = username = "bot@mod.test"
    password = "throwaway-password"

    def __init__(self, kind, clock, certified_name, stack):
        self.kind = kind
        self._stack = stack
        self.clock = clock  # may be replaced; a PretendClock stamps the mail that is delivered
        # Not pytest's tmp_path: Dovecot's socket paths must be short, and open to other users.
        self.home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mail")))
        self.ca_file = str(self.home / "ca.pem")
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.ca_file)
        certificate = authority.issue_cert(certified_name)
        certificate.private_key_and_cert_chain_pem.write_to_path(self.home / "server.pem")
        self.tls = tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        certificate.configure_cert(tls)

        self.tokens = stack.enter_context(token_stand_in(self.username, tls))
        if kind == "dovecot":
            self.ports = stack.enter_context(reserved_ports(3))
            introspection = f"{self.tokens.url}/introspect"
            server = dovecot(self.home, self.ports, self.username, self.password, introspection)
        else:
            self.ports = stack.enter_context(reserved_ports(1))
            server = pymap(self.home, self.ports, self.username, self.password)
        stack.enter_context(server)
        self.provider = Provider(
            self.address, self.password, lambda token: token in self.tokens.live, self._deliver
        )
        starttls, implicit, self._plain_port = stack.enter_context(smtp_server(self.provider, tls))
        self._channels = stack.enter_context(ExitStack())
        self.imap = f"imap://{HOST}:{self.ports.starttls}"
        self.imaps = self.ports.tls and f"imaps://{HOST}:{self.ports.tls}"  # pymap has none
        self.smtp = f"smtp://{HOST}:{starttls}"
        self.smtps = f"smtps://{HOST}:{implicit}"
        self.smtp_without_tls = f"smtp://{HOST}:{self._plain_port}"

    def channel(self, **changes) -> Mail:
        settings = {
            "address": self.address,
            "imap": self.imap,
            "smtp": self.smtp,
            "login": Login(self.username, lambda: self.password),
            "clock": self.clock,
            "ca_file": self.ca_file,
        }
        channel = Mail(**settings | changes)
        self._channels.callback(channel.close)
        return channel

    def reset(self, clock):
        self.clock = clock
        self._channels.close()
        self.provider.reset()
        self.tokens.reset()
        if self.kind == "pymap":
            self._postman.select_folder("INBOX")
            self._postman.delete_messages(self._postman.search())
            self._postman.close_folder()
        else:
            doveadm(self.home, "expunge", "-u", self.username, "mailbox", "INBOX", "all")

    def received(self, player_address) -> list[EmailMessage]:
        """What the bot has sent to this player, oldest first."""
        address = player_address.lower()
        return [parsed(raw) for recipient, raw in self.provider.sent if recipient == address]

    def reply(self, player_address, text, to=None):
        """Answer the player's latest mail, or the mail `to`, as a mail client would."""
        original = self.received(player_address)[-1] if to is None else to
        mail = EmailMessage(policy.SMTP)
        mail["From"] = player_address
        mail["To"] = original["Reply-To"] or original["From"]
        mail["Subject"] = "Re: " + original["Subject"].removeprefix("Re: ")
        mail["Date"] = format_datetime(self.clock.now())
        mail["Message-ID"] = make_msgid(domain="player.test")
        mail["In-Reply-To"] = original["Message-ID"]
        quote = "".join(
            f"> {line}\n" for line in original.get_body(["plain"]).get_content().splitlines()
        )
        mail.set_content(f"{text}\n\nOn {original['Date']}, {original['From']} wrote:\n{quote}")
        self.post(mail.as_bytes(), player_address, str(mail["To"]))

    def post(self, raw, sender, recipient=None):
        """Send by SMTP, as another provider would. On return the mail is in the bot's mailbox."""
        with smtplib.SMTP(HOST, self._plain_port, "player.test", timeout=30) as smtp:
            smtp.sendmail(sender, [recipient or self.address], raw)

    @contextmanager
    def mailbox(self):
        """The bot's mailbox, as its owner's own mail client sees it."""
        with IMAPClient(HOST, self.ports.starttls, ssl=False, timeout=30) as client:
            client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            client.starttls(ssl.create_default_context(cafile=self.ca_file))
            client.login(self.username, self.password)
            yield client

    @cached_property
    def _postman(self):
        return self._stack.enter_context(self.mailbox())

    def _deliver(self, sender, recipient, raw):
        traced = f"Return-Path: <{sender}>\r\nDelivered-To: {recipient}\r\n".encode() + raw
        if self.kind == "pymap":
            self._postman.append("INBOX", traced, msg_time=self.clock.now())
        elif isinstance(self.clock, PretendClock):
            deliver_to_maildir(self.home, traced, self.clock.now())
        else:
            with smtplib.LMTP(HOST, self.ports.lmtp, "mod.test", timeout=30) as lmtp:
                lmtp.sendmail(sender, [recipient], raw)


@contextmanager
def open_post_office(kind, clock, certified_name=HOST):
    with ExitStack() as stack:
        yield PostOffice(kind, clock, certified_name, stack)


@cache
def _running(kind):
    return WHOLE_RUN.enter_context(open_post_office(kind, PretendClock(START)))


def emptied_office(kind="pymap", clock=None):
    """All tests share one of each kind, since pymap is slow to start."""
    office = _running(kind)
    office.reset(clock or PretendClock(START))
    return office
