"""Read a page of a thread on any forum, by a description of its software's markup.

    page = read_page(content, address)                    # by the bundled description that fits
    page = read_page(content, address, bundled("mybb"))   # by a named one
    page = read_page(content, address, load_description(path))  # by a host's own

`content` is the page's bytes, or its text if the encoding is known. The result is a `ThreadPage`
of `Post`s. A page that is not wholly understood raises `UnreadablePage`, and one that has no posts
of a known software raises its subclass `UnknownPage`. A faulty description raises `BadDescription`.

`description.py` defines the keys, and `descriptions/` has a TOML file for each software.
`layout.py` finds the posts, `posts.py` and `body.py` read them, and `thread.py` fetches pages.
Some threads repeat their first post on every page, so whoever reads several must keep each id once.
"""

from adapters.pages.description import BadDescription, Description, bundled, load_description
from adapters.pages.reader import read_page
from adapters.pages.results import Post, ThreadPage, UnknownPage, UnreadablePage

__all__ = [
    "BadDescription",
    "Description",
    "Post",
    "ThreadPage",
    "UnknownPage",
    "UnreadablePage",
    "bundled",
    "load_description",
    "read_page",
]
