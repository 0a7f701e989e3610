"""`mafiad status`"""

import json
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from adapters.clock import SystemClock
from daemon.courier import PRIVATE_TROUBLE, describe
from daemon.game import Game
from daemon.gamefile import GameFile, load
from daemon.inbox import Source
from daemon.log_lines import action_words, choice_name
from daemon.moderator import OVERDUE
from daemon.rulings import preview
from daemon.store import Store, store_path
from daemon.wording import explain, moment_text, role_title
from engine.ballot import MAIN
from engine.events import Stage
from engine.holds import doubters


def show_status(path: Path, state: Path | None, spoilers: bool, as_json: bool) -> None:
    file = load(path)
    if not (place := store_path(state, path)).exists():
        print(f"There is no store at {place}, so this game has not run yet.", file=sys.stderr)
    with closing(Store.copy_of(place)) as store:
        status = status_of(Game(file, store, SystemClock()), spoilers)
    if as_json:
        print(json.dumps(status))
    else:
        print_status(file, status)


def utc_text(time: datetime | None) -> str | None:
    return f"{time.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if time else None


def status_of(game: Game, spoilers: bool) -> dict[str, Any]:
    table, phase = game.table, game.table.phase
    names = table.names or [player.name for player in game.file.settings.players]
    votes = phase.ballots[MAIN].votes if phase.ballots else {}
    stage = Stage.DAY if phase.stage is Stage.TWILIGHT else phase.stage
    status = {
        "phase": f"{stage} {phase.number}" if stage in (Stage.DAY, Stage.NIGHT) else str(stage),
        "twilight": phase.stage is Stage.TWILIGHT,
        "held": bool(phase.hold),
        "deadline": utc_text(phase.deadline),
        "alive": [name for slot, name in enumerate(names) if slot not in table.flips],
        "dead": [names[slot] for slot in table.flips],
        "votes": {names[slot]: choice_name(choice, table) for slot, choice in votes.items()},
        "winners": [names[slot] for slot in table.winners],
        "channels": _health(game),
        "awaiting": _awaiting(game, spoilers),
    }
    if spoilers:
        status["roles"] = {
            names[n]: role_title(role.words) for n, role in enumerate(game.state.roles)
        }
        status["actions"] = [action_words(action, names) for action in game.state.orders]
        status["preview"] = explain(night, names) if (night := preview(game)) else []
    return status


def _health(game: Game) -> dict[str, dict[str, str | None]]:
    health = {}
    for route in game.file.routes:
        sources = [Source.inbox(game.store, route.account)]
        if route is game.file.forum:
            sources.append(Source.thread(game.store, game.id))
            sources += game.private_sources[len(game.file.routes) :]
        times = [source.as_of for source in sources if source.as_of]
        error = next((source.error for source in sources if source.error), None)
        health[route.place.name] = {"read": utc_text(min(times, default=None)), "error": error}
    return health


def _awaiting(game: Game, spoilers: bool) -> list[str]:
    failed = [entry for entry in game.outbox.unsent() if entry.error]
    shown = [entry for entry in failed if spoilers or not entry.is_spoiler]
    awaiting = [f"{describe(game, entry)} is not out yet: {entry.error}" for entry in shown]
    if len(shown) < len(failed):
        awaiting.append(PRIVATE_TROUBLE)
    if (closes := game.table.phase.closes) and closes + OVERDUE < game.now():
        awaiting.append("the deadline has passed; mafiad must run, and read every channel")
    if game.state.unruled and (spoilers or (closes and closes < game.now())):
        awaiting.append("a night action needs a host's ruling")
    if (phase := game.table.phase).hold:
        entries = [phase.ballots[MAIN].entries[place] for place in doubters(phase).values()]
        votes = [f"{game.table.names[one.voter]}'s in post {one.post.number}" for one in entries]
        awaiting.append(f"the day's outcome is held for a doubtful vote: {', '.join(votes)}")
    if game.stage is Stage.WAITING and game.file.settings.start == "manual":
        awaiting.append('the game begins when a host writes "start"')
    return awaiting


def print_status(file: GameFile, status: dict[str, Any]) -> None:
    def when(time: str) -> str:
        return moment_text(datetime.fromisoformat(time), file.settings.timezone)

    wagons: dict[str, list[str]] = {}
    for voter, choice in status["votes"].items():
        wagons.setdefault(choice, []).append(voter)
    rows = {
        "Deadline": [when(status["deadline"])] if status["deadline"] else [],
        **{key.title(): [", ".join(status[key])] for key in ("alive", "dead", "winners")},
        "Votes": [f"{key} ({len(wagon)}): {', '.join(wagon)}" for key, wagon in wagons.items()],
        "Roles": [f"{name}: {role}" for name, role in status.get("roles", {}).items()],
        "Actions": [f"{who} will {' '.join(what)}" for who, *what in status.get("actions", [])],
        "Preview": status.get("preview", []),
        "Channels": [
            f"{name}: "
            + (f"read up to {when(health['read'])}" if health["read"] else "not read yet")
            + (f"; FAILING: {health['error']}" if health["error"] else "")
            for name, health in status["channels"].items()
        ],
        "Awaiting": status["awaiting"],
    }
    print(f"{file.settings.name}: {status['phase']}{' (twilight)' * status['twilight']}")
    for label, lines in rows.items():
        for place, line in enumerate(filter(None, lines)):
            print(f"{'' if place else label:10}{line}")
