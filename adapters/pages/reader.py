"""Read a page by a description."""

from datetime import UTC, datetime
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag

from adapters.pages.body import read_body
from adapters.pages.description import Description, bundled, bundled_names
from adapters.pages.results import Post, ThreadPage, UnknownPage, UnreadablePage
from adapters.pages.scope import Scope
from parsing.message import Person


def read_page(
    content: bytes | str, address: str = "", description: Description | None = None
) -> ThreadPage:
    """Read one page of a thread. With no description, use the bundled one that fits."""
    soup = BeautifulSoup(content, "lxml")
    for one in [description] if description else map(bundled, bundled_names()):
        if soup.select_one(one.post.select) and soup.select_one(one.post.body):
            return _read(soup, address, one)
    raise UnknownPage("this page has no posts of a known forum software")


def _read(soup: BeautifulSoup, address: str, description: Description) -> ThreadPage:
    keys = description.page
    page = Scope(soup, without=soup.select(description.post.body))
    for base in page.select("base[href]"):
        address = urljoin(address, str(base["href"]))
    posts = [_post(tag, address, description) for tag in page.select(description.post.select)]
    links = [urljoin(address, str(tag.get("href"))) for tag in page.select(keys.next)]
    return ThreadPage(description.name, tuple(posts), next_address=links[0] if links else "")


def _post(tag: Tag, address: str, description: Description) -> Post:
    keys = description.post
    bodies = tag.select(keys.body)
    post = Scope(tag, without=bodies)
    post_id, name = post.first(keys.id), post.only(keys.author)
    if not (post_id and name and len(bodies) == 1):
        raise UnreadablePage("a post lacks its id, its author or its text")
    stamp, link = post.first(keys.time), post.first(keys.link)
    return Post(
        id=post_id,
        author=Person(post.only(keys.account), name),
        time=datetime.fromtimestamp(int(stamp), UTC) if stamp.isdecimal() else None,
        time_text=post.first(keys.time_text),
        runs=read_body(bodies[0], description.body),
        link=urljoin(address, link) if address and link else "",
    )
