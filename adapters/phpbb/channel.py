"""One account on one phpBB board, as a `Channel`."""

from datetime import datetime

from adapters.channel import Batch, Finding, Letter, Receipt, Refused
from adapters.clock import Clock
from adapters.parts import InParts
from adapters.phpbb.checks import check
from adapters.phpbb.forum import find_topic
from adapters.phpbb.inbox import find_private, read_inbox
from adapters.phpbb.members import look_up
from adapters.phpbb.sending import Sender, TooLong
from adapters.phpbb.session import Session
from adapters.phpbb.topic import find_post, read_topic
from adapters.web import Site
from parsing.message import Person


class PhpBB:
    """`thread` is a topic's id throughout."""

    def __init__(
        self,
        base: str,
        username: str,
        password: str,
        clock: Clock,
        *,
        ca_file: str | None = None,
        read_only: bool = False,
    ) -> None:
        self._session = Session(Site(base, clock, ca_file), username, password, clock, read_only)
        self._sender = Sender(self._session)
        self._parts = InParts(self._sender.fits, self._send_one, self._find_one, read_only)

    def read_thread(
        self, thread: str, cursor: str, since: datetime | None, thorough: bool
    ) -> Batch:
        return read_topic(self._session, thread, cursor, since, thorough)

    def read_inbox(self, cursor: str) -> Batch:
        return read_inbox(self._session, cursor)

    def send(self, letter: Letter) -> Receipt:
        try:
            return self._parts.send(letter)
        except TooLong:
            return self._parts.send(letter)

    def find(self, letter: Letter) -> Receipt | None:
        """Raises `Held` for a post that is there but still awaits approval."""
        return self._parts.find(letter)

    def look_up(self, name: str) -> Person | None:
        return look_up(self._session, name)

    def check(self, thread: str | None) -> list[Finding]:
        return check(self._session, thread)

    def close(self) -> None:
        self._session.site.close()

    def _send_one(self, letter: Letter) -> Receipt:
        if letter.to is None:
            return self._sender.open(letter) if letter.opens else self._sender.post(letter)
        if not (recipient_id := self._id_of(letter.to)):
            raise Refused(f"the board has no account named {letter.to.name}")
        return self._sender.private(letter, recipient_id)

    def _find_one(self, letter: Letter) -> Receipt | None:
        if letter.to is None:
            return (find_topic if letter.opens else find_post)(self._session, letter)
        return find_private(self._session, letter, self._id_of(letter.to))

    def _id_of(self, person: Person) -> str:
        known = person if person.id.isdecimal() else self.look_up(person.name)
        return known.id if known else ""
