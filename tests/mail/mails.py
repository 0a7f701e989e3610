"""Made-up mails and letters."""

from email import policy
from email.message import EmailMessage

from adapters.channel import Letter
from adapters.mail.incoming import read_mail
from parsing.message import Person, Run, plain_text
from tests.mail.servers import START, PostOffice

BOT = PostOffice.address
ANN = "ann@player.test"
SECRET = "key" + "0a1b2c" * 4
OTHER_SECRET = "key" + "9f8e7d" * 4


def letter(**changes):
    fields = {
        "reference": "r7x2",
        "subject": "Night 1",
        "runs": (Run("Answer like this:\nprotect Zed"),),
        "queued": START,
        "to": Person(ANN, "Ann"),
        "secret": SECRET,
    }
    return Letter(**fields | changes)


def raw_mail(body="protect Eve", **headers):
    """A mail exactly as written. An underscore in a header's name is a hyphen; None omits it."""
    usual = {
        "From": f"Ann <{ANN}>",
        "To": f"bot+{SECRET}@mod.test",
        "Subject": "Re: Night 1",
        "Content_Type": "text/plain; charset=utf-8",
    }
    lines = [f"{k.replace('_', '-')}: {v}" for k, v in (usual | headers).items() if v is not None]
    return "\n".join([*lines, "", body, ""]).replace("\n", "\r\n").encode()


def mail_with_photo(size, photo_first):
    mail = EmailMessage(policy.SMTP)
    mail["From"], mail["To"] = ANN, f"bot+{SECRET}@mod.test"
    if not photo_first:
        mail.add_attachment("protect Eve", disposition="inline")
    mail.add_attachment(bytes(size), "image", "jpeg", filename="cat.jpg")
    if photo_first:
        mail.add_attachment("protect Eve", disposition="inline")
    return mail.as_bytes()


def report(original, action="failed", status="5.1.1", quoted_as="message/rfc822", fields=""):
    body = f"""\
--cut
Content-Type: text/plain

Your mail did not get through.
--cut
Content-Type: message/delivery-status

Reporting-MTA: dns; mx.player.test

{fields}Final-Recipient: rfc822; Ann@Player.test
Action: {action}
Status: {status}
Diagnostic-Code: smtp; 550 no use sending Night 1 [{SECRET}] here

--cut
Content-Type: {quoted_as}

{original.decode().replace(chr(13), "")}
--cut--"""
    return raw_mail(
        body,
        From="MAILER-DAEMON@player.test",
        To=BOT,
        Subject="Returned mail",
        Auto_Submitted="auto-replied",
        Content_Type="multipart/report; report-type=delivery-status; boundary=cut",
    )


def read(raw, time=START):
    return read_mail(raw, time, BOT)


def texts(batch):
    return [plain_text(message.runs) for message in batch.messages]
