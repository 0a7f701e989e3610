"""Fetch pages and send forms as the bot's account, logging in whenever that is needed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from enum import Enum, auto
from typing import Protocol

from adapters.channel import LoginRefused, Refused, Unavailable
from adapters.clock import Clock
from adapters.http.page import Form, Page
from adapters.http.site import Fields, Site

BLOCKED_ADVICE = (
    "Check the address. If the site is behind a firewall, a CAPTCHA or a browser check, ask its "
    "admins to let the bot through."
)
CAPTCHA_AT_LOGIN = (
    "the site wants a CAPTCHA solved, as it does after a few wrong passwords. "
    "Log in once as the bot in a browser, then start mafiad again."
)
CAPTCHA_LATER = "the site shows the bot a CAPTCHA. Ask its admins to exempt the account."


class PageKind(Enum):
    """What a site's answer turned out to be. The status says little, as errors often have 200."""

    FOREIGN = auto()  # a page that is not the forum's, such as a firewall's
    REDIRECT = auto()
    CAPTCHA = auto()
    STALE_FORM = auto()  # the form's token was not accepted
    FLOOD = auto()  # the form came too soon after the last message
    REJECTED = auto()  # the form had any other error
    GUEST = auto()  # a page as it is shown to someone who is not logged in
    DONE = auto()  # a notice of success
    DENIED = auto()  # a notice in place of what was asked for
    CONTENT = auto()  # an ordinary page


@dataclass(frozen=True)
class Account:
    """The bot's account on one site, as the game file gives it."""

    base: str  # the site's address, ending in "/"
    username: str
    password: str = field(repr=False)
    clock: Clock
    ca_file: str | None = None
    read_only: bool = False


@dataclass(frozen=True)
class Login:
    """How to log in to one kind of forum, and what else a session must know of it."""

    software: str  # its name, for errors
    address: str  # of the page with the form
    form: str  # a CSS selector
    name_field: str
    password_field: str
    captcha: str  # a CSS selector
    button: str = ""
    other_fields: Mapping[str, str] = field(default_factory=dict)
    form_age: timedelta = timedelta()  # a form that is sent back sooner is rejected
    flood_pause: int = 0  # seconds, where log-ins from one address must be so far apart
    # A page that any member may see. If it is denied too, the whole site is switched off.
    front_page: str = ""


class Answers(Protocol):
    """How one kind of forum's answers read."""

    def classify(self, page: Page) -> PageKind:
        """Return the kind of page that this is. For one that needs other advice, raise an error."""

    def reason(self, page: Page) -> str:
        """Return the site's own words for what went wrong, as a sentence."""

    def user_id(self, answer: Page, cookies: Mapping[str, str]) -> str:
        """Return the account's id after the log-in form was sent, or "" if it was not let in."""


class Denied(Refused):
    """The site showed a notice in place of the page that was asked for."""

    def __init__(self, reason: str, status: int) -> None:
        super().__init__(f"the site says: {reason}")
        self.status = status


