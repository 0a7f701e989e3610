"""SMF for the contract suite: the stand-in, and a real forum if one is given."""

import re
from typing import ClassVar

from adapters.clock import PretendClock, SystemClock
from adapters.markup.html import read_html
from adapters.smf import locate
from tests.contract.harness import HOST, PLAYERS, Can, Seen, Site
from tests.phpbb.site import ALWAYS, MEDDLING
from tests.scenes import START
from tests.smf import real
from tests.smf import standin_markup as pages
from tests.smf.standin import MAX_LENGTH, PAGE, PASSWORD, StandIn
from tests.web_server import HANG_UP, Response

BOT = "ModBot"


class SMF(Site):
    bold, quote = "[b]{}[/b]", "[quote author=Ann link=msg=1 date=1798694400]\n{}\n[/quote]\n"
    longest, page = MAX_LENGTH, PAGE

    def _table(self, thread, bot, password):
        secret = self.secret_file(password)
        return {"kind": "smf", "thread": thread, "username": bot, "password_file": secret}


class OnTheStandIn(SMF):
    name = "smf"

    def __init__(self, folder):
        super().__init__(folder)
        self.clock = PretendClock(START)
        self.forum = StandIn(self.clock)
        self.server, self.bot = self.forum.server, self.forum.add_account(BOT, moderator=True)
        for name in (HOST, *PLAYERS):
            self.forum.add_account(name)
        self.topic = self.forum.add_topic(HOST, "A game")

    def table(self):
        return self._table(f"{self.forum.base}index.php?topic={self.topic.id}.0", BOT, PASSWORD)

    def post(self, author, markup):
        return self.forum.add_post(self.topic, author, markup)

    def message(self, author, markup, reply):
        return self.forum.add_pm(author, BOT, markup)

    def edit(self, post, markup):
        self._post(post).rewrite(markup)

    def delete(self, post):
        self.topic.posts.remove(self._post(post))

    def posts(self, thread):
        posts = self.forum.topics[int(thread)].posts
        return [Seen(read_html(one.html), one.subject) for one in posts if one.author is self.bot]

    def inbox(self, member):
        theirs = self.forum.inbox(self.forum.accounts[member])
        return [Seen(read_html(pm.html), pm.subject) for pm in theirs]

    def locked(self):
        return self.topic.locked

    def mentioned(self):
        html = "".join(post.html for post in self.topic.posts if post.author is self.bot)
        return set(re.findall(r'class="mention">@(\w+)', html))

    def requests(self):
        return len(self.server.requests)

    def rate_limit(self, seconds):
        self.server.on("", Response("", 429, [("Retry-After", str(seconds))]))

    def redirect(self, method, status, location):
        self.server.on(method, Response("", status, [("Location", location)]))

    def rename(self, member, name):
        accounts = self.forum.accounts
        accounts[name] = accounts.pop(member)
        accounts[name].name = name

    def lose_next_letter(self, stored):
        self.server.on("", HANG_UP, after=stored, field="message")

    def log_out(self):
        self.forum.sessions.clear()

    def spoil(self, how):
        if how is Can.GUEST_PAGE:
            self.server.on("topic=", effect=self.log_out, times=ALWAYS)
        else:
            challenge = '<div class="cf-turnstile"></div>'
            page = challenge if how is Can.CAPTCHA_PAGE else pages.page(self.bot, "1", "")
            self.server.on("topic=", Response(page), times=ALWAYS)

    def close(self):
        self.server.close()

    def _post(self, id_):
        return next(post for post in self.topic.posts if str(post.id) == id_)


class OnARealForum(SMF):
    name = "smf-real"
    cannot: ClassVar = dict.fromkeys(MEDDLING, "a test has no hand in a real forum")

    def __init__(self, folder):
        super().__init__(folder)
        self.clock, self.host, self._bot = SystemClock(), real.setting("HOST"), real.setting("BOT")
        self.nine = [name.strip() for name in real.setting("PLAYERS").split(",")]
        self.players = self.nine[:5]
        self._host = real.member(self.host)
        for name in (self._bot, self.host, *self.nine):
            real.member(name).clear_inbox()
        query = f"action=post;board={real.setting('BOARD')}.0"
        self._address = self._host.write(query, subject="A game", message="Welcome.", goback="1")
        self.thread = locate(self._address)[1]

    def table(self):
        return self._table(self._address, self._bot, real.setting("PASSWORD"))

    def post(self, author, markup):
        real.member(author).write(f"action=post;topic={self.thread}.0", message=markup)

    def message(self, author, markup, reply):
        sender, query = real.member(author), "action=pm;sa=send"
        if reply and (letters := sender.private_messages()):
            query += f";f=inbox;pmsg={letters[-1].id}"
        sender.write(query, to=f'"{self._bot}"', subject="Hello", message=markup)

    def edit(self, post, markup):
        query = f"action=post;msg={post};topic={self.thread}.0"
        real.member(self.players[0]).write(query, message=markup)

    def delete(self, post):
        real.member(self._bot).delete_post(self.thread, post)

    def posts(self, thread):
        ours = [one for one in self._host.posts(thread) if one.author.name == self._bot]
        return [Seen(one.runs, one.subject) for one in ours]

    def inbox(self, member):
        return [Seen(one.runs, one.subject) for one in real.member(member).private_messages()]

    def locked(self):
        return self._host.thread_page(self.thread, 1).locked

    def mentioned(self):
        page = self._host.thread_page(self.thread, 1).response
        return {link.get_text() for link in page.soup.select("a.mention")}

    def close(self):
        """The members stay logged in for the next test."""


SITES = [OnTheStandIn] if real.UNSET else [OnTheStandIn, OnARealForum]
