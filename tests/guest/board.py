"""A stand-in for a forum of no known software, and a game that follows it as a guest."""

import re
from datetime import timedelta
from html import escape
from zlib import crc32

from adapters.clock import PretendClock
from daemon.config.game_file import from_keys
from daemon.service.loop import Daemon
from daemon.storage.noticeboard import Noticeboard
from daemon.storage.store import Store
from tests.scenes import START
from tests.web_server import Response, Server

PLAYERS = ["Ann", "Bob", "Cid", "Dee", "Evelyn"]
DESCRIPTION = """
name = "{name}"
page = {{ next = "a.next", previous = "a.back" }}
[post]
select = "article"
id = {{ attribute = "data-id" }}
author = ".by"
account = {{ select = ".by", attribute = "data-user" }}
time = {{ attribute = "data-time" }}
link = {{ select = ".link", attribute = "href" }}
body = ".text"
deleted = ".gone"
"""


class Board:
    """Has four posts to a page, and shows page 1 past the end, as MyBB does."""

    def __init__(self):
        self.clock = PretendClock(START)
        self.server = Server(self.clock, self._answer)
        self.address = f"{self.server.base}thread?page=1"
        self.reset()

    def reset(self):
        self.posts, self.made, self.accounts, self.requests = [], 0, {}, []
        self.shows_times = self.repeats_first = self.always_links_on = False
        self.shows_accounts = True
        self.robots, self.failure, self.headers = "", None, {}
        self.post("Hana", "Welcome!")

    def post(self, author, text, account=None):
        if account is None:
            account = self.accounts.setdefault(author, len(self.accounts) + 1)
        self.made += 1
        post = {"id": self.made, "author": author, "account": account, "text": text}
        self.posts.append(post | {"time": int(self.clock.now().timestamp())})
        return self.posts[-1]

    def page(self, number):
        last = (len(self.posts) + 3) // 4
        number = number if number <= last else 1
        posts = self.posts[4 * number - 4 : 4 * number]
        html = "".join(map(self._html, self.posts[: self.repeats_first and number > 1] + posts))
        if number > 1:
            html += f'<a class="back" href="?page={number - 1}">Back</a>'
        if number < last or self.always_links_on:
            html += f'<a class="next" href="?page={number + 1}">Next</a>'
        return f'<html><head><meta charset="utf-8"></head><body>{html}</body></html>'

    def merge(self, post, text):
        post.update(text=f"{post['text']}\n[hr]\n{text}", edited="Last modified today")

    def _html(self, post):
        if post.get("deleted"):
            return f'<article class="gone" data-id="{post["id"]}">Deleted.</article>'
        time = f' data-time="{post["time"]}"' if self.shows_times else ""
        user = f' data-user="{post["account"]}"' if self.shows_accounts else ""
        text = re.sub(r"\[(/?[bi])\]", r"<\1>", escape(post["text"]))
        text = re.sub(r"\[/?(color|url)\b[^]]*\]", "", text).replace("\n", "<br>")
        text = text.replace("[hr]", "<hr>")
        mark = f'<p id="edited_by_{post["id"]}">{post.get("edited", "")}</p>'
        return (
            f'<article data-id="{post["id"]}"{time}><p class="by"{user}>{post["author"]}</p>'
            f'<a class="link" href="?post={post["id"]}"></a>'
            f'<div class="text">{text}</div>{mark}</article>'
        )

    def _answer(self, request):
        status, headers, body = 200, dict(self.headers), self.robots
        if request.script != "robots.txt":
            body = self.page(int(request.get("page")))
            headers["ETag"] = f'"{crc32(body.encode())}"'
            if request.headers["If-None-Match"] == headers["ETag"]:
                status, body = 304, ""
            if self.failure:
                (status, headers), body = self.failure, ""
        self.requests.append((request.target, status, request.headers["User-Agent"]))
        return Response(body, status, list(headers.items()))


def game_keys(board, folder, software="Stand-in", forum=(), mail=None, **keys):
    (folder / "site.toml").write_text(DESCRIPTION.format(name=software))
    table = {"kind": "guest", "thread": board.address, "description": "site.toml"} | dict(forum)
    return {
        "name": "Harbour",
        "mode": "assistant",
        "hosts": ["Hana"],
        "players": PLAYERS,
        "page": "public/game.html",
        "day": {"length": "24h"},
        "channels": {"forum": table} | ({"mail": mail} if mail else {}),
    } | keys


class Following:
    """The real daemon, with a guest's game."""

    def __init__(self, clock, folder, keys):
        self.clock, self.store = clock, Store()
        self.file = from_keys(keys, folder / "game.toml")
        self.restart()
        self.run()

    def restart(self):
        self.daemon = Daemon(self.store, self.clock, lambda route: route.connect(self.clock))
        self.game = self.daemon.add(self.file).game

    def run(self, **wait):
        self.clock.time += timedelta(**wait or {"minutes": 1})
        self.daemon.settle()
        assert not self.daemon.failing

    def run_until(self, **before_deadline):
        self.run(
            seconds=(
                self.phase.deadline - self.clock.now() - timedelta(**before_deadline)
            ).total_seconds()
        )

    @property
    def phase(self):
        return self.game.public.phase

    @property
    def dead(self):
        return [self.game.public.names[slot] for slot in self.game.public.flips]

    @property
    def votes(self):
        names = self.game.public.names
        return {names[one]: names[other] for one, other in self.phase.ballots["main"].votes.items()}

    @property
    def told(self):
        """What the hosts have lately been told, without its escapes and links."""
        notices = Noticeboard(self.game.notes).latest()
        text = "\n".join(notice.text for notice in notices).replace("\\", "")
        return re.sub(r"\[(post \d+)\]\(<.*?>\)", r"\1", text)

    @property
    def paste(self):
        return next(one.paste for one in Noticeboard(self.game.notes).latest() if one.paste)
