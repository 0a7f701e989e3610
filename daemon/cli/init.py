"""`mafiad init`: write a new game file from flags, or from the answers to questions."""

import json
import os
import re
import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from adapters.mybb import addresses as mybb
from adapters.pages import BadDescription, Description, load_description
from adapters.smf import addresses as smf
from daemon.cli.init_secrets import keep_in_files, secrets_in
from daemon.config.by_hand import FEWEST_PLAYERS
from daemon.config.catalogue import DATA
from daemon.config.channels import KINDS
from daemon.config.channels.guest import EXAMPLE as GUEST_EXAMPLE
from daemon.config.game_file import from_keys
from daemon.config.setups import count_seats, find_setup
from daemon.errors import InputError, errors_at, suggestion
from daemon.tools.count.sites import ADDRESSES, kind_of_address
from daemon.tools.count.survey import Survey, game_name, survey
from daemon.tools.count.threads import Access, read_threads

USUAL_SETUP = "matrix6"
NAME_AND_ADDRESS = re.compile(r"(.+?)\s*<([^<>]+@[^<>]+)>")
MADE_UP_ADDRESS = re.compile(r"someone\d+@example\.org")
# The forums whose pages `mafiad count` reads by a description, each with its `addresses` module.
DESCRIBED = {"mybb": mybb, "smf": smf}
EXAMPLES = ADDRESSES | {kind: site.EXAMPLE for kind, site in DESCRIBED.items()}


class Person(NamedTuple):
    """A host or a player of the new game."""

    name: str
    email: str = ""


class Question(NamedTuple):
    """Something that `init` asks, with the value to use if it gets no answer."""

    text: str
    default: str = ""
    placeholder: bool = False  # the default only stands in until the host edits the file


def write_game_file(path: Path, flags: dict[str, str], ask_password: bool = False) -> None:
    """Write a game file that passes its checks. With no flags, ask for the answers."""
    _refuse_to_overwrite(path, example="mafiad init new.toml")
    answers = flags or _interview(path)
    text = _checked_text(answers, path)
    if ask_password or (not flags and sys.stdin.isatty()):
        text = keep_in_files(text, path)
    _write(path, text)
    _print_next_steps(_left_to_edit(answers, text), text, path)


def draft_takeover(address: str, path: Path, flags: dict[str, str], ask_password: bool) -> None:
    """Write an assistant's file for the game in a thread, from what a guest can read there."""
    _refuse_to_overwrite(path, example="mafiad init ADDRESS --output new.toml")
    if unused := sorted(flags.keys() & {"setup", "players", "thread"}):
        raise InputError(f"--{unused[0]} does not go with a thread's address; leave it out")
    access = Access(_load_description(flags.get("description")))
    [thread] = read_threads([address], first=1, progress=lambda *_: None, access=access)
    if not thread.postings:
        raise InputError(f"{address}: a guest can see no posts there; check the address")
    hosts = [host.name for host in _read_people(flags.get("hosts", ""))]
    found = survey(thread.postings, hosts, bot=flags.get("username", ""))
    if len(found.players) - len(found.dead) < FEWEST_PLAYERS:
        raise InputError(
            f"{address}: too few living players have posted there for a game that is under way; "
            "for a new game, use `mafiad init --thread ADDRESS`"
        )
    answers = {"name": game_name(thread.title)} | flags | {"thread": address}
    if not _forum_kind(address):
        answers.setdefault("channel", "guest")  # no account is of any use on such a site
    text = _checked_text(answers, path, found)
    if ask_password:
        text = keep_in_files(text, path)
    _write(path, text)
    keys = [key for key in _left_to_edit(answers, text) if key not in ("hosts", "players")]
    _print_next_steps(["each GUESS", "deadline", *keys], text, path)


def _load_description(file: str | None) -> Description | None:
    try:
        return load_description(Path(file)) if file else None
    except BadDescription as error:
        raise InputError(str(error)) from error


