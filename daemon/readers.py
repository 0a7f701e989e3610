"""A game's parsers, which know its names, its words and its hosts' aliases."""

from collections.abc import Mapping
from contextlib import suppress

from daemon.catalogue import MODIFIERS, STANDARD, STANDARD_ABILITIES
from daemon.game import Game
from daemon.mistakes import closest
from engine.primitives import Effect
from engine.roles import Role, Slot
from parsing.names import Names, Seat
from parsing.private import PrivateReader
from parsing.spelling import fold
from parsing.votes import VoteReader

# Everyone's message is read with these and their own role's words, and never with another's.
ANYONE = Role(STANDARD.factions["town"], "anyone", own=tuple(STANDARD_ABILITIES))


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

    def private(self, role: Role) -> PrivateReader:
        return private_reader(self.names, role)


def private_reader(names: Names, role: Role = ANYONE) -> PrivateReader:
    verbs = {
        word: known.takes(ability)
        for known in (ANYONE, role.as_told)
        for word in {word for one in known.abilities for word in one.words}
        if (ability := known.ability_called(word))
    }
    disguises = any(Effect.FALSE_FLIP in ability.effects for ability in role.own)
    chats = [*role.chats, *([role.team.name] if role.team else [])]
    return PrivateReader(names, verbs, _whole_role if disguises else _role_word, chats)


def _role_word(text: str) -> str:
    """A word that we do not bundle is kept, since a refusal would say that it is not in play."""
    words = [one for one in STANDARD.words_of(text) if one not in (*STANDARD.factions, *MODIFIERS)]
    word = "-".join(words)
    return closest(word, STANDARD.roles, 0.8) or word


def _whole_role(text: str) -> str:
    with suppress(ValueError):
        return " ".join(STANDARD.read(text).words)
    return ""
