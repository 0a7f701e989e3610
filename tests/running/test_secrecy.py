import pytest

from tests.scenes import DAWN, NIGHT, night, play

BYSTANDER = "Bob (private): status\nBob (private): kill Ann\nBob (private): Gus kills Ann\n"


def seen_by_bob(game):
    pairs = zip(game.letters, game.times, strict=True)
    return [
        (one.subject, one.runs, time) for one, time in pairs if not one.to or one.to.name == "Bob"
    ]


def test_what_a_bystander_sees_does_not_change_with_the_secrets():
    quiet = "Zed: hm\n" * 3
    busy = "Gus (private): kill Bob\nCid (private): protect Bob\nAnn (private): check Bob\n"
    other_roles = {"Ann": "mafia goon", "Cid": "town jailer", "Gus": "town tracker"}
    one = play(NIGHT + busy + BYSTANDER + DAWN + BYSTANDER)
    other = play(NIGHT + quiet + BYSTANDER + DAWN + BYSTANDER, other_roles)
    assert len(seen_by_bob(one)) == 10
    assert seen_by_bob(one) == seen_by_bob(other)


def test_the_log_does_not_change_with_the_secrets(caplog):
    def logged(*arguments):
        caplog.clear()
        play(*arguments)
        return caplog.messages

    busy = logged(NIGHT + "Ann (private): check Gus\nFay (private): block Bob" + DAWN)
    assert "game: night 1 is over" in busy
    assert busy == logged(NIGHT + "Zed: hm\nZed: hm" + DAWN, {"Ann": "town doctor"})


@pytest.mark.parametrize(
    "name",
    ["*Star*", "_x_", "[b]ob[/b]", "a|b & c<d>", "{{ 7 }}", "1. one", "`tick", "back\\", "# no"],
)
def test_a_name_stays_text(name):
    game = play(f"{name}: Vote: Bob\nAnn: Votecount", {name: "town vanilla"})
    assert f"Gus, {name}\n" in game.thread[0]
    assert f"Bob (1): {name} (#2)" in game.thread[-1]
    assert game.to(name)[0].startswith(f"{name}, your role")


def test_what_the_bot_repeats_stays_text_and_is_not_read_back():
    game = play(r"Ann: Vote: \[x\]\(http://e.test\) \*\*z\*\* \&amp; {{ 7 * 7 }} z")
    assert '"x](http://e.test) **z** &amp; {{ 7 * 7 }} z"' in game.thread[-1]
    assert not any(run.link for run in game.letters[-1].runs)
    assert game.status["votes"] == {}


def test_a_place_in_the_queue_of_letters_says_nothing_of_the_other_seats():
    def first_to_hear(seed):
        game = play(night("Ann: check Gus; Dee: check Gus"), {"Dee": "town cop"}, seed)
        return game.letters[-2].to.name

    assert {first_to_hear(seed) for seed in range(6)} == {"Ann", "Dee"}
