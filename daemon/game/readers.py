"""A game's parsers, which know its names, its words and its hosts' aliases."""

from collections.abc import Mapping
from functools import cache, partial

from daemon.config.game_file import GameFile
from daemon.game.order_readers import private_reader
from engine.roles.role import Slot
from engine.state.public_state import PublicState
from parsing.english import narration
from parsing.host_commands.reader import HostReader
from parsing.names.lookup import Names, Seat
from parsing.requests.calls import host_call_pattern
from parsing.requests.reader import RequestReader
from parsing.requests.roster import Roster
from parsing.votes.reader import VoteReader


class Readers:
    """The readers of votes, hosts' commands and private messages, for one game as it stands."""

    def __init__(self, file: GameFile, public: PublicState) -> None:
        settings = file.settings
        self.file = file
        self.aliases = dict(public.aliases)
        self.names = _names(file, self.aliases, public.former)
        self.votes = VoteReader(self.names, settings.day.votes, file.vocabulary)
        sides = [faction.name for faction in file.lineup.factions]
        if settings.assists:
            sides += sorted(narration.SIDES)
        self.host = HostReader(self.names, _full_names(file), sides, file.rules.timezone)
        hosts = [host.name for host in settings.hosts]
        hosts.append(file.forum.section.bot_name())
        self.call = host_call_pattern([*hosts, *file.language.words.everywhere.get("mod", ())])
        players = [
            name for player in settings.players for name in (player.name, *player.other_names)
        ]
        roster = Roster([*players, *self.aliases, *public.former], hosts)
        self.requests = RequestReader(roster, file.vocabulary)
        self.private = cache(partial(private_reader, self.names))


def _names(file: GameFile, aliases: Mapping[str, Slot], former: Mapping[str, Slot]) -> Names:
    settings = file.settings
    seats = [
        Seat(player.name, [*player.other_names, *_names_of(slot, aliases)], _names_of(slot, former))
        for slot, player in enumerate(settings.players)
    ]
    return Names(seats, [host.name for host in settings.hosts], file.vocabulary)


def _full_names(file: GameFile) -> Names:
    """A head's name is none of these, or "replace Tam with Zed" would take the whole hydra out."""
    settings = file.settings
    seats = [Seat(player.name, player.aliases) for player in settings.players]
    return Names(seats, [host.name for host in settings.hosts], file.vocabulary)


def _names_of(slot: Slot, names: Mapping[str, Slot]) -> list[str]:
    return [name for name, owner in names.items() if owner == slot]
