"""Pages read by the bundled descriptions, and pages that must be refused."""

import gzip
import json
from datetime import UTC, datetime

import pytest

from adapters.pages import UnknownPage, UnreadablePage, read_page
from adapters.pages.description import bundled_names
from parsing.message import Mark, Person, plain_text
from tests.pages.forums import AT, FORUMS, page
from tests.shared import SHARED, needs_shared

UNCOUNTED = Mark.QUOTED | Mark.HIDDEN | Mark.STRUCK | Mark.CODE
MYBB, VBULLETIN, XENFORO = FORUMS["mybb"], FORUMS["vbulletin 3"], FORUMS["xenforo2"]
ANN, BOB, CID = (
    MYBB.write(number, name, "Hello") for number, name in enumerate(["Ann", "Bob", "Cid"], 2)
)


def own_words(post):
    return plain_text(run for run in post.runs if not run.marks & UNCOUNTED).split()


def authors(content):
    return [post.author.name for post in read_page(content).posts]


def test_every_description_has_a_stand_in():
    assert sorted({name.split()[0] for name in FORUMS}) == bundled_names()


@pytest.mark.parametrize("name", FORUMS)
def test_each_software(name):
    forum = FORUMS[name]
    others = "".join(markup.format("Vote: Dee") for markup in forum.uncounted)
    posts = read_page(
        page(
            forum.write(1, "Ann", forum.bold.format("Vote: Bob"), signature="Vote: Eve"),
            forum.advert,
            forum.write(2, "Zoë & Co", f"Before {others} after", account=8),
            forum.deleted,
            forum.write(3, "A guest", "Hello", account=0),
        )
    ).posts
    people = [Person("7", "Ann"), Person("8", "Zoë & Co"), Person("", "A guest")]
    assert [post.author for post in posts] == people
    assert [post.id for post in posts] == ["101", "102", "103"]
    assert [post.number for post in posts] == forum.numbers
    assert [(run.text, run.marks) for run in posts[0].runs] == [("Vote: Bob", Mark.BOLD)]
    assert own_words(posts[1]) == ["Before", "after"]
    assert plain_text(posts[1].runs).count("Vote: Dee") == len(forum.uncounted)
    assert posts[0].time == (datetime.fromtimestamp(AT + 1, UTC) if forum.has_exact_time else None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (page(ANN, BOB.replace('class="post_body" id="pid_103"', "")), "no text in post 103"),
        (page(ANN, '<a name="pid103"></a><p>Bob: Hello</p>'), "a post 103 that post.select"),
        (page(ANN, MYBB.write(3, "", "Hello", account=0)), "no single name in post 103"),
        (
            page(ANN, MYBB.write(3, "Bob</a></span><span class=largetext><a href=user-2>Cid", "")),
            "single name",
        ),
        (page(ANN, MYBB.write(2, "Bob", "Hello")), "two different posts have the id 102"),
        (page(ANN, MYBB.write(3, "Ann", "Hello", account=8)), '"Ann" for every account'),
        (page(ANN, CID), "no post was found between #2 and #4"),
        (page(MYBB.write(2, "Ann", "<div><div>"), BOB), "post 103 lies inside the text of another"),
        (page(ANN, BOB).partition("</div></div><p>Footer")[0], "it breaks off at post 103"),
        (
            page(
                VBULLETIN.write(1, "Ann", "<div><div>Originally Posted by Cid</div>Vote: A</div>")
            ),
            r'post 101 has a quote \("Originally Posted by Cid"\)',
        ),
        (
            page(MYBB.write(1, "Ann", '<div class="quote_title">Cid:</div><div>Vote: Bob</div>')),
            "post 101 has a quote",
        ),
        (page(VBULLETIN.write(1, "Ann", "Hello"), '<div id="posttree"></div>'), "linear view"),
        (
            page(ANN, FORUMS["nodebb"].write(1, "Bob", "Hello")),
            "different posts when it is read as",
        ),
        (
            page(XENFORO.write(1, "Ann", "Hi"), XENFORO.write(2, "Bob", "Hi").replace("id=", "x=")),
            'no id for the text "Hi"',
        ),
    ],
    ids=lambda value: value if len(value) < 60 else "",
)
def test_a_page_that_is_half_understood_is_refused(content, cause):
    with pytest.raises(UnreadablePage, match=cause):
        read_page(content)


@pytest.mark.parametrize("content", [b"", b"\xff\x00", "https://f.example/", page("<p>Log in</p>")])
def test_a_page_with_no_posts(content):
    with pytest.raises(UnknownPage):
        read_page(content)


def test_a_theme_may_have_its_own_frame_and_its_own_quotes():
    text = '<div class="myQuoteHead">Cid said</div><div class="myQuote">Vote: Dee</div>No'
    posts = [VBULLETIN.write(1, "Ann", text), VBULLETIN.write(2, "Bob", "Hello")]
    content = page('<a class="bigusername">Hana</a><div>', *posts, "</div>")
    content = content.replace('id="edit', 'x="').replace('id="post1', 'x="')
    assert authors(content) == ["Ann", "Bob"]
    assert own_words(read_page(content).posts[0]) == ["No"]


@pytest.mark.parametrize(
    "typed",
    [
        '<span class="largetext">Bob</span><a name="pid999"></a>',
        '<div style="text-align: center;" class="mycode_align">Quote:</div>',
        "Originally Posted by Cid",
        "<span>" * 300 + "Deep" + "</span>" * 300,
    ],
    ids=["a name", "a centred label", "a typed label", "depth"],
)
def test_a_members_text_is_not_taken_for_the_sites(typed):
    posts = read_page(page(MYBB.write(2, "Ann", f"{typed} End"), BOB)).posts
    assert [post.author.name for post in posts] == ["Ann", "Bob"]
    assert own_words(posts[0])[-1] == "End"


