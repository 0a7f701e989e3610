"""Which player some words name. Anything short of sure is `Unclear`."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from engine.ballot import Choice, Pass
from engine.commands import Unclear

NO_ELIMINATION = (
    "no elimination",
    "no eliminate",
    "no elim",
    "no lim",
    "no lynch",
    "no execution",
    "no one",
    "nobody",
    "nl",
    "pass",
    "skip",
    "sleep",
)
LONGEST_NAME = 100
WORD = re.compile(r"[^\W\d_]+|\d+")
HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
WRAPPING = " \t.,;:!@\"'“”‘’<>()[]*"


def fold(text: str) -> str:
    """The same for two spellings of one account name."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _words(text: str) -> list[str]:
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return WORD.findall(HUMP.sub(" ", bare).casefold())


@dataclass(frozen=True)
class Name:
    """One way to write a player, a host (`choice` is None) or no elimination."""

    shown: str
    choice: Choice | None
    folded: str
    words: list[str]

    @property
    def letters(self) -> str:
        return "".join(self.words)


def _same_letters(name: Name, typed: str) -> bool:
    return typed == name.letters and not isinstance(name.choice, Pass)


def _short_form(name: Name, typed: str) -> bool:
    """The start, the initials, or whole words from later in the name."""
    if isinstance(name.choice, Pass):
        return typed == name.letters
    words = name.words
    parts = {"".join(words[a:b]) for b in range(len(words) + 1) for a in range(1, b)}
    initials = "".join(word[0] for word in words)
    return len(typed) >= 2 and (
        name.letters.startswith(typed) or typed == initials or (len(typed) >= 3 and typed in parts)
    )


def _small_typo(name: Name, typed: str) -> bool:
    shorter = min(len(typed), len(name.letters))
    if isinstance(name.choice, Pass) and shorter < 7:
        return False
    allowed = 0 if shorter < 4 else 1 if shorter < 9 else 2
    return OSA.distance(typed, name.letters) <= allowed


LAYERS: tuple[Callable[[Name, str], bool], ...] = (_same_letters, _short_form, _small_typo)


class Names:
    """The dead and the hosts are matched too, so that a vote for one lands on nobody else."""

    def __init__(self, players: Sequence[Sequence[str]], hosts: Iterable[str] = ()) -> None:
        """`players` has each slot's name, and then its aliases."""
        playing = {fold(spellings[0]) for spellings in players}
        known: list[tuple[str, Choice | None, Sequence[str]]] = [
            *((spellings[0], slot, spellings) for slot, spellings in enumerate(players)),
            *((host, None, [host]) for host in hosts if fold(host) not in playing),
            (NO_ELIMINATION[0], Pass.NO_ELIMINATION, NO_ELIMINATION),
        ]
        self._names = [
            Name(shown, choice, fold(spelling), _words(spelling))
            for shown, choice, spellings in known
            for spelling in spellings
        ]

    def find(self, text: str, in_full: bool = False) -> Choice | Unclear:
        """`in_full` takes no short forms or typos, for words that may not be a name at all."""
        if len(text) > LONGEST_NAME:
            return Unclear(text[:LONGEST_NAME] + "…")
        found = self._match(text, in_full)
        shown = tuple(dict.fromkeys(name.shown for name in found))
        if len(shown) == 1 and found[0].choice is not None:
            return found[0].choice
        return Unclear(text.strip(WRAPPING), shown, host=len(shown) == 1)

    def _match(self, text: str, in_full: bool) -> list[Name]:
        for spelling in (fold(text), fold(text.strip(WRAPPING))):
            exact = [name for name in self._names if name.folded == spelling]
            if found := [name for name in exact if not isinstance(name.choice, Pass)]:
                return found
        typed = "".join(_words(text))
        for layer in LAYERS[:1] if in_full else LAYERS:
            if typed and (found := [name for name in self._names if layer(name, typed)]):
                return found
        return exact
