"""How roles change during a game: by recruitment, by choice, by copying and by inheritance."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine import events as ev
from engine.chance import shuffled
from engine.events import Event, Stage
from engine.night.model import NightResult, StepKind
from engine.roles.abilities import Ability
from engine.roles.factions import Alignment
from engine.roles.primitives import Effect, Trait
from engine.roles.role import MASONS, Role, Slot
from engine.state.game_state import GameState


def after_actions(state: GameState, night: NightResult) -> Iterator[Event]:
    """Make the changes that a night's actions bring."""
    for step in night.steps_of(StepKind.RECRUITED, StepKind.RECLAIMED):
        assert step.slot is not None and step.by is not None
        recruit = state.roles[step.slot].without(Trait.ESTRANGED)
        yield ev.RoleChanged(step.slot, replace(recruit, faction=state.roles[step.by].faction))
    for action in night.done(Effect.CHOOSE):
        chooser = replace(
            state.roles[action.actor], faction=state.factions[action.text], own_abilities=()
        )
        yield ev.RoleChanged(action.actor, chooser)
    for action in night.done(Effect.INVITE):
        yield _join(state, action.targets[0], _chat_to_share(state.roles[action.actor]))
    for step in night.steps_of(StepKind.INDUCTED):
        assert step.slot is not None
        yield _join(state, step.slot, (MASONS,))
    for action in night.done(Effect.GIVE):
        if action.targets[0] not in night.deaths:
            yield from _give(state, action.targets[0], action.gift)
    for action in night.done(Effect.ASSUME):
        yield _gain(state, action.actor, state.roles[action.targets[0]].inheritable_abilities)
    yield from _keep_copied_abilities(state, night)


def _chat_to_share(host: Role) -> tuple[str, ...]:
    """Return the chat that a role invites others to. One who is a mason too keeps that apart."""
    if "neighbours" in host.chats:
        return ("neighbours",)
    return host.chats[:1]


def _join(state: GameState, slot: Slot, chats: tuple[str, ...]) -> ev.RoleChanged:
    role = state.roles[slot]
    return ev.RoleChanged(slot, replace(role, chats=tuple(dict.fromkeys(role.chats + chats))))


def _give(state: GameState, slot: Slot, gift: Ability) -> Iterator[Event]:
    """Add one use of an ability. It is lost on a player whose orders could not reach it."""
    role = state.roles[slot]
    has_namesake = any(held.word == gift.word for held in (*role.own_abilities, *role.abilities))
    if role.has_uses_of(gift):
        yield ev.ShotsSpent(slot, gift.word, -1)
    elif not has_namesake and not role.has(Trait.UNAWARE) and not role.has(Trait.BACKUP):
        yield _gain(state, slot, [gift])


def _keep_copied_abilities(state: GameState, night: NightResult) -> Iterator[Event]:
    for resolved in night.actions:
        ordered = resolved.ordered
        keeps = state.roles[ordered.actor].has(Trait.CUMULATIVE, ordered.ability)
        if keeps and ordered.does(Effect.COPY) and resolved.final in night.done(*Effect):
            yield _gain(state, ordered.actor, [resolved.final.ability])


def after_deaths(state: GameState, deaths: Iterable[Slot]) -> Iterator[Event]:
    """Pass the abilities of the dead on to their backups and heirs."""
    for slot in deaths:
        dead = state.roles[slot]
        yield from _promote_successors(state, dead)
        yield from _pass_to_heir(state, dead)
        yield from _release_executioners(state, slot)


def _release_executioners(state: GameState, dead: Slot) -> Iterator[Event]:
    """Let whoever wanted this player eliminated join the town, if they died in any other way."""
    if state.public.flips[dead].stage is Stage.DAY:
        return
    for slot in state.public.living:
        role = state.roles[slot]
        if role.mark == dead:
            town = state.factions[Alignment.TOWN]
            yield ev.RoleChanged(slot, replace(role, faction=town, own_goal=None, mark=None))


def _promote_successors(state: GameState, dead: Role) -> Iterator[Event]:
    abilities = dead.inheritable_abilities
    for slot in state.public.living:
        role = state.roles[slot]
        if role.awaits in dead.kinds and role.awaits != dead.awaits:
            yield ev.RoleChanged(slot, role.promoted())
        elif role.has(Trait.INHERITING) and role.faction == dead.faction and abilities:
            limits = role.switch_for(Trait.INHERITING)
            others = tuple(switch for switch in role.limited if switch != limits)
            yield ev.RoleChanged(slot, replace(role.without(Trait.INHERITING), limited=others))
            yield _gain(state, slot, [_within(limits, ability) for ability in abilities])


def _within(limits: Ability | None, ability: Ability) -> Ability:
    """Return an ability as a universal backup with these limits, such as one shot, inherits it."""
    if not limits:
        return ability
    traits = tuple(trait for trait in limits.traits if trait is not Trait.INHERITING)
    return replace(
        ability,
        shots=limits.shots or ability.shots,
        nights=limits.nights or ability.nights,
        traits=ability.traits + traits,
    )


def _pass_to_heir(state: GameState, dead: Role) -> Iterator[Event]:
    """Give a role's abilities to a random member of its heir faction, who will pass them on too."""
    heirs = [slot for slot in state.public.living if state.roles[slot].faction.name == dead.heir]
    if heirs:
        heir = shuffled(heirs, state.seed, f"heir {len(state.public.flips)}")[0]
        yield _gain(state, heir, dead.inheritable_abilities)
        yield ev.RoleChanged(heir, replace(state.roles[heir], heir=dead.heir))


def _gain(state: GameState, slot: Slot, abilities: Iterable[Ability]) -> ev.RoleChanged:
    role = state.roles[slot]
    own = dict.fromkeys([*role.own_abilities, *abilities])
    return ev.RoleChanged(slot, replace(role, own_abilities=tuple(own)))
