"""Pages recorded from real boards in two styles, and their like in our own words."""

import json
from datetime import UTC, datetime

import pytest

from adapters.forms.session import PageKind
from adapters.http.page import Page, query_value
from adapters.phpbb.folders import read_folder_page, read_private_message
from adapters.phpbb.forum import forum_of
from adapters.phpbb.members import read_profile
from adapters.phpbb.pages import classify, own_name, reason
from adapters.phpbb.posts import page_fingerprint, read_topic_page
from parsing.message import Mark, Person, plain_text
from tests.phpbb.boards import START
from tests.shared import SHARED, needs_shared

SAMPLES = SHARED / "channels" / "samples"
BASE = "https://forum.example.org/"
NOT_PLAIN = Mark.QUOTED | Mark.CODE | Mark.HIDDEN | Mark.STRUCK
# By the start of a page's name. The first that fits holds.
ANSWERS = {
    PageKind.FOREIGN: ["error_general_sql"],
    PageKind.CAPTCHA: ["error_login_captcha"],
    PageKind.FLOOD: ["error_flood", "error_pm_flood"],
    PageKind.STALE_FORM: ["error_form_", "error_login_form_", "error_pm_form_"],
    PageKind.GUEST: ["error_session_", "error_login_required"],
    PageKind.DONE: ["delete_ok", "lock_ok", "unlock_ok", "pm_sent_ok", "reply_held"],
    PageKind.CONTENT: ["reply_", "error_pm_one_unknown", "error_pm_not_permitted"],
    PageKind.DENIED: [
        *("error_board_", "error_cannot_", "error_lock_", "error_pm_not_found"),
        *("error_pm_withdrawn", "error_post_", "error_private_", "error_topic_"),
    ],
    PageKind.REJECTED: ["error_"],
}


def page_of(text, status=200):
    return Page(BASE, status, text, START, START, START)


def recorded(name):
    path = SAMPLES / f"{name}.html"
    index = json.loads((path.parent / "index.json").read_bytes())
    return page_of(path.read_text("utf-8"), index[path.name]["status"][-1])


def expected(name):
    return json.loads((SAMPLES / f"{name}.expected.json").read_bytes())


def names(*patterns):
    paths = (path for pattern in patterns for path in SAMPLES.glob(f"phpbb*/{pattern}"))
    return sorted(f"{path.parent.name}/{path.name.partition('.')[0]}" for path in paths)


def tidy(text):
    return " ".join(text.split())


def without(runs, marks):
    return tidy("".join(" " if run.marks & marks else run.text for run in runs))


def stretches(runs, mark, leaving_out):
    text = "".join(r.text if r.marks & mark and not r.marks & leaving_out else "\n" for r in runs)
    return [tidy(line) for line in text.split("\n") if line.strip()]


def assert_words(runs, want):
    assert without(runs, Mark.QUOTED) == tidy(want["own_words"])
    assert without(runs, NOT_PLAIN) == tidy(want["own_words_plain"])


def exact_time(name, want):
    """The other pages were recorded with a date format that has no seconds."""
    exact = name.endswith(("_exact_date_format", "_paged", "_with_withdrawn"))
    return datetime.fromisoformat(want["time_utc"]) if exact else None


@needs_shared
@pytest.mark.parametrize("name", names("topic_*.expected.json"))
def test_recorded_topics(name):
    page, want = read_topic_page(recorded(name), BASE, "58"), expected(name)
    assert (page.topic, page.total) == (str(want["topic_id"]), want["total_posts"])
    assert (page.locked, page.has_next) == (want["locked"], want["has_next_page"])
    assert page.previous_start == (want["start"] - 10 if want["start"] else None)
    for place, (post, wanted) in enumerate(zip(page.posts, want["posts"], strict=True)):
        message, tags = post.message, Mark.VOTE | Mark.UNVOTE
        assert message.id == str(wanted["post_id"])
        assert message.number == (want["start"] + place if "scum" in name else wanted["post_id"])
        assert message.author == Person(str(wanted["author_id"] or ""), wanted["author"])
        assert message.own == (wanted["author_id"] == 58)
        assert message.time == datetime.fromisoformat(wanted["time_utc"])
        assert post.state.name.lower() == wanted["visibility"]
        assert_words(message.runs, wanted)
        for key, found in {
            "bold": stretches(message.runs, Mark.BOLD, NOT_PLAIN),
            "vote_tags": stretches(message.runs, tags, NOT_PLAIN),
            "vote_tags_in_spoiler": stretches(
                [run for run in message.runs if Mark.HIDDEN in run.marks], tags, Mark.QUOTED
            ),
        }.items():
            assert found == [tidy(text) for text in wanted.get(key, [])]


