"""A site through its REST API, with a key that its admins made for the bot's account."""

from contextlib import suppress
from datetime import datetime

from adapters.channel import Held, LoginRefused, Receipt, Refused, Unavailable
from adapters.clock import Clock
from adapters.page import Page
from adapters.web import Site
from adapters.xenforo import records
from adapters.xenforo.addresses import Home
from adapters.xenforo.forum import AWAITS_APPROVAL, Leaf, Listing, Rights, State
from adapters.xenforo.records import Record, as_documented
from adapters.xenforo.refusals import WALL_MEND, refusal
from parsing.message import Person

KEY_MEND = "Ask the site's admins for a user key for the bot's account."


class Api:
    def __init__(
        self, home: Home, username: str, key: str, clock: Clock, ca_file: str | None = None
    ) -> None:
        self.clock, self._home, self._username = clock, home, username
        self._site = Site(home.base, clock, ca_file, {"XF-Api-Key": key})
        self._account: Record = {}

    def me(self) -> Person:
        with as_documented():
            account = self._account or self._get("me/").json["me"]
        me = records.read_person(account)
        # A guest key acts as nobody, and so does a super user key unless it is told otherwise.
        if not me.id or me.name.casefold() != self._username.casefold():
            whose = f"acts as {me.name}" if me.id else "belongs to no account"
            raise LoginRefused(f"the API key {whose}, and username is {self._username}. {KEY_MEND}")
        self._account = account
        return me

    @as_documented()
    def look_up(self, name: str) -> Person | None:
        exact = self._get("users/find-name", username=name).json["exact"]
        return records.read_person(exact) if exact else None

    def thread_page(self, thread: str, number: int) -> Leaf:
        return self._leaf(f"threads/{thread}/posts", number)

    def conversation_page(self, conversation: str, number: int) -> Leaf:
        return self._leaf(f"conversations/{conversation}/messages", number)

    def conversations(self, number: int) -> Listing:
        self.me()
        return records.read_listing(self._numbered("conversations/", number))

    @as_documented()
    def own_threads(self, beside: str) -> dict[str, datetime]:
        page = self._get("threads/", starter_id=self.me().id, order="post_date", direction="desc")
        threads = [one for one in page.json["threads"] if one["discussion_state"] == "visible"]
        return {str(one["thread_id"]): records.read_time(one["post_date"]) for one in threads}

    @as_documented()
    def reply(self, thread: str, text: str, lock: bool | None) -> Receipt:
        # The lock comes first, as it is safe to repeat: once the post is out, nobody tries again.
        if lock is not None:
            with suppress(Refused):
                self._post(f"threads/{thread}/", {"discussion_open": int(not lock)})
        return _receipt(self._post("posts/", {"thread_id": thread, "message": text})["post"])

    @as_documented()
    def open_thread(self, beside: str, title: str, text: str, lock: bool | None) -> Receipt:
        fields = {"node_id": self._thread(beside)["node_id"], "title": title, "message": text}
        thread = self._post("threads/", fields | {"discussion_open": int(not lock)})["thread"]
        if thread["discussion_state"] == "moderated":
            raise Held(AWAITS_APPROVAL)
        time = records.read_time(thread["post_date"])
        return Receipt(time, thread["view_url"], str(thread["thread_id"]))

    @as_documented()
    def answer(self, conversation: str, text: str) -> Receipt:
        fields: Record = {"conversation_id": conversation, "message": text}
        return _receipt(self._post("conversation-messages/", fields)["message"])

    @as_documented()
    def converse(self, to: Person, title: str, text: str) -> Receipt:
        fields: Record = {"recipient_ids[]": to.id, "title": title, "message": text}
        made = self._post("conversations/", fields | {"open_invite": 0, "conversation_open": 1})
        conversation = made["conversation"]
        return Receipt(records.read_time(conversation["start_date"]), conversation["view_url"])

    @as_documented()
    def rights(self, thread: str) -> Rights:
        """The API does not say who may lock, so this goes by who is a moderator anywhere."""
        self._need("thread:write")
        return Rights(self._thread(thread)["can_reply"], bool(self._account.get("is_moderator")))

    def may_converse(self) -> bool:
        """The API tells only whether the key may; the account's own right shows on first use."""
        self._need("conversation:write")
        return True

    def close(self) -> None:
        self._site.close()

    @as_documented()
    def _need(self, scope: str) -> None:
        self.me()
        key = self._get("index/").json["key"]
        if not (key["allow_all_scopes"] or scope in key["scopes"]):
            raise Refused(f"the API key lacks the scope {scope}. Ask the site's admins to add it.")

    def _thread(self, thread: str) -> Record:
        record: Record = self._get(f"threads/{thread}/").json["thread"]
        return record

    def _leaf(self, route: str, number: int) -> Leaf:
        own_id = self.me().id
        return records.read_leaf(self._numbered(route, number), own_id)

    @as_documented()
    def _numbered(self, route: str, number: int) -> Page:
        page = self._site.get(self._home.address(f"api/{route}", page=number))
        for error in page.json.get("errors", ()):
            if error["code"] == "invalid_page":  # deletions have made it shorter
                return self._get(route, page=int(error["params"]["max"]))
        return _vetted(page)

    def _get(self, route: str, **query: str | int) -> Page:
        return _vetted(self._site.get(self._home.address(f"api/{route}", **query)))

    def _post(self, route: str, fields: Record) -> Record:
        self.me()
        return _vetted(self._site.send("POST", self._home.address(f"api/{route}"), fields)).json


@as_documented()
def _vetted(page: Page) -> Page:
    if errors := page.json.get("errors"):
        said = " ".join(error["message"] for error in errors)
        if page.status == 401 or any("api_key" in error["code"] for error in errors):
            raise LoginRefused(f"the site refused the API key: {said} {KEY_MEND}")
        raise refusal(said)
    if page.status != 200 or not page.json:
        raise Unavailable(
            f"the site's API did not answer in JSON (status {page.status}). {WALL_MEND}"
        )
    return page


def _receipt(record: Record) -> Receipt:
    post = records.read_post(record, own_id="")
    if post.state is State.HELD:
        raise Held(AWAITS_APPROVAL)
    return Receipt(post.message.time, post.message.link)
