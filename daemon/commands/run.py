"""`mafiad run`"""

import logging
import signal
import threading
from contextlib import AbstractContextManager, closing
from datetime import datetime
from itertools import count
from pathlib import Path
from zoneinfo import ZoneInfo

from adapters.channel import Channel, Letter
from adapters.clock import SystemClock
from daemon.files.channels import Route
from daemon.files.gamefile import load
from daemon.logs import log, note, start_logging
from daemon.mistakes import Mistake
from daemon.pretend.screen import show_letter
from daemon.pretend.watched import watched
from daemon.service.loop import Daemon
from daemon.service.shelf import Shelf
from daemon.service.systemd import Pulse, notify
from daemon.storage.register import Register
from daemon.storage.store import Store, own_store, store_path

FILES_A_TICK = 50  # with more, they are looked at less often


def run_games(
    paths: list[Path], state: Path | None, once: bool, shadow: bool, spoilers: bool, as_json: bool
) -> int:
    """Returns 2 after a mistake, 1 if a single round met a failing site, and otherwise 0."""
    start_logging(with_spoilers=spoilers, as_json=as_json)
    # Even the last words go through the log, which hides secrets and may have to be JSON.
    try:
        return _run(paths, state, once, shadow, spoilers)
    except Mistake as mistake:
        for line in str(mistake).splitlines():
            log.error("%s", line)
        return 2
    except Exception:
        log.exception("a fault in mafiad has stopped it")
        return 1


def _run(paths: list[Path], state: Path | None, once: bool, shadow: bool, spoilers: bool) -> int:
    clock, folders = Pulse(SystemClock()), [path for path in paths if path.is_dir()]
    if not folders:
        _need_a_sound_file(paths)

    def show(letter: Letter, time: datetime) -> None:
        if spoilers or not letter.to:
            show_letter(letter, time, ZoneInfo("UTC"))

    def connect(route: Route) -> Channel:
        channel = route.connect(clock, read_only=shadow)
        return watched(channel, clock, show, mute=True) if shadow else channel

    first = paths[0] / "game.toml" if paths[0] in folders else paths[0]
    with (
        _open_store(store_path(state, first), shadow) as store,
        closing(Daemon(store, clock, connect, shadow=shadow)) as daemon,
    ):
        shelf = Shelf(daemon, paths)
        shelf.open()
        _mention_what_is_missing(shelf, store, paths)
        if once:
            daemon.settle()
        else:
            _serve(daemon, shelf, clock, for_ever=bool(folders))
            if folders:
                return 0  # it was told to stop, and a broken draft makes that no failure
        return 2 if shelf.refused or daemon.needs_mending else int(once and daemon.failing)


def _serve(daemon: Daemon, shelf: Shelf, pulse: Pulse, for_ever: bool) -> None:
    stop, reload = _signals()

    ticks = count()

    def attend() -> bool:
        try:
            if asked := reload.is_set():
                reload.clear()
                notify("RELOADING=1")
                log.info("reading the game files again, as asked")
                shelf.retry()
            if asked or next(ticks) % (1 + len(shelf.served) // FILES_A_TICK) == 0:
                shelf.look()
        except Exception:
            log.exception("the game files could not be looked at, and will be tried again")
        if asked:
            notify("READY=1")
        pulse.beat(runner.thread for runner in daemon.runners.values() if runner.thread)
        return for_ever or any(map(daemon.can_go_on, daemon.moderators))

    notify("READY=1")
    daemon.serve(stop, attend)


def _need_a_sound_file(paths: list[Path]) -> None:
    """With nothing to run, no store is made beside a mistyped path."""
    mistakes = []
    for path in paths:
        try:
            load(path)
            return
        except Mistake as mistake:
            mistakes.append(str(mistake))
    raise Mistake("\n".join(mistakes))


def _mention_what_is_missing(shelf: Shelf, store: Store, paths: list[Path]) -> None:
    loaded = {one.file.id for one in shelf.served.values()}
    for game in Register(store).unfinished:
        if game not in loaded:
            text = "the store has this unfinished game, but its file is not loaded"
            note(game, text, level=logging.WARNING)
    if not shelf.served and not shelf.refused:
        log.info("%s has no .toml file yet; `mafiad init` writes one", paths[0])


def _open_store(path: Path, shadow: bool) -> AbstractContextManager[Store]:
    """A shadow starts from a copy of the real store or, with none, keeps one of its own."""
    if shadow and path.exists():
        return closing(Store.copy_of(path))
    return own_store(path.with_stem("shadow") if shadow else path)


def _signals() -> tuple[threading.Event, threading.Event]:
    stop, reload = threading.Event(), threading.Event()

    def handle(number: int, _: object) -> None:
        # A second signal need not wait for a slow site: the store is safe at any moment.
        signal.signal(number, signal.SIG_DFL)
        notify("STOPPING=1")
        stop.set()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handle)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, lambda *_: reload.set())
    return stop, reload
