"""Find the accounts of a game's hosts, players and reserves, when its file is loaded.

A newcomer whom a host names later is looked up for daemon/game/replacements.py.
"""

from contextlib import suppress

from adapters.channel import Channel, Finding, Severity, SharedName, Unavailable
from adapters.mail import new_secret
from daemon.config.channels import Route
from daemon.config.game_file import GameFile
from daemon.errors import InputError
from daemon.game import hydras
from daemon.game.game import Game
from daemon.game.replacements import drop_letters_to, needs_looking_up
from daemon.logs import log
from daemon.service.rights import check_rights
from daemon.storage.people import Contact, People
from engine.commands import AskAbout, Topic
from engine.events import Stage
from parsing.message import Person
from parsing.names.spelling import fold


def find_members(
    file: GameFile, route: Route, channel: Channel, known: dict[str, Person]
) -> tuple[dict[str, Person], list[Finding]]:
    """Return each member's account, and an error for each who has none of their own.

    Those who are `known` are not looked up again, since an account can be renamed.
    """
    people: dict[str, Person] = {}
    errors = []
    for member, handle in file.handles(route).items():
        key = "players" if file.is_player(member) else "hosts"
        try:
            person = known.get(member) or channel.look_up(handle)
        except SharedName as error:
            errors.append(f"{key}: {error}")
            continue
        if not person:
            errors.append(f'{key}: the site has no account "{handle}"; spell it as the site does')
        elif any(person.id == other.id for other in people.values()):
            errors.append(f'{key}: "{handle}" is the same account as another name; remove one')
        else:
            people[member] = person
    return people, [Finding(Severity.ERROR, error) for error in errors]


def look_up_members(game: Game, route: Route, channel: Channel) -> None:
    """Store the contacts of a game's members on one channel.

    The site is asked without the lock, so the game's other worker may replace someone meanwhile.
    Then the answers are for a roster that has gone, and the site is asked again.
    """
    while not _try_looking_up(game, route, channel):
        pass


def _try_looking_up(game: Game, route: Route, channel: Channel) -> bool:
    with game.store.lock:
        file = game.file
        dealt = game.stage is not Stage.WAITING
        kept = _contacts_to_keep(game, route)
        # Known from the start, so that a reserve who is renamed leaves no role to a namesake.
        reserves = [name for name in game.reserve_names if needs_looking_up(game, name)]

    findings = [] if dealt else check_rights(file, route, channel)
    if passing := [finding.text for finding in findings if finding.may_pass]:
        raise Unavailable(" ".join(passing))
    known = {member: contact.person for member, contact in kept.items()}
    people, errors = find_members(file, route, channel, known)
    _report(game, findings + errors, dealt)
    reserve_accounts = _accounts_of(reserves, channel) if route.has_accounts else {}

    with game.transaction():
        if game.file.handles(route) != file.handles(route):
            return False
        game.accounts.remember(reserve_accounts)
        _store_contacts(game, route, people, kept)
    return True


def _contacts_to_keep(game: Game, route: Route) -> dict[str, Contact]:
    """An account stays a member's for good, and an address while the game file gives it."""
    contacts = People(game.store, route.account).of_game(game.id)
    if route.has_accounts:
        return contacts
    addresses = game.file.handles(route)
    return {
        member: contact
        for member, contact in contacts.items()
        if contact.person.id == addresses.get(member)
    }


def _accounts_of(names: list[str], channel: Channel) -> dict[str, Person]:
    accounts = {}
    for name in names:
        # A reserve who cannot be found is reported when they are needed, and holds up no game.
        with suppress(SharedName):
            if person := channel.look_up(name):
                accounts[fold(name)] = person
    return accounts


def _report(game: Game, findings: list[Finding], dealt: bool) -> None:
    """Before the deal, any error stops the game. After it, the game must go on."""
    path = game.file_as_written.path
    errors = [finding.text for finding in findings if finding.severity is Severity.ERROR]
    if errors and not dealt:
        raise InputError("\n".join(f"{path}: {error}" for error in errors))
    for finding in findings:
        if finding.severity is not Severity.OK:
            log.warning("%s: %s", path, finding.text, extra={"game": game.id})


def _store_contacts(
    game: Game, route: Route, people: dict[str, Person], kept: dict[str, Contact]
) -> None:
    old = [kept[member] for member in people if member in kept]
    new = [
        Contact(game.id, member, person, new_secret() if route.needs_secret else "")
        for member, person in people.items()
        if member not in kept
    ]
    contacts = People(game.store, route.account)
    drop_letters_to(game, contacts.of_game(game.id))
    contacts.replace(game.id, old + new)
    hydras.note_heads(game)
    if route.has_accounts:
        game.accounts.remember(
            {head: people[head] for head in hydras.heads(game) if head in people}
        )
    if game.stage is not Stage.WAITING:
        lacking = [contact.member for contact in new if _lacks_role(game, route, contact.member)]
        slots = sorted({game.slots[member] for member in lacking})
        game.run([AskAbout(slot, Topic.ROLE) for slot in slots])


def _lacks_role(game: Game, route: Route, member: str) -> bool:
    """Return whether a new contact is owed the role: a player's new address, or a new head."""
    if route.needs_secret:
        return member in game.slots  # the role message has the secret that lets them answer
    is_written_to_here = game.file.private_route(member).account == route.account
    return member in hydras.heads(game) and is_written_to_here and not game.rules.assists