def _refuse_to_overwrite(path: Path, example: str) -> None:
    if path.exists():
        raise InputError(
            f"{path}: this file already exists; choose another name, as in `{example}`"
        )


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(
            f"{path}: cannot write it: {error.strerror}; choose another name"
        ) from error


def _interview(path: Path) -> dict[str, str]:
    """Ask the questions. At a terminal, ask again for each answer that an error names."""
    answers: dict[str, str] = {}
    while True:
        _ask_the_rest(answers)
        try:
            _checked_text(answers, path)
        except InputError as error:
            wrong = [key for key in answers if _mentions(str(error), key)]
            if not wrong or not sys.stdin.isatty():
                raise
            print(error, file=sys.stderr)
            for key in wrong:
                del answers[key]
        else:
            return answers


def _mentions(message: str, key: str) -> bool:
    """Tell whether a word of the message, or a part of a dotted key in it, begins with `key`."""
    return f" {key}" in f" {message}".replace(".", " ")


def _ask_the_rest(answers: dict[str, str]) -> None:
    """Fill in the missing answers. Which questions are left depends on the answers so far."""
    while True:
        questions = _questions(_channel(answers))
        unanswered = [key for key in questions if key not in answers]
        if not unanswered:
            return
        key = unanswered[0]
        try:
            answers[key] = input(_prompt(questions[key])).strip()
        except EOFError:
            print()
            return
        if _channel(answers) not in KINDS:
            return


def _prompt(question: Question) -> str:
    if question.default and not question.placeholder:
        return f"{question.text} [{question.default}]: "
    return f"{question.text}: "


def _channel(answers: dict[str, str]) -> str:
    """Return the kind of channel. If none was given, the thread's address is enough to tell."""
    if channel := answers.get("channel"):
        return channel.lower()
    if answers.get("description"):
        return "guest"
    return _forum_kind(answers.get("thread", "")) or "phpbb"


def _forum_kind(address: str) -> str | None:
    """Return the kind of channel that can log in to the forum of this thread, if there is one."""
    for kind, site in DESCRIBED.items():
        with suppress(ValueError):
            site.locate(address)
            return kind
    return kind_of_address(address)


def _questions(channel: str) -> dict[str, Question]:
    """Return the questions for a kind of channel, in order, by the key that each one fills."""
    if channel == "email":
        names = "names and addresses, as in Ann <ann@example.org>"
        mail = Question("The bot's mail address", "mod@example.org", placeholder=True)
    else:
        names = "account names"
        mail = Question("The bot's mail address, if players may act by e-mail")
    if channel == "guest":
        mail = Question("The bot's mail address, if it is to mail you the counts")
    questions = {
        "name": Question("The game's name", "My Mafia game"),
        "channel": Question(f"Where it is played ({', '.join(KINDS)})", "phpbb"),
    }
    if channel in EXAMPLES:
        questions["thread"] = Question("The thread's address", EXAMPLES[channel], placeholder=True)
        questions["username"] = Question("The bot's account there", "ModBot", placeholder=True)
    if channel == "guest":
        questions["thread"] = Question("The thread's address", GUEST_EXAMPLE, placeholder=True)
    if channel == "reddit":
        questions["client_id"] = Question(
            "The id of its Reddit app", "your-app-id", placeholder=True
        )
    questions |= {
        "hosts": Question(f"The hosts' {names}, separated by commas", "Host", placeholder=True),
        "setup": Question("The setup (`mafiad roles` lists them)", USUAL_SETUP),
        "players": Question(f"The players' {names}, separated by commas", placeholder=True),
        "timezone": Question("The time zone", "UTC"),
        "mail": mail,
    }
    if channel == "guest":
        del questions["setup"]
    return questions


def _checked_text(answers: dict[str, str], path: Path, found: Survey | None = None) -> str:
    """Return the text of the game file, or raise an InputError if it would not load."""
    text = _game_text(answers, path, found)
    from_keys(tomllib.loads(text), path)
    return text


