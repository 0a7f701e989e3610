"""The `Channel` for phpBB: the core's, and a second try without emoji."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from adapters.channel import Letter, Postscript, Receipt, Refused, TooLong, Unavailable
from adapters.forms.channel import FormChannel
from adapters.forms.session import Account, Denied
from adapters.markup.bbcode import FOUR_BYTE
from adapters.markup.form import Kind
from adapters.phpbb.board import PhpBBBoard
from adapters.phpbb.markup import kinds_of
from parsing.message import Run, plain_text

T = TypeVar("T")


class PhpBB(FormChannel):
    """One account on one phpBB board. What `Channel` calls a thread, phpBB calls a topic."""

    def __init__(self, account: Account) -> None:
        self._board = PhpBBBoard(account)
        super().__init__(self._board)

    def edit(self, postscript: Postscript) -> None:
        """Change what follows the reference in one of the bot's posts."""
        self._trying_emoji(postscript.runs, partial(super().edit, postscript))

    def kinds_of_markup(self, thread: str) -> frozenset[Kind]:
        """Return the kinds of element that this site has tags for."""
        return kinds_of(self._board.reply_form(thread))

    def _send_one(self, letter: Letter) -> Receipt:
        return self._trying_emoji(letter.runs, partial(super()._send_one, letter))

    def _trying_emoji(self, runs: tuple[Run, ...], attempt: Callable[[], T]) -> T:
        """Send or edit. If that fails on a text with emoji, spell them out for a while.

        phpBB 3.1 refuses them, and some later boards' databases fail on them. No page says which.
        """
        try:
            return attempt()
        except (Refused, Unavailable) as error:
            is_suspect = self._board.takes_emoji and FOUR_BYTE.search(plain_text(runs))
            if not is_suspect or isinstance(error, TooLong | Denied):
                raise
            self._board.give_up_emoji()
            if isinstance(error, Unavailable):
                raise  # it may have been stored, so the daemon must look for it first
            return attempt()
