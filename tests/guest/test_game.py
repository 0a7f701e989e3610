"""A game that the bot only reads, through the real daemon."""

import re
from contextlib import closing
from html import unescape
from importlib import import_module

import pytest

from daemon.config.game_file import from_keys
from daemon.errors import InputError
from daemon.service.notifier import Notifier
from daemon.service.phones import Phone
from daemon.storage.sources import CONSOLE, Source
from daemon.tools.report.report import render_report
from parsing.message import Message, Person, Run
from tests.commands.cli import mafiad
from tests.guest.board import Following, game_keys
from tests.mail.servers import emptied_office
from tests.service.test_alerts import server as server


def vote(board, target, *voters):
    for voter in voters:
        board.post(voter, f"[b]Vote: {target}[/b]")


def test_a_host_gets_the_same_paste_by_mail_alert_and_page(board, follow, server, monkeypatch):
    office = emptied_office("pymap", board.clock)
    monkeypatch.setenv("MAIL_PASSWORD", office.password)
    mail = {"kind": "email", "address": office.address, "imap": office.imap, "smtp": office.smtp}
    game = follow(
        hosts=[{"name": "Hana", "email": "hana@host.test"}],
        players=["Ann", "Bob", "Cid", "*_D@e_* <i>&amp;", "Evelyn"],
        alerts={"url_env": "ALERTS"},
        mail=mail | {"ca_file": office.ca_file, "password_env": "MAIL_PASSWORD"},
    )
    with closing(game.daemon):
        game.daemon.let_notices_wait(True)
        board.post("Hana", "tally")
        game.run()
        assert "Vote count, Day 1" in office.received("hana@host.test")[-1].as_string()
        mails = len(office.received("hana@host.test"))
        vote(board, "Bob", "Ann", "Cid", "Evelyn")
        game.run()
        Notifier(game.daemon, board.clock).do_round()
        assert "[b]Bob[/b] (3): " in game.paste
        assert "*_D@e_* <i>&amp;" in game.paste
        [hammer] = office.received("hana@host.test")[mails:]
        text, html = (hammer.get_body([kind]).get_content() for kind in ("plain", "html"))
        assert "Evelyn has hammered Bob" in text
        assert game.paste in text
        assert unescape(re.search("<pre>(.*)</pre>", html)[1].replace("<br>", "\n")) == game.paste
        assert server.messages()[-1] == game.paste
        page = render_report(game.game, spoilers=False)
        assert unescape(re.search('<pre class="paste">(.*?)</pre>', page, re.S)[1]) == game.paste

        office.reply("hana@host.test", "kill Ann: Town Cop")
        game.run()
        assert "Cop" not in game.told  # until dawn
        office.reply("hana@host.test", "start day")
        game.run()
        assert (game.phase.name, game.dead) == ("day 2", ["Bob", "Ann"])


def test_a_chat_gets_a_long_paste_whole_and_fenced(monkeypatch):
    class Chat:
        body_maxlen = 200

    sent = []
    monkeypatch.setattr(Phone, "_notify", lambda _, title, text: not sent.append(text))
    paste = "[b]_Ann_[/b] (1): **Bob**\n" * 30
    assert Phone("key", "Discord", Chat()).send_paste("Harbour", paste)
    assert max(map(len, sent)) <= 200
    assert "".join(part.removeprefix("```\n").removesuffix("\n```") for part in sent) == paste


def test_a_host_runs_a_game_from_the_thread_and_the_votes_count_from_their_post(board, follow):
    game = follow()
    vote(board, "Bob", "Ann", "Cid", "Dee")
    game.run()
    board.post("Hana", "Ann was killed in the night. Sad!")
    game.run()
    assert 'post just this, or give it to "mafiad host":\n\n[pre]kill&#32;Ann' in game.told
    vote(board, "Dee", "Evelyn")  # by night
    board.post("Hana", "kill Ann\nstart day")
    vote(board, "Cid", "Dee")
    game.restart()
    game.run()
    assert (game.phase.name, game.votes) == ("day 2", {"Dee": "Cid"})
    board.post("Hana", "lock")
    game.run()
    assert "do that there yourself" in game.told
    board.post("Hana", "call game for town")
    game.run()
    assert game.game.finished


