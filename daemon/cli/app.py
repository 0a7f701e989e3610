"""Declare the commands and their options.

A command's docstring is its `--help` text. Each command imports its own module only when it
runs, so that `--help` stays quick.
"""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from daemon.errors import InputError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    # A pretty traceback shows local variables, which may be roles and passwords.
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Game = Annotated[Path, typer.Argument(metavar="GAME", help="A game file.")]
State = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The store's folder. Default: .mafiad beside the game file."),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="A random seed, to repeat a run.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Spoilers = Annotated[bool, typer.Option("--spoilers", help="Show roles and other secrets too.")]


def _list_option(help_text: str) -> object:
    return typer.Option(metavar="A,B,C", help=help_text)


def _split_commas(options: list[str] | None) -> list[str]:
    """Return the items of an option that may be repeated, and may have commas."""
    items = ",".join(options or []).split(",")
    return [item.strip() for item in items if item.strip()]


def _without_empty(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"mafiad {version('mafiad')}")
        raise typer.Exit


@app.callback()
def mafiad(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Count votes and moderate play-by-post Mafia. To see a game, try `mafiad demo`."""


@app.command()
def demo(seed: Seed = None) -> None:
    """Play a whole game with simulated players; no account needed."""
    from daemon.cli.demo import play_demo

    play_demo(seed)


@app.command()
def init(
    path: Annotated[
        str, typer.Argument(help="The file to write, or the address of a game that is under way.")
    ] = "game.toml",
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="With an address: the file to write."),
    ] = None,
    name: Annotated[str | None, typer.Option(help="The game's name.")] = None,
    hosts: Annotated[str | None, typer.Option(help="Account names, separated by commas.")] = None,
    setup: Annotated[str | None, typer.Option(help="One that `mafiad roles` lists.")] = None,
    players: Annotated[str | None, typer.Option(help="Account names, separated by commas.")] = None,
    timezone: Annotated[str | None, typer.Option(help="Such as Europe/London.")] = None,
    channel: Annotated[
        str | None,
        typer.Option(help="phpbb, mybb, smf, xenforo, discourse, reddit, guest, email or local."),
    ] = None,
    thread: Annotated[str | None, typer.Option(help="The topic's address.")] = None,
    username: Annotated[str | None, typer.Option(help="The bot's forum account.")] = None,
    mail: Annotated[str | None, typer.Option(help="The bot's mail address, if any.")] = None,
    description: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="For a guest: describes the pages of an odd site."),
    ] = None,
    ask_password: Annotated[
        bool, typer.Option("--ask-password", help="Ask for it, and keep it in a private file.")
    ] = False,
) -> None:
    """Write a commented game file. With no options, it asks."""
    from daemon.cli.init import draft_takeover, write_game_file

    options = {
        "name": name,
        "hosts": hosts,
        "setup": setup,
        "players": players,
        "timezone": timezone,
        "channel": channel,
        "thread": thread,
        "username": username,
        "mail": mail,
        "description": description,
    }
    flags = {key: value for key, value in options.items() if value is not None}
    if path.lower().startswith(("http://", "https://")):
        draft_takeover(path, output or Path("game.toml"), flags, ask_password)
    else:
        write_game_file(output or Path(path), flags, ask_password)


@app.command()
def check(
    game: Game,
    offline: Annotated[
        bool, typer.Option("--offline", help="Check only the file, and contact no site.")
    ] = False,
    state: State = None,
    test_alerts: Annotated[
        bool, typer.Option("--test-alerts", help="Send a test to the addresses for alerts.")
    ] = False,
    spoilers: Annotated[
        bool, typer.Option("--spoilers", help="Show every role, card and piece of flavour.")
    ] = False,
) -> None:
    """Check a game file, its log-ins, rights and names. Posts nothing."""
    from daemon.cli.check import check_game

    check_game(game, offline, state, test_alerts, spoilers)


@app.command()
def run(
    paths: Annotated[list[Path], typer.Argument(help="Game files, or folders of them.")],
    once: Annotated[bool, typer.Option("--once", help="Do what is due and stop.")] = False,
    shadow: Annotated[bool, typer.Option("--shadow", help="Print, and never send.")] = False,
    spoilers: Spoilers = False,
    as_json: Annotated[bool, typer.Option("--json", help="Log in JSON.")] = False,
    state: State = None,
) -> None:
    """Moderate games until they are over."""
    from daemon.cli.run import run_games

    raise typer.Exit(run_games(paths, state, once, shadow, spoilers, as_json))


@app.command()
def status(
    game: Game, spoilers: Spoilers = False, as_json: Json = False, state: State = None
) -> None:
    """Show the phase, the votes and what awaits a host."""
    from daemon.cli.status import show_status

    show_status(game, state, spoilers, as_json)


@app.command()
def host(
    game: Game,
    words: Annotated[list[str], typer.Argument(help='Such as "extend 24h"; "help" lists them.')],
    state: State = None,
) -> None:
    """Give a host's command, whether the daemon is running or not."""
    from daemon.cli.host import give_command

    raise typer.Exit(give_command(game, words, state))


@app.command()
def restore(
    game: Annotated[Path, typer.Argument(metavar="GAME", help="A game file, or a folder of them.")],
    backup: Annotated[
        str | None, typer.Argument(help='A name from the list, "latest", or a file.')
    ] = None,
    state: State = None,
) -> None:
    """List the store's backups, or put one back."""
    from daemon.cli.restore import restore_store

    restore_store(game, backup, state)


@app.command()
def rehearse(
    game: Game,
    scene: Annotated[
        Path | None, typer.Argument(help="A scene file. Without one, type it.")
    ] = None,
    start: Annotated[str | None, typer.Option(metavar="TIME", help="Set the clock.")] = None,
    seed: Seed = None,
    as_json: Json = False,
    spoilers: Spoilers = False,
) -> None:
    """Try a game file on a pretend board and clock. Sends and stores nothing."""
    from daemon.cli.rehearse import rehearse_game

    rehearse_game(game, scene, start, seed, as_json, spoilers)


@app.command()
def count(
    threads: Annotated[list[str], typer.Argument(help="Addresses, saved pages or saved JSON.")],
    players: Annotated[
        list[str] | None, _list_option("The living players. Default: everyone who posts.")
    ] = None,
    hosts: Annotated[
        list[str] | None, _list_option("The hosts, who cannot vote or be voted for.")
    ] = None,
    dead: Annotated[
        list[str] | None, _list_option("Dead players. Votes for them are refused.")
    ] = None,
    first: Annotated[
        str | None, typer.Option("--from", metavar="N", help="The first post.")
    ] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="N", help="The last post.")] = None,
    votes: Annotated[str | None, typer.Option(help="tag, marked or plain (the default).")] = None,
    elimination: Annotated[str | None, typer.Option(help='"plurality" has no hammer.')] = None,
    eliminations: Annotated[
        int | None, typer.Option(metavar="N", help="A hammer resets the votes, until the last.")
    ] = None,
    no_elimination: Annotated[
        str | None, typer.Option(help="majority (the default), half or never.")
    ] = None,
    no_self_votes: Annotated[
        bool, typer.Option("--no-self-votes", help="Refuse votes for oneself.")
    ] = False,
    locked: Annotated[bool, typer.Option("--locked", help="A vote cannot be changed.")] = False,
    vote_words: Annotated[
        list[str] | None, _list_option("In place of Vote, such as ##vote.")
    ] = None,
    unvote_words: Annotated[list[str] | None, _list_option("In place of Unvote.")] = None,
    language: Annotated[
        str | None, typer.Option(help="en (the default), es, or a language's folder.")
    ] = None,
    form: Annotated[str, typer.Option("--format", help="table, bbcode or markdown.")] = "table",
    as_json: Json = False,
    why: Annotated[bool, typer.Option("--why", help="Give the reason for each reading.")] = False,
    description: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Describes the pages of an odd site.")
    ] = None,
    username: Annotated[
        str | None, typer.Option(metavar="NAME", help="Log in, for a members-only thread.")
    ] = None,
    password_env: Annotated[
        str | None, typer.Option(metavar="VARIABLE", help="Holds the password. Default: ask.")
    ] = None,
    password_file: Annotated[
        str | None, typer.Option(metavar="FILE", help="Holds the password.")
    ] = None,
) -> None:
    """Tally a thread on almost any forum, with no game file."""
    from daemon.cli.count import Options, count_threads

    day = _without_empty(
        votes=votes, elimination=elimination, no_elimination=no_elimination, locked=locked
    )
    if eliminations is not None:
        day["eliminations"] = eliminations
    if no_self_votes:
        day["self_votes"] = False
    keys = _without_empty(
        players=_split_commas(players),
        hosts=_split_commas(hosts),
        dead=_split_commas(dead),
        language=language,
        day=day,
        words=_without_empty(vote=_split_commas(vote_words), unvote=_split_commas(unvote_words)),
    )
    site = (description, username, password_env, password_file)
    count_threads(threads, Options(keys, first, last, form.lower(), as_json, why, *site))


