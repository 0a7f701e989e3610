"""Use a site through its REST API, with a key that its admins made for the bot's account."""

from dataclasses import replace
from datetime import datetime

from adapters.channel import (
    Letter,
    LoginRefused,
    Postscript,
    Receipt,
    Refused,
    TooLong,
    Unavailable,
    Wait,
)
from adapters.clock import Clock
from adapters.forms.finding import held_error
from adapters.forms.posting import Rights, edited_text, lock_warning
from adapters.forms.posts import PostPage, State
from adapters.forms.session import BLOCKED_ADVICE
from adapters.http.page import Page
from adapters.http.site import Site
from adapters.markup.bbcode import to_xenforo
from adapters.postscripts import NO_ROOM
from adapters.xenforo import records
from adapters.xenforo.addresses import SiteRoot
from adapters.xenforo.answers import stated_pause
from adapters.xenforo.forum import MAX_TEXT_LENGTH, TRAITS, ConversationPage, Forum
from adapters.xenforo.records import Record, expecting_api_json
from parsing.message import Person, Run

KEY_ADVICE = "Ask the site's admins for a user key for the bot's account."


class Api(Forum):
    """The `Forum` for an account that has an API key. It is its own `Poster`."""

    traits = TRAITS

    def __init__(
        self, root: SiteRoot, username: str, key: str, clock: Clock, ca_file: str | None = None
    ) -> None:
        self.poster = self
        self._clock = clock
        self._root = root
        self._username = username
        self._site = Site(root.base, clock, ca_file, headers={"XF-Api-Key": key})
        self._account: Record = {}  # empty until the key is known to be the bot's

    @property
    def clock(self) -> Clock:
        """Our clock."""
        return self._clock

    def own_account(self) -> Person:
        """Return the account that the key acts as. Raise `LoginRefused` unless it is the bot's."""
        with expecting_api_json():
            account = self._account or self._get("me/").json["me"]
        person = records.read_person(account)
        # A guest key acts as nobody, and so does a super user key unless it is told otherwise.
        if not person.id:
            raise self._wrong_key("belongs to no account")
        if person.name.casefold() != self._username.casefold():
            raise self._wrong_key(f"acts as {person.name}")
        self._account = account
        return person

    @expecting_api_json()
    def look_up(self, name: str) -> Person | None:
        """Return the account with this name, or None."""
        exact_match = self._get("users/find-name", username=name).json["exact"]
        if not exact_match:
            return None
        return records.read_person(exact_match)

    def thread_page(self, thread: str, number: int) -> PostPage:
        """Fetch one page of a thread."""
        return self._post_page(f"threads/{thread}/posts", number)

    def conversation_page(self, conversation: str, number: int) -> PostPage:
        """Fetch one page of a conversation."""
        return self._post_page(f"conversations/{conversation}/messages", number)

    def list_conversations(self, number: int) -> ConversationPage:
        """Fetch one page of the list of the account's conversations."""
        self._check_key()
        return records.read_conversation_page(self._get_numbered("conversations/", number))

    @expecting_api_json()
    def own_threads(self, beside: str, earliest: datetime) -> list[str]:
        """Return the visible threads that the account started from `earliest` on, in any forum."""
        own_id = self.own_account().id
        page = self._get("threads/", starter_id=own_id, order="post_date", direction="desc")
        return [
            str(thread["thread_id"])
            for thread in page.json["threads"]
            if thread["discussion_state"] == "visible"
            and records.read_time(thread["post_date"]) >= earliest
        ]

    def fits(self, runs: tuple[Run, ...]) -> bool:
        """Say whether the runs fit in one message."""
        return len(to_xenforo(runs)) <= MAX_TEXT_LENGTH

    @expecting_api_json()
    def reply(self, letter: Letter) -> Receipt:
        """Post in a thread, after locking or unlocking it if the account may."""
        # The lock comes first, as it is safe to repeat: once the post is out, nobody tries again.
        warning = "" if letter.lock is None else self._set_lock(letter.thread, letter.lock)
        fields = {"thread_id": letter.thread, "message": to_xenforo(letter.runs)}
        return replace(_receipt(self._post("posts/", fields)["post"]), warning=warning)

    @expecting_api_json()
    def edit(self, postscript: Postscript) -> None:
        """Change what follows the reference in one of the bot's posts."""
        route = f"posts/{postscript.post}/"
        old = self._get(route).json["post"]["message"]
        if text := edited_text(old, postscript, to_xenforo(postscript.runs)):
            if postscript.runs and len(text) > MAX_TEXT_LENGTH:
                raise TooLong(NO_ROOM)
            _receipt(self._post(route, {"message": text})["post"])  # raises if held

    @expecting_api_json()
    def open_thread(self, letter: Letter) -> Receipt:
        """Post the letter as a new thread, in the forum that holds its `thread`."""
        fields = _title_and_text(letter) | _lock_field(letter.lock)
        fields["node_id"] = self._thread(letter.thread)["node_id"]
        thread = self._post("threads/", fields)["thread"]
        if thread["discussion_state"] == "moderated":
            raise held_error(TRAITS)
        time = records.read_time(thread["post_date"])
        return Receipt(time, thread["view_url"], str(thread["thread_id"]))

    @expecting_api_json()
    def reply_to_conversation(self, conversation: str, letter: Letter) -> Receipt:
        """Add a message to a conversation."""
        fields = {"conversation_id": conversation, "message": to_xenforo(letter.runs)}
        return _receipt(self._post("conversation-messages/", fields)["message"])

    @expecting_api_json()
    def start_conversation(self, to: Person, letter: Letter) -> Receipt:
        """Start a conversation to which its recipient can invite nobody."""
        fields = {"recipient_ids[]": to.id, "open_invite": 0, "conversation_open": 1}
        answer = self._post("conversations/", fields | _title_and_text(letter))
        conversation = answer["conversation"]
        return Receipt(records.read_time(conversation["start_date"]), conversation["view_url"])

    @expecting_api_json()
    def rights(self, thread: str) -> Rights:
        """Return what the account may do in a thread.

        The API does not say who may lock. It takes a moderator who may also edit the thread.
        """
        self._require_scope("thread:write")
        record = self._thread(thread)
        may_lock = self._is_moderator and bool(record.get("can_edit"))
        return Rights(may_reply=record["can_reply"], may_lock=may_lock)

    def may_start_conversations(self) -> bool:
        """Return True, or raise `Refused` if the key may not start a conversation.

        The API does not tell whether the account itself may. That shows on first use.
        """
        self._require_scope("conversation:write")
        return True

    def close(self) -> None:
        """Close the connection to the site."""
        self._site.close()

    @property
    def _is_moderator(self) -> bool:
        return bool(self._account.get("is_moderator"))

    def _set_lock(self, thread: str, lock: bool) -> str:
        """Lock or unlock a thread. Return a warning if the account is a moderator, and failed."""
        try:
            record = self._post(f"threads/{thread}/", _lock_field(lock))["thread"]
        except Refused:
            record = self._thread(thread)
        is_locked = not record["discussion_open"]
        return lock_warning(lock, TRAITS) if is_locked != lock and self._is_moderator else ""

    def _check_key(self) -> None:
        """Make sure that nothing is read or sent as another account."""
        self.own_account()

    def _wrong_key(self, problem: str) -> LoginRefused:
        return LoginRefused(
            f"the API key {problem}, and username is {self._username}. {KEY_ADVICE}"
        )

    @expecting_api_json()
    def _require_scope(self, scope: str) -> None:
        self._check_key()
        key = self._get("index/").json["key"]
        if not key["allow_all_scopes"] and scope not in key["scopes"]:
            raise Refused(f"the API key lacks the scope {scope}. Ask the site's admins to add it.")

    def _thread(self, thread: str) -> Record:
        record: Record = self._get(f"threads/{thread}/").json["thread"]
        return record

    def _post_page(self, route: str, number: int) -> PostPage:
        own_id = self.own_account().id
        return records.read_post_page(self._get_numbered(route, number), own_id)

    @expecting_api_json()
    def _get_numbered(self, route: str, number: int) -> Page:
        """Fetch a page by its number, or the last page if deletions have left fewer."""
        page = self._site.get(self._root.address(f"api/{route}", page=number))
        for error in page.json.get("errors", ()):
            if error["code"] == "invalid_page":
                return self._get(route, page=int(error["params"]["max"]))
        return _checked(page)

    def _get(self, route: str, **query: str | int) -> Page:
        return _checked(self._site.get(self._root.address(f"api/{route}", **query)))

    def _post(self, route: str, fields: Record) -> Record:
        self._check_key()
        page = self._site.send("POST", self._root.address(f"api/{route}"), fields)
        return _checked(page).json


@expecting_api_json()
def _checked(page: Page) -> Page:
    """Return the page, or raise an error if it reports one or is not JSON."""
    if errors := page.json.get("errors"):
        error_text = " ".join(error["message"] for error in errors)
        if page.status == 401 or any("api_key" in error["code"] for error in errors):
            raise LoginRefused(f"the site refused the API key: {error_text} {KEY_ADVICE}")
        if seconds := stated_pause(error_text):
            raise Wait(seconds)
        raise Refused(f"the site says: {error_text}")
    if page.status != 200 or not page.json:
        raise Unavailable(
            f"the site's API did not answer in JSON (status {page.status}). {BLOCKED_ADVICE}"
        )
    return page


def _title_and_text(letter: Letter) -> Record:
    title = TRAITS.as_subject(letter.subject) or letter.reference
    return {"title": title, "message": to_xenforo(letter.runs)}


def _lock_field(lock: bool | None) -> Record:
    if lock:
        return {"discussion_open": 0}
    return {"discussion_open": 1}


def _receipt(record: Record) -> Receipt:
    post = records.read_post(record, own_id="")
    if post.state is State.UNAPPROVED:
        raise held_error(TRAITS)
    return Receipt(post.message.time, post.message.link)
