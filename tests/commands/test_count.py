"""`mafiad count`, on saved threads and on each site's stand-in."""

import json
from contextlib import closing

import pytest
import requests

from tests.commands.cli import mafiad
from tests.discourse.site import Discourse
from tests.phpbb.boards import stand_in_board
from tests.reddit import standin as reddit
from tests.reddit.site import Reddit
from tests.reddit.test_guest import saved as reddit_listing
from tests.shared import SHARED, needs_shared
from tests.xenforo.site import AsOrdinaryMember

PLAYERS = ["Ann", {"name": "Zed", "former": ["Bob"]}, "Cherry Dog", "Cloud Dancer", "[b]Eve"]
POSTS = [
    ("Hana", "Vote: Ann, if you must"),
    ("Ann", "<b>Vote: bob</b>"),
    ("Bob", "<b>Vote: CD</b>"),
    ("Cherry Dog", "Vote: Ann"),
    ("[b]Eve", "<b>Vote: Zedzilla</b>"),
    ("Zed", "<b>Unvote, vote: no lynch</b>"),
    ("Cloud Dancer", "<b>Vote: Zed</b>"),
    ("Ann", "<b>Unvote</b>"),
]


@pytest.fixture
def saved(tmp_path):
    posts = [
        {"number": number, "author": author, "time": "2027-01-04T12:00:00Z", "html": html}
        for number, (author, html) in enumerate(POSTS, 998)
    ]
    keys = {"hosts": ["Hana"], "players": PLAYERS, "day": {"votes": "marked"}, "posts": posts}
    path = tmp_path / "thread.json"
    path.write_text(json.dumps(keys, indent=1), encoding="utf-8-sig", newline="\r\n")
    return path


def counted(*words):
    result = mafiad("count", "--json", *words)
    assert result.code == 0, result.err
    return json.loads(result.out)


def test_saved_json(saved):
    assert counted(saved) == {
        "posts": 8,
        "votes": [
            {"post": 999, "voter": "Ann", "target": "Zed", "sure": True},
            {"post": 1002, "voter": "[b]Eve", "target": "Zed", "sure": False},
            {"post": 1003, "voter": "Zed", "target": None, "sure": True},
            {"post": 1003, "voter": "Zed", "target": "no-elimination", "sure": True},
            {"post": 1004, "voter": "Cloud Dancer", "target": "Zed", "sure": True},
            {"post": 1005, "voter": "Ann", "target": None, "sure": True},
        ],
        "questions": [{"post": 1000, "voter": "Zed", "text": "CD"}],
        "unmarked": [{"post": 1001, "voter": "Cherry Dog", "text": "Ann"}],
        "requests": [],
        "hammer": {"post": 1004, "target": "Zed", "held": True},
    }


@pytest.fixture
def asking(tmp_path):
    posts = [
        ("Hana", "Post V/LA until Friday if you are away.<br>Votecount"),
        ("Ann", "Exams.<br><b>V/LA until tomorrow</b>"),
        ("Bob", "<blockquote>V/LA until Friday</blockquote>Hana, can we get a VC?"),
        ("Cherry Dog", "Back from V/LA.<br>Mod, is the deadline right?"),
        ("Cloud Dancer", "I have to replace out, sorry."),
        ("Ann", "Going V/LA for a bit"),
    ]
    time = "2027-01-05T02:00:00Z"  # still the 4th in New York
    keys = {
        "hosts": ["Hana"],
        "players": PLAYERS,
        "timezone": "America/New_York",
        "posts": [{"author": author, "time": time, "html": html} for author, html in posts],
    }
    path = tmp_path / "thread.json"
    path.write_text(json.dumps(keys))
    return path


def test_requests_are_listed_with_days_in_the_threads_zone(asking):
    assert counted(asking)["requests"] == [
        {"post": 2, "by": "Ann", "kind": "away", "until": "2027-01-05"},
        {"post": 3, "by": "Bob", "kind": "tally", "until": None},
        {"post": 4, "by": "Cherry Dog", "kind": "back", "until": None},
        {"post": 4, "by": "Cherry Dog", "kind": "call", "until": None},
        {"post": 5, "by": "Cloud Dancer", "kind": "leave", "until": None},
        {"post": 6, "by": "Ann", "kind": "away", "until": None},
    ]


