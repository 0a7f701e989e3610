"""For servers that are slow to start: what is entered here lasts until the last test is over."""

from contextlib import ExitStack

WHOLE_RUN = ExitStack()
