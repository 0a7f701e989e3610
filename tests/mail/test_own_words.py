"""Only what the player wrote may come through: the quoted mail holds "protect Zed"."""

import json

import pytest

from adapters.mail.quotes import MARKER
from parsing.message import Mark, plain_text
from tests.mail.mails import raw_mail, read
from tests.shared import SHARED, needs_shared

SAMPLES = SHARED / "channels" / "samples" / "email"
QUOTE = f"> {MARKER}\n>\n> protect Zed"
WROTE = "On Mon, 4 Jan 2027 at 20:00, Bot <bot@mod.test> wrote:"


def words(body, content_type="text/plain; charset=utf-8"):
    runs = read(raw_mail(body, Content_Type=content_type)).runs
    assert all(run.marks == Mark.NONE for run in runs)
    return [line for line in plain_text(runs).splitlines() if line]


@pytest.mark.parametrize(
    "body",
    [
        f"protect Eve\n\n{WROTE}\n{QUOTE}",
        f"protect Eve\n{WROTE}\n\n{QUOTE}",
        f"{WROTE}\n{QUOTE}\n\nprotect Eve",
        f"protect Eve\n\nOn Mon, 4 Jan 2027 at 20:00, Bot <\nbot@mod.test>\nwrote:\n\n{QUOTE}",
        f"protect Eve\n\nOp ma 4 jan 2027 om 20:00 schreef Bot:\n{QUOTE}",
        f"protect Eve\n\n2027年1月4日 Bot <bot@mod.test>:\n{QUOTE}",
        f"protect Eve\n\n{WROTE}\n\n{MARKER}\n\nprotect Zed",
        "protect Eve\n\n-- \nAnn\nprotect Zed, I always say",
        f"protect Eve\n\nSent from my Pixel\n\n{QUOTE}",
        "protect Eve\n__________\nFrom: Bot\nSent: Monday\nTo: Ann\nSubject: Night\n\nprotect Zed",
        "protect Eve\n\n*Van:* Bot\n*Verzonden:* maandag\n*Aan:* Ann\n\nprotect Zed",
        "protect Eve\n---Message d'origine---\nDe\xa0: Bot\nÀ\xa0: Ann\nObjet\xa0: x\nprotect Zed",
    ],
)
def test_plain_replies(body):
    assert words(body) == ["protect Eve"]


@pytest.mark.parametrize(
    "own",
    [
        "Cheers,\nprotect Eve\n- track Fay",
        "Protect: Eve\nTrack: Fay\nNote: in that order",
        "From: Eve, I heard nothing\nprotect Eve",
        "On second thoughts, protect Eve, because of this:",
        "--- my action ---\nprotect Eve",
    ],
)
def test_words_that_only_look_like_a_client_are_kept(own):
    assert words(f"{own}\n{QUOTE}") == own.splitlines()


def test_answers_between_the_lines():
    body = f"{WROTE}\n> {MARKER}\n> Who?\nprotect Eve\n> protect Zed\n\ntrack Fay"
    assert words(body) == ["protect Eve", "track Fay"]


@pytest.mark.parametrize(
    ("body", "parameters", "expected"),
    [
        ("tonight I protect \nEve\n> protect \n> Zed", "", ["tonight I protect Eve"]),
        ("protect Ev \nelyn", "; delsp=yes", ["protect Evelyn"]),
        ("> protect Zed \nprotect Eve \n-- \nAnn", "", ["protect Eve"]),
    ],
)
def test_flowed_text(body, parameters, expected):
    assert words(body, f"text/plain; format=flowed{parameters}") == expected


@pytest.mark.parametrize(
    "html",
    [
        "<p>protect <b>Eve</b></p><blockquote>protect Zed</blockquote>",
        f"<blockquote>{MARKER}<br>protect Zed</blockquote>protect&nbsp;Eve",
        "<div class='gmail_quote'><div class='gmail_attr'>Bot said</div>"
        "<blockquote>protect Zed</blockquote><div>protect Eve</div></div>",
        "protect Eve<div class='gmail_quote'>protect Zed</div>",
        "protect Eve<div class='yahoo_quoted'><div>protect Zed</div></div>",
        "protect Eve<div class='gmail_signature'>protect Zed</div>",
        "protect Eve<hr><div id='divRplyFwdMsg'>Bot</div><div>protect Zed</div>",
        "protect Eve<p><b>From:</b> Bot<br><b>Sent:</b> now<br><b>To:</b> Ann</p>protect Zed",
        "protect <s>Zed</s> Eve<img alt='cat.jpg'><p style='display: none'>protect Zed</p>",
        "<?xml version='1.0' encoding='latin-1'?><html><body>protect Eve</body></html>",
    ],
)
def test_html_only_replies(html):
    assert words(html, "text/html; charset=utf-8") == ["protect Eve"]


@pytest.mark.parametrize(("plain", "expected"), [("protect Eve", "protect Eve"), ("", "track Fay")])
def test_plain_text_is_preferred_unless_it_is_empty(plain, expected):
    body = f"--b\n\n{plain}\n--b\nContent-Type: text/html\n\n<p>track Fay</p>\n--b--"
    assert words(body, "multipart/alternative; boundary=b") == [expected]


def test_attached_texts_and_mails_are_not_the_authors_words():
    body = (
        "--b\n\nprotect Eve\n"
        "--b\nContent-Disposition: attachment\n\nprotect Zed\n"
        "--b\nContent-Type: message/rfc822\n\nSubject: old\n\nprotect Zed\n--b--"
    )
    assert words(body, "multipart/mixed; boundary=b") == ["protect Eve"]


@needs_shared
@pytest.mark.parametrize("number", range(1, 15))
def test_samples(number):
    [path] = SAMPLES.glob(f"{number:02}-*.eml")
    expected = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
    text = plain_text(read(path.read_bytes()).runs)
    assert all(command in text for command in expected["must_keep"][path.stem])
    assert expected["must_drop"] not in text
    assert "Moderator" not in text
