import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.markdown import read_markdown
from engine.commands import Unclear
from parsing.message import Mark, Run
from parsing.names import Names
from parsing.votes import Markup, asks_for_tally, read_votes

PLAYERS = ["Ann", "Bob", "Cherry Dog", "Nowhere Man", "Dr. Plum, Esq."]
NAMES = Names([[name] for name in PLAYERS], ["Hana"])


def read(post, markup=Markup.PLAIN):
    runs = read_markdown(post) if isinstance(post, str) else post
    return [
        "?"
        if isinstance(one, Unclear)
        else PLAYERS[one]
        if isinstance(one, int)
        else one and "pass"
        for one in read_votes(runs, NAMES, markup)
    ]


@pytest.mark.parametrize(
    "post",
    [
        "Vote: Bob",
        "VOTE:bob",
        "vote Bob",
        "Vote : Bob.",
        "I have thought it over.\nVote: Bob\nGood night.",
        "I don't trust him. **Vote: Bob**",
        "**Vote Bob**",
        "**Vote:** Bob",
        "**Vote**: Bob",
        "Vote: **Bob**",
        "**OMGUS Vote: Bob**",
        "**Vote: [@Bob](https://e.test/u/bob)**",
        "**Vote: *Bob***",
        "Vote: ~~Ann~~ Bob",
        "Vote: Bob (E-1)",
        "Vote: Bob, obviously",
        "Ｖｏｔｅ： Ｂｏｂ",
        "[vote]Bob[/vote]",
        "so [b]Vote: Bob[/b]",
        "> Vote: Ann\n\nVote: Bob",
        "**Vote: Ann**\n\n**Vote: Bob**",
    ],
)
def test_votes_for_bob(post):
    assert read(post) == ["Bob"]


@pytest.mark.parametrize(
    "post",
    [
        "> **Vote: Bob**",
        "> > Vote: Bob",
        "~~**Vote: Bob**~~",
        "`Vote: Bob`",
        "```\nVote: Bob\n```",
        "[spoiler]**Vote: Bob**[/spoiler]",
        '[quote="Ann"]\nVote: Bob\n[/quote]',
        "**I am devoted to Ann**",
        "**Do not vote Ann**",
        "**I won't vote: Ann is town**",
        "I might vote Bob later",
        "Should we all write Vote: Bob?",
        "Vote Bob?",
        "Vote now",
        "Vote wisely, everyone",
        "Unvote him, please",
        "**Vote count**",
        "",
    ],
)
def test_no_votes(post):
    assert read(post) == []


@pytest.mark.parametrize(
    ("post", "readings"),
    [
        ("Unvote", [None]),
        ("**Unvote: Bob**", [None]),
        ("unvote bob", [None]),
        ("[unvote][/unvote]", [None]),
        ("**Vote: Bob** or rather **Unvote**", [None]),
        ("Unvote, vote: Cherry Dog", [None, "Cherry Dog"]),
        ("**Unvote and vote Ann**", [None, "Ann"]),
        ("**Unvote** Vote: Ann", [None, "Ann"]),
        ("Unvote\nVote: xyzzy", [None, "?"]),
        ("Vote: Ann\nVote: xyzzy", ["?"]),
        ("Vote:", ["?"]),
        ("Vote: Ann or Bob", ["?"]),
        ("Vote: Ann, I mean Bob", ["?"]),
        ("Vote: Dr. Plum, Esq.", ["Dr. Plum, Esq."]),
        ("Vote: No Lynch", ["pass"]),
    ],
)
def test_unvotes_order_and_doubt(post, readings):
    assert read(post) == readings


@pytest.mark.parametrize(
    ("markup", "counted"), [(Markup.TAG, 1), (Markup.MARKED, 2), (Markup.PLAIN, 3)]
)
def test_the_games_markup_rule(markup, counted):
    posts = [[Run("VOTE: Bob", mark)] for mark in (Mark.VOTE, Mark.BOLD, Mark.NONE)]
    assert [read(post, markup) for post in posts] == [["Bob"]] * counted + [[]] * (3 - counted)


def test_a_sites_own_tags():
    assert read([Run("Bob", Mark.VOTE)]) == ["Bob"]
    assert read([Run("UNVOTE: Bob", Mark.VOTE)]) == [None]
    assert read([Run("VOTE: Bob", Mark.VOTE | Mark.HIDDEN)]) == []


@pytest.mark.parametrize(
    ("post", "asks"),
    [
        ("Votecount", True),
        ("Thanks. **@Mod: vote count, please**", True),
        ("The last vote count was wrong", False),
        ("> Votecount", False),
    ],
)
def test_requests_for_a_tally(post, asks):
    assert asks_for_tally(read_markdown(post)) is asks


PIECES = [
    "vote",
    "Unvote",
    ":",
    " ",
    "**",
    "\n",
    "Bob",
    "[",
    "]",
    "[/vote]",
    "[vote]",
    "\u0301",
    "ſ",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_a_quoted_post_never_votes(text):
    runs = read_markdown(text)
    assert len(read(runs)) <= 2
    assert read([Run(run.text, run.marks | Mark.QUOTED) for run in runs]) == []
