"""phpBB for the contract suite: the stand-in, and a real board if one is given."""

from typing import ClassVar

from adapters.clock import PretendClock
from adapters.forms.thread import read_thread
from adapters.markup.html import read_html
from tests.contract.harness import HOST, PLAYERS, Can, Seen, Site
from tests.phpbb import standin_markup as pages
from tests.phpbb.boards import START, UNSET, real_board
from tests.phpbb.standin import MAX_LENGTH, PASSWORD, PMS_A_PAGE, StandIn
from tests.web_server import HANG_UP, Response

BOT = "ModBot"
ALWAYS = 10**6
MEDDLING = (
    *(Can.RATE_LIMIT, Can.TIME_OUT, Can.LOG_OUT, Can.IDLE_THREAD, Can.IDLE_INBOX, Can.SKIP_TIME),
    *(Can.EMPTY_PAGE, Can.CAPTCHA_PAGE, Can.GUEST_PAGE, Can.REDIRECT, Can.RENAME),
)


class PhpBB(Site):
    cannot: ClassVar = {Can.MENTION: "phpBB 3.3 has no mentions"}
    bold, quote = "[b]{}[/b]", '[quote="Ann"]{}[/quote]'
    longest, page = MAX_LENGTH, PMS_A_PAGE

    def _table(self, thread, bot, password):
        secret = self.secret_file(password)
        return {"kind": "phpbb", "thread": thread, "username": bot, "password_file": secret}


class OnTheStandIn(PhpBB):
    name = "phpbb"

    def __init__(self, folder):
        super().__init__(folder)
        self.clock = PretendClock(START)
        self._board = StandIn(self.clock)
        self._server, self._bot = self._board.server, self._board.add_account(BOT, moderator=True)
        for name in (HOST, *PLAYERS):
            self._board.add_account(name)
        self._topic = self._board.add_topic(HOST, "A game")

    def table(self):
        return self._table(f"{self._board.base}viewtopic.php?t={self._topic.id}", BOT, PASSWORD)

    def post(self, author, markup):
        self._board.add_post(self._topic, author, markup)

    def message(self, author, markup, reply):
        self._board.add_pm(author, BOT, markup)

    def edit(self, post, markup):
        self._post(post).html = pages.render(markup)

    def delete(self, post):
        self._topic.posts.remove(self._post(post))

    def posts(self, thread):
        topic = self._board.topics[int(thread)]
        ours = [post for post in topic.posts if post.author is self._bot]
        return [Seen(read_html(post.html), topic.title) for post in ours]

    def inbox(self, member):
        theirs = [pm for pm in self._board.pms if pm.to.name == member]
        return [Seen(read_html(pm.html), pm.subject) for pm in theirs]

    def locked(self):
        return self._topic.locked

    def requests(self):
        return len(self._server.requests)

    def rate_limit(self, seconds):
        self._server.on("", Response("", 429, [("Retry-After", str(seconds))]))

    def redirect(self, method, status, location):
        self._server.on(method, Response("", status, [("Location", location)]))

    def rename(self, member, name):
        accounts = self._board.accounts
        accounts[name] = accounts.pop(member)
        accounts[name].name = name

    def lose_next_letter(self, stored):
        self._server.on("", HANG_UP, after=stored, field="message")

    def log_out(self):
        self._board.sessions.clear()

    def spoil(self, how):
        if how is Can.GUEST_PAGE:
            self._server.on("viewtopic", effect=self.log_out, times=ALWAYS)
        else:
            body = '<div class="cf-turnstile"></div>' if how is Can.CAPTCHA_PAGE else ""
            self._server.on("viewtopic", Response(pages.page(self._bot, body)), times=ALWAYS)

    def close(self):
        self._server.close()

    def _post(self, id_):
        return next(post for post in self._topic.posts if str(post.id) == id_)


class OnARealBoard(PhpBB):
    name = "phpbb-real"
    cannot: ClassVar = PhpBB.cannot | dict.fromkeys(MEDDLING, "a test has no hand in a real board")

    def __init__(self, folder):
        super().__init__(folder)
        self._board = board = real_board()
        self.clock, self.host, self.players = board.clock, board.host, board.players[:5]
        for name in (board.bot, self.host, *self.players[:3]):
            board.user(name).clear_inbox()
        self._topic = board.new_topic("A game")

    def table(self):
        return self._table(self._topic, self._board.bot, self._board.password)

    def post(self, author, markup):
        self._board.user(author).post(self._topic, markup)

    def message(self, author, markup, reply):
        self._board.user(author).pm(self._board.bot, "Hello", markup)

    def edit(self, post, markup):
        self._board.user(self.players[0]).edit(post, markup)

    def delete(self, post):
        """A member may delete only a topic's last post."""
        self._board.user(self._board.bot).delete(post)

    def posts(self, thread):
        batch = read_thread(self._board.user(self.host).pages, thread, "", None, False)
        ours = [one for one in batch.messages if one.author.name == self._board.bot]
        return [Seen(one.runs, one.subject) for one in ours]

    def inbox(self, member):
        return [Seen(pm.runs, pm.subject) for pm in self._board.user(member).private_messages()]

    def locked(self):
        return self._board.user(self.host).locked(self._topic)

    def close(self):
        self._board.close()


SITES = [OnTheStandIn] if UNSET else [OnTheStandIn, OnARealBoard]
