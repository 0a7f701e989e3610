import pytest

from tests.balance.drafts import rating

HUNTER = {"abilities": [{"word": "hunt", "effects": ["attack", "role"]}]}
ROLES = {
    "hunter": HUNTER,
    "either": {"abilities": ["shoot", "protect"]},
    "assassin": {**HUNTER, "goal": "act", "marks": ["cop", "doctor"]},
    "rival": {**HUNTER, "goal": "outlive", "marks": ["mafia"]},
    "lodger": {"like": "cop", "chats": ["lodge"]},
}


def weights(seats, **keys):
    return rating(seats, roles=ROLES, **keys).weights


def sides(seats, **keys):
    return {name: term.value for name, term in weights(seats, **keys).sides.items()}


@pytest.mark.parametrize(
    ("role", "weight"),
    [
        ("vanilla", 0),
        *((role, 1) for role in ("cop", "tracker", "broadcaster", "messenger", "vote-manipulator")),
        ("doctor", 1.5),
        ("roleblocker", 2.5),
        ("redirector", 2.5),
        ("vigilante", 3),
        ("rid-killer", 1),
        ("rid vigilante", 1),
        ("unsavable rid-killer", 2),
        ("bodyguard", 1),
        ("elite-bodyguard", 2),
        ("guardian", 2),
        ("lynch-framer", 2),
        ("lynch-saver", 3),
        ("announced lynch-saver", 1.5),
        ("role-assumer", 2),
        ("role-copier", 3),
        ("cumulative role-copier", (1 + 1.5 + 3) / 3),
        ("hunter", 4),
        ("multitasking either", 5.5),
        ("dicey either", 2),
        ("either", 3),
        ("no-repeat doctor", 1),
        ("non-consecutive vigilante", 2),
        ("hated vigilante", 2),
        ("rid roleblocker", 1.5),
        ("1-shot vigilante", 2),
        ("odd-night vigilante", 1.5),
        ("even-night unblockable vigilante", 2),
        ("prime-night vigilante", 1.5),
        ("weak macho cop", 0),
        ("peeking cop", 1.5),
        ("unspyable", 1),
        ("bulletproof", 3),
        ("unlynchable", 2),
        ("enslaver", 3),
        ("cumulative enslaver", 4.5),
        ("secret cop", 3),
    ],
)
def test_the_weight_of_a_role(role, weight):
    rated = weights(f"town {role}, town cop, town doctor, town vigilante, 3 town, 2 mafia")
    assert (rated.terms[0].value, rated.unrated) == (pytest.approx(weight), [])


def test_a_shown_block_weighs_one_more():
    assert weights("town roleblocker, 3 town, mafia", reveal={"blocks": True}).terms[0].value == 3.5


def test_the_goals_of_the_worked_examples():
    rest = "town cop, town doctor, 5 town, 2 mafia"
    assert sides(f"solo assassin, {rest}")["assassin"] == 10
    assert sides(f"solo rival, {rest}")["rival"] == 20
    assert sides(f"solo hunter, {rest}")["hunter"] == 4


def test_the_worked_example_of_a_whole_setup():
    rated = weights("town cop, town doctor, town roleblocker, town vigilante, mafia cop, mafia")
    assert list(rated.working) == [
        "town: 1 + 1.5 + 2.5 + 3 = 8, or 57.1%",
        "mafia: 1×2 (chat) + 4 (group kill) = 6, or 42.9%",
    ]
    assert (round(rated.spread, 1), rated.verdict) == (14.3, "unplayable")


@pytest.mark.parametrize(
    ("town", "mafia", "verdict"),
    [(52.5, 47.5, "balanced"), (52.6, 47.4, "needs fixing"), (55, 45, "unplayable")],
)
def test_the_verdicts_limits(town, mafia, verdict):
    values = {"cop": town, "goon": mafia - 4}
    assert weights("town cop, 3 town, mafia", balance={"brandonb": values}).verdict == verdict


def test_a_chat_doubles_once():
    assert sides("2 town lodger, town cop, 4 town, 2 mafia lodger") == {"town": 5, "mafia": 8}


def test_a_team_with_no_chat_has_only_its_knowledge():
    assert sides("5 town, mafia cop, mafia", chats={"mafia": {"open": "never"}})["mafia"] == 6


def test_a_mole_and_a_secret_goal():
    assert sides("town mole, 5 town, 2 mafia") == {"town": 2 + 1 + 1, "mafia": 4}
    assert sides("5 town, 2 mafia", factions={"mafia": {"secret": True}})["mafia"] == 7


def test_each_loner_is_a_side():
    assert list(sides("7 town, 2 solo serial-killer")) == [
        "town",
        "serial-killer",
        "serial-killer 2",
    ]


def test_what_has_no_weight_is_named():
    rated = weights("town bus-driver, town ninja cop, solo survivor, 4 town, 2 mafia")
    assert rated.unrated == ["the goal of survivor", "town bus-driver", "town ninja cop"]
    assert rated.verdict == "provisionally unplayable"


def test_outliving_the_only_faction_that_plays_to_be_last_is_unrated():
    rated = weights("solo rival, 4 town, 2 mafia", factions={"town": {"goal": "white-flag"}})
    assert "the goal of rival" in rated.unrated


def test_a_hosts_value_for_a_loner_covers_the_goal():
    rated = weights("solo jester, 4 town, mafia", balance={"brandonb": {"jester": 2}})
    assert (rated.sides["jester"].value, rated.unrated) == (2, [])


def test_no_weight_at_all_gives_no_verdict():
    assert weights("4 town, mafia", factions={"mafia": {"kill": False}}).verdict == "no verdict"