def test_requests_are_shown_but_stay_out_of_a_post_to_paste(asking):
    assert "V/LA until Tue 5 Jan" in mafiad("count", asking).out
    pasted = mafiad("count", asking, "--format", "bbcode")
    assert ("Replacement" in pasted.out, "Replacement" in pasted.err) == (False, True)


def test_posts_saved_newest_first_and_a_player_who_has_died(saved):
    whole = counted(saved)
    keys = json.loads(saved.read_bytes())
    saved.write_text(json.dumps(keys | {"posts": keys["posts"][::-1]}))
    assert counted(saved) == whole
    assert "Ann" not in {vote["voter"] for vote in counted(saved, "--dead", "Ann")["votes"]}


def test_each_thread_gets_a_line(saved):
    assert len(mafiad("count", "--json", saved, saved).out.splitlines()) == 2


def test_a_reading_does_not_depend_on_later_posts(saved):
    whole = counted(saved)["votes"]
    for last in range(998, 1006):
        assert counted(saved, "--to", last)["votes"] == [
            vote for vote in whole if vote["post"] <= last
        ]


def test_flags_choose_the_posts_and_override_the_file(saved):
    count = counted(saved, "--from", "#1,000", "--to", "1001", "--votes", "plain", "--why")
    assert count["posts"] == 2
    assert count["votes"] == [
        {"post": 1001, "voter": "Cherry Dog", "target": "Ann", "sure": True, "why": "the name"}
    ]
    assert counted(saved, "--elimination", "plurality")["hammer"] is None
    assert counted(saved, "--players", "Ann,Eve", "--dead", "Bob")["questions"][0]["text"] == "bob"


def test_the_table_and_its_reasons(saved):
    out = " ".join(mafiad("count", saved, "--why").out.replace("│", "").split())
    for part in (
        "Zed 3 Ann (999), [b]Eve (1002), Cloud Dancer (1004)",
        "Not voting 1 Cherry Dog",
        "Cloud Dancer hammered Zed in post 1004",
        "check before you flip",
        "999 Ann bob Zed a former occupant",
    ):
        assert part in out


def test_a_tally_to_paste_keeps_names_as_text(saved):
    flags = ("--to", "1002", "--format")
    bbcode = mafiad("count", saved, *flags, "bbcode", "--why").out
    assert "[b]Zed[/b] (2): Ann (#999), [[i][/i]b]Eve (#1002) - [color=#c96a00][b]" in bbcode
    assert bbcode.startswith("[b]Vote count[/b]")
    assert r"**Zed** (2): Ann (#999), \[b\]Eve" in mafiad("count", saved, *flags, "markdown").out


def test_players_given_without_commas_are_pointed_out(saved):
    result = mafiad("count", saved, "--players", "Ann Bob Zed")
    assert 'none of the players has a post here: "Ann Bob Zed"' in result.err
    assert mafiad("count", saved).err == ""


def test_a_misspelt_player_is_pointed_out(saved):
    result = mafiad("count", saved, "--players", "Ann, Chery Dog")
    assert '"Chery Dog" has no post here; did you mean "Cherry Dog"?' in result.err


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        ("{", [], "no valid JSON"),
        ('{"post_stream": {}}', [], "no Discourse posts"),
        ("[]", [], "a JSON object"),
        ("{}", [], "posts: this key is missing"),
        ('{"posts": [{"author": "A"}]}', [], 'posts[1]: give the post as "html"'),
        ('{"posts": [], "palyers": []}', [], 'did you mean "players"?'),
        ('{"posts": [], "players": ["A", "a"]}', [], "two are called"),
        ("<html>Log in</html>", [], "no posts of phpBB, XenForo"),
        ('{"posts": [{"author": "A", "text": ""}]}', ["--from", "7"], "its posts are 1 to 1"),
        ('{"posts": []}', ["--to", "last"], "--to"),
        ('{"posts": []}', ["--format", "bbcod"], 'did you mean "bbcode"?'),
    ],
)
def test_bad_input_is_refused_with_the_reason(tmp_path, content, flags, message):
    path = tmp_path / "thread"
    path.write_text(content)
    result = mafiad("count", path, *flags)
    assert (result.code, result.out, message in result.err) == (2, "", True)


