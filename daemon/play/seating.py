"""Who plays now: the game file's players, as sign-ups and replacements have changed them."""

from dataclasses import replace

from daemon.files.gamefile import GameFile
from daemon.files.settings import Player, Reserve
from engine.commands import Wish
from engine.table import Table
from parsing.spelling import fold


def entries_of(file: GameFile) -> dict[str, Reserve]:
    """The file's players and reserves, by folded name."""
    return {fold(one.name): one for one in [*file.settings.reserves, *file.settings.players]}


def occupied(file: GameFile, table: Table) -> GameFile:
    """The file as if it listed today's players, in the roster's order, and the reserves left."""
    settings, listed = file.settings, entries_of(file)
    hopefuls = [name for name, wish in table.wishes.items() if wish is Wish.IN]
    queue = list(
        {fold(name): name for name in [*(p.name for p in settings.players), *hopefuls]}.values()
    )
    names = table.names or queue[: len(file.casting.pins)]
    waiting = [
        *(one.name for one in settings.reserves),
        *queue,
        *(name for name, wish in table.wishes.items() if wish is Wish.REPLACE),
    ]
    unwilling = [name for name, wish in table.wishes.items() if wish in (Wish.OUT, Wish.SPECTATE)]
    barred = {*map(fold, [*names, *table.former, *unwilling])}
    free = {fold(name): name for name in waiting if fold(name) not in barred}
    entries = [listed.get(fold(name)) or Player.model_construct(name=name) for name in names]
    changes = {
        "players": [Player.model_construct(**dict(entry)) for entry in entries],
        "reserves": [listed.get(key) or Reserve.model_construct(name=free[key]) for key in free],
    }
    return replace(file, settings=settings.model_copy(update=changes))


def fits(file: GameFile, table: Table) -> bool:
    """Whether the file names each slot, by any occupant, and nobody else."""
    slots = {fold(name): slot for name, slot in table.former.items()}
    slots |= {fold(name): slot for slot, name in enumerate(table.names)}
    listed = {slots.get(fold(player.name)) for player in file.settings.players}
    signed = {slots.get(fold(name)) for name in table.wishes}
    return not table.names or (None not in listed and listed | signed >= {*slots.values()})