@app.command()
def resolve(
    nights: Annotated[list[Path], typer.Argument(help="Nights, in TOML or JSON.")],
    as_json: Json = False,
) -> None:
    """Resolve nights and say why, with no game file."""
    from daemon.cli.resolve import resolve_nights

    resolve_nights(nights, as_json)


@app.command()
def report(
    game: Game,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Default: standard output."),
    ] = None,
    spoilers: Spoilers = False,
    state: State = None,
) -> None:
    """Write one self-contained HTML page about a game."""
    from daemon.cli.report import write_report

    write_report(game, state, output, spoilers)


@app.command()
def balance(
    game: Annotated[str, typer.Argument(help="A game file, or a bundled setup's name.")],
    games: Annotated[int, typer.Option(min=0, metavar="N", help="How many to simulate.")] = 2000,
    policy: Annotated[str, typer.Option(help="random, informed or both.")] = "both",
    start_bonus: Annotated[bool, typer.Option(help="Count Axelrod's start bonus.")] = True,
    jobs: Annotated[int | None, typer.Option(min=1, help="Default: one for each core.")] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Rate a setup: by points, by exact odds and by simulated games."""
    from daemon.cli.balance import rate_setup

    rate_setup(game, games, policy, start_bonus, jobs, seed, as_json)


@app.command()
def roles() -> None:
    """List the roles, modifiers, verbs, effects and setups."""
    from daemon.cli.roles import catalogue_tables

    print(catalogue_tables())


def main() -> None:
    """Run a command. An error in the host's input is printed alone, and ends with status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack some characters
    try:
        app()
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        if not error.filename:
            raise
        print(f"{error.filename}: {error.strerror}; check the path", file=sys.stderr)
        sys.exit(2)