@needs_shared
@pytest.mark.parametrize("name", names("pm_*box*.expected.json"))
def test_recorded_folders(name):
    page, want = read_folder_page(recorded(name)), expected(name)
    assert bool(page.release_link) == ("held" in want)
    assert page.has_next == want.get("has_next_page", False) == (page.total > len(page.rows))
    for row, wanted in zip(page.rows, want["messages"], strict=True):
        assert (row.id, row.withdrawn) == (wanted["pm_id"], wanted["withdrawn_by_sender"])
        assert row.time == exact_time(name, wanted)
        assert row.withdrawn or row.subject == wanted["subject"]
        if "inbox" in name:
            assert row.people == (Person(str(wanted["author_id"]), wanted["author"]),)


@needs_shared
@pytest.mark.parametrize("name", names("pm_view*.expected.json"))
def test_recorded_private_messages(name):
    want = expected(name)
    message = read_private_message(recorded(name), want["pm_id"])
    assert message.author == Person(str(want["author_id"]), want["author"])
    assert (message.subject, message.time) == (want["subject"], exact_time(name, want))
    assert_words(message.runs, want)


@needs_shared
@pytest.mark.parametrize("name", names("error_*.html", "*_ok.html", "reply_*.html"))
def test_recorded_answers(name):
    stem, page = name.partition("/")[2], recorded(name)
    answer = next(answer for answer, starts in ANSWERS.items() if stem.startswith(tuple(starts)))
    assert classify(page) is answer
    if answer in {PageKind.REJECTED, PageKind.DENIED} or stem == "error_pm_not_permitted":
        assert "no reason" not in reason(page)


@needs_shared
def test_recorded_profile():
    page = recorded("phpbb/profile_by_name")
    assert read_profile(page, "dr plum") == Person("62", "Dr Plum")
    assert own_name(page) not in {"", "Dr Plum"}


def test_a_style_that_numbers_its_posts_and_leaves_tags_open():
    def post(number):
        return (
            f'<div id="p{number + 7}" class="post"><dl><dt><div><div class="postbody">'
            f'<p class="author modified"><span class="post-number-bolded">#{number:,}</span></p>'
            '<p class="author"><span class="username-coloured">Gone</span>'
            '<time datetime="2027-01-04T12:00:00+00:00"></time></p>'
            f'<div class="content">id="p1" {number}</div></div></div>'
        )

    numbers = range(900, 1100)
    page = read_topic_page(page_of("".join(map(post, numbers))), BASE, "")
    messages = [post.message for post in page.posts]
    assert [(m.number, plain_text(m.runs)) for m in messages] == [
        (number, f'id="p1" {number}') for number in numbers
    ]
    assert {(m.author, m.own) for m in messages} == {(Person("", "Gone"), False)}


@needs_shared
@pytest.mark.parametrize("style", ["phpbb", "phpbb-mafiascum"])
def test_a_topics_forum_is_the_one_that_it_was_started_in(style):
    form = recorded(f"{style}/new_topic_form").form("form#postform")
    assert forum_of(recorded(f"{style}/topic_page1")) == query_value(form.action, "f") != ""


@needs_shared
def test_a_page_is_known_by_its_posts_alone():
    def mark(name, old="", new=""):
        text = (SHARED / "channels/samples/phpbb" / name).read_text(encoding="utf-8")
        assert old in text
        return page_fingerprint(Page("", 200, text.replace(old, new), *[datetime.now(UTC)] * 3))

    assert mark("topic_page1.html") == mark("topic_page1.html", "All times are", "Times:") != ""
    assert mark("topic_page1.html") != mark(
        "topic_page1.html", 'class="content">', 'class="content">x'
    )
    assert mark("topic_page1_as_guest.html") == ""
