"""Carry out a host's command, and answer it."""

from collections.abc import Callable

from daemon.game import Game
from daemon.logs import log
from daemon.outbox import Envelope, Kind
from daemon.readers import ANYONE, Readers
from engine.aftermath import work_out
from engine.commands import Act, Adjudicate
from engine.events import Stage
from engine.legality import tonights_actions
from engine.night.model import Action, Night
from engine.primitives import Effect
from parsing.hosts import Garbled, Preview, Rule, Ruling, Start
from parsing.message import Run


def preview(game: Game) -> Night | None:
    """Tonight, if it ended now."""
    if not game.table.night_since or game.stage is not Stage.NIGHT:
        return None
    return work_out(game.state, game.rules, tonights_actions(game.state, game.rules))


def obey(
    game: Game, readers: Readers, deal: Callable[[], None], ruling: Ruling, reply: Envelope
) -> None:
    """A command in the thread is answered in private only if it fails."""
    secret = isinstance(ruling, Preview | Rule)
    if secret and reply.recipient in game.slots:
        done = False  # even "done" would be a spoiler
    elif isinstance(ruling, Preview):
        if done := bool(night := preview(game)):
            game.tell(Kind.HOSTS, "preview", reply, night=night)
            return
    elif isinstance(ruling, Rule):
        action = _ruled_action(game, readers, ruling)
        done = bool(action and game.run([Adjudicate(action)]))
    elif isinstance(ruling, Start):
        if done := game.stage is Stage.WAITING:
            deal()
    else:
        done = not isinstance(ruling, Garbled) and bool(game.run([ruling]))
    if not secret:
        outcome = "done" if done else "it does not apply"
        log.info("%s: %s ruled %s: %s", game.id, reply.recipient, type(ruling).__name__, outcome)
    if reply.answers or not done:
        game.tell(Kind.HOSTS, "ruling", reply, done=done, ruling=ruling)


def _ruled_action(game: Game, readers: Readers, rule: Rule) -> Action | None:
    orders = [
        one for one in game.state.orders if one.actor == rule.slot and one.does(Effect.MANUAL)
    ]
    first, _, rest = rule.words.partition(" ")
    if orders and first.lower() in ("say", "nothing", "none"):
        return Action(rule.slot, orders[0].ability, text=rest.strip() * (first.lower() == "say"))
    for act in readers.private(ANYONE).read([Run(rule.words)], rule.slot, game.now()):
        if isinstance(act, Act) and (ability := ANYONE.ability_called(act.word)):
            slots = tuple(
                one for one in act.targets if one in game.table.living and isinstance(one, int)
            )
            if len(slots) + bool(act.text) == len(ANYONE.takes(ability)):
                return Action(rule.slot, ability, slots, act.text)
    return None
