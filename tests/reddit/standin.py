"""A stand-in for Reddit's Data API, after its published source of 2017 and recorded answers.

The quirks: ids in no order, times in whole seconds, listings that end without a word, trees with
stubs, no mark on an edit, refusals with status 200, and replies to comments in the inbox.
"""

import json
import re
from base64 import b64encode
from datetime import timedelta
from random import Random
from string import ascii_lowercase, digits
from urllib.parse import urlsplit

from tests.reddit.standin_things import SUBREDDIT, Item, listing, tree
from tests.web_server import Response, Server

BOT, PASSWORD, CLIENT_ID, CLIENT_SECRET = "ModBot", "hunter2", "app-id", "app-secret"
LONGEST, PAGE, LISTED = 10_000, 100, 1000
BUDGET, WINDOW = 1000, timedelta(minutes=10)
CHAT = "[direct chat room]"


class _Server(Server):
    def catch_up(self):
        """After `stall`, handle the requests that were left waiting, and count them."""
        before, self._http.timeout = len(self.requests), 0
        self._http.handle_error = lambda *_: None  # the client has gone
        for _ in range(5):
            self._http.handle_request()
        return len(self.requests) - before


def error(status):
    return Response(json.dumps({"message": "No", "error": status}), status)


def refusal(code, text):
    return {"json": {"errors": [[code, text, None]]}}


def stored(**data):
    return {"json": {"errors": [], "data": data}}


