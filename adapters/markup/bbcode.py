"""Write runs as BBCode, escaped so that none of their text is taken for a tag."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import quote

from adapters.markup.fallbacks import UNTITLED
from adapters.markup.form import Element, Kind, Node
from adapters.markup.plain import flattened
from adapters.markup.tags import LARGEST, SIZE_STEPS
from adapters.markup.writing import Inside, MarkupWriter, between_tags
from parsing.message import Run

# What every board with BBCode has.
COMMON = frozenset({
    Kind.BOLD, Kind.ITALIC, Kind.UNDERLINE, Kind.COLOUR, Kind.SIZE, Kind.CODE,
    Kind.QUOTE, Kind.LIST, Kind.ITEM,
})  # fmt: skip
SPOILERS = frozenset({Kind.SPOILER, Kind.HIDDEN})
SIMPLE_TAGS = {Kind.BOLD: "b", Kind.ITALIC: "i", Kind.UNDERLINE: "u"}
XENFORO_HAS = COMMON | SPOILERS | {Kind.FOLD, Kind.LINK, Kind.IMAGE, Kind.STRIKE, Kind.CENTRE}
# The tags that phpBB boards add, as their posting forms name them. The first that is there is used.
ADDED_TAGS = {
    Kind.FOLD: ("spoiler=", "spoiler", "spoil"),
    Kind.STRIKE: ("s", "strike"),
    Kind.CENTRE: ("center", "centre", "align="),
    Kind.RULE: ("hr",),
    Kind.TIME: ("countdown",),
}
# A board may allow no more in a tag's option, and would then show the tag and its text openly.
SIMPLE_TEXT = re.compile(r"[a-zA-Z0-9 ,._+-]+")
DEEPEST_QUOTE = 2  # phpBB refuses a post with more than three, and a spoiler may need one
PHPBB_TAG_START = re.compile(r"\[(?=/?[-\w*]+(?:[\]\s=:/]|$))")
# phpBB has no escape character. An empty tag shows nothing, and a reader copies nothing of it.
BROKEN_TAG_START = "[[i][/i]"
AFTER_XENFORO_TAG_START = re.compile(r"(?<=\[)(?=[/\w])")
FOUR_BYTE = re.compile("[\U00010000-\U0010ffff]")
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff]")
UNPRINTABLE = re.compile(f"{CONTROL.pattern}|\ufe0f")


@dataclass(frozen=True)
class PhpBBTags:
    """What one phpBB board lets the bot write. The defaults are a board as it is installed."""

    links: bool = True
    images: bool = True
    largest_size: int = LARGEST
    added: frozenset[str] = frozenset()  # such as "s" and "spoiler="
    closes_rule: bool = False  # its rule is "[hr][/hr]"

    def added_for(self, kind: Kind) -> str:
        """Return the tag that the board has added for a kind of element, or ""."""
        return next((tag for tag in ADDED_TAGS[kind] if tag in self.added), "")

    @property
    def kinds(self) -> frozenset[Kind]:
        """The kinds of element that the board has a tag for."""
        kinds = {*COMMON, *filter(self.added_for, ADDED_TAGS)}
        if Kind.FOLD in kinds:
            kinds |= SPOILERS
        if self.links:
            kinds.add(Kind.LINK)
        if self.images:
            kinds.add(Kind.IMAGE)
        return frozenset(kinds)


STOCK_PHPBB = PhpBBTags()


def to_phpbb(runs: Iterable[Run], tags: PhpBBTags = STOCK_PHPBB, *, emoji: bool = True) -> str:
    """Return the runs in phpBB's BBCode.

    Smilies and bare addresses are not escaped, since the posting form has switches for those.
    """
    return _PhpBBWriter(tags, emoji).write(runs)


def to_xenforo(runs: Iterable[Run]) -> str:
    """Return the runs in XenForo's BBCode."""
    return _XenForoWriter().write(runs)


def without_emoji(text: str) -> str:
    """Replace each four-byte character with a plain letter or its name; drop unprintable ones.

    A board whose database stores three bytes to a character fails on the longer ones.
    """
    return FOUR_BYTE.sub(_spell_out, UNPRINTABLE.sub("", text))


def _spell_out(match: re.Match[str]) -> str:
    character = match[0]
    plain_letter = unicodedata.normalize("NFKC", character)
    if not FOUR_BYTE.search(plain_letter):
        return plain_letter
    return f"({unicodedata.name(character, '?').lower()})"


def tagged(name: str, content: str, option: str = "") -> str:
    """Put a tag around content that is markup already."""
    return between_tags(f"[{name}={option}]" if option else f"[{name}]", content, f"[/{name}]")


def _in_quotes(option: str) -> str:
    """Return a title or an author's name as a tag's option, without what would end it."""
    words = " ".join(re.sub(r'["\[\]\\]', " ", CONTROL.sub("", option)).split())
    return f'"{words}"' if words else ""


