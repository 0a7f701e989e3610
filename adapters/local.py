"""The local board: a channel made of files, for rehearsals and for bridges to other sites.

Each thread is a file with one JSON object to a line, and the private messages share another.
Lines are only ever added. A later line with the same `id` edits or deletes a message.
"""

import json
import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, ValidationError
from pydantic_core import from_json

from adapters.channel import (
    Batch,
    Finding,
    Letter,
    Postscript,
    Receipt,
    Refused,
    Severity,
    Unavailable,
)
from adapters.clock import Clock
from adapters.markup.markdown import read_markdown, write_markdown
from adapters.postscripts import READ_ONLY, with_postscript
from parsing.message import LONGEST_POST, UNREAD, Message, Person, account_name

BOT = "mafiad"
LONGEST_NAME = 50  # letters of a title that go into its file's name
FUTURE_SLACK = timedelta(minutes=5)  # a line that is dated further ahead gets a warning
log = logging.getLogger(__name__)


def _checked_time(time: datetime) -> datetime:
    if not 1970 <= time.year <= 3000:  # sums with it could overflow
        raise ValueError("the year must be from 1970 to 3000")
    if time.tzinfo is None:
        return time.replace(tzinfo=UTC)
    return time


SiteTime = Annotated[datetime, AfterValidator(_checked_time)]  # in UTC, unless it names a zone


class Record(BaseModel):
    """A line that holds a message. The field names are the file's keys."""

    author: str
    text: str
    time: SiteTime
    to: list[str] = Field(default=[BOT])
    id: str | int | None = None
    link: str = ""
    subject: str = ""
    reference: str = ""
    locked: bool | None = None


class Deletion(BaseModel):
    """A line with `"deleted": true`, which deletes the message with this id."""

    id: str | int


class Lock(BaseModel):
    """A line with `"locked"` and no message, which locks or unlocks a thread."""

    locked: bool


def append(path: Path, record: dict[str, object]) -> None:
    """Add a record to a board's file, on a line of its own."""
    line = json.dumps(record, ensure_ascii=False).encode() + b"\n"
    with path.open("a+b") as file:
        size = file.seek(0, os.SEEK_END)
        if size:
            file.seek(size - 1)
            if file.read(1) != b"\n":  # an editor may have left the last line without its end
                line = b"\n" + line
        file.write(line)


