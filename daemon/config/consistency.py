"""Check that a game file's keys fit together. A file with a problem here is refused."""

from collections.abc import Iterator

from daemon.config import by_hand, guests, hydras, links, quiet_hosts, variants
from daemon.config.channels import Route
from daemon.config.lineup import Lineup
from daemon.config.settings import Settings
from daemon.errors import suggestion
from engine.roles.abilities import Ability
from engine.roles.factions import Alignment
from engine.roles.primitives import NEED_A_NIGHT, Effect, Trait
from engine.roles.role import DEAD_CHAT, UNKNOWN_ROLE, Role
from engine.rules import ChatHours, FirstPhase
from engine.setups import seatings
from engine.wins.goals import winners
from parsing.names.spelling import fold
from parsing.votes.reader import Markup

MASON_ROLES = ("mason", "mason-recruiter", "masoniser")


def problems(settings: Settings, lineup: Lineup, routes: list[Route]) -> Iterator[str]:
    """Yield a line for each problem, which names the key and the fix."""
    yield from _name_problems(settings)
    yield from hydras.problems(settings)
    yield from quiet_hosts.problems(settings)
    yield from _shared_address_problems(settings)
    yield from _option_problems(settings)
    yield from by_hand.assistant_problems(settings)
    yield from by_hand.takeover_problems(settings, lineup)
    if lineup.pins and not settings.assists:
        yield from _seat_problems(settings, lineup)
        yield from _role_problems(settings, lineup.roles)
        yield from links.problems(settings, lineup)
        yield from _chat_problems(settings, lineup)
    yield from variants.problems(settings, lineup)
    yield from _channel_problems(settings, routes)
    yield from guests.problems(settings, routes)


def hosts_play(settings: Settings) -> list[bool]:
    """Tell, for each host, whether they are also a player."""
    players = {fold(player.name) for player in settings.players}
    return [fold(host.name) in players for host in settings.hosts]


def _name_problems(settings: Settings) -> Iterator[str]:
    players = {}
    for player in settings.players:
        if fold(player.name) in players:
            yield f'players: two players are called "{player.name}"; remove or rename one'
        players[fold(player.name)] = player.name
    owners = {fold(host.name): host.name for host in settings.hosts} | players
    owners |= {fold(head.name): one.name for one in settings.players for head in one.accounts}
    for person in [*settings.players, *settings.reserves]:
        for alias in person.aliases:
            owner = owners.setdefault(fold(alias), person.name)
            if owner != person.name:
                yield f'players: the alias "{alias}" fits both {person.name} and {owner}; remove it'


def _shared_address_problems(settings: Settings) -> Iterator[str]:
    owners: dict[str, str] = {}
    for person in settings.everyone:
        if not person.email:
            continue
        owner = owners.setdefault(person.email, person.name)
        if fold(owner) != fold(person.name):
            yield f"players: {owner} and {person.name} share the email {person.email}; change one"


def _option_problems(settings: Settings) -> Iterator[str]:
    if not settings.players and not settings.signups:
        yield "players: this key is missing; list them, or set signups = true"
    if settings.signups and not settings.setup and not settings.assists:
        yield 'signups: sign-ups need a setup; add one, such as setup = "matrix6"'
    if settings.approve and all(hosts_play(settings)):
        yield "approve: a preview is a spoiler, so it needs a host who does not play; add one"
    hosts = {fold(host.name) for host in settings.hosts}
    for reserve in settings.reserves:
        if fold(reserve.name) in hosts:
            yield f'reserves: "{reserve.name}" is a host, and may learn the roles; remove them'


def _seat_problems(settings: Settings, lineup: Lineup) -> Iterator[str]:
    """Check that the players fill the seats, and that there is a game to play."""
    setup, pins = lineup.setup, lineup.pins
    over_at_once = "the game would be over at once; it needs a hostile minority, such as mafia"
    if not setup:
        roleless = ", ".join(player.name for player in settings.players if not player.role)
        if roleless and settings.takeover:
            return  # which is reported with the takeover
        if roleless:
            yield (
                f'setup: none is given, and no role for {roleless}; add one, such as "matrix6", '
                'or set mode = "assistant" to keep the roles to yourself'
            )
        elif _is_already_won(tuple(role for role in pins if role)):
            yield f"players: {over_at_once}"
    elif len(setup.draws[0]) != len(pins):
        yield (
            f"players: {setup.name} is for {len(setup.draws[0])} players, "
            f"and {len(pins)} are listed; change the list or the setup"
        )
    elif next(seatings(setup, pins), None) is None:
        yield f"players: {setup.name} never deals all the pinned roles together; change a `role`"
    elif any(_is_already_won(draw) for draw in setup.draws):
        yield f"setup: {over_at_once}"


def _is_already_won(draw: tuple[Role, ...]) -> bool:
    everyone = range(len(draw))
    return winners(draw, everyone) is not None


