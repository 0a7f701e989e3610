"""What every command shares."""

import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.commands.cli import mafiad


def test_the_version():
    assert mafiad("--version").out == f"mafiad {version('mafiad')}\n"


@pytest.mark.parametrize("command", ["init", "balance", "check", "resolve", "count"])
def test_a_path_that_the_system_refuses(command):
    result = mafiad(command, "x" * 300)
    assert (result.code, "x" * 300 in result.err) == (2, True)


def test_a_terminal_that_lacks_a_letter_of_a_name(game):
    shown = subprocess.run(
        [sys.executable, "-m", "daemon", "status", game],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert rb"Hal, Zo\xeb" in shown.stdout
