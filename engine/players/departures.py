"""What follows when players leave the game in the middle of a phase.

`engine.host.modkills` says when a host's modkill is refused.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime

from engine import events as ev
from engine.actions.early_dawn import end_night_if_ready
from engine.actions.orders import drop_void_orders
from engine.aftermath import further_deaths, role_changes
from engine.ballots.readings import Doubt, Unclear
from engine.ballots.spec import SECRET
from engine.disclosure import reveals, role_cards
from engine.events import Event, Stage
from engine.phases import nonary
from engine.posts import PostRef
from engine.roles.role import Slot
from engine.rules import Rules
from engine.state.game_state import GameState
from engine.voting import holds
from engine.wins.endings import check_wins


def remove_players(
    state: GameState, rules: Rules, modkills: Sequence[ev.PlayerModkilled], time: datetime
) -> Iterator[Event]:
    """Carry out modkills all at once, so that their order decides no win."""
    deaths: list[Event] = []
    for modkill in modkills:
        deaths += [modkill, reveals.flip(state, rules.reveal, modkill.slot, Stage.MODKILL)]
    yield from take_out(state, rules, deaths, time)


def take_out(
    state: GameState, rules: Rules, deaths: Sequence[Event], time: datetime
) -> Iterator[Event]:
    """Announce some deaths, and then bring the roles, orders and votes into line with them."""
    cards = role_cards.snapshot(state)
    living_before = state.public.living
    dead = [death.slot for death in deaths if isinstance(death, ev.PlayerFlipped)]
    modkilled = [death.slot for death in deaths if isinstance(death, ev.PlayerModkilled)]
    others = further_deaths.taken_along(state, dead, modkilled)
    yield from deaths
    for slot in others:
        yield reveals.flip(state, rules.reveal, slot, Stage.MIDDAY)
    yield from role_changes.after_deaths(state, [*dead, *others])
    yield from check_wins(state, rules)
    if state.over:
        return
    yield from role_cards.send_changed(state, rules, cards)
    yield from drop_void_orders(state, time)
    yield from drop_votes(state, rules, living_before, time)
    yield from end_night_if_ready(state, rules, time)


def drop_votes(
    state: GameState, rules: Rules, living_before: Sequence[Slot], time: datetime
) -> Iterator[Event]:
    """Drop the votes by and on those who have just left. The smaller majority may be a hammer."""
    phase = state.public.phase
    gone = tuple(slot for slot in living_before if slot in state.public.flips)
    if not phase.ballots or not gone:
        return
    secret_votes = {}
    if SECRET in phase.ballots:
        secret_votes = dict(phase.ballots[SECRET].votes)
    yield ev.VotersLeft(gone, phase.post_at(time))
    # No tally shows a secret vote, so its voter must be told that it has been dropped.
    for voter, choice in secret_votes.items():
        if choice in gone and voter not in gone:
            dropped = Unclear("", (choice,), doubt=Doubt.DEAD)
            yield ev.VoteQuestioned(SECRET, voter, dropped, PostRef(time))
    yield from nonary.restart_door_vote(state, rules, time)
    yield from holds.review(state, rules)
