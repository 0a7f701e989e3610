"""The forms in which `mafiad count` prints a count: a table, a post to paste, or JSON."""

import json
from textwrap import shorten
from typing import Any

from markupsafe import Markup
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from adapters.markup.bbcode import to_phpbb
from adapters.markup.markdown import write_markdown
from adapters.markup.reading import read_markup, shown_text
from daemon.config.languages import LanguageFolder
from daemon.config.settings import TallyOrder
from daemon.errors import InputError
from daemon.outbound.log_lines import choice_name
from daemon.outbound.messages.thread import tally
from daemon.outbound.text import lines, paragraphs, sentences
from daemon.outbound.translations import Translation
from daemon.outbound.writer import Writer
from daemon.tools.count.counting import Count, Hammered, Row
from daemon.tools.count.requests import Request
from engine.ballots.readings import Choice, Doubt, Likely, Pass, Unclear, choice_of

WRITERS = {"bbcode": to_phpbb, "markdown": write_markdown}
REQUEST_TITLES = {
    "away": "V/LA",
    "back": "Back from V/LA",
    "leave": "Replacement",
    "tally": "Vote count",
    "call": "For the host",
}
REFUSALS = {
    Doubt.DEAD: "it names a dead player",
    Doubt.SELF_VOTE: "self-votes are not allowed",
    Doubt.LOCKED: "the voter's earlier vote is locked",
}
LONGEST_QUOTE = 200  # characters of a request


def print_table(count: Count) -> None:
    """Print the wagons as a table, followed by the notes on the count."""
    ballot = count.ballot
    table = Table("Wagon", Column("Votes", justify="right"), "Voters (post)")
    for choice in tally.in_order(ballot, ballot.wagons, TallyOrder.SIZE):
        wagon = ballot.wagons[choice]
        name = choice_name(choice, count.names)
        if ballot.can_be_hammered and ballot.needed(choice) - len(wagon) == 1:
            name += " (E-1)"
        voters = [
            f"{count.names[voter]} ({ballot.entries[index].post.number})"
            for voter, index in wagon.items()
        ]
        table.add_row(Text(name, "bold"), str(len(wagon)), Text(", ".join(voters)))
    not_voting = [count.names[slot] for slot in ballot.voters if slot not in ballot.votes]
    table.add_row("Not voting", str(len(not_voting)), Text(", ".join(not_voting)))
    Console().print(table)
    writer = Writer(count.names)
    notes = tally.counted_notes(writer, count.ballot, count.last, bool(count.doubts))
    print(shown_text(str(lines(*_earlier_hammers(writer, count), notes))), end="\n\n")


def _earlier_hammers(writer: Writer, count: Count) -> list[Markup]:
    return [sentences(*tally.counted_hammer(writer, *hammered)) for hammered in count.earlier]


def print_post(count: Count, markup: str, language: LanguageFolder) -> None:
    """Print the count as a post to paste, in one of the markups of `WRITERS`."""
    write = WRITERS[markup]
    translation = Translation(language)
    if translation.faults:
        raise InputError("\n".join(translation.faults))
    writer = Writer(count.names, translation)
    post = tally.counted_thread(writer, count.ballot, count.last, bool(count.doubts))
    post = paragraphs(lines(*_earlier_hammers(writer, count)), post)
    print(write(read_markup(str(post))), end="\n\n")


def print_reasons(count: Count, console: Console) -> None:
    """Print a table of how each vote was read, and why."""
    table = Table("Post", "Voter", "Wrote", "Read as", "Why")
    for row in count.rows:
        cells = [
            str(row.entry.post.number),
            count.names[row.entry.voter],
            row.vote.text[:40],
            _read_as(count, row),
            _reason(row),
        ]
        table.add_row(*map(Text, cells))
    console.print(table)


def print_requests(requests: list[Request], console: Console) -> None:
    """Print a table of what the players have asked of the moderator, if they have."""
    if not requests:
        return
    table = Table("Post", "Player", "Request", Column("Wrote", overflow="fold"))
    for request in requests:
        title = REQUEST_TITLES[request.kind]
        if request.until:
            title += f" until {request.until:%a} {request.until.day} {request.until:%b}"
        words = shorten(request.words, LONGEST_QUOTE, placeholder="…")
        table.add_row(*map(Text, [str(request.post), request.by, title, words]))
    console.print(table)


def print_json(
    count: Count, requests: list[Request], about_pages: dict[str, Any], with_reasons: bool
) -> None:
    """Print the count as one line of JSON."""
    lists: dict[str, list[dict[str, Any]]] = {"votes": [], "questions": [], "unmarked": []}
    for row in count.rows:
        reading = row.entry.reading
        item: dict[str, Any] = {
            "post": row.entry.post.number,
            "voter": count.names[row.entry.voter],
        }
        if isinstance(reading, Unclear):
            key = "unmarked" if reading.doubt in (Doubt.MARKUP, Doubt.LEAVING) else "questions"
            item["text"] = reading.text or row.vote.text
        else:
            key = "votes"
            item["target"] = _target_name(count, choice_of(reading))
            item["sure"] = not isinstance(reading, Likely)
        if with_reasons:
            item["why"] = _reason(row)
        lists[key].append(item)
    lists["requests"] = [_request_json(request) for request in requests]
    print(json.dumps({"posts": count.posts, **lists, **_hammers_json(count), **about_pages}))


def _request_json(request: Request) -> dict[str, Any]:
    until = request.until.isoformat() if request.until else None
    return {"post": request.post, "by": request.by, "kind": request.kind, "until": until}


def _hammers_json(count: Count) -> dict[str, Any]:
    """`hammer` is the latest. Only a day with several eliminations has a list of them."""
    hammers = []
    for ballot, is_doubtful in [*count.earlier, Hammered(count.ballot, bool(count.doubts))]:
        if ballot.hammer is not None:
            entry = ballot.entries[ballot.hammer]
            target = _target_name(count, choice_of(entry.reading))
            hammers.append({"post": entry.post.number, "target": target, "held": is_doubtful})
    keys: dict[str, Any] = {"hammer": hammers[-1] if hammers else None}
    if count.earlier or count.ballot.method.eliminations > 1:
        keys["hammers"] = hammers
    return keys


def _target_name(count: Count, choice: Choice | None) -> str | None:
    if choice is None:
        return None
    return choice_name(choice, count.names)


def _read_as(count: Count, row: Row) -> str:
    reading = row.entry.reading
    target = _target_name(count, choice_of(reading))
    if target and isinstance(reading, Likely):
        return f"{target} (likely)"
    if target:
        return target
    if reading:
        return "not counted"
    return "unvote"


def _reason(row: Row) -> str:
    reading = row.entry.reading
    if not isinstance(reading, Unclear):
        return row.vote.reason
    if reading.doubt is Doubt.DEAD and Pass.NO_ELIMINATION in reading.fits:
        return "nobody may vote for no elimination"
    return REFUSALS.get(reading.doubt, row.vote.reason)
