"""Reddit for the contract suite. praw takes its servers from the thread's address: the stand-in."""

import json
from typing import ClassVar

from adapters.clock import PretendClock
from adapters.markup.html import read_html
from daemon.config.channels import read_route
from daemon.config.channels.place import Place
from tests.contract.harness import HOST, PLAYERS, Can, Seen, Site
from tests.phpbb.boards import START
from tests.reddit import standin
from tests.reddit.standin import BOT, CHAT, StandIn
from tests.reddit.standin_things import MENTION, listing
from tests.web_server import HANG_UP, Response

ALWAYS = 10**6


class Reddit(Site):
    name = "reddit"
    cannot: ClassVar = {Can.RENAME: "an account keeps its name for good"}
    longest, page = standin.LONGEST, standin.PAGE

    def __init__(self, folder):
        super().__init__(folder)
        self.clock = PretendClock(START)
        self.reddit = StandIn(self.clock, (HOST, *PLAYERS))
        self.server = self.reddit.server
        self.thread = self.reddit.add("t3", HOST, "Welcome to the game.", subject="A game")

    def table(self):
        return {
            "kind": "reddit",
            "thread": self.reddit.address(self.thread),
            "username": BOT,
            "password_file": self.secret_file(standin.PASSWORD),
            "client_id": standin.CLIENT_ID,
            "client_secret_file": self.secret_file(standin.CLIENT_SECRET),
        }

    def connect(self, read_only=False, **keys):
        route = read_route(Place(self.folder / "game.toml", "game", "forum"), self.table() | keys)
        return route.connect(self.clock, read_only)

    def post(self, author, markup):
        return self.reddit.comment(self.thread, author, markup)

    def message(self, author, markup, reply):
        return self.reddit.add("t4", author, markup, subject="re: news" if reply else CHAT, to=BOT)

    def edit(self, post, markup):
        self.reddit.items[post].write(markup)

    def delete(self, post):
        self.reddit.items[post].deleted = True

    def posts(self, thread):
        post = self.reddit.items[f"t3_{thread}"]
        ours = [one for one in (post, *post.replies) if one.author == BOT]
        return [Seen(read_html(one.html), post.subject) for one in ours]

    def inbox(self, member):
        theirs = [one for one in self.reddit.all("t4", BOT) if one.to == member]
        return [Seen(read_html(one.html), one.subject) for one in theirs]

    def move_to(self, thread):
        self.thread = self.reddit.items[f"t3_{thread}"]

    def locked(self):
        return self.thread.locked

    def mentioned(self):
        return {name for one in self.reddit.all("t1", BOT) for name in MENTION.findall(one.text)}

    def requests(self):
        return len(self.server.requests)

    def rate_limit(self, seconds):
        self.server.on("", Response("", 429, [("Retry-After", str(seconds))]))

    def redirect(self, method, status, location):
        self.server.on(method, Response("", status, [("Location", location)]))

    def lose_next_letter(self, stored):
        self.server.on("POST", HANG_UP, after=stored, field="text")

    def log_out(self):
        self.reddit.tokens.clear()

    def spoil(self, how):
        if how is Can.GUEST_PAGE:
            self.server.on("comments", effect=self.log_out, times=ALWAYS)
        else:
            body = "<p>Prove your humanity" if how is Can.CAPTCHA_PAGE else json.dumps(listing([]))
            self.server.on("comments", Response(body), times=ALWAYS)

    def close(self):
        self.server.close()


SITES = [Reddit]
