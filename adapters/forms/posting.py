"""Fill in and send the forms for replies, new threads, edits and private messages."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Protocol

from adapters.channel import (
    ChannelError,
    Held,
    Letter,
    Postscript,
    Receipt,
    Refused,
    TooLong,
    Unavailable,
    Wait,
)
from adapters.forms.board import Forms, MayBeFlood, Stored, Traits, Writing
from adapters.forms.finding import back_to_copy, held_error, receipt_in
from adapters.forms.flood_timer import FloodTimer
from adapters.forms.paging import read_end_of_thread
from adapters.forms.session import Denied, PageKind
from adapters.http.page import Form, Page
from adapters.postscripts import NO_ROOM, is_same_text, with_postscript
from parsing.message import Run

UNKNOWN_ERROR_PATIENCE = timedelta(minutes=15)  # for so long, one is taken for the flood timer


@dataclass(frozen=True)
class Rights:
    """What the account may do in one thread."""

    may_reply: bool
    may_lock: bool = False
    may_unlock: bool = True  # if it may lock
    refusal: str = ""  # why it may not reply, if the site says


class Poster(Protocol):
    """Writes in threads. Each letter fits in one message."""

    def fits(self, runs: tuple[Run, ...]) -> bool:
        """Say whether the runs fit in one message, as far as the site's limit is known."""

    def reply(self, letter: Letter) -> Receipt:
        """Post the letter in its `thread`, and set the lock if the account may."""

    def open_thread(self, letter: Letter) -> Receipt:
        """Post the letter as a new thread, in the forum that holds its `thread`."""

    def edit(self, postscript: Postscript) -> None:
        """Change what follows the reference in a post, and leave the thread's lock as it is."""

    def rights(self, thread: str) -> Rights:
        """Return what the account may do in a thread."""


def lock_warning(lock: bool, traits: Traits) -> str:
    """Return the warning for a lock, or an unlocking, that did not take."""
    state = "open, so please lock it" if lock else "locked, so please unlock it"
    return f"the {traits.thread_word} is still {state} by hand. {traits.lock_advice}"


def edited_text(old: str, postscript: Postscript, markup: str) -> str | None:
    """Return a post's source with the postscript's markup, or None if it has that already."""
    text = with_postscript(old, postscript.reference, markup)
    return None if is_same_text(old, text) else text


