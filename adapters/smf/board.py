"""SMF's addresses and forms, as the core for forums needs them."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from html import unescape

from adapters.channel import (
    ChannelError,
    Finding,
    LoginRefused,
    Refused,
    SharedName,
    TooLong,
    Unavailable,
    Wait,
)
from adapters.checks import ERROR, WARNING
from adapters.forms.board import LAST_PAGE, Board, Stored, Traits, Writing
from adapters.forms.folders import FolderPage, Listing
from adapters.forms.posts import PostPage
from adapters.forms.session import Account, Denied, Login, PageKind, Session
from adapters.forms.unchanged import LastRead, Listed
from adapters.http.page import Form, Page, tag_text
from adapters.smf import markup, pages, settings
from adapters.smf.addresses import BOARD, SCRIPT, TOPIC
from adapters.smf.times import exact_time
from parsing.message import Person, Run, account_name

LOGIN = Login(
    software="SMF",
    address=f"{SCRIPT}?action=login",
    form="form#frmLogin",
    name_field="user",
    password_field="passwrd",
    captcha="form#postmodify :is(.verification_control, [name*='_vv['])",
    flood_pause=3,
    front_page=SCRIPT,
)
MAKE_MODERATOR = "Ask an admin to make the bot a moderator of this board."
TRAITS = Traits(
    lock_advice=MAKE_MODERATOR,
    approval_advice=MAKE_MODERATOR,
    private_advice=(
        "By default, any member with 5 posts may send them, so first make 5 posts as the bot."
    ),
    thread_word="topic",
    lock_field="lock",
    button="post",
    # With these, a post or a moderator's change in the meantime sends the form back or is undone.
    left_out=("last_msg", "already_locked", "already_sticky", "sticky"),
)
MESSAGE_FORM = "form#postmodify"
NEWEST_POST = "msg2147483647"  # an id that leads to a topic's last page
MEMBER = re.compile(r'<item id="(\d+)"><!\[CDATA\[(.*?)\]\]>')
UNSEARCHABLE = re.compile("['\"&<>\\\\\U00010000-\U0010ffff]")  # SMF finds these only by a wildcard
HOURLY_LIMIT_PAUSE = 600  # seconds; each refusal adds a line to the admins' log of errors
MOST_TIMERS = 5  # the longest pause, in lengths of the flood timer


class SMFBoard(Board):
    """One account on one SMF forum."""

    traits = TRAITS

    def __init__(self, account: Account) -> None:
        self.session = Session(account, LOGIN, self)
        self.max_length = 20_000  # the default; a forum states its own limit only in a refusal
        self.may_change_settings = not account.read_only
        self._page_size = 0  # not known until a topic has shown a second page
        self._floods = 0
        self._topics = LastRead[PostPage](pages.steady_part)
        self._folders = LastRead[FolderPage](pages.steady_part)

    def classify(self, page: Page) -> PageKind:
        """Return the kind of page that this is."""
        if pages.error_code(page) == "pm_too_many_per_hour":
            raise Wait(HOURLY_LIMIT_PAUSE, why=f"{self.reason(page)} {MAKE_MODERATOR}")
        return pages.classify(page)

    def reason(self, page: Page) -> str:
        """Return the forum's own words for what went wrong."""
        return pages.reason(page)

    def user_id(self, answer: Page, cookies: Mapping[str, str]) -> str:
        """Return the id in the address that a log-in leads to."""
        member = re.search(r"sa=check;member=(\d+)", answer.location)
        if member and "action=logintfa" in self.session.site.get(answer.location).url:
            raise LoginRefused(
                "the bot cannot use two-factor log-in. Switch it off in its profile."
            )
        return member[1] if member else ""

    def look_up(self, name: str) -> Person | None:
        """Return the account that posts under this name, by asking for names that begin so."""
        key = pages.SESSION.search(self.session.get(SCRIPT).text)
        pattern = UNSEARCHABLE.sub("*", name.strip())
        query = {"action": "suggest", "suggest_type": "member", "search": pattern, "xml": ""}
        answer = key and self.session.site.get(SCRIPT, query | {key["name"]: key["value"]})
        if not answer or "<smf>" not in answer.text:
            raise Unavailable("the forum did not answer a search for a member")
        people = (Person(id_, unescape(shown)) for id_, shown in MEMBER.findall(answer.text))
        found = [one for one in people if account_name(one.name) == account_name(name)]
        if len(found) > 1:  # SMF lets a member take another's name if it has an apostrophe
            ids = ", ".join(one.id for one in found)
            raise SharedName(
                f'several accounts show the name "{name}" (users {ids}). '
                "Ask an admin to rename all but one."
            )
        return found[0] if found else None

    def thread_page(self, thread: str, number: int) -> PostPage:
        """Fetch a page of a topic."""
        start = NEWEST_POST if number == LAST_PAGE else (number - 1) * self._page_size
        query = f"topic={thread}.{start}"
        posts = self._read(query, self._read_topic, self._topics if number == LAST_PAGE else None)
        self._page_size = posts.size or self._page_size
        return posts

    def own_threads(self, beside: str, earliest: datetime) -> Iterator[str]:
        """Yield the topics that the bot has started lately, from the list in its profile."""
        page = self.session.get(f"{SCRIPT}?action=profile;area=showposts;sa=topics")
        if not page.has(".pagesection"):
            raise Unavailable("the forum did not list the topics that the bot has started")
        for row in page.soup.select(".topic_details"):
            topic = TOPIC.search(str(row))
            if topic and (exact_time(row) or earliest) >= earliest:
                yield topic[1]

    def reply_form(self, thread: str) -> Form:
        """Fetch the form for a reply."""
        return self._message_form(f"action=post;topic={thread}.0")

    def thread_form(self, beside: str) -> Form:
        """Fetch the form for a new topic, in the board that holds the topic `beside`."""
        board = BOARD.search(self.thread_page(beside, 1).response.link("link[rel=index]"))
        if board is None:
            raise Unavailable(f"the forum does not say which board holds topic {beside}")
        form = self._message_form(f"action=post;board={board[1]}.0")
        form.set("goback", "1")  # so that the answer leads to the new topic
        return form

    def edit_form(self, thread: str, post: str) -> Form:
        """Fetch the form that edits a post."""
        return self._message_form(f"action=post;msg={post};topic={thread}.0")

    def private_form(self, to: Person | None) -> Form:
        """Fetch the form for a private message, and address it by id alone."""
        if to is None:
            return self._message_form("action=pm;sa=send")
        form = self._message_form(f"action=pm;sa=send;u={to.id}")
        if not form.get("to"):  # SMF would say that the message was sent
            raise Refused(f"the forum no longer has {to.name}'s account")
        form.remove("to")  # a name that one member shows may be another's for logging in
        form.set("u", to.id)
        return form

    def markup(self, runs: tuple[Run, ...], form: Form | None) -> str:
        """Return the runs in the tags that the form offers."""
        return markup.writer_for(markup.kinds_of(form) if form else markup.STOCK).write(runs)

    def fits(self, runs: tuple[Run, ...]) -> bool:
        """Say whether the runs fit in one message."""
        text = self.markup(runs, None)
        return len(text) <= self.max_length and markup.can_be_stored(text)

    def may_unlock(self, thread: str, form: Form) -> bool:
        """Say whether the account moderates the board. Nobody else can post in a locked topic."""
        return form.page.has(".button_moderate") and form.offers("sticky")

    def set_lock(self, form: Form, lock: bool | None) -> None:
        """Have the form lock or unlock its topic. Without the field, SMF leaves the lock alone."""
        if lock is None:
            form.remove(TRAITS.lock_field)
        else:
            form.set(TRAITS.lock_field, str(int(lock)))

    def stored(self, answer: Page, writing: Writing) -> Stored:
        """Read the redirect that follows a message."""
        topic = TOPIC.search(answer.location)
        if writing is Writing.THREAD and topic:
            return Stored(thread=topic[1])
        if topic or BOARD.search(answer.location) or "done=sent" in answer.location:
            return Stored()
        raise Unavailable("the forum did not say whether it stored the message")

    def submit(self, form: Form) -> Page:
        """Send a message's form, and count the flood timer's refusals in a row."""
        answer = super().submit(form)
        self._floods = self._floods + 1 if self.classify(answer) is PageKind.FLOOD else 0
        return answer

    def pause_in(self, answer: Page) -> float:
        """Return the whole of the flood timer for each refusal in a row.

        A refusal starts the timer again for all at an IP address. So two senders there that each
        waited just that long would shut each other out for ever.
        """
        seconds = re.search(r"\d+", self.reason(answer))
        return (int(seconds[0]) + 1) * min(self._floods, MOST_TIMERS) if seconds else 0

    def rejection(self, answer: Page, form: Form) -> ChannelError:
        """Return the error for a rejected form, whatever the forum's language."""
        why = f"the site says: {self.reason(answer)}"
        key = pages.SESSION.search(answer.text)
        if key and form.get(key["name"]) != key["value"]:  # the session has ended meanwhile
            return Unavailable(why)
        errors = " ".join(map(tag_text, answer.soup.select("#error_list")))
        limit = max(map(int, re.findall(r"\d+", errors)), default=0)
        if 0 < limit < len(form.get(TRAITS.text_field) or ""):
            self.max_length = limit
            return TooLong(why)
        return Refused(why)

    def folder_page(self, listing: Listing) -> FolderPage:
        """Fetch one page of the "inbox" or of "sent"."""
        query = f"action=pm;f={listing.folder};sort=date;desc;start={listing.start}"
        is_polled = listing == Listing(TRAITS.inbox)
        return self._read(query, self._read_folder, self._folders if is_polled else None)

    def delete_private(self, folder: FolderPage, ids: list[int]) -> None:
        """Delete messages from a folder."""
        form = folder.response.form(pages.FOLDER_FORM)
        assert form  # or the page would not have been read
        form.set("pms[]", *map(str, ids))
        self.session.submit(form, "del_selected")

    def findings(self, thread: str | None) -> Iterator[Finding]:
        """Check the account's settings, and the limits that bind all but moderators."""
        yield from settings.check_settings(self.session)
        with suppress(Denied):  # which the check of the topic has reported
            form = self.reply_form(thread) if thread else None
            if form and form.page.has(LOGIN.captcha):
                yield Finding(ERROR, f"The bot's posts need a CAPTCHA. {MAKE_MODERATOR}")
            if form and form.offers("not_approved"):
                yield Finding(WARNING, f"The bot's posts will wait for approval. {MAKE_MODERATOR}")
        if not self.session.get(SCRIPT).has(".button_moderate"):
            yield Finding(
                WARNING,
                "By default, SMF lets the bot send only 20 private messages an hour, so roles and "
                f"results may come late. {MAKE_MODERATOR}",
            )

    def _read(
        self, query: str, read: Callable[[Page], Listed], last_read: LastRead[Listed] | None
    ) -> Listed:
        """Read a page of posts or private messages, changing the account's layout if need be."""
        page = self.session.get(f"{SCRIPT}?{query}")
        if last_read and (known := last_read.recall(query, page)):
            return known
        if not self._is_usable(page) and self.may_change_settings:
            settings.set_layout(self.session)
            page = self.session.get(f"{SCRIPT}?{query}")
        if not self._is_usable(page):
            raise Refused(settings.ADVICE)
        found = read(page)
        if last_read and found.response is page and pages.has_exact_times(page):
            last_read.keep(query, found)
        return found

    def _is_usable(self, page: Page) -> bool:
        """Times to the minute will do only where nothing is sent, and so no game is decided."""
        if self.may_change_settings and not pages.has_exact_times(page):
            return False
        return pages.is_whole_and_in_order(page)

    def _read_topic(self, page: Page) -> PostPage:
        if not page.has(pages.ENTRY) and page.has("link[rel=prev]"):  # an empty page past the end
            earlier = TOPIC.search(page.link("link[rel=prev]"))
            if earlier:
                return self._read(f"topic={earlier[1]}.{earlier[2]}", self._read_topic, None)
        return pages.read_topic(page, self.session.site.base, self.session.user_id)

    def _read_folder(self, page: Page) -> FolderPage:
        return pages.read_folder(page, self.session.user_id)

    def _message_form(self, query: str) -> Form:
        return self.session.form(MESSAGE_FORM, f"{SCRIPT}?{query}")
