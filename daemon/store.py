"""The SQLite file: its tables, its transactions, and the lock that keeps a second daemon out."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from daemon.mistakes import Mistake

FILE = "mafiad.sqlite3"
FORMAT = 1
SCHEMA = f"""
BEGIN;
CREATE TABLE games (id TEXT PRIMARY KEY, thread TEXT, added REAL, over INTEGER DEFAULT 0);
CREATE TABLE notes (game TEXT, key TEXT, value TEXT, PRIMARY KEY (game, key));
CREATE TABLE journal (seq INTEGER PRIMARY KEY, game TEXT, time REAL, kind TEXT, body TEXT);
CREATE INDEX journal_of_game ON journal (game);
CREATE TABLE messages (
  seq INTEGER PRIMARY KEY, source TEXT, id TEXT, time REAL, body TEXT,
  game TEXT, account TEXT, handled INTEGER, UNIQUE (source, id));
CREATE INDEX messages_by_time ON messages (source, time);
CREATE INDEX unhandled ON messages (game) WHERE NOT handled;
CREATE TABLE sources (source TEXT PRIMARY KEY, cursor TEXT DEFAULT '', as_of REAL, error TEXT);
CREATE TABLE outages (source TEXT, since REAL, until REAL);
CREATE INDEX outages_of_source ON outages (source);
CREATE TABLE people (
  game TEXT, account TEXT, member TEXT, id TEXT, name TEXT, secret TEXT,
  PRIMARY KEY (game, account, member));
CREATE INDEX people_by_id ON people (account, id);
CREATE TABLE outbox (
  seq INTEGER PRIMARY KEY, game TEXT, kind TEXT, recipient TEXT, account TEXT, reference TEXT,
  subject TEXT, text TEXT, lock INTEGER, opens INTEGER, answers TEXT, topic TEXT, thread TEXT,
  queued REAL, progress TEXT DEFAULT 'waiting', tried REAL, deadline REAL, error TEXT);
CREATE INDEX outbox_of_recipient ON outbox (game, recipient);
CREATE INDEX outbox_topics ON outbox (game, topic);
CREATE INDEX unsent ON outbox (game) WHERE progress NOT IN ('sent', 'dropped');
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class StoreInUse(Mistake):
    pass


def moment(stamp: float) -> datetime:
    return datetime.fromtimestamp(stamp, UTC)


class Store:
    """Workers share it. Whoever holds a transaction also holds every game's state."""

    def __init__(self, path: Path | None = None) -> None:
        """With no path, it is kept in memory."""
        self.lock = threading.RLock()
        self.rollbacks = 0
        self._db = _open(path)
        if not self.value("PRAGMA user_version"):
            self._db.executescript(SCHEMA)
        self._db.execute("PRAGMA journal_mode = WAL")

    @classmethod
    def copy_of(cls, path: Path) -> "Store":
        """A snapshot in memory, which is empty if there is no such file."""
        copy = cls()
        if exists(path):
            with closing(_open(path)) as db:
                if db.execute("PRAGMA user_version").fetchone()[0]:
                    db.backup(copy._db)
        return copy

    @contextmanager
    def transaction(self, undo: Callable[[], None] = lambda: None) -> Iterator[None]:
        """After a rollback, `undo` sets memory right before any other worker can see it."""
        with self.lock:
            try:
                with self._db:
                    self._db.execute("BEGIN IMMEDIATE")  # `mafiad host` writes too
                    yield
            except BaseException:
                self.rollbacks += 1
                undo()
                raise

    def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        stamps = [one.timestamp() if isinstance(one, datetime) else one for one in values]
        with self.lock:
            return self._db.execute(sql, stamps).fetchall()

    def value(self, sql: str, *values: object) -> Any:
        return next((row[0] for row in self.rows(sql, *values)), None)

    def write(self, sql: str, *values: object) -> int:
        """Returns how many rows it changed."""
        with self.lock:
            self.rows(sql, *values)
            return int(self.value("SELECT changes()"))

    def close(self) -> None:
        self._db.close()


def exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError as error:
        mend = "run this as the user who owns it"
        raise Mistake(f"{path}: cannot read the store: {error.strerror}; {mend}") from error


def _open(path: Path | None) -> sqlite3.Connection:
    try:
        db = sqlite3.connect(path or ":memory:", isolation_level=None, check_same_thread=False)
        version = db.execute("PRAGMA user_version").fetchone()[0]
    except sqlite3.DatabaseError as error:
        mend = "check who owns it, or restore a backup"
        raise Mistake(f"{path}: the store cannot be read ({error}); {mend}") from error
    if version > FORMAT:
        db.close()
        raise Mistake(f"{path}: a newer mafiad wrote this store; upgrade mafiad")
    db.row_factory = sqlite3.Row
    return db


@contextmanager
def own_store(path: Path) -> Iterator[Store]:
    """Open the store as its only writer."""
    lock_path = path.with_suffix(".lock")
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        for file in (path, lock_path):
            if not file.exists():
                file.touch(0o600)
    except OSError as error:
        mend = "choose another folder with --state"
        raise Mistake(f"{path}: cannot write the store: {error.strerror}; {mend}") from error
    # SQLite's own lock works on every system, and ends with the process however that dies.
    with closing(sqlite3.connect(lock_path, timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise StoreInUse(
                f"{path}: another mafiad is using this store; stop it first"
            ) from error
        with closing(Store(path)) as store:
            yield store


def store_path(state: Path | None, game_file: Path) -> Path:
    return (state or game_file.parent / ".mafiad") / FILE
