"""Turn a post's text into runs, by putting its software's markup into standard HTML."""

from bs4 import Tag

from adapters.markup.html import read_html
from adapters.pages.description import BodyKeys
from parsing.message import Run


def read_body(body: Tag, keys: BodyKeys) -> tuple[Run, ...]:
    """Return the runs of a post's text. This changes `body`."""
    for selector in filter(None, (keys.signature, keys.drop)):
        for tag in body.select(selector):
            tag.extract()
    names = {
        "div": keys.plain,
        "b": keys.bold,
        "s": keys.struck,
        "pre": keys.code,
        "details": keys.spoiler,
        "blockquote": keys.quote,
    }
    renamed = [(tag, name) for name, css in names.items() if css for tag in body.select(css)]
    for tag, name in renamed:
        tag.name = name
    return read_html(body.decode_contents())
