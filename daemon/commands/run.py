"""`mafiad run`"""

import signal
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from adapters.channel import Channel, Letter
from adapters.clock import SystemClock
from daemon.channels import Route
from daemon.gamefile import GameFile, load
from daemon.logs import log, start_logging
from daemon.loop import Daemon
from daemon.mistakes import Mistake
from daemon.screen import show_letter
from daemon.store import Store, own_store, store_path
from daemon.watched import watched


def run_games(
    paths: list[Path], state: Path | None, once: bool, shadow: bool, spoilers: bool, as_json: bool
) -> int:
    """Returns 2 after a mistake, 1 if a single round met a failing site, and otherwise 0."""
    start_logging(with_spoilers=spoilers)
    clock, game_paths = SystemClock(), list(dict.fromkeys(_game_paths(paths)))
    files = list(_sound_files(game_paths))
    if not files:
        return 2

    def show(letter: Letter, time: datetime) -> None:
        if spoilers or not letter.to:
            show_letter(letter, time, ZoneInfo("UTC"))

    def connect(route: Route) -> Channel:
        channel = route.connect(clock, read_only=shadow)
        return watched(channel, clock, show, mute=True) if shadow else channel

    with (
        _open_store(store_path(state, game_paths[0]), shadow) as store,
        closing(Daemon(store, clock, connect, shadow=shadow)) as daemon,
    ):
        for file in files:
            _add(daemon, file)
        for (game,) in store.rows("SELECT id FROM games WHERE NOT over AND added"):
            if all(game != file.id for file in files):
                log.warning('the store has an unfinished game "%s" whose file is not loaded', game)
        if once:
            daemon.settle()
        else:
            daemon.serve(_stop_signal())
        if len(daemon.moderators) < len(game_paths) or daemon.needs_mending:
            return 2
        return int(once and daemon.failing)


def _game_paths(paths: list[Path]) -> Iterator[Path]:
    for path in paths:
        found = sorted(path.glob("[!.]*.toml")) if path.is_dir() else [path]
        if not found:
            raise Mistake(f"{path}: this folder has no .toml file; write one with `mafiad init`")
        yield from found


def _sound_files(paths: list[Path]) -> Iterator[GameFile]:
    """One broken file does not stop the others, but of two that clash, neither may be right."""
    files: list[GameFile] = []
    for path in paths:
        try:
            files.append(load(path))
        except Mistake as mistake:
            log.error("%s", mistake)
    by_id, by_thread = defaultdict(list), defaultdict(list)
    for file in files:
        by_id[file.id].append(str(file.path))
        by_thread[file.forum.thread_address].append(str(file.path))
    for file in files:
        if (twins := by_id[file.id])[1:]:
            log.error(
                '%s: id: %s share the id "%s"; give one another `id`',
                file.path,
                " and ".join(twins),
                file.id,
            )
        elif (twins := by_thread[file.forum.thread_address])[1:]:
            log.error(
                "%s: channels: %s share a thread; give one another", file.path, " and ".join(twins)
            )
        else:
            yield file


def _open_store(path: Path, shadow: bool) -> AbstractContextManager[Store]:
    """A shadow starts from a copy of the real store or, with none, keeps one of its own."""
    if shadow and path.exists():
        return closing(Store.copy_of(path))
    return own_store(path.with_stem("shadow") if shadow else path)


def _add(daemon: Daemon, file: GameFile) -> None:
    try:
        phase = daemon.add(file).game.table.phase
    except Mistake as mistake:
        log.error("%s", mistake)
        return
    for warning in file.warnings():
        log.warning("%s: %s", file.path, warning)
    number = f" {phase.number}" if phase.deadline else ""
    log.info("%s: loaded from %s; phase: %s%s", file.id, file.path, phase.stage, number)


def _stop_signal() -> threading.Event:
    stop = threading.Event()

    def handle(number: int, _: object) -> None:
        # A second signal need not wait for a slow site: the store is safe at any moment.
        signal.signal(number, signal.SIG_DFL)
        stop.set()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handle)
    return stop
