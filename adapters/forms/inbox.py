"""Follow the inbox, keep room in it, and send and find private messages.

A full inbox either turns senders away, so that room is made before it is full, or puts new messages
on hold, out of sight. Those come in when room has been made and its release link is followed.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Protocol

from pydantic import BaseModel

from adapters.channel import Batch, Finding, Letter, Receipt, Refused
from adapters.checks import OK, WARNING
from adapters.forms.board import Board, Writing
from adapters.forms.folders import FolderPage, FolderRow, Listing
from adapters.forms.posting import FormPoster
from adapters.forms.session import CAPTCHA_LATER
from adapters.http.site import timed_apart
from adapters.references import earliest_copy_time, has_reference
from parsing.message import Person


class Inbox(Protocol):
    """An account's private messages. Each letter fits in one message."""

    def read(self, cursor: str) -> Batch:
        """Return the private messages after `cursor`."""

    def send(self, letter: Letter, to: Person) -> Receipt:
        """Send the letter to this account."""

    def find(self, letter: Letter, to: Person) -> Receipt | None:
        """Return the letter's receipt, if the bot has sent it to this account."""

    def checks(self, thread: str | None) -> list[Iterator[Finding]]:
        """Return the last steps of `check`."""


class InboxCursor(BaseModel):
    """How far the inbox has been read. Games store this as JSON, so keep the field names."""

    # The id of every message that has been returned, and not just the highest, since a message
    # that was on hold comes in behind newer ones.
    stored: list[int] = []
    as_of: int = 0  # the Unix time of the last read that missed nothing
    behind: bool = False  # the last read missed some messages, which were on hold or on no page


