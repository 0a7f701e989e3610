"""Keep the lines of a reply that its author wrote.

The mail being answered holds example commands, so a quote that slips through would be obeyed.
"""

import re

MARKER_WORDS = "Automatic mail: write your reply above this line"
MARKER = f"== {MARKER_WORDS} =="

SIGNATURE = "--"
APP_SIGNATURE = re.compile(
    r"(Sent from (my|Outlook|Yahoo|Mail for|Proton)|Sent with Proton|Get Outlook for|Envoyé de mon"
    r"|Enviado d(esde mi|o meu)|Inviato da|Verstuurd vanaf mijn|Von meinem .* gesendet)\b"
)
FIELD = re.compile(r"\*?(\w[\w -]{0,20}?) ?[:：]")
FROM_WORDS = {"from", "von", "de", "da", "van", "od", "fra", "från", "от", "差出人", "发件人"}
RULE = re.compile(r"[-_]{5,}|-{2,}[^-]+-{2,}|Begin forwarded message:")
OPENS_ATTRIBUTION = re.compile(r"(On|Am|Le|El|Il|Op|Em|Den|På|W dniu|Dne) ")
DATE_OR_ADDRESS = re.compile(r"\d:\d\d|\b20\d\d\b|\w@\w")
ADDRESS_OR_WROTE = re.compile(r"\w@\w|\b(wrote|writes|schrieb|écrit|escribió|scritto|schreef)\b")


def own_words(text: str) -> str:
    # Clients pad these lines with no-break and zero-width spaces.
    lines = [" ".join(line.replace("\ufeff", "").split()) for line in text.splitlines()]
    kept: list[str] = []
    after_quote = False
    for index, line in enumerate(lines):
        if line.startswith(">"):
            # A quoted marker ends nothing: the reply may stand below the quote, or within it.
            if not after_quote:
                _drop_introduction(kept)
            after_quote = True
        elif line == SIGNATURE:
            break
        elif MARKER_WORDS in line or _starts_header_block(lines[index : index + 8]):
            _drop_introduction(kept)
            break
        elif not APP_SIGNATURE.match(line):
            kept.append(line)
            after_quote = after_quote and not line
    return "\n".join(kept).strip()


def _starts_header_block(lines: list[str]) -> bool:
    """Outlook marks no line as quoted; it sets From, Sent, To and Subject above the old mail."""
    first = FIELD.match(lines[0])
    if first is None or first[1].lower() not in FROM_WORDS:
        return False
    return sum(bool(FIELD.match(line)) for line in lines) >= 3


def _drop_introduction(kept: list[str]) -> None:
    """Remove what a client puts just above a quote: a rule, or "On Friday, so-and-so wrote:"."""
    while kept and (not kept[-1] or RULE.fullmatch(kept[-1])):
        kept.pop()
    if not kept or not kept[-1].endswith(":"):
        return
    for count in (1, 2, 3):  # it may be wrapped
        lines = kept[-count:]
        if all(lines) and OPENS_ATTRIBUTION.match(lines[0]) and DATE_OR_ADDRESS.search(lines[0]):
            del kept[-count:]
            return
    if ADDRESS_OR_WROTE.search(kept[-1]):
        kept.pop()