class LocalBoard:
    """A folder of files, as a `Channel`. A thread's id is its file's name without ".jsonl"."""

    def __init__(self, folder: Path, clock: Clock, *, read_only: bool = False) -> None:
        self.thread = folder / "thread.jsonl"
        self.private = folder / "private.jsonl"
        self._folder = folder
        self._clock = clock
        self._read_only = read_only

    def read_thread(
        self, thread: str, cursor: str, since: datetime | None, thorough: bool
    ) -> Batch:
        """Return the posts after `cursor`. Edits and deletions are new lines, so none is missed."""
        return self._read(self._thread_file(thread), cursor)

    def read_inbox(self, cursor: str) -> Batch:
        """Return the private messages to the bot after `cursor`."""
        return self._read(self.private, cursor)

    def send(self, letter: Letter) -> Receipt:
        """Add the letter to its file, in Markdown."""
        now = self._now()
        text = write_markdown(letter.runs)
        record: dict[str, object] = {"author": BOT, "text": text, "time": now.isoformat()}
        if letter.to:
            record["to"] = [letter.to.name]
        if letter.to or letter.opens:
            record["subject"] = " ".join(letter.subject.split())
        if letter.lock is not None:
            record["locked"] = letter.lock
        record["reference"] = letter.reference
        with self._using_files():
            path = self._file_for(letter)
            append(path, record)
        return _receipt(letter, path, now)

    def find(self, letter: Letter) -> Receipt | None:
        """Return the letter's receipt, if a line of its file has its reference."""
        with self._using_files():
            path = self._file_for(letter)
            record = _find_copy(letter, path)
        if record is None:
            return None
        return _receipt(letter, path, record.time)

    def edit(self, postscript: Postscript) -> None:
        """Add a line with the post's id and its new text."""
        if self._read_only:
            raise Refused(READ_ONLY)
        path = self._thread_file(postscript.thread)
        with self._using_files():
            old = _own_text(path, postscript.post)
            text = with_postscript(old, postscript.reference, write_markdown(postscript.runs))
            if text != old:
                time = self._now().isoformat()
                append(path, {"id": postscript.post, "author": BOT, "text": text, "time": time})

    def may_post(self, thread: str) -> bool:
        """Say whether the thread's file can be written, or is yet to be made."""
        path = self._thread_file(thread)
        return not path.exists() or os.access(path, os.W_OK)

    def look_up(self, name: str) -> Person | None:
        """Return the account with this name. Every name has one here."""
        return _person(name)

    def check(self, thread: str | None) -> list[Finding]:
        """Report whether the board's folder can be written in, or else can be made."""
        candidates = (self._folder, *self._folder.parents)
        nearest = next(folder for folder in candidates if folder.exists())
        if nearest.is_dir() and os.access(nearest, os.W_OK):
            return [Finding(Severity.OK, f"the board is in {self._folder}")]
        return [Finding(Severity.ERROR, f"cannot write in {nearest}; choose another `path`")]

    def close(self) -> None:
        """Do nothing, since no file stays open between calls."""

    def _now(self) -> datetime:
        return self._clock.now().replace(microsecond=0)

    def _thread_file(self, thread: str) -> Path:
        return self._folder / f"{thread}.jsonl"

    def _file_for(self, letter: Letter) -> Path:
        if letter.to:
            return self.private
        if letter.opens:
            return self._new_thread_file(letter)
        return self._thread_file(letter.thread)

    def _new_thread_file(self, letter: Letter) -> Path:
        """Name the file after the title, with a number if another thread has that name."""
        title = "-".join(re.findall(r"\w+", letter.subject.lower()))
        name = f"thread-{title[:LONGEST_NAME]}".rstrip("-")
        path = self._thread_file(name)
        number = 1
        while path.exists() and not _find_copy(letter, path):
            number += 1
            path = self._thread_file(f"{name}-{number}")
        return path

    @contextmanager
    def _using_files(self) -> Iterator[None]:
        """Create the board's files if they are missing, and turn an OSError into `Unavailable`."""
        try:
            if not self._read_only and not (self.thread.exists() and self.private.exists()):
                self._folder.mkdir(parents=True, exist_ok=True)
                self.thread.touch()
                self.private.touch(mode=0o600)
            yield
        except OSError as error:
            raise Unavailable(f"{error.filename or self._folder}: {error.strerror}") from error

    def _read(self, path: Path, cursor: str) -> Batch:
        as_of = self._now()
        # The cursor is "1024 12", or "1024 12 1" in a locked thread. A later release may add more.
        bytes_read, lines_read, was_locked, *_ = map(int, f"{cursor or '0 0'} 0".split())
        if bytes_read and _size_of(path) == bytes_read:  # as at most polls
            return Batch((), cursor, as_of, locked=bool(was_locked))
        with self._using_files():
            if not path.exists() and not bytes_read:
                return Batch((), cursor, as_of)
            lines = _lines_from(path, bytes_read)
        messages, deleted_ids, may_have_edits = self._read_lines(path, lines, lines_read + 1)
        _warn_of_future_dates(messages, path, as_of)
        if may_have_edits:
            with self._using_files():
                messages = _as_edits(messages, path)
        # A last line with no end is read again next time, in case it is still being written.
        finished_lines = lines[:-1]
        bytes_read += sum(len(line) + 1 for line in finished_lines)
        lines_read += len(finished_lines)
        locked = _is_locked_after(lines, bool(was_locked))
        new_cursor = f"{bytes_read} {lines_read} 1" if locked else f"{bytes_read} {lines_read}"
        return Batch(tuple(messages), new_cursor, as_of, gone=tuple(deleted_ids), locked=locked)

    def _read_lines(
        self, path: Path, lines: list[bytes], first_number: int
    ) -> tuple[list[Message], list[str], bool]:
        """Return the messages, the deleted ids, and whether any message gave an id of its own."""
        messages = []
        deleted_ids = []
        has_ids = False
        unfinished_number = first_number + len(lines) - 1
        for number, line in enumerate(lines, first_number):
            parsed = _parse(line)
            if isinstance(parsed, Record):
                if path == self.private and not _is_for_the_bot(parsed):
                    continue
                message = _message(parsed, number)
                if path == self.private and len(parsed.text) <= LONGEST_POST:
                    message = replace(message, source=parsed.text)
                messages.append(message)
                if parsed.id is not None:
                    has_ids = True
            elif isinstance(parsed, Deletion):
                deleted_ids.append(str(parsed.id))
            elif isinstance(parsed, str) and line.strip() and number != unfinished_number:
                log.warning("%s, line %d was skipped: %s; add it again", path, number, parsed)
        return messages, deleted_ids, has_ids


