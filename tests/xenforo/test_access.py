"""Logging in, the API key, the table, and what `check` says."""

from contextlib import closing

import pytest

from adapters.channel import LoginRefused, Severity, Unavailable
from adapters.clock import SystemClock
from adapters.xenforo import locate
from daemon.config.channels import read_route
from daemon.config.channels.place import Place
from daemon.errors import InputError
from tests.web_server import Response, Server
from tests.xenforo import standin_markup as markup
from tests.xenforo.conftest import only
from tests.xenforo.site import CHALLENGE, ByApi, ByPages
from tests.xenforo.standin import KEY, PASSWORD

THREAD = "https://forum.test/threads/a-game.12/"


def problems(bot):
    findings = bot.channel.check(bot.thread)
    return [(one.severity, one.text) for one in findings if one.severity is not Severity.OK]


def route(tmp_path, **keys):
    table = {"kind": "xenforo", "thread": THREAD, "username": "ModBot"} | keys
    return read_route(Place(tmp_path / "game.toml", "game", "forum"), table)


@only(ByPages)
@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda site: setattr(site.bot, "name", "Renamed"), "wrong password"),
        (lambda site: setattr(site.pages, "wrong_passwords", 4), "CAPTCHA"),
        (lambda site: setattr(site.bot, "two_step", True), "two-step"),
    ],
)
def test_a_refused_log_in_is_tried_once(site, bot, spoil, said):
    spoil(site)
    for _ in range(2):
        with pytest.raises(LoginRefused, match=said) as refusal:
            bot.read()
    assert PASSWORD not in str(refusal.value)
    assert sum(request.method == "POST" for request in site.server.requests) == 1


@only(ByPages)
@pytest.mark.parametrize(
    "fault", [CHALLENGE, Response(markup.page("error", None, markup.notice("Security error")), 400)]
)
def test_a_log_in_that_never_reached_the_password_is_tried_again(site, bot, fault):
    site.server.on("POST", fault)
    with pytest.raises(Unavailable):
        bot.read()
    assert bot.read().messages


@only(ByPages)
def test_new_terms_are_left_for_a_person_to_accept(site, bot):
    site.server.on("threads/", Response("", 303, [("Location", "/forum/misc/accept-terms")]))
    with pytest.raises(Unavailable, match="new terms"):
        bot.read()


@only(ByPages)
def test_a_captcha_in_the_form_stops_the_letter(site, bot):
    form = markup.form("add-reply", "", markup.CAPTCHA)
    site.server.on("threads/", Response(markup.page("thread_view", site.bot, form)))
    with pytest.raises(Unavailable, match="CAPTCHA"):
        bot.send(bot.letter("Day 1"))
    assert not any("message" in request for request in site.server.requests)


def test_no_secret_follows_a_redirect_to_another_host(site, bot):
    elsewhere = site.server.base.replace("127.0.0.1", "localhost")
    site.server.on("", Response("", 302, [("Location", elsewhere)]))
    with pytest.raises(Unavailable, match="another site"):
        bot.read()
    assert site.requests() == 1


@only(ByPages)
def test_no_password_goes_to_a_form_that_points_elsewhere(site, bot):
    with closing(Server(site.clock, lambda _: Response())) as other:
        form = f'<form action="{other.base}"><input name="login"><input name="password"></form>'
        site.server.on("login", Response(f'<html data-logged-in="false">{form}'))
        with pytest.raises(Unavailable, match="another site"):
            bot.read()
        assert other.requests == []


@only(ByApi)
@pytest.mark.parametrize(
    ("owner", "said"),
    [("revoked", "no such key"), ("a guest", "no account"), ("Ann", "acts as Ann")],
)
def test_a_key_that_is_not_the_bots_is_refused(site, bot, owner, said):
    site.api.keys = {} if owner == "revoked" else {KEY: site.forum.user(owner)}
    with pytest.raises(LoginRefused, match=said) as refusal:
        bot.send(bot.letter("Day 1"))
    assert KEY not in str(refusal.value)
    assert len(site.thread.posts) == 1


@only(ByApi)
@pytest.mark.parametrize(
    "scope", ["thread:read", "thread:write", "conversation:read", "conversation:write", "user:read"]
)
def test_check_names_a_missing_scope(site, bot, scope):
    site.api.scopes.remove(scope)
    [(severity, text)] = problems(bot)
    assert severity is Severity.ERROR
    assert scope in text


@only(ByPages)
@pytest.mark.parametrize(
    ("right", "said"),
    [("may_converse", "cannot send direct"), ("may_look_up", "View member lists")],
)
def test_check_names_a_missing_right(site, bot, right, said):
    setattr(site.bot, right, False)
    [(severity, text)] = problems(bot)
    assert severity is Severity.ERROR
    assert said in text


def test_check_tells_of_a_locked_thread_and_of_a_wall(site, bot):
    site.bot.moderator = site.thread.open = False
    assert "cannot reply" in problems(bot)[0][1]
    site.server.on("", CHALLENGE, times=99)
    [(_, text)] = problems(bot)
    assert "browser check" in text
    assert "Http" not in text


@pytest.mark.parametrize(
    ("address", "members"),
    [
        ("https://Forum.test/threads/12", "https://forum.test/members/"),
        ("https://a.test/forums/threads/a-9.12/page-3#post-5", "https://a.test/forums/members/"),
        ("https://a.test/threads/mafia-v2.0.12/post-5?x=1", "https://a.test/members/"),
        ("https://a.test/foro/temas/juego.12/", "https://a.test/foro/members/"),
        ("http://a.test/c/index.php?threads/a.12/&x=1", "http://a.test/c/index.php?members/"),
    ],
)
def test_an_address_gives_the_site_and_the_thread(address, members):
    home, thread = locate(address)
    assert (home.address("members/"), thread) == (members, "12")


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({}, "give one of"),
        ({"password_env": "A", "api_key_env": "B"}, "give one of"),
        ({"api_key_env": "B", "thread": "forum.test/threads/1/"}, "not a web address"),
        (
            {"api_key_env": "B", "thread": "https://forum.test/forums/games.7/"},
            "not a XenForo thread's address",
        ),
        (
            {"api_key_env": "B", "thread": "https://forum.test/posts/7/"},
            "not a XenForo thread's address",
        ),
        ({"api_key_env": "B", "thread": "https://a:b@forum.test/threads/7/"}, "password out"),
    ],
)
def test_a_wrong_table_is_a_mistake_with_its_mend(tmp_path, keys, said):
    with pytest.raises(InputError, match=said):
        route(tmp_path, **keys)


def test_a_key_that_cannot_be_a_header_is_a_mistake(tmp_path, monkeypatch):
    (tmp_path / "key").write_text(f"My key:\n{KEY}\n")
    with pytest.raises(InputError, match=r"api_key_file: .* has several lines"):
        route(tmp_path, api_key_file="key").connect(SystemClock())
    monkeypatch.setenv("KEY", f"My key:\n{KEY}")
    with pytest.raises(InputError, match=r"api_key_env: .* only the key"):
        route(tmp_path, api_key_env="KEY").connect(SystemClock())


def test_two_spellings_of_a_thread_are_one_thread_and_one_account(tmp_path):
    one = route(tmp_path, password_env="A")
    other = route(tmp_path, api_key_env="B", thread="http://forum.test/index.php?threads/12/")
    assert (one.account, one.thread_address) == (other.account, other.thread_address)
    assert one.section.private_thread_id("https://forum.test/threads/den.13/") == "13"
    for address in (THREAD, "https://other.test/threads/13/"):
        with pytest.raises(ValueError, match="another thread"):
            one.section.private_thread_id(address)
