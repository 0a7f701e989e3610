"""Write runs as MyCode, with the tags that MyBB has as it is installed."""

import re

from adapters.markup.bbcode import COMMON, CONTROL, SPOILERS, BBCodeWriter, tagged
from adapters.markup.form import Element, Kind
from adapters.markup.writing import Inside

KINDS = COMMON | {Kind.LINK, Kind.IMAGE, Kind.STRIKE, Kind.CENTRE, Kind.RULE}
SIZES = {60: "xx-small", 72: "x-small", 95: "small", 120: "medium", 140: "large", 175: "x-large"}
MOST_IMAGES = 10  # in one post
# The places at which a tag, a symbol such as "(c)", a character's number, "/me" or a link begins.
IN_MARKUP = re.compile(
    r"(?<=\[)(?![\d\s])|(?<=\()(?=(?:c|r|tm)\))|(?<=&)(?=#)|(?<=/)(?=(?:me|slap) )"
    r"|(?<=:)(?=//)|(?<=www|ftp)(?=\.)",
    re.IGNORECASE,
)
# Unlike "&#91;", this survives an edit or a quote. Unlike "[i][/i]", it can stand in its own kind.
EMPTY_TAG = "[color=][/color]"
NOT_IN_XML = re.compile(f"{CONTROL.pattern}|[\ufffe\uffff]")  # with one, a post is shown empty


class MyCodeWriter(BBCodeWriter):
    """Writes one message. Smilies are not escaped, since the forms have a switch for them."""

    has = KINDS | SPOILERS
    has_spoiler_tag = False
    _images = 0

    def text(self, text: str, inside: Inside) -> str:
        """Put an empty tag inside whatever the board would take for markup."""
        return IN_MARKUP.sub(EMPTY_TAG, NOT_IN_XML.sub("", text))

    def wrap(self, element: Element, content: str, inside: Inside) -> str:
        """Put an element's tag around content."""
        match element.kind:
            case Kind.SIZE:
                nearest = min(SIZES, key=lambda size: abs(size - int(element.value)))
                return tagged("size", content, SIZES[nearest])
            case Kind.CODE:  # [code] is always a block
                return tagged("font", content, "Courier New, monospace")
            case Kind.STRIKE:
                return tagged("s", content)
            case Kind.CENTRE:
                return tagged("align", content, "center")
            case Kind.RULE:  # a bare rule is what the board puts between merged posts
                return tagged("align", "[hr]", "center")
            case Kind.IMAGE:
                self._images += 1
                if self._images > MOST_IMAGES:
                    element = Element(Kind.LINK, element.value)
        return super().wrap(element, content, inside)
