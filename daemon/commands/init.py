"""`mafiad init`"""

import json
import sys
import tomllib
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from daemon.catalogue import DATA, Catalogue
from daemon.gamefile import from_keys
from daemon.mistakes import Mistake, suggestion
from daemon.setups import build_setup, find_setup

CHANNELS = ("phpbb", "local")
# Each answer's question, and what stands in for it until the host edits the file.
QUESTIONS = {
    "name": ("The game's name", "My Mafia game"),
    "channel": ("Where it is played (phpbb or local)", "phpbb"),
    "thread": ("The topic's address", "https://forum.example.org/viewtopic.php?t=123"),
    "username": ("The bot's forum account", "ModBot"),
    "hosts": ("The hosts' account names, with commas", "Host"),
    "setup": ("The setup (`mafiad roles` lists them)", "matrix6"),
    "players": ("The players' account names, with commas", ""),
    "timezone": ("The time zone", "UTC"),
    "mail": ("The bot's mail address, if players may act by e-mail", ""),
}
PLACEHOLDERS = ("thread", "username", "hosts", "players")


def write_game_file(path: Path, flags: dict[str, str]) -> None:
    if path.exists():
        raise Mistake(
            f"{path}: this file exists already; name another, as in `mafiad init new.toml`"
        )
    answers = dict(flags)
    while True:
        if not flags:
            _ask(answers)
        try:
            text = _render(answers, path)
            break
        except Mistake as mistake:
            wrong = {key for key in answers if f" {key}" in f" {mistake}".replace(".", " ")}
            if flags or not wrong or not sys.stdin.isatty():
                raise
            print(mistake, file=sys.stderr)
            answers = {key: answer for key, answer in answers.items() if key not in wrong}
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise Mistake(f"{path}: cannot write it: {error.strerror}; name another") from error
    print(f"Wrote {path}.")
    todo = [key for key in PLACEHOLDERS if not answers.get(key) and _applies(key, answers)]
    if answers.get("mail"):
        todo += ["imap", "smtp", "each e-mail player's address"]
    if todo:
        print(f"Edit these in it: {', '.join(todo)}.")
    for variable in ("FORUM_PASSWORD", "MAIL_PASSWORD"):
        if f'\npassword_env = "{variable}"' in text:
            print(f"Put the bot's password in the environment: export {variable}=...")
    print(f"Then: mafiad check {path}")


def _applies(key: str, answers: dict[str, str]) -> bool:
    return key not in {"thread", "username"} or answers.get("channel", "").lower() != "local"


def _ask(answers: dict[str, str]) -> None:
    for key, (question, default) in QUESTIONS.items():
        if key not in answers and _applies(key, answers):
            shown = f" [{default}]" if default and key not in PLACEHOLDERS else ""
            try:
                answers[key] = input(f"{question}{shown}: ").strip()
            except EOFError:
                print()
                return


def _render(answers: dict[str, str], path: Path) -> str:
    """The text of the file, which is checked as any game file is."""
    values = {key: answers.get(key) or default for key, (_, default) in QUESTIONS.items()}
    if (channel := values["channel"].lower()) not in CHANNELS:
        hint = "use --mail beside a forum" if channel == "email" else suggestion(channel, CHANNELS)
        raise Mistake(f'{path}: channel: "{channel}" cannot carry the thread; {hint}')
    try:
        table = find_setup(values["setup"], path.parent)
        seats = len(build_setup(table, Catalogue(table)).draws[0])
    except ValueError as error:
        raise Mistake(f"{path}: setup: {error}") from error
    players = _names(values["players"]) or [f"Player {n + 1}" for n in range(seats)]
    pages = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    pages.filters["toml"] = lambda value: json.dumps(value, ensure_ascii=False)
    page = pages.from_string((DATA / "game.toml.jinja").read_text(encoding="utf-8"))
    text = page.render(values, channel=channel, players=players, hosts=_names(values["hosts"]))
    from_keys(tomllib.loads(text), path)
    return text


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]
