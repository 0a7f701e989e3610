"""The `Channel` for SMF."""

from adapters.channel import Finding
from adapters.forms.channel import FormChannel
from adapters.forms.session import Account
from adapters.markup.form import Kind
from adapters.smf.board import SMFBoard
from adapters.smf.markup import kinds_of


class SMF(FormChannel):
    """One account on one SMF forum. What `Channel` calls a thread, SMF calls a topic."""

    def __init__(self, account: Account) -> None:
        self._board = SMFBoard(account)
        super().__init__(self._board)

    def check(self, thread: str | None) -> list[Finding]:
        """Report on what the account may do, and leave its settings as they are."""
        board = self._board
        before, board.may_change_settings = board.may_change_settings, False
        try:
            return super().check(thread)
        finally:
            board.may_change_settings = before

    def kinds_of_markup(self, thread: str) -> frozenset[Kind]:
        """Return the kinds of element that this forum has tags for."""
        return kinds_of(self._board.reply_form(thread))
