"""A game file, read and checked as a whole."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from daemon.files import soundness, variants
from daemon.files.casting import Casting, read_casting
from daemon.files.channels import KINDS, Route, read_route, table_for
from daemon.files.channels.table import Place
from daemon.files.settings import Day, Member, Night, Settings
from daemon.files.tables import home_in, read_toml, validate
from daemon.mistakes import Mistake
from engine.primitives import Effect
from engine.rules import Chat, Cycle, Detail, Rules, usual_hours
from parsing.spelling import fold

ROOM = "room "  # no chat's name has a space


@dataclass(frozen=True)
class GameFile:
    path: Path
    id: str
    settings: Settings
    casting: Casting
    forum: Route
    mail: Route | None

    @property
    def routes(self) -> list[Route]:
        return [self.forum, self.mail] if self.mail else [self.forum]

    @cached_property
    def rules(self) -> Rules:
        settings, setup = self.settings, self.casting.setup
        stages: dict[str, Day | Night] = {"day": settings.day, "night": settings.night}
        reveal = settings.reveal.policy
        if settings.ghost_town:
            reveal = replace(reveal, day_flip=Detail.NONE, night_flip=Detail.NONE)
        return Rules(
            day=settings.day.length,
            twilight=settings.day.twilight,
            night=settings.night.length,
            method=replace(settings.day.method, hammers=settings.cycle is not Cycle.UNICYCLE),
            lapse=settings.day.hold,
            tally_posts=settings.tally.posts,
            tally_after=settings.tally.after,
            tally_cooldown=settings.tally.cooldown,
            start=settings.first,
            nightless=bool(setup and setup.nightless),
            ordering=settings.night.ordering,
            reveal=reveal,
            chats={
                name: Chat(chat.open or usual_hours(name, settings.cycle), chat.thread)
                for name, chat in settings.chats.items()
            },
            zone=settings.timezone,
            ends={stage: table.ends for stage, table in stages.items() if table.ends},
            reminders={stage: tuple(table.reminders) for stage, table in stages.items()},
            prods=settings.prods.policy,
            most_posts=settings.day.most_posts,
            least_posts=settings.day.least_posts,
            extension=settings.day.extension,
            extension_requests=settings.day.extension_requests,
            no_contest=settings.day.no_contest,
            early_dawn=settings.night.early,
            approve=settings.approve,
            confirm=settings.confirm,
            cycle=settings.cycle,
            rooms=tuple(settings.rooms),
            private_ballots=settings.day.private,
            ghost_town=settings.ghost_town,
            stalemate=settings.stalemate,
        )

    @cached_property
    def chat_threads(self) -> dict[str, str]:
        """The ids of the private threads, by the chat that each one holds."""
        threads = {name: chat.thread for name, chat in self.settings.chats.items() if chat.thread}
        return {name: self.forum.table.other_thread(one) for name, one in threads.items()}

    @cached_property
    def side_threads(self) -> dict[str, str]:
        """Those, and the rooms' threads, which go by their addresses."""
        rooms = {f"{ROOM}{one}": self.forum.table.other_thread(one) for one in self.settings.rooms}
        return self.chat_threads | rooms

    @cached_property
    def members(self) -> dict[str, Member]:
        """Hosts and players by folded name. A host who plays is one member."""
        everyone = [*self.settings.hosts, *self.settings.players]
        return {fold(one.name): one for one in sorted(everyone, key=lambda one: bool(one.email))}

    @cached_property
    def hosts(self) -> list[str]:
        return list(dict.fromkeys(fold(host.name) for host in self.settings.hosts))

    @property
    def needs_an_onlooker(self) -> bool:
        """A host who does not play, to be sent what only they can settle."""
        effects = {it for role in self.casting.roles for one in role.own for it in one.effects}
        return self.settings.approve or Effect.MANUAL in effects

    def is_host(self, name: str) -> bool:
        return fold(name) in self.hosts

    def is_player(self, name: str) -> bool:
        return any(fold(player.name) == fold(name) for player in self.settings.players)

    def home(self, name: str) -> Route:
        """Where a member's private messages go."""
        member = self.members.get(fold(name))
        return self.mail if self.mail and member and member.email else self.forum

    def handles(self, route: Route) -> dict[str, str]:
        """What each member is called on a channel, by folded name."""
        if route.is_mail:
            return {key: one.email for key, one in self.members.items() if one.email}
        return {key: one.name for key, one in self.members.items()}


def load(path: Path) -> GameFile:
    return from_keys(read_toml(path), path)


def from_keys(keys: dict[str, Any], path: Path) -> GameFile:
    settings = validate(Settings, keys, path, home=_home)
    game = settings.id or path.stem
    cast = read_casting(settings, path)
    settings = variants.with_defaults(settings, cast)
    for name, table in settings.channels.items():
        for key in table:
            if where := home_in(Settings, key):
                raise Place(path, game, name).mistake(key, f"this key belongs {where}")
    routes = [read_route(Place(path, game, name), one) for name, one in settings.channels.items()]
    if faults := list(soundness.faults(settings, cast, routes)):
        raise Mistake("\n".join(f"{path}: {fault}" for fault in faults))
    return GameFile(path, game, settings, cast, routes[0], routes[1] if routes[1:] else None)


def _home(key: str) -> str:
    if where := home_in(Settings, key):
        return where
    of_a_channel = any(key in table_for(kind).model_fields for kind in KINDS)
    return "under a channel's heading, such as [channels.forum]" * of_a_channel
