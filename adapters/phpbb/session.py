"""Staying logged in."""

from collections.abc import Callable, Mapping
from datetime import timedelta

from adapters.channel import LoginRefused, Refused, Unavailable
from adapters.clock import Clock
from adapters.page import Form, Page
from adapters.phpbb.pages import LOGIN_FORM, Answer, classify, reason
from adapters.web import Site

FORM_AGE = timedelta(seconds=1.05)  # a form sent back in the second of its making is rejected
GUEST_ID = "1"
CAPTCHA_MEND = (
    "the board wants a CAPTCHA solved, as it does after three wrong passwords. "
    "Log in once as the bot in a browser, then start mafiad again."
)


class Denied(Refused):
    """A notice in place of the page that was asked for."""

    def __init__(self, page: Page) -> None:
        super().__init__(f"the board says: {reason(page)}")
        self.status = page.status


class Session:
    def __init__(
        self, site: Site, username: str, password: str, clock: Clock, read_only: bool
    ) -> None:
        self.site = site
        self.username = username
        self.clock = clock
        self.read_only = read_only
        self.user_id = ""  # empty until logged in
        self._password = password
        self._refusal = ""

    def get(
        self,
        address: str,
        query: Mapping[str, str | int] | None = None,
        is_known: Callable[[Page], bool] = lambda _: False,
    ) -> Page:
        """Fetch a page as the account sees it. When a session ends, a topic still shows."""
        page = self.site.get(address, query) if self.user_id else None
        if page and is_known(page):
            return page
        if page is None or classify(page) is Answer.GUEST:
            self._log_in()
            page = self.site.get(address, query)
        return self._vetted(page)

    def submit(self, form: Form, button: str) -> Page:
        return self._vetted(self._send(form, button))

    def ripen(self, form: Form) -> None:
        """Wait until the board will take this form."""
        pause = min(form.page.received + FORM_AGE - self.clock.now(), FORM_AGE)
        if form.offers("creation_time") and pause > timedelta():
            self.clock.sleep(pause.total_seconds())

    def _send(self, form: Form, button: str) -> Page:
        self.ripen(form)
        return self.site.submit(form, button)

    def _vetted(self, page: Page) -> Page:
        match classify(page):
            case Answer.FOREIGN:
                raise self._not_phpbb(page)
            case Answer.CAPTCHA:
                raise Unavailable(
                    "the board shows the bot a CAPTCHA. Ask its admins to exempt the account."
                )
            case Answer.GUEST:
                raise Unavailable(
                    "the board treats the bot as a guest just after it logged in. Check that the "
                    "address is the board's own, and that the account uses a prosilver-based style."
                )
            case Answer.DENIED:
                # A board that is switched off shows the same kind of notice, but on every page.
                if classify(self.site.get("index.php")) is Answer.DENIED:
                    raise Unavailable(f"the board is closed: {reason(page)}")
                raise Denied(page)
        return page

    def _log_in(self) -> None:
        if self._refusal:
            raise LoginRefused(self._refusal)
        self.user_id = ""
        self.site.cookies.clear()
        page = self.site.get("ucp.php", {"mode": "login"})
        form = page.form(LOGIN_FORM)
        if form is None:
            raise self._not_phpbb(page)
        if classify(page) is Answer.CAPTCHA:
            raise LoginRefused(CAPTCHA_MEND)
        form.set("username", self.username)
        form.set("password", self._password)
        page = self._send(form, "login")
        ids = [cookie.value for cookie in self.site.cookies if cookie.name.endswith("_u")]
        self.user_id = next((id_ for id_ in ids if id_ and id_.isdecimal() and id_ != GUEST_ID), "")
        if self.user_id:
            return
        answer = classify(page)
        if answer is Answer.FOREIGN:
            raise self._not_phpbb(page)
        if answer in {Answer.STALE_FORM, Answer.REDIRECT}:
            raise Unavailable(
                f"the board lost track of the log-in. Check that {self.site.base} is the address "
                "that it uses for itself, with https and www as a browser shows them."
            )
        # Remembered, because each further try brings the account nearer to a CAPTCHA.
        self._refusal = (
            CAPTCHA_MEND
            if answer is Answer.CAPTCHA
            else f"the board refused the log-in as {self.username}: {reason(page)} "
            "Mend the username or the password, then start mafiad again."
        )
        raise LoginRefused(self._refusal)

    def _not_phpbb(self, page: Page) -> Unavailable:
        return Unavailable(
            f"{self.site.base} did not answer with the phpBB page that was asked for (status "
            f"{page.status}). Check the address, and that no firewall there turns programs away."
        )
