"""The bundled catalogues and the code that chooses from them must agree."""

import ast
import inspect
import re
from functools import cache

import pytest

from daemon.config.catalogue import STANDARD
from daemon.outbound import messages
from daemon.outbound.catalogue import (
    BUNDLED_FOLDER,
    PLACEHOLDER,
    bundled_entries,
    bundled_files,
    member_key,
)
from daemon.outbound.layouts import LAYOUTS
from daemon.outbound.messages.host.help import GROUPS
from daemon.outbound.messages.roles.powers import OF_NIGHTS
from daemon.outbound.messages.thread import day_rules
from daemon.outbound.messages.thread.doubts import Problem
from daemon.outbound.retired import RETIRED
from daemon.storage.event_table import EVENTS, SILENT
from engine.commands import Reason
from engine.events import ActionProblem, ChatProblem
from engine.night.model import StepKind
from engine.roles.factions import Aim
from engine.roles.primitives import Effect, Trait
from engine.rules import Cycle, FlipDetail, Sanction, Tie
from parsing.host_commands.table import COMMANDS
from parsing.votes.reader import Markup

ENTRIES = {key: text for file in bundled_files() for key, text in bundled_entries(file).items()}
NAME = re.compile(r"(thread|player|host|roles|nights|words|page)(?!\.toml|\.html)(\.\w+)+")
OF_ANY_NAME = {Problem.HOST, Problem.AMBIGUOUS, Problem.UNKNOWN_NAME, Problem.NO_NAME}
IN_QUESTION = {Problem.UNSURE, Problem.BROKEN_QUOTE, Problem.UNKNOWN_OPTION}
IN_QUESTION |= {Problem.UNMARKED, Problem.UNMARKED_UNVOTE, Problem.SOUNDS_LIKE_TALK}
# Each table that is looked up by an enum, with the members that it must have.
BY_ENUM = {
    "host.refusals.reason": set(Reason) - {Reason.UNCLEAR_NAME},
    "host.refusals.unclear_name": OF_ANY_NAME,
    "nights.steps.step": StepKind,
    "player.activity.answer": Sanction,
    "player.activity.answer_with_short_weekends": Sanction,
    "player.activity.last_prod": Sanction,
    "player.chats.refused": ChatProblem,
    "player.refusals.problem": set(ActionProblem) - {ActionProblem.UNCLEAR_TARGET},
    "player.refusals.unclear_target": OF_ANY_NAME,
    "roles.card.how_to_act": Cycle,
    "roles.effects": Effect,
    "roles.goals.alone": Aim,
    "roles.goals.of_side": Aim,
    "roles.goals.with_side": Aim,
    "roles.powers.by_day": OF_NIGHTS,
    "roles.traits": Trait,
    "thread.day_rules.after_strikes": Sanction,
    "thread.day_rules.lifted": day_rules.Topic,
    "thread.day_rules.runoff_tie": set(Tie) - {Tie.RUNOFF},
    "thread.doubts.answer": Problem,
    "thread.doubts.note": (OF_ANY_NAME - {Problem.HOST}) | IN_QUESTION,
    "thread.rules.day_length": Cycle,
    "thread.rules.day_length_and_end": Cycle,
    "thread.rules.flip_detail": FlipDetail,
    "thread.rules.sanction": Sanction,
    "thread.rules.tie": Tie,
    "thread.strikes.out": Sanction,
    "words.votes.form": Markup,
    "words.votes.unvote_form": Markup,
}
HOW_OFTEN = "before_the_game one_day some_days each_day one_night some_nights each_night"
DEED_FORMS = "with_targets with_targets_after_e without_targets without_targets_after_e"
HOST_COMMANDS = {row.name for row in COMMANDS} - {"help"}
NOUNS = ("second", "minute", "hour", "day", "cycle", "post", "prod", "strike")
# Each table whose keys the code puts together in another way, with the keys that it must have.
BY_NAME = {
    "host.help.command": HOST_COMMANDS,
    "nights.deeds.other_word": DEED_FORMS.split(),
    "page.days.count.vote": ("one", "other"),
    "roles.powers.ask_with_any_order": ("once", "several_times", "always"),
    "roles.powers.ask_with_kill": ("once", "several_times", "always"),
    "roles.powers.use": HOW_OFTEN.split(),
    "roles.powers.use_on_the_dead": HOW_OFTEN.split(),
    "words.times.weekday": range(1, 8),
    "words.times.month": range(1, 13),
    **{f"words.counts.{noun}": ("one", "other") for noun in NOUNS},
}
SENDERS = ("tell", "tell_hosts")
BY_ABILITY_WORD = ("nights.deeds.with_targets.", "nights.deeds.without_targets.")


