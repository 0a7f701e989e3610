"""Try a host's templates by rehearsing their game with players who do a little of everything."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path

from daemon.game.game import Game
from daemon.rehearsal.pretend_game import load_for_rehearsal, rehearsing
from daemon.rehearsal.scenes import Saying, Step
from engine.events import Stage
from engine.roles.factions import Alignment
from engine.roles.role import Slot

MOST_STEPS = 300  # enough for a game of twenty; a larger one stops short of its ending


def try_templates(path: Path) -> tuple[list[str], set[str]]:
    """Return what went wrong, and the templates that the rehearsal never came to."""
    file = load_for_rehearsal(path)
    # From Day 1, since a takeover's deadline may be long past.
    file = replace(file, settings=file.settings.model_copy(update={"takeover": None}))
    with quiet(), rehearsing(file, datetime.now(UTC), 1, lambda *_: None) as rehearsal:
        for step in islice(_script(rehearsal.game), MOST_STEPS):
            rehearsal.play(step)
        wording = rehearsal.game.wording
    assert wording.overrides
    faults = [f"templates: {failure.template}: {failure.why}" for failure in wording.failures]
    return list(dict.fromkeys(faults)), wording.overrides.untried


@contextmanager
def quiet() -> Iterator[None]:
    """Keep a game that is only a trial out of the log."""
    logging.disable(logging.WARNING)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def _script(game: Game) -> Iterator[Step]:
    """Yield a whole game. Each step is played before the next is chosen."""
    host = game.settings.hosts[0].name
    for seat in range(len(game.settings.players), game.seat_count):
        yield Saying(f"Newcomer {seat + 1}", "/in")
    while game.stage is not Stage.OVER:
        phase = game.public.phase
        if phase.ballots:
            yield from _day(game, host)
        elif game.stage is Stage.NIGHT and phase.number <= 1:
            yield from _night(game, host)
        if game.public.phase is phase and phase.closes:
            yield max(phase.closes - game.now(), timedelta())
        if game.rules.assists and phase.number > 1:
            yield Saying(host, "call game for town", private=True)
        for command in (
            "approve",
            "start",
            "resume",
            "start day",
        ):  # whichever the game is waiting for
            if game.public.phase is phase:
                yield Saying(host, command, private=True)


def _day(game: Game, host: str) -> Iterator[Step]:
    """Vote out a townie first, so that there is a night, and then the others, for an ending."""
    public = game.public
    phase = public.phase
    town_last = sorted(public.living, key=lambda slot: _is_town(game, slot))
    voters = [public.names[slot] for slot in public.living]
    if phase.number == 1:
        target = public.names[town_last[-1]]
        yield from _first_day(game, host, voters, target)
    else:
        target = public.names[town_last[0]]
    for voter in voters:
        if game.public.phase is phase:
            yield _vote(game, voter, target)


def _first_day(game: Game, host: str, voters: list[str], target: str) -> Iterator[Step]:
    """Cast an unclear vote and a clear one, and give the commoner commands."""
    phase = game.public.phase
    yield _vote(game, voters[0], "qzx qzx")
    yield _vote(game, voters[1], target)
    last_post = phase.last_post.number if phase.last_post else 1
    commands = (
        f"ignore post {last_post}",
        f"alias qzx qzx = {target}",
        f"prod {target}",
        "say Hello",
        "extend 1h",
        "pause",
        "resume",
        "tally",
        "help",
    )
    for command in commands:
        yield Saying(host, command, private=True)
    yield Saying(voters[0], "status", private=True)


def _night(game: Game, host: str) -> Iterator[Step]:
    """Have each ability refused, ordered, withdrawn and ordered again, on the last townie."""
    public = game.public
    townies = [slot for slot in public.living if _is_town(game, slot)]
    for slot in public.living:
        role = game.state.roles[slot]
        others = [townie for townie in townies if townie != slot]
        target = public.names[others[-1] if others else slot]
        messages = []
        if role.team or slot in townies[:1]:
            messages += ["no action", "chat: Hello"]
        for ability in role.abilities:
            order = f"{ability.word} {target}"
            messages += [f"{ability.word} qzx qzy", order, "no action", order]
        for message in messages:
            yield Saying(public.names[slot], message, private=True)
    yield Saying(host, "preview", private=True)


def _vote(game: Game, voter: str, target: str) -> Saying:
    word = game.file.vocabulary.vote[0]
    return Saying(voter, f"**{word}: {target}**")


def _is_town(game: Game, slot: Slot) -> bool:
    return game.state.roles[slot].alignment is Alignment.TOWN
