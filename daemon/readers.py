"""A game's parsers, which know its names, its words and its hosts' aliases."""

from collections.abc import Mapping

from daemon.catalogue import VERBS
from daemon.game import Game
from engine.roles import Slot
from parsing.names import Names, Seat
from parsing.private import PrivateReader
from parsing.spelling import fold
from parsing.votes import VoteReader


class Readers:
    def __init__(self, game: Game, aliases: Mapping[str, Slot]) -> None:
        settings, self.aliases = game.file.settings, dict(aliases)
        players = sorted(settings.players, key=lambda player: game.slots[fold(player.name)])
        seats = [
            Seat(player.name, [*player.aliases, *(one for one in aliases if aliases[one] == slot)])
            for slot, player in enumerate(players)
        ]
        words = settings.words.vocabulary
        self.names = Names(seats, [host.name for host in settings.hosts], words)
        self.votes = VoteReader(self.names, settings.day.votes, words)
        self.private = PrivateReader(self.names, VERBS)
