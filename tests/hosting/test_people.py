import pytest

from adapters.channel import SharedName, Unavailable
from daemon.errors import InputError
from tests.running.rig import Rig, raising
from tests.scenes import DAWN, NIGHT, ROLES, night, play, votes

SWAP = "Hana (private): replace Ann with Zed\n"
NINE = [f"{name}: /in\n" for name in [*ROLES, "Hal", "Ivy"]]
OPEN = {"signups": True, "setup": "cop9er", "players": []}


def test_votes_by_and_on_the_slot_stand_and_either_name_fits():
    scene = (
        votes("Bob", "Ann") + votes("Ann", "Cid") + SWAP + votes("Ann", "Dee") + votes("Zed", "Eve")
    )
    game = play(scene)
    assert game.status["votes"] == {"Zed": "Bob", "Cid": "Zed", "Dee": "Zed", "Eve": "Zed"}
    assert game.shows("thread: Zed replaces Ann.")


def test_the_old_occupant_is_neither_obeyed_nor_told_anything():
    game = play(SWAP + votes("Bob", "Ann") + "Ann (private): role\n" + night("Ann: check Gus"))
    assert (game.status["dead"], len(game.to("Ann"))) == ([], 1)
    assert not game.shows("Zed: Gus is")


def test_the_replacement_gets_the_role_the_results_and_the_pending_action():
    game = play(night("Ann: check Gus") + NIGHT + "Ann (private): check Bob\n" + SWAP + DAWN)
    for words in (
        "Town Cop",
        "Night 1: Gus is not town",
        "You will investigate Bob",
        "replacing Ann",
    ):
        assert words in game.to("Zed")[0]
    assert game.shows("Zed: Your result for Night 2: Bob is town")


def test_the_replacement_joins_the_chat_and_reads_its_past():
    scene = (
        NIGHT + "Gus (private): chat: Cid next\nHana: replace Fay with Zed\nGus (private): chat: hi"
    )
    game = play(scene)
    assert game.shows('Zed: Gus (mafia): "Cid next"')
    assert game.shows('Zed: "hi"')
    assert not game.shows('Fay: "hi"')


def test_the_announcement_is_the_same_for_every_role():
    games = [play(SWAP, {"Ann": role}) for role in ("town cop", "town vanilla", "mafia goon")]
    assert len({(game.thread[-1], *game.to("Hana"), *game.to("Bob")[1:]) for game in games}) == 1


def test_prods_start_afresh():
    game = play("wait 30h\n" + SWAP + "wait 17h", prods={})
    assert "Ann" not in game.status["prods"]
    assert not game.shows("Zed: This is a prod")


@pytest.mark.parametrize("account", ["Bob", "hana", "Cid", "mafiad"])
def test_nobody_who_knows_another_role_can_replace(account):
    game = play(f"Hana: replace Cid with Zed\nHana: replace Ann with {account}")
    assert game.shows("Hana: that account is or was in this game")
    assert "Ann" in game.status["alive"]


def test_a_player_can_take_their_own_seat_back():
    game = play(SWAP + "Hana: replace Zed with Ann\n" + votes("Bob", "Ann") + votes("Cid", "Zed"))
    assert game.status["votes"] == {"Ann": "Bob"}


def test_a_vote_just_after_the_replacement_counts_though_the_daemon_was_off():
    assert play(f"down\n{SWAP}Zed: Vote: Bob\nup").status["votes"] == {"Zed": "Bob"}


def test_the_site_is_asked_about_the_account_and_nothing_is_lost_meanwhile(tmp_path):
    rig = Rig(tmp_path)
    rig.run()
    rig.board.before["look_up"] = raising(Unavailable("down"))
    rig.say("Hana", "replace Ann with Zed")
    assert "Ann" in rig.run(minutes=1)["alive"]
    rig.board.before.clear()
    assert "Zed" in rig.run(minutes=1)["alive"]
    rig.board.channel.look_up = lambda name: None
    rig.say("Hana", "replace Bob with Nobdy")
    assert "Bob" in rig.run(minutes=1)["alive"]
    assert "no account with that name" in rig.sent("Hana")[-1]


def test_after_a_replacement_the_file_may_name_either_occupant(tmp_path):
    rig = Rig(tmp_path)
    rig.run()
    rig.say("Hana", "replace Ann with Zed")
    rig.run(minutes=1)

    def restart_with(first):
        names = [first, *list(ROLES)[1:]]
        rig.restart(
            players=[{"name": n, "role": r} for n, r in zip(names, ROLES.values(), strict=True)]
        )
        return rig.run()["alive"][0]

    assert [restart_with("Ann"), restart_with("Zed")] == ["Zed", "Zed"]
    with pytest.raises(InputError, match="replace NAME with NAME"):
        restart_with("Yan")


