"""`mafiad status`"""

import json
import sys
from contextlib import closing
from pathlib import Path

from adapters.clock import SystemClock
from daemon.game import Game
from daemon.gamefile import load
from daemon.status import status_lines, status_of
from daemon.store import Store, exists, store_path


def show_status(path: Path, state: Path | None, spoilers: bool, as_json: bool) -> None:
    file = load(path)
    if not exists(place := store_path(state, path)):
        print(f"There is no store at {place}, so this game has not run yet.", file=sys.stderr)
    with closing(Store.copy_of(place)) as store:
        status = status_of(Game(file, store, SystemClock()), spoilers)
    if as_json:
        print(json.dumps(status))
    else:
        print(*status_lines(file, status), sep="\n")
