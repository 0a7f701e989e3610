"""Every step from one phase to the next: deal, day, twilight, night, day, and so to the ending."""

from collections.abc import Iterator
from datetime import datetime

from engine import aftermath, reveal
from engine import events as ev
from engine.actions import drop_void_orders
from engine.ballot import MAIN, Sway
from engine.briefings import first_secrets, role_card
from engine.chance import digest
from engine.commands import Deal
from engine.events import Event, Stage
from engine.legality import tonights_actions
from engine.primitives import Effect, Trait
from engine.rules import Rules, Start
from engine.setups import deal
from engine.state import State


def deal_roles(state: State, rules: Rules, command: Deal) -> Iterator[Event]:
    setup, roles = command.setup, tuple(deal(command.setup, command.pins, command.seed))
    poster = setup.poster if setup else None
    yield ev.Roster(command.names, poster, digest(command.seed), any(command.pins))
    yield ev.Casting(command.seed, roles, command.factions)
    for slot in state.table.living:
        yield role_card(state, rules, slot)
        yield from first_secrets(state, slot)


def begin(state: State, rules: Rules, time: datetime) -> Iterator[Event]:
    if rules.start is Start.DAY:
        yield from _daybreak(state, rules, time)
    else:
        yield ev.PhaseStart(Stage.NIGHT, 0, time)
    known = [slot for slot, role in enumerate(state.roles) if role.has(Trait.CONFIRMED)]
    if known:
        yield ev.News(tuple(reveal.confirmation(state.roles, slot) for slot in known))


def end_phase(state: State, rules: Rules, time: datetime) -> Iterator[Event]:
    match state.table.phase.stage:
        case Stage.DAY:
            yield from _end_day(state, rules, time)
        case Stage.TWILIGHT:
            yield from _nightfall(state, rules, time)
        case Stage.NIGHT if not state.unruled:
            yield from _end_night(state, rules, time)


def _daybreak(state: State, rules: Rules, time: datetime) -> Iterator[Event]:
    silenced = {one.targets[0] for one in aftermath.lingering(state, Effect.SILENCE)}
    silenced &= set(state.table.living)
    sway, number = aftermath.sway(state), state.table.phase.number + 1
    yield ev.PhaseStart(Stage.DAY, number, time, rules.method, tuple(sorted(silenced)))
    if sway != Sway():
        yield ev.Swaying(MAIN, sway)


def _end_day(state: State, rules: Rules, time: datetime) -> Iterator[Event]:
    day = state.table.phase
    yield ev.Dusk(time, day.ballots[MAIN].outcome(state.seed, f"tie {day.number}"))
    if short := state.table.short_of(rules.least_posts, time):
        yield ev.Shortfall(day.number, tuple(short.items()))
    if rules.twilight:
        yield from drop_void_orders(state, time)
        yield ev.PhaseStart(Stage.TWILIGHT, day.number, time)
    else:
        yield from _nightfall(state, rules, time)


def _nightfall(state: State, rules: Rules, time: datetime) -> Iterator[Event]:
    number, dusk, cards = state.table.phase.number, state.table.dusk, aftermath.cards(state, rules)
    assert dusk
    pardoned = [one.targets[0] for one in aftermath.for_today(state, Effect.PARDON)]
    false = {one.targets[0]: one.text for one in aftermath.for_today(state, Effect.FALSE_FLIP)}
    dead = []
    for slot in (one for one in dusk.outcome.eliminated if not state.table.in_play(one)):
        if slot in state.table.flips:  # modkilled in the twilight
            continue
        if slot in pardoned or state.in_force(slot).has(Trait.UNLYNCHABLE):
            yield ev.Reprieve(slot)
        else:
            dead.append(slot)
            yield reveal.flip(state, rules.reveal, slot, Stage.DAY, false.get(slot, ""))
    yield from aftermath.bequeath(state, dead)
    yield from aftermath.check_wins(state, rules, dead)
    if state.over:
        return
    yield from drop_void_orders(state, time)
    if rules.nightless:
        yield from _daybreak(state, rules, time)
    else:
        yield ev.PhaseStart(Stage.NIGHT, number, time)
    yield from aftermath.fresh_cards(state, rules, cards)


def _end_night(state: State, rules: Rules, time: datetime) -> Iterator[Event]:
    number, cards = state.table.phase.number, aftermath.cards(state, rules)
    night = aftermath.work_out(state, rules, tonights_actions(state, rules))
    yield ev.Resolution(Stage.NIGHT, number, night)
    yield ev.Dawn(night.deaths)
    yield from aftermath.carry_out(state, rules, night, Stage.NIGHT)
    yield from aftermath.check_wins(state, rules)
    if not state.over:
        yield from _daybreak(state, rules, time)
        yield from aftermath.tell(state, state.history[-1])
        yield from aftermath.fresh_cards(state, rules, cards)