@pytest.mark.parametrize(
    ("ruling", "dead"), [("approve", ["Cid"]), ("ignore post 4", []), ("eliminate Bob", ["Bob"])]
)
def test_a_vote_first_seen_after_the_deadline_waits_for_a_ruling(board, follow, ruling, dead):
    game = follow()
    assert "a deadline rests on when I first see each post" in game.told
    vote(board, "Bob", "Ann")
    vote(board, "Cid", "Bob")
    game.run_until(seconds=30)
    vote(board, "Cid", "Dee")
    game.run()
    assert "post 4: Dee votes for Cid" in game.told
    assert '"ignore post NUMBER"' in game.told
    game.restart()
    game.run(days=3)
    assert (game.phase.name, game.dead) == ("day 1", [])
    board.post("Hana", ruling)
    game.run()
    assert (game.phase.name, game.dead) == ("night 1", dead)


def test_to_strike_a_late_vote_that_was_merged_leaves_the_earlier_one(board, follow):
    game = follow(software="MyBB")
    post = board.post("Ann", "Vote: Bob")
    game.run_until(seconds=30)
    board.merge(post, "Vote: Cid")
    game.run()
    assert game.phase.awaits_approval
    board.post("Hana", "ignore post 2")
    game.run()
    assert game.dead == ["Bob"]


def test_late_votes_that_change_nothing_hold_nothing(board, follow):
    game = follow()
    vote(board, "Bob", "Ann", "Cid")
    game.run_until(seconds=30)
    vote(board, "Cid", "Bob")
    vote(board, "Bob", "Dee")
    game.run()
    assert game.dead == ["Bob"]


def test_a_result_that_swings_and_returns_in_a_gap_is_held(board, follow):
    game = follow()
    vote(board, "Bob", "Ann")
    game.run()
    vote(board, "Cid", "Ann")
    vote(board, "Bob", "Ann")
    game.run(days=2)
    assert game.phase.awaits_approval


@pytest.mark.parametrize(("ruling", "dead"), [("ignore post 4", []), ("extend 24h", ["Bob"])])
def test_a_hammer_that_may_be_late_is_held_and_wins_no_time(board, follow, ruling, dead):
    game = follow(day={"length": "24h", "elimination": "majority"})
    vote(board, "Bob", "Ann", "Cid")
    game.run_until(seconds=30)
    vote(board, "Bob", "Dee")
    game.run()
    assert game.phase.awaits_approval
    board.post("Hana", ruling)
    game.run(hours=1)
    assert (game.phase.name, game.dead) == ("night 1", dead)


def test_with_exact_times_the_deadline_needs_no_ruling(board, follow):
    board.shows_times = True
    game = follow()
    vote(board, "Bob", "Ann")
    game.run_until(seconds=30)
    board.clock.sleep(40)
    vote(board, "Cid", "Bob", "Dee")
    game.run()
    assert game.dead == ["Bob"]


@pytest.mark.parametrize(("paster", "dead"), [("Hana", ["Evelyn"]), ("Dee", []), (None, [])])
def test_a_guess_stands_only_once_a_host_has_pasted_its_tally(board, follow, paster, dead):
    game = follow()
    board.post("Ann", "I think we should vote Evelyn today")
    board.post("Ann", "[b]Vote: Evil Lyn[/b]")
    game.run(hours=7)
    assert "I read Ann's" in game.paste
    if paster:
        board.post(paster, game.paste)
    game.run()
    game.run()
    vote(board, "Evelyn", "Bob", "Cid")
    game.run()
    assert game.dead == dead


