"""A site through its pages and forms, as any member may use it."""

from contextlib import suppress
from datetime import datetime

from adapters.channel import ChannelError, Held, Receipt, Refused, Unavailable
from adapters.clock import Clock
from adapters.html import first, text_of, with_class
from adapters.page import Form
from adapters.web import Site
from adapters.xenforo.addresses import Home, first_page, id_in, page_of
from adapters.xenforo.forum import AWAITS_APPROVAL, Leaf, Listing, Rights, State
from adapters.xenforo.lists import read_listing, read_threads
from adapters.xenforo.posts import read_leaf
from adapters.xenforo.session import Session
from adapters.xenforo.view import View, unreadable
from parsing.message import Person

REPLY_FORM = "form[action*=add-reply]"
THREAD_FORM = "form[action*=post-thread]:has([name=title])"
CONVERSATION_FORM = "form:has([name=recipients])"
LOCK_LINK = "a[href*=quick-close]:not(.bbWrapper a)"


class Member:
    def __init__(
        self, home: Home, username: str, password: str, clock: Clock, ca_file: str | None = None
    ) -> None:
        self.clock, self._home = clock, home
        self._session = Session(Site(home.base, clock, ca_file), home, username, password, clock)
        # The site redirects to an address with the title in it. Remembering that saves a request.
        self._addresses: dict[str, str] = {}

    def me(self) -> Person:
        self._session.open()
        return Person(self._session.user_id, self._session.username)

    def look_up(self, name: str) -> Person | None:
        view = self._session.visit(self._home.address("members/", username=name))
        if id_ := id_in(view.page.url):  # its profile, which may be closed to the bot
            return Person(id_, _name_in(view, id_) or name)
        if view.is_refusal:
            raise Refused(
                f"the bot may not look members up, and so cannot tell them apart ({view.reason}) "
                'Ask an admin to give it "View member lists".'
            )
        return None

    def thread_page(self, thread: str, number: int) -> Leaf:
        return self._leaf(self._thread(thread, number))

    def conversation_page(self, conversation: str, number: int) -> Leaf:
        return self._leaf(self._conversation(conversation, number))

    def conversations(self, number: int) -> Listing:
        return read_listing(self._page(self._session.inbox, number))

    def own_threads(self, beside: str) -> dict[str, datetime]:
        route, me = self._forum_of(beside), self.me().id
        address = self._home.address(route, starter_id=me, order="post_date", direction="desc")
        return read_threads(self._session.get(address), me)

    def reply(self, thread: str, text: str, lock: bool | None) -> Receipt:
        view = self._thread(thread, 1)
        if not (form := view.page.form(REPLY_FORM)):
            raise Refused("the thread is locked, or the bot may not reply in its forum")
        _set_lock(form, lock)
        return self._submit(form, text)[0]

    def open_thread(self, beside: str, title: str, text: str, lock: bool | None) -> Receipt:
        form = self._form(f"{self._forum_of(beside)}post-thread", THREAD_FORM)
        form.set("title", title)
        _set_lock(form, lock)
        receipt, address = self._submit(form, text)
        if not (thread := id_in(address)):
            raise Unavailable("the site did not say which thread it opened")
        return Receipt(receipt.time, receipt.link, thread)

    def answer(self, conversation: str, text: str) -> Receipt:
        if not (form := self._conversation(conversation, 1).page.form(REPLY_FORM)):
            raise Refused("the conversation is locked")
        return self._submit(form, text)[0]

    def converse(self, to: Person, title: str, text: str) -> Receipt:
        form = self._form(f"{self._session.inbox}add", CONVERSATION_FORM)
        form.set("recipients", self._present_name(to))
        form.set("title", title)
        # A draft that someone left in the account may have ticked these.
        form.set("open_invite")
        form.set("conversation_locked")
        return self._submit(form, text)[0]

    def rights(self, thread: str) -> Rights:
        page = self._thread(thread, 1).page
        return Rights(reply=page.has(REPLY_FORM), lock=page.has(LOCK_LINK))

    def may_converse(self) -> bool:
        return self._session.visit(self._home.address(f"{self._session.inbox}add")).page.has(
            CONVERSATION_FORM
        )

    def close(self) -> None:
        self._session.site.close()

    def _page(self, route: str, number: int) -> View:
        start = self._addresses.pop(route, "") or self._home.address(route)
        view = self._session.get(page_of(start, number))
        if id_in(view.page.url) != id_in(start):
            raise Refused(f"{start} leads to another page; it may have been merged or removed")
        if (start := first_page(view.page.url)).endswith("/"):
            self._addresses[route] = start
        return view

    def _thread(self, thread: str, number: int) -> View:
        return self._page(f"threads/{thread}/", number)

    def _conversation(self, conversation: str, number: int) -> View:
        return self._page(f"{self._session.inbox}{conversation}/", number)

    def _forum_of(self, thread: str) -> str:
        if not (node := self._thread(thread, 1).node).isdecimal():
            raise unreadable("no forum for the thread")
        return f"forums/{node}/"

    def _leaf(self, view: View) -> Leaf:
        private = view.template.startswith("conversation")
        route = f"{self._session.inbox}messages" if private else "posts"
        own_id = self._session.user_id
        return read_leaf(view, own_id, lambda id_: self._home.address(f"{route}/{id_}/"))

    def _form(self, route: str, selector: str) -> Form:
        if not (form := self._session.get(self._home.address(route)).page.form(selector)):
            raise unreadable(f"no form at {route}")
        return form

    def _present_name(self, person: Person) -> str:
        """The form takes names, and a name that one member gives up another can take."""
        name, holder = person.name, self.look_up(person.name)
        if not holder or holder.id != person.id:
            card = self._session.get(self._home.address(f"members/{person.id}/tooltip"))
            name = _name_in(card, person.id)
            holder = self.look_up(name) if name else None
        if not holder or holder.id != person.id or "," in name:  # a comma parts two recipients
            raise Refused(f"the site no longer has a name for the account of {person.name}")
        return name

    def _submit(self, form: Form, text: str) -> tuple[Receipt, str]:
        form.set("message", text)
        # The rich editor's field would win over `message`; the other asks for a CAPTCHA page.
        form.set("message_html")
        form.set("no_captcha")
        page, address = self._session.submit(form)
        if "pending_approval" in address:
            raise Held(AWAITS_APPROVAL)
        own = []
        # It is out, so a failure from here on must not look like a failure to send.
        with suppress(ChannelError):
            posts = self._leaf(self._session.get(address)).posts
            own = [post for post in posts if post.message.own]
        if own and own[-1].state is State.HELD:
            raise Held(AWAITS_APPROVAL)
        receipt = Receipt(own[-1].message.time, own[-1].message.link) if own else None
        return receipt or Receipt(page.date, address), address


def _set_lock(form: Form, lock: bool | None) -> None:
    """The site sets the lock with the post, and passes over it where the account may not."""
    form.set("_xfSet[discussion_open]", *([] if lock is None else ["1"]))
    form.set("discussion_open", *([] if lock else ["1"]))


def _name_in(view: View, user_id: str) -> str:
    path = f"//*{with_class('username')}[@data-user-id='{user_id}']"
    return text_of(first(view.root, f"{path}[not(ancestor::*{with_class('bbWrapper')})]"))
