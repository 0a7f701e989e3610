"""MyBB for the contract suite: the stand-in, and a real board if one is given."""

import re
from datetime import UTC, datetime
from typing import ClassVar

from adapters.clock import PretendClock
from adapters.markup.html import read_html
from tests.contract.harness import HOST, PLAYERS, Can, Seen, Site
from tests.mybb import standin_markup as html
from tests.mybb.real import CLOCK, UNSET, member, real_board
from tests.mybb.standin import StandIn
from tests.mybb.standin_state import DELETED, INBOX, MAX_LENGTH, PASSWORD, POSTS_A_PAGE
from tests.web_server import HANG_UP, Response

BOT = "ModBot"
START = datetime(2027, 1, 4, 12, tzinfo=UTC)
ALWAYS = 10**6
MEDDLING = (
    *(Can.RATE_LIMIT, Can.TIME_OUT, Can.LOG_OUT, Can.IDLE_THREAD, Can.IDLE_INBOX, Can.SKIP_TIME),
    *(Can.EMPTY_PAGE, Can.CAPTCHA_PAGE, Can.GUEST_PAGE, Can.REDIRECT, Can.RENAME),
)
MERGED_AT = re.compile(r'(?:<br ?/>\s*)?<hr class="mycode_hr" ?/>(?!</div>)')


def letters_in(post, title):
    """A reader takes each piece of a merged post for a letter."""
    return [Seen(read_html(piece), title) for piece in MERGED_AT.split(post)]


class MyBB(Site):
    cannot: ClassVar = {Can.MENTION: "MyBB 1.8 has no mentions"}
    bold, quote = "[b]{}[/b]", '[quote="Ann"]{}[/quote]'
    longest, page, private_step = MAX_LENGTH, POSTS_A_PAGE, 60

    def _table(self, thread, bot, password):
        secret = self.secret_file(password)
        return {"kind": "mybb", "thread": thread, "username": bot, "password_file": secret}


class OnTheStandIn(MyBB):
    name = "mybb"

    def __init__(self, folder):
        super().__init__(folder)
        self.clock = PretendClock(START)
        self.board = StandIn(self.clock)
        self.server, self.account = self.board.server, self.board.add_account(BOT, moderator=True)
        for name in (HOST, *PLAYERS):
            self.board.add_account(name)
        self.thread = self.board.add_thread(HOST, "A game")

    def table(self):
        return self._table(f"{self.board.base}showthread.php?tid={self.thread.id}", BOT, PASSWORD)

    def post(self, author, markup):
        return self.board.add_post(self.thread, author, markup)

    def message(self, author, markup, reply):
        self.board.add_pm(author, BOT, markup)

    def edit(self, post, markup):
        self.board.edit(self._post(post), markup)

    def delete(self, post):
        self._post(post).state = DELETED

    def posts(self, thread):
        thread = self.board.threads[int(thread)]
        ours = [html.render(p.source, p.smilies) for p in thread.posts if p.author is self.account]
        return [letter for post in ours for letter in letters_in(post, thread.title)]

    def inbox(self, member):
        theirs = self.board.pms_of(self.board.accounts[member], INBOX)
        return [Seen(read_html(html.render(pm.source, pm.smilies)), pm.subject) for pm in theirs]

    def locked(self):
        return self.thread.closed

    def requests(self):
        return len(self.server.requests)

    def rate_limit(self, seconds):
        self.server.on("", Response("", 429, [("Retry-After", str(seconds))]))

    def redirect(self, method, status, location):
        self.server.on(method, Response("", status, [("Location", location)]))

    def rename(self, member, name):
        accounts = self.board.accounts
        accounts[name] = accounts.pop(member)
        accounts[name].name = name

    def lose_next_letter(self, stored):
        self.server.on("", HANG_UP, after=stored, field="message")

    def log_out(self):
        self.board.sessions.clear()

    def spoil(self, how):
        if how is Can.GUEST_PAGE:
            self.server.on("showthread", effect=self.log_out, times=ALWAYS)
        else:
            body = '<div class="cf-turnstile"></div>' if how is Can.CAPTCHA_PAGE else ""
            self.server.on(
                "showthread", Response(self.board.page(self.account, body)), times=ALWAYS
            )

    def close(self):
        self.server.close()

    def _post(self, id_):
        return next(post for post in self.thread.posts if str(post.id) == id_)


class OnARealBoard(MyBB):
    name = "mybb-real"
    cannot: ClassVar = MyBB.cannot | dict.fromkeys(MEDDLING, "a test has no hand in a real board")

    def __init__(self, folder):
        super().__init__(folder)
        self._board = board = real_board()
        self.clock, self.host, self.players = CLOCK, board.host, board.players[:5]
        for name in (board.bot, self.host, *self.players[:3]):
            member(name).empty_folders()
        self._thread = member(self.host).new_thread("A game")

    def table(self):
        board = self._board
        return self._table(board.address(self._thread), board.bot, board.password)

    def post(self, author, markup):
        member(author).post(self._thread, markup)

    def message(self, author, markup, reply):
        member(author).pm(self._board.bot, markup)

    def edit(self, post, markup):
        member(self.players[0]).edit(post, markup)

    def delete(self, post):
        member(self._board.bot).delete(post)

    def posts(self, thread):
        ours = member(self.host).posts_by(self._board.bot, thread)
        return [letter for post, title in ours for letter in letters_in(post, title)]

    def inbox(self, name):
        return member(name).inbox()

    def locked(self):
        return member(self.players[0]).is_locked(self._thread)

    def close(self):
        """The members stay logged in for the next test."""


SITES = [OnTheStandIn] if UNSET else [OnTheStandIn, OnARealBoard]