def test_sign_ups_start_the_game_when_it_is_full():
    scene = "".join(NINE[:8]) + "Bob: /out\nAnn: /in\nSam: /spectate\nRex: /replace\nwait 1h\n"
    game = play(scene, **OPEN)
    assert "Sign-ups are open" in game.thread[0]
    assert "Players (7 of 9): Ann, Cid, Dee" in game.thread[-1]
    assert "Reserves: Rex\nSpectators: Sam" in game.thread[-1]
    assert (game.status["phase"], len(game.thread)) == ("waiting", 2)
    game = play(scene + "Ivy: /in\nZed: /in\nBob: /in\nZed: Vote: Ivy\nHana: replace Ann", **OPEN)
    assert (game.status["phase"], game.status["votes"]) == ("day 1", {"Zed": "Ivy"})
    assert (game.status["alive"][0], game.status["reserves"]) == ("Bob", ["Rex"])
    assert game.to("Sam") == game.to("Rex") == []


def test_a_waiting_list_moves_up_and_a_manual_start_needs_a_full_table(tmp_path):
    rig = Rig(tmp_path, start="manual", **OPEN | {"players": ["Zed"]})
    rig.run()
    rig.say("Hana", "start")
    for line in [*NINE, "Cid: /out"]:
        rig.say(*line.strip().split(": "))
    assert rig.run(minutes=20)["phase"] == "waiting"
    assert "not yet enough players" in rig.sent("Hana")[0]
    rig.restart()
    rig.say("Hana", "start")
    assert rig.run(minutes=1)["alive"] == ["Zed", "Ann", "Bob", *list(ROLES)[3:], "Hal", "Ivy"]
    rig.restart()
    assert (rig.run()["phase"], len(rig.sent("Ivy"))) == ("day 1", 1)


def test_a_player_who_signs_out_in_play_reaches_the_hosts():
    game = play("Ann: /out, no time")
    assert game.shows('Hana: Ann asks to be replaced, in post 2. "/out, no time"')
    assert "Ann" in game.status["alive"]


def test_day_1_waits_until_everyone_has_confirmed():
    scene = "".join(f"{name} (private): confirm\n" for name in list(ROLES)[:6])
    game = play(scene + "wait 25h", confirm="24h")
    assert game.status["phase"] == "dealing"
    assert 'Please reply with "confirm"' in game.to("Ann")[0]
    assert [text.partition("\n")[0] for text in game.to("Hana")] == [
        "Still to confirm their role: Gus."
    ]
    for last in ("Gus: /confirm", "Hana: start", "Hana: replace Gus with Zed\nZed: confirm"):
        assert play(scene + last, confirm="24h").status["phase"] == "day 1"


def test_the_last_host_cannot_sign_up_where_a_preview_needs_one():
    game = play("Hana: /in\nwait 1h", approve=True, **OPEN)
    assert (game.status["alive"], game.shows("Hana: need a host who does not play")) == ([], True)


def test_any_answer_to_the_role_confirms_it():
    scene = "".join(f"{name} (private): Got it, thanks\n" for name in ROLES)
    assert play(scene, confirm="24h").status["phase"] == "day 1"


@pytest.mark.parametrize("words", ["/out", "I can't play, please replace me"])
def test_a_player_who_backs_out_in_private_has_not_confirmed(words):
    scene = "".join(f"{name}: /confirm\n" for name in ROLES if name != "Gus")
    game = play(f"{scene}Gus (private): {words}", confirm="24h")
    assert game.shows("Hana: Gus asks to be replaced")
    assert game.status["phase"] != "day 1"


def test_a_name_that_two_accounts_share_stops_no_running_game(tmp_path):
    rig = Rig(tmp_path)
    rig.run()
    rig.board.before["look_up"] = raising(SharedName("two accounts"), lambda name: name == "Zed")
    rig.restart(reserves=["Zed"])
    rig.say("Ann", "Vote: Bob")
    assert rig.run(minutes=1)["votes"] == {"Ann": "Bob"}


def test_a_player_whose_name_is_shared_is_dealt_no_role(tmp_path, caplog):
    rig = Rig(tmp_path)
    rig.board.before["look_up"] = raising(SharedName("two accounts"), lambda name: name == "Bob")
    assert rig.run()["phase"] == "waiting"
    assert "players: two accounts" in caplog.text
