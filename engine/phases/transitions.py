"""Every step from one phase to the next, from the deal to the ending.

    WAITING --> DEALING --> DAY --> TWILIGHT --> NIGHT
                             ^                     |
                             +---------------------+

A day's end announces the vote; nightfall flips whoever was eliminated; a night's end resolves its
actions. Any death can end the game, whose stage is then OVER.

If whoever was eliminated has a parting ability, such as a vengeful shot, a twilight for it comes
between the flip and the rest of nightfall (`engine.players.parting`).

A vote that leaves eliminations undecided, by a hammer or a tie, is followed by its flips and then
by another DAY with the same number (day_ballots.py).

Twilight is skipped unless the rules have one, and night is skipped in a nightless game. A game may
begin with Night 0. In a Unicycle game the day takes actions too, and they are resolved right after
its elimination. In 999 Mafia, nonary.py chooses each next phase. An assistant takes the same steps
with blank roles, so that its nights have no actions and its flips no words.

A new phase has no deadline until its opening post is out (`engine.timing.deadlines`). It comes back
here, to `end_phase`, once `engine.voting.holds` has found nothing to hold it for.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from engine import events as ev
from engine.actions import resolution
from engine.actions.orders import drop_void_orders
from engine.aftermath import further_deaths, lasting_effects, results, role_changes, vote_modifiers
from engine.ballots.ballot import NO_MODIFIERS
from engine.ballots.outcomes import Outcome, outcome_of
from engine.ballots.spec import REVEAL, BallotSpec
from engine.chance import digest
from engine.commands import DealRoles
from engine.disclosure import characters, chats, reveals, role_cards
from engine.events import Event, Stage
from engine.phases import nonary
from engine.phases.compulsory_votes import give_strikes
from engine.phases.day_ballots import ballots_for_coming_day, ballots_for_further_vote
from engine.roles.primitives import Effect, Trait
from engine.roles.role import UNKNOWN_ROLE, Slot
from engine.rules import Cycle, FirstPhase, Rules
from engine.setups import deal, seats_drawn
from engine.state.game_state import GameState
from engine.state.phase_state import Phase
from engine.wins.endings import check_wins, game_ended


def deal_roles(state: GameState, rules: Rules, command: DealRoles) -> Iterator[Event]:
    """Announce the roster, deal the roles, and send each player their role card."""
    yield from seat_players(rules, command)
    if rules.assists:
        return
    for slot in state.public.living:
        yield role_cards.role_card(state, rules, slot)
        yield from role_cards.starting_knowledge(state, slot)


def seat_players(rules: Rules, command: DealRoles) -> Iterator[Event]:
    """Give each player a slot and a role, and tell them nothing yet."""
    if rules.assists:
        yield ev.RosterAnnounced(command.names, setup=None, seed_hash="", pinned=False)
        yield ev.RolesDealt(command.seed, (UNKNOWN_ROLE,) * len(command.names), factions=())
        return
    roles = deal(command.setup, command.pins, command.seed)
    numbers: tuple[int, ...] = ()
    if rules.cycle is Cycle.NONARY:
        numbers = nonary.deal_numbers(command.numbers, command.seed)
    yield ev.RosterAnnounced(
        command.names,
        setup=command.setup.public if command.setup else None,
        seed_hash=digest(command.seed),
        pinned=any(command.pins),
        numbers=numbers,
    )
    yield ev.RolesDealt(command.seed, tuple(roles), command.factions)
    if command.setup and command.setup.seat_keys:
        seats = seats_drawn(command.setup, command.pins, command.seed)
        yield characters.deal_seats(seats, roles, rules.theme, command.seed)


def begin_game(state: GameState, rules: Rules, time: datetime) -> Iterator[Event]:
    """Start the first phase, and name the players whose side is public from the start."""
    if rules.first is FirstPhase.DAY:
        yield from start_day(state, rules, time)
    else:
        yield ev.PhaseStarted(Stage.NIGHT, 0, time, resolves_actions=True)
    confirmed = [slot for slot, role in enumerate(state.roles) if role.has(Trait.CONFIRMED)]
    if confirmed:
        yield ev.NewsAnnounced(tuple(reveals.confirmation(state.roles, slot) for slot in confirmed))


def end_phase(state: GameState, rules: Rules, time: datetime) -> Iterator[Event]:
    """End the phase and start the next, unless a manual action still waits for a host's ruling."""
    phase = state.public.phase
    if phase.resolves_actions and state.unruled_orders:
        return
    match phase.stage:
        case Stage.DAY:
            yield from end_day(state, rules, time)
        case Stage.TWILIGHT if phase.for_parting:
            yield from end_parting(state, rules, time, role_cards.snapshot(state))
        case Stage.TWILIGHT:
            yield from _nightfall(state, rules, time)
        case Stage.NIGHT:
            yield from _end_night(state, rules, time, role_cards.snapshot(state))


