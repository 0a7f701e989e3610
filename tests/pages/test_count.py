"""`mafiad count` by descriptions: on saved pages, by address, and with a host's own file."""

import json
import re
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
import requests

from adapters.clock import PretendClock
from daemon.tools.count.saved import read_saved_html
from tests.commands.cli import mafiad
from tests.discourse.site import Discourse
from tests.mybb.site import OnTheStandIn as MyBB
from tests.pages.forums import FORUMS, page
from tests.phpbb.boards import stand_in_board
from tests.smf.site import OnTheStandIn as SMF
from tests.web_server import Response, Server
from tests.xenforo.conftest import fill
from tests.xenforo.site import AsOrdinaryMember

START = datetime(2027, 1, 1, tzinfo=UTC)
MYBB = FORUMS["mybb"]
NAMES = ["Hana", "Ann", "Bob", "Cid", "Dee", "Eve", "Ann", "Bob", "Cid", "Dee"]
MANUAL = Path(__file__).parents[2] / "docs" / "page-descriptions.md"


def thread_page(number, *, wraps=False, links=True, deleted=0):
    """Return one of three pages, each of which repeats the first post."""
    places = [1, *range(3 * number - 1, 3 * number + 2)]
    posts = [MYBB.write(n, NAMES[n - 1], "<b>Vote: Eve</b>" if n > 6 else "Hm") for n in places]
    if number == deleted:
        posts = [MYBB.deleted]
    pager = f'<input name="tid" value="5"><span class="pagination_current">{number}</span>'
    pager += '<a class="pagination_last">3</a>'
    if links and (number < 3 or wraps):
        pager += f'<a class="pagination_next" href="?tid=5&page={number + 1}">Next</a>'
    if links and number > 1:
        pager += f'<a class="pagination_previous" href="?tid=5&page={number - 1}">Back</a>'
    return page(pager, *posts)


@pytest.fixture
def site(monkeypatch):
    def answer(request):
        number = int(request.get("page", "1"))
        return Response(thread_page(number if number <= 3 else 1, **server.options))

    with closing(Server(PretendClock(START), answer)) as server:
        server.options = {}
        server.thread = f"{server.base}showthread.php?tid=5"
        monkeypatch.setattr("daemon.tools.count.threads.SystemClock", lambda: server.clock)
        yield server


def counted(*words):
    result = mafiad("count", "--json", *words)
    assert result.code == 0, result.err
    return json.loads(result.out)


def saved(folder, *contents):
    paths = [folder / f"{place}.html" for place in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_text(content)
    return paths


@pytest.mark.parametrize("opened", [1, 2, 3])
def test_any_pages_address_gives_the_whole_thread_politely(site, opened):
    count = counted(f"{site.thread}&page={opened}#pid1", "--hosts", "Hana")
    assert (count["authors"], count["hammer"]["post"]) == (NAMES, 9)
    assert (len(site.requests), (site.clock.now() - START).seconds) == (3, 2)


def test_a_late_day_costs_only_its_own_pages(site):
    assert counted(f"{site.thread}&page=3", "--from", "8")["authors"] == NAMES[7:]
    assert len(site.requests) == 1


def test_a_page_past_the_end_may_be_the_first(site):
    site.options = {"wraps": True}
    assert counted(site.thread)["authors"] == NAMES


@pytest.mark.parametrize(
    ("opened", "deleted", "authors"), [(1, 3, NAMES[:7]), (3, 2, NAMES[:4] + NAMES[7:])]
)
def test_a_page_with_only_a_deleted_post_is_read_past(site, opened, deleted, authors):
    site.options = {"deleted": deleted, "wraps": True}
    assert counted(f"{site.thread}&page={opened}")["authors"] == authors


@pytest.mark.parametrize(("opened", "cause"), [(1, "no way on from page 1 of 3"), (3, "way back")])
def test_pages_that_cannot_be_reached_are_an_error(site, opened, cause):
    site.options = {"links": False}
    result = mafiad("count", f"{site.thread}&page={opened}")
    assert (result.code, result.out, cause in result.err) == (2, "", True)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Response(page("Log in"), 403), "save its pages"),
        (Response(thread_page(2).replace('value="5"', 'value="6"')), "another thread"),
        (Response(thread_page(2).replace("pid_106", "x")), "page=2, this page is only partly"),
    ],
)
def test_a_bad_page_spoils_the_count(site, answer, cause):
    site.on("page=2", answer)
    result = mafiad("count", site.thread)
    assert (result.code, result.out, cause in result.err) == (2, "", True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            page(
                '<input name="tid" value="5"><a href="?tid=5&page=2">2</a>', MYBB.write(1, "A", "")
            ),
            "no way on from page 1 of 2",
        ),
        (page(MYBB.write(11, "Ann", "Hm")), "no way back from post 11"),
    ],
    ids=["later", "earlier"],
)
def test_a_themes_own_pager_gives_no_short_count(site, content, cause):
    site.on("tid=5", Response(content))
    result = mafiad("count", site.thread)
    assert (result.code, cause in result.err) == (2, True)


