"""`mafiad check`: try a game file, its templates and its channels, and post nothing."""

from collections.abc import Iterator
from contextlib import closing
from difflib import get_close_matches
from itertools import chain
from pathlib import Path

from adapters.channel import Batch, ChannelError, Finding, KnowsItsMarkup, Severity
from adapters.clock import SystemClock
from adapters.markup.form import Kind
from adapters.markup.reading import read_markup, shown_text
from daemon.cli.role_readings import role_readings
from daemon.config.channels import Route
from daemon.config.game_file import GameFile, load
from daemon.errors import InputError
from daemon.game import starting
from daemon.game.contacts import update_contacts
from daemon.game.game import Game
from daemon.game.lost_store import refuse_a_second_deal
from daemon.outbound.translation_gaps import gaps_in
from daemon.outbound.translations import Translation
from daemon.outbound.wording import Wording
from daemon.rehearsal.screen import show_text
from daemon.rehearsal.template_trial import quiet, try_templates
from daemon.rehearsal.theme_preview import left_out_by_templates, previews
from daemon.reload.markup_warnings import lost_formatting
from daemon.reload.warnings import warnings_about
from daemon.service.locked_keys import check_locked_keys
from daemon.service.members import find_members
from daemon.service.phones import Phone, fetch_heartbeat, phones_of
from daemon.service.rights import check_rights
from daemon.storage import inbox
from daemon.storage.file import store_path
from daemon.storage.people import People
from daemon.storage.store import Store
from engine.events import Stage
from engine.state.public_state import PublicState
from parsing.message import Person


def check_game(
    path: Path, offline: bool, state: Path | None, test_alerts: bool, spoilers: bool = False
) -> None:
    """Print what was found, and raise an `InputError` with all of the errors."""
    if offline and test_alerts:
        raise InputError("--test-alerts contacts the alerts' addresses, so leave out --offline")
    file = load(path)
    if spoilers:
        for heading, text in previews(file):
            show_text(heading, read_markup(text))
    errors = []
    findings = _findings(file, offline, state, spoilers)
    if not offline:
        findings = chain(findings, _try_alerts(file, test_alerts))
    for finding in findings:
        if finding.severity is Severity.ERROR:
            errors.append(f"{path}: {finding.text}")
        else:
            print(f"{finding.severity.value}: {finding.text}")
    if errors:
        raise InputError("\n".join(errors))
    print("The file is valid. No site was contacted." if offline else f"Ready: mafiad run {path}")


def _findings(
    file: GameFile, offline: bool, state: Path | None, spoilers: bool
) -> Iterator[Finding]:
    roles = file.lineup.setup.name if file.lineup.setup else "roles from the file"
    if file.settings.assists:
        roles = "no roles, as an assistant"
    summary = f"{file.settings.name}: {len(file.settings.players)} players, {roles}"
    yield Finding(Severity.OK, summary)
    yield from role_readings(file, spoilers)
    yield from (Finding(Severity.WARNING, warning) for warning in warnings_about(file))
    yield from _try_language(file)
    yield from _try_templates(file)
    yield from _try_theme(file)
    with closing(Store.copy_of(store_path(state, file.path))) as store:
        game = Game(file, store, SystemClock())
        check_locked_keys(game, file)
        if offline:
            for route in file.routes:
                yield from _try_markup(file, route, route.section.MARKUP)
            return
        for route in file.routes:
            try:
                yield from _try_channel(game, route)
            except ChannelError as error:
                yield Finding(Severity.ERROR, f"channels.{route.place.name}: {error}")
            except InputError as error:
                yield Finding(Severity.ERROR, str(error).removeprefix(f"{file.path}: "))


def _try_language(file: GameFile) -> Iterator[Finding]:
    translation = Translation(file.language)
    if translation.faults:
        raise InputError("\n".join(translation.faults))
    gaps = gaps_in(translation)
    yield from (Finding(Severity.WARNING, f"language: {gap}") for gap in gaps)
    if not gaps and not translation.language.is_english:
        text = f"the players' messages are all in {translation.language.name}"
        yield Finding(Severity.OK, f"language: {text}")


def _try_templates(file: GameFile) -> Iterator[Finding]:
    if not (own := Wording(file).overrides):
        return
    if own.faults:
        raise InputError("\n".join(own.faults))
    yield from (Finding(Severity.WARNING, warning) for warning in own.warnings)
    faults, untried = try_templates(file.path)
    yield from (Finding(Severity.ERROR, fault) for fault in faults)
    if not faults and (tried := sorted(own.templates - untried)):
        yield Finding(Severity.OK, f"templates: a rehearsal filled in {', '.join(tried)}")
    if untried:
        text = "only the syntax was checked, because a rehearsal did not reach"
        yield Finding(Severity.WARNING, f"templates: {text} {', '.join(sorted(untried))}")


def _try_theme(file: GameFile) -> Iterator[Finding]:
    """Only count what there is, since whoever checks the file may be going to play."""
    characters = file.theme.characters
    counts = {
        "characters": len({one.name for one in characters if one.name}),
        "cards": len({one.card for one in characters if one.card}),
        "pieces of flavour": len(file.theme.flavour_texts),
    }
    if found := ", ".join(f"{things}: {count}" for things, count in counts.items() if count):
        yield Finding(Severity.OK, f"the theme was read ({found}); --spoilers shows it")
    if characters:
        yield from (Finding(Severity.WARNING, warning) for warning in left_out_by_templates(file))


