import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.markdown import read_markdown
from daemon.catalogue import VERBS
from engine.commands import Act, Ask, Hedge, Unclear, Withdraw
from parsing.message import Run
from parsing.names import Names
from parsing.private import MOST_REQUESTS, PrivateReader
from tests.scenes import DAWN, NIGHT, START, play

PLAYERS = ["Ann", "Bob", "Gus", "Will", "Dr. Plum", "Not a Cop", "Salt and Pepper", "Doc Ock"]
READER = PrivateReader(Names([[name] for name in PLAYERS]), VERBS)


def read(text):
    return [words_of(one) for one in READER.read(read_markdown(text), 0, START)]


def words_of(request):
    match request:
        case Act(word=word, target=target, carrier=carrier):
            by = "" if carrier is None else f"{PLAYERS[carrier]}: "
            return f"{by}{word} {'?' if isinstance(target, Unclear) else PLAYERS[target]}"
        case Withdraw(word=word):
            return f"no {word or 'action'}"
        case Hedge():
            return "hedge"
        case Ask(topic=topic):
            return str(topic)


@pytest.mark.parametrize(
    "text",
    [
        "kill Bob",
        "KILL: bob",
        "**Kill: Bob**",
        '"kill Bob"',
        "/kill Bob",
        "- kill Bob",
        "I'll kill Bob tonight",
        "I’ll kill Bob tonight.",
        "I will kill Bob",
        "We're going to kill Bob, thanks!",
        "I am killing Bob",
        "Night 1 action: kill Bob",
        "Hi mod,\n\nI'd like to kill Bob because he is not to be trusted.\n\nCheers,\nAnn",
        "Tough one. Let's kill Bob.",
        "> kill Gus\n\nkill Bob",
        "kill Bob instead of Gus",
    ],
)
def test_ways_to_kill_bob(text):
    assert read(text) == ["kill Bob"]


@pytest.mark.parametrize(
    "text",
    [
        "Gus kills Bob",
        "Gus will kill Bob",
        "send Gus to kill Bob",
        "have gus kill bob tonight",
        "Gus: kill Bob",
        "kill Bob with Gus",
    ],
)
def test_ways_to_name_the_carrier(text):
    assert read(text) == ["Gus: kill Bob"]


@pytest.mark.parametrize(
    "text",
    [
        "don't kill Bob",
        "Do not kill Bob",
        "Should I kill Bob?",
        "kill Bob?",
        "If Gus is town, kill Bob",
        "kill Bob or Gus",
        "kill Bob and Gus",
        "kill Bob, no, Gus",
        "Last night they tried to kill Bob",
    ],
)
def test_what_is_not_plainly_an_order_is_not_taken_for_one(text):
    assert read(text) == ["hedge"]


@pytest.mark.parametrize(
    ("text", "requests"),
    [
        ("Will kills Bob", ["Will: kill Bob"]),
        ("kill Dr. Plum", ["kill Dr. Plum"]),
        ("Hm. I'll protect Dr. Plum tonight", ["protect Dr. Plum"]),
        ("check Not a Cop", ["check Not a Cop"]),
        ("Not a Cop kills Bob", ["Not a Cop: kill Bob"]),
        ("Doc Ock kills Bob", ["Doc Ock: kill Bob"]),
        ("jail Salt and Pepper", ["jail Salt and Pepper"]),
        ("block Gus and kill Bob", ["block Gus", "kill Bob"]),
        ("kill Bob\nkill Gus\nkill Bob", ["kill Gus", "kill Bob"]),
        ("kill Zorro", ["kill ?"]),
        ("No action.", ["no action"]),
        ("I'll do nothing tonight", ["no action"]),
        ("no kill", ["no kill"]),
        ("kill nobody", ["no kill"]),
        ("What's my role?", ["role"]),
        ("status please", ["status"]),
        ("HELP", ["help"]),
        ("Thanks, got it. I hope they don't kill me", ["hedge"]),
        ("Thanks, got it!", []),
    ],
)
def test_other_messages(text, requests):
    assert read(text) == requests


def test_no_letter_of_the_bots_is_an_order_if_it_comes_back_unquoted():
    scene = NIGHT + "Gus (private): kill Bob\nGus (private): kill Zorro\nGus (private): status\n"
    game = play(scene + "Ann (private): check Bob\nAnn (private): hm" + DAWN)
    for letter in (one for one in game.letters if one.to):
        for request in READER.read(letter.runs, 0, START):
            assert not isinstance(request, Withdraw), letter
            assert not isinstance(request, Act) or isinstance(request.target, Unclear), letter


PIECES = ["kill", "kills", "no", " ", ",", ".", "\n", "Bob", "with", "I'll", "?", "and", "K", "ſ"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_any_text_gives_a_bounded_answer(text):
    assert len(READER.read([Run(text)], 0, START)) <= MOST_REQUESTS
