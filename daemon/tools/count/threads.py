"""Read the threads that `count` is given: an address, saved pages, or saved JSON."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator

from adapters.channel import ChannelError, Refused, Unavailable
from adapters.clock import SystemClock
from adapters.forms.channel import FormChannel
from adapters.guests import UNDATED
from adapters.local import SiteTime
from adapters.markup.markdown import read_markdown
from adapters.pages import Description, ThreadPage, UnknownPage, UnreadablePage
from adapters.pages.document import decoded
from adapters.pages.thread import EXAMPLE, fetch_thread
from daemon.config.sections import Section, validate
from daemon.errors import InputError, read_text
from daemon.tools.count.bodies import Html
from daemon.tools.count.counting import Posting
from daemon.tools.count.members import Login, log_in
from daemon.tools.count.saved import (
    SavedPage,
    described,
    each_once,
    gaps,
    has_later_pages,
    numbered,
    oldest_first,
    read_by_adapter,
    read_saved_html,
)
from daemon.tools.count.sites import ADDRESSES, RESTYLED, guest, kind_of_address, kind_of_page
from engine.posts import PostRef
from parsing.message import Message

SITES = "phpBB, XenForo, Discourse, Reddit or any other forum that mafiad knows"
DESCRIBE = "Nothing was counted. docs/page-descriptions.md shows how to describe the site's style."
FRONT_PAGE = re.compile(r"https?://([^/?]*/?|[^?]*/index\.\w+)", re.I)
JSON_FILE = re.compile(rb"(\xef\xbb\xbf)?\s*[{[]")
HTML_FILE = re.compile(r"\A\s*<|<html\b", re.I)  # a server may print a warning before the page


def post_number(value: object) -> object:
    """Strip a post's number to its digits, since people and pages write "#1,000"."""
    if not isinstance(value, str):
        return value
    return re.sub(r"^#|[,\s]", "", value.strip())


class SavedPost(BaseModel):
    """One post in a thread that is saved in mafiad's own JSON."""

    number: Annotated[int | None, BeforeValidator(post_number)] = None
    author: str | None
    time: SiteTime = UNDATED
    html: str | None = None
    text: str | None = None  # Markdown
    link: str = ""


def _posting(post: SavedPost, position: int) -> Posting:
    author = post.author or ""
    number = position if post.number is None else post.number
    where = PostRef(post.time, number, post.link)
    if post.text and not post.html:
        return Posting(author, where, read_markdown(post.text))
    return Posting(author, where, Html(post.html or ""))


def _postings(messages: Iterable[Message]) -> list[Posting]:
    return [
        Posting(post.author.name, PostRef(post.time, post.number, post.link), post.runs)
        for post in messages
    ]


class SavedPosts(Section):
    """The posts of a thread that is saved in mafiad's own JSON."""

    posts: list[SavedPost]


class Thread(NamedTuple):
    """A thread's posts, oldest first, with the address or file that they came from."""

    source: str
    postings: list[Posting]
    keys: dict[str, Any]  # of a game file
    title: str = ""  # known only from an address, and only on some sites
    shown: list[Posting] | None = None  # the same, as a site shows them; None for our own JSON
    missing: Sequence[tuple[int, int]] = ()  # runs of post numbers that its pages skip
    goes_on: bool = False  # its last saved page is not the thread's last


class Access(NamedTuple):
    """What a host gives for a site that needs more than its address."""

    description: Description | None = None
    login: Login | None = None


AS_GUEST = Access()
Progress = Callable[[int, int], None]  # posts read, and how many there are


def read_threads(
    sources: list[str], first: int, progress: Progress, access: Access = AS_GUEST
) -> Iterator[Thread]:
    """Read each source. Saved pages of one topic that are named in a row make one thread."""
    parts = (_read(source, first, progress, access) for source in sources)
    for _, grouped in groupby(parts, key=_topic):
        group = list(grouped)
        if isinstance(group[0], Thread):
            yield group[0]
        else:
            pages = [part for part in group if isinstance(part, SavedPage)]
            yield _joined(pages)._replace(goes_on=has_later_pages(pages))


def _topic(part: Thread | SavedPage) -> object:
    """Return a key that is equal only for the pages of one known topic."""
    if isinstance(part, SavedPage) and all(part.topic):
        return part.topic
    return object()


def _joined(pages: list[SavedPage]) -> Thread:
    """Join pages into a thread, in order, with each post once."""
    source = pages[0].source
    if any(page.is_described for page in pages):
        return _joined_described(pages)
    if len(pages) == 1:
        return _from_site(source, pages[0].messages)
    # A site's JSON and its pages need not give a post the same id.
    by_number = {(post.number, post.author.name): post for post in each_once(pages)}
    return _from_site(source, oldest_first(list(by_number.values())))


