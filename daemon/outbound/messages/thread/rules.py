"""The sentences of rules.md, the top of the first post."""

from collections.abc import Iterator

from markupsafe import Markup

from daemon.outbound.catalogue import member_key
from daemon.outbound.messages.roles.goals import goal_of_side
from daemon.outbound.messages.thread import day_rules
from daemon.outbound.text import NOTHING, lines, sentences
from daemon.outbound.writer import GameWriter
from engine.night.model import System
from engine.roles.factions import Aim
from engine.rules import Cycle, Spies
from engine.setups import PublicSetup
from parsing.action_order import write_ordering


def rules(writer: GameWriter) -> dict[str, object]:
    """Return the parts of rules.md."""
    is_999 = writer.rules.cycle is Cycle.NONARY
    hosts = writer.all_of(writer.game.hosts)
    roster = writer.public.roster
    assert roster
    if writer.rules.as_guest:
        welcome = "thread.rules.welcome_by_guest"
    elif writer.rules.assists:
        welcome = "thread.rules.welcome_by_assistant"
    else:
        welcome = "thread.rules.welcome"
    return {
        "welcome": writer.say(welcome, hosts=hosts),
        "setup_heading": writer.say("thread.rules.setup_heading"),
        "fold_title": writer.say("thread.rules.fold_title"),
        "activity_heading": writer.say("thread.rules.activity_heading"),
        "asking": writer.say("thread.rules.asking"),
        "dead_chat": writer.say("thread.rules.dead_chat"),
        "seed": writer.say("thread.rules.seed", hash=roster.seed_hash),
        "hosts": hosts,
        "assists": writer.rules.assists,
        "setup": lines(*_setup(writer)),
        "reveals": lines(*_reveals(writer)),
        "mail": _mail(writer),
        "nine_hours": writer.say("thread.rules.nine_hours") if is_999 else NOTHING,
        "days": day_rules.all_days(writer),
        "nights": _nights(writer),
        "activity": lines(_prods(writer), day_rules.post_limits(writer, writer.rules.day)),
    }


def _mail(writer: GameWriter) -> Markup:
    if not writer.game.by_mail:
        return NOTHING
    if writer.rules.assists:
        return writer.say("thread.rules.by_mail_to_assistant")
    return writer.say("thread.rules.by_mail")


def _setup(writer: GameWriter) -> Iterator[str]:
    roster = writer.public.roster
    assert roster
    if roster.setup:
        yield from _open_setup(writer, roster.setup)
    else:
        yield writer.say("thread.rules.setup.closed", count=len(writer.roster))
    yield writer.say("thread.rules.setup.pinned" if roster.pinned else "thread.rules.setup.random")


def _open_setup(writer: GameWriter, setup: PublicSetup) -> Iterator[str]:
    if setup.always and setup.one_of:
        key = "thread.rules.setup.roles_and_sets"
    elif setup.always:
        key = "thread.rules.setup.roles"
    elif setup.one_of:
        key = "thread.rules.setup.sets_only"
    else:
        key = "thread.rules.setup.name_only"
    always = ", ".join(writer.counted_roles(setup.always))
    name = writer.of_setup(setup.name)
    yield writer.say(key, setup=name, count=len(writer.roster), roles=always)
    for number, extra_roles in enumerate(setup.one_of, start=1):
        roles = ", ".join(writer.counted_roles(extra_roles))
        yield writer.say("thread.rules.setup.set", number=number, roles=roles)
    yield writer.of_setup(setup.about)
    for side, aim in setup.factions:
        yield goal_of_side(writer, side, Aim(aim))


def _reveals(writer: GameWriter) -> Iterator[Markup]:
    reveal = writer.rules.reveal
    if writer.rules.ghost_town:
        yield writer.say("thread.rules.reveals.ghost_town")
    if writer.rules.nightless:
        key = "thread.rules.reveals.flips_without_nights"
    else:
        key = "thread.rules.reveals.flips"
    yield writer.say(
        key,
        day_flip=writer.say(member_key("thread.rules.flip_detail", reveal.day_flip)),
        night_flip=writer.say(member_key("thread.rules.flip_detail", reveal.night_flip)),
    )
    is_shown = {
        "thread.rules.news.saves": reveal.saves,
        "thread.rules.news.blocks": reveal.blocks,
        "thread.rules.news.traps": reveal.traps,
        "thread.rules.news.spies": reveal.spies is Spies.ROLE,
        "thread.rules.news.spies_and_targets": reveal.spies is Spies.TARGET,
    }
    if news := [writer.say(key) for key, shown in is_shown.items() if shown]:
        yield writer.say("thread.rules.reveals.at_dawn", news=Markup("; ").join(news))


