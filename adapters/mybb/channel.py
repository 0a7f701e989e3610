"""The `Channel` for MyBB: the core's, and a way into a locked thread."""

from dataclasses import replace

from adapters.channel import Letter, Receipt
from adapters.forms.channel import FormChannel
from adapters.forms.session import Account, Denied
from adapters.mybb.board import MyBBBoard

LOCK_TOOL = "form:has(option[value=openclosethread])"


class MyBB(FormChannel):
    """One account on one MyBB board."""

    def __init__(self, account: Account) -> None:
        self._board = MyBBBoard(account)
        super().__init__(self._board)

    def _send_one(self, letter: Letter) -> Receipt:
        """Send a letter. Some moderators may lock a thread, but not post in a locked one."""
        try:
            return super()._send_one(letter)
        except Denied:
            if letter.to or letter.opens or not self._unlock(letter.thread):
                raise
        return super()._send_one(replace(letter, lock=letter.lock is not False))

    def _unlock(self, thread: str) -> bool:
        """Use the moderators' tool, which toggles, and so only if the thread is seen locked."""
        page = self._board.thread_page(thread, 1)
        form = page.response.form(LOCK_TOOL)
        if not (page.locked and form):
            return False
        form.set("action", "openclosethread")
        self._board.session.submit(form)
        return True