@cache
def source_nodes():
    trees = [ast.parse(path.read_text("utf-8")) for path in BUNDLED_FOLDER.parent.rglob("*.py")]
    return [node for tree in trees for node in ast.walk(tree)]


def name_in(node):
    """Return the name of a message, an entry or a table that a node spells out, if it does."""
    if isinstance(node, ast.Constant) and NAME.fullmatch(str(node.value)):
        return node.value
    return None


def names_in_the_page():
    layouts = BUNDLED_FOLDER.parent.glob("tools/report/page/*.html")
    text = "".join(path.read_text("utf-8") for path in layouts)
    return {found[0].strip('"') for found in re.finditer(f'"{NAME.pattern}"', text)}


def names_in_source():
    return {name_in(node) for node in source_nodes()} - {None} | names_in_the_page()


def keys_of_tables():
    keys = set()
    for table, members in BY_ENUM.items():
        keys.update(member_key(table, member) for member in members)
    for table, names in BY_NAME.items():
        keys.update(f"{table}.{name}" for name in names)
    return keys


def test_every_member_of_a_table_has_its_sentence():
    assert keys_of_tables() - ENTRIES.keys() == set()


def test_the_hosts_help_lists_every_command():
    assert sorted(name for names in GROUPS.values() for name in names) == sorted(HOST_COMMANDS)


def test_every_entry_is_used():
    unused = ENTRIES.keys() - names_in_source() - keys_of_tables()
    assert [key for key in unused if not key.startswith(BY_ABILITY_WORD)] == []


def test_every_name_in_the_code_is_an_entry_a_table_or_a_function():
    others = names_in_source() - ENTRIES.keys() - BY_ENUM.keys() - BY_NAME.keys()
    assert [name for name in others if not messages.function_for(name)] == []


def test_no_entry_has_the_name_of_a_function():
    """A message of that name would get the function."""
    modules = BUNDLED_FOLDER.parent / "outbound/messages"
    files = [file for file in bundled_files() if (modules / file).with_suffix(".py").exists()]
    keys = [key for file in files for key in bundled_entries(file)]
    clashes = [key for key in keys if messages.function_for(key)]
    assert clashes == [], "name these entries differently from the functions beside them"


def test_every_event_has_words_or_is_silent():
    names = {row.template for row in EVENTS} - {SILENT, *LAYOUTS}
    assert [name for name in names if name not in ENTRIES and not messages.function_for(name)] == []


def test_every_message_that_is_sent_by_name_is_given_its_facts():
    """Some are sent too rarely, such as in an outage, for another test to come upon them."""
    checked = 0
    for node in source_nodes():
        is_sent = isinstance(node, ast.Call) and getattr(node.func, "id", "") in SENDERS
        if not is_sent or not name_in(node.args[2]):
            continue
        name = node.args[2].value
        facts = {keyword.arg for keyword in node.keywords} - {"spoiler", "account", "refused"}
        if function := messages.function_for(name):
            inspect.signature(function).bind("writer", **dict.fromkeys(facts))
        else:
            assert set(PLACEHOLDER.findall(ENTRIES[name])) - {"game", "phase"} <= facts, name
        checked += 1
    assert checked > 30


def test_every_placeholder_is_given_a_value():
    lacking = {}
    for node in source_nodes():
        is_fill = isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("say", "plain")
        if not is_fill or name_in(node.args[0]) not in ENTRIES:
            continue
        given = {keyword.arg for keyword in node.keywords}
        wanted = set(PLACEHOLDER.findall(ENTRIES[node.args[0].value])) - {"game", "phase"}
        if None not in given and wanted - given:  # None stands for `**values`
            lacking[node.args[0].value] = wanted - given
    assert lacking == {}


def test_an_entry_has_no_syntax_but_placeholders():
    with_syntax = [key for key, text in ENTRIES.items() if "{" in PLACEHOLDER.sub("", text)]
    assert with_syntax == []


@pytest.mark.parametrize("name", sorted(set(STANDARD.roles) - {"enabler"}))
def test_every_bundled_ability_has_a_past_tense(name):
    role = STANDARD.read(f"mafia {name}")
    for ability in (*role.own_abilities, *role.abilities):
        takes_a_player = {"player", "dead"} & set(role.takes(ability))
        form = "with_targets" if takes_a_player else "without_targets"
        assert f"nights.deeds.{form}.{ability.word}" in ENTRIES


def test_the_templates_at_the_top_are_the_promised_ones():
    assert {path.name for path in BUNDLED_FOLDER.glob("*.*")} == set(LAYOUTS)


def test_a_retired_template_points_to_catalogues_that_exist():
    named = {file for places in RETIRED.values() for file in re.findall(r"\S+\.toml", places)}
    assert named - set(bundled_files()) == set()
