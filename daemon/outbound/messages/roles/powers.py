"""What a role can do, as said to its holder."""

from collections.abc import Iterable, Iterator

from markupsafe import Markup

from daemon.outbound.catalogue import member_key
from daemon.outbound.messages.roles.goals import goal_of_role
from daemon.outbound.messages.roles.orders import usage
from daemon.outbound.messages.words.findings import sought_role
from daemon.outbound.text import NOTHING, lines, sentences
from daemon.outbound.writer import Writer
from engine.roles.abilities import Ability
from engine.roles.primitives import BY_DAY, OF_A_KILL, PASSIVES, Effect, Takes, Trait
from engine.roles.role import DEAD_CHAT, Role

# Only `mafiad roles` explains these, since they would clutter a role message.
UNSAID = {Trait.PLAIN_LOOKING, Trait.ARMED, Trait.UNARMED, Trait.RECRUITABLE}
# These speak of nights, and have other words for what works by day.
OF_NIGHTS = {
    Trait.ODD_NIGHT,
    Trait.EVEN_NIGHT,
    Trait.PRIME_NIGHT,
    Trait.NOVICE,
    Trait.NON_CONSECUTIVE,
    Trait.NO_REPEAT,
}


def powers(writer: Writer, role: Role) -> Markup:
    """Return a line for each of a role's own abilities, and for all else that sets it apart."""
    traits = [trait for trait in role.traits if trait not in UNSAID]
    return lines(
        *(_ability(writer, role, ability) for ability in role.own_abilities),
        *trait_meanings(writer, traits, by_day=role.counts_days()),
        *(_limited(writer, role, switch) for switch in role.limited),
        _one_ability_a_night(writer, role),
        _vests(writer, role),
        *_ties_to_others(writer, role),
    )


def trait_meanings(writer: Writer, traits: Iterable[Trait], by_day: bool = False) -> list[Markup]:
    """Return what each of some traits means."""
    meanings = []
    for trait in traits:
        if by_day and trait in OF_NIGHTS:
            meanings.append(writer.say(member_key("roles.powers.by_day", trait)))
        else:
            meanings.append(meaning(writer, trait))
    return meanings


def meaning(writer: Writer, subject: Role | Trait | Effect) -> Markup:
    """Return what an effect, a trait or a whole role means."""
    if isinstance(subject, Effect):
        return writer.say(member_key("roles.effects", subject))
    if isinstance(subject, Trait):
        return writer.say(member_key("roles.traits", subject))
    parts = [powers(writer, subject)]
    if subject.own_goal:
        parts.append(goal_of_role(writer, subject))
    for chat in subject.chats:
        if chat == DEAD_CHAT:
            parts.append(writer.say("roles.card.in_dead_chat"))
        else:
            parts.append(writer.say("roles.powers.in_chat", chat=chat))
    if subject.name in ("vanilla", "goon") and subject.is_plain:
        parts.append(writer.say("roles.powers.no_ability"))
    return lines(*parts)


def _ability(writer: Writer, role: Role, ability: Ability) -> Markup:
    use = _use(writer, role, ability)
    if Effect.ACTIVATE in ability.effects:
        return sentences(use, _activation(writer, ability))
    about = _about(writer, ability)
    conditions = _conditions(writer, ability, by_day=role.counts_days(ability))
    return sentences(use, about, *conditions, _gifts(writer, ability))


def _conditions(
    writer: Writer, ability: Ability, *left_out: Trait, by_day: bool = False
) -> Iterator[Markup]:
    """Yield what an ability's own traits mean, and the nights on which it works."""
    traits = [trait for trait in ability.traits if trait not in left_out]
    yield from trait_meanings(writer, traits, by_day)
    if ability.nights:
        key = "roles.powers.day" if by_day else "roles.powers.night"
        nights = writer.all_of(writer.say(key, number=n) for n in ability.nights)
        yield writer.say("roles.powers.only_on", nights=nights)


def _activation(writer: Writer, ability: Ability) -> Markup:
    is_for_a_day = BY_DAY.issuperset(PASSIVES.intersection(ability.traits))
    key = "roles.powers.activated_for_day" if is_for_a_day else "roles.powers.activated_for_night"
    conditions = _conditions(writer, ability, Trait.CARRIERLESS, Trait.ACTIVATED)
    return sentences(writer.say(key), *conditions, writer.say("roles.powers.activation_is_free"))


