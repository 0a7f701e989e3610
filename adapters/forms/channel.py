"""Put the parts of the core together as a `Channel`."""

from datetime import datetime

from adapters.channel import Batch, Finding, Letter, Postscript, Receipt, Refused, TooLong
from adapters.checks import run_checks
from adapters.forms.board import Board, Threads, Writing
from adapters.forms.checks import check_account, check_thread
from adapters.forms.finding import find_post, find_thread
from adapters.forms.inbox import FolderInbox, Inbox
from adapters.forms.posting import FormPoster, Poster
from adapters.forms.thread import read_thread
from adapters.http.site import timed_apart
from adapters.parts import PartSender
from adapters.postscripts import READ_ONLY
from parsing.message import Person


class ForumChannel:
    """One account on a forum whose threads have numbered pages."""

    def __init__(self, site: Threads, poster: Poster, inbox: Inbox, *, read_only: bool) -> None:
        self._site = site
        self._poster = poster
        self._inbox = inbox
        self._parts = PartSender(poster.fits, self._send_one, self._find_one, read_only)

    def read_thread(
        self, thread: str, cursor: str, since: datetime | None, thorough: bool
    ) -> Batch:
        """Return the thread's posts after `cursor`, and any earlier ones that may have changed."""
        return read_thread(self._site, thread, cursor, since, thorough)

    def read_inbox(self, cursor: str) -> Batch:
        """Return the private messages after `cursor`."""
        return self._inbox.read(cursor)

    def send(self, letter: Letter) -> Receipt:
        """Send the letter, in parts if it is too long for the site."""
        try:
            return self._parts.send(letter)
        except TooLong:
            # The refusal may have told the site's real limit, so that this time the parts fit.
            return self._parts.send(letter)

    def find(self, letter: Letter) -> Receipt | None:
        """Return the letter's receipt if it is on the site. Raise `Held` if it awaits approval."""
        return self._parts.find(letter)

    def edit(self, postscript: Postscript) -> None:
        """Change what follows the reference in one of the bot's posts."""
        if self._parts.read_only:
            raise Refused(READ_ONLY)
        self._poster.edit(postscript)

    def may_post(self, thread: str) -> bool:
        """Say whether the account may reply to a thread."""
        return self._poster.rights(thread).may_reply

    def look_up(self, name: str) -> Person | None:
        """Return the account with this name, or None."""
        return self._site.look_up(name)

    def check(self, thread: str | None) -> list[Finding]:
        """Check the log-in, the thread if one is given, and private messages."""
        steps = [check_account(self._site)]
        if thread:
            steps.append(check_thread(self._site, self._poster, thread))
        return run_checks(*steps, *self._inbox.checks(thread))

    def close(self) -> None:
        """Close the connection to the site."""
        self._site.close()

    def _send_one(self, letter: Letter) -> Receipt:
        if letter.to is not None:
            recipient = self._account_of(letter.to)
            if recipient is None:
                raise Refused(f"the site has no account named {letter.to.name}")
            return self._inbox.send(letter, recipient)
        if letter.opens:
            with timed_apart(self._site.traits.timer_of(Writing.THREAD)):
                return self._poster.open_thread(letter)
        with timed_apart(self._site.traits.timer_of(Writing.REPLY)):
            return self._poster.reply(letter)

    def _find_one(self, letter: Letter) -> Receipt | None:
        if letter.to is not None:
            recipient = self._account_of(letter.to)
            return self._inbox.find(letter, recipient) if recipient else None
        if letter.opens:
            return find_thread(self._site, letter)
        return find_post(self._site, letter)

    def _account_of(self, person: Person) -> Person | None:
        if person.id.isdecimal():
            return person
        return self.look_up(person.name)


class FormChannel(ForumChannel):
    """The `Channel` for a `Board`."""

    def __init__(self, board: Board) -> None:
        poster = FormPoster(board)
        read_only = board.session.account.read_only
        super().__init__(board, poster, FolderInbox(board, poster), read_only=read_only)
        self.fetch_page = board.session.get  # as the account sees it, for `mafiad count`
