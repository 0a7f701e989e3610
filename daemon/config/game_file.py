"""A game file, read and checked as a whole."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from daemon.config import consistency, variants
from daemon.config.channels import KINDS, Route, read_route, section_for
from daemon.config.channels.place import Place
from daemon.config.languages import LanguageFolder, find_language
from daemon.config.lineup import Lineup, read_lineup
from daemon.config.people import Member
from daemon.config.rules import read_rules
from daemon.config.sections import validate, where_key_belongs
from daemon.config.settings import Settings
from daemon.config.side_threads import SideThread, ThreadKind
from daemon.config.themes import WrittenTheme, read_theme
from daemon.config.toml_file import read_toml
from daemon.errors import InputError
from engine.roles.primitives import Effect
from engine.rules import Rules
from parsing.names.spelling import fold
from parsing.vocabulary import Vocabulary


@dataclass(frozen=True)
class GameFile:
    """A game file that has passed every check, with its roles and channels worked out."""

    path: Path
    id: str
    settings: Settings
    lineup: Lineup
    forum: Route  # the first channel, which carries the public game; it may be e-mail
    mail: Route | None  # a second channel, for those who take private messages by e-mail
    theme: WrittenTheme
    language: LanguageFolder

    @property
    def routes(self) -> list[Route]:
        """Return the game's one or two channels."""
        if self.mail:
            return [self.forum, self.mail]
        return [self.forum]

    @property
    def page(self) -> Path | None:
        """Return the file in which the daemon keeps the game's report, if there is one."""
        if not self.settings.page:
            return None
        return Path(os.path.realpath(self.path.parent / self.settings.page))

    @cached_property
    def rules(self) -> Rules:
        """Return the rules that the engine plays this game by."""
        return read_rules(self.settings, self.lineup, as_guest=self.forum.only_reads)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """Return the words that this game's players vote with, and the rest of their language."""
        return self.settings.words.vocabulary_in(self.language.words)

    @cached_property
    def chat_threads(self) -> dict[str, str]:
        """Return the id of each chat's private thread, by the chat's name."""
        return {
            name: self.forum.section.private_thread_id(chat.thread)
            for name, chat in self.settings.chats.items()
            if chat.thread
        }

    @cached_property
    def private_threads(self) -> list[SideThread]:
        """Return the chats' threads, and then the rooms'."""
        threads = [
            SideThread(ThreadKind.CHAT, name, thread_id)
            for name, thread_id in self.chat_threads.items()
        ]
        for address in self.settings.rooms:
            thread_id = self.forum.section.private_thread_id(address)
            threads.append(SideThread(ThreadKind.ROOM, address, thread_id))
        return threads

    @cached_property
    def members(self) -> dict[str, Member]:
        """Return the hosts and players by folded name.

        A host who plays is one member. A hydra is none, and each of its heads is one.
        """
        everyone = [*self.settings.hosts, *self.settings.playing]
        # Of two entries for one person the later wins, so those with an address go last.
        everyone.sort(key=lambda member: bool(member.email))
        return {fold(member.name): member for member in everyone}

    @cached_property
    def hosts(self) -> list[str]:
        """Return the hosts' folded names."""
        return list(dict.fromkeys(fold(host.name) for host in self.settings.hosts))

    @property
    def needs_non_playing_host(self) -> bool:
        """Tell whether the game needs a host who does not play, to rule on secret matters."""
        if self.settings.approve:
            return True
        for role in self.lineup.roles:
            if any(Effect.MANUAL in ability.effects for ability in role.own_abilities):
                return True
        return False

    def is_host(self, name: str) -> bool:
        """Tell whether the file lists this name as a host."""
        return fold(name) in self.hosts

    def is_player(self, name: str) -> bool:
        """Tell whether the file lists this name as a player, or as a hydra's head."""
        return any(fold(person.name) == fold(name) for person in self.settings.playing)

    def private_route(self, name: str) -> Route:
        """Return the channel that a member's private messages go by."""
        member = self.members.get(fold(name))
        if self.mail and member and member.email:
            return self.mail
        return self.forum

    def can_write_to(self, name: str) -> bool:
        """Tell whether a private message can reach a member. A guest has only mail for that."""
        return not self.private_route(name).only_reads

    def handles(self, route: Route) -> dict[str, str]:
        """Return each member's account name or address on a channel, by folded name."""
        if route.has_accounts:
            return {key: member.name for key, member in self.members.items()}
        return {key: member.email for key, member in self.members.items() if member.email}


def load(path: Path) -> GameFile:
    """Read and check a game file, or raise an InputError that says what is wrong with it."""
    return from_keys(read_toml(path), path)


def from_keys(keys: dict[str, Any], path: Path) -> GameFile:
    """Check the keys of a game file, as if they had been read from `path`."""
    settings = validate(Settings, keys, path, find_key=_find_key)
    game_id = settings.id or path.stem
    lineup = read_lineup(settings, path)
    settings = variants.with_defaults(settings, lineup)
    routes = _read_routes(settings, path, game_id)
    if problems := list(consistency.problems(settings, lineup, routes)):
        raise InputError("\n".join(f"{path}: {problem}" for problem in problems))
    mail = routes[1] if len(routes) > 1 else None
    theme = read_theme(settings, lineup, path)
    language = find_language(settings.language, path.parent, f"{path}: language")
    return GameFile(path, game_id, settings, lineup, routes[0], mail, theme, language)


def _read_routes(settings: Settings, path: Path, game_id: str) -> list[Route]:
    tables = {Place(path, game_id, name): table for name, table in settings.channels.items()}
    # A key that is written below a channel's heading lands in that channel's table.
    for place, table in tables.items():
        for key in table:
            if where := where_key_belongs(Settings, key):
                raise place.error(key, f"this key belongs {where}")
    return [read_route(place, table) for place, table in tables.items()]


def _find_key(key: str) -> str:
    """Say where a misplaced key belongs, which may be in a channel's table."""
    if where := where_key_belongs(Settings, key):
        return where
    if any(key in section_for(kind).model_fields for kind in KINDS):
        return "under a channel's heading, such as [channels.forum]"
    return ""
