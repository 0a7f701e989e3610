"""A game file, read and checked as a whole."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from daemon import casting as roles
from daemon import variants
from daemon.balance import warnings as design
from daemon.channels import Route, read_route
from daemon.channels.table import Place
from daemon.mistakes import Mistake
from daemon.settings import Day, Member, Night, Settings
from daemon.tables import BELONGS_AT_THE_TOP, read_toml, validate
from engine.primitives import Effect
from engine.rules import Chat, Cycle, Detail, Rules, Sanction, usual_hours
from parsing.spelling import fold, outline
from parsing.votes import Markup

ROOM = "room "  # no chat's name has a space


@dataclass(frozen=True)
class GameFile:
    path: Path
    id: str
    settings: Settings
    casting: roles.Casting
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

    def warnings(self) -> Iterator[str]:
        settings = self.settings
        addressed = any(member.email for member in self.members.values())
        if addressed and not self.routes[-1].is_mail:
            yield "channels: there is no e-mail channel, so every `email` goes unused"
        if addressed and self.forum.table.kind == "reddit":
            yield "players: Reddit's policy is reported to forbid linking a name to an `email`"
        if any(player.name == "Player 1" for player in settings.players):
            yield "players: these are still the names from `mafiad init`; put in the real ones"
        outlines: dict[str, str] = {}
        for name in (one.name for one in self.members.values()):
            if (twin := outlines.setdefault(outline(name), name)) != name:
                yield f'players: "{twin}" and "{name}" look alike; give each an alias for votes'
        yield from design.warnings(settings, self.casting)
        if settings.prods.then is Sanction.REPLACE and not (settings.reserves or settings.signups):
            yield "prods.then: there are no `reserves`, so the hosts will be told instead"
        if any(player.role for player in settings.players) and any(
            self.is_host(player.name) for player in settings.players
        ):
            yield "players: a host is playing, and can read the pinned roles in this file"


def load(path: Path) -> GameFile:
    return from_keys(read_toml(path), path)


def from_keys(keys: dict[str, Any], path: Path) -> GameFile:
    settings = validate(Settings, keys, path)
    game = settings.id or path.stem
    cast = roles.read_casting(settings, path)
    settings = variants.with_defaults(settings, cast)
    for name, table in settings.channels.items():
        for key in table.keys() & Settings.model_fields.keys():
            raise Place(path, game, name).mistake(key, BELONGS_AT_THE_TOP)
    routes = [read_route(Place(path, game, name), one) for name, one in settings.channels.items()]
    faults = [
        *_name_faults(settings),
        *_option_faults(settings),
        *roles.faults(settings, cast),
        *variants.faults(settings, cast),
        *_channel_faults(settings, routes),
    ]
    if faults:
        raise Mistake("\n".join(f"{path}: {fault}" for fault in faults))
    return GameFile(path, game, settings, cast, routes[0], routes[1] if routes[1:] else None)


def _name_faults(settings: Settings) -> Iterator[str]:
    owners = {}
    for player in settings.players:
        if fold(player.name) in owners:
            yield f'players: two players are called "{player.name}"; remove or rename one'
        owners[fold(player.name)] = player.name
    owners = {fold(host.name): host.name for host in settings.hosts} | owners
    for entry in [*settings.players, *settings.reserves]:
        for alias in entry.aliases:
            if (owner := owners.setdefault(fold(alias), entry.name)) != entry.name:
                yield f'players: the alias "{alias}" fits both {entry.name} and {owner}; remove it'
    addressees: dict[str, str] = {}
    for one in [*settings.hosts, *settings.players, *settings.reserves]:
        if one.email and fold(other := addressees.setdefault(one.email, one.name)) != fold(
            one.name
        ):
            yield f"players: {other} and {one.name} share the email {one.email}; change one"


def _option_faults(settings: Settings) -> Iterator[str]:
    hosts, day = {fold(host.name) for host in settings.hosts}, settings.day
    if not settings.players and not settings.signups:
        yield "players: this key is missing; list them, or set signups = true"
    if settings.signups and not settings.setup:
        yield 'signups: they need a setup to fill; add one, such as setup = "matrix6"'
    if settings.approve and hosts <= {fold(player.name) for player in settings.players}:
        yield "approve: a preview is a spoiler, so it needs a host who does not play; add one"
    for reserve in (one for one in settings.reserves if fold(one.name) in hosts):
        yield f'reserves: "{reserve.name}" is a host, and may come to know the roles; remove them'
    if day.most_posts and day.least_posts > day.most_posts:
        yield "day.least_posts: it is more than most_posts; lower it"


def _channel_faults(settings: Settings, routes: list[Route]) -> Iterator[str]:
    if not routes:
        yield 'channels: there is none; add a table such as [channels.forum] with kind = "phpbb"'
    elif routes[2:] or any(routes[0].is_mail or not route.is_mail for route in routes[1:]):
        yield "channels: a game takes one forum, one e-mail channel, or a forum and then e-mail"
    else:
        yield from _mail_faults(settings) if routes[0].is_mail else ()
        threads = [(f"chats.{name}.thread", chat.thread) for name, chat in settings.chats.items()]
        for key, address in [*threads, *(("rooms", one) for one in settings.rooms)]:
            try:
                if address or key == "rooms":
                    routes[0].table.other_thread(address)
            except ValueError as error:
                yield f"{key}: {error}"
        bot = routes[0].table.own_name()
        for key, members in (("hosts", settings.hosts), ("players", settings.players)):
            if any(fold(member.name) == fold(bot) for member in members):
                yield f'{key}: "{bot}" is the name of the bot itself; give it its own account'


def _mail_faults(settings: Settings) -> Iterator[str]:
    everyone = [*settings.hosts, *settings.players, *settings.reserves]
    reached = {fold(one.name) for one in everyone if one.email}
    if bare := [one.name for one in everyone if fold(one.name) not in reached]:
        yield f"players: by e-mail alone, everyone needs an `email`; add one for {', '.join(bare)}"
    if settings.day.votes is not Markup.PLAIN:
        yield 'day.votes: mail has no bold or vote tag; set it to "plain"'
    for key, wanted in {
        "signups": settings.signups,
        "day.new_thread": settings.day.new_thread,
    }.items():
        if wanted:
            yield f"{key}: this needs a forum as the first channel; remove it"
