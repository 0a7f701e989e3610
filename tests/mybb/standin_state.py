"""What the stand-in board holds, and MyBB 1.8's rules for changing it, with its default limits."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

PASSWORD = "open sesame"
MAX_LENGTH = 65535  # bytes
MAX_SUBJECT = 85
FLOOD = 60  # seconds, for posts and for private messages apart
POSTS_A_PAGE, ROWS_A_PAGE = 10, 20
INBOX, SENT, TRASH = 1, 2, 4
VISIBLE, UNAPPROVED, DELETED = 1, 0, -1


@dataclass
class Account:
    id: int
    name: str
    moderator: bool = False
    posts_when_closed: bool = True  # if it is a moderator
    takes_pms: bool = True
    moderated: bool = False  # its posts wait for approval
    quota: int = 200  # private messages, in all folders together
    last_post: datetime | None = None
    last_pm: datetime | None = None


@dataclass
class Post:
    id: int
    author: Account
    time: datetime
    source: str
    state: int = VISIBLE
    edited: datetime | None = None
    smilies: bool = False


@dataclass
class Thread:
    id: int
    title: str
    posts: list[Post] = field(default_factory=list)
    closed: bool = False
    sticky: bool = False


@dataclass
class Pm:
    id: int
    owner: Account
    folder: int
    sender: Account
    to: Account
    time: datetime
    subject: str
    source: str
    smilies: bool = False


class Board:
    def __init__(self, clock):
        self.clock = clock
        self.accounts, self.threads, self.pms = {}, {}, []
        # An admin's settings
        self.merge_within = timedelta(minutes=60)
        self.separator = "[hr]"
        self.shows_edits = True
        self.longest = MAX_LENGTH

    def now(self):
        return self.clock.now().replace(microsecond=0)

    def add_account(self, name, **keys):
        self.accounts[name] = Account(len(self.accounts) + 2, name, **keys)
        return self.accounts[name]

    def add_thread(self, author, title, source="Welcome."):
        thread = self.threads[len(self.threads) + 1] = Thread(len(self.threads) + 1, title)
        self.add_post(thread, author, source)
        return thread

    def add_post(self, thread, name, source):
        """Return the new post, or the earlier one that the text was added to."""
        author = self.accounts[name]
        if (last := self.would_merge_into(thread, author)) and not author.moderated:
            merged = f"{last.source}\n{self.separator}\n{source}"
            if len(merged.encode()) <= self.longest:
                self.edit(last, merged)
                return last
        # As on SQLite, the highest id is given again once its post has been deleted for good.
        id_ = 1 + max((post.id for _, post in self.all_posts()), default=0)
        state = UNAPPROVED if author.moderated else VISIBLE
        thread.posts.append(Post(id_, author, self.now(), source, state, smilies=True))
        author.last_post = self.now()
        return thread.posts[-1]

    def would_merge_into(self, thread, author):
        for last in [post for post in thread.posts if post.state == VISIBLE][-1:]:
            is_recent = self.merge_within and self.now() - last.time <= self.merge_within
            if last.author is author and is_recent:
                return last
        return None

    def edit(self, post, source):
        post.source, post.edited = source, self.now()

    def all_posts(self):
        return [(thread, post) for thread in self.threads.values() for post in thread.posts]

    def add_pm(self, sender, to, source, subject="Hello", copy=False, smilies=False):
        sender, to = self.accounts[sender], self.accounts[to]
        assert not self.is_full(to), f"{to.name} has no room for a message"
        copy = copy and not self.is_full(sender)  # the sender is not told
        for owner, folder in [(to, INBOX), (sender, SENT)][: 1 + copy]:
            id_ = 1 + max((pm.id for pm in self.pms), default=0)
            pm = Pm(id_, owner, folder, sender, to, self.now(), subject, source, smilies)
            self.pms.append(pm)
        sender.last_pm = self.now()

    def pms_of(self, account, folder=None):
        return [pm for pm in self.pms if pm.owner is account and folder in (None, pm.folder)]

    def is_full(self, account):
        return len(self.pms_of(account)) >= account.quota

    def flood_wait(self, account, last):
        if account.moderator or not last:
            return 0
        return max(FLOOD + 1 - int((self.now() - last).total_seconds()), 0)
