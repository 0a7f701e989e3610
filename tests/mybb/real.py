"""Members at their browsers on a real MyBB, which the variables in docs/mybb.md describe."""

import os
import re
from dataclasses import dataclass
from functools import cache

import pytest

from adapters.clock import SystemClock
from adapters.forms.session import Account, PageKind
from adapters.markup.html import read_html
from adapters.mybb.addresses import THREAD, id_in
from adapters.mybb.board import EDITOR, MyBBBoard
from tests.contract.harness import Seen

PREFIX = "MAFIAD_TEST_MYBB_"
SETTINGS = ("URL", "FORUM", "BOT", "HOST", "PLAYERS", "PASSWORD")
UNSET = [PREFIX + name for name in SETTINGS if not os.environ.get(PREFIX + name)]
CLOCK = SystemClock()


@dataclass(frozen=True)
class RealBoard:
    base: str
    forum: str
    bot: str
    host: str
    players: tuple[str, ...]
    password: str

    def address(self, thread):
        return f"{self.base}showthread.php?tid={thread}"


def real_board():
    if UNSET:
        pytest.skip(f"no real MyBB board: {UNSET[0]} is not set (see docs/mybb.md)")
    url, forum, bot, host, players, password = (os.environ[PREFIX + name] for name in SETTINGS)
    names = tuple(name.strip() for name in players.split(","))
    return RealBoard(url.rstrip("/") + "/", forum, bot, host, names, password)


class Member:
    """Borrows the adapter's log-in, and reads pages by itself."""

    def __init__(self, name):
        real = real_board()
        self.name, self._forum = name, real.forum
        self._board = MyBBBoard(Account(real.base, name, real.password, CLOCK))
        self._session = self._board.session

    def new_thread(self, title):
        """The board refuses a thread that is just like a recent one."""
        text = f"Welcome, at {CLOCK.now()}."
        answer = self._write(f"newthread.php?fid={self._forum}", subject=title, message=text)
        return id_in(answer.location or re.search('URL=([^"]+)', answer.text)[1], THREAD)

    def post(self, thread, text):
        self._write(f"newreply.php?tid={thread}", message=text)

    def edit(self, post, text):
        self._write(f"editpost.php?pid={post}", message=text)

    def delete(self, post):
        form = self._session.form("form:has([value=deletepost])", f"editpost.php?pid={post}")
        form.set("delete", "1")
        self._session.submit(form)

    def pm(self, to, text):
        self._write("private.php?action=send", to=to, subject=f"At {CLOCK.now()}", message=text)

    def empty_folders(self):
        form = self._session.get("private.php").form("form[name=pmForm]")
        form.set("action", "do_empty")
        for folder in (1, 2, 4):
            form.set(f"empty[{folder}]", "1")
        self._session.submit(form)

    def inbox(self):
        links = [
            a for page in self._pages("private.php") for a in page.soup.select("a[class$=_pm]")
        ]
        links.sort(key=lambda link: int(link["href"].rpartition("=")[2]))
        bodies = [self._session.get(a["href"]).soup.select_one(".post_body") for a in links]
        return [
            Seen(read_html(body.decode_contents()), link.get_text())
            for link, body in zip(links, bodies, strict=True)
        ]

    def posts_by(self, name, thread):
        """Return the HTML of each of this account's posts, with the thread's title."""
        return [
            (post.select_one(".post_body").decode_contents(), page.soup.title.get_text())
            for page in self._pages(f"showthread.php?tid={thread}")
            for post in page.soup.select(".post:has(.post_body):not(.deleted_post)")
            if post.select_one(".author_information .largetext").get_text() == name
        ]

    def is_locked(self, thread):
        """Ask this of an ordinary member."""
        return self._session.get(f"showthread.php?tid={thread}").has("a.closed_button")

    def _pages(self, address):
        while address:
            yield (page := self._session.get(address))
            address = page.link("a.pagination_next")

    def _write(self, address, **fields):
        while True:
            form = self._session.form(EDITOR, address)
            for name, value in fields.items():
                form.set(name, value)
            answer = self._session.submit(form)
            if not (pause := self._board.pause_in(answer)):
                kind = self._board.classify(answer)
                assert kind in (PageKind.DONE, PageKind.REDIRECT), self._board.reason(answer)
                return answer
            CLOCK.sleep(pause)


member = cache(Member)
