"""Who plays now: the game file's players, as sign-ups and replacements have changed them."""

from collections.abc import Iterable
from dataclasses import replace

from daemon.config.game_file import GameFile
from daemon.config.occupants import slots_by_name
from daemon.config.people import Player, Reserve
from engine.commands import SignupChoice
from engine.state.public_state import PublicState
from parsing.names.spelling import fold


def listed_entries(file: GameFile) -> dict[str, Reserve]:
    """Return the file's players and reserves, by folded name."""
    settings = file.settings
    return {fold(entry.name): entry for entry in [*settings.reserves, *settings.players]}


def as_seated(file: GameFile, public: PublicState) -> GameFile:
    """Return the file as if it listed today's players, in slot order, and the reserves left."""
    settings = file.settings
    queue = _without_repeats(
        [*(player.name for player in settings.players), *_signed(public, SignupChoice.IN)]
    )
    seated = public.names or queue[: len(file.lineup.pins)]

    willing = [
        *(reserve.name for reserve in settings.reserves),
        *queue,
        *_signed(public, SignupChoice.REPLACE),
    ]
    unwilling = [*_signed(public, SignupChoice.OUT), *_signed(public, SignupChoice.SPECTATE)]
    heads = [head.name for player in settings.players for head in player.accounts]
    barred = {fold(name) for name in [*seated, *heads, *public.former, *unwilling]}
    waiting = _without_repeats(name for name in willing if fold(name) not in barred)

    # `model_construct` skips validation: a name from the site need not pass the file's checks.
    listed = listed_entries(file)
    players = [
        Player.model_construct(**dict(listed.get(fold(name), {"name": name}))) for name in seated
    ]
    reserves = [listed.get(fold(name)) or Reserve.model_construct(name=name) for name in waiting]
    changed = settings.model_copy(update={"players": players, "reserves": reserves})
    return replace(file, settings=changed)


def names_the_same_players(file: GameFile, public: PublicState) -> bool:
    """Return whether the file names each slot, by any of its occupants, and nobody else.

    A slot that was filled by a sign-up, or that a host added, need not be named.
    """
    if not public.names:
        return True
    slots = slots_by_name(public.names, public.former)
    listed = {slots.get(fold(player.name)) for player in file.settings.players}
    signed = {slots.get(fold(name)) for name in public.signup_choices}
    return None not in listed and set(slots.values()) <= listed | signed | public.added


def _signed(public: PublicState, choice: SignupChoice) -> list[str]:
    return [name for name, theirs in public.signup_choices.items() if theirs is choice]


def _without_repeats(names: Iterable[str]) -> list[str]:
    return list({fold(name): name for name in names}.values())
