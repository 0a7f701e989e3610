"""Role cards: what a player is told of their role, team and chats, and when they are told again."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from engine import events as ev
from engine.chance import shuffled
from engine.disclosure.chats import chats_of, members
from engine.events import Event
from engine.roles.factions import Alignment
from engine.roles.primitives import HIDDEN, Effect, Trait
from engine.roles.role import DEAD_CHAT, Role, Slot
from engine.rules import Rules
from engine.state.game_state import GameState


def role_card(state: GameState, rules: Rules, slot: Slot, changed: bool = False) -> ev.RoleCardSent:
    """Return a slot's role card as things stand."""
    role = as_on_its_card(state.roles[slot])
    if slot in state.public.flips:
        # The dead learn nothing new, such as who has been recruited since.
        return ev.RoleCardSent((slot,), role, team=(), chats=(), changed=changed)
    team = tuple((mate, _as_team_sees(state.roles[mate])) for mate in _known_mates(state, slot))
    chats = tuple(_chat_group(state, rules, name) for name in chats_of(state, rules, slot))
    return ev.RoleCardSent((slot,), role, team, chats, changed)


def _chat_group(state: GameState, rules: Rules, name: str) -> ev.ChatGroup:
    if name == DEAD_CHAT:  # a list of its members would give away a resurrector, or another medium
        return ev.ChatGroup(name, (), rules.chat(name))
    return ev.ChatGroup(name, members(state, rules, name), rules.chat(name))


def as_on_its_card(true_role: Role) -> Role:
    """Return a role without its hidden traits, even those that a host has put on one ability."""
    role = true_role.as_told
    abilities = tuple(
        replace(ability, traits=tuple(trait for trait in ability.traits if trait not in HIDDEN))
        for ability in role.own_abilities
    )
    if abilities == role.own_abilities:
        return role  # a copy would lose what the role has cached
    return replace(role, own_abilities=abilities)


def _known_mates(state: GameState, slot: Slot) -> list[Slot]:
    """List the teammates whom a player knows. An estranged one knows them without being known."""
    role = state.roles[slot]
    faction = role.team or role.faction
    if not faction.united:
        return []
    return [
        mate
        for mate, its_role in enumerate(state.roles)
        if mate != slot and its_role.team == faction
    ]


def _as_team_sees(role: Role) -> tuple[str, ...]:
    if role.cover:
        return (role.cover.name, "goon")
    return role.as_told.words


def starting_knowledge(state: GameState, slot: Slot) -> Iterator[Event]:
    """Name a town player to one who peeks, or who is informed and has no fact from the host."""
    role = state.roles[slot]
    if not (role.has(Trait.PEEKING) or (role.has(Trait.INFORMED) and not role.fact)):
        return
    town = [
        other
        for other, its_role in enumerate(state.roles)
        if other != slot and its_role.alignment is Alignment.TOWN
    ]
    if town:
        named = shuffled(town, state.seed, f"peek {slot}")[0]
        yield ev.TargetNotified((slot,), Effect.VOUCH, named, "town")


class CardSnapshot(NamedTuple):
    """All that role cards follow from, as it was before some change."""

    roles: tuple[Role, ...]
    flips: dict[Slot, ev.PlayerFlipped]


def snapshot(state: GameState) -> CardSnapshot:
    """Remember the role cards as they stand, for a later `send_changed`."""
    return CardSnapshot(state.roles, dict(state.public.flips))


def send_changed(state: GameState, rules: Rules, before: CardSnapshot) -> Iterator[Event]:
    """Send a new card to each living player whose role, team or chats have gained something."""
    if rules.assists:
        return
    # A death alone gives the living nothing, and cards are slow to make.
    if state.roles == before.roles and before.flips.keys() <= state.public.flips.keys():
        return
    old_state = replace(state, roles=before.roles, public=replace(state.public, flips=before.flips))
    for slot in state.public.living:
        card = role_card(state, rules, slot, changed=True)
        was_revived = slot in before.flips
        if was_revived or _facts(card) - _facts(role_card(old_state, rules, slot)):
            yield card


def _facts(card: ev.RoleCardSent) -> set[object]:
    """Return what a card tells its player: the role, each teammate, and each chat's members."""
    facts: set[object] = {card.role}
    facts.update(mate for mate, _ in card.team)
    for chat in card.chats:
        facts.update((chat.name, member) for member in chat.members)
    return facts
