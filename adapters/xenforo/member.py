"""Use a site through its pages and forms, as any member may."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from urllib.parse import urljoin

from adapters.channel import ChannelError, Letter, LoginRefused, Receipt, Refused, Unavailable, Wait
from adapters.forms.board import Forms, Stored, Writing
from adapters.forms.finding import receipt_in
from adapters.forms.posting import FormPoster
from adapters.forms.posts import PostPage
from adapters.forms.session import Account, Denied, Login, PageKind, Session
from adapters.http.page import Form, Page
from adapters.markup.bbcode import to_xenforo
from adapters.markup.html import find_first, text_of, with_class
from adapters.xenforo.addresses import SiteRoot, first_page_address, id_in, page_address
from adapters.xenforo.answers import classify, error_text, possible_pause, stated_pause
from adapters.xenforo.forum import MAX_TEXT_LENGTH, TRAITS, ConversationPage, Forum
from adapters.xenforo.lists import read_conversation_page, read_threads
from adapters.xenforo.posts import OUTSIDE_TEXT, read_post_page
from adapters.xenforo.view import View, unreadable
from parsing.message import Person, Run

LOGIN_FORM = "form:has([name=login]):has([name=password])"
CAPTCHA = "form :is([data-xf-init*=captcha], [data-xf-init*=turnstile], [data-sitekey])"
REPLY_FORM = "form[action*=add-reply]"
THREAD_FORM = "form[action*=post-thread]:has([name=title])"
EDIT_FORM = "form[action*=edit]:has([name=message], [name=message_html])"
CONVERSATION_FORM = "form:has([name=recipients])"
LOCK_LINK = "a[href*=quick-close]:not(.bbWrapper a)"
TWO_STEP_ADVICE = (
    "the bot's account has two-step verification, which mafiad cannot pass. "
    "Switch it off, or ask the site's admins for an API key."
)
NO_ANSWER = "the site did not say whether it stored the message"
COUNTDOWN_PAUSE = 2  # seconds between two tries, to see whether an error's number runs down


class Member(Forms, Forum):
    """The `Forum` for an account that logs in with a password."""

    traits = TRAITS
    max_length = MAX_TEXT_LENGTH

    def __init__(self, root: SiteRoot, account: Account) -> None:
        login = Login(
            software="XenForo",
            address=root.address("login/"),
            form=LOGIN_FORM,
            name_field="login",
            password_field="password",
            captcha=CAPTCHA,
            other_fields={"remember": "1"},  # which brings the cookie with the account's id
        )
        self.session = Session(account, login, self)
        self.poster = self._form_poster = FormPoster(self)
        self._root = root
        # The site redirects each route to an address with the title in it. Remembering that
        # saves a request.
        self._addresses: dict[str, str] = {}

    def classify(self, page: Page) -> PageKind:
        """Return the kind of answer that this is."""
        return classify(page)

    def reason(self, page: Page) -> str:
        """Return the site's own words for what went wrong."""
        return error_text(page) or View(page).reason

    def pause_in(self, answer: Page) -> float:
        """Return the seconds that the flood timer's error states."""
        return stated_pause(error_text(answer))

    def user_id(self, answer: Page, cookies: Mapping[str, str]) -> str:
        """Return the id at the start of the cookie that remembers the account."""
        cookie = cookies.get(f"{View(self.session.login_page).cookie_prefix}user", "")
        if match := re.match(r"[1-9][0-9]*", cookie):
            return match[0]
        if "two-step" in answer.location:
            raise LoginRefused(TWO_STEP_ADVICE)
        return ""

    def look_up(self, name: str) -> Person | None:
        """Return the account with this name, or None."""
        view = View(self.session.visit(self._root.address("members/", username=name)))
        # A known name redirects to its profile, whose address has the id even if it is closed.
        if user_id := id_in(view.page.url):
            return Person(user_id, _name_in(view, user_id) or name)
        if view.is_refusal:
            raise Refused(
                f"the bot may not look members up, and so cannot tell them apart ({view.reason}) "
                'Ask an admin to give it "View member lists".'
            )
        return None

    def thread_page(self, thread: str, number: int) -> PostPage:
        """Fetch one page of a thread."""
        return self._read_posts(self._view_thread(thread, number))

    def conversation_page(self, conversation: str, number: int) -> PostPage:
        """Fetch one page of a conversation."""
        return self._read_posts(self._view_conversation(conversation, number))

    def list_conversations(self, number: int) -> ConversationPage:
        """Fetch one page of the list of the account's conversations."""
        return read_conversation_page(self._view(self._inbox_route, number))

    def own_threads(self, beside: str, earliest: datetime) -> list[str]:
        """Return the threads that the account started in `beside`'s forum from `earliest` on."""
        route = self._forum_route(beside)
        own_id = self.own_account().id
        address = self._root.address(route, starter_id=own_id, order="post_date", direction="desc")
        return read_threads(View(self.session.get(address)), own_id, earliest)

    def reply_form(self, thread: str) -> Form:
        """Fetch the form for a reply, which is on the thread's own page."""
        form = self._view_thread(thread).page.form(REPLY_FORM)
        if form is None:
            raise Refused("the thread is locked, or the bot may not reply in its forum")
        return form

    def thread_form(self, beside: str) -> Form:
        """Fetch the form for a new thread, in the forum that holds the thread `beside`."""
        return self._fetch_form(f"{self._forum_route(beside)}post-thread", THREAD_FORM)

    def edit_form(self, thread: str, post: str) -> Form:
        """Fetch the form that edits a post."""
        form = self._fetch_form(f"posts/{post}/edit", EDIT_FORM)
        if not form.get("message"):
            raise Refused(
                "the site's editor does not show the post's BBCode. Switch the rich text editor "
                "off for the bot's account."
            )
        return form

    def markup(self, runs: tuple[Run, ...], form: Form | None) -> str:
        """Return the runs as BBCode."""
        return to_xenforo(runs)

    def may_lock(self, form: Form) -> bool:
        """Say whether the thread's page offers a moderator's link to lock it."""
        return form.page.has(LOCK_LINK)

    def set_lock(self, form: Form, lock: bool | None) -> None:
        """Ask for the lock along with the post. The site ignores it if the account may not lock."""
        if lock is None:
            form.remove("_xfSet[discussion_open]")
        else:
            form.set("_xfSet[discussion_open]", "1")  # which says that the next field is meant
        if lock:
            form.remove("discussion_open")
        else:
            form.set("discussion_open", "1")

    def submit(self, form: Form) -> Page:
        """Send a form. In any language, the flood timer is the error whose number runs down."""
        form.set("_xfResponseType", "json")
        answer = self._submit_once(form)
        seconds_before = possible_pause(error_text(answer))
        if seconds_before and classify(answer) is PageKind.REJECTED:
            self.clock.sleep(COUNTDOWN_PAUSE)
            answer = self._submit_once(form)
            seconds_after = possible_pause(error_text(answer))
            if 0 < seconds_after < seconds_before:
                raise Wait(seconds_after)
        return answer

    def stored(self, answer: Page, writing: Writing) -> Stored:
        """Read the address of what was stored."""
        if answer.location:
            raise Unavailable(NO_ANSWER)
        address = urljoin(answer.url, str(answer.json["redirect"]))
        thread = id_in(address) if writing is Writing.THREAD else ""
        return Stored(thread, address, held="pending_approval" in address)

    def reply_to_conversation(self, conversation: str, letter: Letter) -> Receipt:
        """Add a message to a conversation."""
        form = self._view_conversation(conversation).page.form(REPLY_FORM)
        if form is None:
            raise Refused("the conversation is locked")
        return self._send_private(form, letter, Writing.REPLY)

    def start_conversation(self, to: Person, letter: Letter) -> Receipt:
        """Start a conversation to which its recipient can invite nobody."""
        form = self._fetch_form(f"{self._inbox_route}add", CONVERSATION_FORM)
        form.set("recipients", self._current_name(to))
        # A draft that someone left in the account may have ticked these.
        form.remove("open_invite")
        form.remove("conversation_locked")
        return self._send_private(form, letter, Writing.PRIVATE)

    def may_start_conversations(self) -> bool:
        """Say whether the site offers the account the form for a new conversation."""
        page = self.session.visit(self._root.address(f"{self._inbox_route}add"))
        return page.has(CONVERSATION_FORM)

    @property
    def _inbox_route(self) -> str:
        """The route of the conversations, which 2.3 renamed. It is learnt by logging in."""
        self.session.ensure_logged_in()
        if View(self.session.login_page).version >= "2.3":
            return "direct-messages/"
        return "conversations/"

    def _view(self, route: str, number: int) -> View:
        """Fetch a numbered page of a route. A remembered address is kept only while it works."""
        address = self._addresses.pop(route, "") or self._root.address(route)
        view = View(self.session.get(page_address(address, number)))
        if id_in(view.page.url) != id_in(address):
            raise Refused(f"{address} leads to another page; it may have been merged or removed")
        final_address = first_page_address(view.page.url)
        if final_address.endswith("/"):  # so that a page number can be added to it
            self._addresses[route] = final_address
        return view

    def _view_thread(self, thread: str, number: int = 1) -> View:
        return self._view(f"threads/{thread}/", number)

    def _view_conversation(self, conversation: str, number: int = 1) -> View:
        return self._view(f"{self._inbox_route}{conversation}/", number)

    def _forum_route(self, thread: str) -> str:
        forum_id = self._view_thread(thread).forum_id
        if not forum_id.isdecimal():
            raise unreadable("no forum for the thread")
        return f"forums/{forum_id}/"

    def _read_posts(self, view: View) -> PostPage:
        route = "posts"
        if view.template.startswith("conversation"):
            route = self._inbox_route + ("replies" if view.version >= "2.3" else "messages")

        def link_to(post_id: str) -> str:
            return self._root.address(f"{route}/{post_id}/")

        return read_post_page(view, self.session.user_id, link_to)

    def _fetch_form(self, route: str, selector: str) -> Form:
        form = self.session.get(self._root.address(route)).form(selector)
        if form is None:
            raise unreadable(f"no form at {route}")
        return form

    def _current_name(self, person: Person) -> str:
        """Return the name that leads to the person's account at present.

        The form takes names and not ids, and a name that one member gives up another can take.
        """
        name = person.name
        is_theirs = self._is_name_of(name, person)
        if not is_theirs:
            tooltip = self.session.get(self._root.address(f"members/{person.id}/tooltip"))
            name = _name_in(View(tooltip), person.id)
            is_theirs = bool(name) and self._is_name_of(name, person)
        if not is_theirs or "," in name:  # a comma separates two recipients
            raise Refused(f"the site no longer has a name for the account of {person.name}")
        return name

    def _is_name_of(self, name: str, person: Person) -> bool:
        account = self.look_up(name)
        return account is not None and account.id == person.id

    def _submit_once(self, form: Form) -> Page:
        try:
            return self.session.submit(form)
        except Denied:  # a notice in place of JSON, which may as well be one of success
            raise Unavailable(NO_ANSWER) from None

    def _send_private(self, form: Form, letter: Letter, writing: Writing) -> Receipt:
        receipt = self._form_poster.send(form, letter, writing)
        # The letter is out, so a failure from here on must not look like a failure to send.
        with suppress(ChannelError):
            page = self._read_posts(View(self.session.get(receipt.link)))
            return receipt_in(self, [page], letter) or receipt
        return receipt


def _name_in(view: View, user_id: str) -> str:
    path = f"//*{with_class('username')}[@data-user-id='{user_id}']{OUTSIDE_TEXT}"
    return text_of(find_first(view.html, path))
