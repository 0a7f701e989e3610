"""Following a thread on a pretend site with awkward habits. Each real site has its own tests."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.channel import Refused
from adapters.clock import PretendClock
from adapters.forms.board import Threads, Traits
from adapters.forms.posts import Post, PostPage, State
from adapters.forms.thread import read_thread
from adapters.http.page import Page
from parsing.message import Message, Person, Run, plain_text

SIZE = 3


class Awkward(Threads):
    """Its times are cut to the minute, and a number past the end gives the first page."""

    traits = Traits("", "", time_step=60, jumps_to_end=False)
    clock = own_account = look_up = own_threads = close = None

    def __init__(self, *, moderator=True, gives_total=False):
        self.clock = PretendClock(datetime(2027, 1, 4, 12, tzinfo=UTC))
        self.moderator, self.gives_total = moderator, gives_total
        self.posts, self.pieces, self.stubs = [], {}, set()
        self.thread, self.requests, self.last_id = "1", 0, 0
        self.add()

    def add(self, state=State.VISIBLE):
        self.clock.sleep(25)
        self.last_id += 1
        time = self.traits.as_stamped(self.clock.now())
        message = Message(str(self.last_id), Person("2", "Ann"), time, (Run("Hi"),))
        self.posts.append(Post(message, state))

    def thread_page(self, thread, number):
        self.requests += 1
        shown = [post for post in self.posts if self.moderator or post.state is State.VISIBLE]
        last_number = -(-len(shown) // SIZE)
        number = number if number <= last_number else 1
        posts, stubs = [], []
        for post in shown[(number - 1) * SIZE : number * SIZE]:
            if post.message.id in self.stubs:
                stubs.append(post.message.id)
            else:
                posts += [post, *self.pieces.get(post.message.id, ())]
        now = self.clock.now()
        return PostPage(
            Page("", 200, "", now, now, now),
            posts,
            number,
            last_number,
            thread=self.thread,
            total=len(shown) if self.gives_total else None,
            deleted_ids=tuple(stubs),
        )

    def complete(self, thread, messages, notes):
        notes["returned"] = notes.get("returned", 0) + len(messages)
        return [replace(message, subject=str(notes["returned"])) for message in messages]


def read(site, after=None, since=None, thorough=False):
    return read_thread(site, "1", after.cursor if after else "", since, thorough)


def ids(batch):
    return [message.id for message in batch.messages]


CHANGES = st.tuples(st.sampled_from(["post", "hold", "approve", "delete"]), st.integers(0, 30))


@settings(max_examples=40)
@given(st.booleans(), st.booleans(), st.lists(st.tuples(CHANGES, st.integers(0, 4)), max_size=12))
def test_each_poll_leaves_the_reader_knowing_what_is_visible(moderator, gives_total, steps):
    site = Awkward(moderator=moderator, gives_total=gives_total)
    batch = read(site)
    known = set(ids(batch))
    for (change, which), new_posts in steps:
        held = [index for index, post in enumerate(site.posts) if post.state is State.UNAPPROVED]
        if change == "hold":
            site.add(State.UNAPPROVED)
        elif change == "approve" and held:
            index = held[which % len(held)]
            site.posts[index] = Post(site.posts[index].message)
        elif change == "delete" and len(site.posts) > 1:
            del site.posts[1 + which % (len(site.posts) - 1)]
        for _ in range(new_posts):
            site.add()
        batch = read(site, batch)
        known = set(ids(batch)) | (set() if batch.whole else known)
        assert known == {post.message.id for post in site.posts if post.state is State.VISIBLE}
    assert ids(read(site, batch)) == []


def test_as_of_is_not_after_the_time_that_the_next_post_is_given():
    site = Awkward()
    as_of = read(site).as_of
    site.add()
    assert as_of == site.posts[-1].message.time


def test_a_post_of_the_minute_in_which_the_phase_began_is_read_again():
    site = Awkward()
    since = site.clock.now()
    for _ in range(6):
        site.add()
    assert ids(read(site, read(site), since, thorough=True)) == list("1234567")


def test_a_piece_that_is_merged_into_the_newest_post_comes_once():
    site = Awkward()
    before = read(site)
    piece = replace(site.posts[0].message, id="1-2", runs=(Run("Vote: Bob"),))
    site.pieces["1"] = [Post(piece, counts=False)]
    after = read(site, before)
    assert [plain_text(message.runs) for message in after.messages] == ["Vote: Bob"]
    site.requests = 0
    assert (ids(read(site, after)), site.requests) == ([], 1)


def test_a_last_page_may_hold_only_the_stub_of_a_deleted_post():
    site = Awkward()
    for _ in range(SIZE):
        site.add()
    before = read(site)
    site.stubs.add("4")
    after = read(site, before)
    assert (after.gone, ids(after)) == (("4",), ["1", "2", "3"])
    site.add()
    assert ids(read(site, after)) == ["5"]


def test_a_sites_notes_stay_in_the_cursor():
    site = Awkward()
    idle = read(site, read(site))
    site.add()
    assert read(site, idle).messages[0].subject == "2"


def test_a_thread_that_leads_to_another_is_refused():
    site = Awkward()
    site.thread = "7"
    with pytest.raises(Refused, match=r"thread 1 leads to thread 7.*merged"):
        read(site)
