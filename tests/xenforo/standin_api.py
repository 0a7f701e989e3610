"""The stand-in's REST API, with the routes and keys of XenForo's OpenAPI file."""

import json
import re
from math import ceil

from tests.web_server import Response
from tests.xenforo.standin import KEY, NO_PERMISSION, NODE, PER_PAGE, Refusal, User
from tests.xenforo.standin_bbcode import IN_THE_API, render

SCOPES = {"thread:read", "thread:write", "conversation:read", "conversation:write", "user:read"}


class Api:
    def __init__(self, forum, pages, owner):
        self.forum, self._pages = forum, pages
        self.keys, self.scopes = {KEY: owner}, set(SCOPES)
        self._routes = {
            ("GET me/", None): lambda: {"me": _user(self._user)},
            ("GET index/", None): self._index,
            ("GET users/find-name", "user:read"): self._find_name,
            ("GET threads/", "thread:read"): self._threads,
            (r"GET threads/(\d+)/", "thread:read"): self._get_thread,
            (r"GET threads/(\d+)/posts", "thread:read"): self._posts,
            (r"POST threads/(\d+)/", "thread:write"): self._update,
            ("POST threads/", "thread:write"): self._open_thread,
            ("POST posts/", "thread:write"): self._reply,
            (r"GET posts/(\d+)/", "thread:read"): self._get_post,
            (r"POST posts/(\d+)/", "thread:write"): self._edit,
            ("GET conversations/", "conversation:read"): self._conversations,
            (r"GET conversations/(\d+)/messages", "conversation:read"): self._messages,
            ("POST conversations/", "conversation:write"): self._converse,
            ("POST conversation-messages/", "conversation:write"): self._answer,
        }

    def answer(self, request, route, key):
        self._request, self._get = request, request.get
        try:
            return Response(json.dumps(self._act(f"{request.method} {route}", key)))
        except Refusal as no:
            error = {"code": no.code, "message": no.text, "params": no.params or []}
            return Response(json.dumps({"errors": [error]}), no.status)

    def _act(self, line, key):
        if key not in self.keys:
            raise Refusal("There is no such key.", 401, "api_key_not_found")
        self._user = self.keys[key] or User(0, "")
        for (pattern, scope), action in self._routes.items():
            if found := re.fullmatch(pattern, line):
                if scope and scope not in self.scopes:
                    raise Refusal(f"This request needs the scope {scope}.", 403, "missing_scope")
                return action(*found.groups())
        raise Refusal("There is no such route.", 404, "endpoint_not_found")

    def _index(self):
        return {"key": {"allow_all_scopes": False, "scopes": dict.fromkeys(self.scopes, True)}}

    def _find_name(self):
        user = self.forum.user(name := self._get("username"))
        alike = [u for u in self.forum.users.values() if u.name.startswith(name) and u is not user]
        return {"exact": user and _user(user), "recommendations": [*map(_user, alike)]}

    def _pagination(self, last):
        if (number := int(self._get("page", "1"))) > last:
            raise Refusal("There is no such page.", code="invalid_page", max=last)
        return {"current_page": number, "last_page": last, "per_page": PER_PAGE}

    def _records(self, talk, name):
        pages = self._pagination(talk.pages)
        shown = self.forum.page(talk, pages["current_page"], self._user)
        return {name: [self._post(talk, post) for _, post in shown], "pagination": pages}

    def _post(self, talk, post):
        record = _user(post.author) | {
            "message": post.text,
            "message_parsed": render(post.text, IN_THE_API),
            "view_url": f"{self._pages.root}posts/{post.id}/",
        }
        if talk.people:
            return record | {"message_id": post.id, "message_date": post.time}
        position = next(at for at, one in talk.positioned() if one is post)
        keys = {"thread_id": talk.id, "position": position, "message_state": post.state}
        return record | keys | {"post_id": post.id, "post_date": post.time}

    def _thread(self, thread):
        return {
            "thread_id": thread.id,
            "node_id": NODE,
            "post_date": thread.posts[0].time,
            "discussion_state": "moderated" if thread.held else "visible",
            "discussion_open": thread.open,
            "can_edit": self._user.moderator and self._user.manages_threads,
            "can_reply": self.forum.can_reply(self._user, thread),
            "view_url": self._pages.address(thread),
        }

    def _conversation(self, talk):
        return {
            "conversation_id": talk.id,
            "title": talk.title,
            "user_id": talk.people[0].id,
            "recipients": {user.id: user.name for user in talk.people[1:]},
            "start_date": talk.posts[0].time,
            "last_message_date": talk.posts[-1].time,
            "last_message_id": talk.posts[-1].id,
            "view_url": self._pages.address(talk),
        }

    def _threads(self):
        starter, threads = int(self._get("starter_id")), reversed(self.forum.threads.values())
        return {"threads": [self._thread(t) for t in threads if t.posts[0].author.id == starter]}

    def _get_thread(self, id_):
        return {"thread": self._thread(self.forum.thread(id_))}

    def _posts(self, id_):
        return self._records(self.forum.thread(id_), "posts")

    def _update(self, id_):
        if not (self._user.moderator and self._user.manages_threads):
            raise Refusal(NO_PERMISSION, 403, "no_permission")
        if self._user.locks:
            self.forum.thread(id_).open = self._get("discussion_open") == "1"
        return self._get_thread(id_)

    def _open_thread(self):
        thread = self.forum.open_thread(self._user, self._get("title"), self._get("message"))
        thread.open = self._get("discussion_open", "1") == "1" or not self._user.moderator
        return self._get_thread(thread.id)

    def _reply(self):
        thread = self.forum.thread(self._get("thread_id"))
        post = self.forum.reply(self._user, thread, self._get("message"))
        return {"post": self._post(thread, post)}

    def _get_post(self, id_):
        return {"post": self._post(*self.forum.find_post(id_))}

    def _edit(self, id_):
        return {"post": self._post(*self.forum.edit(self._user, id_, self._get("message")))}

    def _conversations(self):
        talks = self.forum.conversations_of(self._user)
        pages = self._pagination(max(ceil(len(talks) / PER_PAGE), 1))
        shown = talks[(pages["current_page"] - 1) * PER_PAGE :][:PER_PAGE]
        return {"conversations": [*map(self._conversation, shown)], "pagination": pages}

    def _messages(self, id_):
        return self._records(self.forum.conversation(id_, self._user), "messages")

    def _converse(self):
        to = [self.forum.users.get(int(id_)) for id_ in self._request.values["recipient_ids[]"]]
        options = self._get("open_invite") == "1", self._get("conversation_open") == "1"
        talk = self.forum.converse(self._user, to, *map(self._get, ("title", "message")), *options)
        return {"conversation": self._conversation(talk)}

    def _answer(self):
        talk = self.forum.conversation(self._get("conversation_id"), self._user)
        post = self.forum.reply(self._user, talk, self._get("message"))
        return {"message": self._post(talk, post)}


def _user(user):
    return {"user_id": user.id, "username": user.name, "is_moderator": user.moderator}
