"""The guest's channel: what it fetches, how politely, and whom it takes a post to be from."""

from contextlib import closing
from datetime import timedelta

import pytest

from adapters.channel import Refused, Unavailable, Wait
from daemon.config.game_file import from_keys
from parsing.message import plain_text
from tests.guest.board import game_keys


class Reader:
    def __init__(self, board, folder, **keys):
        route = from_keys(game_keys(board, folder, **keys), folder / "game.toml").forum
        self.board, self.thread = board, route.section.thread_id()
        self.channel = route.connect(board.clock)
        self.cursor, self.since, self.seen = "", None, {}

    def read(self, thorough=False, wait=60):
        """Return the texts of the new posts."""
        self.board.clock.sleep(wait)
        self.board.requests.clear()
        self.batch = self.channel.read_thread(self.thread, self.cursor, self.since, thorough)
        self.cursor, self.since = self.batch.cursor, self.since or self.batch.as_of
        new = [post for post in self.batch.messages if post.id not in self.seen]
        self.seen |= {post.id: post for post in new}
        return [plain_text(post.runs).strip() for post in new]

    def close(self):
        self.channel.close()


@pytest.fixture
def reader(board, tmp_path):
    with closing(Reader(board, tmp_path)) as reader:
        yield reader


def fill(board, count):
    return [board.post("Ann", f"post {board.made + 1}")["text"] for _ in range(count)]


def test_an_idle_poll_is_one_conditional_request_that_says_who_asks(board, reader):
    texts = fill(board, 9)
    assert reader.read() == ["Welcome!", *texts]
    assert reader.read() == []
    [(path, status, agent)] = board.requests
    assert (path, status) == ("/forum/thread?page=3", 304)
    assert agent.startswith("mafiad/")
    assert "bot" in agent
    assert board.clock.now() - reader.batch.as_of < timedelta(seconds=5)


@pytest.mark.parametrize("oddity", ["", "repeats_first", "always_links_on"])
@pytest.mark.parametrize("deleted", [0, 1, 6])
def test_no_post_is_lost_or_doubled_as_the_pages_shift_and_wrap(board, reader, oddity, deleted):
    if oddity:
        setattr(board, oddity, True)
    reader.read()
    texts = fill(board, 12)  # the last page has one post
    assert reader.read() == texts
    gone = [str(board.posts.pop(5)["id"]) for _ in range(deleted)]
    assert reader.read() == []
    assert list(reader.batch.gone) == gone
    texts = fill(board, 5)
    assert reader.read() == texts


def test_a_post_that_slips_to_an_earlier_page_is_found(board, reader):
    fill(board, 8)
    reader.read()
    del board.posts[1:4]
    texts = fill(board, 4)
    assert reader.read() == texts


def test_a_thread_with_the_newest_first_is_refused(board, reader):
    fill(board, 6)
    board.posts.reverse()
    with pytest.raises(Refused, match="newest posts first"):
        reader.read()


def test_any_page_will_do_as_the_address(board, tmp_path):
    fill(board, 9)
    thread = board.address.replace("page=1", "page=2")
    with closing(Reader(board, tmp_path, forum={"thread": thread})) as reader:
        assert len(reader.read()) == 10


def test_a_sweep_leaves_out_the_pages_from_before_the_game(board, reader):
    fill(board, 16)
    reader.read()
    reader.read(thorough=True)
    assert [path for path, *_ in board.requests] == ["/forum/thread?page=4", "/forum/thread?page=5"]


def test_an_undated_post_is_as_old_as_it_can_be_and_a_cache_holds_the_time_back(board, reader):
    reader.read()
    before = reader.batch.as_of
    post = board.post("Ann", "Hello")
    board.headers = {"Age": "40"}
    reader.read()
    assert reader.batch.undated
    assert reader.seen[str(post["id"])].time == before
    assert reader.batch.as_of < board.clock.now() - timedelta(seconds=40)