class FormPoster:
    """The `Poster` for a site's forms. It learns the site's flood timer as it meets it."""

    def __init__(self, site: Forms) -> None:
        self._site = site
        self._traits = site.traits
        self._flood_timer = FloodTimer(site.clock)
        self._first_unknown_error: dict[str, datetime] = {}  # by the letter's reference

    def fits(self, runs: tuple[Run, ...]) -> bool:
        """Say whether the runs fit in one message, as far as the site's limit is known."""
        return self._site.fits(runs)

    def reply(self, letter: Letter) -> Receipt:
        """Post the letter in its `thread`, and set the lock if the account may."""
        try:
            return self._reply(letter)
        except Denied:  # some moderators may lock a thread, but not post in a locked one
            if not self._site.unlock(letter.thread):
                raise
        return self._reply(replace(letter, lock=letter.lock is not False))

    def _reply(self, letter: Letter) -> Receipt:
        self.check_timer(Writing.REPLY)
        fetch_form = partial(self._site.reply_form, letter.thread)
        form = fetch_form()
        lock = self._lock_for(form, letter)
        if lock is None:
            self._keep_lock(form, fetch_form)
        else:
            self._site.set_lock(form, lock)
        receipt = self.send(form, letter, Writing.REPLY)
        return self._read_back(letter, receipt, lock if self._site.may_lock(form) else None)

    def open_thread(self, letter: Letter) -> Receipt:
        """Post the letter as a new thread, in the forum that holds its `thread`."""
        self.check_timer(Writing.THREAD)
        form = self._site.thread_form(letter.thread)
        self._site.set_lock(form, self._lock_for(form, letter))
        receipt = self.send(form, letter, Writing.THREAD)
        if not receipt.thread:
            raise Unavailable(f"the site did not say which {self._traits.thread_word} it opened")
        return self._read_back(replace(letter, thread=receipt.thread), receipt, lock=None)

    def edit(self, postscript: Postscript) -> None:
        """Change what follows the reference in a post, and leave the thread's lock as it is."""
        fetch_form = partial(self._site.edit_form, postscript.thread, postscript.post)
        form = fetch_form()
        old = form.get(self._traits.text_field) or ""
        markup = self._site.markup(postscript.runs, form)
        change = partial(edited_text, postscript=postscript, markup=markup)
        if text := self._site.edited(old, postscript.post, change):
            if postscript.runs and len(text) > self._site.max_length:
                raise TooLong(NO_ROOM)
            form.set(self._traits.text_field, text)
            self._keep_lock(form, fetch_form)
            self._stored(self._submit(form, Writing.EDIT), Writing.EDIT)

    def rights(self, thread: str) -> Rights:
        """Return what the account may do in a thread, by what the form for a reply offers."""
        try:
            form = self._site.reply_form(thread)
        except Refused as refusal:
            return Rights(may_reply=False, refusal=str(refusal))
        if not self._site.may_lock(form):
            return Rights(may_reply=True)
        return Rights(may_reply=True, may_lock=True, may_unlock=self._site.may_unlock(thread, form))

    def check_timer(self, writing: Writing) -> None:
        """Raise `Wait` if it is known to be too soon, which saves fetching the form."""
        self._flood_timer.check(writing)

    def send(self, form: Form, letter: Letter, writing: Writing) -> Receipt:
        """Put the letter in a form and send it. The receipt has what the answer tells."""
        form.set(self._traits.text_field, self._site.markup(letter.runs, form))
        subject_field = self._traits.subject_field
        subject = self._site.subject(letter.subject)
        if writing is not Writing.REPLY or (subject and form.offers(subject_field)):
            form.set(subject_field, subject or letter.reference)
        try:
            answer = self._submit(form, writing)
        except MayBeFlood as refusal:
            raise self._wait_or_give_up(refusal, letter, writing) from None
        self._flood_timer.note_sent()
        self._first_unknown_error.pop(letter.reference, None)
        stored = self._stored(answer, writing)
        return Receipt(self._traits.as_stamped(answer.date), stored.link, stored.thread)

    def _submit(self, form: Form, writing: Writing) -> Page:
        for name in self._traits.left_out:
            form.remove(name)
        answer = self._site.submit(form)
        match self._site.classify(answer):
            case PageKind.REDIRECT | PageKind.DONE:
                return answer
            case PageKind.FLOOD:
                if seconds := self._site.pause_in(answer):
                    raise Wait(seconds)
                raise self._flood_timer.note_refusal(writing)
            case PageKind.REJECTED:
                raise self._site.rejection(answer, form)
        raise Unavailable(
            f"the site did not say that it stored the message. {self._site.reason(answer)}"
        )

    def _stored(self, answer: Page, writing: Writing) -> Stored:
        stored = self._site.stored(answer, writing)
        if stored.held:
            raise held_error(self._traits)
        return stored

    def _wait_or_give_up(self, refusal: Refused, letter: Letter, writing: Writing) -> ChannelError:
        now = self._site.clock.now()
        first_seen = self._first_unknown_error.setdefault(letter.reference, now)
        if now - first_seen < UNKNOWN_ERROR_PATIENCE:
            return self._flood_timer.note_refusal(writing)
        del self._first_unknown_error[letter.reference]
        return refusal

    def _lock_for(self, form: Form, letter: Letter) -> bool | None:
        """Return the letter's `lock`, unless the account could not undo it."""
        site = self._site
        if letter.lock and site.may_lock(form) and not site.may_unlock(letter.thread, form):
            return None
        return letter.lock

    def _keep_lock(self, form: Form, fetch_form: Callable[[], Form]) -> None:
        """Leave the lock as it is, though a moderator's form may either lock or unlock."""
        session = self._site.session
        lock = None
        if session.login.form_age and self._site.may_lock(form):
            # Look again after the wait, or a lock that a host set during it is undone.
            session.wait_for_form(form)
            lock = fetch_form().get(self._traits.lock_field) is not None
        self._site.set_lock(form, lock)

    def _read_back(self, letter: Letter, receipt: Receipt, lock: bool | None) -> Receipt:
        """Add the post's own time and link to the receipt, and a warning if the lock failed."""
        try:
            pages = read_end_of_thread(self._site, letter.thread, back_to_copy(letter))
            found = receipt_in(self._site, pages, letter) or receipt
        except Held:
            raise
        except ChannelError:
            return receipt  # the letter is out, so this must not look like a failure to send
        warning = ""
        if lock is not None and pages[-1].locked not in (lock, None):
            warning = lock_warning(lock, self._traits)
        return replace(found, thread=receipt.thread, warning=warning)
