"""An open store: the one connection that the workers share, and its transactions."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, Literal

from daemon.errors import InputError
from daemon.storage.errors import busy, is_busy
from daemon.storage.file import bring_up_to_date, checked_connection, connect, exists
from daemon.storage.migrations import current_format, format_of
from daemon.storage.ownership import sole_ownership


def moment(stamp: float) -> datetime:
    """Return the time that a stored number of seconds stands for."""
    return datetime.fromtimestamp(stamp, UTC)


def optional_moment(stamp: float | None) -> datetime | None:
    """Return the time in a column that may be empty."""
    return moment(stamp) if stamp else None


@cache
def _blank(_format: int) -> sqlite3.Connection:
    """Return an empty store. To copy it takes far less time than to run every migration."""
    db = connect(None)
    bring_up_to_date(db, None)
    return db


class Store:
    """A store that the workers share. Whoever holds a transaction also holds every game's state.

    A write waits up to `BUSY_TIMEOUT` for another program's transaction. After that the store's
    owner gets an `sqlite3.Error`, and can try again. A command beside it gets an `InputError`.
    """

    def __init__(self, path: Path | None = None, owned: bool = False) -> None:
        """Open the file, or a store in memory. Only a file's owner may change its format."""
        if path:
            with checked_connection(path) as db:
                if not owned and format_of(db) < current_format():
                    raise InputError(
                        f"{path}: an older mafiad is using this store; restart it first"
                    )
        self.path = path
        self.lock = threading.RLock()
        self.rollbacks = 0  # a cache of stored rows is stale once this has changed
        self.owned = owned
        self._transaction_thread: int | None = None
        self._db = connect(path)
        if not path:
            _blank(current_format()).backup(self._db)
        bring_up_to_date(self._db, path)

    @classmethod
    def copy_of(cls, path: Path) -> "Store":
        """Return an up-to-date copy in memory, which is empty if there is no such file."""
        copy = cls()
        if exists(path):
            with checked_connection(path) as db:
                if format_of(db):
                    db.backup(copy._db)
            bring_up_to_date(copy._db, path)
            copy.path = path
        return copy

    @property
    def in_transaction(self) -> bool:
        """Whether the calling thread holds the open transaction."""
        return self._transaction_thread == threading.get_ident()

    @contextmanager
    def transaction(self, undo: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Keep all of the block's writes, or none.

        After a rollback, `undo` sets memory right before any other worker can see it.
        """
        with self.lock:
            try:
                with self._db:
                    self._execute("BEGIN IMMEDIATE", ())  # `mafiad host` writes too
                    self._transaction_thread = threading.get_ident()
                    try:
                        yield
                    finally:
                        self._transaction_thread = None
            except BaseException:
                self.rollbacks += 1
                undo()
                raise

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Keep none of the block's writes, and all that the open transaction had before it."""
        self.write("SAVEPOINT trial")
        try:
            yield
        finally:
            self.write("ROLLBACK TO trial")
            self.write("RELEASE trial")

    def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        """Return all the rows that a query finds."""
        with self.lock:
            return self._execute(sql, values).fetchall()

    def value(self, sql: str, *values: object) -> Any:
        """Return the first column of the first row that a query finds, or None."""
        rows = self.rows(sql, *values)
        if not rows:
            return None
        return rows[0][0]

    def write(self, sql: str, *values: object) -> int:
        """Run a statement, and return how many rows it changed."""
        with self.lock:
            return self._execute(sql, values).rowcount

    def newest(self, table: Literal["journal", "messages", "outbox"]) -> int:
        """Return the number of a table's last row, of whichever game, or 0."""
        return self.value(f"SELECT max(seq) FROM {table}") or 0

    def close(self) -> None:
        """Close the connection."""
        self._db.close()

    def _execute(self, sql: str, values: tuple[object, ...]) -> sqlite3.Cursor:
        """Run SQL. Times are stored as seconds, which `moment` turns back."""
        stored = [value.timestamp() if isinstance(value, datetime) else value for value in values]
        try:
            return self._db.execute(sql, stored)
        except sqlite3.OperationalError as error:
            if is_busy(error) and not self.owned:
                raise busy(self.path) from error
            raise


@contextmanager
def own_store(path: Path) -> Iterator[Store]:
    """Open the store as its only owner, and bring it up to date."""
    with sole_ownership(path), closing(Store(path, owned=True)) as store:
        try:
            yield store
        except sqlite3.OperationalError as error:
            # No worker was there to try again, so the command ends.
            if is_busy(error):
                raise busy(path) from error
            raise
