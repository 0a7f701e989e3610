"""A stand-in for SMF 2.1, with its default limits. It follows a real 2.1.4 and its source."""

import re
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property
from html import escape
from itertools import count
from urllib.parse import parse_qs, urlsplit

from tests.smf import standin_markup as pages
from tests.web_server import Response, Server

PASSWORD = "correct horse"
MAX_LENGTH = 20_000
PAGE = 15
FLOOD, SHORT_FLOOD = 5, 2  # seconds; the second is for moderators, and for any log-in
PMS_AN_HOUR = 20
POSTS_TO_SKIP_CAPTCHA = 5
ZONE = timedelta(hours=5, minutes=45)
NEWEST_FIRST = "default_options[view_newest_first]"


@dataclass(eq=False)
class Account:
    id: int
    name: str
    moderator: bool = False
    posts: int = 10
    held: bool = False  # its posts await approval
    inbox_limit: int = 0
    time_format: str = ""
    newest_first: bool = False
    pm_layout: str = "0"  # all at once; "1" and "2" show one message or conversation
    receives_from: str = "1"  # "3" is admins only
    may_set_layout: bool = True


@dataclass(eq=False)
class Entry:
    """A post, or a private message if it has `to`."""

    id: int
    author: Account
    time: object
    subject: str
    text: str
    to: Account | None = None
    approved: bool = True
    deleted: bool = False  # by its recipient

    @cached_property
    def html(self):
        return pages.render(self.text)

    def rewrite(self, text):
        self.text, self.html = text, pages.render(text)


@dataclass
class Topic:
    id: int
    posts: list[Entry] = field(default_factory=list)
    locked: bool = False


class Fatal(Exception):
    """An error page, by its code and its words."""


class StandIn:
    def __init__(self, clock):
        self.clock = clock
        self.accounts, self.topics, self.pms, self.sessions = {}, {}, [], {}
        self.toolbar, self.max_length = pages.TOOLBAR, MAX_LENGTH
        self.posts_to_post = 0  # without a CAPTCHA
        self._ids, self._last_try = count(1), {}
        self.server = Server(clock, self._answer)
        self.base = self.server.base

    def add_account(self, name, **keys):
        self.accounts[name] = Account(next(self._ids), name, **keys)
        return self.accounts[name]

    def add_topic(self, author, subject, text="Welcome."):
        topic = Topic(next(self._ids))
        self.topics[topic.id] = topic
        self.add_post(topic, author, text, subject)
        return topic

    def add_post(self, topic, author, text, subject="Re: A game"):
        account = self.accounts[author]
        post = Entry(next(self._ids), account, self.clock.now(), subject, text)
        post.approved = not account.held
        topic.posts.append(post)
        return post

    def add_pm(self, author, to, text, subject="Hello"):
        """Return False if the recipient's inbox is full."""
        sender, recipient = self.accounts[author], self.accounts[to]
        if 0 < recipient.inbox_limit <= len(self.inbox(recipient)):
            return False
        self.pms.append(Entry(next(self._ids), sender, self.clock.now(), subject, text, recipient))
        return True

    def inbox(self, account):
        return [pm for pm in self.pms if pm.to is account and not pm.deleted]

    def flood(self, kind, seconds):
        """The timers go by IP address, and a refused try starts them again."""
        last, self._last_try[kind] = self._last_try.get(kind), int(self.clock.now().timestamp())
        if last is not None and last >= self._last_try[kind] - seconds:
            raise Fatal(f"{kind}_WaitTime_broken", f"Leave {seconds} seconds between tries.")

    def _answer(self, request):
        query = urlsplit(request.target).query.replace(";", "&")
        request.values = request.values | parse_qs(query, keep_blank_values=True)
        return Visit(self, request).answer()


