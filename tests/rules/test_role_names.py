"""Roles as hosts write them: what each is taken for, and what is refused."""

import pytest

from daemon.config.catalogue import OTHER_NAMES, STANDARD, Catalogue
from daemon.config.definitions import Definitions
from daemon.config.role_names.idle_words import idle_words
from daemon.outbound.messages.roles.powers import meaning
from daemon.outbound.plain_text import role_title
from daemon.outbound.writer import Writer
from engine.roles.factions import Aim
from engine.roles.primitives import Effect, Trait
from tests.scenes import play, votes

read = STANDARD.read


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("VT", "town vanilla"),
        ("CITIZEN", "town vanilla"),
        ("Goons", "mafia goon"),
        ("Godfather", "mafia godfather"),
        ("Strongman", "mafia strongman"),
        ("Mason", "town mason"),
        ("Role-Blocker", "town roleblocker"),
        ("Jail Keeper (Mafia-Aligned)", "mafia jailer"),
        ("SK", "solo serial-killer"),
        ("Survivor, 3rd party", "solo survivor"),
        ("Cult Leader", "cult recruiter"),
        ("Deputy", "town backup cop"),
        ("Back-up Watcher", "town backup watcher"),
        ("Town Mayor", "town double-voting"),
        ("Mafia Juggernaut", "mafia unsavable"),
        ("Town 2x Tracker", "town 2-shot tracker"),
        ("Tracker (four—shot)", "town 4-shot tracker"),
        ("Nights 1 and 3 Cop", "town night-1 night-3 cop"),
        ("N2 1shot Doc", "town night-2 1-shot doctor"),
        ("Full Sane Daycop", "town day cop"),
        ("day one shot vig", "town day 1-shot vigilante"),
        ("Doctor Enabler", "town enabler doctor"),
        ("JoAT: track, roleblock", "town joat (tracker / roleblocker)"),
        ("a Plain Townie.", "town vanilla"),
        ("Watcher, aligned with the Werewolves", "werewolf watcher"),
        ("Scum-sided Non-Weak Hider", "mafia hider"),
        ("Anti-Town SK", "solo serial-killer"),
        ("Roleblocking Godfather", "mafia roleblocker godfather"),
        ("Cop (on even-numbered nights only)", "town even-night cop"),
        ("Odd-Day Dayvig", "town odd-night day vigilante"),
        ("Town Goon Cop", "town goon-cop"),
        ("Mafia Goon (Team B)", "mafia-b goon"),
        ("Mafia JOAT (Ninja Kill, Strongman Kill)", "mafia joat (ninja, strongman)"),
    ],
)
def test_a_spelling(written, meant):
    assert read(written) == read(meant)


def test_every_other_name_stands_for_known_words():
    for name, meant in OTHER_NAMES.items():
        assert STANDARD.words_of(name) == meant.split()
        read(f"{name} tracker")


@pytest.mark.parametrize(
    ("written", "why"),
    [
        ("Town Docter", 'did you mean "doctor"'),
        ("Town Lamplighter Trakker", 'Also, "trakker"'),
        ("town cop?", '"cop\\?" in'),
        ("Night 1-3 Cop", '"3" in'),
        ("Town Mafia Cop", "needs one alignment"),
        ("Godfather Mason", "needs one alignment"),
        ("", "needs one alignment"),
        ("Town 1-Shot Mason", "nothing to limit"),
        ("Town 1-shot 2-shot Cop", "two shot limits"),
        ("Town Cop Cop", "twice"),
        ("Town Roaming Miller", "no action to work on"),
        ("Town Loud Commuter", "no action to work on"),
        ("Town Activated Cop", "is for a passive"),
        ("Sane Insane Cop", "is not true"),
        ("Full 1-Shot Cop", "is not true"),
        ("Town Enabler", "must name one role"),
        ("Jester Survivor", "differ in their goal"),
        ("Town JOAT (insane cop, doctor)", "cannot stand in the list"),
        ("Town Combined Cop", "needs two roles"),
        ("Combined Cop Goon Cop", "different things"),
        ("Plain 1-Shot Cop", "is not true"),
        ("Limited Vigilante", "is not true"),
        ("Innocent Goon", "is not true"),
        ("Day 2 Ascetic", "works by night"),
        ("Backfiring Doctor", "no action to work on"),
    ],
)
def test_a_refusal_says_why(written, why):
    with pytest.raises(ValueError, match=why):
        read(written)


def limits(role):
    return [(one.word, one.shots, *one.traits) for one in (*role.own_abilities, *role.limited)]


