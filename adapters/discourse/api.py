"""Requests to one Discourse, and what its answers mean."""

from collections.abc import Iterator
from datetime import timedelta
from functools import cached_property, partial
from itertools import count
from typing import TypeVar
from urllib.parse import quote

from pydantic import BaseModel, ValidationError

from adapters.channel import LoginRefused, Refused, Unavailable
from adapters.clock import Clock
from adapters.discourse.addresses import USERNAME
from adapters.discourse.shapes import Account, Listing, Login, Profile, Row, Settings
from adapters.page import Page
from adapters.web import Fields, Site, patiently
from parsing.message import Person

Shape = TypeVar("Shape", bound=BaseModel)
SESSION = "session/current.json"
AS_GUEST = (
    "the site treats the bot as a guest. Check that the address is a Discourse's, and ask its "
    "admins whether a proxy drops the Api-Key header."
)


class Missing(Refused):
    """It does not exist, or the account may not see it."""


class Api:
    """With no `username`, it is a guest."""

    def __init__(self, site: Site, clock: Clock, username: str = "") -> None:
        self.site, self.clock, self.username = site, clock, username
        self.skew = timedelta()  # of the latest page that was read

    @cached_property
    def me(self) -> Account:
        return self._log_in()

    @cached_property
    def settings(self) -> Settings:
        return self.read(Settings, self.site.get("site/settings.json"))

    def get(self, address: str, query: Fields | None = None, patient: bool = False) -> Page:
        ask = partial(self.site.get, address, query)
        return patiently(self.clock, ask) if patient else ask()

    def read(self, shape: type[Shape], page: Page) -> Shape:
        self.skew = page.skew
        self.raise_refusal(page)
        try:
            return shape.model_validate(page.json)
        except ValidationError:
            raise Unavailable(
                f"{page.url.partition('?')[0]} did not answer as Discourse does (status "
                f"{page.status}). If a browser check or CAPTCHA stands in front of the site, ask "
                "its admins to let the bot's requests through."
            ) from None

    def raise_refusal(self, page: Page) -> None:
        if page.status >= 400 and isinstance(errors := page.json.get("errors"), list):
            if page.status == 403 and self.username:
                self._log_in()  # a revoked key and a missing right look alike
            said = " ".join(" ".join(map(str, errors)).split())[:300]
            raise (Missing if page.status == 404 else Refused)(f'the site says: "{said}"')

    def own_topics(self, listing: str) -> Iterator[Row]:
        """One of the account's lists, the latest to have been posted in first."""
        for number in count():
            address = f"topics/{listing}/{quote(self.username)}.json"
            rows = self.read(Listing, self.get(address, {"page": number}, number > 0)).topic_list
            yield from rows.topics
            if not (rows.topics and rows.more_topics_url):
                return

    def look_up(self, name: str) -> Person | None:
        if not USERNAME.fullmatch(name):
            return None
        try:
            user = self.read(Profile, self.get(f"u/{quote(name)}.json", patient=True)).user
        except Missing:
            return None
        return Person(str(user.id), user.username)

    def _log_in(self) -> Account:
        page = self.site.get(SESSION)
        if page.status == 403 and "errors" in page.json:
            raise LoginRefused(
                f"the site refuses the API key for {self.username}. Ask an admin for a key of "
                'user level "Single User" and scope "Global", and whether the account is suspended.'
            )
        if page.status == 404:
            raise Unavailable(AS_GUEST)
        return self.read(Login, page).current_user
