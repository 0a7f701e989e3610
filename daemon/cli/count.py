"""`mafiad count`: tally the votes in a thread, with no game file."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from rich.console import Console
from rich.progress import Progress

from adapters.pages import BadDescription, load_description
from daemon.cli.count_output import (
    WRITERS,
    print_json,
    print_post,
    print_reasons,
    print_requests,
    print_table,
)
from daemon.config.languages import LanguageFolder, find_language
from daemon.config.sections import validate
from daemon.errors import InputError, closest, suggestion
from daemon.tools.count.counting import Count, CountSettings, Posting, count_votes, posters
from daemon.tools.count.members import Login
from daemon.tools.count.requests import Request, list_requests
from daemon.tools.count.threads import Access, Thread, post_number, read_threads
from parsing.names.spelling import fold

LONG_THREAD = 2000  # posts; counting more than this shows a progress bar
FORMS = ("table", *WRITERS)


@dataclass(frozen=True)
class Options:
    """The flags of `mafiad count`."""

    keys: dict[str, Any]  # as in a game file; they override a saved thread's own
    first: str | None
    last: str | None
    form: str
    as_json: bool
    why: bool
    description: Path | None = None
    username: str | None = None
    password_env: str | None = None
    password_file: str | None = None


class Result(NamedTuple):
    """All that is printed of one thread."""

    votes: Count
    requests: list[Request]
    language: LanguageFolder
    about_pages: dict[str, Any]  # keys of the JSON


def count_threads(sources: list[str], options: Options) -> None:
    """Read each thread from its address or its saved files, and print its vote count."""
    if options.form not in FORMS:
        raise InputError(
            f'--format: "{options.form}" is not known; {suggestion(options.form, FORMS)}'
        )
    for result in _read_and_count(sources, options):
        _print_result(result, options)


def _read_and_count(sources: list[str], options: Options) -> list[Result]:
    first = _post_number("--from", options.first, default=0)
    last = _post_number("--to", options.last, default=sys.maxsize)
    access = _access(options)
    console = Console(stderr=True)
    # A bar would draw over the question for a password.
    is_shown = console.is_terminal and not access.login
    with Progress(console=console, transient=True, disable=not is_shown) as bar:
        task = bar.add_task("Reading posts", total=None)
        threads = read_threads(
            sources,
            first,
            lambda done, total: bar.update(task, completed=done, total=total),
            access,
        )
        counts = []
        for thread in threads:
            postings = _posts_between(thread, first, last)
            keys = _keys(thread._replace(postings=postings), options)
            language = find_language(keys.language, Path(), "language")
            if len(postings) > LONG_THREAD:
                count = count_votes(keys, bar.track(postings, task_id=task), language.words)
            else:
                count = count_votes(keys, postings, language.words)
            requests = list_requests(keys, postings, language.words)
            counts.append(Result(count, requests, language, _about_pages(thread, first, last)))
    return counts


def _access(options: Options) -> Access:
    if options.password_env and options.password_file:
        raise InputError("give only one of --password-env and --password-file")
    login = None
    if options.username:
        login = Login(options.username, options.password_env, options.password_file)
    elif options.password_env or options.password_file:
        raise InputError("a password needs --username too")
    if not options.description:
        return Access(login=login)
    try:
        return Access(load_description(options.description), login)
    except BadDescription as error:
        raise InputError(str(error)) from error


def _about_pages(thread: Thread, first: int, last: int) -> dict[str, Any]:
    """Warn of posts that the pages lack, and return the JSON's keys for a site's thread."""
    if thread.shown is None:
        return {}
    posts = _posts_between(thread._replace(postings=thread.shown), first, last)
    keys: dict[str, Any] = {"authors": [posting.author for posting in posts]}
    if missing := [(low, high) for low, high in thread.missing if first <= high and low <= last]:
        keys["missing"] = missing
        listed = ", ".join(f"{low} to {high}" if low < high else str(low) for low, high in missing)
        causes = "they may be deleted, folded away, or on a page that was not saved"
        print(f"{thread.source}: these posts were not counted: {listed}; {causes}", file=sys.stderr)
    if thread.goes_on and last > (thread.postings[-1].post.number or 0):
        print(f"{thread.source}: the thread has later pages, not counted here", file=sys.stderr)
    return keys


def _print_result(result: Result, options: Options) -> None:
    count, requests, language, about_pages = result
    if options.as_json:
        print_json(count, requests, about_pages, with_reasons=options.why)
        return
    is_for_pasting = options.form in WRITERS
    if options.why:
        # Beside a post for pasting, the reasons must stay out of what is copied.
        print_reasons(count, Console(stderr=is_for_pasting))
    if is_for_pasting:
        print_post(count, options.form, language)
    else:
        print_table(count)
    print_requests(requests, Console(stderr=is_for_pasting))


def _post_number(flag: str, text: str | None, default: int) -> int:
    if text is None:
        return default
    try:
        return int(str(post_number(text)))
    except ValueError as error:
        raise InputError(f'{flag}: "{text}" is not a post number; write one such as 57') from error


def _posts_between(thread: Thread, first: int, last: int) -> list[Posting]:
    postings = [
        posting for posting in thread.postings if first <= (posting.post.number or 0) <= last
    ]
    if thread.postings and not postings:
        span = f"{thread.postings[0].post.number} to {thread.postings[-1].post.number}"
        raise InputError(
            f"{thread.source}: no post is within --from and --to; its posts are {span}"
        )
    return postings


def _keys(thread: Thread, options: Options) -> CountSettings:
    """Return the settings to count a thread by. Only the living are left among their players."""
    path = Path(thread.source)
    given = _with_overrides(dict(thread.keys), options.keys)
    keys = validate(CountSettings, given, path)
    if not keys.players:
        not_playing = [*(host.name for host in keys.hosts), *keys.dead]
        given["players"] = list(posters(thread.postings, not_playing))
        keys = validate(CountSettings, given, path)
        note = f"taking the {len(keys.players)} posters as alive; to be sure, give --players"
        print(f"{thread.source}: {note}", file=sys.stderr)
    _refuse_duplicates(thread.source, keys)
    _point_out_misspellings(thread.source, keys, list(posters(thread.postings, ())))
    dead = set(map(fold, keys.dead))
    living = [player for player in keys.players if fold(player.name) not in dead]
    return keys.model_copy(update={"players": living})


def _with_overrides(keys: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
    """Merge two sets of keys. A table that is in both is merged key by key."""
    merged = keys | overrides
    for key, value in overrides.items():
        if isinstance(value, dict) and isinstance(keys.get(key), dict):
            merged[key] = keys[key] | value
    return merged


def _refuse_duplicates(source: str, keys: CountSettings) -> None:
    names = [fold(player.name) for player in keys.players]
    for player in keys.players:
        if names.count(fold(player.name)) > 1:
            raise InputError(f'{source}: players: two are called "{player.name}"; remove one')


def _point_out_misspellings(source: str, keys: CountSettings, authors: list[str]) -> None:
    """Warn of a name that is not spelt as on the site, whose votes would silently be lost."""
    folded_authors = set(map(fold, authors))
    known_names: set[str] = set()
    silent = []
    for player in keys.players:
        names = {fold(name) for name in player.authors}
        known_names |= names
        if names.isdisjoint(folded_authors):
            silent.append(player.name)
    strangers = [author for author in authors if fold(author) not in known_names]
    if authors and strangers == authors:
        listed = ", ".join(f'"{player.name}"' for player in keys.players)
        print(f"{source}: none of the players has a post here: {listed}", file=sys.stderr)
    for name in silent:
        if match := closest(name, strangers):
            print(f'{source}: "{name}" has no post here; did you mean "{match}"?', file=sys.stderr)
