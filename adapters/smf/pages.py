"""Read SMF's pages. Where a post's parts stand is described in `adapters.pages`."""

import re

from bs4 import Tag

from adapters.channel import Unavailable
from adapters.forms.folders import FolderPage, FolderRow
from adapters.forms.posts import Post, PostPage, State, members_text
from adapters.forms.session import PageKind
from adapters.http.page import Page, attribute, tag_text
from adapters.markup.html import parse
from adapters.markup.html_source import source_of
from adapters.pages import bundled
from adapters.pages.scope import Scope
from adapters.smf.addresses import SCRIPT, TOPIC
from adapters.smf.times import exact_time, time_of
from parsing.message import Message, Person

DESCRIPTION = bundled("smf2")
ENTRY = ".post_wrapper"  # a post or a private message
FOLDER_FORM = "form#pmFolder"
FATAL = "#fatal_error .padding"  # its id names the error, whatever the language
FORM_ERRORS = "#error_list, .windowbg > span.error"
SENT_FORM = re.compile("action=post2|sa=send2")
EMS = re.compile(r"(\d+(?:\.\d+)?)em")
STAMP = ".postinfo .smalltext"
# Each page's script begins with these.
MEMBER_ID = re.compile(r"\bsmf_member_id = (\d+)")
SESSION = re.compile(r'\bsmf_session_id = "(?P<value>\w+)";\s*var smf_session_var = "(?P<name>\w+)')
# Where an account is sent, in place of every page, until a person has seen to something.
DETOURS = {
    "action=agreement": "has new terms. Log in as the bot in a browser, and accept them",
    "area=tfasetup": "requires two-factor log-in. Ask an admin to exempt the bot's group",
}


def classify(page: Page) -> PageKind:
    """Return the kind of page that this is. No member's text can hold a bare quotation mark."""
    if page.location:
        return PageKind.REDIRECT
    member = MEMBER_ID.search(page.text)
    if member is None:
        return PageKind.FOREIGN
    for address, advice in DETOURS.items():
        if address in page.url:
            raise Unavailable(f"the forum {advice}.")
    if error_code(page).endswith("_WaitTime_broken"):
        return PageKind.FLOOD
    if member[1] == "0":
        return PageKind.GUEST
    if 'id="fatal_error"' in page.text:
        return PageKind.DENIED
    if SENT_FORM.search(page.url) and any(map(tag_text, page.soup.select(FORM_ERRORS))):
        return PageKind.REJECTED
    return PageKind.CONTENT


def error_code(page: Page) -> str:
    """Return SMF's name for the error that a page shows in place of its content, or ""."""
    error = 'id="fatal_error"' in page.text and page.soup.select_one(FATAL)
    return attribute(error, "id") if error else ""


def reason(page: Page) -> str:
    """Return the forum's own words for what went wrong, as a sentence."""
    for selector in (FATAL, FORM_ERRORS, ".errorbox"):
        if words := " ".join(map(tag_text, page.soup.select(selector))).strip():
            return f"{words.rstrip('.')}."
    return "It gives no reason."


def steady_part(page: Page) -> str:
    """Return the part of a topic or folder that changes only with its messages, or else all."""
    start = re.search('id="(display_head|personal_messages)"', page.text)
    text = page.text[start.end() if start else 0 :]
    return text.partition('id="quickreply"')[0].partition('id="footer"')[0]


def has_exact_times(page: Page) -> bool:
    """Say whether every message on a page has its time in the bot's own format."""
    return all(exact_time(entry.select_one(STAMP)) for entry in page.soup.select(ENTRY))


def is_whole_and_in_order(page: Page) -> bool:
    """Say whether a topic starts with its oldest post, or a folder shows all that it lists."""
    ids = _numbers_in_ids(page, f"{ENTRY} .inner[id^=msg_]")
    if page.has(FOLDER_FORM):
        return ids == _numbers_in_ids(page, "input[id^=deletelisting]")
    return ids == sorted(ids)


