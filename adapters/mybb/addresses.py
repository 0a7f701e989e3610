"""Read the ids in MyBB's addresses, which are either queries or names like "thread-12.html"."""

import re

from adapters.http.site import split_thread_address

EXAMPLE = "https://forum.example.org/showthread.php?tid=123"
THREAD = re.compile(r"(?:showthread\.php\?(?:[^#]*&)?tid=|(?:^|/)thread-)([1-9]\d*)(?=[-.&#]|$)")
POST = re.compile(r"#pid(\d+)")
FORUM = re.compile(r"(?:[?&]fid=|\bforum-)(\d+)")
USER = re.compile(r"(?:[?&]uid=|\buser-)(\d+)")


def id_in(address: object, kind: re.Pattern[str]) -> str:
    """Return the id of this kind that an address holds, or ""."""
    found = kind.search(str(address))
    return found[1] if found else ""


def locate(url: str) -> tuple[str, str]:
    """Return the board's address and the thread's id, or raise ValueError with advice."""
    parts = split_thread_address(url.replace("&amp;", "&"), EXAMPLE)
    folder, _, script = parts.path.rpartition("/")
    if thread := id_in(f"{script}?{parts.query}", THREAD):
        return f"{parts.scheme}://{parts.netloc}{folder}/", thread
    raise ValueError(
        "this address names no MyBB thread. Open the thread from its forum's list and copy that "
        f"address, which looks like {EXAMPLE}. If the board hides its ids, use the link "
        '"View a Printable Version", with showthread.php in place of printthread.php'
    )