def test_a_best_answer_counts_once_and_in_its_own_place():
    assert authors(page(ANN, CID, BOB, CID)) == ["Ann", "Bob", "Cid"]


def test_a_reply_may_be_nested_in_its_parent():
    outer = XENFORO.write(1, "Ann", "Hello").removesuffix("</div>")
    assert authors(page(outer, XENFORO.write(2, "Bob", "Hi"), "</div>")) == ["Ann", "Bob"]


def test_a_deleted_post_does_not_take_the_one_around_it_along():
    """Some styles leave each post open, so that the next lies in it."""
    opened = [FORUMS["phpbb"].write(n, name, "Hi")[:-6] for n, name in enumerate("ABC", 1)]
    opened[1] = opened[1].replace('class="post"', 'class="post deleted"')
    assert authors(page(*opened)) == ["A", "C"]


def test_a_signature_cannot_make_a_post_seem_deleted():
    image = '<img src="https://f.example/images/misc/trashcan.gif" alt="{}">'
    ann = VBULLETIN.write(1, "Ann", "Hello", signature=image.format(""))
    bob = VBULLETIN.write(2, "Bob", "Hello").replace("Today", image.format("Deleted Post"))
    assert authors(page(ann, bob)) == ["Ann"]


def test_a_theme_of_smf_1_may_put_boxes_around_the_name():
    smf = FORUMS["smf1"]
    content = page(smf.write(1, "Ann", "Hello"), smf.write(2, "A guest", "Hello", account=0))
    content = content.replace('rowspan="2">', 'rowspan="2"><div>')
    content = content.replace(
        "</b></td>", '</b><div class="smalltext"><b>Newbie</b></div></div></td>'
    )
    people = [post.author for post in read_page(content).posts]
    assert people == [Person("7", "Ann"), Person("", "A guest")]


@pytest.mark.parametrize("name", ["invision", "mtgsalvation"])
def test_a_name_with_a_menu_beside_it_is_not_taken_whole(name):
    post = FORUMS[name].write(1, "Ann <a>Send message</a>", "Hello", account=0)
    with pytest.raises(UnreadablePage, match="no single name"):
        read_page(page(post.replace("strong>", "span>")))


def test_an_advert_with_no_words_may_copy_a_posts_frame():
    advert = VBULLETIN.write(1, "Sponsor", "<script>show()</script>", account=0)
    posts = (
        VBULLETIN.write(1, "Ann", "Hello"),
        advert,
        VBULLETIN.write(2, "Bob", "<img>", account=8),
    )
    assert authors(page(*posts)) == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("name", "extract"),
    [
        (
            "xenforo2",
            '<div id="js-solutionHighlightBlock"><a href="#post-102"><time>Today</time></a>'
            '<article class="message-body"><div class="bbWrapper">Hello</div></article></div>',
        ),
        ("nodebb", f'<ul class="posts-list">{FORUMS["nodebb"].write(9, "Cid", "Hello")}</ul>'),
    ],
    ids=["a solution", "a list of other posts"],
)
def test_extracts_are_not_posts(name, extract):
    ann, bob = FORUMS[name].write(1, "Ann", "Hi"), FORUMS[name].write(2, "Bob", "Hello", account=8)
    assert authors(page(ann, extract, bob)) == ["Ann", "Bob"]


def test_only_tapatalk_may_leave_out_a_repeated_author():
    first = FORUMS["phpbb"].write(1, "Ann", "Hello")
    again = '<div id="p_102" class="post {}"><div class="content">Again</div></div>'
    assert authors(page(first, again.format("post-bubble-padding"))) == ["Ann", "Ann"]
    with pytest.raises(UnreadablePage, match="no single name"):
        read_page(page(first, again.format("")))


@pytest.mark.parametrize(
    ("declared", "encoding", "name"),
    [
        ("ISO-8859-1", "cp1252", "Zoë’s"),
        ("ISO-8859-1", "utf-8", "Zoë’s"),  # converted as it was saved
        ("windows-1251", "cp1251", "Зоя"),
        ("utf-8", "utf-16", "Зоя"),
    ],
)
def test_encodings(declared, encoding, name):
    content = page(MYBB.write(1, name, "Hello"), head=f'<meta charset="{declared}">')
    assert authors(content.encode(encoding)) == [name]


def test_a_stray_byte_spoils_no_name():
    content = page(MYBB.write(1, "Zoë", "STRAY"), head='<meta charset="utf-8">').encode()
    assert authors(content.replace(b"STRAY", b"\xe9")) == ["Zoë"]


def test_a_name_that_cloudflare_masked():
    masked = '<span data-cfemail="01604163">[email protected]</span>'
    assert authors(page(MYBB.write(1, masked, "Hello"))) == ["a@b"]


def test_a_link_holds_no_session():
    content = page(ANN.replace("?pid=102", f"?pid=102&amp;sid={'a' * 32}"))
    [post] = read_page(content, "https://f.example/board/showthread.php?tid=1").posts
    assert post.link == "https://f.example/board/showthread.php?pid=102#pid102"


@needs_shared
@pytest.mark.parametrize(
    "name", ["phpbb-custom-xentax", "smf1-bitcointalk-2", "vbulletin3-physicsforums"]
)
def test_real_pages(name):
    """Three of the quickest. benchmarks/pages.py reads them all."""
    folder = SHARED / "channels" / "pages"
    expected = json.loads((folder / "expected.json").read_text())[f"{name}.html.gz"]
    content = gzip.decompress((folder / f"{name}.html.gz").read_bytes())
    assert authors(content) == expected["authors"]
