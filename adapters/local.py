"""The local board: files of JSON lines, for rehearsals and for bridges to other sites."""

import json
import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, ValidationError
from pydantic_core import from_json

from adapters.channel import Batch, Finding, Letter, Receipt, Severity, Unavailable
from adapters.clock import Clock
from adapters.markdown import read_markdown, write_markdown
from parsing.message import LONGEST_POST, UNREAD, Message, Person, account_name

BOT = "mafiad"
LONGEST_NAME = 50  # letters of a title that go into its file's name
log = logging.getLogger(__name__)


def _zoned(time: datetime) -> datetime:
    if not 1970 <= time.year <= 3000:  # sums with it could overflow
        raise ValueError("the year must be from 1970 to 3000")
    return time if time.tzinfo else time.replace(tzinfo=UTC)


SiteTime = Annotated[datetime, AfterValidator(_zoned)]


class Record(BaseModel):
    author: str
    text: str
    time: SiteTime
    to: list[str] = Field(default=[BOT])
    id: str | int | None = None
    link: str = ""
    subject: str = ""
    reference: str = ""


class Deletion(BaseModel):
    id: str | int


def append(path: Path, record: dict[str, object]) -> None:
    with path.open("a+b") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
        # An editor may have left the last line without its end.
        start = b"" if file.read(1) in (b"", b"\n") else b"\n"
        file.write(start + json.dumps(record, ensure_ascii=False).encode() + b"\n")


class LocalBoard:
    def __init__(self, folder: Path, clock: Clock, *, read_only: bool = False) -> None:
        self.thread, self.private = folder / "thread.jsonl", folder / "private.jsonl"
        self._folder, self._clock, self._read_only = folder, clock, read_only

    def read_thread(
        self, thread: str, cursor: str, since: datetime | None, thorough: bool
    ) -> Batch:
        return self._read(self._file(thread), cursor)

    def read_inbox(self, cursor: str) -> Batch:
        return self._read(self.private, cursor)

    def send(self, letter: Letter) -> Receipt:
        now = self._now()
        text = write_markdown(letter.runs)
        record: dict[str, object] = {"author": BOT, "text": text, "time": now.isoformat()}
        if letter.to:
            record["to"] = [letter.to.name]
        if letter.to or letter.opens:
            record["subject"] = " ".join(letter.subject.split())
        if letter.lock is not None:
            record["locked"] = letter.lock
        with self._files():
            path = self._file_for(letter)
            append(path, record | {"reference": letter.reference})
        return Receipt(now, thread=path.stem if letter.opens else "")

    def find(self, letter: Letter) -> Receipt | None:
        with self._files():
            path = self._file_for(letter)
            record = _copy_of(letter, path)
        return Receipt(record.time, thread=path.stem if letter.opens else "") if record else None

    def look_up(self, name: str) -> Person | None:
        return _person(name)

    def check(self, thread: str | None) -> list[Finding]:
        folder = next(one for one in (self._folder, *self._folder.parents) if one.exists())
        if folder.is_dir() and os.access(folder, os.W_OK):
            return [Finding(Severity.OK, f"the board is in {self._folder}")]
        return [Finding(Severity.ERROR, f"cannot write in {folder}; choose another `path`")]

    def close(self) -> None:
        """No file stays open between calls."""

    def _now(self) -> datetime:
        return self._clock.now().replace(microsecond=0)

    def _file(self, thread: str) -> Path:
        return self._folder / f"{thread}.jsonl"

    def _file_for(self, letter: Letter) -> Path:
        if letter.to:
            return self.private
        if not letter.opens:
            return self._file(letter.thread)
        words = "-".join(re.findall(r"\w+", letter.subject.lower()))[:LONGEST_NAME]
        name = f"thread-{words}".rstrip("-")
        paths = (self._file(name if n == 1 else f"{name}-{n}") for n in count(1))
        return next(path for path in paths if not path.exists() or _copy_of(letter, path))

    @contextmanager
    def _files(self) -> Iterator[None]:
        try:
            if not self._read_only and not (self.thread.exists() and self.private.exists()):
                self._folder.mkdir(parents=True, exist_ok=True)
                self.thread.touch()
                self.private.touch(0o600)
            yield
        except OSError as error:
            raise Unavailable(f"{error.filename or self._folder}: {error.strerror}") from error

    def _read(self, path: Path, cursor: str) -> Batch:
        as_of = self._now()
        # The bytes and the lines that have been read; a later release may add more.
        offset, number, *_ = map(int, (cursor or "0 0").split())
        with self._files():
            if not path.exists() and not offset:
                return Batch((), cursor, as_of)
            with path.open("rb") as file:
                file.seek(max(0, offset - 1))
                if offset and file.read(1) != b"\n":
                    raise Unavailable(f"{path} was changed; put it back, and only add lines to it")
                *lines, unfinished = file.read().split(b"\n")
        messages, gone, has_ids = [], [], False
        # A last line with no end is read again next time, in case it is still being written.
        for place, line in enumerate([*lines, unfinished], number + 1):
            record = _parse(line)
            if isinstance(record, Record):
                if path != self.private or BOT in map(str.casefold, record.to):
                    messages.append(_message(record, place))
                    has_ids |= record.id is not None
            elif isinstance(record, Deletion):
                gone.append(str(record.id))
            elif line.strip() and place <= number + len(lines):
                log.warning("%s, line %d was skipped: %s; add it again", path, place, record)
        for message in messages:
            if message.time > as_of + timedelta(minutes=5):
                log.warning(
                    "%s, line %s is dated in the future; check its zone", path, message.number
                )
        if has_ids:
            with self._files():
                messages = _as_edits(messages, path)
        offset += sum(len(line) + 1 for line in lines)
        return Batch(tuple(messages), f"{offset} {number + len(lines)}", as_of, gone=tuple(gone))


def _parse(line: bytes) -> Record | Deletion | str:
    """The record, or what is wrong with it."""
    try:
        keys = from_json(line.decode("utf-8-sig"))
        deleted = isinstance(keys, dict) and keys.get("deleted") is True
        return (Deletion if deleted else Record).model_validate(keys)
    except ValidationError as error:
        first = error.errors()[0]
        return ": ".join([*map(str, first["loc"][:1]), first["msg"]])
    except ValueError as error:
        return f"this is no JSON in UTF-8 ({error})"


def _copy_of(letter: Letter, path: Path) -> Record | None:
    for line in path.read_bytes().splitlines() if path.exists() else ():
        record = letter.reference.encode() in line and _parse(line)
        if isinstance(record, Record) and record.reference == letter.reference:
            return record
    return None


def _as_edits(messages: list[Message], path: Path) -> list[Message]:
    """As on a forum, an edit changes a message's words, and not its author, time or number."""
    wanted, firsts = {message.id for message in messages}, dict[str, Message]()
    for place, record in enumerate(map(_parse, path.read_bytes().split(b"\n")), 1):
        if isinstance(record, Record) and (key := _id(record, place)) in wanted:
            wanted.remove(key)
            firsts[key] = _message(record, place)
    return [replace(firsts.get(one.id, one), runs=one.runs) for one in messages]


def _id(record: Record, number: int) -> str:
    return f"line {number}" if record.id is None else str(record.id)


def _person(name: str) -> Person:
    return Person(account_name(name), name)


def _message(record: Record, number: int) -> Message:
    return Message(
        id=_id(record, number),
        author=_person(record.author),
        time=record.time,
        runs=read_markdown(record.text) if len(record.text) <= LONGEST_POST else (UNREAD,),
        own=record.author == BOT,
        number=number,
        link=record.link,
        subject=record.subject,
    )