def test_a_hold_lapses_only_after_its_question_is_pasted(board, follow):
    game = follow()
    board.post("Ann", "[b]Vote: Zorblax[/b]")
    vote(board, "Bob", "Cid")
    game.run()
    game.run(hours=25)
    assert "I cannot ask the voters" in game.told
    game.run(days=2)
    assert game.phase.hold
    board.post("Hana", game.paste)
    game.run()
    game.run(hours=13)
    assert game.dead == ["Bob"]


def test_a_paste_is_no_vote_command_or_unknown_post_even_if_changed(board, follow):
    game = follow(hosts=["Ann"])
    lines = game.paste.split("\n")
    lines[2:2] = ["pause", "[b]Vote: Cid[/b]"]
    board.post("Ann", "\n".join(["[b]Vote: Bob[/b]", *lines]))
    board.post("Ann", "Day 2 begins.\nextend 24h\n(ref 0123456789)")
    deadline, told = game.phase.deadline, game.told
    game.run()
    assert (game.votes, game.phase.deadline, game.phase.paused) == ({"Ann": "Bob"}, deadline, None)
    assert game.told == told
    assert not game.game.unknown_posts.exist


def test_a_takeover_counts_old_votes_and_acts_on_the_next(board, follow):
    vote(board, "Dee", "Ann")
    board.post("Hana", "Day 2 begins")
    vote(board, "Bob", "Ann", "Cid")
    game = follow(takeover={"day": 2, "from": 3})
    assert game.votes == {"Ann": "Bob", "Cid": "Bob"}
    assert "the hosts post for me" in game.paste
    vote(board, "Bob", "Dee")
    game.run()
    assert game.dead == ["Bob"]


def test_the_hosts_hear_of_prods_reminders_changed_votes_and_strangers(board, follow):
    game = follow(prods={"after": "30h"}, day={"length": "48h", "reminders": ["24h"]})
    assert "you are prodded in private" in game.paste
    assert "the vote tag if the site has one" in game.paste
    edited, deleted = board.post("Ann", "Vote: Bob"), board.post("Cid", "Vote: Bob")
    board.post("Deee", "Vote: Bob")
    game.run()
    edited["text"] = "Vote: Cid"
    board.posts.remove(deleted)
    game.run()
    assert game.votes == {"Ann": "Bob", "Cid": "Bob"}
    assert all(words in game.told for words in ("edited", "deleted", "Deee has voted in post 4"))
    for _ in range(25):
        game.run(minutes=59)
    assert "Deadline" in game.paste
    for _ in range(6):
        game.run(minutes=59)
    assert "Evelyn is due a prod" in game.told
    assert game.paste.startswith("This is a prod")


@pytest.mark.parametrize(
    ("kind", "markup"),
    [("discourse", "<b>Bob</b>"), ("xenforo", "[b][plain]Bob[/plain][/b]"), ("phpbb", "[size=")],
)
def test_a_known_forum_is_followed_by_its_times_in_its_own_markup(board, tmp_path, kind, markup):
    with closing(import_module(f"tests.{kind}.site").SITES[0](tmp_path)) as site:
        players = list(site.players)
        channels = {"forum": {"kind": "guest", "thread": site.table()["thread"]}}
        keys = game_keys(board, tmp_path, players=players, channels=channels)
        game = Following(site.clock, tmp_path, keys)
        for voter in players[2:]:
            site.post(voter, site.bold.format("Vote: Bob"))
        game.run()
    assert (game.dead, game.game.public.undated) == (["Bob"], False)
    assert markup in game.paste