def _nights(writer: GameWriter) -> Markup:
    if writer.rules.nightless:
        return writer.say("thread.rules.nights.none")
    if writer.rules.as_guest:
        return lines(_night_length(writer), writer.say("thread.rules.nights.by_guest"))
    if writer.rules.assists:
        return lines(_night_length(writer), writer.say("thread.rules.nights.by_hand"))
    match writer.rules.cycle:
        case Cycle.NONARY:
            return writer.say("thread.rules.nights.in_999", length=writer.rules.night.length)
        case Cycle.UNICYCLE:
            return lines(
                writer.say("thread.rules.nights.in_unicycle"),
                _order_of_actions(writer),
                *_house_rules(writer),
            )
        case Cycle.DAY_NIGHT:
            return lines(
                _night_length(writer),
                _how_to_act(writer),
                _order_of_actions(writer),
                *_house_rules(writer),
            )


def _night_length(writer: GameWriter) -> Markup:
    night = writer.rules.night
    if night.ends and night.early:
        key = "thread.rules.nights.length_and_end_or_final"
    elif night.ends:
        key = "thread.rules.nights.length_and_end"
    elif night.early:
        key = "thread.rules.nights.length_or_final"
    else:
        key = "thread.rules.nights.length"
    return day_rules.phase_length(writer, key, night)


def _how_to_act(writer: GameWriter) -> Markup:
    if writer.game.by_mail:
        return writer.say("thread.rules.nights.send_by_mail")
    if writer.game.mail:
        return writer.say("thread.rules.nights.send_by_message_or_mail")
    return writer.say("thread.rules.nights.send_by_message")


def _shows_order(writer: GameWriter) -> bool:
    """Its verbs would say which roles are in play, so it is shown only if they are all public."""
    if writer.rules.night.show_order is not None:
        return writer.rules.night.show_order
    assert writer.public.roster
    setup = writer.public.roster.setup
    return setup is not None and all(map(all, (setup.always, *setup.one_of)))


def _order_of_actions(writer: GameWriter) -> Markup:
    ordering = writer.rules.ordering
    match ordering.system:
        case System.NATURAL:
            return writer.say("thread.rules.order.natural")
        case System.SUBMISSION:
            return writer.say("thread.rules.order.submission")
        case _ if not _shows_order(writer):
            return writer.say("thread.rules.order.unlisted")
        case System.PAIRS:
            key = "thread.rules.order.listed_for_pairs"
        case System.PRECEDENCE | System.ORDERED:
            key = "thread.rules.order.listed"
    order = writer.say(key, order=write_ordering(ordering, writer.verb))
    if len(ordering.tiers) > 1:
        return sentences(order, writer.say("thread.rules.order.tiers"))
    return order


def _house_rules(writer: GameWriter) -> Iterator[Markup]:
    rules = writer.rules.house_rules
    if rules.looped_blocks_hold:
        yield writer.say("thread.rules.order.looped_blocks_hold")
    if rules.dead_get_results:
        yield writer.say("thread.rules.order.dead_get_results")
    if not (writer.public.roster and writer.public.roster.setup):
        return  # the others would hint at a closed setup's roles
    if rules.role_checks_show_modifiers:
        yield writer.say("thread.rules.order.role_checks_show_modifiers")
    if not rules.dead_can_recruit:
        yield writer.say("thread.rules.order.dead_cannot_recruit")


def _prods(writer: GameWriter) -> Markup:
    prods = writer.rules.prods
    if not prods.after:
        return NOTHING
    if writer.rules.as_guest and prods.weekend_as_one:
        key = "thread.rules.activity.prod_by_hosts_with_short_weekends"
    elif writer.rules.as_guest:
        key = "thread.rules.activity.prod_by_hosts"
    elif prods.weekend_as_one:
        key = "thread.rules.activity.prod_with_short_weekends"
    else:
        key = "thread.rules.activity.prod"
    sanction = writer.say(
        member_key("thread.rules.sanction", prods.then),
        answer=prods.answer,
        prods=writer.count("words.counts.prod", prods.limit),
    )
    return sentences(writer.say(key, silence=prods.after), sanction)