class Session:
    """One account's log-in to one site."""

    def __init__(self, account: Account, login: Login, answers: Answers) -> None:
        self.site = Site(account.base, account.clock, account.ca_file)
        self.account = account
        self.login = login
        self.user_id = ""  # empty until logged in
        self.login_page = Page.saved("")  # with the form that was last used to log in
        self._answers = answers
        self._refusal = ""

    def ensure_logged_in(self) -> None:
        """Log in, unless that has been done."""
        if not self.user_id:
            self._log_in()

    def get(
        self,
        address: str,
        query: Fields | None = None,
        is_known: Callable[[Page], bool] | None = None,
    ) -> Page:
        """Fetch a page as the account sees it, and raise `Denied` if it is a refusal.

        A page that `is_known` accepts is returned unchecked, which saves parsing it.
        """
        return self._checked(*self._fetch(address, query, is_known))

    def visit(self, address: str, query: Fields | None = None) -> Page:
        """Fetch a page as the account sees it, even if it is a refusal."""
        page, kind = self._fetch(address, query, None)
        if kind is PageKind.DENIED:
            return page
        return self._checked(page, kind)

    def form(self, selector: str, address: str, query: Fields | None = None) -> Form:
        """Fetch a form, and raise `Denied` if the site does not offer it."""
        page = self.get(address, query)
        form = page.form(selector)
        if form is None:
            raise Denied(self._answers.reason(page), page.status)
        return form

    def submit(self, form: Form, button: str = "") -> Page:
        """Send a form once, as if this button had been pressed, and return the answer."""
        if form.page.has(self.login.captcha):
            raise Unavailable(CAPTCHA_LATER)
        page = self._send(form, button)
        return self._checked(page, self._answers.classify(page))

    def wait_for_form(self, form: Form) -> None:
        """Wait until the form is old enough for the site to take it."""
        clock = self.account.clock
        age = self.login.form_age
        pause = min(form.page.received + age - clock.now(), age)
        if pause > timedelta():
            clock.sleep(pause.total_seconds())

    def _send(self, form: Form, button: str) -> Page:
        self.wait_for_form(form)
        if button:
            return self.site.submit(form, button)
        return self.site.send("POST", form.action, form.fields)

    def _fetch(
        self, address: str, query: Fields | None, is_known: Callable[[Page], bool] | None
    ) -> tuple[Page, PageKind]:
        # A thread still shows when the session has ended, so each page is checked.
        if self.user_id:
            page = self.site.get(address, query)
            if is_known and is_known(page):
                return page, PageKind.CONTENT
            kind = self._answers.classify(page)
            if kind is not PageKind.GUEST:
                return page, kind
        self._log_in()
        page = self.site.get(address, query)
        return page, self._answers.classify(page)

    def _checked(self, page: Page, kind: PageKind) -> Page:
        """Return the page, or raise an error if it is of a kind that no caller can use."""
        match kind:
            case PageKind.FOREIGN:
                raise self._foreign(page)
            case PageKind.CAPTCHA:
                raise Unavailable(CAPTCHA_LATER)
            case PageKind.GUEST:
                raise Unavailable(
                    "the site treats the bot as a guest just after it logged in. Check that "
                    f"{self.site.base} is the address that the site uses for itself, and that the "
                    f"account uses {self.login.software}'s default style or one like it."
                )
            case PageKind.DENIED:
                if self._is_closed():
                    raise Unavailable(f"the site is closed: {self._answers.reason(page)}")
                raise Denied(self._answers.reason(page), page.status)
        return page

    def _is_closed(self) -> bool:
        if not self.login.front_page:
            return False
        return self._answers.classify(self.site.get(self.login.front_page)) is PageKind.DENIED

    def _log_in(self) -> None:
        if self._refusal:
            raise LoginRefused(self._refusal)
        self.user_id = ""
        self.site.cookies.clear()
        answer = self._send(self._filled_login_form(), self.login.button)
        if self.login.flood_pause and self._answers.classify(answer) is PageKind.FLOOD:
            self.account.clock.sleep(self.login.flood_pause)  # as when `run` follows `check`
            answer = self._send(self._filled_login_form(), self.login.button)
        cookies = {cookie.name: cookie.value or "" for cookie in self.site.cookies}
        try:
            self.user_id = self._answers.user_id(answer, cookies)
            if not self.user_id:
                raise self._login_error(answer)
        except LoginRefused as refusal:
            # Remembered, because each further try brings the account nearer to being locked.
            self._refusal = str(refusal)
            raise

    def _filled_login_form(self) -> Form:
        login = self.login
        page = self.login_page = self.site.get(login.address)
        form = page.form(login.form)
        if form is None:
            if self._answers.classify(page) is PageKind.FOREIGN:
                raise self._foreign(page)
            raise Unavailable(
                f"{self.site.base} offers no log-in by password ({self._answers.reason(page)}) "
                f"{BLOCKED_ADVICE}"
            )
        if page.has(login.captcha):
            raise LoginRefused(CAPTCHA_AT_LOGIN)
        form.set(login.name_field, self.account.username)
        form.set(login.password_field, self.account.password)
        for name, value in login.other_fields.items():
            form.set(name, value)
        return form

    def _login_error(self, answer: Page) -> LoginRefused | Unavailable:
        """Return the error for a failed log-in: `Unavailable` if the account was not at fault."""
        match self._answers.classify(answer):
            case PageKind.FOREIGN:
                return self._foreign(answer)
            case PageKind.FLOOD:
                return Unavailable(f"the site put off the log-in: {self._answers.reason(answer)}")
            case PageKind.STALE_FORM | PageKind.REDIRECT:
                return Unavailable(
                    f"the site lost track of the log-in. Check that {self.site.base} is the "
                    "address that it uses for itself, with https and www as a browser shows them."
                )
        if answer.has(self.login.captcha):
            return LoginRefused(CAPTCHA_AT_LOGIN)
        return LoginRefused(
            f"the site refused the log-in as {self.account.username}: "
            f"{self._answers.reason(answer)} "
            "Fix the username or the password, then start mafiad again."
        )

    def _foreign(self, page: Page) -> Unavailable:
        return Unavailable(
            f"{self.site.base} did not answer with a page of {self.login.software}'s "
            f"(status {page.status}). {BLOCKED_ADVICE}"
        )
