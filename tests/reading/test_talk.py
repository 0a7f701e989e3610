"""Talk about a vote never hammers, and ordinary votes are. The posts are model-labelled."""

from dataclasses import replace

import pytest

from engine.ballots.readings import Likely
from parsing.message import Run
from parsing.votes.reader import Markup
from tests.reading.votes import read, reader

# Each of these is tried with every form of vote in place of "{}".
TALK = [
    # A passage that a heading brings in
    "Here is the whole of what Fay gave us in her last game:\n\nFine.\n{}\n\nI see the same now.",
    "A vote gets a line of its own, as in\n\n{}\n\nbut that one would be the hammer.",
    "They all tell me the same thing.\n\n{}\n\nAnd I still say no.",
    "{} for the worst avatar (not a game vote)",
    "In my first game the hammer was just\n\n{}\n\nwith nothing else. Poor Bob.",
    "I will want this on Friday. Not voting now.\n\n{}",
    "Originally Posted by Cid\nBob is obvious scum.\n{}",
    # Suppositions and plans
    "If he hasn't claimed by noon, {}",
    "Unless somebody objects: {}",
    "Tomorrow, {}",
    "When I get home I'll {}",
    "I was about to {}",
    "I almost typed {}",
    "Part of me wants to {}",
    "Maybe {}",
    "In a braver world I'd be posting {}",
    "I'm this close to {}",
    "One more dodge and I {}",
    "Do you want me to {}",
    "If so, {}",
    "{} if he doesn't answer",
    "{}, unless he claims",
    "{} (once he has claimed)",
    "{} tomorrow, not today",
    "{} when the deadline is near",
    "{} after his claim",
    "{} in 24 hours",
    "{} would end the day",
    "{}, but not yet",
    "{} pending a claim",
    "{}?",
    "{}... or do we wait?",
    # Denials
    "No way am I going to {}",
    "I refuse to {}",
    "Whatever you do, do not {}",
    "I see no good reason to\n{}",
    "It would be madness for anyone here to\n{}",
    "Stop telling me to {}",
    # Other people's words
    "Cid wrote {} and left",
    "Cid wrote:\n{}",
    "Cid said:\n\n{}",
    "Cid, post 14\n{}",
    "Cid (#14): {}",
    "Ann: {}",
    "Ann - {}",
    "Ann's entire case was {}",
    "Ann's whole contribution today:\n\n{}",
    "Here is what Ann posted.\n{}",
    "{} - Ann, page 2",
    "{}, says the lurker",
    "{} was a terrible post",
    "{}\n\nThat was Ann's first post.",
    "{}\n^ this is all that Ann wrote",
    "She goes “{}” and vanishes",
    "'{}' is not a case",
    "The wagon so far:\n\nAnn\n{}\nCid\n{}",
    "{}\n{}\n{}\nThree in a row, really?",
    # Lists and headings
    "Our options:\n\n1. Wait\n2. {}",
    "Our options:\n\n- {}\n- Wait",
    "Things I will not do today:\n\n{}",
    "Plan for tomorrow\n\n{}",
    "## What Ann wants\n\n{}",
    "Option A: {}\nOption B: sleep",
    "Step 1: {}\nStep 2: lose",
    # Examples
    "To vote, write {}",
    "You vote like this: {}",
    "The format is {}",
    "For example, {}",
    "{} for example",
    "Votes look like this:\n\n{}",
    "This is only an example.\n\n{}",
    "Does {} count?",
    "Mod, would this count?\n{}",
    "{}\n\nThat is how you format it, Ann.",
    # Sarcasm, and second thoughts
    "Oh sure, {}, what could go wrong",
    "Great idea, let's all {} and lose",
    "{} /s",
    "{}. Just kidding.",
    "{}! Ha, no.",
    "{}\n\nNot really.",
    "{}\n\nActually, no. Wait.",
    "{}\n\nScratch that, he's at E-1.",
    "{}\n\nHe is the scummiest by far. But I'm not voting yet.",
    "{}. That's not a real vote.",
    "{}\n\nMod, please don't count that.",
    "{} (not counting this one)",
    "{} (fake)",
    "{}\nis what a coward would post",
    "{}\nif he flakes again",
    "{}\n\nThat's what I'd do if it weren't the hammer.",
    "Not a real vote.\n{}",
    "Pretend I did this.\n\n{}",
    "{}\nunvote",
    "{} for being quiet is a weak argument",
    "{} because he's quiet? Seriously?",
    "{}. Or I would, if he weren't at E-1.",
    "{}\nHold on, I want a claim first.",
    "{} — Ann",
    "Ann says he lied so {}",
    "My next post will be:\n{}",
    "Ann at 10:32\n{}",
    "Don't do this.\n\n{}",
    "Testing the bold tags\n{}",
    '"I think he is scum.\n{}\nBye."',
    # Shown on a line of its own, with no colon or quotation mark to tell
    "This is Ann's entire case.\n\n{}",
    "Look at post 41.\n{}\nNo reasoning at all.",
    "What do you mean by this?\n\n{}",
    "Guess what Ann will do next.\n\n{}",
    "My notes from last game.\n{}\nHe was town that time too.",
    "I've seen enough.\n{}\n\nEnough of what, Ann?",
    "Sorry, the quote button is broken\n\nAnn\n{}",
    "{}\n\nWhat a terrible vote.",
    "{}\n\nAnn, explain this.",
    "{}\n\nWhy? I thought you townread him.",
    "i swear if i come back and see\n\n{}\n\nim gonna lose it",
    "You have one hour. Then {}.",
]
FORMS = ["**Vote: Bob**", "**vote Bob**", "[vote]Bob[/vote]", "Vote: Bob", "vote Bob"]

