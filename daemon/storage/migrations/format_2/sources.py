"""A message gains its `source` and its `between`. Format 1 kept neither."""

import sqlite3

from daemon.storage.migrations.tools import edit_messages


def add_sources(db: sqlite3.Connection) -> None:
    """Give every message an empty source, and take its time as exact."""
    edit_messages(db, lambda message: message.update(source="", between=None))