def start_day(state: GameState, rules: Rules, time: datetime) -> Iterator[Event]:
    """Start the next day, with its ballots."""
    if rules.cycle is Cycle.NONARY:
        yield from nonary.start_next_hour(state, rules, time)
        return
    targets = {action.targets[0] for action in lasting_effects.on_coming_day(state, Effect.SILENCE)}
    silenced = tuple(slot for slot in state.public.living if slot in targets)
    ballots = ballots_for_coming_day(state, rules, silenced)
    modifiers = vote_modifiers.for_coming_day(state)
    number = state.public.phase.number + 1
    if rules.cycle is Cycle.UNICYCLE:
        yield ev.PhaseStarted(
            Stage.DAY, number, time, ballots, silenced, unit="cycle", resolves_actions=True
        )
    else:
        yield ev.PhaseStarted(Stage.DAY, number, time, ballots, silenced)
    binding = ballots[0]
    if modifiers != NO_MODIFIERS and not binding.by_king:
        yield ev.VoteModifiersApplied(binding.key, modifiers)


def end_day(
    state: GameState, rules: Rules, time: datetime, ruling: Outcome | None = None
) -> Iterator[Event]:
    """Announce the day's result, which is the vote's unless a host has ruled, and go on."""
    day = state.public.phase
    yield from chats.publish_transcripts(state)
    outcomes = {
        key: ruling or outcome_of(ballot, state.seed, f"tie {day.number}")
        for key, ballot in day.binding.items()
    }
    yield ev.DayEnded(time, outcomes)
    if REVEAL in day.ballots:
        for slot in outcome_of(day.ballots[REVEAL], state.seed, f"reveal {day.number}").eliminated:
            yield ev.SideRevealed(slot, state.roles[slot].faction.name)
    yield from give_strikes(state.public, rules)
    if any(outcome.undecided for outcome in outcomes.values()):
        yield from _nightfall(state, rules, time)  # which goes on to the day's next vote
        return
    today = rules.on_day(day.number)
    if too_few_posts := state.public.short_of_posts(today.least_posts, time):
        yield ev.PostMinimumMissed(day.number, tuple(too_few_posts.items()))
    if today.twilight:
        yield from drop_void_orders(state, time)
        yield ev.PhaseStarted(Stage.TWILIGHT, day.number, time)
    else:
        yield from _nightfall(state, rules, time)


def _nightfall(state: GameState, rules: Rules, time: datetime) -> Iterator[Event]:
    """Carry out the day's elimination, and go on to whatever follows it in this game."""
    cards = role_cards.snapshot(state)
    yield from _eliminate(state, rules)
    if not state.public.parting:
        yield from _after_elimination(state, rules, time, cards)
        return
    if not state.public.phase.resolves_actions:
        yield from drop_void_orders(state, time)
    yield ev.PhaseStarted(Stage.TWILIGHT, state.public.phase.number, time)
    yield from role_cards.send_changed(state, rules, cards)


def end_parting(
    state: GameState, rules: Rules, time: datetime, cards: role_cards.CardSnapshot
) -> Iterator[Event]:
    """End the twilight in which the eliminated may act, and make the check that waited for it."""
    for slot in state.public.parting:
        yield ev.PartingEnded(slot)
    yield from check_wins(state, rules)
    yield from _after_elimination(state, rules, time, cards)