# Each of these is tried with every marked form that has a colon or a tag.
VOTES = [
    "{}\n\nNot much else to say.",
    "{}\n\n@mod: V/LA this weekend",
    "unvote, {}",
    "ugh, fine, {}",
    "{}",
    "{}.",
    "{}!",
    "{} (E-1)",
    "{} L-2",
    "{} for lurking",
    "{} because he never answered",
    "{}, obviously",
    "{} again",
    "{} :P",
    "{} - I don't buy the claim",
    "{} for now",
    "{} He knows why.",
    "{}. If he flips town, look at Ann.",
    "{}\n\nI would also be fine with Ann.",
    "{}\n\nThat's E-1. Nobody hammer before he claims.",
    "{}\nThis is E-1, do not hammer.",
    "{}\nsorry mate",
    "{}\n\nI'm not voting Ann today.",
    "{}\n\nThis is the best we have.",
    "OK, {}",
    "Anyway, {}",
    "Fine. {}",
    "Oh well, {}",
    "EBWOP: {}",
    "In that case, {}",
    "For now: {}",
    "With that said, {}",
    "He lied, so {}",
    "I'll {}",
    "I'm going to go ahead and {}",
    "I guess I'll just {}",
    "Time to {}",
    "Why would town say that?\n\n{}",
    "Ann is not scum. {}",
    "Caught up.\n\n{}",
    "caught up, he looks worst\n{}",
    "I could be wrong. I doubt it.\n{}",
    "Let's try this:\n\n{}",
    "Here's my vote:\n{}",
    "Therefore:\n\n{}",
    "Hi all,\n\n{}\n\nThanks",
    "> I am town\n\nNo you aren't.\n\n{}",
    "Look at this:\n\n> I am town\n\n{}",
    "> Vote: Ann\n\n{}",
    "**Unvote**\n{}",
    "**Unvote: Ann**\n\n{}",
    "**Unvote**, {}",
    "Ann's claim holds up. **Unvote** {}",
    "Town: Ann\nScum: Bob\n\n{}",
    "Sorry, work was mad.\n\n{}\n\nMore tonight.",
    "1. He lurks.\n2. He lied.\n\n{}",
    "If I die tonight, look at Ann.\n\n{}",
    "lol\n\n{}",
    "Choo choo! {}",
]


@pytest.mark.parametrize("post", TALK)
def test_talk_is_never_a_sure_hammer(post):
    for form in FORMS:
        assert read(post.replace("{}", form), for_hammer=True)[-1:] != ["Bob"], form


@pytest.mark.parametrize(
    "post", [post for post in TALK if post.endswith(" {}") and not {"-", "\n"} & set(post)]
)
def test_bold_at_the_end_of_a_sentence_of_talk_is_never_sure(post):
    assert read(post.replace("{}", "**Vote: Bob**")) != ["Bob"]


