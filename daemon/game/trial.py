"""Try commands on a copy of a game, to learn what they would do."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy

from daemon.game.game import Game, fresh_seed
from daemon.storage.letters import Envelope
from daemon.storage.outbox import Outbox
from engine.commands import Command
from engine.decide import decide
from engine.events import Event


class TrialGame(Game):
    """A copy of a game, whose events are not journalled, logged or sent."""

    def __init__(self, game: Game) -> None:
        vars(self).update(vars(game))
        self.state = deepcopy(game.state)
        self.outbox = Outbox(game.store, game.id)
        self.new_seed = fresh_seed

    def run(self, commands: Iterable[Command], reply: Envelope | None = None) -> list[Event]:
        """Put commands to the engine, and return their events."""
        events = [event for one in commands for event in decide(self.state, self.rules, one)]
        self._reseat()
        return events


@contextmanager
def trial_of(game: Game) -> Iterator[TrialGame]:
    """Give a copy of the game. Whatever is written to the store meanwhile is taken back."""
    with game.store.trial():
        yield TrialGame(game)
