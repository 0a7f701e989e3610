"""The question before what cannot be undone, and the "yes" that carries it out."""

import pytest

from daemon.game.telling import tell
from daemon.inbound import confirmations
from daemon.rehearsal.scenes import Saying
from daemon.storage.letters import Envelope, LetterKind
from tests.running.rig import Rig, on_day_one
from tests.running.test_mail_alone import begin  # noqa: F401 (a fixture)
from tests.scenes import NIGHT, play, playing, votes

ASK = "Hana (private): Eve has to be modkilled\n"
YES = "Hana (private): yes\n"


def dead(scene, **keys):
    return play(scene, **keys).status["dead"]


def test_nothing_happens_until_the_yes_which_may_be_signed_and_come_after_a_restart():
    game = play(ASK)
    assert (game.status["dead"], len(game.thread)) == ([], 1)
    assert game.shows("Hana: I would modkill Eve, and post their death.")
    assert dead(ASK + "down\nup\n" + r"Hana (private): Yes\n\nCheers,\nHana") == ["Eve"]


@pytest.mark.parametrize(
    "between",
    [
        "wait 13h\n",
        votes("Bob", "Ann", "Cid", "Dee", "Fay"),
        "Hana (private): replace Eve with Zed\n",
        "Hana (private): modkill Bob\n",
    ],
)
def test_a_question_lapses_with_time_and_when_the_game_moves_on(between):
    game = play(ASK + between + YES)
    assert not {"Eve", "Zed"} & set(game.status["dead"])
    assert game.shows("Hana: has lapsed")


@pytest.mark.parametrize(("target", "dead"), [("Bob", ["Bob"]), ("Gus", [])])
def test_a_yes_to_end_the_day_eliminates_nobody_but_whom_the_question_named(target, dead):
    scene = "Ann: Vote: Bob\nHana (private): please end the day now\n"
    scene += f"Cid: Vote: {target}\nDee: Vote: {target}\n"
    game = play(scene + YES, day={"elimination": "plurality"})
    assert game.shows("Hana: that would eliminate Bob")
    assert game.status["dead"] == dead


def test_an_extension_that_was_given_meanwhile_is_not_doubled():
    game = play("Hana: The day is extended by 6 hours.\nHana (private): extend 6h\n" + YES)
    assert game.shows("Hana: so that it ends on Wed 6 Jan 2027, 18:00 UTC")
    assert game.status["deadline"] == "2027-01-06T18:00:00Z"


def test_no_drops_a_question_and_a_newer_one_replaces_it():
    game = play(ASK + "Hana (private): no\n" + YES)
    assert game.status["dead"] == []
    assert game.shows('Hana: I have dropped "modkill Eve"')
    assert game.shows("Hana: I have no question waiting")
    assert dead(ASK + "Hana (private): Dee has to be modkilled\n" + YES + YES) == ["Dee"]
    assert dead(ASK + "Hana (private): No, remove Dee from the game\n" + YES) == ["Dee"]


def test_a_yes_that_was_written_before_the_question_went_out_does_nothing():
    scene = f"down\n{ASK}{YES}up\n"
    assert play(scene).shows('Hana: Your "yes" came before my question')
    assert (dead(scene), dead(scene + YES)) == ([], ["Eve"])


def test_nor_does_one_that_is_only_read_afterwards(tmp_path):
    rig = on_day_one(tmp_path)
    rig.say("Hana", "Eve has to be modkilled", private=True)
    written = rig.clock.time.isoformat()
    rig.run(minutes=5)
    rig.say("Hana", "yes", private=True, time=written)
    assert rig.run(minutes=1)["dead"] == []


@pytest.mark.parametrize(
    "answer",
    ["Ivo (private): yes", "Ann (private): yes", "Hana: yes", "Hana (private): yes, later"],
)
def test_only_the_plain_private_yes_of_whoever_was_asked_counts(answer):
    assert dead(ASK + answer, hosts=["Hana", "Ivo"]) == []
    assert dead(f"{ASK}{answer}\n{YES}", hosts=["Hana", "Ivo"]) == ["Eve"]


def test_a_yes_works_once():
    assert play("Hana (private): give Eve a nudge\n" + YES + YES).status["prods"] == {"Eve": 1}