@pytest.mark.parametrize(
    ("failure", "error", "asked_in_minutes"),
    [
        ((429, {"Retry-After": "300"}), Wait, [1, 6]),
        ((503, {"Retry-After": "3600"}), Unavailable, [1]),
        ((503, {}), Unavailable, [1, 2, 4, 8]),
    ],
)
def test_it_backs_off(board, reader, failure, error, asked_in_minutes):
    reader.read()
    board.failure = failure
    asked = []
    for minute in range(1, 11):
        with pytest.raises(error if minute == 1 else (Wait, Unavailable)):
            reader.read()
        asked += [minute] * len(board.requests)
    assert asked == asked_in_minutes
    board.failure = None
    assert reader.read(wait=3600) == []


def test_robots_txt_is_obeyed_unless_the_staff_agree(board, reader, tmp_path):
    board.robots = "User-agent: *\nDisallow: /*page="
    with pytest.raises(Refused, match="ignore_robots"):
        reader.read()
    assert [path for path, *_ in board.requests] == ["/robots.txt"]
    with closing(Reader(board, tmp_path, forum={"ignore_robots": True})) as allowed:
        assert allowed.read() == ["Welcome!"]


def test_a_crawl_delay_stands_between_pages(board, reader):
    board.robots = "User-agent: mafiad\nCrawl-delay: 10"
    fill(board, 9)
    began = board.clock.now()
    reader.read(wait=0)
    assert board.clock.now() - began == timedelta(seconds=20)


def test_a_name_stays_with_the_account_that_first_had_it(board, reader):
    first = board.post("Ann", "one")
    reader.read()
    first["author"] = "Annette"
    board.post("Annette", "renamed", account=first["account"])
    board.post("Ann", "took the name", account=99)
    board.post("Ann", "not logged in", account="")
    reader.read()
    is_ann = [post.author.id == reader.channel.look_up("ANN").id for post in reader.seen.values()]
    assert is_ann == [False, True, True, False, False]


def test_without_ids_a_name_is_enough_and_check_says_so(board, reader):
    board.shows_accounts = False
    reader.read()
    assert reader.batch.messages[0].author == reader.channel.look_up("Hana")
    assert "by name alone" in reader.channel.check(reader.thread)[-1].text


def test_a_reply_that_mybb_merges_is_a_post_of_its_own(board, tmp_path):
    post = board.post("Ann", "Vote: Bob")
    with closing(Reader(board, tmp_path, software="MyBB")) as reader:
        reader.read()
        for text in ("Vote: Cid", "Vote: Dee"):
            post["text"] = f"Oh. {post['text']}"  # an edit between the same two polls
            board.merge(post, text)
            assert reader.read() == [text]
        board.post("Bob", "Hello")
        reader.read()
        board.merge(post, "Vote: Bob")  # only an edit, now
        assert reader.read() == []
        board.merge(board.post("Hana", "A count"), "approve")
        assert reader.read() == ["A count", "approve"]


@pytest.mark.parametrize("deleted", [1, 4])
def test_a_page_with_only_the_stubs_of_deleted_posts_is_read_past(board, reader, deleted):
    fill(board, 3 + deleted)
    reader.read()
    for post in board.posts[4:]:
        post["deleted"] = True
    assert (reader.read(), len(reader.batch.gone)) == ([], deleted)
    assert reader.read() == []
    assert fill(board, 1) == reader.read()


def test_a_stored_cursor_is_still_read(board, reader):
    fill(board, 5)
    page = f'{{"address":"{board.address[:-1]}2","ids":["5"],"position":5,"newest":null}}'
    source = f'{{"pages":[{page}],"opening":["1","2"],"as_of":"2027-01-04T12:00:00Z"}}'
    reader.cursor = '{"source":"' + source.replace('"', '\\"') + '","accounts":{"2":"name:old"}}'
    reader.since = board.clock.now()
    assert reader.read() == ["post 5", "post 6"]
    assert reader.batch.messages[0].author.id == "name:old"