def _try_markup(file: GameFile, route: Route, has: frozenset[Kind]) -> Iterator[Finding]:
    own = Wording(file).overrides
    for warning in lost_formatting(file, own.texts if own else {}, has):
        yield Finding(Severity.WARNING, f"channels.{route.place.name}: {warning}")


def _try_alerts(file: GameFile, send: bool) -> Iterator[Finding]:
    table = file.settings.alerts
    try:
        phones = phones_of(file)
        heartbeat = table.heartbeat(file.path) if table.has_heartbeat else ""
    except InputError as error:
        yield Finding(Severity.ERROR, str(error).removeprefix(f"{file.path}: "))
        return
    if send and not phones and not heartbeat:
        yield Finding(Severity.ERROR, "alerts: there is no [alerts] table to test")
    elif send:
        yield from _test_alerts(file, phones, heartbeat)
    elif phones or heartbeat:
        yield Finding(Severity.OK, "alerts: the addresses are valid; --test-alerts tries them")


def _test_alerts(file: GameFile, phones: list[Phone], heartbeat: str) -> Iterator[Finding]:
    text = Wording(file).say("host.phones.test", PublicState())
    for phone in phones:
        if phone.send(file.settings.name, text):
            yield Finding(Severity.OK, f"alerts: {phone.name} took a test message")
        else:
            yield Finding(Severity.ERROR, f"alerts.url: {phone.name} did not take a test message")
    if not heartbeat:
        return
    if why := fetch_heartbeat(heartbeat):
        yield Finding(Severity.ERROR, f"alerts.heartbeat: the address was not fetched: {why}")
    else:
        yield Finding(Severity.OK, "alerts: the heartbeat's address was fetched")


def _try_channel(game: Game, route: Route) -> Iterator[Finding]:
    with closing(route.connect(game.clock)) as channel:
        rights = check_rights(game.file, route, channel)
        yield from rights
        if any(finding.severity is Severity.ERROR for finding in rights):
            return
        has = route.section.MARKUP
        if route is game.forum and isinstance(channel, KnowsItsMarkup):
            has = channel.kinds_of_markup(game.thread_id)
        yield from _try_markup(game.file, route, has)
        contacts = People(game.store, route.account).of_game(game.id)
        known = {member: contact.person for member, contact in contacts.items()}
        people, errors = find_members(game.file, route, channel, known)
    yield from errors
    if route.only_reads:
        yield from _try_as_guest(game, people)
        return
    if not errors:
        text = f"everyone in the file ({len(people)}) can be sent messages"
        yield Finding(Severity.OK, f"channels.{route.place.name}: {text}")
    if route is game.forum and game.stage is Stage.WAITING:
        if game.settings.takeover:
            yield _try_takeover(game, people, _whole_thread(game))
        else:
            _look_for_an_earlier_deal(game)


def _whole_thread(game: Game) -> Batch:
    with closing(game.forum.connect(game.clock, read_only=True)) as channel:
        return channel.read_thread(game.thread_id, "", None, False)


def _try_as_guest(game: Game, people: dict[str, Person]) -> Iterator[Finding]:
    """A guest cannot look a name up, so a wrong one shows only by its having no posts."""
    if game.stage is not Stage.WAITING:
        return
    batch = _whole_thread(game)
    authors = {post.author.id: post.author.name for post in batch.messages}
    members = {person.id for person in people.values()}
    others = [name for author, name in authors.items() if author not in members]
    unseen = []
    for person in people.values():
        if person.id not in authors:
            alike = get_close_matches(person.name, others, n=1)
            unseen.append(f'{person.name} (but "{alike[0]}" has)' if alike else person.name)
    if unseen:
        text = "these have not posted, so check that they are spelt as on the site"
        yield Finding(Severity.WARNING, f"players: {text}: {', '.join(unseen)}")
    if game.settings.takeover:
        yield _try_takeover(game, people, batch)


def _try_takeover(game: Game, people: dict[str, Person], batch: Batch) -> Finding:
    """Take the game over in the store's copy, and show the count that it would go on from."""
    with quiet(), game.transaction():
        game.accounts.remember(people)
        update_contacts(game)
        game.note_read(batch.as_of, game.clock.now())
        for message in batch.messages:
            game.thread.keep(message, game=None)
        for received in list(inbox.unhandled(game.store, game.id)):  # left by a run that stopped
            inbox.mark_handled(game.store, received)
        starting.deal(game)
    count = shown_text(game.wording.say("thread.takeover.standing", game.public))
    return Finding(
        Severity.OK, f"takeover: {game.public.phase.name} would go on from this\n\n{count}\n"
    )


def _look_for_an_earlier_deal(game: Game) -> None:
    with closing(game.forum.connect(game.clock, read_only=True)) as channel:
        if game.forum.has_threads:
            batch = channel.read_thread(game.thread_id, "", None, False)
        else:
            batch = channel.read_inbox("")
    for message in batch.messages:
        refuse_a_second_deal(game, message)
