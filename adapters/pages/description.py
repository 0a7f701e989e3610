"""The keys of a description, and the loading of one from its TOML file."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import soupsieve
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError

FOLDER = Path(__file__).parent / "descriptions"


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

    select: Selector
    id: Places
    author: Places
    body: Selector
    account: Places = ()
    time: Places = ()
    time_text: Places = ()
    number: Places = ()
    first_number: int = 1
    consecutive: bool = False
    link: Places = ()
    placeholder: Selector = ""
    withheld: Selector = ""
    same_author: Selector = ""


class BodyKeys(Table):
    """What is looked for in a post's text."""

    quote: Selector = ""
    spoiler: Selector = ""
    code: Selector = ""
    struck: Selector = ""
    bold: Selector = ""
    plain: Selector = ""
    signature: Selector = ""
    drop: Selector = ""
    quote_sign: Selector = ""


class Description(Table):
    """The markup of one forum software. docs/page-descriptions.md explains each key."""

    name: str
    page: PageKeys = PageKeys()
    post: PostKeys
    body: BodyKeys = BodyKeys()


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
        return Description.model_validate(_read_keys(path))
    except ValidationError as error:
        problems = [f"{path}: {_explained(dict(problem))}" for problem in error.errors()]
        raise BadDescription("\n".join(problems)) from error


def _read_keys(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise BadDescription(f"{path}: {error.strerror}") from error
    except ValueError as error:
        raise BadDescription(f"{path}: this is not TOML in UTF-8: {error}") from error


def _explained(problem: dict[str, Any]) -> str:
    key = ".".join(part for part in problem["loc"] if isinstance(part, str))
    return f"{key}: {problem['msg'].removeprefix('Value error, ')}"
