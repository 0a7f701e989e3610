"""What has fooled other vote counters, as a forum page, as Markdown and as an HTML mail."""

from email.message import EmailMessage

import pytest

from adapters.mail.incoming import read_mail
from adapters.markup.html import read_html
from adapters.markup.markdown import read_markdown
from tests.reading.votes import read, runs_if_voting
from tests.scenes import START

LONG = "and so on " * 20_000
# Each case has a label, its HTML, its Markdown, and what it should be read as.
CASES = [
    ("quoted", "<blockquote><b>Vote: Bob</b></blockquote>Why?", "> **Vote: Bob**\n\nWhy?", []),
    (
        "own vote between quotes",
        "<blockquote>a<blockquote>Vote: Ann</blockquote></blockquote>Vote: Bob<blockquote>Unvote",
        "> a\n> > Vote: Ann\n\nVote: Bob\n\n> Unvote",
        ["Bob"],
    ),
    ("spoiler", "<details><b>Vote: Bob</b></details>", "[spoiler]**Vote: Bob**[/spoiler]", []),
    ("inline spoiler", '<span class="spoiler">Vote: Bob</span>', ">!**Vote: Bob**!<", []),
    (
        "spoiler amid words",
        'so <i class="spoiler"><b>Vote: Bob</b></i>',
        "so >!**Vote: Bob**!<",
        [],
    ),
    ("barred spoiler", '<p style="display:none">Vote: Bob</p>', "||**Vote: Bob**||", []),
    ("folded away", "<details>Vote: Bob</details>", "<details>\n\nVote: Bob\n\n</details>", []),
    ("struck", "<s><b>Vote: Bob</b></s>", "~~**Vote: Bob**~~", []),
    ("struck name", "Vote: <del>Ann</del> Bob", "Vote: <s>Ann</s> Bob", ["Bob"]),
    ("code", "<code>Vote: Bob</code>", "`Vote: Bob`", []),
    (
        "broken closing quote",
        '[quote="Ann"]<br><b>Vote: Bob</b><br>[/quote<br>Nonsense.',
        '[quote="Ann"]\n**Vote: Bob**\n[/quote\nNonsense.',
        ["(quote)"],
    ),
    (
        "quote that closed too soon",
        "<blockquote>He lies.</blockquote><b>Vote: Bob</b>[/quote]<br>Nonsense.",
        "> He lies.\n\n**Vote: Bob**[/quote]\nNonsense.",
        ["(quote)"],
    ),
    ("inside a word", "<b>I am devoted to Ann</b>", "**I am devoted to Ann**", []),
    ("talk of voting", "<b>Do not vote Ann</b>", "**Do not vote Ann**", []),
    ("shared initials", "<b>Vote: CD</b>", "**Vote: CD**", ["?"]),
    ("a host like a player", "<b>Vote: Anna</b>", "**Vote: Anna**", ["(host)"]),
    ("link", '<b>Vote: <a href="/u/2">@Bob</a></b>', "**Vote: [@Bob](/u/2)**", ["Bob"]),
    ("markup in a word", "V<i>ot</i>e: B<i>o</i>b", "V*ot*e: B*o*b", ["Bob"]),
    ("full width", "<b>Ｖｏｔｅ：　Ｂｏｂ</b>", "**Ｖｏｔｅ：　Ｂｏｂ**", ["Bob"]),
    ("odd spaces", "&#86;ote:&nbsp;B\u200bób", "Vote:\u00a0B\u200bób", ["Bob"]),
    ("digits", "<b>Vote: 4077</b>", "**Vote: 4077**", ["4077"]),
    ("vote, unvote", "Vote: Bob<br>Unvote", "Vote: Bob\nUnvote", [None]),
    ("unvote, vote", "Unvote<br>Vote: Bob", "Unvote\nVote: Bob", [None, "Bob"]),
    ("long", f"<b>{LONG}.</b><br>Vote: Bob", f"**{LONG}.**\nVote: Bob", ["Bob"]),
    ("empty", "<b>Vote:</b>", "**Vote:**", ["?"]),
    ("no elimination", "<b>Vote: no lynch</b>", "**Vote: no lynch**", ["pass"]),
]


def as_mail(body, subtype):
    """Return the runs that the mail adapter reads in a mail with this body."""
    mail = EmailMessage()
    mail["From"] = "ann@player.test"
    mail.set_content(body, subtype=subtype)
    message = read_mail(mail.as_bytes(), START, own_address="bot@mod.test")
    return message.runs


FORMS = {
    "html": lambda html, _: read_html(html),
    "html with the quick test": lambda html, _: runs_if_voting(html),
    "markdown": lambda _, markdown: read_markdown(markdown),
    "mail": lambda html, _: as_mail(html, "html"),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("html", "markdown", "readings"), [pytest.param(*case, id=label) for label, *case in CASES]
)
def test_each_pitfall_is_read_rightly_in_each_form(form, html, markdown, readings):
    runs = FORMS[form](html, markdown)
    assert read(runs) == readings


@pytest.mark.parametrize(
    ("body", "readings"),
    [
        ("Why?\n\nOn Monday, Bob wrote:\n> Vote: Ann\n", []),
        ("> Vote: Ann\n\nVote: Bob\n\n-- \nVote: Ann for mayor\n", ["Bob"]),
    ],
)
def test_plain_mail(body, readings):
    assert read(as_mail(body, "plain")) == readings