def _role_problems(settings: Settings, roles: set[Role]) -> Iterator[str]:
    """Check that the other keys allow for what the roles can do."""
    held: list[tuple[Role, Ability]] = []
    for role in roles:
        whole = role.with_inheritance
        for ability in whole.abilities:
            held.append((whole, ability))
            held += [(UNKNOWN_ROLE, gift.ability) for gift in ability.gifts]  # anyone may get it

    night_verbs = set()
    misplaced_by_day = set()  # the names of day roles whose ability works only at night
    for role, ability in held:
        if Effect.AIM in ability.effects:
            if (
                len(ability.effects) > 1
                or role.has(Trait.DAY, ability)
                or role.has(Trait.PARTING, ability)
            ):
                yield f'setup: the aim of a {role.name} takes no other effect, "day" or "parting"'
        elif role.has(Trait.PARTING, ability):
            if NEED_A_NIGHT.intersection(ability.effects):
                yield f'setup: what a {role.name} does needs a night; remove "parting"'
        elif role.has(Trait.DAY, ability):
            if NEED_A_NIGHT.intersection(ability.effects):
                misplaced_by_day.add(role.name or ability.word)
        elif {Effect.COPY, Effect.ACTIVATE}.isdisjoint(ability.effects):
            night_verbs.add(ability.verb)

    if settings.night.order and (missing := night_verbs - set(settings.night.ordering.verbs)):
        yield f"night.order: it leaves out {', '.join(sorted(missing))}; add them to the order"
    acts_before_the_game = any(role.has(Trait.PRE_GAME, ability) for role, ability in held)
    if acts_before_the_game and settings.first is FirstPhase.DAY:
        yield 'first: a role here acts before Day 1; set first = "quiet-night" or "night"'
    for name in misplaced_by_day:
        yield f'setup: what a {name} does needs a night; remove "day"'
    masons = [role for role in roles if {role.name, *role.modifiers}.intersection(MASON_ROLES)]
    if any(role.alignment is not Alignment.TOWN for role in masons):
        yield 'setup: masons are confirmed town; for any other side, use "neighbour"'
    if all(hosts_play(settings)) and any(Effect.MANUAL in ability.effects for _, ability in held):
        yield "hosts: a manual ability needs a host who does not play; add one"


def _chat_problems(settings: Settings, lineup: Lineup) -> Iterator[str]:
    chats = {DEAD_CHAT, *links.chats_of_lovers(lineup)}
    for role in lineup.roles:
        chats.update(role.chats, role.backup.chats if role.backup else ())
        if role.team:
            chats.add(role.team.name)
    dead = settings.chats.get(DEAD_CHAT)
    is_out_of_reach = dead and (dead.thread or dead.open is ChatHours.NEVER)
    if is_out_of_reach and any(DEAD_CHAT in role.chats for role in lineup.roles):
        yield 'chats.dead: a medium needs the bot to relay this chat; remove `thread` or "never"'
    for name in settings.chats.keys() - chats:
        yield f"chats.{name}: no role is in such a chat; {suggestion(name, sorted(chats))}"


def _channel_problems(settings: Settings, routes: list[Route]) -> Iterator[str]:
    if not routes:
        yield 'channels: none is given; add a table such as [channels.forum] with kind = "phpbb"'
        return
    main = routes[0]
    is_forum_then_mail = len(routes) == 2 and main.has_threads and not routes[1].has_threads
    if len(routes) > 1 and not is_forum_then_mail:
        yield "channels: a game can have one forum, one e-mail channel, or a forum and then e-mail"
        return
    if not main.has_threads:
        yield from _mail_only_problems(settings)
    yield from _private_thread_problems(settings, main)
    bot = main.section.bot_name()
    for key, members in (
        ("hosts", settings.hosts),
        ("players", [*settings.players, *settings.playing]),
    ):
        if any(fold(member.name) == fold(bot) for member in members):
            yield f'{key}: "{bot}" is the name of the bot itself; give it its own account'


def _mail_only_problems(settings: Settings) -> Iterator[str]:
    reachable = {fold(person.name) for person in settings.everyone if person.email}
    unreachable = [
        person.name for person in settings.everyone if fold(person.name) not in reachable
    ]
    if unreachable:
        names = ", ".join(unreachable)
        yield f"players: in an e-mail-only game, everyone needs an `email`; add one for {names}"
    if settings.day.votes is not Markup.PLAIN:
        yield 'day.votes: mail has no bold or vote tag; set it to "plain"'
    if settings.signups:
        yield "signups: this needs a forum as the first channel; remove it"
    if settings.takeover:
        yield "takeover: this needs a forum as the first channel; remove it"
    if settings.day.new_thread:
        yield "day.new_thread: this needs a forum as the first channel; remove it"


def _private_thread_problems(settings: Settings, route: Route) -> Iterator[str]:
    addresses = [
        (f"chats.{name}.thread", chat.thread)
        for name, chat in settings.chats.items()
        if chat.thread
    ]
    addresses += [("rooms", address) for address in settings.rooms]
    for key, address in addresses:
        try:
            route.section.private_thread_id(address)
        except ValueError as error:
            yield f"{key}: {error}"
