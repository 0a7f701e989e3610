"""Follow the inbox, keep room in it, and look through what the bot has sent."""

from collections.abc import Iterable
from datetime import UTC, datetime

from pydantic import BaseModel

from adapters.channel import Batch, Letter, Receipt, Refused, Unavailable
from adapters.page import Form
from adapters.phpbb.folders import (
    DATE_FORMAT,
    FOLDER_FORM,
    MARK,
    FolderPage,
    PrivateMessage,
    Row,
    read_folder_page,
    read_private_message,
)
from adapters.phpbb.pages import CONFIRM_FORM, Answer, classify, reason
from adapters.phpbb.session import Session
from parsing.message import Message

BY_TIME, BY_AUTHOR, BY_SUBJECT = "t", "a", "s"
SET_DATE_FORMAT = (
    "private messages have no exact time until the bot's date format is "
    f'"{DATE_FORMAT}". Set it under Board preferences in its User Control Panel.'
)


class InboxCursor(BaseModel):
    # Every id, not the highest: a message that was on hold comes in behind newer ones.
    stored: list[int] = []
    as_of: int = 0  # of the last read that missed nothing
    behind: bool = False  # some messages were on hold, or on no page


def read_inbox(session: Session, cursor: str) -> Batch:
    seen = InboxCursor.model_validate_json(cursor or "{}")
    stored = set(seen.stored)
    top = folder_page(session, "inbox")
    if not (top.release or seen.behind) and _shows_all_news(top, stored):
        rows = top.rows
        present = stored | {row.id for row in rows}
    else:
        rows = _all_rows(session, "inbox", top)
        if top.release and not session.read_only:
            top, rows = _make_room(session, top, rows, stored)
        present = {row.id for row in rows}

    news = [_message(session, r.id) for r in rows if r.id not in stored and not r.withdrawn]
    behind = bool(top.release) or len(present) < top.total
    as_of = seen.as_of if behind else int(top.page.as_of.timestamp())
    return Batch(
        tuple(sorted(news, key=lambda message: (message.time, int(message.id)))),
        InboxCursor(stored=sorted(present), as_of=as_of, behind=behind).model_dump_json(),
        datetime.fromtimestamp(as_of, UTC),
    )


def find_private(session: Session, letter: Letter, recipient_id: str) -> Receipt | None:
    # In this order, since a message moves from the one to the other at any moment.
    for folder in ("outbox", "sentbox"):
        for row in _all_rows(session, folder, folder_page(session, folder)):
            to_them = any(person.id == recipient_id for person in row.people)
            if to_them and row.subject.endswith(subject_tag(letter)):
                return Receipt(row.time or _message(session, row.id).time)
    return None


def subject_tag(letter: Letter) -> str:
    return f"[{letter.reference}]"


def folder_page(session: Session, folder: str, start: int = 0, order: str = BY_TIME) -> FolderPage:
    page = session.get("ucp.php", {"i": "pm", "folder": folder, "start": start, "sk": order})
    return read_folder_page(page)


def preferences(session: Session) -> Form:
    form = session.get("ucp.php", {"i": "ucp_prefs", "mode": "personal"}).form("form#ucp")
    if form is None or not form.offers("dateformat"):
        raise Refused("the board offers the bot no choice of date format.")
    return form


def _shows_all_news(top: FolderPage, stored: set[int]) -> bool:
    """Whether the first page and the count together show that later pages hold nothing new."""
    ids = {row.id for row in top.rows}
    return top.has_next and top.rows[-1].id in stored and top.total == len(stored | ids)


def _all_rows(session: Session, folder: str, top: FolderPage) -> list[Row]:
    rows = {row.id: row for row in top.rows}
    # Messages of one second have no fixed order, so by time alone one can fall between two pages.
    for order in (BY_TIME, BY_AUTHOR, BY_SUBJECT):
        start, more = (len(top.rows) if order == BY_TIME else 0), top.has_next
        while more:
            page = folder_page(session, folder, start, order)
            rows.update((row.id, row) for row in page.rows)
            start, more = start + len(top.rows), page.has_next
        if len(rows) >= top.total:
            break
    return list(rows.values())


def _make_room(
    session: Session, top: FolderPage, rows: list[Row], stored: set[int]
) -> tuple[FolderPage, list[Row]]:
    """Delete the older half of what is stored, and then the rest if that was not enough.

    Held messages come in all together or not at all, but an empty inbox takes any number.
    """
    spare = sorted(row.id for row in rows if row.id in stored)
    half = (len(spare) + 1) // 2
    for ids in (spare[:half], spare[half:]):
        try:
            _delete(session, top, ids)
        except Refused as error:
            if any(row.id not in stored for row in rows):
                break  # hand those over first; the next read reports this
            raise Refused(
                f"the bot's inbox is full and it cannot delete from it ({error}) "
                "Ask an admin to let it, or to raise its limit."
            ) from None
        session.get(top.release)
        top = folder_page(session, "inbox")
        if not top.release:
            break
    return top, _all_rows(session, "inbox", top)


def _delete(session: Session, top: FolderPage, ids: Iterable[int]) -> None:
    form = top.page.form(FOLDER_FORM)
    if not (marked := [str(id_) for id_ in ids]) or form is None:
        return
    form.set(MARK, *marked)
    form.set("mark_option", "delete_marked")
    confirm = session.submit(form, "submit_mark").form(CONFIRM_FORM)
    if confirm is None or classify(session.submit(confirm, "confirm")) is not Answer.DONE:
        raise Unavailable("the bot's inbox is full, and the board did not confirm a deletion")


def _message(session: Session, id_: int) -> Message:
    def view() -> PrivateMessage:
        page = session.get("ucp.php", {"i": "pm", "mode": "view", "p": id_})
        return read_private_message(page, id_)

    message = view()
    if message.time is None and not session.read_only:
        _set_date_format(session)
        message = view()
    if message.time is None:
        raise Refused(SET_DATE_FORMAT)
    return message.at(message.time, session.user_id)


def _set_date_format(session: Session) -> None:
    try:
        form = preferences(session)
        form.set("dateformat", DATE_FORMAT)
        if form.get("tz") == "":  # an account with no time zone cannot save the form
            form.set("tz", "UTC")
        page = session.submit(form, "submit")
    except Refused as error:
        raise Refused(f"{SET_DATE_FORMAT} The bot could not: {error}") from None
    if classify(page) is not Answer.DONE:
        raise Refused(f"{SET_DATE_FORMAT} The bot could not: {reason(page)}")