def _game_text(answers: dict[str, str], path: Path, found: Survey | None) -> str:
    channel = _channel(answers)
    if channel not in KINDS:
        raise InputError(f'{path}: channel: "{channel}" is not known; {suggestion(channel, KINDS)}')
    if channel == "guest" and (unused := sorted(answers.keys() & {"setup", "username"})):
        raise InputError(f"--{unused[0]}: a guest has no account and deals no roles; leave it out")
    description = answers.get("description", "")
    if description and channel != "guest":
        raise InputError("--description goes only with --channel guest; leave one of them out")
    values = {
        key: answers.get(key) or question.default for key, question in _questions(channel).items()
    }
    with errors_at(f"{path}: setup"):
        seats = count_seats(find_setup(values.get("setup", USUAL_SETUP), path.parent))
    hosts = _read_people(values["hosts"])
    players = _read_people(values["players"])
    guessed_hosts = bool(found) and "hosts" not in answers
    if guessed_hosts and found:
        hosts = [Person(name) for name in found.hosts]
    if found:
        players = [Person(name) for name in found.players]
    elif not players:
        players = [Person(f"Player {number}") for number in range(1, seats + 1)]
    if channel == "email":
        addresses = _addresses([*hosts, *players])
        hosts = [Person(host.name, addresses[host.name]) for host in hosts]
        players = [Person(player.name, addresses[player.name]) for player in players]

    jinja = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    jinja.filters.update(toml=_toml_string, member=_toml_person)
    template = jinja.from_string((DATA / "game.toml.jinja").read_text(encoding="utf-8"))
    return template.render(
        values,
        channel=channel,
        players=players,
        hosts=hosts,
        description=description and os.path.relpath(description, path.parent),
        survey=found,
        guessed_hosts=guessed_hosts,
    )


def _read_people(text: str) -> list[Person]:
    """Read a list such as "Ann <ann@example.org>, Bob"."""
    people = []
    for entry in map(str.strip, text.split(",")):
        if match := NAME_AND_ADDRESS.fullmatch(entry):
            people.append(Person(name=match[1], email=match[2]))
        elif entry:
            people.append(Person(entry))
    return people


def _addresses(people: list[Person]) -> dict[str, str]:
    """Return an address for each name. Whoever gave none gets one that reaches nobody."""
    names = dict.fromkeys(person.name for person in people)
    made_up = {name: f"someone{number}@example.org" for number, name in enumerate(names, 1)}
    given = {person.name: person.email for person in people if person.email}
    return made_up | given


def _toml_person(person: Person) -> str:
    if not person.email:
        return _toml_string(person.name)
    return f"{{ name = {_toml_string(person.name)}, email = {_toml_string(person.email)} }}"


def _toml_string(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)


def _print_next_steps(keys: list[str], text: str, path: Path) -> None:
    print(f"Wrote {path}.")
    if keys:
        print(f"Edit these in it: {', '.join(keys)}.")
    for secret in secrets_in(text):
        print(f"Put the bot's {secret.title} in the environment: export {secret.variable}=...")
    print(f"Then: mafiad check {path}")


def _left_to_edit(answers: dict[str, str], text: str) -> list[str]:
    """Name the parts of the new file that hold only a placeholder or a guess."""
    channel = _channel(answers)
    parts = []
    for key, question in _questions(channel).items():
        if question.placeholder and not answers.get(key):
            parts.append("address" if key == "mail" else key)  # as the file calls it
    if channel == "email":
        parts += ["imap", "smtp"]
        if MADE_UP_ADDRESS.search(text):
            parts.append("each made-up `email`")
    elif answers.get("mail") and channel == "guest":
        parts += ["imap", "smtp", "a host's `email`"]
    elif answers.get("mail"):
        parts += ["imap", "smtp", "each e-mail player's address"]
    return parts
