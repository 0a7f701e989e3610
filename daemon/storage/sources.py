"""Where messages come from: what each source has held, how far it is read, and when it failed."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from daemon.storage.codec import from_json, to_json
from daemon.storage.store import Store, moment, optional_moment
from parsing.message import Message

CHAT = "chat:"  # begins the account of a side thread
CONSOLE = "console"  # the account by which `mafiad host` is heard


@dataclass(frozen=True)
class Source:
    """A game's thread, one of its side threads, or an account's inbox."""

    store: Store
    key: str
    account: str = ""  # empty for a game's thread

    @classmethod
    def thread(cls, store: Store, game: str, thread: str) -> "Source":
        """Return the source for a thread in which a game is played."""
        return cls(store, f"thread:{game}:{thread}")

    @classmethod
    def chat(cls, store: Store, game: str, name: str) -> "Source":
        """Return the source for a side thread. Its posts are private, and are ordered as such."""
        return cls(store, f"{CHAT}{name}:{game}", f"{CHAT}{name}")

    @classmethod
    def inbox(cls, store: Store, account: str) -> "Source":
        """Return the source for an account's private messages, which its games share."""
        return cls(store, account, account)

    def forget(self) -> None:
        """Delete all that is known of this source."""
        for table in ("messages", "sources", "outages"):
            self.store.write(f"DELETE FROM {table} WHERE source = ?", self.key)

    # Its messages, as they were first seen

    def keep(self, message: Message, game: str | None) -> bool:
        """Store a message, and return whether it is new. One for no game is never handled."""
        sql = "INSERT OR IGNORE INTO messages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
        handled = game is None
        row = (self.key, message.id, message.time, to_json(message), game, self.account, handled)
        return bool(self.store.write(sql, *row))

    @property
    def size(self) -> int:
        """How many of its messages are stored."""
        return int(self.store.value("SELECT count(*) FROM messages WHERE source = ?", self.key))

    def messages(self) -> list[Message]:
        """Return all of its messages, in the order in which they were fetched."""
        return self._select("ORDER BY seq")

    def first_seen(self, message_id: str) -> Message | None:
        """Return a message as it was before any edit, or None if it has not been seen."""
        return self._select_one("AND id = ?", message_id)

    def numbered(self, number: int) -> Message | None:
        """Return the latest post of this number. After a deletion, some sites give one again."""
        return self._select_one("AND json_extract(body, '$.number') = ? ORDER BY seq DESC", number)

    def ids_since(self, time: datetime) -> set[str]:
        """Return the ids of the messages that were written at this time or later."""
        sql = "SELECT id FROM messages WHERE source = ? AND time >= ?"
        return {message_id for (message_id,) in self.store.rows(sql, self.key, time)}

    def last_handled_from_member(self, game: str, account: str) -> datetime | None:
        """Return the time of the latest handled message from a game's players and hosts."""
        sql = (
            "SELECT time FROM messages WHERE source = ? AND handled "
            "AND NOT json_extract(body, '$.own') AND json_extract(body, '$.author.id') IN "
            "(SELECT id FROM people WHERE game = ? AND account = ?) ORDER BY time DESC LIMIT 1"
        )
        return optional_moment(self.store.value(sql, self.key, game, account))

    def _select(self, clauses: str, *values: object) -> list[Message]:
        sql = f"SELECT CAST(body AS BLOB) FROM messages WHERE source = ? {clauses}"
        return [from_json(Message, body) for (body,) in self.store.rows(sql, self.key, *values)]

    def _select_one(self, clauses: str, *values: object) -> Message | None:
        messages = self._select(f"{clauses} LIMIT 1", *values)
        if not messages:
            return None
        return messages[0]

    # How far it has been read

    def note_read(self, cursor: str, as_of: datetime) -> None:
        """Note a successful reading, which also ends any outage."""
        self.store.write("REPLACE INTO sources VALUES (?, ?, ?, NULL)", self.key, cursor, as_of)

    @property
    def cursor(self) -> str:
        """Where its channel goes on reading from, or "" before the first reading."""
        return self._column("cursor") or ""

    @property
    def as_of(self) -> datetime | None:
        """The time up to which it has been read."""
        return optional_moment(self._column("as_of"))

    @property
    def error(self) -> str:
        """Why the latest reading failed, or "" if it did not."""
        return self._column("error") or ""

    def _column(self, name: str) -> Any:
        return self.store.value(f"SELECT {name} FROM sources WHERE source = ?", self.key)

    # When it was failing

    def note_failure(self, error: str, time: datetime, gap: timedelta) -> None:
        """Note a failed reading.

        Failures more than `gap` apart are separate outages, since nobody saw what came between.
        """
        if not self._extend_outage(time, gap):
            self.store.write("INSERT INTO outages VALUES (?, ?, ?)", self.key, time, time)
        sql = (
            "INSERT INTO sources (source, error) VALUES (?, ?) "
            "ON CONFLICT (source) DO UPDATE SET error = excluded.error"
        )
        self.store.write(sql, self.key, error)

    def _extend_outage(self, time: datetime, gap: timedelta) -> bool:
        """Let the present outage last until this time. Return False if there is none so recent."""
        if not self.error:
            return False
        # It may have begun by a fast clock, before the site's time was known.
        sql = (
            "UPDATE outages SET since = min(since, ?), until = ? WHERE until >= ? AND rowid = "
            "(SELECT max(rowid) FROM outages WHERE source = ?)"
        )
        return bool(self.store.write(sql, time, time, time - gap, self.key))

    @property
    def outage(self) -> tuple[datetime, datetime] | None:
        """The first and the latest failure, if it is failing now."""
        if not self.error:
            return None
        sql = "SELECT since, until FROM outages WHERE source = ? ORDER BY rowid DESC LIMIT 1"
        rows = self.store.rows(sql, self.key)
        if not rows:
            return None
        since, until = rows[0]
        return moment(since), moment(until)

    def downtime(self, start: datetime, end: datetime) -> timedelta:
        """Return for how long it was failing between two times."""
        sql = "SELECT total(max(0, min(until, ?) - max(since, ?))) FROM outages WHERE source = ?"
        return timedelta(seconds=self.store.value(sql, end, start, self.key))
