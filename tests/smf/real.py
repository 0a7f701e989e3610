"""A real SMF forum, if the environment names one, and members who use its forms."""

import os
from functools import cache

import pytest

from adapters.clock import SystemClock
from adapters.forms.folders import Listing
from adapters.forms.paging import read_end_of_thread
from adapters.forms.posts import visible_messages
from adapters.forms.session import Account, PageKind
from adapters.smf.board import SMFBoard

PREFIX = "MAFIAD_TEST_SMF_"
SETTINGS = ("URL", "BOARD", "BOT", "HOST", "PLAYERS", "PASSWORD")
UNSET = [PREFIX + name for name in SETTINGS if not os.environ.get(PREFIX + name)]
TRIES = 20


def setting(name):
    if UNSET:
        pytest.skip(f"no real SMF forum: {UNSET[0]} is not set (see docs/smf.md)")
    return os.environ[PREFIX + name]


@cache
def member(name):
    """Each logs in once, since all share one address and so one flood timer."""
    base = setting("URL").rstrip("/") + "/"
    return Member(Account(base, name, setting("PASSWORD"), SystemClock()))


class Member(SMFBoard):
    """Someone at a browser, whose BBCode goes to the forum as typed."""

    def write(self, query, **fields):
        """Return the address that the forum then leads to."""
        for _ in range(TRIES):
            form = self.session.form("form#postmodify", f"index.php?{query}")
            form.remove("last_msg")
            for name, value in fields.items():
                form.set(name, value)
            answer = self.submit(form)
            if self.classify(answer) is not PageKind.FLOOD:
                break
            self.clock.sleep(self.pause_in(answer))
        assert answer.location, self.reason(answer)
        return answer.location

    def delete_post(self, topic, post):
        page = self.session.get(f"index.php?topic={topic}.msg{post}")
        self.session.get(page.link(f"#msg{post} a[href*='action=deletemsg']"))

    def posts(self, topic):
        return visible_messages(read_end_of_thread(self, topic, lambda _: False))

    def private_messages(self):
        pages = [self.folder_page(Listing("inbox"))]
        while pages[-1].has_next:
            pages.append(self.folder_page(Listing("inbox", start=len(pages) * len(pages[0].rows))))
        return [row.message for page in pages for row in page.rows][::-1]

    def clear_inbox(self):
        while (page := self.folder_page(Listing("inbox"))).rows:
            self.delete_private(page, [row.id for row in page.rows])
