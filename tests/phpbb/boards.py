"""The `board` fixture: a stand-in or a real phpBB, with scripted members, behind one interface."""

import os
from datetime import UTC, datetime
from urllib.parse import urljoin

import pytest

from adapters.channel import Wait
from adapters.clock import PretendClock, SystemClock
from adapters.forms.folders import Listing
from adapters.forms.session import Account, Denied, PageKind
from adapters.forms.thread import read_thread
from adapters.phpbb import PhpBB, locate
from adapters.phpbb.board import PhpBBBoard
from adapters.phpbb.folders import read_private_message
from adapters.phpbb.pages import CONFIRM_FORM, POST_FORM, classify, reason
from parsing.message import plain_text
from tests.phpbb.standin import PASSWORD, StandIn

PREFIX = "MAFIAD_TEST_PHPBB_"
SETTINGS = ("URL", "FORUM", "BOT", "PLAIN_BOT", "HOST", "PLAYERS", "PASSWORD")
UNSET = [PREFIX + name for name in SETTINGS if not os.environ.get(PREFIX + name)]
PLAYERS = ["Ann", "Bob", "Cid the Kid", "O'Dee", "Eve & Co", "Fay", "Gus", "Hal", "Ivy"]
START = datetime(2027, 1, 4, 12, tzinfo=UTC)
TRIES = 40
PAUSE = 2


class TopicLocked(Exception):
    """A member tried to post in a locked topic."""


class Member:
    """Someone at a browser, whose BBCode goes to the board as typed."""

    def __init__(self, board, name):
        self.name = name
        self._board = board
        self.pages = PhpBBBoard(Account(board.base, name, board.password, board.clock))
        self.session = self.pages.session

    def new_topic(self, title):
        query = {"mode": "post", "f": self._board.forum}
        page = self._write("posting.php", query, subject=title, message="Welcome.")
        return urljoin(self._board.base, page.location)

    def post(self, topic_url, bbcode):
        try:
            self._write("posting.php", {"mode": "reply", "t": locate(topic_url)[1]}, message=bbcode)
        except Denied as denial:
            if self.locked(topic_url):
                raise TopicLocked(f"{self.name} cannot post: the topic is locked") from denial
            raise

    def edit(self, post, bbcode):
        self._write("posting.php", {"mode": "edit", "p": post}, message=bbcode)

    def delete(self, post, for_good=True):
        form = self.session.get("posting.php", {"mode": "delete", "p": post}).form(CONFIRM_FORM)
        form.set("delete_permanent", *["1"] * for_good)
        assert classify(self.session.submit(form, "confirm")) is PageKind.DONE

    def pm(self, to_name, subject, bbcode):
        to = {f"address_list[u][{self.pages.look_up(to_name).id}]": "to"}
        self._write(
            "ucp.php", {"i": "pm", "mode": "compose"}, subject=subject, message=bbcode, **to
        )

    def inbox(self):
        return [plain_text(message.runs) for message in self.private_messages()]

    def private_messages(self):
        pages = [self._inbox_page()]
        while pages[-1].has_next:
            pages.append(self._inbox_page(len(pages) * len(pages[0].rows)))
        ids = sorted(row.id for page in pages for row in page.rows if not row.withdrawn)
        return [self._read_pm(id_) for id_ in ids]

    def clear_inbox(self):
        while (top := self._inbox_page()).rows or top.release_link:
            if not top.rows:
                self.session.get(top.release_link)
                continue
            self.pages.delete_private(top, [row.id for row in top.rows])

    def read(self, topic_url):
        batch = read_thread(self.pages, locate(topic_url)[1], "", None, thorough=False)
        return [(message.author.name, plain_text(message.runs)) for message in batch.messages]

    def locked(self, topic_url):
        return self.pages.thread_page(locate(topic_url)[1], 1).locked

    def _inbox_page(self, start=0):
        return self.pages.folder_page(Listing("inbox", start=start))

    def _read_pm(self, id_):
        page = self.session.get("ucp.php", {"i": "pm", "mode": "view", "p": id_})
        return read_private_message(page, id_)

    def _write(self, script, query, **fields):
        for _ in range(TRIES):
            form = self.session.get(script, query).form(POST_FORM)
            for name, value in fields.items():
                form.set(name, value)
            form.remove("topic_cur_post_id")
            page = self.session.submit(form, "post")
            if classify(page) is not PageKind.FLOOD:
                break
            self._board.clock.sleep(PAUSE)
        assert classify(page) in {PageKind.REDIRECT, PageKind.DONE}, reason(page)
        return page


class Board:
    def __init__(self, clock, url, forum, bot, plain_bot, host, players, password, standin=None):
        self.clock = clock
        self.base = url.rstrip("/") + "/"
        self.forum = forum
        self.bot = bot  # moderates the forum
        self.plain_bot = plain_bot  # does not
        self.host = host
        self.players = [name.strip() for name in players.split(",")]
        self.password = password
        self.standin = standin  # None on a real board
        self._members = {}
        self._channels = []

    def user(self, name):
        if name not in self._members:
            self._members[name] = Member(self, name)
        return self._members[name]

    def new_topic(self, title):
        """The host starts it, with one post."""
        return self.user(self.host).new_topic(title)

    def channel(self, name=None, **options):
        account = Account(self.base, name or self.bot, self.password, self.clock, **options)
        self._channels.append(PhpBB(account))
        return self._channels[-1]

    def send(self, channel, letter):
        """Send as the daemon does, waiting when told to."""
        for _ in range(TRIES):
            try:
                return channel.send(letter)
            except Wait as wait:
                self.clock.sleep(wait.seconds)
        raise AssertionError("the board never stopped asking for a pause")

    def close(self):
        for member in self._members.values():
            member.session.site.close()
        for channel in self._channels:
            channel.close()
        if self.standin:
            self.standin.server.close()


def stand_in_board(tls=None):
    standin = StandIn(PretendClock(START), tls)
    standin.add_account("ModBot", moderator=True)
    for name in ("PlainBot", "Hana", *PLAYERS):
        standin.add_account(name)
    accounts = ("ModBot", "PlainBot", "Hana", ",".join(PLAYERS), PASSWORD)
    return Board(standin.clock, standin.base, "2", *accounts, standin)


def real_board():
    if UNSET:
        pytest.skip(f"no real phpBB board: {UNSET[0]} is not set (see docs/phpbb.md)")
    return Board(SystemClock(), *(os.environ[PREFIX + name] for name in SETTINGS))


@pytest.fixture(params=["stand-in", "real"])
def board(request):
    board = stand_in_board() if request.param == "stand-in" else real_board()
    yield board
    board.close()