def _joined_described(pages: list[SavedPage]) -> Thread:
    found = each_once(pages)
    messages = numbered(found)
    thread = _from_site(pages[0].source, oldest_first(messages))
    if len(pages) == 1:
        thread = thread._replace(shown=_postings(messages))
    return thread._replace(missing=gaps(found))


def _from_site(source: str, messages: list[Message], title: str = "") -> Thread:
    postings = _postings(messages)
    return Thread(source, postings, keys={}, title=title, shown=postings)


def _read(source: str, first: int, progress: Progress, access: Access) -> Thread | SavedPage:
    try:
        if not re.match(r"https?://", source, re.I):
            return _read_file(source, access.description)
        if access.login:
            return _read_as_member(source, first, progress, access.login, access.description)
        return _read_address(source, first, progress, access.description)
    except UnknownPage as error:
        advice = "save a page of the thread as HTML, or give --description"
        cause = error if access.description else f"this page has no posts of {SITES}; {advice}"
        raise InputError(f"{source}: {cause}") from error
    except UnreadablePage as error:
        raise InputError(f"{source}: {error}. {DESCRIBE}") from error
    except (ChannelError, ValueError) as error:
        raise InputError(f"{source}: {error}") from error


def _read_address(
    address: str, first: int, progress: Progress, description: Description | None
) -> Thread:
    """Read a thread by its site's own adapter, or else by a description."""
    if FRONT_PAGE.fullmatch(address):
        shapes = "".join(f"\n  {example}" for example in (*ADDRESSES.values(), EXAMPLE))
        raise ValueError(f"this is a forum's front page. A thread's address looks like{shapes}")
    kind = None if description else kind_of_address(address)
    if kind:
        try:
            messages = guest(kind).read_as_guest(address, SystemClock(), first, progress)
        except (Refused, Unavailable):
            if kind not in RESTYLED:
                raise
        else:
            title = messages[0].subject if messages and first <= 1 else ""
            return _from_site(address, messages, title)
    return _from_pages(address, fetch_thread(address, SystemClock(), first, progress, description))


def _read_as_member(
    address: str, first: int, progress: Progress, login: Login, description: Description | None
) -> Thread:
    """Read a thread by its site's channel, or else by a description of the member's pages."""
    clock = SystemClock()
    channel, thread_id = log_in(address, login, clock)
    fetch = channel.fetch_page if isinstance(channel, FormChannel) else None
    with closing(channel):
        if not description:
            try:
                batch = channel.read_thread(thread_id, cursor="", since=None, thorough=True)
                return _from_site(address, list(batch.messages))
            except (Refused, Unavailable):
                # A channel needs exact times, which an account's settings may not give.
                if not fetch:
                    raise
        elif not fetch:
            raise ValueError("on this site, --description works only for a guest or saved pages")
        pages = fetch_thread(address, clock, first, progress, description, fetch)
    return _from_pages(address, pages)


def _from_pages(address: str, pages: list[ThreadPage]) -> Thread:
    thread = _joined_described([described(address, page) for page in pages])
    return thread._replace(title=pages[0].title)


def _read_file(source: str, description: Description | None) -> Thread | SavedPage:
    if page := _html_in(Path(source)):
        return read_saved_html(source, page, description)
    text = read_text(Path(source))
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"this is no saved page, and no valid JSON: {error}") from error
    match data:
        case {"posts": [{"author": _}, *_]}:  # ours, whatever its posts may say
            return from_json(data, source)
    if kind := kind_of_page(text):
        return read_by_adapter(source, text, kind)
    return from_json(data, source)


def _html_in(path: Path) -> str:
    """Return a saved page's text, in whatever encoding it has, or "" for any other file."""
    try:
        content = path.read_bytes()
    except (OSError, ValueError):
        return ""  # `read_text` will say why
    if JSON_FILE.match(content):
        return ""
    text = decoded(content)
    return text if HTML_FILE.search(text) else ""


def from_json(data: object, source: str) -> Thread:
    """Read a thread in mafiad's own JSON, which holds its posts and any keys of a game file."""
    if not isinstance(data, dict):
        raise InputError(f'{source}: a saved thread is a JSON object, as in {{"posts": [...]}}')
    keys = dict(data)
    given = {}
    if "posts" in keys:
        given["posts"] = keys.pop("posts")
    posts = validate(SavedPosts, given, Path(source)).posts
    for position, post in enumerate(posts, 1):
        if post.html is None and post.text is None:
            raise InputError(
                f'{source}: posts[{position}]: give the post as "html", or as Markdown "text"'
            )
    postings = [_posting(post, position) for position, post in enumerate(posts, 1)]
    if all(post.number is not None for post in posts):
        postings.sort(key=lambda posting: posting.post.number or 0)
    return Thread(source, postings, keys)