@pytest.mark.parametrize(
    ("keys", "error"),
    [
        ({"mode": "moderator"}, 'mode: with kind = "guest"'),
        ({"page": None}, "no way to reach you"),
        ({"page": None, "hosts": [{"name": "Hana", "email": "h@x.test"}]}, "no way to reach you"),
        ({"first_post": True}, "first_post: this needs an account"),
        ({"day": {"private": True}}, "day.private: this needs an account"),
        ({"prods": {"after": "1d", "then": "modkill"}}, "prods.then"),
        ({"forum": {"description": "none.toml"}}, "description: there is no file"),
        ({"forum": {"lock": True}}, "cannot lock"),
        ({"forum": {"markup": "markdwon"}}, '"markdown"'),
        ({"forum": {"thread": "forum.test/t=1"}}, "not a web address"),
        ({"forum": {"thread": "https://forum.test/?t=1", "poll": "5s"}}, "every 30 s"),
    ],
)
def test_what_a_guest_cannot_do_is_an_error(board, tmp_path, keys, error):
    given = {key: value for key, value in game_keys(board, tmp_path, **keys).items() if value}
    with pytest.raises(InputError, match=re.escape(error)):
        from_keys(given, tmp_path / "game.toml")


def test_the_page_shows_no_secret_ruling_and_no_deleted_words(board, follow):
    game = follow()
    leak = board.post("Ann", "My role message says Cop\nVote: Bob")
    game.run()
    board.posts.remove(leak)
    vote(board, "Bob", "Cid", "Dee")
    game.run()
    command = Message("1", Person("", CONSOLE), game.game.now(), (Run("kill Cid: Doctor"),))
    Source.inbox(game.store, CONSOLE).keep(command, game.game.id)
    game.run()
    assert game.game.state.kills
    for words in ("Sorry all, undo that", "preview", "undo"):
        board.post("Hana", words)
        game.run()
    assert not game.game.state.kills
    assert "deleted" in game.told
    assert not re.search("Cop|Doctor", render_report(game.game, spoilers=False))


def test_sign_ups_work_and_nobody_is_turned_away_or_left_unread_in_silence(board, follow):
    board.post("Ann", "/in")
    game = follow(players=[], signups=True, seats=3)
    for name in ("Bob", "B\u043eb", "Cid"):
        board.post(name, "/in")
    game.run()
    assert game.game.public.names == ("Ann", "Bob", "Cid")
    assert "post 4" in game.told
    board.post("Ann", "so " * 40_000 + "\nVote: Bob")
    game.run()
    assert "I could not read post 6" in game.told


def test_another_address_of_the_thread_counts_nothing_twice(board, follow, tmp_path):
    game = follow()
    board.post("Hana", game.paste)
    board.post("Hana", "extend 1h")
    game.run()
    deadline = game.phase.deadline
    keys = game_keys(board, tmp_path, forum={"thread": f"{board.address}&title=new"})
    game.file = from_keys(keys, tmp_path / "game.toml")
    game.restart()
    vote(board, "Bob", "Ann")
    game.run()
    assert game.game.thread_id.endswith("title=new")
    assert (game.phase.deadline, game.votes) == (deadline, {"Ann": "Bob"})


def test_check_says_what_a_deadline_rests_on_and_which_names_look_wrong(board, tmp_path):
    board.post("Annie", "Hello")
    game_keys(board, tmp_path)
    path = tmp_path / "game.toml"
    site = ("--thread", board.address, "--description", tmp_path / "site.toml")
    mafiad("init", path, *site, "--players", "Anni, Bob")
    out = mafiad("check", path).out
    assert "a deadline rests on when the bot first sees each post" in out
    assert 'Anni (but "Annie" has), Bob' in out


def test_init_drafts_a_takeover_by_a_description(board, tmp_path):
    board.posts[0]["text"] = "Day 1 begins"
    vote(board, "Bob", "Ann", "Cid")
    vote(board, "Ann", "Bob")
    game_keys(board, tmp_path)
    path = tmp_path / "games" / "game.toml"
    path.parent.mkdir()
    site = (board.address, "-o", path, "--description", tmp_path / "site.toml")
    assert "only with --channel guest" in mafiad("init", *site, "--channel", "mybb").err
    assert mafiad("init", *site).code == 0
    assert all(part in path.read_text() for part in ('description = "../site.toml"', '"Cid"'))