def _size_of(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except OSError:
        return None  # the attempt to read it will say why


def _lines_from(path: Path, offset: int) -> list[bytes]:
    """Return the lines from a byte offset on. The last has no line end yet, and is mostly empty."""
    with path.open("rb") as file:
        if offset:
            file.seek(offset - 1)
            if file.read(1) != b"\n":
                raise Unavailable(f"{path} was changed; put it back, and only add lines to it")
        return file.read().split(b"\n")


def _parse(line: bytes) -> Record | Deletion | Lock | str:
    """Return what the line holds, or else a text that says what is wrong with it."""
    try:
        keys = from_json(line.decode("utf-8-sig"))
        if isinstance(keys, dict) and keys.get("deleted") is True:
            return Deletion.model_validate(keys)
        if isinstance(keys, dict) and "locked" in keys and "text" not in keys:
            return Lock.model_validate(keys)
        return Record.model_validate(keys)
    except ValidationError as error:
        problem = error.errors()[0]
        if not problem["loc"]:
            return problem["msg"]
        return f"{problem['loc'][0]}: {problem['msg']}"
    except ValueError as error:
        return f"this is not valid UTF-8 JSON ({error})"


def _is_locked_after(lines: list[bytes], was_locked: bool) -> bool:
    for line in reversed(lines):
        parsed = _parse(line) if b'"locked"' in line else None
        if isinstance(parsed, Record | Lock) and parsed.locked is not None:
            return parsed.locked
    return was_locked


def _is_for_the_bot(record: Record) -> bool:
    return any(name.casefold() == BOT for name in record.to)


def _warn_of_future_dates(messages: list[Message], path: Path, now: datetime) -> None:
    for message in messages:
        if message.time > now + FUTURE_SLACK:
            log.warning("%s, line %s is dated in the future; check its zone", path, message.number)


def _find_copy(letter: Letter, path: Path) -> Record | None:
    if not path.exists():
        return None
    for line in path.read_bytes().splitlines():
        if letter.reference.encode() not in line:  # far quicker than parsing it
            continue
        parsed = _parse(line)
        if isinstance(parsed, Record) and parsed.reference == letter.reference:
            return parsed
    return None


def _own_text(path: Path, post: str) -> str:
    """Return the latest text of one of the bot's posts."""
    versions: list[Record] = []
    for number, line in enumerate(path.read_bytes().split(b"\n"), 1):
        parsed = _parse(line)
        if isinstance(parsed, Record) and _message_id(parsed, number) == post:
            versions.append(parsed)
        elif isinstance(parsed, Deletion) and str(parsed.id) == post:
            raise Refused("the post has been deleted")
    if not versions or versions[0].author != BOT:
        raise Refused("the thread has no such post of the bot's")
    return versions[-1].text


def _receipt(letter: Letter, path: Path, time: datetime) -> Receipt:
    if letter.opens:
        return Receipt(time, thread=path.stem)
    return Receipt(time)


def _as_edits(messages: list[Message], path: Path) -> list[Message]:
    """Give each message all but the words of the first line with its id.

    As on a forum, an edit changes a message's words, and not its author, time or number.
    """
    wanted_ids = {message.id for message in messages}
    originals: dict[str, Message] = {}
    for number, line in enumerate(path.read_bytes().split(b"\n"), 1):
        parsed = _parse(line)
        if not isinstance(parsed, Record):
            continue
        message_id = _message_id(parsed, number)
        if message_id in wanted_ids and message_id not in originals:
            originals[message_id] = _message(parsed, number)
    return [replace(originals.get(message.id, message), runs=message.runs) for message in messages]


def _message_id(record: Record, line_number: int) -> str:
    if record.id is None:
        return f"line {line_number}"
    return str(record.id)


def _person(name: str) -> Person:
    return Person(account_name(name), name)


def _message(record: Record, line_number: int) -> Message:
    is_too_long = len(record.text) > LONGEST_POST
    return Message(
        id=_message_id(record, line_number),
        author=_person(record.author),
        time=record.time,
        runs=(UNREAD,) if is_too_long else read_markdown(record.text),
        own=record.author == BOT,
        number=line_number,
        link=record.link,
        subject=record.subject,
    )
