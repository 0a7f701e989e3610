"""Read a page that lists conversations, or threads."""

import re
from datetime import datetime

from adapters.html import Element, every, first, text_of, with_class
from adapters.xenforo.addresses import ITEM, id_in
from adapters.xenforo.forum import Conversation, Listing
from adapters.xenforo.view import View, number_in, time_of, unreadable

CONVERSATION_LINK = re.compile(rf"(?:conversations|direct-messages)/{ITEM}/")
TITLE = f"descendant::*{with_class('structItem-title')}/descendant-or-self::a"
PEOPLE = f".//*{with_class('structItem-parts')}//*[@data-user-id]"  # the starter comes first
COUNTS = f".//*{with_class('structItem-cell--meta')}//dd"  # replies, participants
LATEST = f".//*{with_class('structItem-cell--latest')}//time"
STARTED = f".//*{with_class('structItem-startDate')}//time"


def read_listing(view: View) -> Listing:
    rows = every(view.root, f"//*{with_class('structItem--conversation')}")
    # An inbox that is only taken for empty would lose every night action in silence.
    if not rows and (
        view.template != "conversation_list" or CONVERSATION_LINK.search(view.page.text)
    ):
        raise unreadable("no list of direct messages")
    number, last = view.numbers()
    return Listing([_conversation(row) for row in rows], number < last, view.page)


def read_threads(view: View, starter: str) -> dict[str, datetime]:
    """Sticky threads are listed whoever began them."""
    rows = every(view.root, f"//*{with_class('structItem--thread')}")
    if not rows and not view.template.startswith("forum_view"):
        raise unreadable("no list of threads")
    threads = {}
    for row in rows:
        id_, time, people = _id(row), time_of(first(row, STARTED)), _people(row)
        if id_ and time and people[:1] == [starter]:
            threads[id_] = time
    return threads


def _conversation(row: Element) -> Conversation:
    id_, people, latest = _id(row), _people(row), time_of(first(row, LATEST))
    counts = [number_in(count) for count in every(row, COUNTS)]
    if not (id_ and people and latest and len(counts) >= 2):
        raise unreadable("a direct message without its participants, replies or exact time")
    unnamed = [f"unnamed {place}" for place in range(len(set(people)), min(counts[1], 99))]
    title = text_of(every(row, TITLE)[-1])
    version = f"{counts[0]} {latest.timestamp():.0f}"
    return Conversation(id_, title, people[0], frozenset(people + unnamed), latest, version)


def _id(row: Element) -> str:
    """A prefix or a label may be a link before the title."""
    return next((id_in(link.get("href", "")) for link in reversed(every(row, TITLE))), "")


def _people(row: Element) -> list[str]:
    return [person.get("data-user-id", "") for person in every(row, PEOPLE)]
