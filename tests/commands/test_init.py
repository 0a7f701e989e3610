"""`mafiad init`, for each kind of channel."""

import tomllib

import pytest

from daemon.cli.init import EXAMPLES, write_game_file
from daemon.config.channels import KINDS
from daemon.config.game_file import load
from tests.commands.cli import GAME, mafiad

VARIABLES = {
    "phpbb": ["FORUM_PASSWORD"],
    "mybb": ["FORUM_PASSWORD"],
    "xenforo": ["FORUM_PASSWORD"],
    "smf": ["FORUM_PASSWORD"],
    "discourse": ["FORUM_API_KEY"],
    "reddit": ["REDDIT_PASSWORD", "REDDIT_CLIENT_SECRET"],
    "guest": [],
    "email": ["MAIL_PASSWORD"],
    "local": [],
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new.toml"


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_gives_a_valid_file_and_names_its_secrets(path, kind):
    out = mafiad("init", path, "--channel", kind.title()).out
    assert load(path).forum.section.kind == kind
    assert [line.split("export ")[1] for line in out.split("\n") if "export" in line] == [
        f"{variable}=..." for variable in VARIABLES[kind]
    ]
    assert ("thread, username" in out, "client_id" in out) == (kind in EXAMPLES, kind == "reddit")
    assert mafiad("check", "--offline", path).code == 0


@pytest.mark.parametrize("kind", EXAMPLES)
def test_the_address_tells_the_kind(path, kind):
    mafiad("init", path, "--thread", EXAMPLES[kind])
    assert load(path).forum.section.kind == kind


def test_the_questions_follow_the_kind(path):
    answers = ["Game", "reddit", EXAMPLES["reddit"], "Mod_Bot", "app7", "Hana <h@example.org>"]
    result = mafiad("init", path, typed="\n".join([*answers, "", "", "", "", ""]))
    section = load(path).forum.section
    [host] = load(path).settings.hosts
    assert (section.username, section.client_id) == ("Mod_Bot", "app7")
    assert (host.name, host.email) == ("Hana", "h@example.org")
    assert "Edit these in it: players." in result.out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--channel", "xenfro"], 'did you mean "xenforo"?'),
        (["--channel", "discourse", "--thread", EXAMPLES["phpbb"]], "channels.forum.thread"),
        (["--thread", "forum.example.org"], "not a web address"),
    ],
)
def test_a_bad_flag_writes_nothing(path, flags, message):
    result = mafiad("init", path, *flags)
    assert (result.code, message in result.err, path.exists()) == (2, True, False)


def test_by_e_mail_alone_there_is_one_channel_and_everyone_has_an_address(path):
    members = ["--hosts", "Ann, Hana", "--players", 'Ann <a@b.test>, Bob "B", C, D, E, F, G, H, I']
    out = mafiad("init", path, "--channel", "email", "--mail", "mod@mail.test", *members).out
    [route] = load(path).routes
    keys = tomllib.loads(path.read_text())
    assert (route.section.kind, route.section.imap) == ("email", "imaps://imap.mail.test")
    assert "Edit these in it: imap, smtp, each made-up `email`." in out
    people = keys["hosts"] + keys["players"][:2]
    assert [(person["name"], person["email"]) for person in people] == [
        ("Ann", "a@b.test"),
        ("Hana", "someone2@example.org"),
        ("Ann", "a@b.test"),
        ('Bob "B"', "someone3@example.org"),
    ]


def test_init_by_flags_gives_a_game_that_runs(path):
    result = mafiad("init", path, "--channel", "local", "--setup", "mountainous", "--name", 'A "B"')
    assert "Edit these in it: hosts, players." in result.out
    assert (load(path).settings.name, len(load(path).settings.players)) == ('A "B"', 13)
    assert mafiad("run", "--once", path).code == 0


def test_init_by_questions(path):
    topic = "https://forum.example.org/viewtopic.php?f=2&t=77"
    answers = [
        "Harbour",
        "",
        topic,
        "Bot",
        "Hana, Ivo",
        "",
        "A,B,C,D,E,F,G,H, O'Hare",
        "Asia/Tokyo",
    ]
    result = mafiad("init", path, typed="\n".join([*answers, "mod@example.org\n"]))
    file = load(path)
    assert (file.forum.section.thread_id(), file.mail.section.address) == ("77", "mod@example.org")
    assert (file.lineup.setup.name, file.settings.players[-1].name) == ("Matrix6", "O'Hare")
    assert "export FORUM_PASSWORD" in result.out


def test_init_writes_nothing_over_a_file_or_with_a_problem(game):
    assert mafiad("init", game, "--channel", "local").code == 2
    assert game.read_text(encoding="utf-8") == GAME
    result = mafiad("init", game.with_name("new.toml"), "--players", "Ann,Bob")
    assert (result.code, "is for 9 players" in result.err) == (2, True)
    assert list(game.parent.iterdir()) == [game]


def test_at_a_terminal_only_the_wrong_answer_is_asked_for_again(path, monkeypatch):
    replies = iter(["Game", "local", "Hana", "", "", "Europe/Lndon", "", "Europe/London"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(replies))
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    write_game_file(path, {})
    assert load(path).settings.timezone.key == "Europe/London"
    assert list(replies) == []


def test_at_a_terminal_the_password_goes_into_a_private_file(path, monkeypatch, capsys):
    replies = iter(["Game", "phpbb", EXAMPLES["phpbb"], "Bot", "Hana", "", "", "", ""])
    monkeypatch.setattr("builtins.input", lambda prompt: next(replies))
    monkeypatch.setattr("daemon.cli.init_secrets.getpass", lambda prompt: 'pä"ss word')
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    write_game_file(path, {})
    route = load(path).forum
    assert route.section.password(route.place) == 'pä"ss word'
    assert path.with_name("new.forum-password.secret").stat().st_mode & 0o077 == 0
    assert "ss word" not in path.read_text(encoding="utf-8")
    assert "export" not in capsys.readouterr().out


def test_a_secret_that_is_left_empty_stays_a_variable(path):
    out = mafiad("init", path, "--channel", "reddit", "--ask-password", typed="hush\n\n").out
    section = load(path).forum.section
    assert (section.password_file, section.password_env) == ("new.reddit-password.secret", None)
    assert out.count("export") == out.count("export REDDIT_CLIENT_SECRET") == 1


def test_an_existing_secret_file_is_never_overwritten(path):
    secret = path.with_name("new.forum-password.secret")
    secret.write_text("old")
    result = mafiad("init", path, "--channel", "phpbb", "--ask-password", typed="new\n")
    assert (result.code, secret.read_text(), path.exists()) == (2, "old", False)