def _limited(writer: Writer, role: Role, switch: Ability) -> Markup:
    """Return what a modifier does that holds only on some nights, or has to be asked for."""
    by_day = role.counts_days(switch)
    conditions = list(_conditions(writer, switch, Trait.ACTIVATED, Trait.INHERITING, by_day=by_day))
    if Trait.INHERITING in switch.traits:
        if switch.shots:
            conditions.append(writer.say("roles.powers.inherited_shots", shots=switch.shots))
        return sentences(writer.say("roles.powers.inherited_limits"), *conditions)
    if Trait.ACTIVATED not in switch.traits:
        return sentences(*conditions)
    key = {None: "always", 1: "once"}.get(switch.shots, "several_times")
    table = "roles.powers.ask_with_kill"
    if OF_A_KILL.isdisjoint(switch.traits):
        table = "roles.powers.ask_with_any_order"
    how = writer.say(f"{table}.{key}", modifier=writer.verb(switch.word), shots=switch.shots)
    return sentences(how, *conditions)


def _about(writer: Writer, ability: Ability) -> str:
    return ability.about or sentences(*_effects(writer, ability))


def _effects(writer: Writer, ability: Ability) -> Iterator[Markup]:
    for effect in ability.effects:
        if effect is Effect.ALIGNMENT and ability.finds:
            yield writer.say("roles.powers.finds", side=ability.finds)
        elif effect is Effect.IS_ROLE:
            yield writer.say("roles.powers.finds_role", role=sought_role(writer, ability))
        else:
            yield meaning(writer, effect)


def _gifts(writer: Writer, ability: Ability) -> Markup:
    if not ability.gifts:
        return NOTHING
    gifts = [
        writer.say("roles.powers.gift", verb=gift.ability.word, about=_about(writer, gift.ability))
        for gift in ability.gifts
    ]
    return lines(writer.say("roles.powers.gifts"), *gifts)


def _use(writer: Writer, role: Role, ability: Ability) -> Markup:
    """Return when an ability can be used, and what to send."""
    if role.has(Trait.PASSIVE, ability):
        return writer.say("roles.powers.passive", verb=ability.word)
    if role.has(Trait.PARTING, ability):
        return writer.say("roles.powers.parting", usage=usage(writer, role, ability))
    if Effect.AIM in ability.effects:
        return writer.say("roles.powers.at_any_time", usage=usage(writer, role, ability))
    on_the_dead = Takes.DEAD in role.takes(ability)
    if on_the_dead:
        table = "roles.powers.use_on_the_dead"
    else:
        table = "roles.powers.use"
    key = f"{table}.{_how_often(role, ability)}"
    return writer.say(key, usage=usage(writer, role, ability), shots=ability.shots)


def _how_often(role: Role, ability: Ability) -> str:
    by_day = role.has(Trait.DAY, ability)
    if role.has(Trait.PRE_GAME, ability):
        return "before_the_game"
    if not ability.shots:
        if by_day:
            return "each_day"
        return "each_night"
    if ability.shots == 1:
        if by_day:
            return "one_day"
        return "one_night"
    if by_day:
        return "some_days"
    return "some_nights"


def _one_ability_a_night(writer: Writer, role: Role) -> Markup:
    abilities = [ability for ability in role.abilities if not role.waits_for_death(ability)]
    abilities = [ability for ability in abilities if Effect.ACTIVATE not in ability.effects]
    if len(abilities) < 2 or role.has(Trait.MULTITASKING):
        return NOTHING
    if role.abilities[-1].team:
        return writer.say("roles.powers.one_ability_or_team_kill")
    return writer.say("roles.powers.one_ability")


def _vests(writer: Writer, role: Role) -> Markup:
    match role.vests:
        case None:
            return writer.say("roles.powers.survives_every_kill")
        case 0:
            return NOTHING
        case 1:
            return writer.say("roles.powers.survives_one_kill")
        case count:
            return writer.say("roles.powers.survives_some_kills", count=count)


def _ties_to_others(writer: Writer, role: Role) -> Iterator[Markup]:
    if role.backup and not role.has(Trait.BACKUP):
        awaited = writer.role_in_text(role.backup.of).replace("-", " ")
        yield writer.say("roles.powers.backup", role=awaited)
    if role.enables:
        enabled = writer.role_in_text(role.enables).replace("-", " ")
        yield writer.say("roles.powers.enabler", role=enabled)
    if role.cover:
        cover = writer.side(role.cover.name)
        yield writer.say("roles.powers.mole", cover=cover, side=role.faction.name)
    if role.heir:
        yield writer.say("roles.powers.heir", side=role.heir)
