import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daemon.catalogue import read_role
from engine.night import Action, Fate, resolve
from engine.roles import Effect
from tests.scenes import DAWN, NIGHT, play
from tests.shared import SHARED, needs_shared


def night(orders, roles=None, nights=1):
    lines = "".join(f"{order.replace(':', ' (private):')}\n" for order in orders.split(", "))
    return play((NIGHT + lines + DAWN) * nights, roles)


@pytest.mark.parametrize(
    ("orders", "roles", "dead"),
    [
        ("Gus: kill Bob", {}, ["Bob"]),
        ("Gus: kill Bob, Cid: protect Bob", {}, []),
        ("Gus: kill Bob, Cid: protect Bob, Fay: block Cid", {}, ["Bob"]),
        ("Gus: kill Bob, Cid: protect Bob, Dee: kill Bob", {"Dee": "town vigilante"}, ["Bob"]),
        ("Gus: kill Dee, Dee: shoot Gus", {"Dee": "town vigilante"}, ["Dee", "Gus"]),
        ("Gus: kill Bob, Dee: block Gus", {"Dee": "town roleblocker"}, []),
        ("Gus: kill Bob, Dee: block Gus, Fay: block Dee", {"Dee": "town roleblocker"}, ["Bob"]),
        ("Gus: Fay kills Bob, Dee: block Gus", {"Dee": "town roleblocker"}, ["Bob"]),
        ("Gus: Fay kills Bob, Dee: block Fay", {"Dee": "town roleblocker"}, []),
        ("Gus: kill Bob, Dee: jail Bob", {"Dee": "town jailer"}, []),
        ("Gus: kill Bob, Dee: jail Gus", {"Dee": "town jailer"}, []),
        ("Gus: kill Bob, Fay: block Bob", {"Bob": "town bulletproof"}, []),
        (
            "Dee: jail Fay, Fay: block Dee, Fay: kill Bob",
            {"Dee": "town jailer", "Fay": "mafia multitasking roleblocker"},
            ["Bob"],
        ),
        ("Fay: shoot Bob, Gus: kill Dee", {"Fay": "mafia vigilante"}, ["Bob", "Dee"]),
    ],
)
def test_who_dies(orders, roles, dead):
    assert night(orders, roles).status["dead"] == dead


@pytest.mark.parametrize(
    ("orders", "result"),
    [
        ("Ann: investigate Gus", "Gus is not town."),
        ("Ann: investigate Bob, Gus: kill Bob", "Bob is town."),
        (
            "Ann: investigate Gus, Fay: block Ann",
            "You tried to investigate Gus, and got no result.",
        ),
        ("Eve: track Gus, Gus: kill Bob, Cid: protect Bob", "Gus visited Bob."),
        ("Eve: track Cid, Cid: protect Bob, Fay: block Cid", "Cid visited nobody."),
    ],
)
def test_results_come_privately_after_the_dawn_post(orders, result):
    game = night(orders, {"Eve": "town tracker"})
    assert game.to(orders[:3])[-1].startswith(f"Your result for Night 1: {result}")
    assert [bool(letter.to) for letter in game.letters[-2:]] == [False, True]


def test_a_cop_who_dies_gets_no_result():
    assert "result" not in night("Ann: investigate Gus, Gus: kill Ann").to("Ann")[-1]


def test_a_one_shot_vest_stops_one_kill():
    roles = {"Bob": "town 1-shot bulletproof"}
    assert night("Gus: kill Bob", roles).status["dead"] == []
    assert night("Gus: kill Bob", roles, nights=2).status["dead"] == ["Bob"]
    assert night("Gus: kill Bob", {"Bob": "town bulletproof"}, nights=3).status["dead"] == []


def test_a_blocked_shot_is_spent():
    game = night("Dee: shoot Gus, Fay: block Dee", {"Dee": "town 1-shot vigilante"}, nights=2)
    assert "no shots left" in game.to("Dee")[-1]


def test_orders_do_not_carry_over():
    assert play(NIGHT + "Cid (private): protect Bob" + DAWN + NIGHT).status["actions"] == []


ACTORS = ["roleblocker", "jailer", "doctor", "vigilante", "cop", "tracker"]


@given(st.lists(st.tuples(st.sampled_from(ACTORS), st.integers(0, 20)), min_size=2, max_size=9))
def test_every_cancelled_action_and_every_death_has_a_cause(seats):
    roles = [read_role(f"town {word}") for word, _ in seats]
    actions = [
        Action(slot, roles[slot].abilities[0], (slot + 1 + step % (len(seats) - 1)) % len(seats))
        for slot, (_, step) in enumerate(seats)
    ]
    outcome = resolve(actions, roles, {})
    fired = [action for action, fate in outcome.fates if fate is not Fate.CANCELLED]
    stopped = {action.target for action in fired if action.does(Effect.CANCEL)}
    assert {action.actor for action in actions if action not in fired} <= stopped
    assert set(outcome.deaths) <= {one.target for one in fired if one.does(Effect.ATTACK)}


@needs_shared
def test_the_worked_nights_that_use_only_these_roles():
    tried = 0
    for case in json.loads((SHARED / "rules/nights.json").read_text()):
        names = list(case["players"])
        try:
            roles = [read_role(text) for text in case["players"].values()]
        except ValueError:
            continue
        if case["resolution"]["system"] != "natural":
            continue
        actions = [
            Action(
                names.index(actor), roles[names.index(actor)].ability_called(verb), names.index(on)
            )
            for actor, verb, on in case["actions"]
        ]
        outcome = resolve(actions, roles, {})
        results = {
            names[report.action.actor]: {True: "town", False: "not town", None: "no result"}[
                report.town
            ]
            if report.visited is None
            else [names[slot] for slot in report.visited]
            for report in outcome.reports
        }
        assert {"deaths": [names[slot] for slot in outcome.deaths], "results": results} == case[
            "expect"
        ], case["id"]
        tried += 1
    assert tried >= 5
