"""Orders, as a player writes them."""

from collections.abc import Sequence

from markupsafe import Markup

from daemon.outbound.text import bold, comma_list
from daemon.outbound.writer import Writer
from engine.night.model import Action
from engine.roles.abilities import Ability
from engine.roles.primitives import DISGUISES, TAKES, Effect, Takes
from engine.roles.role import Role

USAGES: dict[tuple[Takes, ...], str] = {
    (): "roles.orders.usage.verb_alone",
    (Takes.PLAYER,): "roles.orders.usage.player",
    (Takes.DEAD,): "roles.orders.usage.player",
    (Takes.PLAYER, Takes.PLAYER): "roles.orders.usage.from_and_to",
    (Takes.PLAYER, Takes.ROLE): "roles.orders.usage.player_and_role",
    (Takes.PLAYER, Takes.TEXT): "roles.orders.usage.player_and_text",
    (Takes.PLAYER, Takes.GIFT): "roles.orders.usage.player_and_gift",
    (Takes.TEXT,): "roles.orders.usage.text",
    (Takes.SIDE,): "roles.orders.usage.side",
}


def usage(writer: Writer, role: Role, ability: Ability) -> Markup:
    """Return what a player must send to use an ability, such as "kill NAME", in quotes."""
    takes = role.takes(ability)
    if takes == (Takes.PLAYER, Takes.PLAYER) and _takes_a_pair(ability):
        key = "roles.orders.usage.pair"
    elif takes == (Takes.PLAYER, Takes.ROLE) and DISGUISES.intersection(ability.effects):
        key = "roles.orders.usage.player_side_and_role"
    else:
        key = USAGES[takes]
    return writer.say(key, verb=ability.word)


def order_text(writer: Writer, action: Action, *, in_bold: bool = False) -> Markup:
    """Return an action as an order, such as "kill Ann". `in_bold` is for the targets' names."""
    names: Sequence[str] = writer.name_list(action.targets)
    if in_bold:
        names = [bold(name) for name in names]
    if names and action.text:
        key = "roles.orders.with_targets_and_text"
    elif names:
        key = "roles.orders.with_targets"
    elif action.text:
        key = "roles.orders.with_text"
    else:
        key = "roles.orders.verb_alone"
    targets = target_list(writer, action.ability, names)
    text = text_of_order(writer, action)
    order = writer.say(key, verb=action.ability.word, targets=targets, text=text)
    for trait in action.using:
        order = writer.say("roles.orders.with_modifier", order=order, modifier=writer.verb(trait))
    return order


def text_of_order(writer: Writer, action: Action) -> str:
    """Return an order's text: its sender's own words, or else a role or a side."""
    if any(Takes.TEXT in TAKES.get(effect, ()) for effect in action.ability.effects):
        return action.text
    if action.ability.gifts:
        return writer.verb(action.text)
    return writer.role_in_text(action.text)


def target_list(writer: Writer, ability: Ability, names: Sequence[str]) -> Markup:
    """Return an action's targets: "Ann", "Ann and Bob" or "Ann to Bob"."""
    if len(names) != 2:
        return comma_list(names)
    if _takes_a_pair(ability):
        return writer.say("roles.orders.targets.pair", first=names[0], second=names[1])
    return writer.say("roles.orders.targets.from_and_to", first=names[0], second=names[1])


def _takes_a_pair(ability: Ability) -> bool:
    """Return whether two targets are a pair, so that nothing goes from the one to the other."""
    return Effect.SWAP in ability.effects or Effect.CROWN_TWO in ability.effects
