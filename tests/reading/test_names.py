import pytest

from engine.ballot import Pass
from engine.commands import Unclear
from parsing.names import Names

PLAYERS = [
    ["Cherry Dog"],
    ["Cid the Kid", "Ciddy"],
    ["CloudDancer"],
    ["Zoë"],
    ["1337"],
    ["Mr. Plum"],
    ["Hannah"],
    ["Nobody Special"],
    ["^_^"],
]
NAMES = Names(PLAYERS, ["Hana"])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("cherry dog", "Cherry Dog"),
        ("CherryDog!", "Cherry Dog"),
        ("ｃｈｅｒｒｙ\u00a0ｄｏｇ", "Cherry Dog"),
        ("@Ciddy", "Cid the Kid"),
        ("cid", "Cid the Kid"),
        ("CtK", "Cid the Kid"),
        ("dancer", "CloudDancer"),
        ("Cheery Dog", "Cherry Dog"),
        ("zoe", "Zoë"),
        ("1337", "1337"),
        ("plum", "Mr. Plum"),
        ("Hannah", "Hannah"),
        ("^_^", "^_^"),
    ],
)
def test_sure_names(text, name):
    assert PLAYERS[NAMES.find(text)][0] == name


@pytest.mark.parametrize(
    "text", ["no elimination", "No Lynch", "no-lynch", "no elimnation", "no one"]
)
def test_no_elimination(text):
    assert NAMES.find(text) is Pass.NO_ELIMINATION


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("CD", ("Cherry Dog", "CloudDancer")),
        ("Han", ("Hannah", "Hana")),
        ("nobody", ("Nobody Special", "no elimination")),
        ("c", ()),
        ("", ()),
        ("Joe", ()),
    ],
)
def test_doubtful_names(text, fits):
    assert NAMES.find(text) == Unclear(text, fits)


def test_a_host_does_not_pass_for_a_player_with_a_similar_name():
    assert NAMES.find("hana") == Unclear("hana", ("Hana",), host=True)


def test_a_host_who_plays_is_a_player():
    assert Names([["Hana"]], ["Hana"]).find("Hana") == 0
