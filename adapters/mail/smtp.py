"""Hand mail to the SMTP server, on a new connection each time: servers drop idle ones."""

import smtplib
import socket
from base64 import b64encode
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from adapters.channel import ChannelError, Refused, Unavailable
from adapters.mail.login import Login
from adapters.mail.server import (
    TIMEOUT,
    Server,
    connection_failure,
    fit_to_show,
    no_starttls,
    tls_context,
)
from adapters.mail.sockets import metered

OVER_QUOTA = "5.4.5"  # Gmail's daily sending limit, which passes although its code is permanent


class _BeforeTLS(smtplib.SMTP):
    def _get_socket(self, host: str, port: int, timeout: float) -> socket.socket:
        return metered(socket.create_connection((host, port), timeout))


class Sender:
    def __init__(self, address: str, server: Server, login: Login, ca_file: str | None) -> None:
        self._address = address
        self._server = server
        self._login = login
        self._ca_file = ca_file

    def check(self) -> None:
        with self._session() as smtp:
            smtp.noop()

    def send(self, recipient: str, mail: bytes) -> None:
        with self._session() as smtp:
            try:
                smtp.sendmail(self._address, [recipient], mail)
            except smtplib.SMTPSenderRefused as error:
                # Not Refused: the fault is the account's, and the letter is still to be sent.
                what = f"mail from {self._address}; `address` must be one that this account may use"
                raise self._no(error.smtp_code, error.smtp_error, ChannelError, what) from None
            except smtplib.SMTPRecipientsRefused as error:
                code, reply = error.recipients[recipient]
                raise self._no(code, reply, Refused, f"the recipient {recipient}") from None
            except smtplib.SMTPDataError as error:
                what = f"the mail to {recipient}"
                raise self._no(error.smtp_code, error.smtp_error, Refused, what) from None

    def _no(
        self, code: int, reply: bytes | str, kind: type[ChannelError], what: str
    ) -> ChannelError:
        words = reply if isinstance(reply, str) else reply.decode(errors="replace")
        said = fit_to_show(f"{code} {words}")
        if code < 500 or words.startswith(OVER_QUOTA):
            return Unavailable(f"{self._server} takes no mail for now ({said})")
        return kind(f"{self._server} refused {what} ({said})")

    @contextmanager
    def _session(self) -> Iterator[smtplib.SMTP]:
        with closing(self._login.attempt(self._connect)) as smtp:
            try:
                yield smtp
            except OSError as error:  # every smtplib error is one
                raise connection_failure(self._server, error) from None
            with suppress(OSError):  # the mail is accepted, whatever becomes of the goodbye
                smtp.quit()

    def _connect(self, secret: str) -> smtplib.SMTP:
        server = self._server
        context = tls_context(self._ca_file)  # without one, smtplib accepts any certificate
        name = self._address.partition("@")[2]  # recipients see it, so not this machine's name
        try:
            with ExitStack() as on_failure:
                smtp = (
                    smtplib.SMTP_SSL(
                        server.host, server.port, name, timeout=TIMEOUT, context=context
                    )
                    if server.implicit_tls
                    else _BeforeTLS(server.host, server.port, name, timeout=TIMEOUT)
                )
                on_failure.callback(smtp.close)
                smtp.ehlo_or_helo_if_needed()
                if not server.implicit_tls:
                    if not smtp.has_extn("starttls"):
                        raise no_starttls(server)
                    smtp.starttls(context=context)
                    smtp.ehlo_or_helo_if_needed()
                self._authenticate(smtp, secret)
                on_failure.pop_all()
        except OSError as error:
            raise connection_failure(server, error) from None
        return smtp

    def _authenticate(self, smtp: smtplib.SMTP, secret: str) -> None:
        """`SMTP.login` would try a wrong password once for each mechanism, and only in ASCII."""
        user = self._login.username
        offered = smtp.esmtp_features.get("auth", "").upper().split()
        if self._login.xoauth2:
            # A refusal comes as a challenge, which wants an empty answer.
            mechanism, answers = "XOAUTH2", [f"user={user}\1auth=Bearer {secret}\1\1", ""]
        elif "PLAIN" in offered:
            mechanism, answers = "PLAIN", [f"\0{user}\0{secret}"]
        else:
            mechanism, answers = "LOGIN", [user, secret]
        if mechanism not in offered:
            raise ChannelError(
                f"{self._server} offers no {mechanism} log-in: check `auth`, and that the port "
                "is the provider's submission port (587 or 465)"
            )
        lines = [b64encode(answer.encode()).decode() for answer in answers]
        first = "" if mechanism == "LOGIN" else lines.pop(0)
        code, _ = smtp.docmd("AUTH", f"{mechanism} {first}".strip())
        while code == 334 and lines:
            code, _ = smtp.docmd(lines.pop(0))
        if code >= 500:
            raise self._login.refusal(self._server)
        if code != 235:
            raise Unavailable(f"{self._server} cannot check log-ins for now (code {code})")