class BBCodeWriter(MarkupWriter):
    """Writes the tags that are the same on all boards."""

    has_spoiler_tag = True

    def node(self, node: Node, inside: Inside) -> str:
        """Return the markup of an element."""
        if node.element.kind in SPOILERS and not self.has_spoiler_tag:
            return self._in_invisible_ink(node)
        return super().node(node, inside)

    def wrap(self, element: Element, content: str, inside: Inside) -> str:
        """Put an element's tag around content."""
        kind, value = element.kind, element.value
        address = quote(value, safe="%/:?#&=+,;@!$")
        match kind:
            case Kind.COLOUR:
                return tagged("color", content, value)
            case Kind.LINK if Kind.LINK in inside or not value.startswith(("http://", "https://")):
                return content
            case Kind.LINK:
                return tagged("url", content, address)
            case Kind.IMAGE:
                return tagged("img", address)
            case Kind.QUOTE:
                return tagged("quote", content, _in_quotes(value))
            case Kind.LIST:
                return tagged("list", content, value)
            case Kind.ITEM:
                return f"[*]{content}"
        return tagged(SIMPLE_TAGS[kind], content)

    def _in_invisible_ink(self, node: Node) -> str:
        """Hide text as players do on a board with no spoilers. Only bare text can be so hidden."""
        text = without_emoji(flattened(node))
        ink = tagged("color", self.text(text, frozenset()), "transparent")
        element = node.element
        title = self.text(element.value or UNTITLED, frozenset())
        hint = f" ({self.text(element.hint, frozenset())})" if element.hint else ""
        if element.kind is Kind.HIDDEN:
            return f"‹[i]{title}{hint}:[/i] {ink}›"
        return tagged("quote", f"[b]{title}[/b]{hint}\n{ink}")


class _PhpBBWriter(BBCodeWriter):
    def __init__(self, tags: PhpBBTags, emoji: bool) -> None:
        self._tags = tags
        self._emoji = emoji
        self._quote_depth = 0
        self.has = tags.kinds | SPOILERS
        self.has_spoiler_tag = bool(tags.added_for(Kind.FOLD))

    def text(self, text: str, inside: Inside) -> str:
        text = CONTROL.sub("", text) if self._emoji else without_emoji(text)
        return PHPBB_TAG_START.sub(BROKEN_TAG_START, text)

    def node(self, node: Node, inside: Inside) -> str:
        if node.element.kind is not Kind.QUOTE:
            return super().node(node, inside)
        if self._quote_depth == DEEPEST_QUOTE:
            return self.contents(node.children, inside)
        self._quote_depth += 1
        quote = super().node(node, inside)
        self._quote_depth -= 1
        return quote

    def wrap(self, element: Element, content: str, inside: Inside) -> str:
        match element.kind:
            case Kind.SIZE:
                return tagged(
                    "size", content, str(min(int(element.value), self._tags.largest_size))
                )
            case Kind.CODE:  # [code] is always a block. This green suits light and dark styles.
                return tagged("color", content, "#2E8B57")
            case Kind.SPOILER | Kind.HIDDEN | Kind.FOLD:
                return self._spoiler(element.value, content)
            case Kind.CENTRE if self._tags.added_for(Kind.CENTRE) == "align=":
                return tagged("align", content, "center")
            case Kind.CENTRE | Kind.STRIKE:
                return tagged(self._tags.added_for(element.kind), content)
            case Kind.QUOTE if not self._emoji:
                element = Element(Kind.QUOTE, without_emoji(element.value))
            case Kind.RULE:
                return "[hr][/hr]" if self._tags.closes_rule else "[hr]"
            case Kind.TIME:  # mafiascum's, which takes a time and its hours ahead of UTC
                return f"{content} · [countdown]{element.value.replace('T', ' ')} 0.00[/countdown]"
        return super().wrap(element, content, inside)

    def _spoiler(self, title: str, content: str) -> str:
        tag = self._tags.added_for(Kind.FOLD)
        option = UNTITLED if tag.endswith("=") else ""
        if option and SIMPLE_TEXT.fullmatch(title):
            return tagged("spoiler", content, title)
        heading = f"[b]{self.text(title, frozenset())}[/b]\n" if title else ""
        return heading + tagged(tag.removesuffix("="), content, option)


class _XenForoWriter(BBCodeWriter):
    has = XENFORO_HAS

    def text(self, text: str, inside: Inside) -> str:
        """Wrap the text in [plain], which stops tags, smilies, mentions and links.

        The site's parser still looks for tags in there, and an unfinished one would swallow the
        closing tag. So each "[" that could begin a tag is made the last thing in its [plain].
        """
        escaped = []
        for piece in AFTER_XENFORO_TAG_START.split(CONTROL.sub("", text)):
            if piece.strip():
                escaped.append(tagged("plain", piece))
            else:
                escaped.append(piece)
        return "".join(escaped)

    def wrap(self, element: Element, content: str, inside: Inside) -> str:
        match element.kind:
            case Kind.SIZE:
                nearest = min(SIZE_STEPS, key=lambda step: abs(step - int(element.value)))
                return tagged("size", content, str(SIZE_STEPS.index(nearest) + 1))
            case Kind.CODE:  # not [icode], inside which "@name" would still become a mention
                return tagged("font", content, "Courier New")
            case Kind.SPOILER | Kind.HIDDEN | Kind.FOLD:
                return tagged("spoiler", content, _in_quotes(element.value))
            case Kind.LIST if element.value:
                return tagged("list", content, "1")
            case Kind.CENTRE:
                return tagged("center", content)
            case Kind.STRIKE:
                return tagged("s", content)
        return super().wrap(element, content, inside)
