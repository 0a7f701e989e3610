"""When a game is dealt, and when its first phase opens."""

from datetime import datetime

from daemon.game.game import Game
from daemon.game.lost_store import refuse_a_second_deal
from daemon.game.takeover import take_over
from daemon.game.telling import tell_hosts
from daemon.storage.letters import LetterKind
from daemon.storage.sources import Source
from engine.commands import BeginGame, CommandRefused, DealRoles, Reason
from engine.events import Stage
from engine.roles.role import Slot


def start_when_due(game: Game, now: datetime) -> None:
    """Deal once the game is full and its time has come. Begin once everyone has their role."""
    if game.stage is Stage.WAITING and _is_full(game) and _is_time_to_deal(game, now):
        deal(game)
    if game.stage is not Stage.DEALING or game.public.phase.paused:
        return
    if any(letter.draft.kind is LetterKind.ROLE for letter in game.outbox.unsent()):
        return
    slots = unconfirmed(game)
    if not slots:
        game.run([BeginGame(now)])
        return
    limit = confirm_by(game)
    if limit and limit <= now:
        tell_hosts(game, f"unconfirmed {limit}", "host.players.unconfirmed", slots=slots)


def start_now(game: Game) -> None:
    """Carry out a host's "start": deal, or stop waiting for confirmations."""
    if game.stage is Stage.WAITING:
        if not _is_full(game):
            raise CommandRefused(Reason.NOT_ENOUGH_PLAYERS)
        deal(game)
    elif unconfirmed(game):
        game.run([BeginGame(game.now())])
    else:
        raise CommandRefused(Reason.ALREADY_STARTED)


def awaits_start(game: Game) -> bool:
    """Return whether nothing is dealt until a host writes "start"."""
    if game.stage is not Stage.WAITING:
        return False
    start = game.settings.start
    return start == "manual" or (start is None and game.is_draft)


def start_time(game: Game) -> datetime | None:
    """Return the time that the game file sets for the deal, if it sets one."""
    start = game.settings.start
    return game.settings.zoned(start) if isinstance(start, datetime) else None


def unconfirmed(game: Game) -> list[Slot]:
    """Return the slots whose confirmation the first phase waits for."""
    if not game.rules.confirm or game.stage is not Stage.DEALING:
        return []
    return [slot for slot in game.public.living if slot not in game.public.confirmed]


def confirm_by(game: Game) -> datetime | None:
    """Return when the hosts hear who has not confirmed.

    The time runs from the latest role message, which may be a replacement's.
    """
    if not game.rules.confirm or not unconfirmed(game):
        return None
    return game.outbox.last_tried(LetterKind.ROLE) + game.rules.confirm


def _is_full(game: Game) -> bool:
    return len(game.player_names) == game.seat_count


def _is_time_to_deal(game: Game, now: datetime) -> bool:
    if awaits_start(game):
        return False
    time = start_time(game)
    return time is None or time <= now


def deal(game: Game) -> None:
    """Deal the roles now, or take over the game that the file describes."""
    if not game.forum.has_threads:
        for mail in Source.inbox(game.store, game.forum.account).messages():
            refuse_a_second_deal(game, mail)
    lineup = game.file.lineup
    numbers = tuple(player.number for player in game.settings.players)
    seed = game.seed or game.new_seed()
    dealing = DealRoles(
        seed, game.player_names, lineup.pins, lineup.setup, lineup.factions, numbers
    )
    if game.settings.takeover:
        take_over(game, dealing)
    else:
        game.run([dealing])
