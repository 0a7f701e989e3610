"""No flip on a guess. "Bobcatfish" is likely Bob, and "CD" fits two players."""

import pytest

from tests.scenes import DAWN, NIGHT, play, votes

LIKELY = votes("Bob", "Ann", "Cid", "Dee") + "Eve: Vote: Bobcatfish\n"
TWINS = {"Cherry Dog": "town vanilla", "Cloud Dancer": "town vanilla"}
# With nine alive, Ann leaves Bob's wagon for one of the twins, and then it reaches five.
ASKED = votes("Bob", "Ann", "Cid", "Dee", "Eve") + "Ann: Vote: CD\nFay: Vote: Bob\n"


def state(game):
    return game.status["phase"], game.status["held"], game.status["dead"]


HELD, GOES_ON, BOB_OUT = ("day 1", True, []), ("day 1", False, []), ("night 1", False, ["Bob"])


def test_a_likely_vote_counts_and_the_next_tally_shows_how_it_was_read():
    game = play("Eve: Vote: Bobcatfish\nAnn: Votecount")
    assert (game.status["votes"], len(game.thread)) == ({"Eve": "Bob"}, 2)
    assert 'I read Eve\'s "Bobcatfish" in post 2 as a vote for Bob.' in game.thread[-1]


def test_an_unclear_vote_gets_one_short_question():
    game = play("Ann: Vote: CD\nBob: hm\nwait 30h", TWINS)
    [question] = game.thread[1:]
    assert '"CD" could mean Cherry Dog or Cloud Dancer. Who do you mean?' in question
    assert game.status["votes"] == {}


@pytest.mark.parametrize("answer", ["Vote: Cloud Dancer", "I meant cloud", "Cloud Dancer"])
def test_an_answer_counts_and_settles_the_nickname(answer):
    game = play(f"Ann: Vote: CD\nAnn: {answer}\nBob: Vote: cd", TWINS)
    assert game.status["votes"] == {"Ann": "Cloud Dancer", "Bob": "Cloud Dancer"}


def test_a_hammer_on_an_unshown_likely_vote_is_held_and_all_are_told_why():
    game = play(LIKELY)
    assert state(game) == HELD
    for part in ("The hammer is held", '"Bobcatfish"', "Eve, please confirm", "12 hours"):
        assert part in game.thread[-1]
    assert game.letters[-2].lock is None
    assert "alias WORDS = NAME" in game.to("Hana")[0]
    assert "Eve's in post 5" in game.status["awaiting"][0]


def test_a_voters_earlier_doubt_is_asked_about_once_the_later_one_is_struck():
    scene = (
        "down\nCid: Vote: Dee\nEve: Vote: Bobcatfish\nEve: Vote: CD\nAnn: Vote: Bob\nwait 48h\nup\n"
    )
    keys = {"roles": TWINS, "day": {"elimination": "plurality"}}
    game = play(scene + "Hana: ignore post 4", **keys)
    assert state(game) == HELD
    assert "Eve, please confirm" in game.thread[-1] and '"Bobcatfish"' in game.to("Hana")[-1]
    assert state(play(scene + "Hana: ignore post 4\nEve: yes", **keys)) == BOB_OUT


def test_a_likely_vote_that_a_tally_has_shown_holds_nothing():
    scene = "Eve: Vote: Bobcatfish\nAnn: Votecount\n" + votes("Bob", "Ann", "Cid", "Dee")
    assert state(play(scene)) == BOB_OUT


def test_a_tally_posted_after_the_hammer_was_cast_has_shown_nothing():
    scene = "down\nEve: Vote: Bobcatfish\nAnn: Votecount\nwait 9h\n" + votes(
        "Bob", "Ann", "Cid", "Dee"
    )
    assert state(play(scene + "up")) == HELD


def test_a_doubt_that_cannot_change_the_outcome_holds_nothing():
    scene = "Fay: Vote: Gusgusgus\nGus: Vote: xyzzy\n" + votes("Bob", "Ann", "Cid", "Dee", "Eve")
    assert state(play(scene)) == BOB_OUT


@pytest.mark.parametrize(
    "line",
    [
        "Eve: Vote: Bob",
        r"Eve: Sorry all.\nI confirm",
        "Eve: **Unvote, vote: Bob**",
        "Eve: confirm",
        "Eve: Yep",
        "Eve: Yes, Bob.",
        "Eve: Yes, I meant Bob, obviously",
        "Hana: approve",
        "Hana (private): alias Bobcatfish = Bob",
        "Hana: end phase",
        "wait 12h",
    ],
)
def test_what_lets_a_held_hammer_fall(line):
    assert state(play(LIKELY + line)) == BOB_OUT


