"""Players who are past prodding, or have too many strikes: tell the hosts, or replace them."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from daemon.game.game import Game
from daemon.game.replacements import NEXT_RESERVE, AccountLookup, Replacements
from daemon.game.telling import tell_hosts
from engine.commands import CommandRefused
from engine.players.prods import inactive_players
from engine.roles.role import Slot
from engine.rules import Sanction


class Lapse(NamedTuple):
    """A player of whom the hosts must hear, with the notice that tells them."""

    slot: Slot
    replace: bool
    topic: str
    message: str
    facts: dict[str, Any]


def handle_inactive_players(
    game: Game, replacements: Replacements, now: datetime
) -> AccountLookup | None:
    """Deal with each of them once. Return a look-up if a reserve's account is not yet known."""
    for find_lapses in (_past_prodding, _struck_out):
        for lapse in list(find_lapses(game)):
            if game.told.has(lapse.topic):
                continue
            name = game.public.names[lapse.slot]
            if lapse.replace:
                if lookup := replacements.lookup_needed(NEXT_RESERVE):
                    return lookup
                with suppress(CommandRefused):  # with no reserve left, the hosts are only told
                    replacements.replace(lapse.slot, NEXT_RESERVE, now)
            tell_hosts(game, lapse.topic, lapse.message, who=name, slot=lapse.slot, **lapse.facts)
    return None


def _past_prodding(game: Game) -> Iterator[Lapse]:
    for player in inactive_players(game.state, game.rules):
        topic = f"truant {player.slot} {player.since}"
        facts = {"unanswered": player.unanswered}
        yield Lapse(player.slot, player.replace, topic, "host.players.went_inactive", facts)


def _struck_out(game: Game) -> Iterator[Lapse]:
    strikes = game.public.strikes
    for slot, sanction in strikes.out.items():
        if sanction is not Sanction.MODKILL and not game.state.over:
            topic = f"strikes {game.public.names[slot]} {strikes.counts[slot]}"
            facts = {"strikes": strikes.counts[slot]}
            yield Lapse(slot, sanction is Sanction.REPLACE, topic, "host.players.struck_out", facts)