class FolderInbox:
    """The `Inbox` of a site that keeps private messages in folders."""

    def __init__(self, board: Board, poster: FormPoster) -> None:
        self._board = board
        self._traits = board.traits
        self._poster = poster

    def read(self, cursor: str) -> Batch:
        """Return the private messages that are not in `cursor`, making room if need be."""
        seen = InboxCursor.model_validate_json(cursor or "{}")
        stored_ids = set(seen.stored)
        inbox = self._traits.inbox
        first_page = self._first_page(inbox)
        is_full = first_page.crowded or bool(first_page.release_link)
        makes_room = is_full and not self._board.session.account.read_only
        may_be_behind = seen.behind or bool(first_page.release_link)
        may_lack = False
        if not (makes_room or may_be_behind) and _has_all_that_is_new(first_page, stored_ids):
            rows = first_page.rows
            present_ids = stored_ids | {row.id for row in rows}
        else:
            rows = self._all_rows(inbox, first_page)
            # Room is made from the oldest on, so an unread message is gone only if all these are.
            may_lack = bool(stored_ids) and stored_ids.isdisjoint(row.id for row in rows)
            if makes_room:
                first_page = self._make_room(first_page, rows, stored_ids)
                rows = self._all_rows(inbox, first_page)
            present_ids = {row.id for row in rows}

        new_rows = [row for row in rows if row.id not in stored_ids and not row.withdrawn]
        messages = [self._board.private_message(row) for row in new_rows]
        messages.sort(key=lambda message: (message.time, int(message.id)))

        behind = bool(first_page.release_link) or len(present_ids) < (first_page.total or 0)
        as_of = seen.as_of
        if not behind:
            as_of = int(self._traits.as_stamped(first_page.response.as_of).timestamp())
        new_cursor = InboxCursor(stored=sorted(present_ids), as_of=as_of, behind=behind)
        read_up_to = datetime.fromtimestamp(as_of, UTC)
        return Batch(tuple(messages), new_cursor.model_dump_json(), read_up_to, may_lack=may_lack)

    def send(self, letter: Letter, to: Person) -> Receipt:
        """Send the letter to this account."""
        with timed_apart(self._traits.timer_of(Writing.PRIVATE)):
            self._poster.check_timer(Writing.PRIVATE)
            return self._poster.send(self._board.private_form(to), letter, Writing.PRIVATE)

    def find(self, letter: Letter, to: Person) -> Receipt | None:
        """Return the letter's receipt, if the bot has sent it to this account."""
        for folder in self._traits.sent_folders:
            first_page = self._first_page(folder)
            earliest = earliest_copy_time(letter, first_page.response.skew)
            for row in self._all_rows(folder, first_page, earliest):
                is_theirs = not row.people or any(person.id == to.id for person in row.people)
                if is_theirs and not _is_before(row, earliest):
                    sent = self._board.private_message(row)
                    if has_reference(sent.runs, letter.reference):
                        return Receipt(sent.time)
        return None

    def checks(self, thread: str | None) -> list[Iterator[Finding]]:
        """Return the steps that check messages in both directions, and then the site's own."""
        return [self._check_sending(), self._check_receiving(thread)]

    def _check_sending(self) -> Iterator[Finding]:
        advice = self._traits.private_advice
        try:
            form = self._board.private_form(None)
        except Refused as error:
            raise Refused(f"the bot cannot send private messages ({error}) {advice}") from None
        if form.page.has(self._board.session.login.captcha):
            raise Refused(f"the bot cannot send private messages: {CAPTCHA_LATER} {advice}")
        yield Finding(OK, "The bot can send private messages.")

    def _check_receiving(self, thread: str | None) -> Iterator[Finding]:
        try:
            inbox = self._first_page(self._traits.inbox)
        except Refused as error:
            raise Refused(
                f"the bot cannot read private messages ({error}) Ask an admin to allow it."
            ) from None
        if inbox.crowded or inbox.release_link:
            yield Finding(
                WARNING, "The bot's inbox is full. It will delete messages once it has read them."
            )
        findings = list(self._board.findings(thread))  # which may find that it receives none
        yield Finding(OK, "The bot can read private messages.")
        yield from findings

    def _first_page(self, folder: str) -> FolderPage:
        return self._board.folder_page(Listing(folder))

    def _all_rows(
        self, folder: str, first_page: FolderPage, earliest: datetime | None = None
    ) -> list[FolderRow]:
        """Return the rows of all the folder's pages, or at least those from `earliest` on.

        If the folder's total shows that any is missing, it is listed again in its next order.
        """
        rows_by_id = {row.id: row for row in first_page.rows}
        size = len(first_page.rows)
        may_stop_at = earliest if self._traits.folder_orders == 1 else None
        for order in range(self._traits.folder_orders):
            page = first_page
            pages_read = 0 if order else 1
            while page.has_next and page.rows and not _is_before(page.rows[-1], may_stop_at):
                listing = Listing(folder, pages_read + 1, pages_read * size, order)
                page = self._board.folder_page(listing)
                if pages_read and not order and page.rows == first_page.rows:
                    break  # the folder has shrunk, and the site gives its first page again
                rows_by_id |= {row.id: row for row in page.rows}
                pages_read += 1
            if len(rows_by_id) >= (first_page.total or 0):
                break
        return list(rows_by_id.values())

    def _make_room(
        self, first_page: FolderPage, rows: list[FolderRow], stored_ids: set[int]
    ) -> FolderPage:
        """Delete messages, let in any that are on hold, and return the inbox's first page anew.

        This deletes the older half of what the daemon has stored, and then the rest if messages
        are still on hold. Those come in all together or not at all, but an empty inbox takes any.
        """
        if self._traits.sent_take_room:
            self._thin_out_sent_folders()
        for ids in _halves([row.id for row in rows if row.id in stored_ids]):
            try:
                if ids:
                    self._board.delete_private(first_page, ids)
            except Refused as error:
                has_news = any(row.id not in stored_ids for row in rows)
                if has_news or not first_page.release_link:
                    break  # return the new messages first; a later read reports any on hold
                raise Refused(
                    f"the bot's inbox is full and it cannot delete from it ({error}) "
                    "Ask an admin to let it, or to raise its limit."
                ) from None
            if first_page.release_link:
                self._board.session.get(first_page.release_link)
            first_page = self._first_page(self._traits.inbox)
            if not first_page.release_link:
                break
        return first_page

    def _thin_out_sent_folders(self) -> None:
        """Delete the older half of the bot's copies. A letter that is in doubt is a recent one."""
        for folder in self._traits.sent_folders:
            first_page = self._first_page(folder)
            ids = sorted(row.id for row in self._all_rows(folder, first_page))
            if older_ids := ids[: len(ids) // 2]:
                with suppress(Refused):  # reading must go on
                    self._board.delete_private(first_page, older_ids)


def _has_all_that_is_new(first_page: FolderPage, stored_ids: set[int]) -> bool:
    """Say whether there are later pages, and they can be skipped."""
    if not first_page.has_next or first_page.rows[-1].id not in stored_ids:
        return False
    known_ids = stored_ids | {row.id for row in first_page.rows}
    return first_page.total in (len(known_ids), None)


def _is_before(row: FolderRow, time: datetime | None) -> bool:
    return row.time is not None and time is not None and row.time < time


def _halves(ids: list[int]) -> tuple[list[int], list[int]]:
    """Return the older half of the ids, and the newer."""
    half = (len(ids) + 1) // 2
    return sorted(ids)[:half], sorted(ids)[half:]