@pytest.mark.parametrize(
    "line",
    ["Eve: Unvote", "Eve: Vote: Gus", "Ann: Unvote", "Ann: confirm", "Ann: approve", "wait 11h"],
)
def test_a_typo_buys_no_retractable_hammer(line):
    assert state(play(LIKELY + line)) == HELD
    assert state(play(LIKELY + line + "\nwait 12h")) == BOB_OUT


@pytest.mark.parametrize(
    "words",
    [
        "Vote: Bobcatfish",
        "I said **Vote: Bob** as a joke",
        r"Yes\nthat was a joke, do not count it",
        "No! That is not who I meant.",
    ],
)
def test_a_denial_or_another_guess_confirms_nothing_and_reaches_the_hosts(words):
    game = play(f"{LIKELY}Eve: {words}")
    assert state(game) == HELD
    assert "Eve disputes" in game.to("Hana")[-1]


def test_a_voter_who_protests_is_sent_to_the_hosts():
    game = play(LIKELY + "Eve: Vote: Gus\nEve: Unvote")
    assert sum("only a host can accept it" in post for post in game.thread) == 1
    assert "Eve disputes" in game.to("Hana")[-1]
    assert 'send "ignore post 5"' in game.to("Hana")[-1]


@pytest.mark.parametrize("line", ["Ann: Unvote", "Ann: Vote: Gus"])
def test_junk_left_open_buys_no_retractable_hammer(line):
    scene = votes("Bob", "Ann", "Cid", "Dee") + f"Ann: Vote: zzzz\nEve: Vote: Bob\n{line}\n"
    assert state(play(scene)) == HELD
    assert state(play(scene + "Hana: alias zzzz = Gus")) == GOES_ON


@pytest.mark.parametrize(
    "scene",
    [
        "Ann: Vote: zzzz\nAnn: Gus",
        "Ann: Vote: CD\nwait 13h\nAnn: Cherry Dog",
        "Ann: Vote: CD\nAnn: Cherry Dog, please claim.",
        "Ann: Vote: CD\nAnn: Yeah Cherry Dog, you should claim",
    ],
)
def test_chat_is_no_answer(scene):
    assert play(scene, TWINS).status["votes"] == {}


@pytest.mark.parametrize(
    ("ruling", "eve"), [("alias Bobcatfish = Gus", {"Eve": "Gus"}), ("ignore post 5", {})]
)
def test_a_host_overturns_and_the_votes_that_waited_count(ruling, eve):
    game = play(LIKELY + f"Ann: Vote: Fay\nHana (private): {ruling}")
    assert state(game) == GOES_ON
    assert game.status["votes"] == {"Ann": "Fay", "Cid": "Bob", "Dee": "Bob"} | eve
    assert "There was no hammer" in game.thread[-2]
    assert "Fay (1): Ann" in game.tallies[-1]


def test_a_waiting_vote_can_be_the_true_hammer():
    assert state(play(LIKELY + "Fay: Vote: Bob\nHana: ignore post 5")) == BOB_OUT


def test_a_ruling_is_an_alias_from_then_on_and_across_a_restart():
    scene = "Ann: Vote: CD\nHana: alias CD = Cloud Dancer\ndown\nup\nBob: Vote: C.D.\n"
    assert play(scene, TWINS).status["votes"] == {"Ann": "Cloud Dancer", "Bob": "Cloud Dancer"}
    game = play(scene + "Bob: Unvote\nAnn: Unvote\n" + NIGHT + "Gus (private): kill cd", TWINS)
    assert game.status["actions"] == [["Gus", "kill", "Cloud Dancer"]]


@pytest.mark.parametrize(
    "line", ["Hana: alias Ann = Bob", "Hana: alias xyzzy = Zed", "Ann: alias xyzzy = Bob"]
)
def test_what_makes_no_alias(line):
    assert play(f"{line}\nCid: Vote: xyzzy\nDee: Vote: Ann").status["votes"] == {"Dee": "Ann"}


def test_an_open_question_from_the_wagon_holds_its_hammer():
    assert state(play(ASKED, TWINS)) == HELD
    game = play(ASKED + "Ann: Vote: Cherry Dog", TWINS)
    assert (state(game), game.status["votes"]["Ann"]) == (GOES_ON, "Cherry Dog")
    assert state(play(ASKED + "Ann: Vote: Bob", TWINS)) == BOB_OUT
    assert state(play(ASKED + "Ann: Vote: Gus", TWINS)) == HELD


def test_a_guess_is_no_answer_to_a_question_that_a_tally_has_shown():
    scene = ASKED.replace("Fay:", "Gus: VC\nFay:") + "Ann: Vote: Bobcatfish"
    assert state(play(scene, TWINS)) == HELD


def test_a_question_that_may_have_hammered_someone_else_holds_too():
    scene = votes("Cherry Dog", "Ann", "Cid", "Dee", "Eve") + "Fay: Vote: CD\n"
    scene += votes("Bob", "Ann", "Cid", "Dee", "Eve", "Gus")
    assert state(play(scene, TWINS)) == HELD
    assert play(scene + "Fay: I meant Cherry", TWINS).status["dead"] == ["Cherry Dog"]


