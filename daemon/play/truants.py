"""What becomes of a player whom prods have not brought back, and who was not modkilled."""

from contextlib import suppress
from datetime import datetime

from daemon.play.doorman import Doorman
from daemon.play.game import Game
from engine.commands import Objection
from engine.prods import few_are_silent
from engine.rules import Sanction


def deal_with_truants(game: Game, doorman: Doorman, now: datetime) -> None:
    activity = game.state.activity
    slots = [slot for slot in game.table.living if slot in activity.truants]
    replacing = game.rules.prods.then is Sanction.REPLACE and few_are_silent(game.state)
    for slot in () if game.state.over else slots:
        name, unanswered = game.table.names[slot], slot in activity.prodded
        topic = f"truant {slot} {activity.since.get(slot)}"
        if game.has_told(topic):
            continue
        if replacing and not doorman.knows(""):
            return
        with suppress(Objection):
            if replacing:
                doorman.replace(slot, "", now)
        game.tell_hosts(topic, "truant", who=name, slot=slot, unanswered=unanswered)
