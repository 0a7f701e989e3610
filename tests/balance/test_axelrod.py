import pytest

from tests.balance.drafts import rating

POWERS = "town cop, town doctor"
KILLER = "solo serial-killer"
UNCOUNTED = {"balance": {"axelrod": {"serial killer": 0}}}


@pytest.mark.parametrize(
    ("seats", "keys", "town", "mafia", "verdict"),
    [
        ("9 town vanilla, 3 mafia goon", {}, 9, 13.5, "acceptable"),
        (f"7 town vanilla, {POWERS}, 3 mafia goon", {}, 14, 13.5, "acceptable"),
        (f"6 town vanilla, {POWERS}, town vigilante, 3 mafia goon", {}, 16, 13.5, "acceptable"),
        ("15 town vanilla, 5 mafia goon", {}, 15, 22.5, "favours mafia"),
        (f"13 town vanilla, {POWERS}, 5 mafia goon", {}, 20, 22.5, "acceptable"),
        ("16 town vanilla, 4 mafia goon", {}, 16, 18, "acceptable"),
        ("18 town vanilla, 6 mafia goon", {}, 18, 27, "favours mafia"),
        (f"16 town vanilla, {POWERS}, 6 mafia goon", {}, 23, 27, "acceptable"),
        (f"15 town vanilla, 4 mafia goon, {KILLER}", UNCOUNTED, 15, 18, "acceptable"),
        (f"15 town vanilla, 4 mafia goon, {KILLER}", {}, 15, 22.5, "favours mafia"),
        (f"12 town, {POWERS}, town vigilante, 4 mafia, {KILLER}", {}, 22, 22.5, "acceptable"),
        (f"14 town vanilla, 5 mafia goon, {KILLER}", UNCOUNTED, 14, 22.5, "favours mafia"),
        (f"14 town vanilla, 5 mafia goon, {KILLER}", {}, 14, 27, "favours mafia"),
        (f"11 town, {POWERS}, town vigilante, 5 mafia, {KILLER}", {}, 21, 27, "favours mafia"),
        ("19 town vanilla, 5 mafia goon", {}, 19, 22.5, "acceptable"),
        ("20 town vanilla, 4 mafia goon", {}, 20, 18, "acceptable"),
        ("11 town vanilla, 3 town cop, 4 mafia goon", {}, 23, 18, "favours town"),
    ],
)
def test_the_worked_examples(seats, keys, town, mafia, verdict):
    points = rating(seats, **keys).points
    assert (points.town, points.mafia, points.gap) == (town, mafia, town - mafia)
    assert points.verdict == verdict


def test_sixteen_against_four_is_the_closest_split_of_twenty():
    gaps = {m: abs(rating(f"{20 - m} town, {m} mafia").points.gap) for m in range(1, 10)}
    assert min(gaps, key=gaps.get) == 4


@pytest.mark.parametrize(
    ("seats", "value"),
    [
        ("town one-shot vigilante", 2),
        ("town roleblocker", 2),
        ("town watcher", 2),
        ("town tracker", 2),
        ("town backup cop", 2.5),
        ("town backup doctor", 2),
        ("town miller", 0.5),
        ("solo survivor", 0),
        ("2 town mason", 4),
        ("3 town mason", 7.5),
        ("4 town mason", 12),
    ],
)
def test_a_role_replaces_the_vanilla_point(seats, value):
    points = rating(f"{seats}, 5 town vanilla, mafia goon").points
    assert (points.town, points.unrated) == (5 + value, [])


@pytest.mark.parametrize(("first", "bonus"), [("day", 1), ("quiet-night", 2), ("night", 0)])
def test_the_start_bonus_counts_in_the_gap_but_not_in_towns_sum(first, bonus):
    points = rating("9 town, 3 mafia", start_bonus=True, first=first).points
    assert (points.town, points.start_bonus, points.gap) == (9, bonus, bonus - 4.5)


@pytest.mark.parametrize(
    ("seats", "name"),
    [
        ("town jailer", "town jailer"),
        ("town insane cop", "town insane cop"),
        ("town 2-shot vigilante", "town 2-shot vigilante"),
        ("mafia roleblocker", "mafia roleblocker"),
        ("5 town mason", "town mason"),
        ("2 town neighbour", "town neighbour"),
        ("solo jester", "solo jester"),
    ],
)
def test_an_unlisted_role_is_named_and_makes_the_verdict_provisional(seats, name):
    points = rating(f"{seats}, 6 town vanilla, mafia goon").points
    assert points.unrated == [name]
    assert points.verdict.startswith("provisionally")
    assert "+ ?" in " ".join(points.working)


def test_a_role_is_rated_by_what_it_does():
    roles = {"seer": {"like": "cop"}, "doctor": {"like": "doctor", "abilities": ["shoot"]}}
    points = rating("town seer, town doctor, 3 town, mafia", roles=roles).points
    assert (points.terms[0].value, points.unrated) == (4, ["town doctor"])


def test_a_hosts_value_wins_and_one_with_a_side_wins_over_one_without():
    values = {"One-shot Jailkeeper": 2.5, "hooker": 3, "mafia roleblocker": 6, "cop": 5}
    seats = "town 1-shot jailer, town roleblocker, mafia roleblocker, town cop, town 1-shot cop"
    points = rating(seats, balance={"axelrod": values}).points
    assert [term.value for term in points.terms] == [2.5, 3, 6, 5, 1]
    assert points.unrated == ["town 1-shot cop"]
