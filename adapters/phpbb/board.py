"""phpBB's addresses and forms, as the core for forums needs them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from adapters.channel import ChannelError, Finding, Refused, TooLong, Unavailable
from adapters.forms.board import LAST_PAGE, Board, MayBeFlood, Stored, Traits, Writing
from adapters.forms.folders import FolderPage, FolderRow, Listing
from adapters.forms.posts import PostPage
from adapters.forms.session import Account, Denied, Login, PageKind, Session
from adapters.http.page import Form, Page, query_value
from adapters.phpbb import date_format, folders, forum, limits, members, pages
from adapters.phpbb.addresses import PAST_THE_END, VIEW_TOPIC, post_link, topic_query
from adapters.phpbb.markup import longest_markups, markup_for
from adapters.phpbb.pages import CONFIRM_FORM, POST_FORM
from adapters.phpbb.posts import numbered, page_fingerprint, read_topic_page
from parsing.message import Message, Person, Run

LOGIN = Login(
    software="phpBB",
    address="ucp.php?mode=login",
    form=pages.LOGIN_FORM,
    name_field="username",
    password_field="password",
    captcha=pages.CAPTCHA,
    button="login",
    form_age=timedelta(seconds=1.05),  # a form sent back in the second it was made is rejected
    front_page="index.php",
)
NEWCOMERS = "take the account out of the newly registered users' group"
TRAITS = Traits(
    lock_advice='Ask an admin to make the bot a moderator of this forum, with "Can lock topics".',
    approval_advice=f"Ask an admin to {NEWCOMERS}.",
    private_advice=f"Ask an admin to allow it, and to {NEWCOMERS}, whose posts are also held.",
    thread_word="topic",
    lock_field="lock_topic",
    button="post",
    left_out=("topic_cur_post_id",),  # with it, a post made meanwhile sends the form back
    timers_apart=False,
    sent_folders=("outbox", "sentbox"),
    folder_orders=3,
)
FOLDER_ORDERS = ("t", "a", "s")  # by time, author and subject
GUEST_ID = "1"
WITHOUT_EMOJI = timedelta(days=1)  # not for ever, since the failure may have had another cause


class PhpBBBoard(Board):
    """One account on one phpBB board."""

    traits = TRAITS

    def __init__(self, account: Account) -> None:
        self.session = Session(account, LOGIN, self)
        self.max_length = limits.DEFAULT_MAX_LENGTH
        self._no_emoji_until = datetime.min.replace(tzinfo=UTC)
        self._page_size = 0  # not known until a topic has shown a second page
        self._last_pages: dict[str, tuple[str, PostPage]] = {}  # with its fingerprint, by topic

    def classify(self, page: Page) -> PageKind:
        """Return the kind of page that this is."""
        return pages.classify(page)

    def reason(self, page: Page) -> str:
        """Return the board's own words for what went wrong."""
        return pages.reason(page)

    def user_id(self, answer: Page, cookies: Mapping[str, str]) -> str:
        """Return the user id in the session's cookies, unless it is the guest's."""
        for name, value in cookies.items():
            if name.endswith("_u") and value.isdecimal() and value != GUEST_ID:
                return value
        return ""

    def own_account(self) -> Person:
        """Return the bot's account, with its name as the board spells it."""
        name = pages.own_name(self.session.get(LOGIN.front_page))
        return Person(self.session.user_id, name or self.session.account.username)

    def look_up(self, name: str) -> Person | None:
        """Return the account with this name, or None."""
        return members.look_up(self.session, name)

    def thread_page(self, thread: str, number: int) -> PostPage:
        """Fetch a page of a topic. A last page whose posts are as before is not parsed again."""
        if number != LAST_PAGE:
            # Earlier pages may show that the last one's number has changed, though not its posts.
            self._last_pages.pop(thread, None)
            query = topic_query(thread, (number - 1) * self._page_size)
            return self._read_posts(self.session.get(VIEW_TOPIC, query))
        fingerprint, last_page = self._last_pages.get(thread, ("", None))

        def is_known(page: Page) -> bool:
            return bool(fingerprint) and page_fingerprint(page) == fingerprint

        page = self.session.get(VIEW_TOPIC, topic_query(thread, PAST_THE_END), is_known)
        if last_page and is_known(page):
            return replace(last_page, response=page)
        last_page = self._read_posts(page)
        # The parsed page is left behind, since it is many times the size of its text.
        kept = replace(last_page, response=replace(page, text=""))
        self._last_pages[thread] = (page_fingerprint(page), kept)
        return last_page

    def own_threads(self, beside: str, earliest: datetime) -> set[str]:
        """Return the topics that the bot may have started from `earliest` on."""
        return forum.own_topics(self.session, self._forum_of(beside), earliest)

    def reply_form(self, thread: str) -> Form:
        """Fetch the form for a reply."""
        return self._message_form("posting.php", mode="reply", t=thread)

    def thread_form(self, beside: str) -> Form:
        """Fetch the form for a new topic, in the forum that holds the topic `beside`."""
        return self._message_form("posting.php", mode="post", f=self._forum_of(beside))

    def edit_form(self, thread: str, post: str) -> Form:
        """Fetch the form that edits a post."""
        return self.session.form(POST_FORM, "posting.php", {"mode": "edit", "p": post})

    def private_form(self, to: Person | None) -> Form:
        """Fetch the form for a private message."""
        form = self._message_form("ucp.php", i="pm", mode="compose")
        if to:
            form.set(f"address_list[u][{to.id}]", "to")
        return form

    @property
    def takes_emoji(self) -> bool:
        """Whether the board is thought to take emoji."""
        return self.clock.now() >= self._no_emoji_until

    def give_up_emoji(self) -> None:
        """Spell emoji out for a while."""
        self._no_emoji_until = self.clock.now() + WITHOUT_EMOJI

    def markup(self, runs: tuple[Run, ...], form: Form | None) -> str:
        """Return the runs in the tags that the form offers, or else at their longest."""
        if form is None:
            return max(longest_markups(runs), key=limits.counted_length)
        return markup_for(form, runs, emoji=self.takes_emoji)

    def fits(self, runs: tuple[Run, ...]) -> bool:
        """Say whether the runs fit in one message, as far as the board's limit is known."""
        return limits.counted_length(self.markup(runs, None)) <= self.max_length

    def subject(self, text: str) -> str:
        """Return the text on one line, shortened so that the board cuts nothing."""
        return limits.fit_subject(text)

    def may_unlock(self, thread: str, form: Form) -> bool:
        """Say whether the account may unlock a topic, whose author may be allowed only to lock.

        This stops at the page that asks for confirmation, and so changes nothing.
        """
        if form.get(TRAITS.lock_field) is not None:  # only a moderator may reply to a locked topic
            return True
        try:
            page = self.session.get("mcp.php", {"action": "unlock", "quickmod": 1, "t": thread})
        except Denied:
            return False
        return page.has(CONFIRM_FORM)

    def stored(self, answer: Page, writing: Writing) -> Stored:
        """Read the answer: a redirect for a visible post, and a notice for anything else."""
        if not answer.location:
            return Stored(held=writing is not Writing.PRIVATE)
        post, topic = query_value(answer.location, "p"), query_value(answer.location, "t")
        if writing is Writing.REPLY and post.isdecimal():
            return Stored(link=post_link(self.session.site.base, int(post)))
        if writing is Writing.THREAD and topic.isdecimal():
            return Stored(thread=topic)
        if writing is Writing.EDIT:
            return Stored()
        raise Unavailable("the board did not say whether it stored the message")

    def rejection(self, answer: Page, form: Form) -> ChannelError:
        """Return the error for a rejected form, whatever the board's language.

        A preview makes every check but the flood timer's. So if the preview passes, the error was
        most likely that timer.
        """
        preview = self.session.submit(form, "preview")
        if pages.classify(preview) is not PageKind.REJECTED:
            return MayBeFlood(f"the site says: {pages.reason(answer)}")
        why = pages.reason(preview)
        limit = limits.limit_in(why, limits.counted_length(form.get("message") or ""))
        if not limit:
            return Refused(f"the site says: {why}")
        self.max_length = limit
        return TooLong(f"the site says: {why}")

    def folder_page(self, listing: Listing) -> FolderPage:
        """Fetch one page of the "inbox", "outbox" or "sentbox"."""
        query: dict[str, str | int] = {"i": "pm", "folder": listing.folder, "start": listing.start}
        query["sk"] = FOLDER_ORDERS[listing.order]
        return folders.read_folder_page(self.session.get("ucp.php", query))

    def private_message(self, row: FolderRow) -> Message:
        """Fetch one message, setting the account's date format if its time is not exact."""
        message = self._fetch_private(row.id)
        if message.time is None and not self.session.account.read_only:
            date_format.set_exact(self.session)
            message = self._fetch_private(row.id)
        if message.time is None:
            raise Refused(date_format.ADVICE)
        return message.as_message(message.time, self.session.user_id)

    def delete_private(self, folder: FolderPage, ids: list[int]) -> None:
        """Delete messages from a folder, and confirm it."""
        if form := folder.response.form(folders.FOLDER_FORM):
            form.set(folders.TICK_BOX_FIELD, *map(str, ids))
            form.set("mark_option", "delete_marked")
            if confirmation := self.session.submit(form, "submit_mark").form(CONFIRM_FORM):
                result = self.session.submit(confirmation, "confirm")
                if pages.classify(result) is PageKind.DONE:
                    return
        raise Unavailable("the bot's inbox is full, and the board did not confirm a deletion")

    def findings(self, thread: str | None) -> Iterator[Finding]:
        """Check the account's preferences."""
        return date_format.check_preferences(self.session)

    def _read_posts(self, page: Page) -> PostPage:
        topic_page = read_topic_page(page, self.session.site.base, self.session.user_id)
        posts = numbered(topic_page, page)
        self._page_size = posts.size or self._page_size
        return posts

    def _forum_of(self, topic: str) -> str:
        return forum.forum_of(self.thread_page(topic, 1).response)

    def _message_form(self, script: str, **query: str) -> Form:
        """Fetch a form for a new message, set so that the board changes nothing in its text."""
        form = self.session.form(POST_FORM, script, query)
        if form.offers("disable_bbcode"):
            form.remove("disable_bbcode")
        else:
            form.set("disable_bbcode", "on")
        form.set("disable_smilies", "on")
        form.set("disable_magic_url", "on")
        return form

    def _fetch_private(self, message_id: int) -> folders.PrivateMessage:
        page = self.session.get("ucp.php", {"i": "pm", "mode": "view", "p": message_id})
        return folders.read_private_message(page, message_id)
