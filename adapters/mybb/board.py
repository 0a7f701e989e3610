"""MyBB's addresses, forms and refusals, as the core for forums needs them."""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from functools import partial

from adapters.channel import ChannelError, Finding, Refused, TooLong, Unavailable
from adapters.checks import ERROR, WARNING
from adapters.forms.board import LAST_PAGE, Board, MayBeFlood, Notes, Stored, Traits, Writing
from adapters.forms.folders import FolderPage, FolderRow, Listing
from adapters.forms.merging import taken_apart, with_letter_changed
from adapters.forms.posts import PostPage
from adapters.forms.session import Account, Login, PageKind, Session
from adapters.forms.unchanged import LastRead
from adapters.http.page import Form, Page, tag_text
from adapters.mybb import lookups, pages
from adapters.mybb.addresses import FORUM, POST, THREAD, USER, id_in
from adapters.mybb.markup import MyCodeWriter
from parsing.message import Message, Person, Run

LOGIN = Login(
    software="MyBB",
    address="member.php?action=login",
    form="form:has(input[name=password])",
    name_field="username",
    password_field="password",
    captcha="input[name=imagestring], .g-recaptcha, .h-captcha, .cf-turnstile",
    front_page="index.php",
)
TRAITS = Traits(
    lock_advice='Ask an admin to make the bot a moderator of this forum, with "Can open/close '
    'threads?". That also lifts the pause between its messages.',
    approval_advice="Ask an admin to stop moderating the bot's posts.",
    lock_field="modoptions[closethread]",  # a moderator's reply without it reopens the thread
    max_subject=85,
    merges_posts=True,
    inbox="0",
    sent_folders=("2",),
    sent_take_room=True,
)
MAX_LENGTH = 65535  # bytes
FORUM_PAGES = 5  # of the newest threads, among which a thread that the bot opened is looked for

EDITOR = "form[name=input]"
CONTENT = f"[id^=pid_], {EDITOR}, {pages.FOLDER_FORM}"
ONWARD = "meta[http-equiv=refresh]"
ERRORS = "div.error li"
NOTICE = "table.tborder > tr:has(> .thead):first-child + tr:last-child > td.trow1:only-child"
FLOOD = re.compile(r"wait (\d+) more second")
REPEAT = re.compile(r"You have already (posted|submitted)")
LOCK_TOOL = "form:has(option[value=openclosethread])"


