"""`mafiad host`: the words wait in the store, and count in their turn among the messages."""

import logging
import secrets
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from adapters.clock import SystemClock
from adapters.markup.reading import shown_text
from daemon.config.game_file import load
from daemon.errors import InputError
from daemon.game.game import Game
from daemon.game.readers import Readers
from daemon.game.telling import console_answer_key
from daemon.logs import start_logging
from daemon.service.loop import Daemon
from daemon.storage.errors import StoreInUse
from daemon.storage.file import exists, store_path
from daemon.storage.sources import CONSOLE, Source
from daemon.storage.store import Store, own_store
from parsing.message import Message, Person, Run
from parsing.own_words import own_lines

PATIENCE = 30  # seconds to wait for a running daemon's answer
LOOKS_A_SECOND = 5
ROUNDS = 3  # a deadline on the way takes a second reading, and an inbox a third


Answer = dict[str, Any]  # its "text", and whether the command was "refused"


def give_command(path: Path, words: list[str], state: Path | None) -> int:
    """Give a host's command. Return 2 if it was refused, and 1 if it is yet to be carried out."""
    file = load(path)
    store_file = store_path(state, path)
    if not exists(store_file):
        raise InputError(
            f"{store_file}: there is no store; run the game first, or give the right --state"
        )
    start_logging(logging.WARNING)
    text, clock = " ".join(words), SystemClock()
    try:
        with own_store(store_file) as store:
            answers = _carry_out_here(Game(file, store, clock), text)
        return _print_answers(answers, daemon_is_running=False)
    except StoreInUse:
        with closing(Store(store_file)) as store:
            answers = _leave_for_the_daemon(Game(file, store, clock), text)
        return _print_answers(answers, daemon_is_running=True)


def _carry_out_here(game: Game, text: str) -> list[Answer]:
    """Read the channels without sending, since earlier posts and deadlines must count first."""
    key = _store_command(game, text)
    with closing(Daemon(game.store, game.clock, lambda route: route.connect(game.clock))) as daemon:
        try:
            daemon.add(game.file_as_written).passive = True
        except InputError as error:
            print(error, file=sys.stderr)
            return []
        for _ in range(ROUNDS):
            for worker in daemon.workers.values():
                worker.read()
            if answers := game.notes.get(key):
                return list(answers)
    return []


def _leave_for_the_daemon(game: Game, text: str) -> list[Answer]:
    key = _store_command(game, text)
    with suppress(KeyboardInterrupt):
        for _ in range(PATIENCE * LOOKS_A_SECOND):
            if answers := game.notes.get(key):
                return list(answers)
            game.clock.sleep(1 / LOOKS_A_SECOND)
    return []


def _store_command(game: Game, text: str) -> str:
    """Store the words as a message. Return the key of the note that will hold the answers."""
    runs = (Run(text.replace("\\n", "\n")),)
    now = game.now()
    commands, other_lines = Readers(game.file, game.public).host.read(own_lines(runs), now)
    if other_lines or not commands:
        unknown = other_lines[0] if other_lines else text
        listing = f"`mafiad host {game.file_as_written.path} help` lists them"
        raise InputError(f'"{unknown}" is not a host\'s command; {listing}')
    if game.finished:
        raise InputError(f"{game.file_as_written.path}: this game is over")
    message = Message(secrets.token_hex(8), Person("", CONSOLE), now, runs)
    Source.inbox(game.store, CONSOLE).keep(message, game.id)
    return console_answer_key(message.id)


def _print_answers(answers: list[Answer], daemon_is_running: bool) -> int:
    if not answers:
        print(
            "mafiad has not caught up with the thread yet, so the command is queued. "
            "It will count from this moment; do not give it again.",
            file=sys.stderr,
        )
        return 1
    for answer in answers:
        stream = sys.stderr if answer["refused"] else sys.stdout
        print(shown_text(answer["text"]), file=stream)
    if any(answer["refused"] for answer in answers):
        return 2
    if not daemon_is_running:
        print("(mafiad is not running; its messages will be sent when it starts.)", file=sys.stderr)
    return 0
