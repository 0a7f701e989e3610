"""Write runs in SMF's BBCode, with the tags that a forum has left switched on."""

import re
from datetime import UTC, datetime
from html import escape

from adapters.http.page import Form
from adapters.markup.bbcode import CONTROL, SPOILERS, BBCodeWriter, tagged
from adapters.markup.form import Element, Kind
from adapters.markup.plain import PlainWriter
from adapters.markup.writing import TRIMMED_LINE, Inside, MarkupWriter

# The editor has a button for each tag that is on, and none at all if BBCode is off.
TOOLBAR = re.compile(r'"toolbar":\s*"([^"]*)"')
BUTTONS = {
    "bold": {Kind.BOLD}, "italic": {Kind.ITALIC}, "underline": {Kind.UNDERLINE},
    "strike": {Kind.STRIKE}, "center": {Kind.CENTRE}, "font": {Kind.CODE}, "size": {Kind.SIZE},
    "color": {Kind.COLOUR}, "image": {Kind.IMAGE}, "link": {Kind.LINK}, "quote": {Kind.QUOTE},
    "bulletlist": {Kind.LIST, Kind.ITEM}, "horizontalrule": {Kind.RULE},
}  # fmt: skip
STOCK = frozenset({Kind.TIME}.union(*BUTTONS.values()))
LIST_TAGS = {"": "[list]", "1": "[list type=decimal]", "a": "[list type=lower-alpha]"}
HARMLESS = re.compile(r"(?:[^\W\d_]|[ ,']|\.(?!\S))*")  # no tag, smiley, mention or address
# Even in [nobbc], "[/nobbc]" ends the tag and "&#65;" is a letter. So they are cut in two.
WITHIN_ESCAPE = re.compile(r"(?<=\[)(?=/)|(?<=&)(?=#)")
STORED_AS_ENTITY = re.compile("[][:@\n\U00010000-\U0010ffff]| (?= )")
MAX_STORED = 65_000  # bytes; the database silently drops what is past 65,534


def kinds_of(form: Form) -> frozenset[Kind]:
    """Return the kinds of element that a form has tags for."""
    toolbar = TOOLBAR.search(form.page.text)
    if toolbar is None:
        return STOCK
    buttons = re.findall(r"\w+", toolbar[1])
    kinds = {kind for button in buttons for kind in BUTTONS.get(button, ())}
    return frozenset(kinds | {Kind.TIME} if kinds else ())


def writer_for(kinds: frozenset[Kind]) -> MarkupWriter:
    """Return the writer for a forum that has tags for these kinds of element."""
    return _Writer(kinds) if kinds else PlainWriter(links=False)


def can_be_stored(markup: str) -> bool:
    """Say whether the database can hold a message, which SMF fills with entities."""
    entities = len(STORED_AS_ENTITY.findall(markup))
    return len(escape(markup).encode()) + entities * len("&#91;") <= MAX_STORED


class _Writer(BBCodeWriter):
    has_spoiler_tag = False

    def __init__(self, kinds: frozenset[Kind]) -> None:
        self.has = kinds | SPOILERS if Kind.COLOUR in kinds else kinds

    def text(self, text: str, inside: Inside) -> str:
        """Use [nobbc], which unlike an entity is still there after a post has been edited."""
        return TRIMMED_LINE.sub(lambda line: _escaped(line[0]), CONTROL.sub("", text))

    def wrap(self, element: Element, content: str, inside: Inside) -> str:
        if not content.strip():  # SMF would remove the tag, and the space with it
            return content
        match element.kind:
            case Kind.SIZE:
                return tagged("size", content, f"{round(int(element.value) / 100, 1):g}em")
            case Kind.CODE:  # [code] is always a block
                return tagged("font", content, "monospace")
            case Kind.LIST:
                return f"{LIST_TAGS.get(element.value, LIST_TAGS['1'])}{content}[/list]"
            case Kind.ITEM:
                return tagged("li", content)
            case Kind.CENTRE:
                return tagged("center", content)
            case Kind.STRIKE:
                return tagged("s", content)
            case Kind.RULE:
                return "[hr]"
            case Kind.TIME:
                moment = datetime.fromisoformat(element.value).replace(tzinfo=UTC)
                return f"{content} · [time]{int(moment.timestamp())}[/time]"
        return super().wrap(element, content, inside)


def _escaped(line: str) -> str:
    if HARMLESS.fullmatch(line):
        return line
    return "".join(tagged("nobbc", piece) for piece in WITHIN_ESCAPE.split(line))
