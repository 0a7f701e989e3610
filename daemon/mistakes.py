"""Mistakes in a host's input, told with the file, the key and the mend."""

import difflib
from collections.abc import Iterable
from pathlib import Path


class Mistake(Exception):
    """The command ends with status 2, and shows only this text."""


def suggestion(word: str, choices: Iterable[str]) -> str:
    known = {choice.lower(): choice for choice in choices}
    if close := difflib.get_close_matches(word.lower(), known, n=1, cutoff=0.65):
        return f'did you mean "{known[close[0]]}"?'
    return f"choose from: {', '.join(known.values())}"


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise Mistake(f"{path}: cannot read it: {error.strerror}; check the path") from error
    except UnicodeError as error:
        raise Mistake(f"{path}: this is not UTF-8 text; save it again as UTF-8") from error