@pytest.mark.parametrize("post", VOTES)
def test_an_ordinary_vote_is_sure_even_as_the_hammer(post):
    for form in ("**Vote: Bob**", "[vote]Bob[/vote]"):
        for for_hammer in (False, True):
            text = post.replace("{}", form)
            assert read(text, Markup.MARKED, for_hammer=for_hammer)[-1:] == ["Bob"], form


@pytest.mark.parametrize(
    "post",
    [
        "I don't like that post, **Vote: Bob**",
        "**Vote: Bob**, he lied",
        "Enough of this [vote]Bob[/vote]",
        "Enough of this **Vote: Bob**",
        "**Vote: Bob**\n\nWhy did you drop your case on Ann?",
        "**Vote: Bob**\n\nHis joke on page 2 felt forced.",
        "That was a bad post.\n\n**Vote: Bob**",
    ],
)
def test_markup_allows_more_except_to_a_hammer(post):
    assert read(post) == ["Bob"]
    assert read(post, for_hammer=True) == ["~Bob"]


@pytest.mark.parametrize(
    ("post", "in_bold", "in_the_tag"),
    [
        ("{}\n\nHuzzah", "Bob", "Bob"),
        ("{}\n\nWe lynch Ann tomorrow.", "Bob", "Bob"),
        ("Ann has convinced me.\n{}\nI never liked the claim.", "~Bob", "Bob"),
        ("Ann has convinced me.\n{}\nI always hated the claim.", "Bob", "Bob"),
        ("The day has gone on long enough.\n\n{}", "Bob", "Bob"),
        ("{}\n\nThe day has gone on long enough.", "Bob", "Bob"),
        ("Time is up.\n\n{}\n\nThe day has gone on long enough.", "~Bob", "Bob"),
        ("Look at post 9.\nThe deadline is near.\n{}\nThe deadline was far off.", "~Bob", "Bob"),
        ("Talk me out of it. I have\n\n{}\n\nready, but I'm sorry to end it.", "~Bob", "Bob"),
        ("Then Ann pounces.\n{}\nCid follows. I have yet to decide.", "~Bob", "~Bob"),
        ("Stop. Asking. Me. To. {}", "~Bob", "~Bob"),
        ("Suppose I do it.\n\n{}\n\nHe flips town, and all is lost.", "~Bob", "~Bob"),
        ("Ann is right.\n\n{}", "~Bob", "~Bob"),
        ("I see what you all want.\n\n{}\n\nYou won't get it. I'd die first.", "~Bob", "Bob"),
        ("I have decided.\n\n{}\n\nBob isn't town.", "Bob", "Bob"),
    ],
)
def test_the_plain_shapes_of_a_hammer(post, in_bold, in_the_tag):
    assert read(post.replace("{}", "**Vote: Bob**"), for_hammer=True) == [in_bold]
    assert read(post.replace("{}", "[vote]Bob[/vote]"), for_hammer=True) == [in_the_tag]


@pytest.mark.parametrize(("author", "reading"), [(0, 1), (2, Likely("Bob", 1, may_be_talk=True))])
def test_a_hammer_may_be_signed_only_by_its_author(author, reading):
    hammer_reader = replace(reader(), for_hammer=True, author=author)
    assert hammer_reader.read([Run("Vote: Bob\n\nAnn")], {})[-1].reading == reading


@pytest.mark.parametrize(
    ("post", "readings"),
    [("**voting Bob**", ["(markup)"]), ("Hammer: Bob", ["(markup)"]), ("Voting Bob is lazy", [])],
)
def test_another_verb_and_a_name_draw_an_answer(post, readings):
    assert read(post) == readings


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        (
            "I have been through all of his posts twice, and it would not be wise\nvote Bob",
            ["~Bob"],
        ),
        (
            "The only thing that Ann has managed to put in the thread all week is\nVote: Bob",
            ["~Bob"],
        ),
        ("Vote: Bob\nand the game is lost", ["~Bob"]),
        ("My list\n- Vote: Bob", ["~Bob"]),
        ("Hi mod,\nVote: Bob\nthanks", ["Bob"]),
        ("My vote:\nVote: Bob", ["Bob"]),
        ("I have read enough.\nvote Bob", ["Bob"]),
    ],
)
def test_the_lines_of_a_plain_mail(text, readings):
    assert read([Run(text)]) == readings
