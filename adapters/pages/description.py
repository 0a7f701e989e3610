"""The keys of a description, and the loading of one from its TOML file."""

import re
import tomllib
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

import soupsieve
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError

FOLDER = Path(__file__).parent / "descriptions"
CAUSES = {  # by pydantic's name for the fault
    "missing": "this key is missing",
    "string_type": "give a text in quotes",
    "model_type": "give a table, or a selector in quotes where one will do",
}

Value = TypeVar("Value")


class BadDescription(ValueError):
    """A description's file cannot be used. The message names the file, the key and the cause."""


def _checked_selector(selector: str) -> str:
    try:
        if selector:
            soupsieve.compile(selector)
    except (soupsieve.SelectorSyntaxError, NotImplementedError) as error:
        cause = str(error).partition("\n")[0]
        raise ValueError(f'"{selector}" is not a CSS selector ({cause})') from error
    return selector


def _checked_pattern(pattern: str) -> str:
    try:
        groups = re.compile(pattern).groups
    except re.error as error:
        raise ValueError(f'"{pattern}" is not a regular expression ({error})') from error
    if not groups:
        raise ValueError(f'"{pattern}" needs brackets around the part that is wanted')
    return pattern


def _not_empty(value: Value) -> Value:
    if not value:
        raise ValueError("this cannot be empty")
    return value


def _joined(selectors: object) -> object:
    if isinstance(selectors, list) and all(isinstance(one, str) for one in selectors):
        return ", ".join(selectors)
    return selectors


def _as_tables(places: object) -> object:
    listed = places if isinstance(places, list) else [places]
    return [{"select": place} if isinstance(place, str) else place for place in listed]


Selector = Annotated[str, BeforeValidator(_joined), AfterValidator(_checked_selector)]


class Table(BaseModel):
    """A table of a description, in which an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Place(Table):
    """Where a value stands. A selector alone is short for the text of what it selects."""

    select: Selector = ""  # if empty, the post itself
    attribute: str = ""  # if empty, the element's text
    key: str = ""  # of the JSON object that stands there
    pattern: Annotated[str, AfterValidator(_checked_pattern)] = ""  # its group is the value


Places = Annotated[tuple[Place, ...], BeforeValidator(_as_tables)]  # tried in order


class PageKeys(Table):
    """What is looked for on the whole page, outside the posts' text."""

    recognise: Selector = ""
    ignore: Selector = ""
    post_ids: Places = ()
    incomplete: Selector = ""
    thread: Places = ()
    title: Places = ()
    number: Places = ()
    next: Selector = ""
    previous: Selector = ""
    page_links: Selector = ""
    locked: Selector = ""
    unlocked: Selector = ""


class PostKeys(Table):
    """What a post is, and what is looked for in it, outside its text."""

    select: Selector = ""
    body: Annotated[Selector, AfterValidator(_not_empty)]
    id: Annotated[Places, AfterValidator(_not_empty)]
    author: Annotated[Places, AfterValidator(_not_empty)]
    account: Places = ()
    time: Places = ()
    time_text: Places = ()
    number: Places = ()
    number_offset: int = 0
    consecutive: bool = False
    link: Places = ()
    anchor: str = ""
    signature: Selector = ""
    notices: Selector = ""
    deleted: Selector = ""
    same_author: Selector = ""


class BodyKeys(Table):
    """What is looked for in a post's text."""

    quote: Selector = ""
    quote_heading: Selector = ""
    spoiler: Selector = ""
    code: Selector = ""
    struck: Selector = ""
    bold: Selector = ""
    plain: Selector = ""
    drop: Selector = ""


class Description(Table):
    """The markup of one forum software. docs/page-descriptions.md explains each key."""

    name: str
    page: PageKeys = PageKeys()
    post: PostKeys
    body: BodyKeys = BodyKeys()


TABLES: dict[str, type[Table]] = {"page": PageKeys, "post": PostKeys, "body": BodyKeys}


def bundled_names() -> list[str]:
    """Return the names of the bundled descriptions' files."""
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


@cache
def bundled(name: str) -> Description:
    """Return a bundled description, by the name of its file."""
    return load_description(FOLDER / f"{name}.toml")


def load_description(path: Path) -> Description:
    """Read and check a description's file."""
    try:
        return Description.model_validate({"name": path.name} | _read_keys(path))
    except ValidationError as error:
        problems = [f"{path}: {_explained(dict(problem))}" for problem in error.errors()]
        raise BadDescription("\n".join(problems)) from error


def _read_keys(path: Path) -> dict[str, Any]:
    """Return a file's keys, laid over those of the description that it extends."""
    try:
        keys = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise BadDescription(f"{path}: cannot read it: {error.strerror}; check the path") from error
    except (ValueError, RecursionError) as error:
        raise BadDescription(f"{path}: this is not TOML in UTF-8: {error}") from error
    if "extends" not in keys:
        return keys
    base = str(keys.pop("extends")).strip().lower()
    if base not in bundled_names():
        known = ", ".join(bundled_names())
        raise BadDescription(f'{path}: extends: "{base}" is not known; give one of {known}')
    inherited = _read_keys(FOLDER / f"{base}.toml")
    for name in TABLES:
        if isinstance(keys.setdefault(name, {}), dict):
            keys[name] = inherited.get(name, {}) | keys[name]
    return keys


def _explained(problem: dict[str, Any]) -> str:
    names = [part for part in problem["loc"] if isinstance(part, str)]
    cause = CAUSES.get(problem["type"], problem["msg"].removeprefix("Value error, "))
    if problem["type"] == "extra_forbidden":
        cause = f"this key is not known; {_advice(names)}"
    return f"{'.'.join(names)}: {cause}"


def _advice(names: list[str]) -> str:
    """Say which key may have been meant by the last of these nested names."""
    if len(names) == 1:
        known = ["extends", *Description.model_fields]
    elif len(names) == 2:
        known = list(TABLES[names[0]].model_fields)
    else:
        known = list(Place.model_fields)
    if close := get_close_matches(names[-1], known, n=1):
        return f'did you mean "{close[0]}"?'
    return f"the keys here are {', '.join(known)}"
