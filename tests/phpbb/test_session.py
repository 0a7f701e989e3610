"""Addresses, logging in, and a site that misbehaves."""

import ssl

import pytest
import trustme

from adapters.channel import LoginRefused, Severity, Unavailable
from adapters.forms.session import Account
from adapters.phpbb import PhpBB, locate
from adapters.phpbb.addresses import without_session
from tests.phpbb.boards import stand_in_board
from tests.phpbb.letters import letter, texts
from tests.web_server import HANG_UP, Response

SID = "0123456789abcdef" * 2
BOARD = "https://forum.example.org/games/"


def read(bot, topic):
    return texts(bot.read_thread(str(topic.id), "", None, False))


@pytest.mark.parametrize("query", ["t=12", f"f=2&t=12&start=25&sid={SID}#p9", "p=9&amp;t=12 "])
def test_locate(query):
    assert locate(f"{BOARD}viewtopic.php?{query}") == (BOARD, "12")


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        (f"{BOARD}viewtopic.php?p=9&sid={SID}#p9", "one post.*click its title"),
        (f"{BOARD}viewforum.php?f=2", "no phpBB topic"),
        (f"{BOARD}viewtopic.php?t=twelve", "no phpBB topic"),
        ("forum.example.org/viewtopic.php?t=12", "not a web address"),
        ("https://forum.example.org:x/viewtopic.php?t=12", "not a web address"),
        (f"https://bot:{SID}@forum.example.org/viewtopic.php?t=12", "password"),
    ],
)
def test_locate_says_how_to_fix_an_address(url, advice):
    with pytest.raises(ValueError, match=advice) as error:
        locate(url)
    assert SID not in str(error.value)


@pytest.mark.parametrize("query", [f"sid={SID}&p=9", f"p=9&sid={SID}"])
def test_links_lose_their_session_id(query):
    assert without_session(f"viewtopic.php?{query}#p9") == "viewtopic.php?p=9#p9"


def test_a_wrong_password_is_tried_once(site, topic):
    bot = PhpBB(Account(site.base, "ModBot", "hunter2", site.clock))
    assert site.server.requests == []
    for _ in range(3):
        with pytest.raises(LoginRefused, match="Incorrect password"):
            read(bot, topic)
    [finding] = bot.check(str(topic.id))
    assert (finding.severity, "hunter2" in finding.text) == (Severity.ERROR, False)
    assert site.accounts["ModBot"].wrong_passwords == 1


def test_a_captcha_is_reported(site, topic, bot):
    site.accounts["ModBot"].wrong_passwords = 3
    with pytest.raises(LoginRefused, match="CAPTCHA"):
        read(bot, topic)


def test_a_session_that_ends_under_a_form_stores_nothing(fake, site, topic, bot):
    news = letter(fake, "Hi", thread=topic.id)
    site.server.on("POST /forum/posting", effect=site.sessions.clear)
    with pytest.raises(Unavailable):
        bot.send(news)
    assert bot.find(news) is None
    assert bot.send(news).link


def test_a_closed_board_is_unavailable_and_has_refused_nothing(fake, site, topic, bot):
    site.closed = True
    with pytest.raises(Unavailable, match="after the weekend"):
        bot.send(letter(fake, "Hi", thread=topic.id))


@pytest.mark.parametrize("failure", [HANG_UP, Response(status=500)])
def test_a_read_is_tried_three_times(site, topic, bot, failure):
    site.server.on("viewtopic", failure, times=5)
    with pytest.raises(Unavailable):
        read(bot, topic)
    assert read(bot, topic) == ["Welcome."]


def test_a_site_that_never_answers_times_out(site, bot, monkeypatch):
    monkeypatch.setattr("adapters.http.site.TIMEOUT", 0.01)
    site.server.stall()
    with pytest.raises(Unavailable, match="Timeout"):
        bot.look_up("Ann")


def test_errors_show_no_session_id(site, topic, bot):
    site.server.on("POST", HANG_UP)
    with pytest.raises(Unavailable) as error:
        read(bot, topic)
    assert "sid=" in site.server.requests[-1].target
    assert "sid=" not in str(error.value)


def test_a_firewall(site, topic, bot):
    site.server.on("viewtopic", Response("Are you human?", 403))
    with pytest.raises(Unavailable, match="firewall"):
        read(bot, topic)
    site.server.on("index.php", Response("Are you human?", 403))
    [finding] = bot.check(None)
    assert finding.text.startswith(f"{site.base} did not answer")


@pytest.mark.parametrize("trick", ["GET", "POST", "form"])
def test_nothing_goes_to_another_site(site, topic, bot, trick):
    other = stand_in_board()
    there = f"{other.base}ucp.php?mode=login"
    if trick == "form":
        site.server.on("GET", Response(f'<form id="login" action="{there}"></form>'))
    else:
        site.server.on(trick, Response("", 307, [("Location", there)]))
    with pytest.raises(Unavailable):
        read(bot, topic)
    other.close()
    assert other.standin.server.requests == []


def test_tls_is_verified(tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    board = stand_in_board(context)
    for ca_file in (None, str(tmp_path / "missing.pem")):
        with pytest.raises(Unavailable, match="ca_file"):
            board.channel(ca_file=ca_file).look_up("Ann")
    assert board.channel(ca_file=str(tmp_path / "ca.pem")).look_up("ann").name == "Ann"
    board.close()
