"""Run `mafiad` as a host would."""

import io
import logging
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache
from unittest.mock import patch

import pytest
import typer.main

from daemon.cli.app import main
from daemon.logs import spoilers

GAME = """\
name = "Lighthouse Mafia"
hosts = ["Hana"]
timezone = "Europe/London"
setup = "cop9er"
players = ["Ann", "Bob", "Cid", "Dee", "Eve", "Fay", "Gus", "Hal", "Zoë"]

[channels.board]
kind = "local"
path = "board"
poll = "1s"

[day]
length = "48h"
"""

# Typer builds every command and option anew at each call, which takes longer than most commands.
get_command_once = cache(typer.main.get_command)


@dataclass
class Result:
    """A command's exit status, and what it printed."""

    code: int
    out: str
    err: str


def mafiad(*words, typed=""):
    """Run a command in this process, with `typed` as its standard input."""
    out, err = io.StringIO(), io.StringIO()
    with (
        patch.object(sys, "argv", ["mafiad", *map(str, words)]),
        patch.object(sys, "stdin", io.StringIO(typed)),
        patch.object(logging.root, "handlers", []),
        patch.object(spoilers, "disabled", True),
        patch.object(typer.main, "get_command", get_command_once),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as stop,
    ):
        main()
    assert "Traceback" not in err.getvalue()
    return Result(stop.value.code, out.getvalue(), err.getvalue())