def test_xenforo_1_has_the_same_addresses_as_2(site):
    site.on("threads/", Response(page(FORUMS["xenforo1"].write(1, "Ann", "Hi"))), times=9)
    assert counted(f"{site.base}threads/game.5/")["authors"] == ["Ann"]


def test_saved_pages_in_any_order_and_one_left_out(tmp_path):
    first, second, third = saved(tmp_path, *map(thread_page, (1, 2, 3)))
    whole = counted(third, first, second)
    assert (whole["authors"], "missing" in whole) == (NAMES, False)
    assert counted(first, third)["missing"] == [[5, 7]]
    assert "not counted: 5 to 7" in mafiad("count", first, third).err
    assert "later pages" in mafiad("count", first, second).err


def phpbb_pages(_folder):
    with closing(stand_in_board()) as board:
        topic, ann = board.new_topic("By hand"), board.user("Ann")
        for _ in range(10):
            ann.post(topic, "Hm")
        return [requests.get(f"{topic}&start={start}", timeout=9).text for start in (0, 10)]


def xenforo_pages(folder):
    with closing(AsOrdinaryMember(folder)) as site:
        fill(site, 7)
        return [requests.get(f"{site.address}page-{n}", timeout=9).text for n in (1, 999)]


@pytest.mark.parametrize("first_and_last", [phpbb_pages, xenforo_pages])
def test_an_adapters_saved_pages_warn_of_later_ones(tmp_path, first_and_last):
    first, last = saved(tmp_path, *first_and_last(tmp_path))
    assert not read_saved_html("", first.read_text(), None).is_described
    assert "later pages" in mafiad("count", first).err
    for pages in [last], [first, last], [last, first]:
        result = mafiad("count", *pages)
        assert (result.code, "later pages" in result.err) == (0, False)


@pytest.mark.parametrize(
    "post",
    [
        '<div id="p1"><b>Ann</b><p class="postbody">Vote: Bob</p></div>',
        '<article data-content="post-1" data-author="Ann">Vote: Bob</article>',
    ],
    ids=["phpbb", "xenforo"],
)
def test_other_software_that_resembles_an_adapters_needs_a_description(tmp_path, post):
    result = mafiad("count", *saved(tmp_path, page(post)))
    assert (result.code, "give --description" in result.err) == (2, True)
    assert "style" not in result.err


def test_votes_go_by_time_and_authors_by_the_page(tmp_path):
    write = FORUMS["invision"].write
    posts = write(3, "Ann", "Vote: Cid"), write(1, "Ann", "Vote: Bob"), write(2, "Bob", "Hm")
    count = counted(*saved(tmp_path, page(*posts)), "--players", "Ann,Bob,Cid")
    assert [(vote["post"], vote["target"]) for vote in count["votes"]] == [
        (101, "Bob"),
        (103, "Cid"),
    ]
    assert count["authors"] == ["Ann", "Ann", "Bob"]


def test_a_style_that_hides_a_post_from_the_adapter(tmp_path):
    write = FORUMS["xenforo2"].write
    stock = write(2, "Bob", "Hm").replace(
        "<div id", '<div data-author="Bob" data-content="post-102" id'
    )
    stock = stock.replace("<time", '<span class="message-attribution-main"><time')
    stock = f'<article data-content="post-102">{stock}</article>'
    assert counted(*saved(tmp_path, page(write(1, "Ann", "Hm"), stock)))["authors"] == [
        "Ann",
        "Bob",
    ]