def test_a_question_lapses_but_only_once_it_has_been_asked():
    before, hammer = ASKED.rsplit("Fay", 1)
    assert state(play(f"{before}wait 12h\nFay{hammer}", TWINS)) == BOB_OUT
    assert state(play(f"down\n{before}wait 12h\nFay{hammer}wait 20h\nup", TWINS)) == HELD


def test_a_tally_notes_a_question_only_until_it_lapses():
    game = play("Ann: Vote: CD\nBob: VC\nwait 13h\nBob: VC\nwait 35h", TWINS)
    assert ["Ann's vote in post 2 is not counted" in post for post in game.tallies] == [True, False]
    assert "not counted" not in game.thread[-1]


def test_a_tally_tells_a_guessed_voter_how_to_put_it_right():
    assert "please unvote or vote again" in play("Eve: Vote: Bobcatfish\nAnn: VC").tallies[-1]
    assert "please unvote" not in play("Eve: Vote: Bob\nAnn: VC").tallies[-1]


def test_a_hosts_tally_in_a_hold_shows_the_guess():
    assert '"Bobcatfish"' in play(LIKELY + "Hana (private): tally").thread[-1]


def test_words_that_fit_one_living_player_and_one_dead_draw_no_question():
    game = play("Hana (private): modkill Cherry Dog\nAnn: Vote: CD", TWINS)
    assert game.status["votes"] == {"Ann": "Cloud Dancer"}
    assert not game.shows("thread: Who do you mean")


def test_me_is_whoever_says_it():
    game = play("Ann: Vote: THE QUEEN (me)\nBob: Vote: myself\nBob: Vote: Bob\nCid: Vote: myself")
    assert game.status["votes"] == {"Ann": "Ann", "Bob": "Bob", "Cid": "Cid"}


def test_the_length_of_a_hold_is_a_setting():
    assert state(play(LIKELY + "wait 2h", day={"hold": "2h"})) == BOB_OUT


def test_a_hold_outlasts_the_deadline():
    scene = "wait 47h\n" + LIKELY + "wait 2h\n"
    assert state(play(scene)) == HELD
    assert state(play(scene + "Hana: ignore post 5")) == BOB_OUT


def test_a_deadline_is_held_while_an_answer_could_change_it():
    scene = "wait 47h\nAnn: Vote: Bob\nCid: Vote: CD\nwait 1h\n"
    game = play(scene, TWINS)
    assert (state(game), "The deadline has passed" in game.thread[-1]) == (HELD, True)
    late = "Dee: Vote: Bob\nCid: Vote: Cherry Dog"
    assert state(play(scene + late, TWINS)) == ("night 1", False, [])
    assert state(play(scene + "wait 12h", TWINS)) == BOB_OUT
    assert state(play(scene + "Hana: extend 5h", TWINS)) == GOES_ON


def test_two_questions_that_matter_only_together_hold_the_deadline():
    scene = "wait 47h\n" + votes("Bob", "Ann", "Eve") + votes("CD", "Cid")
    assert state(play(scene + "wait 1h", TWINS)) == BOB_OUT
    assert state(play(scene + "Dee: Vote: CD\nwait 1h", TWINS)) == HELD


def test_actions_are_taken_during_a_hold_but_not_on_whoever_is_then_eliminated():
    game = play(LIKELY + "Gus (private): kill Ann\nCid (private): protect Bob\nEve: confirm" + DAWN)
    assert game.status["dead"] == ["Bob", "Ann"]
    assert "An order has been cancelled" in game.to("Cid")[-1]


def test_a_vote_for_the_dead_does_not_land_on_a_living_player_with_a_like_name():
    scene = votes("Bob", "Ann", "Cid", "Dee", "Eve", "Fay") + DAWN + "Ann: Vote: Bob"
    game = play(scene, {"Bobby": "town vanilla"})
    assert (game.status["votes"], "Bob is dead" in game.thread[-1]) == ({}, True)


def test_a_vote_that_fails_the_markup_rule_gets_a_notice():
    game = play("Ann: Vote: Bob\nCid: I may vote Bob later", day={"votes": "marked"})
    [notice] = game.thread[1:]
    assert 'not in the format that this game requires. Please use "Vote: NAME" in bold' in notice


def test_a_house_style_is_read_and_taught():
    words = {"vote": "##vote", "unvote": "##unvote", "no_elimination": ["sleep on it"]}
    game = play("Ann: ##vote bob\nBob: Vote: Ann\nCid: ##vote Sleep on it", words=words)
    assert game.status["votes"] == {"Ann": "Bob", "Cid": "no-elimination"}
    assert '"##vote NAME"' in game.thread[0]
