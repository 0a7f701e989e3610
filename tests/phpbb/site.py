"""phpBB for the contract suite: the stand-in, and a real board if one is given."""

from typing import ClassVar

from adapters.clock import PretendClock
from adapters.html import read_html
from tests.contract.harness import HOST, PLAYERS, Can, Seen, Site
from tests.phpbb import standin_markup as pages
from tests.phpbb.boards import START
from tests.phpbb.standin import MAX_LENGTH, PASSWORD, PMS_A_PAGE, StandIn
from tests.phpbb.standin_server import HANG_UP, Response

BOT = "ModBot"
ALWAYS = 10**6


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


SITES = [OnTheStandIn]
