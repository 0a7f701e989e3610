"""Every step from one phase to the next, from the deal to the ending."""

from collections.abc import Iterator
from datetime import datetime

from engine import aftermath, nonary, reveal
from engine import events as ev
from engine.actions import drop_void_orders
from engine.agenda import open_ballots
from engine.ballot import REVEAL, Sway
from engine.briefings import first_secrets, role_card
from engine.chance import digest
from engine.chats import transcripts
from engine.commands import Deal
from engine.events import Event, Stage
from engine.legality import tonights_actions
from engine.outcomes import decide
from engine.primitives import Effect, Trait
from engine.rules import Cycle, Rules, Start
from engine.setups import deal
from engine.state import State


def deal_roles(state: State, rules: Rules, command: Deal) -> Iterator[Event]:
    setup, roles = command.setup, tuple(deal(command.setup, command.pins, command.seed))
    poster = setup.poster if setup else None
    numbers = nonary.numbered(command.numbers, command.seed) if rules.cycle is Cycle.NONARY else ()
    yield ev.Roster(command.names, poster, digest(command.seed), any(command.pins), numbers)
    yield ev.Casting(command.seed, roles, command.factions)
    for slot in state.table.living:
        yield role_card(state, rules, slot)
        yield from first_secrets(state, slot)


def begin(state: State, rules: Rules, time: datetime) -> Iterator[Event]:
    if rules.start is Start.DAY:
        yield from _daybreak(state, rules, time)
    else:
        yield ev.PhaseStart(Stage.NIGHT, 0, time, acting=True)
    known = [slot for slot, role in enumerate(state.roles) if role.has(Trait.CONFIRMED)]
    if known:
        yield ev.News(tuple(reveal.confirmation(state.roles, slot) for slot in known))


def end_phase(state: State, rules: Rules, time: datetime) -> Iterator[Event]:
    phase = state.table.phase
    if phase.acting and state.unruled:
        return
    match phase.stage:
        case Stage.DAY:
            yield from _end_day(state, rules, time)
        case Stage.TWILIGHT:
            yield from _nightfall(state, rules, time)
        case Stage.NIGHT:
            yield from _end_night(state, rules, time, aftermath.cards(state))


def _daybreak(state: State, rules: Rules, time: datetime) -> Iterator[Event]:
    if rules.cycle is Cycle.NONARY:
        yield from nonary.next_hour(state, rules, time)
        return
    gagged = {one.targets[0] for one in aftermath.lingering(state, Effect.SILENCE)}
    silenced = tuple(slot for slot in state.table.living if slot in gagged)
    terms, sway = open_ballots(state, rules, silenced), aftermath.sway(state)
    number, unicycle = state.table.phase.number + 1, rules.cycle is Cycle.UNICYCLE
    yield ev.PhaseStart(Stage.DAY, number, time, terms, silenced, "cycle" * unicycle, unicycle)
    if sway != Sway() and not terms[0].royal:
        yield ev.Swaying(terms[0].key, sway)


def _end_day(state: State, rules: Rules, time: datetime) -> Iterator[Event]:
    day, seed = state.table.phase, state.seed
    yield from transcripts(state)
    yield ev.Dusk(
        time, {key: decide(one, seed, f"tie {day.number}") for key, one in day.binding.items()}
    )
    if REVEAL in day.ballots:
        for slot in decide(day.ballots[REVEAL], seed, f"reveal {day.number}").eliminated:
            yield ev.Unmasking(slot, state.roles[slot].faction.name)
    if short := state.table.short_of(rules.least_posts, time):
        yield ev.Shortfall(day.number, tuple(short.items()))
    if rules.twilight:
        yield from drop_void_orders(state, time)
        yield ev.PhaseStart(Stage.TWILIGHT, day.number, time)
    else:
        yield from _nightfall(state, rules, time)


def _nightfall(state: State, rules: Rules, time: datetime) -> Iterator[Event]:
    phase, cards = state.table.phase, aftermath.cards(state)
    yield from _eliminate(state, rules)
    if not state.over and rules.cycle is Cycle.NONARY and nonary.is_out_of_time(state.table):
        yield ev.Timeout()
        hostile = (slot for slot, role in enumerate(state.roles) if role.goal.hostile)
        yield aftermath.ending(state, tuple(hostile))
    if state.over:
        return
    if phase.acting:
        yield from _end_night(state, rules, time, cards)
        return
    yield from drop_void_orders(state, time)
    if rules.nightless or rules.cycle is Cycle.NONARY:
        yield from _daybreak(state, rules, time)
    else:
        yield ev.PhaseStart(Stage.NIGHT, phase.number, time, acting=True)
    yield from aftermath.fresh_cards(state, rules, cards)


def _eliminate(state: State, rules: Rules) -> Iterator[Event]:
    table = state.table
    assert table.dusk
    pardoned = [one.targets[0] for one in aftermath.for_today(state, Effect.PARDON)]
    false = {one.targets[0]: one.text for one in aftermath.for_today(state, Effect.FALSE_FLIP)}
    dead = []
    for slot in table.dusk.outcome.eliminated:
        if slot in table.flips or slot in table.spared:  # by a host, in the twilight
            continue
        if slot in pardoned or state.in_force(slot).has(Trait.UNLYNCHABLE):
            yield ev.Reprieve(slot)
        else:
            dead.append(slot)
            yield reveal.flip(state, rules.reveal, slot, Stage.DAY, false.get(slot, ""))
    yield from aftermath.bequeath(state, dead)
    yield from aftermath.check_wins(state, rules, dead)


def _end_night(
    state: State, rules: Rules, time: datetime, cards: aftermath.Cards
) -> Iterator[Event]:
    number = state.table.phase.number
    night = aftermath.work_out(state, rules, tonights_actions(state, rules))
    yield ev.Resolution(Stage.NIGHT, number, night)
    yield ev.Dawn(night.deaths)
    yield from aftermath.carry_out(state, rules, night, Stage.NIGHT)
    yield from aftermath.check_wins(state, rules)
    if not state.over:
        yield from _daybreak(state, rules, time)
        yield from aftermath.tell(state, state.history[-1])
        yield from aftermath.fresh_cards(state, rules, cards)
