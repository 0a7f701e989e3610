"""A stand-in for a phpBB 3.3 board, with its quirks, on a clock that the test supplies."""

import secrets
from html import escape
from itertools import count

from tests.phpbb import standin_markup as markup
from tests.phpbb.standin_markup import control, form, notice
from tests.phpbb.standin_state import Account, Pm, Post, Topic
from tests.web_server import Response, Server

PASSWORD = "correct horse"
POSTS_A_PAGE = 10
PMS_A_PAGE = TOPICS_A_PAGE = 25
MAX_LENGTH = 60000
FOLDER = "ucp.php?i=pm&folder="
ORDERS = {
    "t": lambda pm: pm.time,
    "a": lambda pm: (pm.author.name, pm.time),
    "s": lambda pm: (pm.subject, pm.time),
}


class StandIn:
    def __init__(self, clock, tls=None):
        self.clock = clock
        self.accounts = {}
        self.topics = {}
        self.pms = []
        self.sessions = {}
        self.flood = 15
        self.max_length = MAX_LENGTH
        self.inbox_limit = 50
        self.edit_time = 0  # minutes; 0 is for ever, as it always is for a moderator
        self.closed = False
        self.flood_error = "You cannot make another post so soon after your last."
        self._ids = count(100)
        self.server = Server(clock, self._answer, tls)
        self.base = self.server.base

    def add_account(self, name, **rights):
        self.accounts[name] = Account(next(self._ids), name, **rights)
        return self.accounts[name]

    def add_topic(self, author, title, bbcode="Welcome."):
        topic = Topic(next(self._ids), title)
        self.topics[topic.id] = topic
        self.add_post(topic, author, bbcode)
        return topic

    def add_post(self, topic, author, bbcode, state="visible"):
        post = Post(next(self._ids), self.accounts[author], self._now(), markup.render(bbcode))
        post.state, post.bbcode = state, bbcode
        topic.posts.append(post)
        return post

    def add_pm(self, author, to, bbcode, subject="Hello"):
        people = self.accounts[author], self.accounts[to]
        self.pms.append(Pm(next(self._ids), *people, self._now(), subject, markup.render(bbcode)))
        return self.pms[-1]

    def folder(self, reader, name):
        if name in {"outbox", "sentbox"}:
            sent = [pm for pm in self.pms if pm.author is reader]
            return [pm for pm in sent if (pm.folder == "new") == (name == "outbox")]
        return [pm for pm in self.pms if pm.to is reader and pm.folder == name]

    def _now(self):
        return self.clock.now().replace(microsecond=0)

    def _answer(self, request):
        reader = self.sessions.get(request.session)
        if request.get("mode") == "login":
            answer = self._log_in(request)
        elif self.closed:
            answer = notice("Back after the weekend.")
        elif request.script in {"viewtopic.php", "index.php"} or reader:
            answer = getattr(self, f"_{request.script.removesuffix('.php')}")(request, reader)
        else:
            answer = self._login_form()
        response = answer if isinstance(answer, Response) else Response(answer)
        response.body = markup.page(reader, response.body)
        return response

    def _token(self):
        return control("hidden", "creation_time", int(self._now().timestamp()))

    def _token_errors(self, request):
        age = self._now().timestamp() - int(request.get("creation_time", "0"))
        return [] if 0 < age <= 7200 else ["The submitted form was invalid."]

    def _login_form(self, errors=(), extra=""):
        controls = self._token() + extra + control("submit", "login", "Enter")
        return form("login", f"./ucp.php?mode=login&sid={secrets.token_hex(16)}", controls, errors)

    def _log_in(self, request):
        if request.method == "GET":
            return self._login_form()
        if errors := self._token_errors(request):
            return self._login_form(errors)
        account = self._named(request.get("username"))
        if account is None:
            return self._login_form(["Incorrect username."])
        if account.wrong_passwords >= 3:
            return self._login_form(["Too many attempts."], control("text", "confirm_code"))
        if request.get("password") != PASSWORD:
            account.wrong_passwords += 1
            return self._login_form(["Incorrect password."])
        session = secrets.token_hex(16)
        self.sessions[session] = account
        cookies = [f"standin_u={account.id}; Path=/", f"standin_sid={session}; Path=/"]
        headers = [("Location", f"index.php?sid={session}"), *(("Set-Cookie", c) for c in cookies)]
        return Response("", 302, headers)

    def _named(self, name):
        return next((a for a in self.accounts.values() if a.name.lower() == name.lower()), None)

    def _index(self, request, reader):
        return "<h2>Forums</h2>"

    def _memberlist(self, request, reader):
        account = self._named(request.get("un"))
        if account is None:
            return Response(notice("No such user."), 404)
        return (
            f'<link rel="canonical" href="memberlist.php?mode=viewprofile&amp;u={account.id}">'
            f'<dl class="profile-details"><dd><span>{escape(account.name)}</span></dd></dl>'
        )

    def _viewforum(self, request, reader):
        topics = list(self.topics.values()) if request.get("f") == markup.FORUM else []
        topics.sort(key=lambda t: (t.sticky, t.posts[-1].time, t.posts[-1].id), reverse=True)
        address, start = f"viewforum.php?f={markup.FORUM}", int(request.get("start", "0"))
        shown, pages = _paged(topics, address, start, TOPICS_A_PAGE)
        rows = "".join(map(markup.topic_row, shown))
        return f'<div class="action-bar">{pages}</div><ul class="topiclist topics">{rows}</ul>'

    def _viewtopic(self, request, reader):
        topic = self.topics.get(int(request.get("t", "0")))
        if topic is None:
            return Response(notice("No such topic."), 404)
        posts = [
            post
            for post in topic.posts
            if post.state == "visible"
            or (reader and reader.moderator)
            or (post.state == "unapproved" and post.author is reader)
        ]
        address, start = f"viewtopic.php?t={topic.id}", int(request.get("start", "0"))
        if "p" in request:
            ids = [str(post.id) for post in posts]
            if request.get("p") not in ids:
                return Response("", 302, [("Location", address)])
            start = ids.index(request.get("p")) // POSTS_A_PAGE * POSTS_A_PAGE
        shown, pages = _paged(posts, address, start, POSTS_A_PAGE)
        posts = "".join(markup.post(topic, post) for post in shown)
        return markup.topic_head(topic) + pages + posts

    def _posting(self, request, reader):
        if request.get("mode") == "post":
            return self._new_topic(request, reader)
        if request.get("mode") == "edit":
            return self._edit(request, reader)
        return self._reply(request, reader, self.topics[int(request.get("t"))])

    def _new_topic(self, request, reader):
        if request.get("f") != markup.FORUM:
            return notice("You cannot post in this forum.")
        errors = self._message_errors(request, reader)
        if errors or "post" not in request:
            lock = control("checkbox", "lock_topic") if reader.moderator else ""
            return self._editor(f"posting.php?mode=post&f={markup.FORUM}", lock, errors)
        reader.last_sent = self._now()
        topic = self.add_topic(reader.name, request.get("subject")[:120], request.get("message"))
        topic.locked = reader.moderator and "lock_topic" in request
        if reader.newcomer:
            topic.posts[0].state = "unapproved"
            return notice("Your post awaits approval.", done=True)
        return Response("", 302, [("Location", f"viewtopic.php?t={topic.id}")])

    def _reply(self, request, reader, topic):
        if topic.locked and not reader.moderator:
            return notice("This topic is locked.")
        may_lock = reader.moderator or (reader.locks_own_topics and topic.posts[0].author is reader)
        last = str(topic.posts[-1].id)
        overtaken = request.get("topic_cur_post_id", last) != last
        errors = [] if overtaken else self._message_errors(request, reader)
        if errors or overtaken or "post" not in request:
            extra = control("hidden", "topic_cur_post_id", last)
            extra += control("checkbox", "lock_topic", checked=topic.locked) if may_lock else ""
            return self._editor(f"posting.php?mode=reply&t={topic.id}", extra, errors)
        if may_lock:
            topic.locked = "lock_topic" in request
        reader.last_sent = self._now()
        post = self.add_post(topic, reader.name, request.get("message"))
        if reader.newcomer:
            post.state = "unapproved"
            return notice("Your post awaits approval.", done=True)
        return Response("", 302, [("Location", f"viewtopic.php?p={post.id}#p{post.id}")])

    def _edit(self, request, reader):
        posts = {str(post.id): (one, post) for one in self.topics.values() for post in one.posts}
        if request.get("p") not in posts:
            return Response(notice("No such post."), 404)
        topic, post = posts[request.get("p")]
        is_late = 0 < self.edit_time * 60 <= (self._now() - post.time).total_seconds()
        edits_any = reader.moderator and not reader.only_locks
        if not edits_any and topic.locked:
            return notice("This topic is locked.")
        if not edits_any and (is_late or post.author is not reader):
            return notice("You can no longer edit that post.")
        errors = [one for one in self._message_errors(request, reader) if one != self.flood_error]
        if errors or "post" not in request:
            extra = f'<textarea name="message">{escape(post.bbcode)}</textarea>'
            extra += control("checkbox", "lock_topic", checked=topic.locked) * reader.moderator
            return self._editor(f"posting.php?mode=edit&p={post.id}", extra, errors)
        if reader.moderator:
            topic.locked = "lock_topic" in request
        post.bbcode, post.html = request.get("message"), markup.render(request.get("message"))
        return Response("", 302, [("Location", f"viewtopic.php?p={post.id}#p{post.id}")])

    def _editor(self, action, extra, errors):
        switches = ("disable_bbcode", "disable_smilies", "disable_magic_url")
        controls = [self._token(), extra, *(control("checkbox", name) for name in switches)]
        controls += [control("submit", name, name.title()) for name in ("preview", "post")]
        controls += [markup.BUTTONS, control("button", "addbbcode14")]
        return form("postform", action, "".join(controls), errors)

    def _message_errors(self, request, reader):
        if request.method == "GET":
            return []
        errors = self._token_errors(request)
        if (length := len(escape(request.get("message")).replace("&#x27;", "'"))) > self.max_length:
            errors.append(f"It has {length} characters.<br>The most is {self.max_length}.")
        limited = "post" in request and reader.last_sent and not reader.ignores_flood
        if limited and (self._now() - reader.last_sent).total_seconds() < self.flood:
            errors.append(self.flood_error)
        return errors

    def _mcp(self, request, reader):
        if not reader.moderator:
            return Response(notice("Not for you."), 403)
        return form("confirm", "mcp.php", control("submit", "confirm", "Ja"))

    def _ucp(self, request, reader):
        if request.get("i") == "ucp_prefs":
            return self._preferences(request, reader)
        if request.get("mode") == "compose":
            return self._compose(request, reader)
        if "submit_mark" in request:
            return self._delete(request, reader)
        self._deliver(reader, release="release" in request)
        if "p" in request:
            readable = [pm for f in ("inbox", "outbox", "sentbox") for pm in self.folder(reader, f)]
            pm = next(pm for pm in readable if str(pm.id) == request.get("p"))
            return Response(notice("Gone."), 403) if pm.withdrawn else markup.pm_view(reader, pm)
        return self._list(request, reader)

    def _preferences(self, request, reader):
        errors = self._token_errors(request) if "submit" in request else []
        if "submit" in request and not errors:
            reader.date_format = request.get("dateformat")
            return notice("Saved.", done=True)
        controls = self._token() + control("text", "dateformat", reader.date_format)
        controls += control("radio", "allowpm", int(reader.takes_pms), checked=True)
        return form("ucp", "ucp.php?i=ucp_prefs", controls + control("submit", "submit"), errors)

    def _compose(self, request, reader):
        if reader.newcomer:
            return form("viewfolder", FOLDER, "<p><strong>Newcomers send no messages.</strong></p>")
        errors = self._message_errors(request, reader)
        to = [a for a in self.accounts.values() if f"address_list[u][{a.id}]" in request]
        if request.method == "POST" and not to:
            errors.append("No recipient defined.")
        if not reader.moderator and not all(account.takes_pms for account in to):
            errors.append("They have disabled private message receipt.")
        if errors or "post" not in request:
            return self._editor("ucp.php?i=pm&mode=compose", "", errors)
        reader.last_sent = self._now()
        self.add_pm(reader.name, to[0].name, request.get("message"), request.get("subject")[:120])
        return notice("Sent.", done=True)

    def _deliver(self, reader, release):
        """A batch comes in whole or not at all, and an empty inbox takes any."""
        batch = self.folder(reader, "new") + (self.folder(reader, "held") if release else [])
        inside = len(self.folder(reader, "inbox"))
        for pm in batch:
            pm.folder = "held" if inside and inside + len(batch) > self.inbox_limit else "inbox"

    def _list(self, request, reader):
        name, start = request.get("folder"), int(request.get("start", "0"))
        pms, order = self.folder(reader, name), ORDERS[request.get("sk", "t")]
        # The second half is fetched from the far end, which turns ties round.
        pms = sorted(pms[::-1] if start > len(pms) / 2 else pms, key=order, reverse=True)
        pms, pages = _paged(pms, FOLDER + name, start, PMS_A_PAGE)
        rows = (markup.pm_row(reader, pm, pm.author if name == "inbox" else pm.to) for pm in pms)
        held = f'<div class="notice"><a href="{FOLDER}inbox&amp;release=1">Let in</a></div>'
        controls = pages + (held if self.folder(reader, "held") else "") + self._token()
        controls += f'<ul class="pmlist">{"".join(rows)}</ul>' + control("submit", "submit_mark")
        return form("viewfolder", FOLDER + name, controls)

    def _delete(self, request, reader):
        marked = request.values["marked_msg_id[]"]
        if not reader.deletes_pms:
            return Response(notice("You may not delete messages."), 403)
        if request.get("confirm") != "Ja":
            controls = [control("hidden", "marked_msg_id[]", id_) for id_ in marked]
            controls += [control("hidden", "submit_mark", 1), control("submit", "confirm", "Ja")]
            return form("confirm", FOLDER + "inbox", "".join(controls))
        for pm in self.folder(reader, "inbox"):
            if str(pm.id) in marked:
                pm.folder = "deleted"
        return notice("Deleted.", done=True)


def _paged(items, address, start, size):
    if start >= len(items):
        start = max(len(items) - 1, 0) // size * size
    return items[start : start + size], markup.pagination(address, start, size, len(items))
