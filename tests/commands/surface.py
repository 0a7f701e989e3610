"""All that a host can type or parse, one line for each, read from the program itself.

At a release: python -m tests.commands.surface > tests/commands/released.txt
"""

import json
from enum import Enum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, get_args, get_origin

from pydantic import BaseModel
from typer.main import get_command

from daemon.cli.app import app
from daemon.cli.count import FORMS
from daemon.cli.resolve import NightFile
from daemon.config.catalogue import ABILITIES, BUNDLED, MODIFIERS, SYNONYMS
from daemon.config.channels import KINDS, section_for
from daemon.config.definitions import SetupSection
from daemon.config.settings import Settings
from daemon.config.setups import SETUPS
from daemon.tools.balance.simulation import POLICIES
from daemon.tools.count.counting import CountSettings, Occupant
from daemon.tools.count.threads import SavedPosts
from engine.roles.primitives import Effect, Trait
from tests.commands.cli import GAME, mafiad
from tests.pages.test_count import thread_page

ROOT = Path(__file__).parents[2]
THREAD = {
    "players": ["Ann", "Bob", "Cid"],
    "day": {"votes": "marked"},
    "posts": [
        {"author": "Ann", "text": "**Vote: the weather**"},
        {"author": "Bob", "text": "Vote: Cid"},
        {"author": "Cid", "text": "@mod: votecount please"},
        *({"author": voter, "text": "**Vote: Bob**"} for voter in ("Ann", "Cid")),
    ],
}
# The keys of these objects are the game's own names and numbers.
NAMED = {"channels", "days", "results", "shares", "sides", "simulation", "weights"}
REFUSED = {"game channels.email.lock"}  # known only so that the refusal can say why


def commands():
    """Yield each command and flag, and the choices that a flag has."""
    group = get_command(app)
    for name, command in {"mafiad": group, **group.commands}.items():
        yield f"command {name}"
        for option in command.params:
            flags = [flag for flag in (*option.opts, *option.secondary_opts) if flag[0] == "-"]
            yield from (f"command {name} {flag}" for flag in flags)
    yield from (f"command count --format = {form}" for form in FORMS)
    yield from (f"command balance --policy = {name}" for name in [*POLICIES, "both"])


def keys(kind, place, skip=()):
    """Yield each key within a type, and the choices that a key has."""
    if kind in (Effect, Trait):
        return  # they are listed once, with the catalogue
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        for name, field in kind.model_fields.items():
            if name not in skip:
                yield f"{place}{field.alias or name}"
                yield from keys(field.annotation, f"{place}{name}.")
    elif isinstance(kind, type) and issubclass(kind, Enum):
        yield from (f"{place[:-1]} = {choice.value}" for choice in kind)
    elif get_origin(kind) is Literal:
        yield from (f"{place[:-1]} = {choice}" for choice in get_args(kind))
    else:
        for inner in get_args(kind):
            yield from keys(inner, place)


def files():
    """Yield the keys of game, setup, night and thread files."""
    yield from keys(Settings, "game ")
    for kind in KINDS:
        yield f"game channels.kind = {kind}"
        yield from keys(section_for(kind), f"game channels.{kind}.")
    for name, model in {"setup": SetupSection, "night": NightFile}.items():
        yield from keys(model, f"{name} ", skip=("roles", "factions"))
        yield from (f"{name} {key}" for key in ("roles", "factions") if key in model.model_fields)
    yield from (f"thread {key}" for key in CountSettings.model_fields)
    yield from (f"thread players.{key}" for key in Occupant.model_fields)
    yield from keys(SavedPosts, "thread ")


def catalogue():
    """Yield each bundled word."""
    lists = {
        "role": BUNDLED.roles,
        "faction": BUNDLED.factions,
        "ability": ABILITIES,
        "modifier": MODIFIERS,
        "synonym": SYNONYMS,
        "effect": Effect,
        "setup": SETUPS,
    }
    for kind, words in lists.items():
        yield from (f"bundled {kind} = {word}" for word in words)


def json_keys(value, place, named=False):
    """Yield the path to each key within a JSON value."""
    if isinstance(value, list):
        for inner in value:
            yield from json_keys(inner, place)
    elif isinstance(value, dict):
        for key, inner in value.items():
            if named:
                yield from json_keys(inner, f"{place}NAME.")
            else:
                yield f"{place}{key}"
                yield from json_keys(inner, f"{place}{key}.", named=key in NAMED)


def outputs():
    """Run the commands that print JSON, and yield their keys."""
    with TemporaryDirectory() as folder:
        game = Path(folder, "game.toml")
        game.write_text(GAME, encoding="utf-8")
        thread = Path(folder, "thread.json")
        thread.write_text(json.dumps(THREAD))
        pages = [Path(folder, f"{number}.html") for number in (1, 3)]
        for path in pages:
            path.write_text(thread_page(int(path.stem)), encoding="utf-8")
        for command, *words in (
            ("count", thread, "--why"),
            ("count", *pages),
            ("resolve", ROOT / "config/nights/example.toml"),
            ("balance", "mountainous", "--games", 1),
            ("rehearse", game),
            ("status", game, "--spoilers"),
        ):
            for line in mafiad(command, *words, "--json").out.splitlines():
                yield from json_keys(json.loads(line), f"json {command} ")


def surface():
    """Return every line of the surface."""
    return {*commands(), *files(), *catalogue(), *outputs()} - REFUSED


if __name__ == "__main__":
    print(*sorted(surface()), sep="\n")
