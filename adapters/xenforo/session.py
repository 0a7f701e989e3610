"""Staying logged in, and what the site answers to a form."""

import re
from urllib.parse import urljoin

from adapters.channel import LoginRefused, Refused, Unavailable, Wait
from adapters.clock import Clock
from adapters.html import parse, text_of
from adapters.page import Form, Page
from adapters.web import Site
from adapters.xenforo.addresses import Home
from adapters.xenforo.refusals import WALL_MEND, refusal
from adapters.xenforo.view import View

LOGIN_FORM = "form:has([name=login]):has([name=password])"
CAPTCHA = "form :is([data-xf-init*=captcha], [data-xf-init*=turnstile], [data-sitekey])"
CAPTCHA_MEND = (
    "the site wants a CAPTCHA solved, as it does after several wrong passwords. "
    "Log in once as the bot in a browser, then start mafiad again."
)
TWO_STEP_MEND = (
    "the bot's account has two-step verification, which mafiad cannot pass. "
    "Switch it off, or ask the site's admins for an API key."
)
COUNTDOWN = 2  # seconds


class Session:
    def __init__(self, site: Site, home: Home, username: str, password: str, clock: Clock) -> None:
        self.site, self.username = site, username
        self.user_id = ""  # empty until logged in
        self._home, self._password, self._clock = home, password, clock
        self._refusal = self._inbox = ""

    def open(self) -> None:
        if not self.user_id:
            self._log_in()

    @property
    def inbox(self) -> str:
        """The route of the conversations, which 2.3 renamed."""
        self.open()
        return self._inbox

    def visit(self, address: str) -> View:
        """Fetch a page as the account sees it. When a session ends, a thread still shows."""
        view = self._view(self.site.get(address)) if self.user_id else None
        if not (view and view.logged_in):
            self._log_in()
            view = self._view(self.site.get(address))
        if not view.logged_in:
            raise Unavailable(
                "the site treats the bot as a guest just after it logged in. Check that "
                f"{self._home.base} is the address that the site uses for itself."
            )
        if "misc/accept-" in view.page.url:
            raise Unavailable(
                "the site has new terms. Log in as the bot in a browser to read and accept them."
            )
        return view

    def get(self, address: str) -> View:
        view = self.visit(address)
        if view.is_refusal:
            raise Refused(f"the site says: {view.reason}")
        return view

    def submit(self, form: Form) -> tuple[Page, str]:
        """Returns the answer, and the address of what was stored."""
        if form.page.has(CAPTCHA):
            raise Unavailable("the site shows the bot a CAPTCHA. Ask its admins to exempt it.")
        form.set("_xfResponseType", "json")
        page, said = self._send(form)
        if said and not isinstance(refusal(said), Wait) and (before := _seconds(said)):
            # In any language, the flood timer is the error whose number runs down.
            self._clock.sleep(COUNTDOWN)
            page, said = self._send(form)
            if 0 < (after := _seconds(said)) < before:
                raise Wait(after)
        if said:
            raise refusal(said)
        return page, urljoin(page.url, str(page.json["redirect"]))

    def _send(self, form: Form) -> tuple[Page, str]:
        page = self.site.send("POST", form.action, form.fields)
        if page.json.get("status") == "ok" and page.json.get("redirect"):
            return page, ""
        errors = page.json.get("errors")
        if not errors or not isinstance(errors, list | dict):
            raise Unavailable(
                f"the site did not say whether it stored the message (status {page.status})"
            )
        texts = errors.values() if isinstance(errors, dict) else errors  # by field, or in a row
        return page, " ".join(text_of(parse(str(text))) for text in texts) or "nothing."

    def _log_in(self) -> None:
        if self._refusal:
            raise LoginRefused(self._refusal)
        self.user_id = ""
        self.site.cookies.clear()
        view = self._view(self.site.get(self._home.address("login/")))
        if not (form := view.page.form(LOGIN_FORM)):
            raise Unavailable(f"the site offers no log-in by password. It says: {view.reason}")
        if view.page.has(CAPTCHA):
            raise LoginRefused(CAPTCHA_MEND)
        self._inbox = "direct-messages/" if view.data.get("xf", "") >= "2.3" else "conversations/"
        form.set("login", self.username)
        form.set("password", self._password)
        form.set("remember", "1")  # which brings the cookie with the account's id
        page = self.site.send("POST", form.action, form.fields)
        name = view.data.get("cookie-prefix", "xf_") + "user"
        cookie = next((one.value for one in self.site.cookies if one.name == name), None)
        if found := re.match(r"[1-9][0-9]*", cookie or ""):
            self.user_id = found[0]
            return
        # Remembered, because each further try brings the account nearer to being locked.
        self._refusal = self._why_not(page)
        raise LoginRefused(self._refusal)

    def _why_not(self, page: Page) -> str:
        if "two-step" in page.location:
            return TWO_STEP_MEND
        if page.location or (self._view(page).page.status == 400):  # 400: the form's token
            raise Unavailable(
                f"the site lost track of the log-in. Check that {self._home.base} is the address "
                "that it uses for itself, with https and www as a browser shows them."
            )
        if page.has(CAPTCHA):
            return CAPTCHA_MEND
        return (
            f"the site refused the log-in as {self.username}: {View(page).reason} "
            "Mend the username or the password, then start mafiad again."
        )

    def _view(self, page: Page) -> View:
        if not (view := View(page)).is_xenforo:
            raise Unavailable(
                f"{self._home.base} did not answer with a XenForo page (status {page.status}). "
                + WALL_MEND
            )
        return view


def _seconds(said: str) -> int:
    """The one number in an error, if it could be a pause."""
    numbers = re.findall(r"\d[\d,.]*\d|\d", said)
    return int(numbers[0]) if len(numbers) == 1 and re.fullmatch(r"\d{1,3}", numbers[0]) else 0
