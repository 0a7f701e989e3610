"""How an HTML element shows its text, on the forums and in the mail clients that we know."""

import re
from dataclasses import dataclass
from functools import lru_cache

from parsing.message import Mark

VOTE_CLASS = "bbvote"  # for the unvote tag too
TAG_MARKS = {
    "b": Mark.BOLD,
    "strong": Mark.BOLD,
    "i": Mark.ITALIC,
    "em": Mark.ITALIC,
    "blockquote": Mark.QUOTED,
    "q": Mark.QUOTED,
    "aside": Mark.QUOTED,  # Discourse's quotes and previews
    "code": Mark.CODE,
    "pre": Mark.CODE,
    "s": Mark.STRUCK,
    "strike": Mark.STRUCK,
    "del": Mark.STRUCK,
    "details": Mark.HIDDEN,
}
CLASS_MARKS = {
    "noboldsig": Mark.BOLD,  # mafiascum's bold, outside signatures
    VOTE_CLASS: Mark.VOTE,
    **dict.fromkeys(
        ("spoiler", "spoiled", "md-spoiler-text", "bbCodeSpoiler", "bbCodeInlineSpoiler"),
        Mark.HIDDEN,
    ),
    "quotecontent": Mark.HIDDEN,  # mafiascum's spoiler with a title
    "bbcode-b": Mark.BOLD,  # Discourse's [b], [i] and [s]
    "bbcode-i": Mark.ITALIC,
    "bbcode-s": Mark.STRUCK,
    "bbCodeBlock--quote": Mark.QUOTED,  # not a blockquote in XenForo 2.0
    # The preview of a link is in the words of the page that it leads to.
    **dict.fromkeys(("inline-onebox", "bbCodeBlock--unfurl", "fauxBlockLink"), Mark.QUOTED),
}
# Matched against a style attribute in lower case, without its spaces.
STYLE_MARKS = {
    re.compile(r"font-weight:(bold|[6-9]00)"): Mark.BOLD,
    re.compile(r"font-style:italic"): Mark.ITALIC,
    re.compile(r"line-through"): Mark.STRUCK,
    re.compile(r"display:none|visibility:hidden|(^|;)color:transparent"): Mark.HIDDEN,
}
NOT_BOLD = re.compile(r"font-weight:(normal|[1-4]00)")
KEEPS_LINES = re.compile(r"white-space:pre")
HIDDEN_TITLE = "This text is hidden"  # mafiascum's black-on-black spoiler

# What a site adds around the author's words.
SKIPPED_TAGS = {"head", "script", "style", "summary", "button"}
SKIPPED_CLASSES = {"quotetitle", "inline-attachment", "postimage", "bbCodeBlock-title", "bbImage"}
SKIPPED_CHILDREN = {"codebox": "p", "lightbox": "div"}  # "Code: Select all"; a picture's file name
QUOTE_LABELS = {"title", "bbCodeBlock-title", "bbCodeBlock-expandLink", "bbCodeBlock-shrinkLink"}

BLOCKS = {
    *("address", "article", "aside", "blockquote", "center", "dd", "details", "div", "dl", "dt"),
    *("footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "ol", "p", "pre"),
    *("section", "table", "tr", "ul"),
}
CELLS = {"td", "th"}
VOTE_TAGS = Mark.VOTE | Mark.UNVOTE


# Compared and hashed by identity, which makes the cache below quick.
@dataclass(frozen=True, slots=True, eq=False)
class Look:
    marks: Mark = Mark.NONE
    verbatim: bool = False
    block: bool = False
    skipped_child: str = ""
    quote: bool = False
    vote_tag: bool = False  # this element is one; those inside it only inherit its mark


PLAIN = Look()


@lru_cache(maxsize=4096)
def look_of(tag: str, classes: str, style: str, extra: Mark | None, outside: Look) -> Look | None:
    """None for an element that holds none of the author's words."""
    names = classes.split()
    if tag in SKIPPED_TAGS or tag == outside.skipped_child or not SKIPPED_CLASSES.isdisjoint(names):
        return None
    style = "".join(style.lower().split())
    own = TAG_MARKS.get(tag, Mark.NONE) | (extra or Mark.NONE)
    for name in names:
        own |= CLASS_MARKS.get(name, Mark.NONE)
    for pattern, mark in STYLE_MARKS.items():
        if pattern.search(style):
            own |= mark
    if Mark.UNVOTE in own:
        own &= ~Mark.VOTE
    # A tag that was left open holds the next one, which must not inherit from it.
    marks = own | (outside.marks & ~VOTE_TAGS if own & VOTE_TAGS else outside.marks)
    return Look(
        marks & ~Mark.BOLD if NOT_BOLD.search(style) else marks,
        verbatim=outside.verbatim or tag == "pre" or bool(KEEPS_LINES.search(style)),
        block=tag in BLOCKS and "display:inline" not in style,
        skipped_child=next((SKIPPED_CHILDREN[n] for n in names if n in SKIPPED_CHILDREN), ""),
        quote=Mark.QUOTED in own,
        vote_tag=bool(own & VOTE_TAGS),
    )
