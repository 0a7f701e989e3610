"""Which game files there are, and whether anything that one is read from has changed."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from daemon.config.channels import Route
from daemon.config.channels.place import Place
from daemon.config.theme_keys import file_named
from daemon.config.toml_file import read_toml
from daemon.errors import InputError
from daemon.outbound.overrides import template_files


@dataclass(frozen=True)
class Fingerprint:
    """A game file as it stands now, valid or not, with every file that it names."""

    id: str
    digests: tuple[tuple[Path, str], ...]
    setup: Path | None


@dataclass(frozen=True)
class Login:
    """How a channel logs in. Where two of these differ, one connection cannot serve for both."""

    account: str
    is_plain_http: bool  # the account names the site, but not its scheme
    keys: dict[str, Any]
    secret_digests: list[str]


@dataclass(frozen=True)
class _Mentions:
    """What a game file says of itself and of other files."""

    id: str
    setup: Path | None
    folders: list[Path]  # of templates, and of a host's own language
    secrets: list[Path]
    texts: list[Path]  # of cards and flavour


def game_paths(given: list[Path]) -> list[Path]:
    """Return the given files, and those in the given folders. One that is both counts once."""
    paths: dict[Path, Path] = {}
    for path in given:
        if path.is_dir():
            folder, files = path.resolve(), sorted(path.glob("[!.]*.toml"))
        else:
            folder, files = path.parent.resolve(), [path]
        for file in files:
            paths.setdefault(folder / file.name, file)
    return list(paths.values())


def read_fingerprint(path: Path) -> Fingerprint:
    """Return something that changes with any edit that could change the game."""
    own_digest = _digest(path)
    mentions = _mentions(path, own_digest)
    others = [*mentions.secrets, *mentions.texts]
    if mentions.setup:
        others += [mentions.setup, *_mentions(mentions.setup, _digest(mentions.setup)).texts]
    for folder in mentions.folders:
        others += [folder, *template_files(folder)]
    digests = ((path, own_digest), *((file, _digest(file)) for file in others))
    return Fingerprint(mentions.id, digests, mentions.setup)


def login_of(route: Route) -> Login:
    """Return the part of a channel's settings that its connection depends on."""
    keys = route.section.model_dump(exclude={"poll", "lock"})
    thread = str(keys.pop("thread", ""))
    digests = [_digest(file) for file in _secret_files(route.place.path, keys)]
    return Login(route.account, thread.startswith("http:"), keys, digests)


@lru_cache(maxsize=4096)
def _mentions(path: Path, digest: str) -> _Mentions:
    """The file is not validated, so any key may hold anything."""
    keys: dict[str, Any] = {}
    if digest:
        with suppress(InputError, RecursionError):
            keys = read_toml(path)
    secrets = []
    if isinstance(channels := keys.get("channels"), dict):
        for channel in channels.values():
            if isinstance(channel, dict):
                secrets += _secret_files(path, channel)
    if isinstance(alerts := keys.get("alerts"), dict):
        secrets += _secret_files(path, alerts)
    game_id = str(keys.get("id") or path.stem).strip()
    setup = _beside(path, keys.get("setup"))
    folders = [
        folder for key in ("templates", "language") if (folder := _beside(path, keys.get(key)))
    ]
    texts = [file for value in _theme_values(keys) if (file := file_named(value, path.parent))]
    return _Mentions(game_id, setup, folders, secrets, texts)


def _theme_values(keys: dict[str, Any]) -> Iterator[str]:
    """Yield the value of every `card`, however deep it lies, and all those under `[flavour]`."""
    waiting = [(value, key == "flavour") for key, value in keys.items()]
    while waiting:
        value, is_wanted = waiting.pop()
        if isinstance(value, dict):
            waiting += [(inner, is_wanted or key == "card") for key, inner in value.items()]
        elif isinstance(value, list):
            waiting += [(inner, is_wanted) for inner in value]
        elif isinstance(value, str) and is_wanted:
            yield value


def _beside(path: Path, name: object) -> Path | None:
    return path.parent / name if isinstance(name, str) else None


def _secret_files(path: Path, table: dict[str, Any]) -> list[Path]:
    names = [name for key, name in table.items() if key.endswith(("_file", "description"))]
    return [Place(path, "", "").resolve(name) for name in names if isinstance(name, str)]


def _digest(path: Path) -> str:
    """It is of the content, since an edit can keep both the size and the time."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
        if path.is_dir():
            return "folder"
    return ""