class Visit:
    """One request. Each `action` of SMF's is a method."""

    def __init__(self, board, request):
        self.board, self.request, self.get = board, request, request.get
        self.me = board.sessions.get(request.session)
        self.key = request.session or "guest"

    def answer(self):
        action = self.get("action", "display" if "topic" in self.request else "home")
        try:
            if self.me is None and action not in ("display", "home", "login2"):
                return self.login()
            if self.request.method == "POST" and self.get(f"k{self.key}") != self.key:
                raise Fatal("session_timeout", "That form is too old.")
            return getattr(self, action)()
        except Fatal as fatal:
            return self.page(pages.fatal(*fatal.args), status=403)

    def page(self, body, head="", status=200):
        now = self.time(self.board.clock.now(), in_full=True)
        return Response(pages.page(self.me, self.key, body, head, now), status)

    def redirect(self, query, *headers):
        return Response("", 302, [("Location", f"{self.board.base}index.php?{query}"), *headers])

    def time(self, time, in_full=False):
        days_ago = ((self.board.clock.now() + ZONE).date() - (time + ZONE).date()).days
        day = "" if in_full else {0: "Today", 1: "Yesterday"}.get(days_ago)
        prefix = f"<strong>{day}</strong> at " if day else ""
        if self.me and self.me.time_format == "%s":
            return f"{prefix}{int(time.timestamp())}"
        return (prefix or f"{time + ZONE:%b %d, %Y, }") + f"{time + ZONE:%I:%M %p}"

    def home(self):
        return self.page("The boards")

    def login(self, problem=""):
        controls = '<input name="user"><input type="password" name="passwrd">'
        return self.page(problem + pages.form("frmLogin", "action=login2", self.key, controls))

    def login2(self):
        if self.get("sa") == "check":
            return self.redirect("")
        self.board.flood("login", SHORT_FLOOD)
        account = self.board.accounts.get(self.get("user"))
        if account is None or self.get("passwrd") != PASSWORD:
            return self.login('<div class="errorbox">That password is wrong.</div>')
        session = f"s{len(self.board.server.requests)}"
        self.board.sessions[session] = account
        cookie = ("Set-Cookie", f"standin_sid={session}; Path=/")
        return self.redirect(f"action=login2;sa=check;member={account.id}", cookie)

    def topic(self):
        topic = self.board.topics.get(int(self.get("topic").partition(".")[0]))
        if topic is None:
            raise Fatal("topic_gone", "There is no such topic for you.")
        return topic

    def display(self):
        topic, me, start = self.topic(), self.me, self.get("topic").partition(".")[2]
        posts = [p for p in topic.posts if p.approved or (me and (me.moderator or p.author is me))]
        numbered = list(enumerate(posts))
        offset = int(start) if start.isdecimal() else len(posts) - 1
        if start.startswith("msg"):
            before = sum(post.id < int(start[3:]) for post in posts)
            # With a post awaiting approval, SMF can go on to an empty page.
            offset = min(before, offset) if all(p.approved for p in topic.posts) else before
        if me and me.newest_first:
            numbered = [(number + 1, post) for number, post in reversed(numbered)]
            offset = offset if start.isdecimal() else len(posts) - 1 - offset
        offset = min(offset, len(posts)) // PAGE * PAGE
        address = f"{self.board.base}index.php?topic={topic.id}.{{}}"
        links = {"canonical": offset, "prev": offset - PAGE, "next": offset + PAGE}
        head = '<link rel="index" href="index.php?board=1.0">' + "".join(
            f'<link rel="{rel}" href="{address.format(to)}">'
            for rel, to in links.items()
            if 0 <= to < len(posts) or rel == "canonical"
        )
        body = f'<div id="display_head"><h2 class="display_title">{escape(posts[0].subject)}'
        body += '<span class="main_icons lock"></span>' * topic.locked + "</h2></div>"
        body += pages.page_links(address, offset, len(posts), PAGE)
        shown = "".join(
            pages.post(p, n, self.time(p.time)) for n, p in numbered[offset : offset + PAGE]
        )
        form = pages.form("quickModForm", f"action=quickmod2;topic={topic.id}.{offset}", "", shown)
        return self.page(f'{body}<div id="forumposts">{form}</div>', head)

    def target(self):
        """Return the topic that is posted in and the post that is edited, if any."""
        topic = self.topic() if "topic" in self.request else None
        if topic and topic.locked and not self.me.moderator:
            raise Fatal("topic_locked", "Nobody may write here now.")
        if "msg" not in self.request:
            return topic, None
        post = next((post for post in topic.posts if str(post.id) == self.get("msg")), None)
        if post is None:
            raise Fatal("no_message", "That post has gone.")
        if post.author is not self.me and not self.me.moderator:
            raise Fatal("cannot_modify_any", "That post is not yours.")
        return topic, post

    def post(self, problem=""):
        topic, post = self.target()
        subject = post.subject if post else f"Re: {topic.posts[0].subject}" if topic else ""
        controls = problem + pages.editor(subject, post.text if post else "", self.board.toolbar)
        if topic:
            controls += pages.hidden("topic", topic.id) + pages.hidden(
                "last_msg", topic.posts[-1].id
            )
        if self.me.moderator or not topic or topic.posts[0].author is self.me:
            controls += pages.tick_box("lock", bool(topic and topic.locked))
        if self.me.moderator:
            controls += pages.tick_box("sticky", False)
        controls += '<input name="post_vv[code]">' * (self.me.posts < self.board.posts_to_post)
        controls += pages.hidden("not_approved", 1) * self.me.held
        action = "action=post2;board=1" + (f";msg={post.id}" if post else "")
        return self.page(pages.form("postmodify", action, self.key, controls))

    def problem(self):
        if len(self.get("message")) > self.board.max_length:
            return pages.errors(f"That is over the limit ({self.board.max_length} characters).")
        return "" if self.get("subject").strip() else pages.errors("Give a subject.")

    def post2(self):
        topic, post = self.target()
        if problem := self.problem():
            return self.post(problem)
        if post:
            post.rewrite(self.get("message"))
        elif topic and int(self.get("last_msg", topic.posts[-1].id)) < topic.posts[-1].id:
            return self.post(pages.errors("Someone has replied meanwhile."))
        else:
            self.board.flood("post", SHORT_FLOOD if self.me.moderator else FLOOD)
            subject = self.get("subject")[:100]
            if topic:
                self.board.add_post(topic, self.me.name, self.get("message"), subject)
            else:
                topic = self.board.add_topic(self.me.name, subject, self.get("message"))
        if "lock" in self.request and (self.me.moderator or topic.posts[0].author is self.me):
            topic.locked = self.get("lock") == "1"
        return self.redirect(f"topic={topic.id}.new#new" if self.get("goback") else "board=1.0")

    def pm(self):
        return getattr(self, f"pm_{self.get('sa', 'folder')}")()

    def pm_folder(self):
        inbox = self.board.inbox(self.me)
        pms = [pm for pm in self.board.pms if pm.author is self.me]
        pms = (pms if self.get("f") == "sent" else inbox)[:: -1 if "desc" in self.request else 1]
        start = min(int(self.get("start")), max(len(pms) - 1, 0)) // PAGE * PAGE
        listed = pms[start : start + PAGE]
        boxes = [f'<input type="checkbox" name="pms[]" id="deletelisting{pm.id}">' for pm in listed]
        shown = listed if self.me.pm_layout == "0" else listed[:1]
        body = f'<table class="table_grid"><tr><td>{"".join(boxes)}</td></tr></table>'
        body += pages.page_links("index.php?action=pm;start={}", start, len(pms), PAGE)
        body += "".join(pages.private_message(pm, self.time(pm.time)) for pm in shown)
        body += '<input type="submit" name="del_selected" value="Remove">' * bool(listed)
        bar = ""
        if self.me.inbox_limit:
            used = 100 * len(inbox) / self.me.inbox_limit
            fill = "full" if used > 85 else "filled" if used > 40 else "empty"
            bar = f'<span class="capacity_bar"><span class="{fill}"></span></span>'
        form = pages.form("pmFolder", "action=pm;sa=pmactions", self.key, body)
        return self.page(f'<div id="personal_messages">{bar}{form}</div>')

    def pm_pmactions(self):
        for pm in self.board.inbox(self.me):
            is_ticked = str(pm.id) in self.request.values["pms[]"]
            pm.deleted = is_ticked and "del_selected" in self.request
        return self.redirect("action=pm;f=inbox")

    def recipient(self):
        hour_ago = self.board.clock.now() - timedelta(hours=1)
        sent = sum(pm.author is self.me and pm.time > hour_ago for pm in self.board.pms)
        if sent >= PMS_AN_HOUR and not self.me.moderator:
            raise Fatal("pm_too_many_per_hour", f"Only {PMS_AN_HOUR} messages an hour.")
        return next((a for a in self.board.accounts.values() if str(a.id) == self.get("u")), None)

    def pm_send(self, problem=""):
        to = self.recipient()
        name = escape(f'"{to.name}"') if to else ""
        controls = f'<input name="to" value="{name}">' + pages.editor("", "", self.board.toolbar)
        controls += '<input name="pm_vv[code]">' * (self.me.posts < POSTS_TO_SKIP_CAPTCHA)
        return self.page(
            problem + pages.form("postmodify", "action=pm;sa=send2", self.key, controls)
        )

    def pm_send2(self):
        to = self.recipient() or self.board.accounts.get(self.get("to").strip('"'))
        if self.me.posts < POSTS_TO_SKIP_CAPTCHA:
            return self.pm_send(pages.errors("Those are not the letters in the picture."))
        if problem := self.problem():
            return self.pm_send(problem)
        self.board.flood("pm", SHORT_FLOOD if self.me.moderator else FLOOD)
        if not self.board.add_pm(self.me.name, to.name, self.get("message"), self.get("subject")):
            report = f'<span class="error">The inbox of {escape(to.name)} is full.</span>'
            return self.pm_send(f'<div class="windowbg noup">{report}</div>')
        return self.redirect("action=pm;f=inbox;done=sent")

    def pm_settings(self):
        if self.request.method == "POST":
            self.me.pm_layout = self.get("pm_prefs")
            self.me.receives_from = self.get("pm_receive_from")
        controls = pages.hidden("pm_prefs", self.me.pm_layout) + '<input type="submit" name="save">'
        controls += pages.hidden("pm_receive_from", self.me.receives_from)
        return self.page(pages.form("creator", "action=pm;sa=settings;save", self.key, controls))

    def suggest(self):
        if self.get(f"k{self.key}") != self.key:
            return Response("", 403)
        begins = re.compile(re.escape(self.get("search")).replace(r"\*", ".*"), re.I).match
        items = [
            f'<item id="{one.id}"><![CDATA[{escape(one.name)}]]></item>'
            for one in self.board.accounts.values()
            if begins(escape(one.name))
        ]
        return Response(f'<?xml version="1.0"?>\n<smf><items>{"".join(items)}</items></smf>')

    def profile(self):
        if self.get("area") == "showposts":
            return self.own_topics()
        if not self.me.may_set_layout:
            raise Fatal("no_access", "That is not for you.")
        if self.request.method == "POST":
            self.me.time_format = self.get("time_format")
            self.me.newest_first = self.get(NEWEST_FIRST) == "1"
            return self.redirect("action=profile;area=theme;updated")
        controls = (
            pages.hidden("time_format", self.me.time_format) + '<input type="submit" name="save">'
        )
        controls += pages.tick_box(NEWEST_FIRST, self.me.newest_first)
        return self.page(pages.form("creator", "action=profile;area=theme", self.key, controls))

    def own_topics(self):
        ours = [one for one in self.board.topics.values() if one.posts[0].author is self.me]
        rows = [
            '<div class="topic_details"><h5><a href="index.php?board=1.0">Games</a> / '
            f'<a href="index.php?topic={one.id}.0#msg{one.posts[0].id}">Title</a></h5>'
            f'<span class="smalltext">{self.time(one.posts[0].time)}</span></div>'
            for one in ours[::-1][:PAGE]
        ]
        return self.page(pages.page_links("{}", 0, 0, PAGE) + "".join(rows))
