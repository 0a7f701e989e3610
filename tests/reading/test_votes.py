"""How votes, unvotes and requests for a tally are read in a post."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.markup.html import read_html
from adapters.markup.markdown import read_markdown
from engine.ballots.readings import Doubt, Likely, Option, Unclear
from parsing.message import Mark, Run
from parsing.names.lookup import Names, Seat
from parsing.requests.tallies import TallyRequests
from parsing.vocabulary import ENGLISH, Vocabulary
from parsing.votes.answers import Answer, read_answer
from parsing.votes.options import read_option, read_reveal
from parsing.votes.reader import Markup, VoteReader
from tests.reading.votes import read, reader, runs_if_voting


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
        "[v]Bob\nand that is final",
        "so\nVote: Bob[/b]",
        "**Vtoe: Bob**",
        "**Vote:**\nBob",
        "/vote Bob",
        "I don't trust him. **Vote: Bob**, then.",
        "**I don't like this - Vote: Bob**",
        "**Vote: Bob**\n\n**Vote timings**\nHe always follows",
        "**Vote: Bob**\n\nVote: Ann is what Cid did",
        'He "vote[s] badly"\n\n**Vote: Bob**',
        "a || b\n\n**Vote: Bob**\n\nc || d",
        "[quote]Vote: Ann[/quote\nVote: Bob",
        "so [b]Vote: Bob[/b]",
        "> Vote: Ann\n\nVote: Bob",
        "**Vote: Ann**\n\n**Vote: Bob**",
        "**[vote Bob]**",
        "[vote Bob]",
        "Please don't **unvote**\n**Vote: Bob**",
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
        "I am not going to **vote Bob** today.",
        "Do not **Vote: Bob**",
        "Why did you **vote Bob**?",
        'Ann said "**Vote: Bob**" and ran',
        "Please don't **unvote**",
        "**Vote now!**",
        "**Vote Bob? No way.**",
        "Use [unvote] to take it back",
        "**Intent to vote: Bob**",
        "**Everybody unvote!**",
        "**Vote him out**",
        '**I saw "vote: Bob" there**',
        "I'd **vote Bob** gladly",
        "If you **vote Bob**, we lose",
        "**Vote: a longer deadline**",
        "Put the name in [vote] these [/vote] next time",
        'His case is "blah blah, vote: Bob."',
        "> [quote]He lies [/quote **Vote: Bob**",
        "",
    ],
)
def test_quotes_and_talk_are_no_votes(post):
    assert read(post) == []


@pytest.mark.parametrize(
    ("post", "readings"),
    [
        ("Ann said **Vote: Bob** but I disagree", ["~Bob"]),
        ("As I said, **Vote: Bob**", ["Bob"]),
        ("Vote: Bob (not really)", ["~Bob"]),
        ("**Vote: Bob** (just kidding)", ["~Bob"]),
        ("Vote: Cherry Dog jk", ["~Cherry Dog"]),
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
        ("**Vote to no elim**", ["pass"]),
        ("**Vote to hammer: Bob**", ["Bob"]),
        ('You just say "[vote]he is scum because I said so[/vote]', []),
        ("**Vote: Unvote**", [None]),
        ("**Vote: no vote**", [None]),
        ("**[unvote]** **[vote Ann]**", [None, "Ann"]),
        ("**Vote: Bob\nor\nAnn**", ["~Bob"]),
        ("[vote]Bob who is not a sailor[/vote]", ["~Bob"]),
        ("> He lies.[ /quote] Rubbish. **Vote Bob**", ["(quote)"]),
        ("**Unvote Ann vote Bob**", [None, "Bob"]),
        ("[vote]unvote, vote Bob[/vote]", [None, "Bob"]),
        ("**Unvote. Do not vote Ann.**", [None]),
        ("Unvote, I need to reread", [None]),
        ("Unvote while I reread", [None]),
        ("**UnvoteVote: Ann**", [None, "Ann"]),
        ("vote Cherry", ["~Cherry Dog"]),
        ("I vote for Bob", ["~Bob"]),
        ("**I'll change my vote: Bob**", ["~Bob"]),
        ("**Vote Bob, and you lose the game**", ["~Bob"]),
        ("Vote: Bob, really? That's your play?", ["~Bob"]),
        ("Vote: now", ["~Nowhere Man"]),
        ("**I vote for Bob**", ["~Bob"]),
        ("**Grumpy vote: Bob**", ["~Bob"]),
        ("**Vote: Bob** " + "And more. " * 30 + "[/quote]", ["~Bob"]),
        ("I have had enough. Vote: Bob", ["(markup)"]),
    ],
)
def test_unvotes_order_and_doubt(post, readings):
    assert read(post) == readings


@pytest.mark.parametrize(
    ("markup", "in_tag", "in_bold", "in_plain"),
    [
        (Markup.TAG, "Bob", "(markup)", "(markup)"),
        (Markup.MARKED, "Bob", "Bob", "(markup)"),
        (Markup.PLAIN, "Bob", "Bob", "Bob"),
    ],
)
def test_the_games_markup_rule(markup, in_tag, in_bold, in_plain):
    assert read([Run("VOTE: Bob", Mark.VOTE)], markup) == [in_tag]
    assert read([Run("VOTE: Bob", Mark.BOLD)], markup) == [in_bold]
    assert read([Run("VOTE: Bob", Mark.NONE)], markup) == [in_plain]


@pytest.mark.parametrize(
    ("post", "slots"),
    [
        ("**Vote Count Orlok**", [0]),
        ("**Vote Count**", []),
        ("**Vote: Vote Goblin**", [1]),
        ("[vote]Vote Goblin[/vote]", [1]),
        ("**Vote Goblin** is scum", []),
        ("**Vote IN**", [2]),
        ("**Vote in**", []),
    ],
)
def test_names_that_look_like_the_words_around_a_vote(post, slots):
    names = Names([Seat("Count Orlok"), Seat("Vote Goblin"), Seat("Iron Newt")])
    votes = VoteReader(names, Markup.MARKED, ENGLISH).read(read_markdown(post), {})
    assert [vote.reading for vote in votes] == slots


@pytest.mark.parametrize("tag", ["[ /quote]", "[/ QUOTE]", "[\\qoute]"])
def test_a_vote_that_a_mistyped_tag_left_in_a_quote_is_asked_about(tag):
    html = f"<blockquote>He lies.{tag}<br>Rubbish. <b>Vote Bob</b></blockquote>"
    assert read(runs_if_voting(html)) == ["(quote)"]
    assert read(runs_if_voting(f"{html}So Ann wrote.")) == []


@pytest.mark.parametrize(
    ("post", "answer"),
    [
        ("Yes", Answer.YES),
        ("> Is your vote for Bob?\n\nyes", Answer.YES),
        ("Sorry for the typo.\n\nI confirm my vote.", Answer.YES),
        ("Bob", 1),
        ("Sorry, I meant Bob.", 1),
        ("No, I meant Ann", 0),
        ("> Are you town?\n\nyes", None),
        ("Was he on my list?\nYes", None),
        ("Yes, if he stays silent", None),
        ("What happens if I write\nconfirm", None),
        ("Ann, those are not my views on the setup at all.", None),
        ("I meant Bob, unless he claims", Answer.NO),
        ("Confirm\n\nJust kidding", Answer.NO),
        ("No!", Answer.NO),
        ("I did not want that to be taken as a vote at all.", Answer.NO),
    ],
)
def test_only_a_plain_answer_confirms_a_vote(post, answer):
    assert read_answer(read_markdown(post), reader().names, [1]) == answer


@pytest.mark.parametrize(
    ("text", "reading"),
    [("Reveal: Bob", 1), ("Do not write\nReveal: Bob", Likely("Bob", 1, may_be_talk=True))],
)
def test_a_vote_to_reveal_must_stand_alone_too(text, reading):
    assert read_reveal(text.split("\n"), reader().names) == [reading]


def test_a_vote_for_an_option_must_stand_alone_too():
    option = Option("B", (1, 2), ((0,), (1,)))
    for post, reading in [
        ("**Vote: B**", option),
        ("Door time **Vote: B**", Likely("B", option, may_be_talk=True)),
        ("Maybe **Vote: B**", Unclear("B", (option,), doubt=Doubt.TALK)),
    ]:
        assert read_option(read_markdown(post), [option], Markup.MARKED, ENGLISH) == [reading]


def test_a_settled_nickname_helps_and_never_beats_a_name():
    settled = {"cd": 3, "bob": 0, "cherrypie": 2}
    assert read("Vote: C.D.", settled=settled) == ["~Cloud Dancer"]
    assert read("Vote: Bob", settled=settled) == ["Bob"]
    assert read("Vote: Cherrypie", settled=settled) == ["Cherry Dog"]


@pytest.mark.parametrize(
    ("words", "post", "readings"),
    [
        (("##vote", "##unvote"), "##vote bob", ["Bob"]),
        (("##vote", "##unvote"), "**##Unvote ##Vote: cherry**", [None, "Cherry Dog"]),
        (("##vote", "##unvote"), "**Vote: Bob**", []),
        (("Stimme", "Stimme zurück"), "STIMME: Ann\nStimme zurück", [None]),
        (("Stimme", "Stimme zurück"), "Stimme: niemand", ["pass"]),
        (("голос", "отмена"), "Голос: Bob", ["Bob"]),
        (("投票", "撤票"), "投票Bob", ["Bob"]),
    ],
)
def test_a_games_own_words(words, post, readings):
    vote, unvote = words
    vocabulary = Vocabulary(vote=(vote,), unvote=(unvote,), no_elimination=("niemand",))
    assert read(post, words=vocabulary) == readings


def test_a_tag_that_was_left_open_holds_the_next_one():
    tag = '<span class="bbvote">'
    assert read(read_html(f"{tag}UNVOTE: <br>{tag}VOTE: Bob<br>Ann is fine")) == [None, "Bob"]


HTML = ["<b>", "</b>", "<blockquote>", "</blockquote>", '<i class="bbvote">', "</i>", "<br>", "[v]"]


@given(st.lists(st.sampled_from([*HTML, "vo", "te", "Vote: ", "ｖote: ", "Bob", " "])).map("".join))
def test_the_quick_test_for_a_vote_misses_none(html):
    assert read(runs_if_voting(html)) == read(read_html(html))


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
    assert TallyRequests(ENGLISH).asked_in(read_markdown(post)) is asks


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