def read_topic(page: Page, base: str, own_id: str) -> PostPage:
    """Read a page of a topic."""
    form, current = page.form("form#quickModForm"), page.soup.select_one(".current_page")
    place = form and TOPIC.search(form.action)
    entries = _entries(page)
    if not (place and place[2] and entries and current and tag_text(current).isdecimal()):
        raise Unavailable("the forum's page of the topic has no posts that the bot can read")
    topic, start, number = place[1], int(place[2]), int(tag_text(current))
    posts = []
    for entry in entries:
        is_held = entry.find_parent(class_="approvebg") is not None
        message = _read_entry(entry, page, own_id, f"{base}{SCRIPT}?topic={topic}")
        posts.append(Post(message, State.UNAPPROVED if is_held else State.VISIBLE))
    has_next = page.has("link[rel=next]")
    size = len(posts) if has_next else None
    if number > 1:
        size = start // (number - 1)
    locked = page.has(DESCRIPTION.page.locked)
    return PostPage(page, posts, number, number + has_next, topic, locked, size)


def read_folder(page: Page, own_id: str) -> FolderPage:
    """Read a page of a folder, which shows each private message whole."""
    if not page.has(f"{FOLDER_FORM} .current_page"):
        raise Unavailable("the forum's page of private messages has no list that the bot can read")
    messages = [_read_entry(entry, page, own_id) for entry in _entries(page)]
    rows = [FolderRow(int(one.id), time=one.time, message=one) for one in messages]
    has_next = page.has(f"{FOLDER_FORM} .nav_page .next_page")
    return FolderPage(page, rows, has_next, crowded=page.has(".capacity_bar .full"))


def _entries(page: Page) -> list[Tag]:
    entries = list(page.soup.select(ENTRY))
    if len(entries) < page.text.count('class="post_wrapper"'):  # as after tags nested too deep
        raise Unavailable("the bot can read only some of the messages on the forum's page")
    return entries


def _read_entry(entry: Tag, page: Page, own_id: str, topic_address: str = "") -> Message:
    keys = DESCRIPTION.post
    body = entry.select_one(keys.body)
    details = Scope(entry, without=[body] if body else [])
    post_id, account = details.first(keys.id), details.only(keys.account)
    if body is None or not post_id:
        raise Unavailable("the forum shows a message whose text the bot cannot find")
    source = "" if topic_address else _source(body)  # first, as `members_text` changes the body
    number = details.first(keys.number).lstrip("#")
    return Message(
        id=post_id,
        author=Person(account, details.only(keys.author)),
        time=time_of(entry.select_one(STAMP), page),
        runs=members_text(body, DESCRIPTION),
        own=account == own_id,
        number=int(number) if topic_address and number.isdecimal() else None,
        link=topic_address and f"{topic_address}.msg{post_id}#msg{post_id}",
        subject="".join(map(tag_text, details.select("[id^=subject_]"))),
        source=source,
    )


def _source(body: Tag) -> str:
    """Return a private message with its formatting, after putting that in commoner HTML."""
    for label in body.select(".codeheader"):
        label.extract()
    for code in body.select("code.bbc_code"):
        code.name = "pre"
    for sized in body.select(".bbc_size[style]"):
        sized["style"] = EMS.sub(lambda ems: f"{float(ems[1]) * 100:.0f}%", str(sized["style"]))
    for heading in body.select("blockquote > cite"):
        author = tag_text(heading).partition(": ")[2]  # after "Quote from"
        if heading.find("a"):  # only a link to the quoted post ends with its date
            author = author.rsplit(" on ", 1)[0]
        if heading.parent:
            heading.parent["data-quote"] = author
    for block in body.select(".centertext"):
        block["align"] = "center"
    for numbered in body.select("ul[style*=decimal]"):
        numbered.name = "ol"
    return source_of(parse(body.decode_contents()))


def _numbers_in_ids(page: Page, selector: str) -> list[int]:
    return [int(re.sub(r"\D", "", attribute(tag, "id")) or 0) for tag in page.soup.select(selector)]
