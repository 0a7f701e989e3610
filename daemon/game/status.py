"""Where a game stands, as the JSON of `mafiad status`. Spoilers are left out unless asked for."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from daemon.game import previews, starting, stoppages
from daemon.game.alerts import FAULT, OVERDUE
from daemon.game.game import Game
from daemon.game.telling import describe_letter
from daemon.outbound.log_lines import action_words, choice_name
from daemon.outbound.plain_text import explain, role_title
from daemon.storage.outbox import PRIVATE_TROUBLE
from daemon.storage.sources import Source
from engine.ballots.spec import MAIN, Venue
from engine.commands import SignupChoice
from engine.disclosure.characters import character_of
from engine.events import Stage
from engine.state.phase_state import Phase
from engine.voting.holds import awaited_voters


def utc_text(time: datetime | None) -> str | None:
    """Return a time as the JSON output writes it."""
    return f"{time.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if time else None


def status_of(game: Game, spoilers: bool) -> dict[str, Any]:
    """Return the status. Its keys are released, so none may change."""
    public, phase = game.public, game.public.phase
    names = public.names or game.player_names
    ballots = _votes_by_ballot(phase, names, spoilers)
    status = {
        "phase": _phase_title(phase),
        "twilight": phase.stage is Stage.TWILIGHT,
        "held": _is_held(phase, spoilers),
        "paused": bool(phase.paused),
        "deadline": utc_text(phase.deadline),
        "alive": [name for slot, name in enumerate(names) if slot not in public.flips],
        "dead": [names[slot] for slot in public.flips],
        "votes": ballots.pop(MAIN, {}),
        "ballots": ballots,
        "winners": [names[slot] for slot in public.winners],
        "away": {names[slot]: utc_text(end) for slot, end in public.away_at(game.now()).items()},
        "prods": {names[slot]: count for slot, count in game.state.prod_clock.prods.items()},
        "reserves": list(game.reserve_names),
        "spectators": [
            name
            for name, choice in public.signup_choices.items()
            if choice is SignupChoice.SPECTATE
        ],
        "channels": _channels(game),
        "unknown_posts": [
            post | {"time": utc_text(post["time"])} for post in stoppages.unknown_posts(game)
        ],
        "awaiting": [
            *stoppages.awaiting(game),
            *_unsent_letters(game, spoilers),
            *_stoppages(game, spoilers),
            *_awaited_people(game, spoilers),
        ],
    }
    if spoilers:
        status |= _secrets(game, names)
    return status


def _phase_title(phase: Phase) -> str:
    if phase.stage in (Stage.DAY, Stage.NIGHT):
        return phase.name
    if phase.stage is Stage.TWILIGHT:
        return f"day {phase.number}"
    return str(phase.stage)


def _votes_by_ballot(
    phase: Phase, names: Sequence[str], spoilers: bool
) -> dict[str, dict[str, str]]:
    return {
        key: {names[slot]: choice_name(choice, names) for slot, choice in ballot.votes.items()}
        for key, ballot in phase.ballots.items()
        if spoilers or ballot.venue is Venue.THREAD
    }


def _is_held(phase: Phase, spoilers: bool) -> bool:
    """A room's hold is its own secret."""
    if not phase.hold:
        return False
    return spoilers or phase.audience_of(phase.hold) is None


def _secrets(game: Game, names: Sequence[str]) -> dict[str, Any]:
    state, night = game.state, previews.tonight(game)
    cast = {
        names[slot]: character_of(state, game.rules.theme, slot).name
        for slot in range(len(state.roles))
    }
    return {
        "roles": {
            names[slot]: role_title(role.words)
            for slot, role in enumerate(state.roles)
            if role.words
        },
        "characters": {name: character for name, character in cast.items() if character},
        "kills": [names[slot] for slot in state.kills],
        "messages": [[names[one.to[0]], one.text] for one in state.passed_on],
        "actions": [action_words(action, names) for action in state.orders],
        "preview": explain(night, names) if night else [],
    }


def _channels(game: Game) -> dict[str, dict[str, str | None]]:
    """Return how far each channel has been read, and its error if it is failing."""
    channels = {}
    for route in game.file.routes:
        sources = [Source.inbox(game.store, route.account)]
        if route is game.forum:
            sources += [game.thread, *game.side_threads]
        times = [source.as_of for source in sources if source.as_of]
        errors = [source.error for source in sources if source.error]
        channels[route.place.name] = {
            "read": utc_text(min(times, default=None)),
            "error": errors[0] if errors else None,
        }
    return channels


def _unsent_letters(game: Game, spoilers: bool) -> Iterator[str]:
    failed = [letter for letter in game.outbox.unsent() if letter.error]
    shown = [letter for letter in failed if spoilers or not letter.is_spoiler]
    for letter in shown:
        yield f"{describe_letter(game, letter)} has not been sent yet: {letter.error}"
    if len(shown) < len(failed):
        yield PRIVATE_TROUBLE


def _stoppages(game: Game, spoilers: bool) -> Iterator[str]:
    phase, now = game.public.phase, game.now()
    if phase.closes and phase.closes + OVERDUE < now and not game.unknown_posts.exist:
        yield "the deadline has passed; mafiad must be running and able to read every channel"
    # That there is such an action is a spoiler, until it visibly holds the night up.
    if game.state.unruled_orders and (spoilers or (phase.closes and phase.closes < now)):
        yield "a night action needs a host's ruling"
    if game.told.has(FAULT):
        yield "an error in mafiad is blocking the game; the log has the cause"
    if phase.paused:
        yield 'the game is paused until a host writes "resume"'


def _awaited_people(game: Game, spoilers: bool) -> Iterator[str]:
    public, phase, names = game.public, game.public.phase, game.public.names
    if idle := [names[slot] for slot in public.living if slot in game.state.prod_clock.inactive]:
        yield f"still inactive after prods: {', '.join(idle)}"
    if slots := starting.unconfirmed(game):
        yield f"still to confirm their role: {', '.join(names[slot] for slot in slots)}"
    if game.rules.assists and phase.stage is Stage.NIGHT:
        yield 'the night lasts until a host writes "start day"'
    if phase.awaits_approval and not game.rules.approve:
        yield 'a hammer from before the takeover is waiting for a host to write "approve"'
    elif phase.awaits_approval:
        yield 'the result is waiting for a host to read its preview and write "approve"'
    elif phase.hold and _is_held(phase, spoilers):
        ballot = phase.ballots[phase.hold.ballot]
        entries = [ballot.entries[index] for index in awaited_voters(phase).values()]
        votes = [f"{names[entry.voter]}'s in post {entry.post.number}" for entry in entries]
        yield f"the day's outcome is held because of an unclear vote: {', '.join(votes)}"
    free_seats = game.seat_count - len(game.player_names)
    if free_seats > 0:
        yield f"sign-ups are open, with {free_seats} of {game.seat_count} seats free"
    if starting.awaits_start(game):
        yield 'the game begins when a host writes "start"'
