"""Send replies, new topics and private messages."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from html import escape
from itertools import pairwise
from math import isclose

from adapters.bbcode import to_bbcode, without_emoji
from adapters.channel import ChannelError, Held, Letter, Receipt, Refused, Unavailable, Wait
from adapters.page import Form, Page, parameter
from adapters.phpbb.addresses import post_link
from adapters.phpbb.flood import Flood
from adapters.phpbb.forum import forum_of
from adapters.phpbb.inbox import subject_tag
from adapters.phpbb.pages import CONFIRM_FORM, POST_FORM, Answer, classify, reason
from adapters.phpbb.session import Denied, Session
from adapters.phpbb.topic import AWAITS_APPROVAL, Window, around, first_post
from parsing.message import Run, plain_text

LOCK = "lock_topic"
SUBJECT_LENGTH = 120  # the board cuts in silence, to this or to ESCAPED_LENGTH
ESCAPED_LENGTH = 255
PATIENCE = timedelta(minutes=15)  # with an unknown error that is taken for the flood timer
USUAL_LONGEST = 60000  # characters in a message; a board states its own limit only in a refusal


class TooLong(Refused):
    """The board's limit is lower than was thought, and is now known."""


def reply_form(session: Session, topic: str) -> Form:
    return _post_form(session.get("posting.php", {"mode": "reply", "t": topic}))


def topic_form(session: Session, forum: str) -> Form:
    return _post_form(session.get("posting.php", {"mode": "post", "f": forum}))


def compose_form(session: Session) -> Form:
    return _post_form(session.get("ucp.php", {"i": "pm", "mode": "compose"}))


def may_unlock(session: Session, topic: str) -> bool:
    """A topic's author may be offered the lock and not the key. Asking changes nothing."""
    try:
        page = session.get("mcp.php", {"action": "unlock", "quickmod": 1, "t": topic})
    except Denied:
        return False
    return page.has(CONFIRM_FORM)


class Sender:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._flood = Flood(session.clock)
        self._doubts: dict[str, datetime] = {}  # when each letter first met an unknown error
        self._longest = USUAL_LONGEST

    def fits(self, runs: tuple[Run, ...]) -> bool:
        return _length(to_bbcode(runs)) <= self._longest

    def open(self, letter: Letter) -> Receipt:
        self._flood.check("post")
        forum = forum_of(Window(self._session, letter.thread).page)
        page = self._publish(topic_form(self._session, forum), letter)
        topic = parameter(page.location, "t")
        if not topic.isdecimal():
            raise Unavailable("the board did not say whether it stored the topic")
        with suppress(ChannelError):
            message = first_post(self._session, topic).message
            return Receipt(message.time, message.link, topic)
        return Receipt(page.date, thread=topic)

    def post(self, letter: Letter) -> Receipt:
        self._flood.check("post")
        page = self._publish(reply_form(self._session, letter.thread), letter)
        id_ = parameter(page.location, "p")
        if not id_.isdecimal():
            raise Unavailable("the board did not say whether it stored the post")
        # The post is out, so a failure from here on must not look like a failure to send.
        with suppress(ChannelError):
            for post in around(self._session, letter.thread, id_):
                if post.message.id == id_:
                    return Receipt(post.message.time, post.message.link)
        return Receipt(page.date, post_link(self._session.site.base, int(id_)))

    def private(self, letter: Letter, recipient_id: str) -> Receipt:
        self._flood.check("private")
        form = compose_form(self._session)
        _write(form, letter)
        form.set("subject", _subject(letter.subject, subject_tag(letter)))
        form.set(f"address_list[u][{recipient_id}]", "to")
        page = self._submit(form, letter, "private")
        if classify(page) is not Answer.DONE:
            raise Unavailable("the board did not say whether it stored the private message")
        return Receipt(page.date)

    def _publish(self, form: Form, letter: Letter) -> Page:
        _write(form, letter)
        if subject := _subject(letter.subject):
            form.set("subject", subject)
        # With this field, any post made meanwhile would send the form back for review.
        form.set("topic_cur_post_id")
        if form.offers(LOCK):
            form.set(LOCK, *(["on"] if self._leave_locked(form, letter) else []))
        page = self._submit(form, letter, "post")
        if classify(page) is Answer.DONE:
            raise Held(AWAITS_APPROVAL)
        return page

    def _leave_locked(self, form: Form, letter: Letter) -> bool:
        """Every reply by a moderator sets the lock, one way or the other."""
        if letter.lock is None and not letter.opens:
            # Look again after the wait, or a lock set by a host during it would be undone.
            self._session.ripen(form)
            return reply_form(self._session, letter.thread).get(LOCK) is not None
        locked = form.get(LOCK) is not None
        return bool(letter.lock) and (locked or may_unlock(self._session, letter.thread))

    def _submit(self, form: Form, letter: Letter, kind: str) -> Page:
        page = self._session.submit(form, "post")
        match classify(page):
            case Answer.REDIRECT | Answer.DONE:
                self._flood.sent()
                self._doubts.pop(letter.reference, None)
                return page
            case Answer.FLOOD:
                raise self._flood.refused(kind)
            case Answer.REJECTED:
                raise self._diagnose(page, form, letter, kind)
        raise Unavailable(f"the board sent the form back. {reason(page)}")

    def _diagnose(self, page: Page, form: Form, letter: Letter, kind: str) -> Refused | Wait:
        """Tell the flood timer in any language: a preview makes every check but that one."""
        preview = self._session.submit(form, "preview")
        if classify(preview) is Answer.REJECTED:
            limit = _limit_in(reason(preview), _length(form.get("message") or ""))
            self._longest = limit or self._longest
            return (TooLong if limit else Refused)(f"the board says: {reason(preview)}")
        now = self._session.clock.now()
        if now - self._doubts.setdefault(letter.reference, now) < PATIENCE:
            return self._flood.refused(kind)
        del self._doubts[letter.reference]
        return Refused(f"the board says: {reason(page)}")


def _post_form(page: Page) -> Form:
    form = page.form(POST_FORM)
    if form is None:
        raise Denied(page)
    return form


def _write(form: Form, letter: Letter) -> None:
    # The form has a switch for BBCode, and one for links, only where the board allows them.
    if form.offers("disable_bbcode"):
        form.set("message", to_bbcode(letter.runs, links=form.offers("disable_magic_url")))
        form.set("disable_bbcode")
    else:
        form.set("message", without_emoji(plain_text(letter.runs)))
        form.set("disable_bbcode", "on")
    form.set("disable_smilies", "on")
    form.set("disable_magic_url", "on")


def _length(message: str) -> int:
    """As the board counts it."""
    return len(escape(message.strip(), quote=False).replace('"', "&quot;"))


def _limit_in(refusal: str, length: int) -> int | None:
    """In any language, this refusal gives the message's length and then the most allowed."""
    numbers = [int(number) for number in re.findall(r"\d+", refusal)]
    # The board normalises Unicode first, so its count can differ a little.
    pairs = pairwise(numbers)
    return next(
        (b for a, b in pairs if isclose(a, length, rel_tol=0.05) and b < min(a, length)), None
    )


def _subject(text: str, tag: str = "") -> str:
    """Shorten the text so that the board's cut spares the tag."""
    text = " ".join(without_emoji(text).split())[: SUBJECT_LENGTH - len(tag) - 1]
    while len(escape(f"{text} {tag}")) > ESCAPED_LENGTH:
        text = text[:-1]
    return f"{text} {tag}".strip()