class StandIn:
    def __init__(self, clock, members):
        self.clock, self.members = clock, {name.lower(): name for name in (BOT, *members)}
        self.items, self.tokens = {}, set()
        self.moderator, self.listed, self.budget = True, LISTED, BUDGET
        self._ids, self._used, self._reset = Random(1), 0, clock.now()
        self.server = _Server(clock, self._answer)
        self.site = self.server.base.removesuffix("/forum/")

    def add(self, kind, author, text, **more):
        id_ = "".join(self._ids.choices(ascii_lowercase + digits, k=13))
        item = Item(kind, id_, author, text, self.clock.now(), **more)
        self.items[item.name] = item
        return item

    def comment(self, parent, author, text):
        item = self.add("t1", author, text, post=parent.post or parent, parent=parent)
        parent.replies.append(item)
        return item

    def address(self, post):
        return f"{self.site}/r/{SUBREDDIT}/comments/{post.id}/a_game/"

    def all(self, kind, author=None):
        return [x for x in self.items.values() if x.kind == kind and author in (None, x.author)]

    def _answer(self, request):
        path = urlsplit(request.target).path.strip("/")
        if path == "api/v1/access_token":
            return self._token(request)
        if request.headers["Authorization"] not in self.tokens:
            challenge = ("WWW-Authenticate", 'Bearer realm="reddit", error="invalid_token"')
            return Response("{}", 401, [challenge])
        if self.clock.now() >= self._reset:
            self._used, self._reset = 0, self.clock.now() + WINDOW
        self._used += 1
        handle = self._get if request.method == "GET" else self._post
        answer = handle(path, request) if self._used <= self.budget else error(429)
        response = answer if isinstance(answer, Response) else Response(json.dumps(answer))
        response.headers += [
            ("x-ratelimit-used", self._used),
            ("x-ratelimit-remaining", float(max(self.budget - self._used, 0))),
            ("x-ratelimit-reset", (self._reset - self.clock.now()).seconds),
        ]
        return response

    def _token(self, request):
        app = b64encode(f"{CLIENT_ID}:{CLIENT_SECRET}".encode()).decode()
        if request.headers["Authorization"] != f"Basic {app}":
            return error(401)
        login = (request.get("username"), request.get("password"))
        if request.get("grant_type") == "password" and login != (BOT, PASSWORD):
            return Response('{"error": "invalid_grant"}')
        token = f"token{len(self.server.requests)}"
        self.tokens.add(f"bearer {token}")
        return Response(json.dumps({"access_token": token, "expires_in": 86400, "scope": "*"}))

    def _get(self, path, request):
        match path.split("/"):
            case ["api", "v1", "me"]:
                return {"name": BOT, "is_suspended": False}
            case ["api", "info"]:
                names = request.get("id").split(",")[:PAGE]
                return listing([self._json(self.items[n]) for n in names if n in self.items])
            case ["user", name, "about"] if name.lower() in self.members:
                account = {"id": name.lower(), "name": self.members[name.lower()]}
                return {"kind": "t2", "data": account}
            case ["user", name, "comments" | "submitted" as what]:
                return self._page(self.all("t1" if what == "comments" else "t3", name), request)
            case ["r", _, "about"]:
                return {"kind": "t5", "data": {"user_is_banned": False}}
            case ["r", _, "comments"]:
                shown = [one for one in self.all("t1") if self.moderator or not one.removed]
                return self._page(shown, request)
            case ["message", "sent"]:
                return self._page(self.all("t4", BOT), request)
            case ["message", "messages"]:
                return self._page(self.all("t4"), request)
            case ["message", "inbox"]:
                ours = [
                    x for x in self.items.values() if BOT in (x.to, x.parent and x.parent.author)
                ]
                return self._page(ours, request)
            case ["comments", post, *rest] if post := self.items.get(f"t3_{post}"):
                top = [self.items[f"t1_{rest[1]}"]] if rest else post.replies
                top = top[::-1] if request.get("sort") == "new" else top
                return [listing([self._json(post)]), listing(tree(top, self.moderator))]
        return error(404)

    def _post(self, path, request):
        text, thing = (
            request.get("text"),
            self.items.get(request.get("thing_id", request.get("id"))),
        )
        title = request.get("title")
        if len(text) > LONGEST or len(request.get("subject")) > 100 or len(title) > 300:
            return refusal("TOO_LONG", "this is too long")
        match path.removeprefix("api/"):
            case "morechildren":
                ids = request.get("children").split(",")
                if len(ids) > PAGE:
                    return error(400)
                comments = [self.items[f"t1_{one}"] for one in ids]
                return stored(things=tree(comments, self.moderator, flat=True))
            case "comment" if thing and thing.locked and not self.moderator:
                return refusal("THREAD_LOCKED", "Comments are locked.")
            case "comment" if thing:
                return stored(things=[self._json(self.comment(thing, BOT, text))])
            case "editusertext" if thing and thing.author != BOT:
                return refusal("NOT_AUTHOR", "you can't do that")
            case "editusertext" if thing and not thing.deleted:
                thing.write(text)
                return stored(things=[self._json(thing)])
            case "submit" if request.get("sr") == SUBREDDIT and request.get("kind") == "self":
                post = self.add("t3", BOT, text, subject=title)
                return stored(id=post.id, name=post.name, url=self.address(post))
            case "compose":
                if not (to := self.members.get(request.get("to").lower())):
                    return refusal("USER_DOESNT_EXIST", "that user doesn't exist")
                self.add("t4", BOT, text, subject=request.get("subject"), to=to)
                return {"json": {"errors": []}}
            case "lock" | "unlock" as what if thing and self.moderator:
                thing.locked = what == "lock"
                return {}
            case "distinguish" if thing and self.moderator:
                thing.post.sticky = thing if re.match("[tT]rue", request.get("sticky")) else None
                return stored(things=[self._json(thing)])
        return error(403)

    def _page(self, items, request):
        newest = [one for one in reversed(items) if one.listed and not one.deleted][: self.listed]
        names = [one.name for one in newest]
        start = names.index(request.get("after")) + 1 if "after" in request else 0
        end = start + min(int(request.get("limit", 25)), PAGE)
        after = names[end - 1] if end < len(names) else None
        return listing([self._json(one) for one in newest[start:end]], after)

    def _json(self, item):
        return item.json(self.moderator)
