"""The stand-in's pages and forms."""

import json
import re
import secrets
from html import escape
from math import ceil

from tests.web_server import Response
from tests.xenforo import standin_markup as markup
from tests.xenforo.standin import NO_PERMISSION, NODE, PASSWORD, PER_PAGE, Refusal

ID = r"(?:[^/]*\.)?(\d+)"
PAGE = r"(?:page-(\d+))?"


class Pages:
    def __init__(self, forum, version, friendly):
        self.forum, self.version = forum, version
        self.root = "/forum/" if friendly else "/forum/index.php?"
        dm = "direct-messages" if version >= "2.3" else "conversations"
        self.inbox = f"{self.root}{dm}/"
        self._message_route = "replies" if version >= "2.3" else "messages"
        self.sessions, self.wrong_passwords = {}, 0
        self.members_only = self.pins_first_post = False
        self._routes = {
            "login/(?:login)?": self._login,
            f"threads/{ID}/{PAGE}": self._thread,
            f"threads/{ID}/add-reply": self._reply,
            f"posts/{ID}/": self._to_post,
            f"posts/{ID}/edit": self._edit,
            f"forums/{ID}/": self._threads,
            f"forums/{ID}/post-thread": self._open_thread,
            f"{dm}/{PAGE}": self._conversations,
            f"{dm}/add": self._converse,
            f"{dm}/{ID}/{PAGE}": self._conversation,
            f"{dm}/{ID}/add-reply": self._answer,
            f"{dm}/{self._message_route}/{ID}/": self._to_message,
            "members/": self._members,
            f"members/{ID}/(?:tooltip)?": self._member,
        }

    def answer(self, request, route):
        self._request, self._user = request, self.sessions.get(request.session)
        self._token, self._sent = f"token{request.session}", request.method == "POST"
        try:
            if self._sent and request.get("_xfToken") != self._token:
                raise Refusal("The form's token is wrong.")
            for_guests = ("login",) if self.members_only else ("login", "threads")
            if not self._user and not route.startswith(for_guests):
                return self._login(status=403)
            for pattern, action in self._routes.items():
                if found := re.fullmatch(pattern, route):
                    return action(*found.groups())
            raise Refusal("There is no such page.", 404)
        except Refusal as no:
            if request.get("_xfResponseType") == "json":
                return Response(json.dumps({"status": "error", "errors": [no.text]}), no.status)
            return self._page("error", markup.notice(no.text), status=no.status)

    def address(self, talk, number=1):
        start = self.inbox if talk.people else f"{self.root}threads/"
        slug = "-".join(re.findall(r"[a-z0-9]+", talk.title.lower()))
        return f"{start}{slug}.{talk.id}/" + (f"page-{number}" if number > 1 else "")

    def _page(self, template, body, keys="", status=200):
        keys += f' data-xf="{self.version}"' * (self.version >= "2.3")
        return Response(markup.page(template, self._user, body, keys), status)

    def _form(self, action, fields):
        return markup.form(action, self._token, fields)

    def _redirect(self, address):
        if self._request.get("_xfResponseType") == "json":
            return Response(json.dumps({"status": "ok", "redirect": address}))
        return Response("", 303, [("Location", address)])

    def _canonical(self, address):
        return None if self._request.target == address else self._redirect(address)

    def _text(self):
        if self._request.get("no_captcha"):
            raise Refusal("The CAPTCHA is unsolved.")
        return self._request.get("message_html", self._request.get("message"))

    def _login(self, status=200):
        said, locked = "", self.wrong_passwords >= 4
        if self._sent and status == 200:
            user = self.forum.user(self._request.get("login"))
            if user and self._request.get("password") == PASSWORD and not locked:
                return self._admit(user)
            self.wrong_passwords += 1
            said = markup.notice("That is the wrong password.")
        fields = markup.LOGIN + markup.CAPTCHA * bool(said and locked)
        return self._page("login", said + self._form(f"{self.root}login/login", fields), "", status)

    def _admit(self, user):
        if user.two_step:
            return self._redirect(f"{self.root}login/two-step")
        self.sessions[session := secrets.token_hex(8)] = user
        response = self._redirect(self.root)
        response.headers.append(("Set-Cookie", f"standin_sid={session}; path=/"))
        if self._request.get("remember"):
            response.headers.append(("Set-Cookie", f"{markup.PREFIX}user={user.id}%2Cab; path=/"))
        return response

    def _thread(self, id_, number):
        thread = self.forum.thread(id_)
        number = min(int(number or 1), thread.pages)
        if moved := self._canonical(self.address(thread, number)):
            return moved
        shown = self.forum.page(thread, number, self._user)
        shown = [(0, thread.posts[0])] * (self.pins_first_post and number > 1) + shown
        body = "".join(markup.post(post, at, self.version) for at, post in shown)
        if self._user and self._user.moderator:
            body += f'<a href="{self.address(thread)}quick-close">Lock thread</a>'
        body += '<dd class="blockStatus-message--moderated">Awaits approval.</dd>' * thread.held
        body += '<dd class="blockStatus-message--locked">Closed.</dd>' * (not thread.open)
        keys = f'data-container-key="node-{NODE}" data-content-key="thread-{thread.id}"'
        return self._page("thread_view", body + self._foot(thread, number), keys)

    def _foot(self, talk, number):
        form = self._form(f"{self.address(talk)}add-reply", markup.EDITOR)
        return markup.navigation(number, talk.pages) + form * self.forum.can_reply(self._user, talk)

    def _reply(self, id_):
        post = self.forum.reply(self._user, thread := self.forum.thread(id_), self._text())
        self._set_lock(thread)
        if self.forum.can_see(self._user, post):
            return self._redirect(f"{self.root}posts/{post.id}/")
        return self._redirect(f"{self.address(thread)}?pending_approval=1")

    def _edit(self, id_):
        _, post = self.forum.edit(self._user, id_, self._text() if self._sent else None)
        if self._sent:
            return self._redirect(f"{self.root}posts/{id_}/")
        editor = '<textarea name="message_html">Old</textarea>'
        editor += f'<noscript><textarea name="message">{escape(post.text)}</textarea></noscript>'
        return self._page("post_edit", self._form(f"{self.root}posts/{id_}/edit", editor))

    def _set_lock(self, thread):
        if self._user.moderator and self._user.locks and "_xfSet[discussion_open]" in self._request:
            thread.open = bool(self._request.get("discussion_open"))

    def _to_post(self, id_, talks=None):
        for talk in (talks or self.forum.threads).values():
            for at, post in talk.positioned():
                if post.id == int(id_):
                    return self._redirect(f"{self.address(talk, at // PER_PAGE + 1)}#post-{id_}")
        raise Refusal("There is no such post.", 404)

    def _to_message(self, id_):
        return self._to_post(id_, self.forum.conversations)

    def _threads(self, _):
        threads = reversed(self.forum.threads.values())
        rows = [markup.thread_row(one, self.address(one), self.version) for one in threads]
        return self._page("forum_view", "".join(rows))

    def _open_thread(self, _):
        if not self._sent:
            action = f"{self.root}forums/games.{NODE}/post-thread"
            form = self._form(action, '<input name="title">' + markup.EDITOR)
            return self._page("forum_post_thread", form)
        thread = self.forum.open_thread(self._user, self._request.get("title"), self._text())
        self._set_lock(thread)
        if self.forum.shows_own_held or not thread.held:
            return self._redirect(self.address(thread))
        return self._redirect(f"{self.root}forums/games.{NODE}/?pending_approval=1")

    def _conversations(self, number):
        talks = self.forum.conversations_of(self._user)
        last = max(ceil(len(talks) / PER_PAGE), 1)
        number = min(int(number or 1), last)
        shown = talks[(number - 1) * PER_PAGE :][:PER_PAGE]
        rows = [markup.conversation_row(one, self.address(one), self.version) for one in shown]
        page = self._page("conversation_list", "".join(rows) + markup.navigation(number, last))
        return self._canonical(self.inbox + f"page-{number}" * (number > 1)) or page

    def _conversation(self, id_, number):
        talk = self.forum.conversation(id_, self._user)
        number = min(int(number or 1), talk.pages)
        shown = self.forum.page(talk, number, self._user)
        body = "".join(markup.message(post, self.version) for _, post in shown)
        page = self._page("conversation_view", body + self._foot(talk, number))
        return self._canonical(self.address(talk, number)) or page

    def _answer(self, id_):
        post = self.forum.reply(self._user, self.forum.conversation(id_, self._user), self._text())
        return self._redirect(f"{self.inbox}{self._message_route}/{post.id}/")

    def _converse(self):
        if not self._user.may_converse:
            raise Refusal(NO_PERMISSION, 403)
        if not self._sent:
            return self._page("conversation_add", self._form(f"{self.inbox}add", markup.COMPOSER))
        get = self._request.get
        to = [self.forum.user(name.strip()) for name in get("recipients").split(",")]
        options = bool(get("open_invite")), not get("conversation_locked")
        talk = self.forum.converse(self._user, to, get("title"), self._text(), *options)
        return self._redirect(self.address(talk))

    def _members(self):
        if not self._user.may_look_up:
            raise Refusal(NO_PERMISSION, 403)
        if user := self.forum.user(self._request.get("username")):
            return self._redirect(f"{self.root}members/member.{user.id}/")
        return self._page("member_notable", "".join(map(markup.name, self.forum.users.values())))

    def _member(self, id_):
        if not (user := self.forum.users.get(int(id_))):
            raise Refusal("There is no such member.", 404)
        if not user.takes_messages and "tooltip" not in self._request.target:
            raise Refusal("The profile is closed.", 403)
        return self._page("member_view", markup.name(self._user) + markup.name(user))