class MyBBBoard(Board):
    """One account on one MyBB board."""

    traits = TRAITS

    def __init__(self, account: Account) -> None:
        self.session = Session(account, LOGIN, self)
        self.max_length = MAX_LENGTH
        self._last_read = LastRead[PostPage](pages.steady_part)

    def classify(self, page: Page) -> PageKind:
        """Return the kind of page that this is. Every refusal has status 200."""
        if page.location:
            return PageKind.REDIRECT
        if not page.has("a[href*='action=logout']:not(.mycode_url)"):
            if page.has(f"head:has({ONWARD}) + body a[href]") and page.has("td.trow1"):
                return PageKind.DONE
            return PageKind.GUEST if "my_post_key" in page.text else PageKind.FOREIGN
        if page.has(ERRORS):
            return PageKind.FLOOD if self.pause_in(page) else PageKind.REJECTED
        if page.has(CONTENT) or not page.has(NOTICE):
            return PageKind.CONTENT
        if "Authorization code mismatch" in self.reason(page):
            return PageKind.STALE_FORM
        return PageKind.DONE if REPEAT.match(self.reason(page)) else PageKind.DENIED

    def reason(self, page: Page) -> str:
        """Return the board's own words for what went wrong."""
        said = page.soup.select(ERRORS) or page.soup.select(NOTICE, limit=1)
        return " ".join(map(tag_text, said))[:300] or "It gave no reason."

    def user_id(self, answer: Page, cookies: Mapping[str, str]) -> str:
        """Return the id with which the log-in's cookie begins."""
        keys = (key for name, key in cookies.items() if name.endswith("mybbuser"))
        return next(keys, "").partition("_")[0]

    def look_up(self, name: str) -> Person | None:
        """Return the account with this name, or None."""
        return lookups.look_up(self.session, name)

    def thread_page(self, thread: str, number: int) -> PostPage:
        """Fetch a page of a thread. One that is just as it last was is not parsed again."""
        query = {"tid": thread, "page": "last" if number == LAST_PAGE else str(number)}
        recall = partial(self._last_read.recall, thread)
        page = self.session.get(
            "showthread.php", query | {"mode": "linear"}, lambda page: bool(recall(page))
        )
        return recall(page) or self._last_read.keep(
            thread, pages.read_thread_page(page, self.session.site.base, self.session.user_id)
        )

    def complete(self, thread: str, messages: list[Message], notes: Notes) -> list[Message]:
        """Give posts their exact times, and take merged ones apart."""
        return taken_apart(messages, notes, partial(lookups.exact_times, self.session))

    def own_threads(self, beside: str, earliest: datetime) -> Iterator[str]:
        """Yield the bot's threads that are newer than `beside`."""
        query = {"fid": self._forum_of(beside), "sortby": "started", "order": "desc"}
        for number in range(1, FORUM_PAGES + 1):
            page = self.session.get("forumdisplay.php", query | {"page": str(number)})
            thread = 0
            for title in page.soup.select("tr [id^=tid_]"):
                thread = int(str(title["id"]).removeprefix("tid_"))
                starter = (title.find_parent("tr") or title).select_one(".author a[href]")
                is_own = starter and id_in(starter["href"], USER) == self.session.user_id
                if is_own and thread > int(beside):
                    yield str(thread)
            if thread <= int(beside) or not page.has(pages.KEYS.page.next):
                return

    def reply_form(self, thread: str) -> Form:
        """Fetch the form for a reply."""
        return self._editor("newreply.php", tid=thread)

    def thread_form(self, beside: str) -> Form:
        """Fetch the form for a new thread, in the forum that holds the thread `beside`."""
        return self._editor("newthread.php", fid=self._forum_of(beside))

    def edit_form(self, thread: str, post: str) -> Form:
        """Fetch the form that edits the post of which this is a piece."""
        return self._editor("editpost.php", pid=post.partition(".")[0])

    def private_form(self, to: Person | None) -> Form:
        """Fetch the form for a private message. The board fills in the account's present name."""
        form = self.session.form(
            EDITOR, "private.php", {"action": "send", "uid": to.id if to else ""}
        )
        if to and not (form.get("to") or "").strip(", "):
            raise Refused(f"the account of {to.name} no longer exists")
        form.set("options[savecopy]", "1")
        form.set("options[disablesmilies]", "1")
        form.remove("options[readreceipt]")
        return form

    def markup(self, runs: tuple[Run, ...], form: Form | None) -> str:
        """Return the runs in MyCode."""
        return MyCodeWriter().write(runs)

    def fits(self, runs: tuple[Run, ...]) -> bool:
        """Say whether the runs fit in one message. The board merges no post that would not."""
        return len(self.markup(runs, None).encode()) <= self.max_length

    def edited(self, source: str, post: str, change: Callable[[str], str | None]) -> str | None:
        """Change one letter in a post, and keep those that were merged with it."""
        return with_letter_changed(source, post, change, MAX_LENGTH)

    def unlock(self, thread: str) -> bool:
        """Use the moderators' tool, which toggles, and so only if the thread is seen locked."""
        page = self.thread_page(thread, 1)
        form = page.response.form(LOCK_TOOL)
        if not (page.locked and form):
            return False
        form.set("action", "openclosethread")
        self.session.submit(form)
        return True

    def stored(self, answer: Page, writing: Writing) -> Stored:
        """Read where the board sends the writer, which is to the post only if it is visible."""
        address = answer.location or "".join(str(x["content"]) for x in answer.soup.select(ONWARD))
        address = address.partition("URL=")[2] or address
        if not address:  # refused as a repeat, and `find` did not see it, so it must be held
            return Stored(held=writing is not Writing.PRIVATE)
        if writing is Writing.PRIVATE:
            if "private.php" in address:
                return Stored()
        elif writing is Writing.THREAD and id_in(address, THREAD):
            return Stored(thread=id_in(address, THREAD))
        elif id_in(address, THREAD) or id_in(address, FORUM):
            return Stored(held=not id_in(address, POST))
        raise Unavailable("the board did not say whether it stored the message")

    def pause_in(self, answer: Page) -> float:
        """Return the seconds that the board asks for."""
        pause = FLOOD.search(self.reason(answer))
        return int(pause[1]) if pause else 0

    def rejection(self, answer: Page, form: Form) -> ChannelError:
        """Return the error for a rejected form. One about length has the limit, then the length."""
        why = f"the site says: {self.reason(answer)}"
        length = len((form.get("message") or "").strip().encode())
        match [int(number) for number in re.findall(r"\d+", why)]:
            case [limit, counted] if limit < counted == length:
                self.max_length = limit
                return TooLong(why)
        return MayBeFlood(why) if answer.has("html[lang]:not([lang^=en])") else Refused(why)

    def folder_page(self, listing: Listing) -> FolderPage:
        """Fetch one page of a folder, by its number."""
        query = {"fid": listing.folder, "page": str(listing.number)}
        return pages.read_folder_page(self.session.get("private.php", query))

    def private_message(self, row: FolderRow) -> Message:
        """Fetch one message."""
        page = self.session.get("private.php", {"action": "read", "pmid": row.id})
        return pages.read_private_message(page, row, self.session.user_id)

    def delete_private(self, folder: FolderPage, ids: list[int]) -> None:
        """Move messages to the trash, and empty that, since it takes room too."""
        form = folder.response.form(pages.FOLDER_FORM)
        assert form
        # The newest stays, or some databases would give its id to the next message.
        for id_ in set(ids) - {max(row.id for row in folder.rows)}:
            form.set(f"check[{id_}]", "1")
        self.session.submit(form, "delete")
        form.set("action", "do_empty")
        form.set("empty[4]", "1")
        self.session.submit(form)

    def findings(self, thread: str | None) -> Iterator[Finding]:
        """Check the account's options, and that the thread's forum has MyCode and exact times."""
        options = self.session.get("usercp.php", {"action": "options"})
        if options.has("[name=receivepms]:not([checked]), [name=receivefrombuddy][checked]"):
            advice = "Under User CP, Edit Options, let it receive them from all users."
            yield Finding(ERROR, f"The bot's account turns private messages away. {advice}")
        if not thread:
            return
        page = self.thread_page(thread, 1)
        if page.locked is None:
            advice = "Under User CP, Edit Options, show it the quick reply box."
            yield Finding(WARNING, f"The bot cannot see when staff lock the thread. {advice}")
        posts = [post.id for post in page.visible if post.id.isdecimal()]
        if not lookups.exact_times(self.session, posts):
            advice = f"Ask an admin to let the bot use {lookups.SCRIPT}."
            yield Finding(WARNING, f"Posts' times are known only to the minute. {advice}")
        form = self.reply_form(thread)
        form.set("message", "[b]mafiad[/b]")
        if self.session.submit(form, "previewpost").has(".post_body:-soup-contains('[b]mafiad')"):
            advice = 'Ask an admin to tick "Yes, allow MyCode in posts" for it.'
            yield Finding(ERROR, f"The forum would show the bot's tags as text. {advice}")

    def _editor(self, script: str, **query: str) -> Form:
        form = self.session.form(EDITOR, script, query)
        form.set("postoptions[disablesmilies]", "1")
        return form

    def _forum_of(self, thread: str) -> str:
        trail = self.thread_page(thread, 1).response.soup.select(".navigation a[href]")
        if forums := [forum for link in trail if (forum := id_in(link["href"], FORUM))]:
            return forums[-1]
        raise Unavailable(f"the thread's page does not name its forum. {pages.THEME_ADVICE}")
