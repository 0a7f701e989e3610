"""XenForo for the contract suite: the stand-in on loopback, by its pages and by its API."""

import re
from typing import ClassVar

from adapters.markup.html import read_html
from tests.contract.harness import HOST, PLAYERS, Can, Seen, Site
from tests.web_server import HANG_UP, Response, Server
from tests.xenforo import standin_markup as markup
from tests.xenforo.standin import KEY, MAX_LENGTH, PASSWORD, PER_PAGE, Forum
from tests.xenforo.standin_api import Api
from tests.xenforo.standin_bbcode import render
from tests.xenforo.standin_pages import Pages

BOT = "ModBot"
ALWAYS = 10**6
CHALLENGE = Response("<html><title>Just a moment...</title><body>Checking your browser", 403)


class XenForo(Site):
    bold, quote = "[B]{}[/B]", '[QUOTE="Ann, post: 1, member: 2"]{}[/QUOTE]'
    longest, page = MAX_LENGTH, PER_PAGE
    version, friendly, moderator = "2.3", True, True
    secret = ("password_file", PASSWORD)

    def __init__(self, folder):
        super().__init__(folder)
        self.forum = Forum()
        self.clock, self.bot = self.forum.clock, self.forum.add_user(BOT, moderator=self.moderator)
        for name in (HOST, *PLAYERS):
            self.forum.add_user(name)
        self.thread = self.forum.add_thread(HOST, "Lighthouse Mafia")
        self.pages = Pages(self.forum, self.version, self.friendly)
        self.api = Api(self.forum, self.pages, self.bot)
        self.server = Server(self.clock, self._answer)
        self.address = self.server.base.removesuffix("/forum/") + self.pages.address(self.thread)

    def table(self):
        keys = {"kind": "xenforo", "thread": self.address, "username": BOT}
        return keys | {self.secret[0]: self.secret_file(self.secret[1])}

    def post(self, author, markup, state="visible"):
        return self.forum.add_post(self.thread, author, markup, state)

    def message(self, author, markup, reply):
        if not reply:
            return self.forum.add_conversation([author, BOT], "Tonight", markup)
        *_, talk = self._conversations_of(author)
        self.forum.add_post(talk, author, markup)
        return talk

    def edit(self, post, markup):
        self._post(post).text = markup

    def delete(self, post):
        self._post(post).state = "deleted"

    def posts(self, thread):
        return [seen for _, seen in self._letters(self.forum.threads[int(thread)])]

    def inbox(self, member):
        letters = [one for talk in self._conversations_of(member) for one in self._letters(talk)]
        return [seen for _, seen in sorted(letters, key=lambda letter: letter[0])]

    def move_to(self, thread):
        self.thread = self.forum.threads[int(thread)]

    def locked(self):
        return not self.thread.open

    def mentioned(self):
        html = "".join(render(post.text) for post in self.thread.posts if post.author is self.bot)
        return set(re.findall(r"/members/(\w+)", html))

    def requests(self):
        return len(self.server.requests)

    def rate_limit(self, seconds):
        self.server.on("", Response("Slow down", 429, [("Retry-After", str(seconds))]))

    def redirect(self, method, status, location):
        self.server.on(method, Response("", status, [("Location", location)]))

    def rename(self, member, name):
        self.forum.user(member).name = name

    def lose_next_letter(self, stored):
        self.server.on("POST", HANG_UP, after=stored, field="message")

    def log_out(self):
        self.pages.sessions.clear()

    def spoil(self, how):
        if how is Can.GUEST_PAGE:
            self.server.on("threads/", effect=self.log_out, times=ALWAYS)
        else:
            wrong = CHALLENGE if how is Can.CAPTCHA_PAGE else self._empty_page()
            self.server.on("threads/", wrong, times=ALWAYS)

    def close(self):
        self.server.close()

    def _empty_page(self):
        return Response(markup.page("thread_view", self.bot, ""))

    def _answer(self, request):
        if not request.target.startswith(self.pages.root):
            return Response("<h1>Not Found</h1>", 404)
        route = re.split("[?&]", request.target.removeprefix(self.pages.root))[0]
        self.forum.timed = not route.startswith("api/")
        if route.startswith("api/"):
            return self.api.answer(request, route[4:], request.headers["XF-Api-Key"])
        return self.pages.answer(request, route)

    def _post(self, id_):
        return next(post for post in self.thread.posts if str(post.id) == id_)

    def _letters(self, talk):
        ours = [post for post in talk.posts if post.author is self.bot]
        return [(post.id, Seen(read_html(render(post.text)), talk.title)) for post in ours]

    def _conversations_of(self, member):
        talks = self.forum.conversations_of(self.forum.user(member))
        return sorted(filter(self._letters, talks), key=lambda talk: self._letters(talk)[-1][0])


class ByPages(XenForo):
    """As a moderator on 2.3, for this folder's own tests."""

    name = "xenforo-pages"


class AsOrdinaryMember(XenForo):
    """On an older site, without friendly URLs."""

    name = "xenforo-member"
    cannot: ClassVar = {Can.LOCK: "the bot is no moderator here"}
    warnings = ("cannot lock",)
    version, friendly, moderator = "2.2", False, False


class ByApi(XenForo):
    name = "xenforo-api"
    cannot: ClassVar = dict.fromkeys((Can.LOG_OUT, Can.GUEST_PAGE), "a key has no session")
    secret = ("api_key_file", KEY)

    def _empty_page(self):
        return Response('{"posts": [], "pagination": {"current_page": 1, "last_page": 1}}')


SITES = [AsOrdinaryMember, ByApi]
