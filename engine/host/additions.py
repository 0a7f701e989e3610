"""What a host adds to a game that is under way: a player, or an ability."""

from collections.abc import Iterator
from dataclasses import replace

from engine import commands as cmd
from engine import events as ev
from engine.commands import CommandRefused, Reason
from engine.disclosure import reveals, role_cards
from engine.events import Event
from engine.host.modkills import join_ballots, refuse_outside_play
from engine.links import needs_link
from engine.roles.abilities import Ability
from engine.roles.primitives import Trait
from engine.roles.role import UNKNOWN_ROLE, Role
from engine.rules import Cycle, Rules
from engine.state.game_state import GameState
from engine.wins.endings import check_wins


def add_player(state: GameState, rules: Rules, command: cmd.AddPlayer) -> Iterator[Event]:
    """Seat a new slot, send it its role, and tell its team and its chats."""
    phase = state.public.phase
    if rules.cycle is Cycle.NONARY:  # its doors go by the nine numbers
        raise CommandRefused(Reason.NOT_IN_999)
    refuse_outside_play(phase)
    if needs_link(command.role):
        raise CommandRefused(Reason.ROLE_NEEDS_DEAL)
    slot = len(state.roles)
    cards = role_cards.CardSnapshot((*state.roles, UNKNOWN_ROLE), dict(state.public.flips))
    yield ev.RoleAdded(command.role)
    yield ev.PlayerAdded(slot, command.name, command.time)
    if phase.ballots:
        yield from join_ballots(state, slot, command.time)
    yield from check_wins(state, rules)
    if rules.assists or state.over:
        return
    if command.role.has(Trait.CONFIRMED):
        yield ev.NewsAnnounced((reveals.confirmation(state.roles, slot),))
    yield role_cards.role_card(state, rules, slot)
    yield from role_cards.starting_knowledge(state, slot)
    for card in role_cards.send_changed(state, rules, cards):
        if isinstance(card, ev.RoleCardSent) and slot not in card.to:
            yield card


def give_ability(state: GameState, rules: Rules, command: cmd.GiveAbility) -> Iterator[Event]:
    """Add abilities to a living slot's role. One that it has already gains the shots."""
    slot = command.slot
    if not state.public.in_play(slot):
        raise CommandRefused(Reason.PLAYER_DEAD)
    for gift in command.abilities:
        _refuse_if_useless(state.roles[slot], rules, gift)
    cards = role_cards.snapshot(state)
    for gift in command.abilities:
        role = state.roles[slot]
        if _namesake(role, gift):
            yield ev.AbilityGiven((slot,), gift, extra_shots=gift.shots or 0)
        else:
            yield ev.RoleChanged(slot, replace(role, own_abilities=(*role.own_abilities, gift)))
            yield ev.AbilityGiven((slot,), gift)
    yield from role_cards.send_changed(state, rules, cards)


def _refuse_if_useless(role: Role, rules: Rules, gift: Ability) -> None:
    is_dormant = role.has(Trait.BACKUP) or role.has(Trait.UNAWARE)
    needs_a_night = not role.has(Trait.DAY, gift) and not role.waits_for_death(gift)
    if is_dormant or (rules.nightless and needs_a_night):
        raise CommandRefused(Reason.COULD_NOT_USE)
    # An order could reach only one of two abilities with the same word.
    if held := _namesake(role, gift):
        is_more_shots = held.shots and gift.shots and replace(held, shots=gift.shots) == gift
        if not is_more_shots:
            raise CommandRefused(Reason.HAS_ABILITY, gift.word)


def _namesake(role: Role, gift: Ability) -> Ability | None:
    return next((ability for ability in role.abilities if ability.word == gift.word), None)