def _after_elimination(
    state: GameState, rules: Rules, time: datetime, cards: role_cards.CardSnapshot
) -> Iterator[Event]:
    if state.over:
        return
    assert state.public.ended_day
    day = state.public.ended_day.phase
    if rules.cycle is Cycle.NONARY and nonary.is_out_of_time(state.public):
        yield ev.TimeRanOut()
        hostile = [slot for slot, role in enumerate(state.roles) if role.goal.hostile]
        yield game_ended(state, hostile)
        return
    if ballots := ballots_for_further_vote(state, rules):
        yield from _start_further_vote(state, day, ballots, time)
        yield from role_cards.send_changed(state, rules, cards)
        return
    if day.resolves_actions:
        yield from _end_night(state, rules, time, cards)
        return
    yield from drop_void_orders(state, time)
    if rules.nightless or rules.cycle is Cycle.NONARY:
        yield from start_day(state, rules, time)
    else:
        yield ev.PhaseStarted(Stage.NIGHT, day.number, time, resolves_actions=True)
    yield from role_cards.send_changed(state, rules, cards)


def _start_further_vote(
    state: GameState, day: Phase, ballots: tuple[BallotSpec, ...], time: datetime
) -> Iterator[Event]:
    if not day.resolves_actions:  # a Unicycle's orders on the eliminated stand, and fail
        yield from drop_void_orders(state, time)
    yield ev.PhaseStarted(
        Stage.DAY, day.number, time, ballots, day.silenced, day.unit, day.resolves_actions
    )


def _eliminate(state: GameState, rules: Rules) -> Iterator[Event]:
    public = state.public
    assert public.dusk
    pardons = lasting_effects.on_todays_elimination(state, Effect.PARDON)
    pardoned = {action.targets[0] for action in pardons}
    false_flips = lasting_effects.on_todays_elimination(state, Effect.FALSE_FLIP)
    false_roles = {action.targets[0]: action.text for action in false_flips}
    # A host may have modkilled one of them in the twilight, and even have revived them since.
    chosen = [slot for slot in public.dusk.outcome.eliminated if slot in public.living]
    chosen = [slot for slot in chosen if slot not in public.spared]
    dead = [
        slot
        for slot in chosen
        if slot not in pardoned and not state.in_force(slot).has(Trait.UNLYNCHABLE)
    ]
    others = further_deaths.taken_by_elimination(state, dead)
    parting = tuple(slot for slot in dead if _can_act_on_parting(state, slot))
    for slot in chosen:
        if slot in dead:
            yield reveals.flip(state, rules.reveal, slot, Stage.DAY, false_roles.get(slot, ""))
        else:
            yield ev.EliminationSurvived(slot)
    if others:
        yield ev.TakenWithElimination(tuple(others))
    for slot in others:
        yield reveals.flip(state, rules.reveal, slot, Stage.MIDDAY)
    yield from role_changes.after_deaths(state, [*dead, *others])
    if parting and public.living:
        yield ev.PartingAwaited(parting)
    yield from check_wins(state, rules, eliminated=dead)


def _can_act_on_parting(state: GameState, slot: Slot) -> bool:
    role = state.roles[slot].when_parting
    return any(
        role.is_scheduled(state.public.phase.number, ability)
        and state.shots_left(slot, ability) != 0
        and not state.is_suspended(slot, ability)
        for ability in role.abilities
    )


def _end_night(
    state: GameState, rules: Rules, time: datetime, cards: role_cards.CardSnapshot
) -> Iterator[Event]:
    night = resolution.resolve_actions(state, rules, resolution.tonights_actions(state, rules))
    resolved = ev.ActionsResolved(Stage.NIGHT, state.public.phase.number, night)
    yield resolved
    # Sorted together, so that nobody can tell a host's kill from a player's.
    deaths = {*night.deaths, *(slot for slot in state.kills if slot in state.public.living)}
    deaths.update(further_deaths.taken_along(state, deaths))
    night = replace(night, deaths=tuple(sorted(deaths)))
    yield ev.NightEnded(night.deaths)
    yield from results.apply_result(state, rules, night, Stage.NIGHT)
    yield from check_wins(state, rules)
    if state.over:
        return
    yield from start_day(state, rules, time)
    yield from results.send_private_results(state, resolved)
    yield from role_cards.send_changed(state, rules, cards)
