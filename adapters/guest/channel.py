"""The channel of a bot with no account: it reads a thread, and hands back what it would post."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from pydantic import BaseModel

from adapters.channel import Batch, Finding, Letter, Postscript, Receipt, Refused
from adapters.checks import OK, WARNING, run_checks
from adapters.clock import Clock
from adapters.guest.identities import Names, identify, person_named
from adapters.guest.markup import MARKUPS, SiteMarkup, markup_of
from adapters.guest.sources import Source
from adapters.guest.visitor import Visitor
from adapters.markup.form import Kind
from parsing.message import Person

NO_ACCOUNT = "the bot is only a guest on this forum"


class GuestCursor(BaseModel):
    """How far a thread has been read. Games store this as JSON, so keep the field names."""

    source: str = ""  # the source's own cursor
    accounts: Names = {}


class Guest:
    """One game's visits to a forum. A `thread` is a thread's address."""

    def __init__(self, source: Source, visitor: Visitor, clock: Clock, markup: str = "") -> None:
        """`markup` is a key of `MARKUPS`, or empty to go by the forum's software."""
        self._source = source
        self._visitor = visitor
        self._clock = clock
        self._chosen_markup = markup
        self._skew = timedelta()

    @property
    def markup(self) -> SiteMarkup:
        """The markup in which posts are handed back."""
        return MARKUPS[self._chosen_markup or markup_of(self._source.software)]

    def read_thread(
        self, thread: str, cursor: str, since: datetime | None, thorough: bool
    ) -> Batch:
        """Read the thread, as `Channel` describes. A guest has no use for its lock."""
        seen = GuestCursor.model_validate_json(cursor or "{}")
        started = self._clock.now()
        with self._visitor.visit():
            batch = self._source.read(thread, seen.source, since, thorough)
        self._skew = batch.as_of - started
        posts, accounts = identify(batch.messages, seen.accounts)
        cursor = GuestCursor(source=batch.cursor, accounts=accounts).model_dump_json()
        return replace(batch, messages=posts, cursor=cursor, locked=None)

    def read_inbox(self, cursor: str) -> Batch:
        """Return no messages, and that there can be none for as far ahead as a poll could last."""
        return Batch((), "", self._site_time() + timedelta(days=1))

    def send(self, letter: Letter) -> Receipt:
        """Send nothing, and return the post for a host to paste."""
        if letter.to:
            raise Refused(NO_ACCOUNT)
        return Receipt(self._site_time(), paste=self.markup.write(letter.runs))

    def find(self, letter: Letter) -> Receipt | None:
        """Return None, since it does no harm to `send` a letter again."""
        return None

    def edit(self, postscript: Postscript) -> None:
        """Refuse."""
        raise Refused(NO_ACCOUNT)

    def may_post(self, thread: str) -> bool:
        """Say no."""
        return False

    def look_up(self, name: str) -> Person | None:
        """Take any name for an account's, since a guest cannot ask."""
        return person_named(name)

    def kinds_of_markup(self, thread: str) -> frozenset[Kind]:
        """Return the kinds of element that a pasted post may have."""
        return self.markup.has

    def check(self, thread: str | None) -> list[Finding]:
        """Read one page, and say what its times and its names can be relied on for."""
        return run_checks(self._check_thread(thread)) if thread else []

    def close(self) -> None:
        """Close the connections."""
        self._visitor.close()

    def _check_thread(self, thread: str) -> Iterator[Finding]:
        with self._visitor.visit():
            glimpse = self._source.glimpse(thread)
        yield Finding(
            OK,
            f"A guest can read the thread ({self._source.software}). "
            f"The hosts will get posts to paste, in {self.markup.title}.",
        )
        if not glimpse.has_exact_times:
            yield Finding(
                WARNING,
                "Its pages give no exact times, so a deadline rests on when the bot first sees "
                "each post. A result that depends on a vote first seen after the deadline waits "
                "for a host's ruling.",
            )
        else:
            yield Finding(OK, "Its pages give exact times, and deadlines go by those.")
        if not glimpse.has_accounts:
            yield Finding(
                WARNING,
                "Its pages show no account ids, so players and hosts are known by name alone.",
            )

    def _site_time(self) -> datetime:
        return (self._clock.now() + self._skew).replace(microsecond=0)
