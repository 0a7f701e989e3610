import subprocess
import sys
from pathlib import Path

import pytest

from adapters.channel import LoginRefused, Severity, Unavailable, Wait
from adapters.reddit.addresses import REDDIT, api_address, locate
from tests.commands.cli import mafiad
from tests.reddit.standin import CLIENT_SECRET, PASSWORD, error
from tests.web_server import Response

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "config" / "reddit.toml"


@pytest.mark.parametrize(
    "address",
    [
        "https://www.reddit.com/r/mafia/comments/1abc23/a_game/?utm_source=share",
        "https://old.reddit.com/r/mafia/comments/1abc23/a_game/k3yrfii/",
        "http://reddit.com/comments/1ABC23",
        "https://redd.it/1abc23",
    ],
)
def test_every_form_of_address_leads_to_reddits_own_servers(address):
    assert locate(address) == (REDDIT, "1abc23")
    assert api_address(REDDIT) == "https://oauth.reddit.com"


@pytest.mark.parametrize(
    "address",
    [
        "https://www.reddit.com/r/mafia/s/AbCd123",
        "https://www.reddit.com/r/mafia/",
        "https://reddit.com.example.org/r/mafia/comments/1abc23/",
        "https://example.org/r/mafia/comments/1abc23/",
    ],
)
def test_other_addresses_are_refused(address):
    with pytest.raises(ValueError, match="full address"):
        locate(address)


def test_a_wrong_password_is_tried_once(site):
    channel = site.connect(password_file=site.secret_file("wrong"))
    for _ in range(2):
        with pytest.raises(LoginRefused, match="Check the password"):
            channel.read_inbox("")
    assert site.requests() == 1


@pytest.mark.parametrize(
    ("where", "status", "kind"),
    [
        ("access_token", 401, LoginRefused),
        ("access_token", 403, Unavailable),
        ("message/inbox", 401, Unavailable),
        ("message/inbox", 403, Unavailable),
        ("message/inbox", 404, Unavailable),
        ("message/inbox", 410, Unavailable),
    ],
)
def test_a_refusal_of_access_says_so(site, bot, where, status, kind):
    site.server.on(where, error(status), times=9)
    with pytest.raises(kind, match=r"refuses access.* March 2027") as refused:
        bot.read_inbox()
    assert not any(secret in str(refused.value) for secret in (PASSWORD, CLIENT_SECRET))


def test_the_password_follows_no_redirect(site, bot):
    site.server.on("access_token", Response("", 307, [("Location", "/elsewhere")]))
    with pytest.raises(Unavailable, match="307"):
        bot.read_inbox()
    assert site.requests() == 1


def test_a_praw_ini_neither_redirects_nor_switches_the_update_check_on(site, monkeypatch):
    elsewhere = f"{site.reddit.site}/elsewhere"
    (site.folder / "praw.ini").write_text(
        f"[DEFAULT]\ncheck_for_updates=True\nreddit_url={elsewhere}\noauth_url={elsewhere}\n"
    )
    monkeypatch.chdir(site.folder)
    monkeypatch.setenv("PRAW_ALLOW_ENDPOINT_OVERRIDE", "1")
    monkeypatch.setattr("praw.config.Config.CONFIG", None)
    monkeypatch.setattr("praw.reddit.update_check", lambda **_: pytest.fail("asked for updates"))
    site.connect().read_inbox("")
    assert [one.script for one in site.server.requests] == ["access_token", ""]
    assert not any("elsewhere" in one.target for one in site.server.requests)


def test_a_spent_budget_is_a_wait_and_no_request_or_sleep(site, bot, monkeypatch):
    monkeypatch.setattr("prawcore.rate_limit.time.sleep", lambda _: pytest.fail("praw slept"))
    site.reddit.budget = 2
    bot.read_inbox()
    bot.read_inbox()
    before = site.requests()
    with pytest.raises(Wait) as wait:
        bot.read_inbox()
    assert (wait.value.seconds, site.requests()) == (600, before)
    site.clock.sleep(600)
    bot.read_inbox()


@pytest.mark.parametrize(
    ("moderator", "state", "severity", "words"),
    [
        (False, None, Severity.WARNING, "Make it a moderator"),
        (False, "locked", Severity.ERROR, "is locked"),
        (True, "locked", Severity.OK, "can lock"),
        (True, "deleted", Severity.ERROR, "deleted"),
    ],
)
def test_check_reports_on_the_post(site, bot, moderator, state, severity, words):
    site.reddit.moderator = moderator
    if state:
        setattr(site.thread, state, True)
    last = bot.channel.check(bot.thread)[-1]
    assert (last.severity, words in last.text) == (severity, True)


def test_check_names_a_wrong_post_and_a_private_subreddit(site, bot):
    assert "check the address" in bot.channel.check("nosuch")[-1].text
    site.server.on("/r/mafia/comments", error(403))
    assert "may be private" in bot.channel.check(bot.thread)[-1].text


def test_names_that_are_no_account(site, bot):
    site.server.on("user/Eve", Response('{"data": {"name": "Eve", "is_suspended": true}}'))
    assert [bot.channel.look_up(name) for name in ("Zed", "Eve", "../api", "")] == [None] * 4


@pytest.mark.parametrize(
    ("old", "new", "error_text"),
    [
        (
            '"ModBot"',
            '"u/ModBot"',
            'channels.forum.username: give the account\'s name, without "u/"',
        ),
        ("client_secret_env", "# ", "client_secret_file"),
        ("/comments/1abc23/", "/s/", "channels.forum.thread: give the post's full address"),
    ],
)
def test_mistakes_in_the_table(tmp_path, old, new, error_text):
    (path := tmp_path / "game.toml").write_text(EXAMPLE.read_text().replace(old, new))
    result = mafiad("check", "--offline", path)
    assert (result.code, error_text in result.err) == (2, True)


def test_the_example_is_sound_and_reading_it_does_not_load_praw():
    script = (
        "import sys, pathlib, adapters.reddit.guest, daemon.config.game_file as g;"
        f"g.load(pathlib.Path({str(EXAMPLE)!r})); sys.exit('praw' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0
