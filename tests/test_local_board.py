import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.channel import Unavailable
from adapters.clock import PretendClock
from adapters.local import LocalBoard, append
from adapters.markdown import read_markdown, write_markdown
from parsing.message import Mark, Run, plain_text
from tests.scenes import START


def line(text, **keys):
    return json.dumps({"author": "Ann", "text": text, "time": "2027-01-04T13:00:00+01:00"} | keys)


@pytest.fixture
def board(tmp_path):
    board = LocalBoard(tmp_path / "board", PretendClock(START))
    board.read_inbox("")
    return board


def read(board, cursor=""):
    batch = board.read_thread("thread", cursor, None, False)
    return [(one.number, plain_text(one.runs)) for one in batch.messages], batch.cursor


def test_a_file_saved_on_windows(board):
    board.thread.write_bytes(f"{line('é')}\r\n\r\n{line('b')}".encode("utf-8-sig"))
    assert read(board)[0] == [(1, "é"), (3, "b")]


def test_a_line_that_is_still_being_written_is_read_when_whole(board):
    board.thread.write_text(f"{line('a')}\n{line('b')[:20]}")
    first, cursor = read(board)
    board.thread.write_text(f"{line('a')}\n{line('b')}\n")
    assert (first, read(board, cursor)[0]) == ([(1, "a")], [(2, "b")])


def test_appending_mends_a_missing_line_end(board):
    board.thread.write_text(line("a"))
    append(board.thread, json.loads(line("b")))
    assert read(board)[0] == [(1, "a"), (2, "b")]


@pytest.mark.parametrize("bad", ["{oops", "[]", '{"author": "Ann"}', line("x", time="noon")])
def test_a_bad_line_is_named_and_the_rest_are_read(board, bad, caplog):
    board.thread.write_text(f"{bad}\n{line('b')}\n")
    assert read(board)[0] == [(2, "b")]
    assert "thread.jsonl, line 1 was skipped" in caplog.text


def test_a_rewritten_file_is_an_error_and_no_empty_thread(board):
    board.thread.write_text(f"{line('a long post')}\n")
    cursor = read(board)[1]
    board.thread.write_text(f"{line('a')}\n")
    with pytest.raises(Unavailable, match="only add lines"):
        read(board, cursor)


def test_messages_between_players_are_not_the_bots(board):
    board.private.write_text(f"{line('a', to=['Bob'])}\n{line('b', to=['mafiad'])}\n")
    [message] = board.read_inbox("").messages
    assert (plain_text(message.runs), message.time) == ("b", START)


def test_a_reader_makes_no_files(tmp_path):
    assert read(LocalBoard(tmp_path / "board", PretendClock(START), read_only=True))[0] == []
    assert list(tmp_path.iterdir()) == []


@given(st.text("ab1 .)*_`[]()<>!#&;=+-~|\\:", min_size=1).map(lambda text: " ".join(text.split())))
def test_text_stays_text_in_markdown(text):
    runs = read_markdown(write_markdown([Run(f"top\n{text}".strip())]))
    assert plain_text(runs) == f"top\n{text}".strip()
    assert {(run.marks, run.link) for run in runs} == {(Mark.NONE, "")}


def test_marks_and_links_survive_markdown():
    runs = (Run("Bob", Mark.BOLD), Run(" (1): "), Run("Ann", link="https://e.test/?p=1#p1"))
    assert read_markdown(write_markdown(runs)) == runs
