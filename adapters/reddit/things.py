"""Reddit's JSON. It calls a post, a comment or a message a thing."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, NamedTuple

from pydantic import AliasChoices, AwareDatetime, BaseModel, Field

from adapters.channel import Unavailable
from adapters.reddit.markup import read_body
from parsing.message import Message, Person

COMMENT, POST, MESSAGE, STUB = "t1", "t3", "t4", "more"
NOBODY = "[deleted]"
PLACEHOLDERS = {"[deleted]", "[removed]", "[unavailable]"}
LONG_AGO = datetime.fromtimestamp(0, UTC)


class Thing(BaseModel):
    kind: str
    name: str  # the id, after its kind: "t1_k3yrfii"
    time: AwareDatetime = Field(LONG_AGO, validation_alias="created_utc")
    author: str | None = None
    author_fullname: str | None = None
    text: str = Field("", validation_alias=AliasChoices("body", "selftext"))
    html: str | None = Field(None, validation_alias=AliasChoices("body_html", "selftext_html"))
    subreddit: str | None = None
    link_id: str = ""  # a comment's post
    banned_by: str | bool | None = None  # told to moderators, who still see what was removed
    # Of a post
    is_self: bool = False
    can_mod_post: bool = False
    locked: bool = False
    archived: bool = False
    # Of a message
    subject: str = ""
    dest: str | None = None
    # Of a stub, which stands for comments that were left out of a tree
    parent_id: str | None = None
    children: list[str] = []

    @property
    def hidden(self) -> bool:
        return bool(self.banned_by) or (self.author == NOBODY and self.text in PLACEHOLDERS)

    @property
    def post(self) -> str:
        return (self.link_id or self.name).removeprefix(f"{POST}_")

    @property
    def in_thread(self) -> bool:
        """A text post is the first of its thread. A link has no words of its own."""
        return self.kind == COMMENT or self.is_self

    def link(self, site: str) -> str:
        """In the short form, since a tally has one for every vote."""
        if self.kind == MESSAGE:
            return ""
        comment = f"_/{self.name.partition('_')[2]}/" if self.kind == COMMENT else ""
        return f"{site}/r/{self.subreddit}/comments/{self.post}/{comment}"

    def by(self, name: str) -> bool:
        return (self.author or NOBODY).lower() == name.lower()

    def message(self, site: str, bot: str = "", number: int | None = None) -> Message:
        author = Person(self.author_fullname or "", self.author or NOBODY)
        runs, link = read_body(self.html or ""), self.link(site)
        return Message(self.name, author, self.time, runs, self.by(bot), number, link, self.subject)


class Page(NamedTuple):
    """Of a listing."""

    things: list[Thing]
    last: list[Thing]  # the last entry, with any replies that are nested in it
    after: str | None

    @classmethod
    def of(cls, listing: Any) -> "Page":
        with _well_formed():
            data = listing["data"]
            return cls(things_in(listing), things_in(data["children"][-1:]), data["after"])

    def ends_with(self, old: Callable[[Thing], bool]) -> bool:
        return bool(self.last) and all(map(old, self.last))


def things_in(data: Any) -> list[Thing]:
    """Of a listing, a list of them or the answer to a form; each thing before its replies."""
    with _well_formed():
        return list(_walk([data]))


@contextmanager
def _well_formed() -> Iterator[None]:
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
        raise Unavailable("the JSON is not a listing as Reddit writes them") from None


def _walk(nodes: Iterable[Any]) -> Iterator[Thing]:
    for node in nodes:
        if isinstance(node, list):
            yield from _walk(node)
        elif "json" in node:
            yield from _walk(node["json"]["data"]["things"])
        elif node["kind"] == "Listing":
            yield from _walk(node["data"]["children"])
        else:
            yield Thing.model_validate(node["data"] | {"kind": node["kind"]})
            yield from _walk([node["data"].get("replies") or []])
