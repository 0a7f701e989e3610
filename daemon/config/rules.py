"""Turn a game file's settings into the engine's rules. A rule has the name of its key."""

from dataclasses import fields, replace
from datetime import timedelta
from typing import Any

from daemon.config.day_keys import DaySection
from daemon.config.lineup import Lineup
from daemon.config.sections import Section
from daemon.config.settings import Settings
from engine.rules import (
    Chat,
    Cycle,
    DayRules,
    FlipDetail,
    NightRules,
    ProdRules,
    RevealRules,
    Rules,
    TallyRules,
    usual_hours,
)
from engine.themes import Theme

USUAL_TIME_TO_ANSWER = timedelta(hours=24)  # for a prod, where only a host prods


def read_rules(settings: Settings, lineup: Lineup, as_guest: bool = False) -> Rules:
    """Return the rules that a game is played by."""
    prods = settings.prods
    time_to_answer = prods.answer or prods.after or USUAL_TIME_TO_ANSWER
    return Rules(
        **_keys_for(
            Rules,
            settings,
            day=_day(settings.day, settings.cycle),
            days={n: _day(settings.on_day(n), settings.cycle) for n in sorted(settings.days)},
            night=NightRules(**_keys_for(NightRules, settings.night)),
            tally=TallyRules(**_keys_for(TallyRules, settings.tally)),
            prods=ProdRules(**_keys_for(ProdRules, prods, answer=time_to_answer)),
            reveal=_reveal(settings),
            chats=_chats(settings),
            ordering=settings.night.ordering,
            house_rules=settings.night.house_rules,
            read_role=lineup.catalogue.read,
            nightless=bool(lineup.setup and lineup.setup.nightless),
            theme=Theme(),  # it goes by slot, so `Game` adds it
            as_guest=as_guest,
        )
    )


def _keys_for(rules_class: type, section: Section, **worked_out: object) -> dict[str, Any]:
    """Return a value for each field: the key of the same name, unless it is `worked_out`."""
    names = [field.name for field in fields(rules_class) if field.name not in worked_out]
    return {name: getattr(section, name) for name in names} | worked_out


def _day(keys: DaySection, cycle: Cycle) -> DayRules:
    method = replace(keys.method, hammers=cycle is not Cycle.UNICYCLE)
    return DayRules(**_keys_for(DayRules, keys, method=method))


def _reveal(settings: Settings) -> RevealRules:
    if settings.assists:
        return RevealRules()  # it shows whatever flip a host gives it
    reveal = settings.reveal.policy
    if settings.ghost_town:
        return replace(reveal, day_flip=FlipDetail.NONE, night_flip=FlipDetail.NONE)
    return reveal


def _chats(settings: Settings) -> dict[str, Chat]:
    return {
        name: Chat(chat.open or usual_hours(name, settings.cycle), chat.thread)
        for name, chat in settings.chats.items()
    }