def test_the_manuals_examples(tmp_path):
    extending, whole = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(), re.S)
    [html] = re.findall(r"```html\n(.*?)```", MANUAL.read_text(), re.S)
    restyled = MYBB.write(1, "Ann", "<div class=said>Vote: Ann</div>").replace("largetext", "nick")
    restyled = restyled.replace("action=profile", "")
    description = tmp_path / "site.toml"
    for keys, content, votes in [(whole, html, ["Bob"]), (extending, page(restyled), [])]:
        [path] = saved(tmp_path, content)
        description.write_text(keys)
        assert mafiad("count", path).code == 2
        count = counted(path, "--description", description, "--players", "Ann,Bob")
        assert (count["authors"], [vote["target"] for vote in count["votes"]]) == (["Ann"], votes)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("[post]\nbody = 'p'\nid = 'b'", "post.author: this key is missing"),
        ("extends = 'mybb'\npost.auther = 'b'", "post.auther: this key is not known; did you mean"),
        ("extends = 'mybb'\npost.author = 'b['", 'post.author.select: "b[" is not a CSS selector'),
        ("extends = 'mybb'\npost.id = {pattern = '('}", 'post.id.pattern: "(" is not a regular'),
        ("extends = 'mybb'\npost.id = {pattern = 'x'}", "needs brackets"),
        ("extends = 'mybb'\npost.id = {atribute = 'x'}", 'did you mean "attribute"'),
        ("extends = 'mybb'\npost.body = ''", "post.body: this cannot be empty"),
        ("extends = 'mybb'\nbody.quote = 3", "body.quote: give a text"),
        ("extends = 'mybb'\nbody = 'p'", "body: give a table"),
        ("extends = 'mybb'\npost.body = '.none'", "post.body of site.toml finds no post"),
        ("extends = 'ubb'", 'extends: "ubb" is not known; give one of invision'),
        ("[post", "this is not TOML"),
    ],
)
def test_a_faulty_description(tmp_path, keys, cause):
    (tmp_path / "site.toml").write_text(keys)
    [path] = saved(tmp_path, thread_page(1))
    result = mafiad("count", path, "--description", tmp_path / "site.toml")
    assert (result.code, cause in result.err) == (2, True), result.err


@pytest.mark.parametrize(
    "kind", [AsOrdinaryMember, Discourse, MyBB, SMF], ids=["xenforo", "discourse", "mybb", "smf"]
)
def test_a_log_in_with_a_file(tmp_path, monkeypatch, kind):
    with closing(kind(tmp_path)) as site:
        monkeypatch.setattr("daemon.tools.count.threads.SystemClock", lambda: site.clock)
        site.post("Ann", "Vote: Hana")
        table = site.table()
        secret = tmp_path / (table.get("password_file") or table["api_key_file"])
        flags = ["--username", table["username"], "--password-file", secret]
        assert counted(table["thread"], *flags)["authors"] == ["Hana", "Ann"]


def test_a_log_in_with_a_variable_or_a_question(monkeypatch):
    with closing(stand_in_board()) as board:
        monkeypatch.setattr("daemon.tools.count.threads.SystemClock", lambda: board.clock)
        topic = board.new_topic("By hand")
        board.user("Ann").post(topic, "Hello")
        words = [topic, "--username", board.host]
        monkeypatch.setenv("SECRET", board.password)
        assert counted(*words, "--password-env", "SECRET")["authors"] == [board.host, "Ann"]
        assert "give --password-env or --password-file" in mafiad("count", *words).err
        assert "use --password-file" in mafiad("count", *words, "--password-env", "UNSET").err
        monkeypatch.setattr("daemon.tools.count.members.sys", Terminal)
        monkeypatch.setattr("daemon.tools.count.members.getpass", lambda _: board.password)
        assert counted(*words)["posts"] == 2
        monkeypatch.setenv("SECRET", "not the right one")
        refused = mafiad("count", *words, "--password-env", "SECRET")
        assert (refused.code, "not the right one" in refused.err) == (2, False)


class Terminal:
    class stdin:
        @staticmethod
        def isatty():
            return True


def test_a_log_in_is_not_tried_on_another_kind_of_site(site):
    result = mafiad("count", f"{site.base}topic/5-game/", "--username", "Hana")
    assert ("--username works only with" in result.err, site.requests) == (True, [])