def test_a_replacement_is_looked_up_and_told_nothing_until_the_yes():
    scene = "Hana: Yan replaces Eve.\n"
    game = play(scene)
    assert game.shows('Hana: I would give Eve\'s slot to the account "Yan"')
    assert (game.to("Yan"), "Eve" in game.status["alive"]) == ([], True)
    assert play(scene + "Eve: Vote: Bob").status["votes"] == {"Eve": "Bob"}
    assert "Yan, your role" in play(scene + "down\nup\n" + YES).to("Yan")[0]


def test_a_deal_is_not_made_by_asking_about_it():
    scene = "Hana (private): let's begin the game\n"
    assert play(scene, start="manual").to("Ann") == []
    assert play(scene + YES, start="manual").status["phase"] == "day 1"


def test_what_would_be_refused_is_not_asked_about():
    game = play(
        "Hana (private): bring Eve back\nHana: Eve has been revived.\nHana: Night 1 is over."
    )
    [refusal] = game.to("Hana")
    assert "that player is not dead" in refusal


def test_one_question_covers_a_message_and_shows_its_text():
    scene = r"Hana (private): Sorry.\nprod Eve\nextend 1h\nsay: Is anyone there?" + "\n"
    [question] = play(scene).to("Hana")
    assert all(words in question for words in ("Eve a prod", "13:00", '"Is anyone there?"'))
    assert play(scene + YES).shows("thread: Is anyone there?")


def test_only_a_host_who_does_not_play_is_told_what_would_follow():
    scene = "{} (private): Fay and Gus are modkilled"
    assert play(scene.format("Hana")).shows("Hana: That would end the game.")
    question = play(scene.format("Bob"), hosts=["Bob"]).to("Bob")[-1]
    assert ("I would modkill Gus" in question, "would end" in question) == (True, False)


@pytest.mark.parametrize(("vote", "killed"), [("Vote: Bob", ["Gus"]), ("Vote: Bob or Cid", [])])
def test_a_yes_to_a_question_about_a_private_vote_fires_no_day_kill(tmp_path, vote, killed):
    rig = Rig(tmp_path, roles={"Eve": "town day vigilante"}, day={"private": True})
    rig.run()
    game = rig.game
    with game.transaction():
        to = confirmations.ask(game, Envelope("eve"), ["shoot Gus"], game.now(), as_host=False)
        tell(game, LetterKind.PRIVATE, "host.questions.other", to, command="shoot Gus")
    for words in (vote, "yes"):
        rig.run(minutes=1)
        rig.say("Eve", words, private=True)
    assert rig.run(minutes=1)["dead"] == killed


def test_a_question_lapses_when_the_ballot_is_restarted():
    with playing(ASK) as (rehearsal, _):
        rehearsal.game.public.phase.restarted = True
        rehearsal.play(Saying("Hana", "yes", private=True))
        assert not rehearsal.game.public.flips


def test_by_mail(begin):  # noqa: F811
    game = begin()
    game.write("Hana", "Zed is taking over from Bob.")
    assert "I would give Bob's slot" in game.read("Hana", public=False)[-1]
    assert "Zed" in game.write("Hana", "Yes\n\nBest,\nHana", public=False)["alive"]


@pytest.mark.parametrize(
    ("before", "flavour", "between", "goes_out"),
    [
        ("", "Lightning strikes.", "", True),
        (NIGHT, "Lightning strikes Eve.", "", True),
        ("", "Lightning strikes.", "wait 1h\n", False),
        ("", "Lightning strikes Bob.", "", False),
        (NIGHT, "Lightning strikes.", "", False),
    ],
)
def test_flavour_goes_with_a_modkill_only_if_written_for_it(before, flavour, between, goes_out):
    scene = f"{before}Hana (private): flavour {flavour}\n{between}Hana (private): modkill Eve\n"
    posts = play(scene + NIGHT).thread
    [flavoured] = [post for post in posts if "Lightning" in post]
    assert ("Eve was modkilled" in flavoured) == goes_out


def test_flavour_for_dusk_does_not_go_out_with_a_day_kill():
    scene = "Hana (private): flavour The sun sets.\nEve (private): shoot Bob"
    game = play(scene, {"Eve": "town day vigilante"})
    assert (game.status["dead"], game.shows("thread: The sun sets.")) == (["Bob"], False)