def test_each_role_in_a_seat_keeps_its_own_modifiers():
    role = read("Miller Weak Odd-Night Doctor 2-Shot Tracker Neighbor")
    assert limits(role) == [("protect", None, "weak", "odd-night"), ("track", 2)]
    assert role.has(Trait.GUILTY_LOOKING) and role.chats == ("neighbours",)
    assert role_title(role.words) == "Town Miller Weak Odd Night Doctor 2-Shot Tracker Neighbour"
    assert limits(read("1-Shot Neighbor Cop")) == [("investigate", 1)]
    assert read("Mason Neighborizer").chats == ("neighbours", "masons")
    assert "insane" not in read("Insane Cop Doctor").as_told.words
    [both] = read("Combined Cop Doctor").own_abilities
    assert both.effects == (Effect.ALIGNMENT, Effect.PROTECT)


def test_a_jack_has_one_shot_of_each_role_in_its_list():
    role = read("Mafia JOAT (Cop, 2-shot Gunsmith, Ninja Strongman)")
    assert [one[:2] for one in limits(role)] == [
        ("investigate", 1),
        ("gunsmith", 2),
        ("ninja", 1),
        ("strongman", 1),
    ]
    assert (
        role_title(role.words)
        == "Mafia Jack Of All Trades (Cop, 2-Shot Gunsmith, Ninja, Strongman)"
    )
    assert read(" ".join(role.words)) == role


def test_a_limit_goes_to_the_action_unless_it_is_set_apart():
    asked_for = ("ninja", 1, "ninja", "activated")
    assert limits(read("mafia 1-shot ninja roleblocker")) == [("block", 1)]
    assert limits(read("mafia roleblocker, 1-shot ninja")) == [("block", None), asked_for]
    assert limits(read("1-Shot Ninja Serial Killer")) == [("kill", None), asked_for]
    assert limits(read("solo 1-shot ninja serial-killer")) == [("kill", 1)]


def test_rival_teams_are_hostile_and_apart():
    teams = [read(text).team for text in ("Goon", "Werewolf", "Mafia B Goon", "Wolf Tracker")]
    assert [team.name for team in teams] == ["mafia", "werewolf", "mafia-b", "werewolf"]
    assert all(team.goal.aim is Aim.PARITY and team.abilities for team in teams)


def test_a_hosts_own_words_come_first():
    roles = {
        name: {"abilities": ["track"]} for name in ("seer", "werewolf", "leader", "loud", "member")
    }
    own = Catalogue(Definitions.model_validate({"roles": roles, "factions": {"b": {}}}))
    for text in ("town seer", "mafia werewolf", "cult leader", "town loud", "cult member"):
        assert own.read(text).words == tuple(text.split())
    assert own.read("mafia b goon").faction.name == "b"
    with pytest.raises(ValueError, match="needs one alignment"):
        own.read("leader")


@pytest.mark.parametrize(
    ("written", "idle"),
    [
        ("town insane doctor", ["insane"]),
        ("town strongman", ["strongman"]),
        ("town backup", ["backup"]),
        ("town odd-night mason", ["odd-night"]),
        ("town odd-night hated", []),
        ("town odd-day vengeful", []),
        ("mafia odd-night ninja", []),
        ("town weak backup doctor", []),
    ],
)
def test_a_word_that_changes_nothing_is_found(written, idle):
    assert list(idle_words(read(written))) == idle


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("Odd-Day Vigilante", "odd days only"),
        ("Even-Night Vengeful", "even days only"),
        ("Novice Governor", "from Day 2 on"),
        ("Odd-Day Hated", "odd days only"),
        ("Cop, Day 2 Loved", "only on Day 2"),
        ("Non-Consecutive Day Cop Doctor", "two days in a row"),
        ("Odd-Night Hated Cop", "odd nights only"),
    ],
)
def test_a_schedule_is_told_in_the_phases_that_it_counts(written, told):
    assert told in meaning(Writer(), read(written))


def test_a_flip_names_a_schedule_of_days():
    assert role_title(read("even-night day cop").words) == "Town Even Day Cop"


@pytest.mark.parametrize(("day", "dead"), [(1, ["Dee", "Gus"]), (2, ["Dee"])])
def test_a_vengeful_of_one_day_shoots_on_that_day(day, dead):
    scene = votes("Dee", "Ann", "Cid", "Eve", "Fay") + "Dee (private): shoot Gus"
    assert play(scene, {"Dee": f"Day {day} Vengeful"}).status["dead"] == dead