def test_an_address_and_its_saved_pages_on_the_stand_in(tmp_path, monkeypatch):
    with closing(stand_in_board()) as board:
        monkeypatch.setattr("daemon.tools.count.threads.SystemClock", lambda: board.clock)
        topic = board.new_topic("By hand")
        for name in ("Ann", "Bob", "Gus") * 4:
            board.user(name).post(topic, "Thinking." if name == "Gus" else "[b]Vote: gus[/b]")
        count = counted(topic, "--hosts", board.host)
        assert (count["posts"], count["hammer"]["target"]) == (13, "Gus")
        assert "viewtopic.php?p=" in mafiad("count", topic, "--format", "bbcode", "--to", "999").out
        pages = [tmp_path / "2.html", tmp_path / "1.html"]
        for page, start in zip(pages, (10, 0), strict=True):
            page.write_bytes(requests.get(f"{topic}&start={start}", timeout=30).content)
        assert counted(*pages, "--hosts", board.host) == count
        assert "save its pages" in mafiad("count", f"{board.base}viewtopic.php?t=999").err


def downloaded(address):
    return requests.get(address, timeout=30).text


@pytest.mark.parametrize(
    ("kind", "save"),
    [
        (AsOrdinaryMember, lambda site: downloaded(site.address)),
        (Discourse, lambda site: downloaded(f"{site.server.base}t/{site.topic.id}/1.json")),
        (Reddit, reddit_listing),
    ],
    ids=["xenforo", "discourse", "reddit"],
)
def test_each_other_site_by_address_and_saved(tmp_path, monkeypatch, kind, save):
    monkeypatch.setenv("REDDIT_CLIENT_ID", reddit.CLIENT_ID)
    monkeypatch.setenv("REDDIT_CLIENT_SECRET", reddit.CLIENT_SECRET)
    with closing(kind(tmp_path)) as site:
        monkeypatch.setattr("daemon.tools.count.threads.SystemClock", lambda: site.clock)
        vote = site.bold.format("Vote: Dee")
        for name, text in [("Ann", vote), ("Dee", site.quote.format(vote) + "No."), ("Bob", vote)]:
            site.clock.sleep(60)
            site.post(name, text)
        page = tmp_path / "saved"
        page.write_text(save(site))
        count = counted(site.table()["thread"], "--hosts", "Hana")
    assert [vote["voter"] for vote in count["votes"]] == ["Ann", "Bob"]
    assert count["hammer"] == {"post": 4, "target": "Dee", "held": False}
    assert counted(page, "--hosts", "Hana") == count


def test_a_front_page_is_not_fetched():
    with closing(stand_in_board()) as board:
        result = mafiad("count", f"{board.base}index.php")
        assert (result.code, board.standin.server.requests) == (2, [])
    assert "/threads/my-game.123/" in result.err


def test_saved_json_is_not_taken_for_a_sites_by_its_words(tmp_path):
    posts = [{"author": "post_stream", "text": "Vote: Ann", "message_parsed": ""}]
    path = tmp_path / "saved"
    path.write_text(json.dumps({"posts": posts}))
    assert counted(path, "--players", "Ann,post_stream")["votes"][0]["target"] == "Ann"


@needs_shared
@pytest.mark.parametrize(
    ("sample", "posts"),
    [
        ("xenforo/resetera_thread.html", 3),
        ("xenforo/xf23_thread_paged.html", 3),
        ("discourse/topic_with_quotes.json", 4),
        ("reddit/submission_with_more.json", 4),
    ],
)
def test_recordings_of_other_sites(sample, posts):
    assert counted(SHARED / "channels/samples" / sample)["posts"] == posts


@needs_shared
@pytest.mark.parametrize("style", ["phpbb", "phpbb-mafiascum"])
def test_recorded_pages(style):
    pages = [SHARED / f"channels/samples/{style}/topic_page{number}.html" for number in (1, 2, 3)]
    expected = [json.loads(page.with_suffix(".expected.json").read_text()) for page in pages]
    count = counted(*pages, "--elimination", "plurality")
    assert count["posts"] == sum(len(page["posts"]) for page in expected)
    assert "Dr Plum" in {vote["target"] for vote in count["votes"]}
