"""Parse a page that lists conversations, or threads."""

import re
from datetime import datetime

from adapters.markup.html import Element, find_all, find_first, text_of, with_class
from adapters.xenforo.addresses import ITEM, id_in
from adapters.xenforo.forum import Conversation, ConversationPage
from adapters.xenforo.view import View, number_in, time_of, unreadable

CONVERSATION_LINK = re.compile(rf"(?:conversations|direct-messages)/{ITEM}/")
MAX_MEMBERS = 99  # of a conversation that are counted, whatever number its row claims

# XPaths within one row.
# The title is the last of these, since a prefix or a label before it may be a link too.
TITLE_LINKS = f"descendant::*{with_class('structItem-title')}/descendant-or-self::a"
MEMBERS = f".//*{with_class('structItem-parts')}//*[@data-user-id]"  # the starter comes first
COUNTS = f".//*{with_class('structItem-cell--meta')}//dd"  # replies, then participants
LATEST = f".//*{with_class('structItem-cell--latest')}//time"
STARTED = f".//*{with_class('structItem-startDate')}//time"


def read_conversation_page(view: View) -> ConversationPage:
    """Parse one page of the list of conversations."""
    rows = find_all(view.html, f"//*{with_class('structItem--conversation')}")
    # An inbox that is wrongly taken for empty would silently lose every night action.
    if not rows and not _is_empty_inbox(view):
        raise unreadable("no list of direct messages")
    number, last_number = view.page_numbers()
    conversations = [_read_conversation(row) for row in rows]
    return ConversationPage(conversations, has_next=number < last_number, response=view.page)


def read_threads(view: View, starter_id: str, earliest: datetime) -> list[str]:
    """Return the id of each listed thread that this member started from `earliest` on.

    Even a list that is filtered by starter has everyone's sticky threads, so each row is checked.
    """
    rows = find_all(view.html, f"//*{with_class('structItem--thread')}")
    if not rows and not view.template.startswith("forum_view"):
        raise unreadable("no list of threads")
    threads = []
    for row in rows:
        thread = _row_id(row)
        started = time_of(find_first(row, STARTED))
        if thread and started and started >= earliest and _member_ids(row)[:1] == [starter_id]:
            threads.append(thread)
    return threads


def _is_empty_inbox(view: View) -> bool:
    return view.template == "conversation_list" and not CONVERSATION_LINK.search(view.page.text)


def _read_conversation(row: Element) -> Conversation:
    conversation_id = _row_id(row)
    named_ids = _member_ids(row)
    latest = time_of(find_first(row, LATEST))
    counts = [number_in(count) for count in find_all(row, COUNTS)]
    if not (conversation_id and named_ids and latest and len(counts) >= 2):
        raise unreadable("a direct message without its participants, replies or exact time")
    replies, participants = counts[:2]
    # A row may count more members than it names. Stand-ins for the others keep such a
    # conversation from being taken for a private one.
    member_ids = set(named_ids)
    for index in range(len(member_ids), min(participants, MAX_MEMBERS)):
        member_ids.add(f"unnamed {index}")
    return Conversation(
        id=conversation_id,
        title=text_of(find_all(row, TITLE_LINKS)[-1]),
        starter_id=named_ids[0],
        member_ids=frozenset(member_ids),
        latest=latest,
        version=f"{replies} {latest.timestamp():.0f}",
    )


def _row_id(row: Element) -> str:
    links = find_all(row, TITLE_LINKS)
    if not links:
        return ""
    return id_in(links[-1].get("href", ""))


def _member_ids(row: Element) -> list[str]:
    return [member.get("data-user-id", "") for member in find_all(row, MEMBERS)]
