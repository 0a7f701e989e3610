from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.mail import new_secret
from adapters.mail.compose import compose
from parsing.message import Person, Run, plain_text
from tests.mail.mails import ANN, BOT, OTHER_SECRET, SECRET, letter, raw_mail, read, report
from tests.mail.servers import START

ROLE_MAIL = compose(letter(subject="Rôle secret"), BOT, ANN, START, plus_addressing=False)


def test_the_author_is_the_lower_case_address():
    assert read(raw_mail(From="Ann B <ANN@Player.Test>")).author == Person(ANN, "Ann B")


@pytest.mark.parametrize(
    "headers",
    [
        {"To": f"Bot <BOT+{SECRET.upper()}@mod.test>"},
        {"Cc": f"eve@player.test,\n bot+{SECRET}@mod.test"},
        {"Delivered_To": f"bot+{SECRET}@mod.test"},
        {"Subject": f"AW: Night 1 [{SECRET.upper()}]"},
        {"Subject": f"=?utf-8?q?R=C3=A9_[{SECRET[:9]}?=\n =?utf-8?q?{SECRET[9:]}]?="},
    ],
)
def test_where_a_secret_is_found(headers):
    assert read(raw_mail(**{"To": BOT} | headers)).secrets == (SECRET,)


def test_new_secrets_differ_and_are_found():
    first, second = new_secret(), new_secret()
    assert read(raw_mail(To=f"bot+{first}@mod.test", Subject=second)).secrets == (first, second)


def test_secrets_are_removed_and_one_in_the_body_proves_nothing():
    message = read(raw_mail(f"mail bot+{OTHER_SECRET}@mod.test", Subject=f"Re: Hi [{SECRET}]"))
    assert (message.subject, message.runs) == ("Re: Hi", (Run("mail bot@mod.test"),))
    assert message.secrets == (SECRET,)


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "Auto-Replied; owner-email=ann"},
        {"Precedence": "Bulk"},
        {"List_Id": "<news.player.test>"},
        {"X_Autoreply": "yes"},
        {"Return_Path": "<>"},
        {"From": "Mailer-Daemon@player.test"},
        {"From": BOT.upper()},
        {"From": None},
        {"From": "Ann"},
        {"From": f"{ANN}, eve@player.test"},
        {"From": f"{ANN}\nFrom: eve@player.test"},
        {"Content_Type": "multipart/report; report-type=disposition-notification; boundary=b"},
    ],
)
def test_mail_from_no_single_person_is_ignored(headers):
    assert read(raw_mail(**headers)) is None


def test_a_mail_may_say_that_it_is_not_automatic():
    assert read(raw_mail(Auto_Submitted="No (typed)", Return_Path=f"<{ANN}>")).author.id == ANN


def test_one_message_id_does_not_make_one_message():
    changes = [{}, {"body": "track Fay"}, {"From": "eve@player.test"}, {"To": BOT}]
    assert len({read(raw_mail(Message_ID="<1@x>", **change)).id for change in changes}) == 4


def test_the_same_words_again_without_a_message_id_are_a_new_message():
    assert read(raw_mail()).id != read(raw_mail(), START + timedelta(minutes=1)).id


def test_an_id_survives_a_move_to_another_mailbox():
    raw = raw_mail(Message_ID="<1@x>")
    assert read(raw).id == read(b"X-Moved: yes\r\n" + raw, START + timedelta(days=1)).id


@pytest.mark.parametrize("quoted_as", ["message/rfc822", "text/rfc822-headers"])
def test_a_bounce_gives_the_recipient_and_secret_but_none_of_the_mail(quoted_as):
    message = read(report(ROLE_MAIL, quoted_as=quoted_as))
    assert (message.bounce, message.author.id, message.secrets) == (True, ANN, (SECRET,))
    assert (message.subject, plain_text(message.runs)) == ("", "there is no such mailbox (5.1.1)")


def test_a_bounce_after_forwarding_names_the_address_that_we_wrote_to():
    raw = report(ROLE_MAIL, fields="Original-Recipient: rfc822;eve@player.test\n")
    assert read(raw).author.id == "eve@player.test"


def test_a_forged_bounce_has_no_secret():
    assert read(report(raw_mail(To=ANN))).secrets == ()


@pytest.mark.parametrize(("action", "status"), [("delayed", "4.4.1"), ("delivered", "2.0.0")])
def test_only_final_failure_is_a_bounce(action, status):
    assert read(report(ROLE_MAIL, action, status)) is None


NESTED = "".join(f"--{n}\nContent-Type: multipart/mixed; boundary={n + 1}\n\n" for n in range(1500))
BROKEN = {
    "unknown charset": raw_mail(Content_Type="text/plain; charset=runes"),
    "no parts": raw_mail(Content_Type="multipart/mixed; boundary=absent"),
    "endless nesting": raw_mail(NESTED, Content_Type="multipart/mixed; boundary=0"),
    "endless parts": raw_mail("--b\n\nx\n" * 100, Content_Type="multipart/mixed; boundary=b"),
    "endless header": raw_mail("", Content_Type="text/plain" + ';"' * 100_000),
    "empty page": raw_mail("", Content_Type="text/html"),
    "half a character": raw_mail("+2AA-\0", Content_Type="text/plain; charset=utf-7"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_an_unreadable_mail_still_arrives(name):
    message = read(BROKEN[name])
    assert (message.author.id, message.secrets, message.runs) == (ANN, (SECRET,), ())


@settings(deadline=None, max_examples=150)
@given(st.sampled_from([raw_mail(), report(ROLE_MAIL)]), st.integers(0, 900), st.binary())
def test_a_damaged_mail_is_ignored_or_fit_to_store(raw, place, damage):
    place %= len(raw)
    if message := read(raw[:place] + damage + raw[place:]):
        stored = (message.id, message.author.name, message.subject, plain_text(message.runs))
        assert b"\0" not in "".join(stored).encode()
